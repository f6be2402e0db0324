package main

import (
	"fmt"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/urfave/cli/v2"
)

func learnCommand() command {
	return command{
		name: "learn", arguments: "KIND", summary: "add a learner",
		about: "The learner catches up from the lexicon, and then follows it. It is named after\nits kind. " +
			describeKinds(),
		examples: []string{"phonodb learn ngram --n 2 --view cv --as syllables",
			`phonodb learn prec --tier "[+strident]" --tolerance 0.1 --as sibilants`, "phonodb learn maxent"},
		flags: append(namingFlags(), specFlags()...),
		run: func(c *call) error {
			spec, features, err := c.spec(c.args[0])
			if err != nil {
				return err
			}
			return c.made(c.db.Learn(spec, features, c.naming()))
		},
	}
}

func describeKinds() string {
	text := "The kinds, with their own flags:\n"
	for _, kind := range learners.Kinds() {
		text += fmt.Sprintf("\n  %-16s %s", kind.Name, kind.Summary)
		if len(kind.Flags) > 0 {
			text += " (" + kind.Usage() + ")"
		}
	}
	return text
}

func specFlags() (flags []cli.Flag) {
	for _, flag := range learners.Flags() {
		flags = append(flags, &cli.StringFlag{Name: flag.Name, Usage: flag.Usage})
	}
	return append(append(flags, viewFlags("", ", or auto to find them")...), featuresFlag())
}

// spec returns the learner that the flags describe, and the feature table if they give one.
func (c *call) spec(kind string) (spec learners.Spec, features *phone.FeatureTable, err error) {
	spec, err = learners.NewSpec(kind)
	for _, flag := range learners.Flags() {
		if err == nil && c.IsSet(flag.Name) {
			err = spec.Set(flag.Name, c.String(flag.Name))
		}
	}
	if err == nil {
		spec.View, err = c.view()
	}
	if err == nil {
		features, err = c.features()
	}
	return spec, features, err
}

func forceFlag() cli.Flag { return boolFlag("force", "replace a grammar that has the name") }

func namingFlags() []cli.Flag {
	return []cli.Flag{&cli.StringFlag{Name: "as", Usage: "the `NAME` of the result"}, forceFlag()}
}

func (c *call) naming() db.Naming { return db.Naming{As: c.String("as"), Force: c.Bool("force")} }

// made tells of a new grammar.
func (c *call) made(made *db.Made, err error) error {
	if err != nil {
		return err
	}
	c.document(made)
	parts := []string{made.Definition}
	if size := describeSize(made.Info); size != "" {
		parts = append(parts, size)
	}
	if made.Tier != "" {
		parts = append(parts, "the tier is "+made.Tier)
	}
	c.tell("%s: %s", made.Name, strings.Join(parts, "; "))
	c.remark(made.Remarks)
	return nil
}

func describeSize(info db.Info) string {
	switch {
	case info.Built != nil:
		return count(info.States, "states") + ", " + count(info.Arcs, "arcs")
	case info.Learned != nil:
		return count(info.Learned.Count, info.Learned.Unit)
	}
	return ""
}
