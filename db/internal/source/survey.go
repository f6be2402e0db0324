package source

import (
	"cmp"
	"maps"
	"slices"

	"github.com/phonodb/phonodb/codec"
)

// survey is what has been seen of the disk in one pass over some files.
type survey struct {
	listings map[string]*listing

	// identities holds the paths of a folder's files by identity.
	identities map[string]map[uint64]string
	// atHome holds the stamp of each source's file when that was last found to hold it.
	atHome map[codec.Source]codec.Stamp
	// gone holds the sources whose files are not as they were at their paths, under their identities and their marked lines.
	gone map[uint64][]*codec.File
	// logs holds the sources under their present and their first names.
	logs map[string][]*codec.File
}

// Refresh forgets what was seen of the disk, for another pass.
func (l *Ledger) Refresh() { l.disk, l.listed = survey{}, l.disk.listings }

func put[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}

// IsAtHome reports whether the file at a source's path still holds it.
func (l *Ledger) IsAtHome(s *codec.File) bool {
	if s.Displaced {
		return false
	}
	stamp, err := StampOf(s.Path)
	if err != nil {
		return false
	}
	if seen, ok := l.disk.atHome[s.Source]; ok && seen == stamp {
		return true
	}
	home, err := Open(s.Path, s.Path)
	if err != nil {
		return false
	}
	defer home.Close()
	held, _ := home.holds(s)
	if held {
		l.disk.atHome = put(l.disk.atHome, s.Source, home.Stamp)
	}
	return held
}

// SawAtHome records that a file, which has just been read, holds a source.
func (l *Ledger) SawAtHome(s *codec.File) { l.disk.atHome = put(l.disk.atHome, s.Source, s.Stamp) }

// mostSuspected bounds the lost sources that a file is searched for. Those with most lines at its ends are taken.
const mostSuspected = 4

// goneLike returns the sources whose files may be gone, and that have the file's identity or lines at its ends.
func (l *Ledger) goneLike(f *File) (found []*codec.File) {
	if l.disk.gone == nil {
		l.indexGone()
	}
	p, err := f.print("")
	if len(l.disk.gone) == 0 || err != nil {
		return nil
	}
	votes := map[*codec.File]int{}
	for _, line := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.opening, f.closing())))) {
		if with := l.disk.gone[uint64(line)]; len(with) <= mostAlike { // A line that many have tells nothing.
			for _, s := range with {
				votes[s]++
			}
		}
	}
	found = slices.SortedFunc(maps.Keys(votes), func(x, y *codec.File) int {
		return cmp.Or(votes[y]-votes[x], cmp.Compare(y.Source, x.Source))
	})
	found = slices.DeleteFunc(found, func(s *codec.File) bool { return !l.Has(s) })
	found = append(found[:min(len(found), mostSuspected)], l.disk.gone[f.Stamp.Identity]...)
	return f.likeliestFirst(slices.DeleteFunc(found, func(s *codec.File) bool { return !l.Has(s) }))
}

func (l *Ledger) indexGone() {
	l.disk.gone = map[uint64][]*codec.File{}
	for _, s := range l.All() {
		if s.Piped || s.Source >= FirstProvisional && !s.Displaced {
			continue
		}
		if stamp, err := StampOf(s.Path); !s.Displaced && err == nil && stamp == s.Stamp {
			continue
		}
		l.disk.gone[s.Stamp.Identity] = append(l.disk.gone[s.Stamp.Identity], s)
		for _, line := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.FirstLines, s.LastLines)))) {
			l.disk.gone[uint64(line)] = append(l.disk.gone[uint64(line)], s)
		}
	}
	delete(l.disk.gone, 0)
}
