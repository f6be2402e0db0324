// Package runs stores a lexicon as sorted runs, so that adding words costs what is added and not what is stored.
//
// The keys are divided into ranges of about a megabyte. New words make one new run in each range that they fall in,
// and a range's newest runs are merged once they far outweigh the one before. A word is thus rewritten a logarithmic
// number of times, and no merge is larger than one range.
package runs

import (
	"bytes"
	"iter"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/store"
)

const (
	// rangeSize is the size of the pieces into which a range is split when it has grown to twice that.
	rangeSize = 512 << 10
	// Ranges tend to come due together. One addition merges no more than this many times its own size, and a range
	// or two, which bounds its memory and its hold on the lock. The other ranges wait for their turn.
	mergeAllowance = 8
)

// Writer adds to the runs within one transaction.
type Writer struct {
	tx       *store.Tx
	manifest codec.Manifest
}

// NewWriter continues the runs of the transaction's lexicon.
func NewWriter(tx *store.Tx) (*Writer, error) {
	w := &Writer{tx: tx, manifest: codec.Manifest{Ranges: []codec.Range{{}}}}
	return w, store.Get(tx, tx.Catalog.Lexicon.Manifest, &w.manifest)
}

// Add stores entries that come sorted by key, source and note. Equal ones are summed.
func (w *Writer) Add(entries iter.Seq[codec.Entry]) error {
	ranges := w.manifest.Ranges
	fresh, at, added := make([]codec.Run, len(ranges)), 0, 0
	for entry := range summed(entries, sameOrigin) {
		for at+1 < len(ranges) && bytes.Compare(entry.Key, ranges[at+1].Low) >= 0 {
			at++
		}
		// A first run is split as it is written, which saves reading it again.
		if len(ranges[at].Runs) == 0 && splitsBefore(&fresh[at], entry.Key) {
			room := codec.Run{Entries: make([]byte, 0, cap(fresh[at].Entries)), Notes: make([]byte, 0, cap(fresh[at].Notes))}
			at++
			ranges, fresh = slices.Insert(ranges, at, codec.Range{Low: slices.Clone(entry.Key)}), slices.Insert(fresh, at, room)
		}

		fresh[at].Add(entry)
	}
	for _, run := range fresh {
		added += run.Size()
	}

	// The ranges with the most runs have waited longest, and go first.
	turns := make([]int, len(ranges))
	for i := range turns {
		turns[i] = i
	}
	slices.SortStableFunc(turns, func(i, j int) int { return len(ranges[j].Runs) - len(ranges[i].Runs) })
	results, allowance := make([][]codec.Range, len(ranges)), mergeAllowance*added+4*rangeSize
	for _, i := range turns {
		r := ranges[i]
		results[i] = []codec.Range{r}
		if len(fresh[i].Entries) == 0 {
			continue
		}
		kept := len(r.Runs)
		if allowance > 0 {
			kept = outweighed(r.Runs, fresh[i].Size())
			allowance -= codec.Blob(r.Runs[kept:]).Size()
		}
		var err error
		if results[i], err = w.merge(r, kept, &fresh[i]); err != nil {
			return err
		}
	}
	w.manifest.Ranges = slices.Concat(results...)
	return nil
}

// splitsBefore reports whether a key begins a new range after a run. The entries of one key stay together.
func splitsBefore(run *codec.Run, key []byte) bool {
	return run.Size() >= rangeSize && !run.EndsWith(key)
}

// outweighed returns the first run that those after it, with a new one, outweigh about twice.
func outweighed(runs []codec.Chunk, newest int) int {
	first, later := len(runs), newest
	for i, run := range slices.Backward(runs) {
		if 7*run.Size <= 4*later { // A little under twice, so that three runs of nearly one size merge.
			first = i
		}
		later += run.Size
	}
	return first
}

// merge makes one run of a new run and all but so many of a range's. If none is kept, the range may be split.
func (w *Writer) merge(r codec.Range, kept int, fresh *codec.Run) ([]codec.Range, error) {
	inputs, err := load(w.tx, r.Runs[kept:])
	if err != nil {
		return nil, err
	}
	for _, run := range r.Runs[kept:] {
		w.tx.Discard(run)
	}
	size := fresh.Size() + codec.Blob(r.Runs[kept:]).Size()
	ranges, outputs := []codec.Range{{Low: r.Low, Runs: slices.Clone(r.Runs[:kept])}}, []*codec.Run{fresh}
	if split := kept == 0 && size > 2*rangeSize; split || len(inputs) > 0 {
		if split {
			size = rangeSize + rangeSize/64
		}
		run := &codec.Run{Entries: make([]byte, 0, size)}
		outputs = []*codec.Run{run}
		for entry := range summed(merged(append(inputs, fresh)), sameOrigin) {
			if split && splitsBefore(run, entry.Key) {
				run = &codec.Run{Entries: make([]byte, 0, size)}
				ranges, outputs = append(ranges, codec.Range{Low: slices.Clone(entry.Key)}), append(outputs, run)
			}
			run.Add(entry)
		}
	}
	for i, run := range outputs {
		data, err := codec.Marshal(run)
		if err != nil {
			return nil, err
		}
		ranges[i].Runs = append(ranges[i].Runs, w.tx.Keep(data))
	}
	return ranges, nil
}

// Close records the runs in the catalog.
func (w *Writer) Close() (err error) {
	w.tx.Catalog.Lexicon.Manifest, err = store.Put(w.tx, &w.manifest)
	return err
}
