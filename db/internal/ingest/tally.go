package ingest

import (
	"fmt"
	"iter"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/zeebo/xxh3"
)

// tally gathers a batch. Most lines of a corpus are repeats, so it parses only the lines that it has not seen since the
// last batch. It knows them by a 128-bit hash, and so reads one slot of memory for a repeat.
type tally struct {
	parser *wordlist.Parser
	batch  *batch
	seed   uint64
	note   phone.Note
	// slots is open addressing. An [fsa.Table] would keep each key apart from its slot, and so cost two cache misses.
	slots   []tallySlot
	pending [128]line
	used    int  // the slots
	repeats int  // the lines that were found in a slot
	tooMany bool // whether a count of the batch has passed [phone.MaxCount]

	// source and reading are those of the lines that are being added. They go into the lines' hashes, since each source
	// has its own entries, and another reading may make other words of the same line.
	source  codec.Source
	reading uint32
}

type tallySlot struct {
	hash         xxh3.Uint128
	first, words uint32 // the line's words in the batch
	times        uint64
}

func newTally() *tally {
	return &tally{batch: new(batch), seed: rand.Uint64(), slots: make([]tallySlot, 1<<9)}
}

// line is a record on its way into a tally.
type line struct {
	number int
	record []byte
	hash   xxh3.Uint128
}

// home returns the first place to look for a hash.
func (t *tally) home(hash xxh3.Uint128) uint64 {
	place, _ := bits.Mul64(hash.Hi, uint64(len(t.slots)))
	return place
}

func (t *tally) slot(hash xxh3.Uint128) *tallySlot {
	for i := t.home(hash); ; i = (i + 1) & uint64(len(t.slots)-1) {
		if slot := &t.slots[i]; slot.times == 0 || slot.hash == hash {
			return slot
		}
	}
}

// lines yields a block's lines, some at a time. Their slots have been touched in a loop that does nothing else, which
// waits for all that memory at once, and not for each slot in turn.
func (t *tally) lines(block *wordlist.Block) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		lines, seed := t.pending[:0], t.seed+uint64(t.reading)<<32+uint64(t.source)
		ready := func() bool {
			touched := uint64(0)
			for i := range lines {
				touched += t.slots[t.home(lines[i].hash)].times
			}
			runtime.KeepAlive(touched)
			return yield(lines)
		}
		for number, record := range block.Records() {
			lines = lines[:len(lines)+1]
			l := &lines[len(lines)-1] // It is filled in place, which is faster than appending a copy.
			l.number, l.record, l.hash = number, record, xxh3.Hash128Seed(record, seed)
			if len(lines) == cap(lines) {
				if !ready() {
					return
				}
				lines = lines[:0]
			}
		}
		ready()
	}
}

// add counts a line, and returns its entries if they are new to the batch.
func (t *tally) add(l *line) ([]wordlist.Entry, error) {
	slot, b := t.slot(l.hash), t.batch
	if slot.times > 0 {
		slot.times++
		t.repeats++
		b.fed += int64(slot.words)
		return nil, nil
	}
	entries, err := t.parser.Parse(l.record)
	if len(entries) == 0 {
		return nil, err
	}
	*slot = tallySlot{l.hash, uint32(b.Words.Len()), uint32(len(entries)), 1}
	for i := range entries {
		b.fed++
		t.note = phone.AppendNote(t.note[:0], entries[i].Headword, entries[i].Boundaries)
		b.Add(entries[i].Word, t.note, entries[i].Count)
		b.after, b.sources = fsa.Push(nil, b.after, b.fed), fsa.Push(nil, b.sources, t.source)
	}
	t.used++
	if t.used > len(t.slots)/8*5 {
		t.makeRoom()
	}
	return entries, nil
}

const (
	// cachedSlots is as many slots as stay in the processor's cache.
	cachedSlots = 1 << 15
	// linesToARepeat is how rare repeats must be for a larger table to cost more than the parsing that it saves.
	linesToARepeat = 64
)

// makeRoom enlarges the table. If the lines hardly repeat, as in a dictionary, it empties the table instead.
func (t *tally) makeRoom() {
	if len(t.slots) >= cachedSlots && t.repeats*linesToARepeat < t.used {
		t.empty()
		return
	}
	old := t.slots
	t.slots = fsa.Make[tallySlot](nil, 4*len(old))
	for _, slot := range old {
		if slot.times > 0 {
			*t.slot(slot.hash) = slot
		}
	}
}

// empty forgets the lines, once it has added their repeats to the counts of the batch.
func (t *tally) empty() {
	counts := t.batch.Counts
	for _, slot := range t.slots {
		for i := slot.first; slot.times > 1 && i < slot.first+slot.words; i++ {
			t.tooMany = t.tooMany || counts[i] > phone.MaxCount/phone.Count(slot.times)
			counts[i] *= phone.Count(slot.times)
		}
	}
	clear(t.slots)
	t.used, t.repeats = 0, 0
}

// ErrTooMany is the refusal of counts past [phone.MaxCount].
var ErrTooMany = fmt.Errorf("the counts would add up to more than %s; divide them by a common factor", phone.MaxCount)

// take returns the batch, and goes on in the memory of a spare one.
func (t *tally) take(spare *batch) (*batch, error) {
	b := t.batch
	t.empty()
	if t.tooMany {
		return nil, ErrTooMany
	}
	if t.parser != nil {
		b.segments = slices.Clone(t.parser.Alphabet().Names())
	}
	spare.reset()
	t.batch = spare
	return b, nil
}
