package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"
)

func wordsCommand() command {
	return command{
		name: "words", arguments: "NAME", summary: "list or count the words that a grammar accepts",
		about:    "Prints every non-empty accepted word up to a length, shortest first.",
		examples: []string{"phonodb words ngram --max-length 3", "phonodb words prec --max-length 40 --count"},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "max-length", Usage: "the most `SEGMENTS` in a word", DefaultText: "must be given"},
			boolFlag("count", "print only how many there are"),
		},
		run: words,
	}
}

func words(c *call) error {
	if !c.IsSet("max-length") {
		return errors.New("words needs --max-length, as most grammars accept infinitely many; try --max-length 4")
	}
	if c.Bool("count") {
		n, err := c.db.CountWords(c.args[0], c.Int("max-length"))
		if err == nil {
			fmt.Fprintln(c.out, n)
		}
		return err
	}
	out := c.stream()
	return c.db.Words(c.args[0], c.Int("max-length"), func(word []byte) (err error) {
		if c.json {
			_, err = out.Write(appendItem(nil, string(word)))
		} else {
			_, err = out.Write(append(word, '\n'))
		}
		return err
	})
}
