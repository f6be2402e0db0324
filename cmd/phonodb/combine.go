package main

import (
	"github.com/phonodb/phonodb/db"
)

// combineCommand is intersect, union or subtract.
func combineCommand(name, result, which string, combine func(*db.DB, []string, db.Naming) (*db.Made, error)) command {
	return command{
		name: name, arguments: "A B...", summary: "store the grammar of the words " + which,
		about: "The result is called " + result +
			". Nothing is built: it holds its operands, and follows\nthem as they learn.",
		examples: []string{"phonodb " + name + " ngram prec"},
		flags:    namingFlags(),
		run:      func(c *call) error { return c.made(combine(c.db, c.args, c.naming())) },
	}
}
