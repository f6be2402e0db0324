package main

import (
	"errors"
	"sort"
	"strconv"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

const (
	listedSuspects = 50
	// likelyMistake is the confidence from which a suspect is acted on, by a patch or an exit status.
	likelyMistake = 0.5
)

func suspectsCommand() command {
	return command{
		name: "suspects", arguments: "[FILE]", summary: "list the entries most likely to be mistakes",
		about: `Judges each entry by its spelling, its relatives and its sounds, and prints the worst
first: word, reason, headword, correction. Given the file that was fed, it prints
word, reason, line, headword, correction. With --new, it judges the entries of FILE
that are not yet fed, and the exit status is 1 if any is likely to be a mistake.`,
		examples: []string{
			"phonodb suspects dictionary.tsv --top 20",
			"phonodb suspects dictionary.tsv --patch > corrections.diff",
			"phonodb suspects --new additions.tsv",
		},
		flags: layoutFlags(append(viewFlags("", ""),
			&cli.IntFlag{Name: "top", Usage: "take at most `N` entries",
				DefaultText: strconv.Itoa(listedSuspects) + ", but all with --patch, --new or --min-confidence"},
			&cli.Float64Flag{Name: "min-confidence", Usage: "take only mistakes of at least this `PROBABILITY`",
				DefaultText: "0, but 0.5 with --new, or with --patch and no --top"},
			boolFlag("patterns", "list the repeated errors and rival conventions instead, each with its count"),
			boolFlag("patch", "write the corrections as a unified diff of FILE"),
			boolFlag("new", "judge the entries of FILE that are not yet fed"),
			outputFlag(),
		)...),
		features: true,
		run:      suspects,
	}
}

func suspects(c *call) error {
	o, err := c.proofreadOptions()
	if err != nil {
		return err
	}
	if c.Bool("patterns") {
		return listPatterns(c, o)
	}
	var in *db.Input
	if len(c.args) > 0 {
		in = new(c.input(c.args[0]))
	}
	var found db.Proofreading
	if c.Bool("new") {
		found, err = c.db.ProofreadNew(c.Context.Context, *in, o)
	} else {
		found, err = c.db.Proofread(c.Context.Context, in, o)
	}
	if err != nil {
		return err
	}
	if c.Bool("patch") {
		err = writePatch(c, *in, found)
	} else {
		listSuspects(c, found)
	}
	if err != nil || !c.Bool("new") {
		return err
	}
	entries := choose(found.Judged == 1, "entry", "entries")
	c.tell("%d new %s, %d likely to be wrong", found.Judged, entries, found.Doubted)
	if found.Doubted > 0 {
		return errNo
	}
	return nil
}

func (c *call) proofreadOptions() (o db.ProofreadOptions, err error) {
	patterns, patch, fresh := c.Bool("patterns"), c.Bool("patch"), c.Bool("new")
	o.Top, o.MinConfidence = c.Int("top"), c.Float64("min-confidence")
	switch {
	case c.IsSet("top") && o.Top < 1:
		return o, errors.New("--top must be at least 1")
	case !(0 <= o.MinConfidence && o.MinConfidence <= 1):
		return o, errors.New("--min-confidence must be a probability from 0 to 1, such as 0.8")
	case patterns && (patch || fresh || c.IsSet("min-confidence")):
		return o, errors.New("--patterns lists no entries; give it without --patch, --new and --min-confidence")
	case (patch || fresh) && len(c.args) == 0:
		return o, errors.New(choose(fresh, "--new", "--patch") + " needs a file, as in: phonodb suspects " +
			choose(fresh, "--new additions.tsv", "dictionary.tsv --patch"))
	case patch && (c.IsSet("view") || c.IsSet("tier") || c.json):
		return o, errors.New("--patch writes a diff of whole words; give it without --view, --tier and --json")
	case !patch && c.IsSet("output"):
		return o, errors.New("--output names the file for --patch; to keep a list, redirect it with >")
	}
	switch {
	case c.IsSet("min-confidence"):
	case fresh || patch && !c.IsSet("top"):
		o.MinConfidence = likelyMistake
	case !c.IsSet("top"):
		o.Top = listedSuspects
	}
	o.View, err = c.view()
	return o, err
}

func listSuspects(c *call, found db.Proofreading) {
	withLines := len(c.args) > 0
	header := "word reason" + choose(withLines, " line", "") + " headword correction"
	table(c.printer, header, found.Suspects, func(s db.Suspect) []string {
		if !withLines {
			return []string{s.Word, s.Reason, s.Headword, s.Correction}
		}
		return []string{s.Word, s.Reason, choose(s.Line > 0, strconv.Itoa(s.Line), ""), s.Headword, s.Correction}
	})
	if !c.Bool("new") && !c.json {
		likely := sort.Search(len(found.Suspects), func(i int) bool {
			return found.Suspects[i].Confidence < likelyMistake
		})
		c.tell("%s, %d likely to be wrong", count(len(found.Suspects), "suspects"), likely)
	}
	if found.Changed {
		c.tell("note: %s", explain(errChangedSinceFed(c.args[0])))
	}
}

func listPatterns(c *call, o db.ProofreadOptions) error {
	habits, err := c.db.Habits(c.Context.Context, o.View)
	if err != nil {
		return err
	}
	table(c.printer, "count pattern examples", habits[:min(len(habits), o.Top)], func(h db.Habit) []string {
		var examples []string
		for _, e := range h.Examples {
			examples = append(examples, strings.TrimSpace(e.Headword+" /"+e.Word+"/"))
		}
		return []string{strconv.Itoa(h.Count), h.Reason, strings.Join(examples, ", ")}
	})
	if len(habits) == 0 {
		c.tell("no departure is repeated often enough to be a pattern")
	}
	return nil
}
