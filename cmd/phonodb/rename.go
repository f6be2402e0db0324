package main

import (
	"github.com/urfave/cli/v2"
)

func renameCommand() command {
	return command{
		name: "rename", arguments: "OLD NEW", summary: "give a grammar another name",
		about:    "The grammars that were made from it are not affected.",
		examples: []string{"phonodb rename ngram-and-prec english"},
		flags:    []cli.Flag{forceFlag()},
		run:      func(c *call) error { return c.made(c.db.Rename(c.args[0], c.args[1], c.Bool("force"))) },
	}
}
