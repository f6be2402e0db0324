package source

import (
	"path/filepath"
	"slices"

	"github.com/phonodb/phonodb/codec"
)

// wasOutrun reports whether the file looks like a copy of a log that was made before the last lines were read from it.
// Those are the lines that are written between the copying and the truncating.
func (f *File) wasOutrun(s *codec.File) bool {
	encoding := s.Position.Stated.Encoding
	p, err := f.print(encoding)
	if err != nil || len(p.opening) == 0 || !hasPrefix(s.FirstLines, p.opening) {
		return false
	}
	whole, err := f.extent(encoding)
	return err == nil && whole.Length < s.Extent().Length
}

// outrunAt returns the truncated log that a file is the earlier copy of, or nil.
func (l *Ledger) outrunAt(f *File) *codec.File {
	for _, log := range logNames(f.Path) {
		for _, s := range append([]*codec.File{l.At(filepath.Join(filepath.Dir(f.Path), log))}, l.named(log)...) {
			if s != nil && s != l.At(f.Path) && f.wasOutrun(s) && isRotationOf(f.Path, s) && !l.IsAtHome(s) &&
				!l.isWholeSomewhere(s) {
				return s
			}
		}
	}
	return nil
}

// named returns the sources that have a name, or had it when they were first fed, newest first.
func (l *Ledger) named(name string) []*codec.File {
	if l.disk.logs == nil {
		l.disk.logs = map[string][]*codec.File{}
		for _, s := range slices.Backward(l.All()) {
			for _, name := range slices.Compact([]string{filepath.Base(s.Path), filepath.Base(s.FirstPath)}) {
				l.disk.logs[name] = append(l.disk.logs[name], s)
			}
		}
	}
	return l.disk.logs[name]
}

func (l *Ledger) isWholeSomewhere(s *codec.File) bool { return !s.Outrun && l.Whereabouts(s) != "" }
