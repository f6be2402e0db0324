package gaps

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/phonodb/phonodb/learners/phone"
)

// chance expects a factor's first and last symbols to be independent, given what stands between them:
//
//	expected(a u b) = observed(a u _) × observed(_ u b) / observed(_ u _)
//
// So a factor is not surprising for containing a shorter one that is rare. For pairs this is the familiar row total
// times column total over the grand total.
type chance struct {
	*factorCounts
	heads, tails, middles map[factor]float64
	total                 float64
	wordsWithoutSegments  float64 // the expected count of the empty word, among bigrams
}

func newChance(t *factorCounts) *chance {
	c := &chance{factorCounts: t, heads: map[factor]float64{}, tails: map[factor]float64{}, middles: map[factor]float64{}}
	for _, s := range t.seen {
		head, middle, tail := t.split(s.factor)
		c.heads[head] += s.observed
		c.middles[middle] += s.observed
		c.tails[tail] += s.observed
		c.total += s.observed
	}
	if c.isBigram() {
		c.wordsWithoutSegments = share(c.heads[factor{phone.Edge}], c.total) * c.tails[factor{phone.Edge}]
		c.fitWithout(nil)
	}
	return c
}

// split returns f without its last symbol, the end of f that predicts that symbol, and that end with the symbol.
func (y layout) split(f factor) (head, middle, tail factor) {
	last := y.length - 1
	return factorOf(f[:last]), factorOf(f[last-y.overlap() : last]), factorOf(f[last-y.overlap() : y.length])
}

func (c *chance) expected(f factor) float64 {
	if f == emptyWord && c.isBigram() {
		return c.wordsWithoutSegments
	}
	head, middle, tail := c.split(f)
	return share(c.heads[head], c.middles[middle]) * c.tails[tail]
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// Surprise is the log likelihood ratio of a Poisson count's own rate to the expected one. For a count of zero it is the
// expected count.
func Surprise(observed, expected float64) float64 {
	if observed == 0 {
		return expected
	}
	return expected - observed + observed*math.Log(observed/expected)
}

// cell is a factor that the lexicon may or may not have.
type cell struct {
	factor             factor
	observed, expected float64
	attested           bool
}

// cells returns each factor whose parts the lexicon all has, given the counts of the parts if there are gaps in them.
// If they are too many it either refuses or, if it may be rough, leaves out those with the least expected counts.
func (c *chance) cells(shorter *factorCounts, rough bool) ([]cell, error) {
	if c.spacing == gapped { // A subsequence may end every word that has it, and so be the head of nothing.
		for _, s := range shorter.seen {
			c.heads[s.factor] += 0
			c.tails[s.factor] += 0
		}
	}
	endings, last := c.endings(), c.length-1
	heads := slices.SortedFunc(maps.Keys(c.heads), compareFactors)
	size, floor := 0, 0.0
	for _, head := range heads {
		_, middle, _ := c.split(head)
		size += len(endings[middle])
	}
	if size > maxFactors {
		if !rough {
			return nil, c.tooMany()
		}
		size, floor = 0, max(c.total, 1)/maxFactors // Expected counts add up to the total.
	}
	c.charge(size * cellBytes)
	cells := make([]cell, 0, size)
	var parts []factor
	for _, f := range heads {
		_, middle, _ := c.split(f)
		rate := share(c.heads[f], c.middles[middle])
		for _, end := range endings[middle] {
			f[last] = end.symbol
			if rate*end.observed < floor {
				break
			}
			next := cell{factor: f, expected: rate * end.observed}
			if f == emptyWord {
				next.expected = c.expected(f)
			}
			if s := c.find(f); s != nil {
				next.observed, next.attested = s.observed, true
			} else if c.spacing == gapped {
				parts = c.parts(parts[:0], f)
				if slices.ContainsFunc(parts, shorter.lacks) {
					continue
				}
			}
			if c.keeps(f) {
				if len(cells) >= size {
					c.charge(cellBytes)
				}

				cells = append(cells, next)
			}
		}
	}
	return cells, nil
}

func (t *factorCounts) lacks(f factor) bool { return t.find(f) == nil }

type ending struct {
	symbol   phone.Segment
	observed float64
}

// endings returns the symbols that follow each middle, commonest first.
func (c *chance) endings() map[factor][]ending {
	endings := make(map[factor][]ending)
	for tail, observed := range c.tails {
		middle := factorOf(tail[:c.overlap()])
		endings[middle] = append(endings[middle], ending{tail[c.overlap()], observed})
	}
	for _, ends := range endings {
		slices.SortFunc(ends, func(a, b ending) int {
			return cmp.Or(cmp.Compare(b.observed, a.observed), cmp.Compare(a.symbol, b.symbol))
		})
	}
	return endings
}
