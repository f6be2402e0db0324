// Package heldout chooses the words that a model is not to see, and tells from their scores how good another score is.
package heldout

import (
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/zeebo/xxh3"
)

// Shuffle returns the indexes of a lexicon's words in the order of a hash of their spelling. Any stretch of that order
// is a fair sample, and the same words always give the same one.
func Shuffle(b *fsa.Budget, l *phone.Lexicon) []int32 {
	keys := fsa.Make[uint64](b, l.Len()) // the hash in the high half, and the index in the low
	var spelling []byte
	for i := range keys {
		spelling = l.Alphabet.AppendWord(spelling[:0], l.Word(i), " ")
		keys[i] = xxh3.Hash(spelling)<<32 | uint64(i)
	}
	slices.Sort(keys)
	order := fsa.Make[int32](b, len(keys))
	for i, key := range keys {
		order[i] = int32(uint32(key))
	}
	return order
}

// Fold is a stretch of the shuffled words, which a model is fitted without.
type Fold struct{ From, To int }

// Words returns the words that are in the fold.
func (f Fold) Words(shuffled []int32) []int32 { return shuffled[f.From:f.To] }

// Folds cuts so many shuffled words into equal parts, and returns them from the last. The last words are the first to
// be left out of a sample, so holding them out costs a large lexicon nothing.
func Folds(words, parts int) (folds []Fold) {
	for part := parts; part > 0; part-- {
		folds = append(folds, Fold{(part - 1) * words / parts, part * words / parts})
	}
	return folds
}

// Leading returns as many of the first words as have at most so many steps, a step being a segment or a word's end.
// It returns at least one word, if there is one.
func Leading(l *phone.Lexicon, words []int32, steps int) []int32 {
	for n, i := range words {
		steps -= len(l.Word(int(i))) + 1
		if steps < 0 {
			return words[:max(n, 1)]
		}
	}
	return words
}
