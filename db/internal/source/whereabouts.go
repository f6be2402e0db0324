package source

import (
	"slices"

	"github.com/phonodb/phonodb/codec"
)

// hasMadeWay reports whether a source has left its path to a new file, and records that. A file that holds the source
// under another name may be its rotation, or only a backup from before it was edited.
func (l *Ledger) hasMadeWay(own *codec.File, f *File, logs bool) bool {
	if isDocument(own) {
		return false
	}
	like := f.resemblanceTo(own)
	if (logs || !like.isStrong()) && l.follow(own, l.renamedByRotation(own)) {
		return true
	}
	if (!like.isClose || logs && !like.isStrong()) && l.FollowRotation(own) {
		return true
	}
	if like.isClose || !logs && isShort(own) && like.shared > 0 {
		return false
	}
	if l.follow(own, l.withIdentity(own)) {
		return true
	}
	// The files under a log's numbers are replaced at every rotation, and the oldest is deleted.
	isRotated := own.FirstPath != own.Path && isRotationOf(own.Path, &codec.File{Path: own.FirstPath})
	isUnmarked := own.Untallied && len(own.FirstLines) == 0
	if logs && !isUnmarked || isRotated && !isSameFile(own.Stamp, f.Stamp) {
		l.Displace(own)
		return true
	}
	return false
}

// FollowRotation moves a source to the rotation of its log that holds it, if there is one.
func (l *Ledger) FollowRotation(s *codec.File) bool {
	return l.follow(s, l.rotationsOf(s))
}

// follow moves a source to the first of some other files that holds it, if there is one.
func (l *Ledger) follow(s *codec.File, paths []string) bool {
	path, outrun := l.find(s, paths)
	if path != "" {
		l.Move(s, path)
		s.Outrun = s.Outrun || outrun
	}
	return path != ""
}

// find returns the first of some other files that holds a source, or failing that the copy that it outran.
func (l *Ledger) find(s *codec.File, paths []string) (found string, outrun bool) {
	for _, path := range paths {
		other := l.At(path)
		if path == s.Path && !s.Displaced || other != nil && l.IsAtHome(other) {
			continue
		}
		f, err := Open(path, path)
		if err != nil {
			continue
		}
		held, _ := f.holds(s)
		sure := f.isBeyondChance(s)
		if found == "" && isRotationOf(path, s) && f.wasOutrun(s) {
			found = path
		}
		f.Close()
		if held && sure {
			return path, false
		}
	}
	return found, found != ""
}

// Whereabouts returns the path of a source that has been renamed, rotated or compressed within its folder, or "".
func (l *Ledger) Whereabouts(s *codec.File) string {
	if path, outrun := l.find(s, slices.Concat(l.withIdentity(s), l.rotationsOf(s))); !outrun {
		return path
	}
	return ""
}

// LostTo returns a source that is no longer at its path, and that one of another ledger's files holds, or nil.
func (l *Ledger) LostTo(other *Ledger) *codec.File {
	if l.indexGone(); len(l.disk.gone) == 0 {
		return nil
	}
	for _, theirs := range other.All() {
		f, err := Open(theirs.Path, theirs.Path)
		if err != nil {
			continue
		}
		alike := l.beginningAs(f)
		i := slices.IndexFunc(alike, func(s *codec.File) bool {
			held, _ := f.holds(s)
			return held && f.isBeyondChance(s) && !l.IsAtHome(s)
		})
		f.Close()
		if i >= 0 && other.IsAtHome(theirs) {
			return alike[i]
		}
	}
	return nil
}
