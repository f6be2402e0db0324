package runs

import (
	"bytes"
	"iter"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners/phone"
)

// Copy is a lexicon's runs in memory, at a few bytes a word. It outlives its transaction.
type Copy struct {
	// Alphabet spells the words.
	Alphabet *phone.Alphabet
	ranges   [][]*codec.Run
}

// Read copies the runs of the transaction's lexicon.
func Read(tx *store.Tx) (*Copy, error) {
	c := &Copy{Alphabet: phone.NewAlphabet(tx.Catalog.Lexicon.Segments...)}
	return c, eachRange(tx, func(r codec.Range) error {
		runs, err := load(tx, r.Runs)
		c.ranges = append(c.ranges, runs)
		return err
	})
}

// Size returns the bytes that the runs take.
func Size(tx *store.Tx) (size int, err error) {
	err = eachRange(tx, func(r codec.Range) error {
		size += codec.Blob(r.Runs).Size()
		return nil
	})
	return size, err
}

// Clear deletes all the runs.
func Clear(tx *store.Tx) error {
	err := eachRange(tx, func(r codec.Range) error {
		for _, run := range r.Runs {
			tx.Discard(run)
		}
		return nil
	})
	tx.Catalog.Lexicon.Manifest = nil
	return err
}

func eachRange(tx *store.Tx, visit func(codec.Range) error) error {
	var manifest codec.Manifest
	err := store.Get(tx, tx.Catalog.Lexicon.Manifest, &manifest)
	for i := 0; i < len(manifest.Ranges) && err == nil; i++ {
		err = visit(manifest.Ranges[i])
	}
	return err
}

func load(tx *store.Tx, chunks []codec.Chunk) (runs []*codec.Run, err error) {
	for i := 0; i < len(chunks) && err == nil; i++ {
		runs = append(runs, new(codec.Run))
		err = store.Get(tx, chunks[i:i+1], runs[i])
	}
	return runs, err
}

// Entries yields every entry in order of key. A key lasts until the next.
func (c *Copy) Entries() iter.Seq[codec.Entry] {
	return func(yield func(codec.Entry) bool) {
		for _, runs := range c.ranges {
			for entry := range merged(runs) {
				if !yield(entry) {
					return
				}
			}
		}
	}
}

// Words yields each distinct word, which lasts until the next, with its count from all sources.
func (c *Copy) Words() iter.Seq2[phone.Word, phone.Count] {
	return func(yield func(phone.Word, phone.Count) bool) {
		var w phone.Word
		for entry := range summed(c.Entries(), anySource) {
			if w = codec.AppendWord(w[:0], entry.Key); !yield(w, entry.Count) {
				return
			}
		}
	}
}

// Distinct returns the number of distinct words.
func (c *Copy) Distinct() (n int) {
	for range summed(c.Entries(), anySource) {
		n++
	}
	return n
}

// Lexicon returns the words in the form that learners take.
func (c *Copy) Lexicon() *phone.Lexicon {
	var words phone.WordList
	var counts []phone.Count
	for w, count := range c.Words() {
		words.Add(w)
		counts = append(counts, count)
	}
	return phone.NewLexicon(c.Alphabet, &words, counts)
}

// merged yields the entries of a few runs in order.
func merged(runs []*codec.Run) iter.Seq[codec.Entry] {
	return func(yield func(codec.Entry) bool) {
		var cursors []*codec.Cursor
		for _, run := range runs {
			if cursor := run.Cursor(); cursor.Next() {
				cursors = append(cursors, cursor)
			}
		}
		slices.SortFunc(cursors, compare)
		for len(cursors) > 0 && yield(cursors[0].Entry) {
			if !cursors[0].Next() {
				cursors = cursors[1:]
				continue
			}
			for i := 1; i < len(cursors) && compare(cursors[i], cursors[i-1]) < 0; i++ {
				cursors[i-1], cursors[i] = cursors[i], cursors[i-1]
			}
		}
	}
}

func compare(x, y *codec.Cursor) int {
	if order := bytes.Compare(x.Key, y.Key); order != 0 {
		return order
	}
	return int(x.Source) - int(y.Source)
}

// Whether summed keeps the sources of a word apart.
const sameSource, anySource = true, false

// summed joins neighbouring entries of one word.
func summed(entries iter.Seq[codec.Entry], bySource bool) iter.Seq[codec.Entry] {
	return func(yield func(codec.Entry) bool) {
		var held codec.Entry
		holding := false
		for entry := range entries {
			if holding && bytes.Equal(entry.Key, held.Key) && (!bySource || entry.Source == held.Source) {
				held.Count += entry.Count
				continue
			}
			if holding && !yield(held) {
				return
			}
			held, holding = codec.Entry{Key: append(held.Key[:0], entry.Key...), Source: entry.Source,
				Count: entry.Count}, true
		}
		if holding {
			yield(held)
		}
	}
}

// Inconsistency says what is wrong with runs whose counts should have the given total, or returns "".
func (c *Copy) Inconsistency(total phone.Count) string {
	used := make([]bool, c.Alphabet.Len())
	var previous phone.Word
	for w, count := range c.Words() {
		if slices.Compare(previous, w) >= 0 || int(slices.Max(w)) >= len(used) {
			return "its words are out of order, or outside its alphabet"
		}
		for _, s := range w {
			used[s] = true
		}
		previous, total = append(previous[:0], w...), total-count
	}
	if total != 0 || slices.Contains(used, false) {
		return "its words do not add up to its summary"
	}
	return ""
}
