package gaps

import (
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// FreeTier returns the segments that are left when those that occur freely are taken off, or nil if that is all or none.
// It follows Jardine and Heinz 2016. Where syllables have a structure, no segment is that free.
func FreeTier(b *fsa.Budget, l *phone.Lexicon, n int) phone.Class {
	all := fsa.Symbols(l.Alphabet.Len())
	if tier := removeFreeSegments(b, l, all, min(max(n, 2), maxLength)); 0 < len(tier) && len(tier) < len(all) {
		return tier
	}
	return nil
}

// removeFreeSegments takes a segment off the tier, again and again, if it can be put anywhere and taking it away makes
// no new factor. That is the learner of Jardine and Heinz 2016 for n = 2, and of Jardine and McMullin 2017 for any n.
func removeFreeSegments(b *fsa.Budget, l *phone.Lexicon, tier phone.Class, n int) phone.Class {
	factors, ok := factorsOnTier(b, l, tier, n)
	for shrunk := ok; shrunk; {
		shrunk = false
		for _, s := range tier {
			if !factors.allowAnywhere(s) {
				continue
			}
			rest := slices.DeleteFunc(slices.Clone(tier), func(t phone.Segment) bool { return t == s })
			if without, ok := factorsOnTier(b, l, rest, n); ok && factors.include(without) {
				tier, factors, shrunk = rest, without, true
			}
		}
	}
	return tier
}

// tierFactors holds the n-grams on a tier, by length from 1 up.
type tierFactors []*factorCounts

// factorsOnTier counts the empty word in, since no lexicon could show that a language has it.
// It fails if the factors are too many to count.
func factorsOnTier(b *fsa.Budget, l *phone.Lexicon, tier phone.Class, n int) (tierFactors, bool) {
	on := membership(l.Alphabet, tier)
	var words phone.WordList
	var w phone.Word
	words.Add(nil)
	for i := range l.Len() {
		w = slices.DeleteFunc(append(w[:0], l.Word(i)...), func(s phone.Segment) bool { return !on[s] })
		words.Add(w)
	}
	projected := phone.NewLexicon(l.Alphabet, &words, make([]phone.Count, words.Len()))
	factors := make(tierFactors, n)
	for i := range factors {
		t, err := count(b, projected, layout{spacing: adjacent, length: i + 1})
		if err != nil {
			return nil, false
		}
		defer t.release() // At most two such sets are kept at once.
		factors[i] = t.renumbered(tier, l.Alphabet)
	}
	return factors, true
}

func membership(a *phone.Alphabet, c phone.Class) []bool {
	in := make([]bool, a.Len())
	for _, s := range c {
		in[s] = true
	}
	return in
}

// renumbered replaces each segment s with to[s], which is a segment of the given alphabet.
func (t *factorCounts) renumbered(to []phone.Segment, alphabet *phone.Alphabet) *factorCounts {
	t.index = newFactorIndex(alphabet.Len()+1, t.length)
	for i := range t.seen {
		f := &t.seen[i].factor
		for j, s := range f[:t.length] {
			if s != phone.Edge {
				f[j] = to[s]
			}
		}
		t.index.set(*f, int32(i))
	}
	return t
}

// allowAnywhere reports whether s is attested at every place inside the edges of every shorter factor.
func (factors tierFactors) allowAnywhere(s phone.Segment) bool {
	for i, longer := range factors[1:] {
		for _, shorter := range factors[i].seen {
			symbols := shorter.factor[:i+1]
			for at := range len(symbols) + 1 {
				outside := i > 0 && (at == 0 && symbols[0] == phone.Edge || at > i && symbols[i] == phone.Edge)
				if !outside && longer.lacks(factorOf(slices.Insert(slices.Clone(symbols), at, s))) {
					return false
				}
			}
		}
	}
	return true
}

func (factors tierFactors) include(others tierFactors) bool {
	for i, t := range others {
		if slices.ContainsFunc(t.seen, func(s sighting) bool { return factors[i].lacks(s.factor) }) {
			return false
		}
	}
	return true
}
