package runs

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Copy is a lexicon's runs in memory, at a few bytes a word. It outlives its transaction.
type Copy struct {
	alphabet *phone.Alphabet
	ranges   [][]*codec.Run
}

// Read copies the runs of the transaction's lexicon.
func Read(b *fsa.Budget, tx *store.Tx) (*Copy, error) {
	c := &Copy{alphabet: phone.NewAlphabet(tx.Catalog.Lexicon.Segments...)}
	return c, eachRange(tx, func(r codec.Range) error {
		b.Spend(codec.Blob(r.Runs).Size())
		runs, err := load(tx, r.Runs)
		c.ranges = append(c.ranges, runs)
		return err
	})
}

// Size returns the bytes that the copy holds.
func (c *Copy) Size() (size int) {
	for _, run := range slices.Concat(c.ranges...) {
		size += run.Size()
	}
	return size
}

// Alphabet spells the words.
func (c *Copy) Alphabet() *phone.Alphabet { return c.alphabet }

// Lexicon returns the words in the form that learners and analyses take, with their notes or without.
func (c *Copy) Lexicon(b *fsa.Budget, withNotes bool) *phone.Lexicon {
	var entries, segments, noteBytes int
	for entry := range c.Entries() {
		entries, segments = entries+1, segments+len(entry.Key)
		if withNotes {
			noteBytes += len(entry.Note)
		}
	}
	// An entry takes an end and a count, and as much again if it has a note. Sorting needs the list beside the lexicon,
	// and later a view or a reversal makes such a copy again, so the room for it stays charged.
	size := 2*segments + 12*entries
	if noteBytes > 0 {
		size += noteBytes + 16*entries
	}
	const sortingBytes = 20 // two keys and an index
	b.Spend(2*size + sortingBytes*entries)
	defer b.Refund(sortingBytes * entries)
	var list phone.EntryList
	list.Grow(entries, segments, noteBytes)
	var w phone.Word
	for entry := range c.Entries() {
		if !withNotes {
			entry.Note = nil
		}
		w = codec.AppendWord(w[:0], entry.Key)
		list.Add(w, entry.Note, entry.Count)
	}
	return list.Lexicon(c.alphabet)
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
		for entry := range summed(c.Entries(), anyOrigin) {
			w = codec.AppendWord(w[:0], entry.Key)
			if !yield(w, entry.Count) {
				return
			}
		}
	}
}

// Distinct returns the number of distinct words.
func (c *Copy) Distinct() (n int) {
	for range summed(c.Entries(), anyOrigin) {
		n++
	}
	return n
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
	return cmp.Or(cmp.Compare(x.Source, y.Source), bytes.Compare(x.Note, y.Note))
}

// Whether summed keeps the sources and the notes of a word apart.
const sameOrigin, anyOrigin = true, false

// summed joins neighbouring entries of one word.
func summed(entries iter.Seq[codec.Entry], byOrigin bool) iter.Seq[codec.Entry] {
	return func(yield func(codec.Entry) bool) {
		var held codec.Entry
		holding := false
		for entry := range entries {
			sameWord := holding && bytes.Equal(entry.Key, held.Key)
			if sameWord && (!byOrigin || entry.Source == held.Source && bytes.Equal(entry.Note, held.Note)) {
				held.Count += entry.Count
				continue
			}
			if holding && !yield(held) {
				return
			}
			held.Key, held.Source, held.Count = append(held.Key[:0], entry.Key...), entry.Source, entry.Count
			if byOrigin {
				held.Note = append(held.Note[:0], entry.Note...)
			}
			holding = true
		}
		if holding {
			yield(held)
		}
	}
}

// Inconsistency says what is wrong with runs whose counts should have the given total, or returns "".
func (c *Copy) Inconsistency(total phone.Count) string {
	used := make([]bool, c.alphabet.Len())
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
