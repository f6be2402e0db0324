package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

func stressCommand() command {
	return command{
		name: "stress", summary: "find the rule for stress",
		about: `Reads a dictionary that marks stress, or words in the typology's notation (W1_2).
Prints rules for main stress, best first: the share of words that each gets right,
its Syllable Priority Code, and the rule in a sentence. A simpler rule wins unless
a longer one earns its length.`,
		examples: []string{"phonodb stress", "phonodb stress --table", "phonodb stress --exceptions > irregular.tsv"},
		flags: append([]cli.Flag{
			boolFlag("table", "give the position of stress by the weights of the syllables instead"),
			boolFlag("secondary", "find the rule for secondary stress instead"),
			boolFlag("exceptions", "list the entries that break the best rule instead"),
		}, syllableFlags()...),
		features: true,
		run:      stress,
	}
}

func stress(c *call) error {
	o := db.StressOptions{Syllables: c.syllableOptions(), Table: c.Bool("table"), Secondary: c.Bool("secondary")}
	if o.Table && o.Secondary || c.Bool("exceptions") && (o.Table || o.Secondary) {
		return errors.New("--table, --secondary and --exceptions print different columns; give one at a time")
	}
	found, err := c.db.Stress(o)
	if err != nil {
		return err
	}
	c.tellSyllables(found.Syllables)
	switch {
	case c.Bool("exceptions"):
		err = c.listExceptions(found)
	case c.document(found):
	case o.Table:
		const header = "weights stress count share example headword"
		table(c.printer, header, found.Table.Rows, func(r db.StressRow) []string {
			return []string{r.Weights, r.Position, fmt.Sprint(r.Count), share(r.Share),
				r.Example.Word, r.Example.Headword}
		})
		c.tell("%s", found.Table.Key)
	case o.Secondary:
		c.listRules(found.Secondary)
	default:
		c.listRules(found.Rules)
	}
	if err == nil && !o.Table && !o.Secondary {
		c.tellStress(found)
	}
	return err
}

func (c *call) listRules(rules []db.StressRule) {
	table(c.printer, "share code rule", rules, func(r db.StressRule) []string {
		return []string{share(r.Share), r.Code, r.Sentence}
	})
}

func (c *call) listExceptions(found *db.Stress) error {
	out := c.stream()
	var line []byte
	for e := range found.Exceptions {
		if c.json {
			line = appendItem(line[:0], e)
		} else {
			line = appendRow(line[:0], e.Word, e.Headword, e.Stressed, e.Expected)
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return c.out.Flush() // It comes before the summary.
}

func (c *call) tellStress(found *db.Stress) {
	var leftOut []string
	reasons := [...]string{" with none", " with several", " of over 32 syllables"}
	for i, n := range [...]int64{found.Unstressed, found.Several, found.Overlong} {
		if n > 0 {
			leftOut = append(leftOut, fmt.Sprint(n, reasons[i]))
		}
	}
	c.tell("%s with one main stress, and %s to %s%s", count(found.Words, "words"), count(found.Wrong, "exceptions"),
		found.Rules[0].Code, choose(leftOut != nil, "; left out are "+strings.Join(leftOut, ", "), ""))
	if found.Lexical {
		c.tell("stress is largely lexical: the best rule misses %.0f%% of the words that have two or more syllables",
			100*float64(found.Wrong)/float64(found.Choices))
	}
}

// share writes a part of a whole with four decimals, or with more if it would otherwise look like none or all.
func share(x float64) string {
	decimals := 4
	for x > 0 && x < 1 && min(x, 1-x) < math.Pow10(-decimals) {
		decimals++
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', decimals, 64), "0"), ".")
}
