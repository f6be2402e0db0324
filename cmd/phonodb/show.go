package main

import (
	"fmt"
	"strconv"
	"strings"
)

func showCommand() command {
	return command{
		name: "show", arguments: "NAME", summary: "describe one grammar",
		about: `Prints its definition, its states and arcs once it is built, and how settled each of
its learners is: how long ago it last changed, and the estimated chance that it
rejects the next new word.`,
		examples: []string{"phonodb show ngram"},
		run:      show,
	}
}

func show(c *call) error {
	d, err := c.db.Show(c.args[0])
	if err != nil || c.document(d) {
		return err
	}
	rows := [][]string{{"name", d.Name}, {"definition", d.Definition}, {"live", choose(d.Live, "yes", "no")}}
	add := func(key, value string) { rows = append(rows, []string{key, value}) }
	if d.Learned != nil {
		add("learned", count(d.Learned.Count, d.Learned.Unit))
	}
	if d.Tier != "" {
		add("tier", d.Tier)
	}
	if d.Built != nil {
		add("states", strconv.Itoa(d.States))
		add("arcs", strconv.Itoa(d.Arcs))
	} else {
		add("acceptor", "not built; minimize builds and stores it")
	}
	add("lexicon", count(d.Words, "distinct words"))
	add("alphabet", count(len(d.Segments), "segments")+": "+strings.Join(d.Segments, " "))
	for _, l := range d.Learners {
		prefix := choose(d.Learned == nil, l.Name+": ", "")
		if l.Online {
			add("last changed", prefix+count(l.Unchanged, "words")+" ago")
		}
		add("next new word", fmt.Sprintf("%s%s%% chance of being rejected", prefix, decimal(100*l.Novelty)))
	}
	table(c.printer, "", rows, func(row []string) []string { return row })
	return nil
}
