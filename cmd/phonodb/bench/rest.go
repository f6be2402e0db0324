package main

import (
	"fmt"
	"regexp"
	"strings"
)

// lexicons are the columns: two dictionaries, three sizes of words like English, and two odd shapes.
var lexicons = []struct{ title, input string }{
	{"CMUdict", "cmudict.txt"}, {"Noisy", "noisy.txt"},
	{"1,000 words", "small.txt"}, {"120,000", "usual.txt"}, {"1.2 million", "tenfold.txt"},
	{"4,000 segments", "wide.txt"}, {"Words of 1,000", "long.txt"},
}

// commands are run on a database of each lexicon. INPUT is the lexicon's file, and WORD its first word.
// A command that names wordlike finds it learned.
var commands = []string{
	"feed --again INPUT", "feed --dry-run INPUT", "feed <one.txt", "sources", "forget WORD", "forget --rare 5",
	"merge shard.db", "lexicon", "lexicon --syllables",
	"report -o out.html", "constraints", "constraints --against shard.db", "describe segments", "describe contrasts",
	"stress", "suspects", "suspects --patterns",
	"check ngram WORD", "check ngram-and-prec <INPUT", "score ngram <INPUT", "score prec <INPUT",
	"score wordlike <INPUT", "score wordlike --under 1% <INPUT", "score ngram --with neighbors,syllables <INPUT",
	"neighbors WORD", "sample ngram-and-prec --n 1000", "sample ngram --n 1000 --likely",
	"sample wordlike --n 1000 --likely --syllables 2", "sample ngram --n 100 --breaking prec",
	"constraints ngram", "constraints prec --under 0.5", "words ngram --max-length 4",
	"words ngram --max-length 12 --count", "show ngram", "compare ngram-and-prec ngram", "classify ngram",
	"minimize ngram", "minimize prec", "reverse ngram", "export ngram", "export ngram --format arpa",
	"freeze ngram-and-prec", "define x no~C~C~C",
	"learn ngram --n 5 --as x", "learn prec --k 3 --as x", "learn ngram --view cv --as x",
	"learn prec --tolerance 0.1 --as x", "learn prec --similar 0.5 --as x", "learn ngram --within syllable --as x",
	"learn ngram --n 2 --tier auto --as x", "learn bigram-prec", "learn multi-tier", "learn testable", "learn finite",
	"learn neighborhood", "learn quotient", "learn one-final", "learn zero-reversible", "learn maxent",
	"learn wordlike", "verify", "compact",
}

// others are run once, on no database.
var others = []struct{ input, command string }{
	{"unspaced.txt", "feed INPUT"}, {"text.txt", "feed --text INPUT"}, {"unspaced.txt", "feed INPUT.gz"},
}

func timeTheRest(wanted *regexp.Regexp) error {
	header, words := "| Command |", map[string]string{}
	for _, l := range lexicons {
		header += " " + l.title + " |"
		err := provide(l.input)
		if err == nil {
			words[l.input], err = shell(fmt.Sprintf(`rm -f %[1]s.db %[1]s.wordlike; phonodb feed %[1]s.db <%[1]s
				phonodb intersect %[1]s.db ngram prec; phonodb lexicon %[1]s.db | head -1 | cut -f 1 | tr ' ' '~'`, l.input))
		}
		if err != nil {
			return err
		}
	}
	fmt.Println(header + "\n|---" + strings.Repeat("|---", len(lexicons)) + "|")
	for _, command := range commands {
		if !wanted.MatchString(command) {
			continue
		}
		fmt.Printf("| `%s` |", strings.ReplaceAll(command, "~", " "))
		for _, l := range lexicons {
			fmt.Printf(" %s |", timeAlone(setupFor(command, l.input),
				strings.NewReplacer("INPUT", l.input, "WORD", words[l.input]).Replace(command)))
		}
		fmt.Println()
	}

	fmt.Println("\n| Command, on 2 million words | Cost |\n|---|---|")
	for _, other := range others {
		if command := strings.ReplaceAll(other.command, "INPUT", other.input); wanted.MatchString(command) {
			if err := provide(other.input); err != nil {
				return err
			}
			fmt.Printf("| `%s` | %s |\n", command, timeAlone("rm -f start.db; gzip -kf "+other.input, command))
		}
	}
	return timeFiles(wanted)
}

// setupFor returns the script that makes what a command starts from.
func setupFor(command, input string) string {
	setup := "cp INPUT.db start.db"
	if strings.Contains(command, "one.txt") {
		setup += "; phonodb lexicon INPUT.db | head -1 | cut -f 1 >one.txt"
	}
	if strings.Contains(command, "shard.db") {
		setup += "; rm -f shard.db; phonodb feed shard.db <INPUT"
	}
	if strings.Contains(command, "wordlike") && !strings.HasPrefix(command, "learn") {
		setup += `; if [ ! -e INPUT.wordlike ]; then phonodb learn start.db wordlike || true; cp start.db INPUT.wordlike; fi
			cp INPUT.wordlike start.db`
	}
	return strings.ReplaceAll(setup, "INPUT", input)
}

// patience is the seconds after which a command is given up on.
const patience = "20"

// timeAlone returns what one run of a command costs, or why it has no cost.
func timeAlone(setup, command string) string {
	if _, err := shell(setup + "; " + restore); err != nil {
		return err.Error()
	}
	c, err := timed("timeout " + patience + " phonodb --db x.db " + command)
	switch {
	case err == nil:
		return c.String()
	case strings.Contains(err.Error(), "exit status 124"):
		return "over " + patience + " s"
	}
	return fmt.Sprintf("refused in %.1f s", c.time.Seconds())
}
