package phonotactics

import (
	"math"
	"strings"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// stressBan is something that stress systems forbid.
type stressBan struct {
	// levels has the levels that each position may have: 0 is no stress, 1 secondary, 2 main, and # the edge.
	levels    []string
	gapped    bool
	notation  string
	predicate string
}

// stressBans lists series of bans. Within a series each follows from the one before, so only the first that holds is said.
func stressBans() [][]stressBan {
	const every, stressed, main = "012", "12", "2"
	return [][]stressBan{
		{{[]string{main, main}, true, "*ˈV … ˈV", "has two main stresses"}},
		{
			{[]string{main, every}, false, "*ˈV V on V", "has its main stress before the last syllable"},
			{[]string{main, every, every}, false, "*ˈV V V on V", "has its main stress before the last two syllables"},
			{[]string{main, every, every, every}, false, "*ˈV V V V on V",
				"has its main stress before the last three syllables"},
		},
		{
			{[]string{every, main}, false, "*V ˈV on V", "has its main stress after the first syllable"},
			{[]string{every, every, main}, false, "*V V ˈV on V", "has its main stress after the first two syllables"},
			{
				[]string{every, every, every, main},
				false,
				"*V V V ˈV on V",
				"has its main stress after the first three syllables",
			},
		},
		{{[]string{every, main, "#"}, false, "*V ˈV # on V", "of two or more syllables has its main stress on the last"}},
		{{[]string{"#", main, every}, false, "*# ˈV V on V", "of two or more syllables has its main stress on the first"}},
		{
			{
				[]string{stressed, stressed},
				false,
				"*[stressed vowels] [stressed vowels] on V",
				"has two stressed syllables side by side",
			},
		},
		{
			{
				[]string{"#", "0", "0"},
				false,
				"*# [unstressed vowels] [unstressed vowels] on V",
				"begins with two unstressed syllables",
			},
		},
		{
			{
				[]string{"0", "0", "0"},
				false,
				"*[unstressed vowels] [unstressed vowels] [unstressed vowels] on V",
				"has three unstressed syllables in a row",
			},
		},
	}
}

// stressRows returns what the lexicon's stress forbids. Chance gives each word its own stresses in any order.
func stressRows(b *fsa.Budget, l *phone.Lexicon, f *phone.Features) (rows []Row) {
	labels, err := f.StressLabels()
	if err != nil {
		return nil
	}
	letters := make([]byte, len(labels))
	for s, label := range labels {
		if label != "" {
			letters[s] = label[0]
		}
	}
	classOf := func(levels string) (class phone.Class) {
		for s, letter := range letters {
			if letter != 0 && strings.IndexByte(levels, letter) >= 0 {
				class = append(class, phone.Segment(s))
			}
		}
		if levels == "#" {
			class = append(class, phone.Edge)
		}
		return class
	}
	shapes := skeletonsOf(b, l, letters)
	for _, series := range stressBans() {
		for _, ban := range series {
			var all counts
			for _, shape := range shapes {
				c := ban.counts(shape.letters)
				all.add(counts{c.observed * shape.words, c.expected * shape.words})
			}

			if !mild.admits(all) || !isSurprising(all, 0) || all.expected < leastReach*float64(l.Len()) {
				continue
			}
			c := constraint.Constraint{Gapped: ban.gapped, Tier: classOf("012")}
			for _, levels := range ban.levels {
				c.Classes = append(c.Classes, classOf(levels))
			}

			rows = append(rows, Row{Constraint: ban.notation, Expected: all.expected, Section: StressAndTone,
				bans: []constraint.Constraint{c}, merit: mild.worth(all) / 2,
				sentence: func(f firmness) string { return f.noWord(ban.predicate) }})
			break
		}
	}
	return rows
}

// counts returns how often a word of the given shape breaks the ban, and how often it would by chance.
func (ban stressBan) counts(shape string) (c counts) {
	levels := shape[1 : len(shape)-1]
	if ban.gapped {
		// How many stresses a word has cannot be shuffled. Chance gives each further syllable an even share.
		if n := float64(len(levels)); n > 1 {
			c.expected = 1 - math.Pow(1-1/n, n) - math.Pow(1-1/n, n-1)
		}
		if strings.Count(levels, "2") > 1 {
			c.observed = 1
		}
		return c
	}
	for at := 0; at+len(ban.levels) <= len(shape); at++ {
		fits, matches := true, true
		var wanted []string
		for i, allowed := range ban.levels {
			fits = fits && (allowed == "#") == (shape[at+i] == '#')
			matches = matches && strings.IndexByte(allowed, shape[at+i]) >= 0
			if allowed != "#" {
				wanted = append(wanted, allowed)
			}
		}
		if fits {
			c.expected += chanceOfDrawing(
				wanted,
				[3]int{strings.Count(levels, "0"), strings.Count(levels, "1"), strings.Count(levels, "2")},
			)
		}
		if matches {
			c.observed++
		}
	}
	return c
}

// chanceOfDrawing returns the chance that syllables drawn from a word, without replacement, have the wanted levels.
func chanceOfDrawing(wanted []string, left [3]int) (chance float64) {
	if len(wanted) == 0 {
		return 1
	}
	for _, level := range wanted[0] {
		if n := left[level-'0']; n > 0 {
			fewer := left
			fewer[level-'0']--
			chance += float64(n) / float64(left[0]+left[1]+left[2]) * chanceOfDrawing(wanted[1:], fewer)
		}
	}
	return chance
}
