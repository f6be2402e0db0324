package source

import (
	"cmp"

	"github.com/phonodb/phonodb/codec"
)

// State is how a source's file is now.
type State string

// The states of a source.
const (
	Unchanged State = "unchanged"
	Grown     State = "grown"
	Edited    State = "changed"
	Gone      State = "gone"
)

// StateOf returns how a source's file is now, and where. It follows a file that has been rotated, and changes nothing.
func (l *Ledger) StateOf(s *codec.File) (state State, path string) {
	path = s.Path
	if !l.IsAtHome(s) {
		path = l.Whereabouts(s)
	}
	if path == "" && s.Displaced {
		return Gone, s.Path
	}
	f, err := Open(path, cmp.Or(path, s.Path))
	if err != nil {
		return Gone, s.Path
	}
	defer f.Close()
	// A backup of a file that has been edited does not make it unchanged.
	if path == "" || path != s.Path && l.isBackup(path, s) {
		return Edited, s.Path
	}
	if whole, err := f.extent(s.Position.Stated.Encoding); err == nil && whole.Length > s.Extent().Length {
		return Grown, path
	}
	return Unchanged, path
}

func (l *Ledger) isBackup(path string, s *codec.File) bool {
	like := l.resemblanceAtHome(s)
	return like.isStrong() || like.shared > 0 && !isRotationOf(path, s)
}

// resemblanceAtHome compares a source with the file that is at its path.
func (l *Ledger) resemblanceAtHome(s *codec.File) resemblance {
	if s.Displaced {
		return resemblance{}
	}
	home, err := Open(s.Path, s.Path)
	if err != nil {
		return resemblance{}
	}
	defer home.Close()
	return home.resemblanceTo(s)
}

// HasNothingNew reports whether a file that continues a source has no text past it.
func (f *File) HasNothingNew(s *codec.File) bool {
	p, err := f.print(s.Position.Stated.Encoding)
	if err != nil || s.Position.Pending > 0 {
		return false
	}
	// Finding that it continues the source has read this far.
	return p.whole != nil && *p.whole == s.Extent()
}

// IsAt reports whether the file is already known, under its own path, as the source that it holds.
func (l *Ledger) IsAt(f *File) bool {
	s := l.At(f.Path)
	return s != nil && s.Stamp == f.Stamp
}
