package main

import (
	"io"
	"slices"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

func reportCommand() command {
	return command{
		name: "report", summary: "write a grammar sketch as one web page",
		about: `The page has the findings in sentences, charts of the consonants and vowels, syllables,
stress, heat maps, likely mistakes and nonce words. It loads nothing, so it can be sent as it is.`,
		examples: []string{
			"phonodb report -o lang.html",
			"phonodb report lang.db --against loans.db -o lang.html",
		},
		flags: slices.Concat([]cli.Flag{outputFlag(), unfoldedFlag(),
			&cli.StringFlag{Name: "against", Usage: "add how the lexicon differs from that of this `DATABASE`"},
		}, viewFlags("", ""), syllableFlags()),
		features: true,
		run:      report,
	}
}

func report(c *call) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	var remarks []string
	err = c.writeTo("output", c.out, func(w io.Writer) (err error) {
		remarks, err = c.db.WriteReport(w, db.ReportOptions{View: view, Syllables: c.syllableOptions(),
			Unfolded: c.Bool("unfolded"), Against: c.String("against")})
		return err
	})
	if path := c.String("output"); err == nil && path != "" {
		c.document(map[string]string{"report": path})
		c.tell("wrote %s", path)
	}
	c.remark(remarks)
	return err
}
