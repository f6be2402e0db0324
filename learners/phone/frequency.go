package phone

import (
	"cmp"
	"slices"
)

// ByFrequency returns the alphabet, commonest first, and how often each segment occurs in the distinct words.
func (l *Lexicon) ByFrequency() (ranked []Segment, occurrences []float64) {
	occurrences = make([]float64, l.Alphabet.Len())
	for _, s := range l.words.segments {
		occurrences[s]++
	}
	for s := range occurrences {
		ranked = append(ranked, Segment(s))
	}
	slices.SortStableFunc(ranked, func(s, t Segment) int { return cmp.Compare(occurrences[t], occurrences[s]) })
	return ranked, occurrences
}
