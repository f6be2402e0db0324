package source

import (
	"cmp"
	"maps"
	"slices"

	"github.com/phonodb/phonodb/codec"
)

// Ledger is the record of fed files, in memory, with what it takes to look files up in it.
type Ledger struct {
	byID   map[codec.Source]*codec.File
	byPath map[string]*codec.File // all but the displaced
	// byOpening holds the sources under the key of their first lines. It is made when it is first needed.
	byOpening map[uint64][]*codec.File
	encodings map[string]bool
	changed   map[codec.Source]bool
	next      codec.Source
	disk      survey
	// listed holds the listings of the pass before.
	listed map[string]*listing
}

// FirstProvisional is the least number of a source that is not stored yet. It gets its real one at the commit, since
// another process may be adding sources too.
const FirstProvisional codec.Source = 1 << 31

// NewLedger indexes a copy of the stored files.
func NewLedger(files []codec.File) *Ledger {
	l := &Ledger{byID: make(map[codec.Source]*codec.File, len(files)), byPath: make(map[string]*codec.File, len(files)),
		encodings: map[string]bool{}, changed: map[codec.Source]bool{}, next: FirstProvisional}
	for _, s := range files {
		l.byID[s.Source] = &s
		if !s.Displaced && !s.Piped {
			l.byPath[s.Path] = &s
		}
	}
	return l
}

// NewSource returns a number for entries.
func (l *Ledger) NewSource() codec.Source {
	l.next++
	return l.next - 1
}

// All returns the sources, oldest first.
func (l *Ledger) All() []*codec.File {
	return slices.SortedFunc(maps.Values(l.byID), func(x, y *codec.File) int { return cmp.Compare(x.Source, y.Source) })
}

// At returns the source that was last seen at a path, or nil.
func (l *Ledger) At(path string) *codec.File { return l.byPath[path] }

// Has reports whether a source is in the record.
func (l *Ledger) Has(s *codec.File) bool { return l.byID[s.Source] == s }

// Put records that a source is new or has changed.
func (l *Ledger) Put(s *codec.File) {
	if l.byID[s.Source] == nil {
		l.byID[s.Source] = s
		if !s.Piped {
			l.Move(s, s.Path)
		}
	}
	l.changed[s.Source] = true
}

// Move records that a source is now at a path. Whichever was there before is displaced.
func (l *Ledger) Move(s *codec.File, path string) {
	if l.byPath[path] == s {
		return
	}
	if other := l.byPath[path]; other != nil {
		l.Displace(other)
	}
	l.Displace(s)
	// A log that was copied and truncated leaves its identity to the next generation.
	if s.Path != path && s.Stamp.Identity != 0 {
		if stamp, err := StampOf(path); err == nil && areOtherFiles(stamp, s.Stamp) {
			s.Stamp = stamp
		}
	}
	s.Path, s.Displaced, l.byPath[path] = path, false, s
}

// Displace records that a source's path is no longer its own.
func (l *Ledger) Displace(s *codec.File) {
	if l.byPath[s.Path] == s {
		delete(l.byPath, s.Path)
	}
	s.Displaced, l.changed[s.Source] = true, true
}

// Delete takes a source out of the record, and returns the numbers of its entries.
func (l *Ledger) Delete(s *codec.File) []codec.Source {
	l.Displace(s)
	delete(l.byID, s.Source)
	return s.Sources()
}

// Change is a source as it now is. File is nil if it was deleted.
type Change struct {
	Source codec.Source
	File   *codec.File
}

// TakeChanges returns copies of the sources that have changed since it was last called, oldest first.
func (l *Ledger) TakeChanges() (changes []Change) {
	for _, id := range slices.Sorted(maps.Keys(l.changed)) {
		change := Change{Source: id}
		if s := l.byID[id]; s != nil {
			change.File = new(*s)
		}
		changes = append(changes, change)
	}
	clear(l.changed)
	return changes
}

// HasChanges reports whether [Ledger.TakeChanges] would return any.
func (l *Ledger) HasChanges() bool { return len(l.changed) > 0 }
