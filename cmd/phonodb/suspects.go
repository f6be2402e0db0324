package main

import (
	"errors"
	"strconv"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

func suspectsCommand() command {
	return command{
		name: "suspects", arguments: "[FILE]", summary: "list the words most likely to be mistakes",
		about: `Judges each word by the rest of the lexicon, and prints the worst first, with the
likely wrong segment and its correction. Given the file that was fed, it adds each
word's line and headword.`,
		examples: []string{"phonodb suspects dictionary.tsv --top 20"},
		flags:    layoutFlags(append(viewFlags("", ""), &cli.IntFlag{Name: "top", Value: 50, Usage: "print `N` words"})...),
		run:      suspects,
	}
}

func suspects(c *call) error {
	if c.Int("top") < 1 {
		return errors.New("--top must be at least 1")
	}
	view, err := c.view()
	if err != nil {
		return err
	}
	var fed *db.Input
	if len(c.args) > 0 {
		fed = new(c.input(c.args[0]))
	}
	found, err := c.db.Suspects(c.Context.Context, view, c.Int("top"), fed)
	if err != nil {
		return err
	}
	table(c.printer, "word reason"+choose(fed != nil, " line headword", ""), found, func(s db.Suspect) []string {
		if fed == nil {
			return []string{s.Word, s.Reason}
		}
		return []string{s.Word, s.Reason, choose(s.Line > 0, strconv.Itoa(s.Line), ""), s.Headword}
	})
	return nil
}
