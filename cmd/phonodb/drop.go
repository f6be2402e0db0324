package main

import (
	"strings"
)

func dropCommand() command {
	return command{
		name: "drop", arguments: "NAME...", summary: "remove grammars",
		about:    "The lexicon, and the grammars that were made from them, are not affected.",
		examples: []string{"phonodb drop ngram-and-prec"},
		run: func(c *call) error {
			err := c.db.Drop(c.args...)
			if err == nil {
				c.document(map[string][]string{"dropped": c.args})
				c.tell("dropped %s", strings.Join(c.args, ", "))
			}
			return err
		},
	}
}
