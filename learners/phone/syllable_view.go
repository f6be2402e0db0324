package phone

import (
	"bytes"
	"iter"
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
)

// InStressNotation writes each word of l as its syllables: W0_2 is light with primary stress, and W1_0 heavy without
// stress. Words with the same syllables become one, and a word without a nucleus is left out. It refuses a lexicon
// that marks no stress.
func (y *Syllabifier) InStressNotation(b *fsa.Budget, l *Lexicon) (*Lexicon, error) {
	const firstHeavy = 3
	alphabet := NewAlphabet("W0_0", "W0_1", "W0_2", "W1_0", "W1_1", "W1_2")
	return y.relabel(b, l, alphabet, func(w Word, s Syllable) Segment {
		if y.Rhyme(w, s).IsHeavy() {
			return firstHeavy + s.Stress.number()
		}
		return s.Stress.number()
	})
}

// AsStresses is [Syllabifier.InStressNotation] without the weights: each syllable is 0, 1 or 2.
func (y *Syllabifier) AsStresses(b *fsa.Budget, l *Lexicon) (*Lexicon, error) {
	return y.relabel(b, l, NewAlphabet("0", "1", "2"), func(_ Word, s Syllable) Segment { return s.Stress.number() })
}

// CheckStress is [Features.CheckStress], but is also content with stress marks between the segments of l's entries.
func (y *Syllabifier) CheckStress(l *Lexicon) error {
	err := y.Features.CheckStress()
	isMark := func(b Boundary) bool { return b.Kind == PrimaryStressMark }
	var boundaries []Boundary
	for i := 0; err != nil && i < l.Len(); i++ {
		boundaries = l.Boundaries(boundaries[:0], i)
		if slices.ContainsFunc(boundaries, isMark) {
			return nil
		}
	}
	return err
}

// relabel writes each syllable as one segment. The entries keep their headwords.
func (y *Syllabifier) relabel(
	b *fsa.Budget, l *Lexicon, a *Alphabet, label func(Word, Syllable) Segment,
) (*Lexicon, error) {
	if err := y.CheckStress(l); err != nil {
		return nil, err
	}
	var list EntryList
	var labels Word
	var kept Note
	for i, syllables := range y.Words(b, l) {
		labels = labels[:0]
		for _, s := range syllables {
			labels = append(labels, label(l.Word(i), s))
		}
		l.copyEntries(&list, i, labels, func(note Note) Note {
			kept = AppendNote(kept[:0], note.Headword(), nil)
			b.Spend(entryBytes(labels, kept))
			return kept
		})
	}
	return list.Lexicon(a), nil
}

// Divided returns l with a dot between each two syllables of each entry, in place of the boundaries that it had.
// An entry with no dots of its own is divided as its word is.
func (y *Syllabifier) Divided(b *fsa.Budget, l *Lexicon) *Lexicon {
	type entry struct {
		start, end int // in notes
		count      Count
	}
	index := &entryIndex{first: fsa.Grow(b, []uint32{0}, l.Len())}
	var boundaries []Boundary
	var syllables []Syllable
	var entries []entry
	var notes Note
	for i := range l.Len() {
		entries, notes = entries[:0], notes[:0]
		for note, count := range l.Entries(i) {
			boundaries = note.AppendBoundaries(boundaries[:0])
			if !hasInnerDot(l.Word(i), boundaries) {
				boundaries = l.Boundaries(boundaries[:0], i)
			}
			syllables = y.Divide(syllables[:0], l.Word(i), boundaries)
			start := len(notes)
			notes = AppendNote(notes, note.Headword(), appendDots(boundaries[:0], syllables))
			entries = append(entries, entry{start, len(notes), count})
		}
		slices.SortFunc(entries, func(d, e entry) int {
			return bytes.Compare(notes[d.start:d.end], notes[e.start:e.end])
		})
		b.Spend(2 * (len(notes) + 12*len(entries))) // The index doubles as it grows, with a count and an end for each.
		for j, e := range entries {
			index.add(j > 0, notes[e.start:e.end], e.count)
		}
	}
	return &Lexicon{Alphabet: l.Alphabet, words: l.words, counts: l.counts, entries: index}
}

func appendDots(dst []Boundary, syllables []Syllable) []Boundary {
	for i := 1; i < len(syllables); i++ {
		dst = append(dst, Boundary{syllables[i].Start, SyllableBoundary})
	}
	return dst
}

// AppendSyllables appends the segments of w with spaces between them, and a dot between each two of its syllables.
func (a *Alphabet) AppendSyllables(dst []byte, w Word, syllables []Syllable) []byte {
	start := 0
	for i := 1; i < len(syllables); i++ {
		dst = append(a.AppendWord(dst, w[start:syllables[i].Start], " "), " . "...)
		start = syllables[i].Start
	}
	return a.AppendWord(dst, w[start:], " ")
}

// Words yields the index and the syllables of each word of l that has any, divided by [Lexicon.Boundaries].
// The syllables are valid until the next word.
func (y *Syllabifier) Words(b *fsa.Budget, l *Lexicon) iter.Seq2[int, []Syllable] {
	return func(yield func(int, []Syllable) bool) {
		var boundaries []Boundary
		var syllables []Syllable
		for i := range l.Len() {
			b.Check()
			boundaries = l.Boundaries(boundaries[:0], i)
			syllables = y.Divide(syllables[:0], l.Word(i), boundaries)
			if len(syllables) > 0 && !yield(i, syllables) {
				return
			}
		}
	}
}
