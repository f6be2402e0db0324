package main

import (
	"slices"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

func verifyCommand() command {
	return command{
		name: "verify", summary: "check the database for damage",
		about: `Prints each damaged part, what is wrong, and what to do. The exit status is 1 if any
damage is left. It is safe beside a running feed.`,
		examples: []string{"phonodb verify lang.db", "phonodb verify lang.db --repair"},
		flags:    []cli.Flag{boolFlag("repair", "rebuild damaged learners from the lexicon")},
		run:      verify,
	}
}

func verify(c *call) error {
	damage, err := c.db.Verify(c.Bool("repair"))
	if err != nil {
		return err
	}
	table(c.printer, "part cause remedy", damage, func(d db.Damage) []string {
		return []string{d.Part, d.Cause, choose(d.Repaired, "repaired",
			choose(d.Repairable, "run verify --repair", "restore a backup"))}
	})
	if slices.ContainsFunc(damage, func(d db.Damage) bool { return !d.Repaired }) {
		c.tell("%s is damaged", c.db.Path())
		return errNo
	}
	c.tell("%s is sound%s", c.db.Path(), choose(len(damage) > 0, " again", ""))
	return nil
}
