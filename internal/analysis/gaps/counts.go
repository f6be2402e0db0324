package gaps

import (
	"fmt"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// The limits on counting: distinct factors of one length, and factors met in words.
const (
	maxFactors = 2_000_000
	maxVisits  = 200_000_000
)

// factorCounts counts the factors of one layout in a lexicon.
type factorCounts struct {
	layout
	budget *fsa.Budget
	// charged is what it, and what is made from it, have taken from the budget.
	charged int
	lexicon *phone.Lexicon
	index   *factorIndex
	seen    []sighting
	visits  int
}

// sighting is a factor that the lexicon has.
type sighting struct {
	factor   factor
	observed float64
	// last is the index of the latest word with the factor, plus one.
	last int32
}

// What a factor that was seen, and a cell, cost in bytes, with their shares of the maps that are made from them.
const (
	sightingBytes = 160
	cellBytes     = 128
)

func (t *factorCounts) charge(bytes int) {
	t.budget.Spend(bytes)
	t.charged += bytes
}

func (t *factorCounts) release() { t.budget.Refund(t.charged) }

// count counts the factors. The caller releases the result.
func count(b *fsa.Budget, l *phone.Lexicon, y layout) (*factorCounts, error) {
	t := &factorCounts{layout: y, budget: b, lexicon: l, index: newFactorIndex(l.Alphabet.Len()+1, y.length)}
	var padded phone.Word
	met := make([][]int, y.length)
	for depth := range met {
		met[depth] = make([]int, l.Alphabet.Len())
	}
	for word := range l.Len() {
		b.Check()
		padded = append(append(append(padded[:0], phone.Edge, phone.Edge), l.Word(word)...), phone.Edge)
		switch y.spacing {
		case adjacent:
			for i := 1; i+y.length <= len(padded); i++ {
				t.add(factorOf(padded[i:i+y.length]), word)
			}
		case gapped:
			t.addSubsequences(factor{}, 0, l.Word(word), word, met)
		case bigramThenGap:
			t.addTriples(padded, word)
		}
		if t.isFull() {
			return nil, t.tooMany()
		}
	}
	return t, nil
}

func (t *factorCounts) isFull() bool { return len(t.seen) > maxFactors || t.visits > maxVisits }

func (t *factorCounts) tooMany() error {
	return fmt.Errorf("too many factors of length %d (the limit is %d million distinct, %d million in all); "+
		"use shorter factors, or a view with fewer segments", t.length, maxFactors/1_000_000, maxVisits/1_000_000)
}

// add counts an occurrence of f. A factor with a gap counts once in a word, however many ways it fits.
func (t *factorCounts) add(f factor, word int) {
	t.visits++
	i, ok := t.index.get(f)
	if !ok {
		t.charge(sightingBytes)
		i = int32(len(t.seen))
		t.index.set(f, i)
		t.seen = append(t.seen, sighting{factor: f})
	}
	s := &t.seen[i]
	fresh := s.last != int32(word+1)
	if fresh || t.spacing == adjacent {
		s.observed += t.lexicon.Count(word).Float()
	}
	s.last = int32(word + 1)
}

// addSubsequences extends the first depth symbols of f in every distinct way from rest. It follows only the first
// occurrence of each segment, which met[depth] marks with a number that no other call uses.
func (t *factorCounts) addSubsequences(f factor, depth int, rest phone.Word, word int, met [][]int) {
	t.visits++
	call := t.visits
	for i, s := range rest[:max(0, len(rest)-(t.length-1-depth))] {
		if met[depth][s] == call || t.isFull() {
			continue
		}
		met[depth][s], f[depth] = call, s
		if depth+1 == t.length {
			t.add(f, word)
		} else {
			t.addSubsequences(f, depth+1, rest[i+1:], word, met)
		}
	}
}

func (t *factorCounts) addTriples(padded phone.Word, word int) {
	for i := range len(padded) - 2 {
		for _, c := range padded[i+2:] {
			t.add(factor{padded[i], padded[i+1], c}, word)
			if c == padded[i] {
				break
			}
		}
	}
}

// find returns the sighting of f, or nil.
func (t *factorCounts) find(f factor) *sighting {
	if i, ok := t.index.get(f); ok {
		return &t.seen[i]
	}
	return nil
}
