package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec/notation"
	"github.com/urfave/cli/v2"
)

func exportCommand() command {
	return command{
		name: "export", arguments: "NAME", summary: "write a grammar's acceptor for another tool",
		about: `AT&T output is trim, has no epsilon arcs, and starts at state 0, so that foma, OpenFst
and HFST all read it. SVG needs Graphviz.`,
		examples: []string{
			"phonodb export ngram > ngram.att",
			"phonodb export ngram --symbols symbols.txt -o ngram.att",
			"phonodb export prec --format svg -o prec.svg",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: "att",
				Usage: "the `NOTATION`: " + strings.Join(notation.Writable(), ", ")},
			&cli.StringFlag{Name: "symbols", Usage: "also write an OpenFst symbol table to `FILE`"},
			outputFlag(),
		},
		run: export,
	}
}

func export(c *call) error {
	o := notation.WriteOptions{Format: choose(c.json && !c.IsSet("format"), "json", c.String("format"))}
	if !slices.Contains(notation.Writable(), o.Format) {
		return fmt.Errorf("--format %s: it must be one of %s", o.Format, strings.Join(notation.Writable(), ", "))
	}
	file, err := c.output("output")
	if err != nil {
		return err
	}
	symbols, err := c.output("symbols")
	if err != nil {
		return err
	}
	o.Symbols = symbols.or(nil)
	return symbols.close(file.close(c.db.Export(c.args[0], file.or(c.out), o)))
}
