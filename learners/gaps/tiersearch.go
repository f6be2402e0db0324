package gaps

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/learners/phone"
)

// The bounds on the search for a tier.
const (
	sampledSegments = 100_000 // the length of the words that are looked at, in all
	triedSegments   = 160     // the commonest segments, which alone are weighed
	triedClasses    = 400     // the natural classes with the shortest descriptions
	climbs          = 4       // the best classes, and as many pairs, are improved a segment at a time
	leastTierScore  = 1.0
)

// tierSearch scores tiers by the pairs that are neighbours on the tier and not in the word.
type tierSearch struct {
	tolerance float64
	common    []phone.Segment // the tried segments, commonest first
	// text is the sample. A symbol is an index into common, len(common) for any other segment, or endOfWord.
	text    []uint8
	weights []float64 // of the words in text

	// Indexed by symbols: [first][second], [first][the symbol just before second] and [that symbol][second].
	observed, reaching, leaving [triedSegments + 1][triedSegments + 1]float64
}

const endOfWord = 255

// tier says which symbols are on a tier.
type tier [256]bool

func newTierSearch(l *phone.Lexicon, tolerance float64) *tierSearch {
	t := &tierSearch{tolerance: tolerance}
	frequency, total := make([]int, l.Alphabet.Len()), 0
	for i := range l.Len() {
		for _, s := range l.Word(i) {
			frequency[s]++
			total++
		}
	}
	for s := range frequency {
		t.common = append(t.common, phone.Segment(s))
	}
	slices.SortStableFunc(t.common, func(a, b phone.Segment) int { return cmp.Compare(frequency[b], frequency[a]) })
	t.common = t.common[:min(len(t.common), triedSegments)]
	symbols := slices.Repeat([]uint8{uint8(len(t.common))}, len(frequency))
	for symbol, s := range t.common {
		symbols[s] = uint8(symbol)
	}
	for i := 0; i < l.Len(); i += 1 + total/sampledSegments {
		for _, s := range l.Word(i) {
			t.text = append(t.text, symbols[s])
		}
		t.text, t.weights = append(t.text, endOfWord), append(t.weights, l.Count(i).Float())
	}
	return t
}

type scoredTier struct {
	tier  tier
	score float64
}

// best returns the tier with the highest score that it finds, or nil if none shows a restriction.
// It prefers a natural class that is nearly as good, which brings along the members that are too rare to tell.
func (t *tierSearch) best(f *phone.Features) phone.Class {
	var natural phone.Class
	var classes []scoredTier
	naturalScore := 0.0
	for _, class := range f.NaturalClasses()[:min(triedClasses, len(f.NaturalClasses()))] {
		var on tier
		for symbol, s := range t.common {
			_, on[symbol] = slices.BinarySearch(class.Members, s)
		}
		score := t.score(&on)
		if score > naturalScore {
			natural, naturalScore = class.Members, score
		}
		classes = append(classes, scoredTier{on, score})
	}
	var best scoredTier
	for _, start := range slices.Concat(highest(classes), highest(t.pairs())) {
		if top := t.climb(start); top.score > best.score {
			best = top
		}
	}
	switch {
	case best.score < leastTierScore:
		return nil
	case naturalScore > 0.8*best.score:
		return slices.Clone(natural)
	}
	var members phone.Class
	for symbol, s := range t.common {
		if best.tier[symbol] {
			members = append(members, s)
		}
	}
	slices.Sort(members)
	return members
}

func highest(tiers []scoredTier) []scoredTier {
	slices.SortStableFunc(tiers, func(a, b scoredTier) int { return cmp.Compare(b.score, a.score) })
	return tiers[:min(climbs, len(tiers))]
}

// pairs scores each tier of two among the commonest segments, which finds a start where there are no features.
func (t *tierSearch) pairs() []scoredTier {
	const paired = 32
	var pairs []scoredTier
	for a := range min(paired, len(t.common)) {
		for b := range a {
			var on tier
			on[a], on[b] = true, true
			pairs = append(pairs, scoredTier{on, t.score(&on)})
		}
	}
	return pairs
}

// climb adds or removes one segment at a time for as long as that raises the score.
func (t *tierSearch) climb(at scoredTier) scoredTier {
	for symbol, idle := 0, 0; idle < len(t.common); symbol, idle = (symbol+1)%len(t.common), idle+1 {
		next := at.tier
		next[symbol] = !next[symbol]
		if score := t.score(&next); score > at.score*1.001 {
			at, idle = scoredTier{next, score}, 0
		}
	}
	return at
}

// score is the surprise of the pairs that the tier lacks, times its share of all the tier's pairs. The share keeps
// out segments that take no part in the restriction. The second of a pair is expected to depend on the segment just
// before it in the word, so that a restriction on neighbours earns nothing.
func (t *tierSearch) score(on *tier) float64 {
	const noise = 2 // the surprise that any pair is assumed to owe to chance
	total := t.countPairs(on)
	symbols := len(t.common) + 1
	var expected [triedSegments + 1]float64
	var passing [triedSegments + 1]float64
	for between := range symbols {
		for _, weight := range t.leaving[between][:symbols] {
			passing[between] += weight
		}
	}
	lack := 0.0
	for first := range symbols {
		if !on[first] {
			continue
		}
		clear(expected[:symbols])
		for between, weight := range t.reaching[first][:symbols] {
			if rate := share(weight, passing[between]); rate > 0 {
				for second, leaving := range t.leaving[between][:symbols] {
					expected[second] += rate * leaving
				}
			}
		}
		for second, e := range expected[:symbols] {
			if observed := max(0, t.observed[first][second]-t.tolerance*e); observed < e {
				lack += max(0, surprise(observed, e)-noise)
			}
		}
	}
	return lack * share(lack, total)
}

func (t *tierSearch) countPairs(on *tier) (total float64) {
	for symbol := range len(t.common) + 1 {
		clear(t.observed[symbol][:])
		clear(t.reaching[symbol][:])
		clear(t.leaving[symbol][:])
	}
	first, before, word := uint8(endOfWord), uint8(endOfWord), 0
	for _, symbol := range t.text {
		if symbol == endOfWord {
			first = endOfWord
			word++
		} else if on[symbol] {
			if first != endOfWord && !on[before] {
				weight := t.weights[word]
				t.observed[first][symbol] += weight
				t.reaching[first][before] += weight
				t.leaving[before][symbol] += weight
				total += weight
			}
			first = symbol
		}
		before = symbol
	}
	return total
}
