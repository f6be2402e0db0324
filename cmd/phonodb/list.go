package main

import (
	"github.com/phonodb/phonodb/db"
)

func listCommand() command {
	return command{
		name: "list", summary: "list the grammars",
		about: `Prints each grammar's name, whether it is live (follows later feeds) or fixed, its
definition, and its size where that is known.`,
		examples: []string{"phonodb list lang.db"},
		run: func(c *call) error {
			infos, err := c.db.List()
			if err == nil {
				table(c.printer, "name follows definition size", infos, func(i db.Info) []string {
					return []string{i.Name, choose(i.Live, "live", "fixed"), i.Definition, describeSize(i)}
				})
			}
			return err
		},
	}
}
