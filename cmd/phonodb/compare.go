package main

import (
	"fmt"

	"github.com/phonodb/phonodb/db"
)

func compareCommand() command {
	return command{
		name: "compare", arguments: "A B", summary: "say how two grammars differ",
		about: `Prints equal, subset, superset, overlap or disjoint, and then each grammar that has a
word which the other lacks, with a shortest one. other.db:NAME is a grammar in another
database. The exit status is 1 unless they are equal.`,
		examples: []string{"phonodb compare prec harmony", "phonodb compare old.db:ngram new.db:ngram"},
		database: optional,
		run:      compare,
	}
}

func compare(c *call) error {
	if err := c.needDatabaseFor(c.args...); err != nil {
		return err
	}
	comparison, err := c.db.Compare(c.args[0], c.args[1])
	if err != nil {
		return err
	}
	if !c.document(comparison) {
		fmt.Fprintln(c.out, comparison.Relation)
		table(c.printer, "", comparison.Witnesses, func(w db.Witness) []string { return []string{w.Grammar, w.Word} })
	}
	if comparison.Relation != db.Equal {
		return errNo
	}
	return nil
}
