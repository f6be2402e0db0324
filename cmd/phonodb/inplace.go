package main

import (
	"github.com/phonodb/phonodb/db"
)

// inPlaceCommand is a command that gives a name another meaning, or with --as makes a new grammar.
func inPlaceCommand(name, summary, about string, change func(*db.DB, string, db.Naming) (*db.Made, error)) command {
	return command{
		name: name, arguments: "NAME", summary: summary, about: about,
		examples: []string{"phonodb " + name + " prec", "phonodb " + name + " ngram --as other"},
		flags:    namingFlags(),
		run:      func(c *call) error { return c.made(change(c.db, c.args[0], c.naming())) },
	}
}

const aboutBuilding = `It works in place, and the learners under it go on learning. A feed drops the stored
acceptor, and the name keeps its meaning.`

func reverseCommand() command {
	return inPlaceCommand("reverse", "turn a grammar into that of its words written backward", aboutBuilding,
		(*db.DB).Reverse)
}

func complementCommand() command {
	return inPlaceCommand("complement", "turn a grammar into that of the words it rejects",
		"It works in place, over the database's alphabet, and follows that as it grows.", (*db.DB).Complement)
}

func determinizeCommand() command {
	return inPlaceCommand("determinize", "build and store a deterministic acceptor", aboutBuilding, (*db.DB).Determinize)
}

func minimizeCommand() command {
	minimize := inPlaceCommand("minimize", "build and store the smallest deterministic acceptor", aboutBuilding,
		(*db.DB).Minimize)
	minimize.flags = append(minimize.flags, boolFlag("head",
		"the head-canonical acceptor: the smallest backward-deterministic one"))
	tail := minimize.run
	minimize.run = func(c *call) error {
		if c.Bool("head") {
			return c.made(c.db.MinimizeHead(c.args[0], c.naming()))
		}
		return tail(c)
	}
	return minimize
}

func freezeCommand() command {
	freeze := inPlaceCommand("freeze", "make a grammar stay as it is now",
		"It works in place, and later feeds leave it alone. other.db:NAME copies a grammar\nfrom another database.",
		(*db.DB).Freeze)
	freeze.examples = []string{"phonodb freeze ngram --as before", "phonodb freeze turkish.db:prec --as turkish"}
	return freeze
}
