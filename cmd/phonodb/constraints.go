package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/learners"
	"github.com/urfave/cli/v2"
)

// usualRows is how many generalisations, or differences, are shown unless --top says otherwise.
const usualRows = 25

func constraintsCommand() command {
	return command{
		name: "constraints", arguments: "[NAME]", summary: "list the generalisations of the lexicon, or of a grammar",
		about: `With no name, it finds what the lexicon itself avoids, and needs no learner. Each row
has a constraint, how often it is broken, how often it would be by chance, and a sentence.
With a name, it lists what that grammar forbids. # is the word edge and … is any gap.
--json adds each row's section, its exceptions, and a pattern that define takes.`,
		examples: []string{"phonodb constraints", "phonodb constraints --against other.db", "phonodb constraints prec --top 10"},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "top", Usage: "print only the first `N`", DefaultText: "25, or all of a grammar's"},
			&cli.StringFlag{Name: "against", Usage: "list how the lexicon differs from that of this `DATABASE`"},
			unfoldedFlag(),
			boolFlag("members", "add columns of exceptions and of class members"),
			&cli.Float64Flag{Name: "under", Usage: "add what a grammar's lexicon has under this `SHARE` of its expected count",
				DefaultText: "none"},
			boolFlag("allowed", "list a grammar's permitted factors instead"),
			boolFlag("ungrouped", "list a grammar's factors one by one, not by class"),
		},
		features: true,
		run:      constraints,
	}
}

func constraints(c *call) error {
	if under := c.Float64("under"); !(under >= 0 && under <= 1) || c.Int("top") < 0 {
		return errors.New("--under takes a share from 0 to 1, such as 0.5, and --top a number of rows")
	}
	top := usualRows
	if c.IsSet("top") {
		top = c.Int("top")
	}
	switch {
	case len(c.args) > 0 && c.IsSet("against"):
		return errors.New("--against compares two lexicons, and takes no grammar; to compare grammars, use compare")
	case len(c.args) > 0:
		return c.constraintsOf(c.args[0])
	case c.IsSet("under") || c.Bool("allowed") || c.Bool("ungrouped"):
		return errors.New("--under, --allowed and --ungrouped are for a grammar; name one, as in: phonodb constraints ngram")
	case c.IsSet("against"):
		return c.differences(c.String("against"), top)
	}
	return c.sketch(top)
}

func (c *call) constraintsOf(name string) error {
	listing := learners.Listing{Allowed: c.Bool("allowed"), Top: c.Int("top")}
	listing.Under, listing.Ungrouped = c.Float64("under"), c.Bool("ungrouped")
	list, err := c.db.ConstraintList(name, listing)
	if err != nil {
		return err
	}
	rows := list.Rows
	if len(rows) == 0 && !list.Extracted {
		c.tell("%s has nothing to list; phonodb constraints, with no name, also finds what is merely rare", name)
	}
	if c.IsSet("top") {
		rows = rows[:min(len(rows), c.Int("top"))]
	}
	c.constraintTable(rows)
	switch {
	case !list.Extracted:
	case list.Exact:
		c.tell("the full list is the whole grammar of %s", name)
	case list.Missed != "":
		c.tell("the list is not the whole grammar: %s obeys it, and %s rejects that word", list.Missed, name)
	default:
		c.tell("the list may not be the whole grammar: %s is too large to tell", name)
	}
	return nil
}

func (c *call) constraintTable(rows []db.Constraint) {
	weighted := slices.ContainsFunc(rows, func(r db.Constraint) bool { return r.Weight != 0 })
	full := weighted || c.Bool("members")
	header := "constraint observed expected" + choose(weighted, " weight", "") + choose(full, " exceptions members", "") + " sentence"
	table(c.printer, header, rows, func(r db.Constraint) []string {
		cells := []string{r.Constraint, decimal(r.Observed), decimal(r.Expected)}
		if weighted {
			cells = append(cells, decimal(r.Weight))
		}
		if full {
			var words []string
			for _, e := range r.Exceptions {
				words = append(words, e.Word)
			}
			cells = append(cells, strings.Join(words, ", "), r.Members)
		}
		return append(cells, r.Sentence)
	})
}
