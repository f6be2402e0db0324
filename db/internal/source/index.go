package source

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/zeebo/xxh3"
)

func extendKey(key uint64, line uint32) uint64 { return (key ^ uint64(line)) * 0x9E3779B97F4A7C15 }

func keyOf(lines []uint32) (key uint64) {
	for _, line := range lines {
		key = extendKey(key, line)
	}
	return key
}

// narrowerKeys tell apart the sources that begin alike, by the identity and by the name of a file.
func narrowerKeys(key uint64, stamp codec.Stamp, path string) [2]uint64 {
	return [2]uint64{key ^ stamp.Identity, key ^ xxh3.HashString(PlainName(path))}
}

// Index lets a source be found by its first lines, once it has them.
func (l *Ledger) Index(s *codec.File) {
	if l.byOpening == nil || s.Piped {
		return
	}
	key := keyOf(s.FirstLines)
	narrower := narrowerKeys(key, s.Stamp, s.Path)
	for _, key := range [...]uint64{key, narrower[0], narrower[1]} {
		if bucket := l.byOpening[key]; len(bucket) == 0 || bucket[len(bucket)-1] != s {
			l.byOpening[key] = append(bucket, s)
		}
	}
	l.encodings[s.Position.Stated.Encoding] = true
}

// mostAlike bounds the sources with the same key that a file is held against. The newest are taken.
const mostAlike = 64

// beginningAs returns the sources whose first lines the file begins with.
func (l *Ledger) beginningAs(f *File) (found []*codec.File) {
	if l.byOpening == nil {
		l.byOpening = map[uint64][]*codec.File{}
		for _, s := range l.All() {
			l.Index(s)
		}
	}
	newest := func(key uint64) []*codec.File { return l.byOpening[key][max(0, len(l.byOpening[key])-mostAlike):] }
	add := func(key uint64) {
		found = append(found, newest(key)...)
		if len(l.byOpening[key]) > mostAlike {
			narrower := narrowerKeys(key, f.Stamp, f.Path)
			found = slices.Concat(found, newest(narrower[0]), newest(narrower[1]))
		}
	}
	add(0) // They have no whole line, or format 1 recorded none.
	for encoding := range l.encodings {
		p, err := f.print(encoding)
		if err != nil {
			continue
		}
		var key uint64
		for _, line := range p.opening {
			key = extendKey(key, line)
			add(key)
		}
	}
	return f.likeliestFirst(slices.DeleteFunc(found, func(s *codec.File) bool { return !l.Has(s) }))
}

// kinship is 2 if the file is surely a source's own, 1 if it is named as a rotation of that, and otherwise 0.
func (f *File) kinship(s *codec.File) int {
	switch {
	case isSameFile(s.Stamp, f.Stamp):
		return 2
	case isRotationOf(f.Path, s):
		return 1
	}
	return 0
}

// likeliestFirst orders the sources that a file may be: its kin, its namesakes, the longest, and then the newest.
func (f *File) likeliestFirst(sources []*codec.File) []*codec.File {
	if len(sources) < 2 {
		return sources
	}
	rank := make(map[*codec.File]int, len(sources))
	for _, s := range sources {
		rank[s] = 2 * f.kinship(s)
		if PlainName(s.Path) == PlainName(f.Path) {
			rank[s]++
		}
	}
	slices.SortFunc(sources, func(x, y *codec.File) int {
		return cmp.Or(rank[y]-rank[x], cmp.Compare(y.Extent().Length, x.Extent().Length), cmp.Compare(y.Source, x.Source))
	})
	return slices.Compact(sources)
}
