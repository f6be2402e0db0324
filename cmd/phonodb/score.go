package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

func scoreCommand() command {
	return command{
		name: "score", arguments: "NAME [WORD...]", summary: "say how word-like words are",
		about: `Prints each word and a finite logarithm; higher is more word-like. wordlike is the
model to use; maxent, ngram, prec and their intersections have scores too. With no
word, it reads standard input, and answers each line as it comes.

With --under 1% it prints only the words that are worse than 99% of real words: word,
score, position and reason. The exit status is then 1 if there are any.`,
		examples: []string{
			`phonodb score wordlike "B L IH1 K" "B N IH1 K"`,
			"phonodb score wordlike --with percentile,neighbors,syllables < stimuli.txt",
			"phonodb score wordlike --under 1% --max-rejected 2% < new-words.txt",
		},
		flags: append(layoutFlags(withFlag(),
			&cli.StringFlag{Name: "under",
				Usage: "print only the words under this `PERCENTILE` of real words, such as 1%"},
			maxRejectedFlag(), jsonLinesFlag()), syllableFlags()...),
		run: score,
	}
}

func score(c *call) error {
	o, printed, err := c.scoreColumns()
	if err != nil {
		return err
	}
	allowance, err := c.allowance()
	if err != nil {
		return err
	}
	scorer, err := c.db.ScorerWith(c.args[0], o)
	if err != nil {
		return err
	}
	totals, err := c.answer(answering{
		all: scorer.ScoreAll, everyLine: scorer.ScoreLines, onlyRejected: o.Under > 0,
		row: printed.appendRow, object: printed.appendObject, unanswered: `"score":null`,
	})
	if err == nil && o.Under > 0 {
		defer c.remarkOnFedWords(totals, o.Under)
		return c.conclude(totals, allowance)
	}
	c.tellSkipped(totals)
	return err
}

// remarkOnFedWords speaks up if so few words were rejected that the model has probably learned them.
func (c *call) remarkOnFedWords(totals db.Totals, under float64) {
	const leastExpected, farFewer = 5, 0.25
	expected := under / 100 * float64(totals.Words)
	if expected >= leastExpected && float64(totals.Rejected) < farFewer*expected {
		c.tell("note: if these words were fed, the model has learned them, mistakes and all; " +
			"phonodb suspects judges each of a lexicon's own words by the others")
	}
}

// scoreColumns returns what the flags ask of the scorer, and the columns to print.
func (c *call) scoreColumns() (o db.ScoreOptions, printed columns[*db.Answer], err error) {
	printed = columns[*db.Answer]{
		{name: "word", text: func(a *db.Answer) []byte { return a.Word }},
		{name: "score", number: func(a *db.Answer) float64 { return a.Score }, decimals: db.ScoreDecimals},
	}
	o.Under, err = c.percentileUnder()
	if err != nil {
		return o, nil, err
	}
	if o.Under > 0 {
		printed = append(printed, columns[*db.Answer]{
			{name: "position", number: func(a *db.Answer) float64 { return float64(a.Position) }},
			{name: "reason", text: func(a *db.Answer) []byte { return a.Reason }},
		}...)
	}
	o.With = slices.DeleteFunc(c.with(), func(name string) bool { return name == "score" }) // It is always there.
	o.Division = c.syllableOptions()
	more, err := measureColumns(o.With, "", func(a *db.Answer) []db.Value { return a.Values })
	return o, append(printed, more...), err
}

// percentileUnder returns the percentile of --under, or 0. The sign is required, as 0.01 could mean 1% or a hundredth
// of that.
func (c *call) percentileUnder() (float64, error) {
	if !c.IsSet("under") && c.IsSet("max-rejected") {
		return 0, errors.New("--max-rejected counts the words that --under rejects; give that too, as in --under 1%")
	}
	if !c.IsSet("under") {
		return 0, nil
	}
	number, isPercent := strings.CutSuffix(c.String("under"), "%")
	under, err := strconv.ParseFloat(number, 64)
	if !isPercent || err != nil || !(0 < under && under <= 100) {
		return 0, fmt.Errorf("--under %s: give a percentage above 0 and up to 100, with its sign, such as 1%%",
			c.String("under"))
	}
	return under, nil
}
