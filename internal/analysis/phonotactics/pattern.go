package phonotactics

import (
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/phone"
)

// patternWriter writes constraints on a lexicon's segments in the syntax of patterns.
type patternWriter struct {
	alphabet *phone.Alphabet
	// consonants and vowels are what C and V mean in a pattern.
	consonants, vowels phone.Class
}

func newPatternWriter(alphabet *phone.Alphabet, table *phone.FeatureTable) patternWriter {
	w := patternWriter{alphabet: alphabet}
	for s, label := range table.For(alphabet).CVLabels() {
		if label == "C" {
			w.consonants = append(w.consonants, phone.Segment(s))
		} else if label == "V" {
			w.vowels = append(w.vowels, phone.Segment(s))
		}
	}
	return w
}

// Pattern returns the pattern of the words that do not break a constraint.
func Pattern(c constraint.Constraint, alphabet *phone.Alphabet, table *phone.FeatureTable) string {
	return newPatternWriter(alphabet, table).forbidding([]constraint.Constraint{c})
}

// forbidding returns the pattern of the words that break none of the constraints.
func (w patternWriter) forbidding(bans []constraint.Constraint) string {
	var alternatives []string
	for _, ban := range bans {
		alternatives = append(alternatives, w.matches(ban)...)
	}
	if len(alternatives) == 0 {
		return ""
	}
	return "no " + strings.Join(alternatives, " | ")
}

// matches returns the ways in which a word can have what c forbids. The edge cannot stand in a group, so a class with
// segments and the edge makes two.
func (w patternWriter) matches(c constraint.Constraint) []string {
	gap := " "
	if c.Gapped {
		gap = " ... "
	} else if len(c.Tier) > 0 {
		gap = ` \` + w.class(c.Tier) + "* "
	}
	ways := []string{""}
	for i, class := range c.Classes {
		segments := difference(class, phone.Class{phone.Edge})
		var choices, longer []string
		if len(segments) > 0 {
			choices = append(choices, w.class(segments))
		}
		if has(class, phone.Edge) {
			choices = append(choices, "#")
		}
		for _, way := range ways {
			if i > 0 {
				way += gap
			}
			for _, choice := range choices {
				longer = append(longer, way+choice)
			}
		}
		ways = longer
	}
	if empty := slices.Index(ways, "# #"); empty >= 0 {
		ways[empty] = "# [] #"
	}
	return ways
}

func (w patternWriter) class(c phone.Class) string {
	switch {
	case len(c) == 1:
		return quoted(w.alphabet.Name(c[0]))
	case slices.Equal(c, w.consonants):
		return "@C"
	case slices.Equal(c, w.vowels):
		return "@V"
	case len(c) == len(w.consonants)+len(w.vowels) && slices.Equal(c, union(w.consonants, w.vowels)):
		return "[@C|@V]"
	}
	var names []string
	for _, s := range c {
		names = append(names, quoted(w.alphabet.Name(s)))
	}
	return "[" + strings.Join(names, "|") + "]"
}

// quoted writes a segment so that it is never taken for an operator, a class or a grammar.
func quoted(name string) string {
	if !strings.Contains(name, `"`) {
		return `"` + name + `"`
	}
	return "%" + strings.Join(strings.Split(name, ""), "%")
}

// forbiddingAfterBigram returns the pattern of the words without a b … c, where no other a stands in the gap.
func (w patternWriter) forbiddingAfterBigram(c constraint.Constraint) string {
	var alternatives []string
	for _, first := range c.Classes[0] {
		bigram := constraint.Constraint{Classes: []phone.Class{{first}, c.Classes[1]}, Tier: c.Tier}
		gap := " ... "
		if first != phone.Edge {
			gap = ` \` + w.class(phone.Class{first}) + "* "
		}
		for _, start := range w.matches(bigram) {
			for _, end := range w.matches(constraint.Constraint{Classes: c.Classes[2:]}) {
				alternatives = append(alternatives, strings.Replace(start, "# [] #", "#", 1)+gap+end)
			}
		}
	}
	return "no " + strings.Join(alternatives, " | ")
}
