package phone

import (
	"iter"
	"slices"
	"sort"
)

// Lexicon is a set of distinct words with their counts. Its alphabet is exactly its words' segments, numbered by
// spelling, and its words are sorted, so nothing computed from it depends on the order in which they arrived.
// It never changes. A lexicon seen through a view may hold the empty word.
type Lexicon struct {
	Alphabet *Alphabet
	words    WordList
	counts   []Count
}

// NewLexicon gathers words written in the given alphabet, summing the counts of repeats. It renumbers words in place.
func NewLexicon(alphabet *Alphabet, words *WordList, counts []Count) *Lexicon {
	var names []string
	for s := range words.Used(alphabet.Len()).All() {
		names = append(names, alphabet.Name(Segment(s)))
	}
	l := &Lexicon{Alphabet: SortedAlphabet(names...)}
	rank := make([]Segment, alphabet.Len())
	for s, name := range alphabet.Names() {
		rank[s], _ = l.Alphabet.Lookup(name)
	}
	words.Renumber(rank)
	l.words.Grow(words.Len(), len(words.segments))
	order := words.Order(l.Alphabet.Len())
	counts = Permute(counts, order)
	l.counts = counts[:0]
	for i, w := range words.Permuted(order) {
		if last := l.Len() - 1; last >= 0 && slices.Equal(w, l.Word(last)) {
			l.counts[last] += counts[i]
			continue
		}
		l.words.Add(w)
		l.counts = append(l.counts, counts[i])
	}
	return l
}

// Len returns the number of distinct words.
func (l *Lexicon) Len() int { return len(l.counts) }

// Word returns the i-th word. The caller must not change it.
func (l *Lexicon) Word(i int) Word { return l.words.At(i) }

// Count returns the count of the i-th word.
func (l *Lexicon) Count(i int) Count { return l.counts[i] }

// Find returns the index of w, if the lexicon has it.
func (l *Lexicon) Find(w Word) (int, bool) {
	return sort.Find(l.Len(), func(i int) int { return slices.Compare(w, l.Word(i)) })
}

// Types returns the same words, each counted once.
func (l *Lexicon) Types() *Lexicon {
	return &Lexicon{Alphabet: l.Alphabet, words: l.words, counts: slices.Repeat([]Count{Once}, l.Len())}
}

// Words yields the words in order.
func (l *Lexicon) Words() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for i := 0; i < l.Len() && yield(l.Word(i)); i++ {
		}
	}
}

// Backward returns the lexicon of the words written backward.
func (l *Lexicon) Backward() *Lexicon {
	words := WordList{slices.Clone(l.words.segments), l.words.ends}
	for i := range words.Len() {
		slices.Reverse(words.At(i))
	}
	return NewLexicon(l.Alphabet, &words, l.counts)
}

// Select returns the lexicon of the words for whose index keep is true.
func (l *Lexicon) Select(keep func(i int) bool) *Lexicon {
	var words WordList
	var counts []Count
	for i, count := range l.counts {
		if keep(i) {
			words.Add(l.Word(i))
			counts = append(counts, count)
		}
	}
	return NewLexicon(l.Alphabet, &words, counts)
}
