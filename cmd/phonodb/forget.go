package main

import (
	"errors"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

func forgetCommand() command {
	return command{
		name: "forget", arguments: "[WORD...]", summary: "remove words, or take back what a file added",
		about: `The grammars become what they would have been without them. With no word, it reads
standard input. The exit status is 1 if a word was not in the lexicon.`,
		examples: []string{`phonodb forget "K AE1 T"`, "phonodb forget --undo words.txt", "phonodb forget --rare 5"},
		flags: layoutFlags(&cli.StringFlag{Name: "undo",
			Usage: "take back all that this `SOURCE` added, even if it has changed since; phonodb sources lists them"},
			&cli.IntFlag{Name: "rare", Usage: "remove the words with a segment that fewer than `N` words have", DefaultText: "none"}),
		run: forget,
	}
}

func forget(c *call) (err error) {
	var f *db.Forgotten
	switch file := c.String("undo"); {
	case len(c.args) > 0 && (c.IsSet("undo") || c.IsSet("rare")), c.IsSet("undo") && c.IsSet("rare"):
		return errors.New("forget takes words, --undo FILE or --rare N, and only one of them; run it once for each")
	case c.IsSet("rare") && c.Int("rare") < 1:
		return errors.New("--rare takes a number of words, such as 5")
	case c.IsSet("rare"):
		f, err = c.db.ForgetRare(c.Int("rare"))
	case !c.IsSet("undo"):
		f, err = c.db.Forget(c.Context.Context, c.words(c.args))
	default:
		f, err = c.db.Undo(file)
	}
	if err != nil {
		return err
	}
	c.document(f)
	c.tell("%s %s%s", choose(c.IsSet("undo"), "took back", "forgot"), count(f.Words, "words"),
		choose(len(f.Segments) > 0, "; no word has "+abridge(f.Segments)+" any more", ""))
	c.tellGains(f.Gains)
	if len(f.Absent) == 0 {
		return nil
	}
	c.tell("not in the lexicon: %s", someOf(f.Absent, 10))
	return errNo
}
