package stress

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/internal/parallel"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Rule is a rule for stress, and how well it does.
type Rule struct {
	// Share is the part of the words with one main stress that it gets right, and Right is their number.
	Share float64 `json:"share"`
	Right int64   `json:"right"`
	// Code is its Syllable Priority Code, or a code in that spirit.
	Code     string `json:"code"`
	Sentence string `json:"rule"`
}

// Summary is what was found about main stress.
type Summary struct {
	// Rules has the best rule first, and then simpler ones that get fewer words right.
	Rules []Rule `json:"rules"`
	// Words counts the words with one main stress. Those with none or several, or of over 32 syllables, are left out.
	Words      int64 `json:"words"`
	Unstressed int64 `json:"unstressed"`
	Several    int64 `json:"several"`
	Overlong   int64 `json:"overlong"`
	// Choices counts those of the words that have two or more syllables, and Wrong those that break the best rule.
	Choices int64 `json:"choices"`
	Wrong   int64 `json:"wrong"`
	// Lexical is true if there are so many exceptions that stress must be learned word by word.
	Lexical bool `json:"lexical"`
}

// Analysis is the study of a lexicon's stress.
type Analysis struct {
	Summary
	corpus *corpus
	best   rule
}

// scoredRule is a rule with the length of its description, alone and with its exceptions.
type scoredRule struct {
	rule
	ruleBits, bits float64
}

// Analyze finds the rule for main stress. The syllabifier is nil if the lexicon is in the typology's notation.
// It refuses a lexicon that marks no stress.
func Analyze(b *fsa.Budget, l *phone.Lexicon, y *phone.Syllabifier) (*Analysis, error) {
	if y != nil {
		if err := y.CheckStress(l); err != nil {
			return nil, err
		}
	}
	c, err := newCorpus(b, l, y)
	if err != nil {
		return nil, err
	}
	found := make([][]scoredRule, len(c.scales))
	parallel.Each(len(c.scales), func(_, i int) {
		found[i] = searchRules(b, &c.scales[i], c.patterns(b, &c.scales[i], false))
	})
	rules := slices.Concat(found...)
	slices.SortStableFunc(rules, func(r, s scoredRule) int { return cmp.Compare(r.bits, s.bits) })

	a := &Analysis{corpus: c, best: rules[0].rule}
	a.Unstressed, a.Several, a.Overlong = c.unstressed, c.several, c.overlong
	for _, w := range c.words {
		a.Words += c.count(w.index)
		if w.length > 1 {
			a.Choices += c.count(w.index)
		}
	}
	for _, r := range rivals(rules) {
		right := c.countRight(b, r.scale, func(w word, s *shape) bool { return r.place(s) == int(w.main) })
		a.Rules = append(a.Rules, Rule{float64(right) / float64(a.Words), right, r.code(), r.sentence()})
	}
	a.Rules = ranked(a.Rules)
	a.Wrong = a.Words - a.Rules[0].Right
	// Languages that are said to have a rule, such as Spanish or Polish, keep it in nine words of ten or more.
	const mostExceptions = 0.15
	a.Lexical = float64(a.Wrong) > mostExceptions*float64(a.Choices)
	return a, nil
}

// rivals returns the best of some rules, which are sorted, then the best one with fewer clauses, and so on. It ends
// with the two best that have one clause.
func rivals(rules []scoredRule) (chosen []scoredRule) {
	for _, r := range rules {
		if len(chosen) > 0 && r.clauses[0].isDefault() && r.clauses[0].window == "4" {
			continue // In words as short as most are, this is only a roundabout way to name the other edge.
		}
		if len(chosen) == 0 || len(r.clauses) < len(chosen[len(chosen)-1].clauses) {
			chosen = append(chosen, r)
		} else if last := chosen[len(chosen)-1]; len(r.clauses) == 1 && r.clauses[0] != last.clauses[0] {
			return append(chosen, r)
		}
	}
	return chosen
}

// ranked keeps the first rule, and after it those that get fewer words right, but some, by how many.
func ranked(rules []Rule) []Rule {
	best := rules[0]
	others := slices.DeleteFunc(rules[1:], func(r Rule) bool { return r.Right > best.Right || r.Right == 0 })
	slices.SortStableFunc(others, func(r, s Rule) int { return cmp.Compare(s.Right, r.Right) })
	return rules[:1+len(others)]
}

func (c *corpus) countRight(b *fsa.Budget, s *scale, isRight func(word, *shape) bool) (right int64) {
	var weights shape
	for _, w := range c.words {
		b.Check()
		weights = s.shape(c.kinds(w))
		if isRight(w, &weights) {
			right += c.count(w.index)
		}
	}
	return right
}
