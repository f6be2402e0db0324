package source

import (
	"github.com/phonodb/phonodb/codec"
)

// Relation is how a file stands to the sources.
type Relation int

const (
	// New has no line that was counted.
	New Relation = iota
	// Continued begins with all that was read of a source, and is that source from now on.
	Continued
	// Copied has nothing that a source lacks, and is only a copy of it.
	Copied
	// Changed is, or may be, a source that has been edited.
	Changed
)

// Verdict is what a file is.
type Verdict struct {
	Relation Relation
	Source   *codec.File
	// FedAs is the path that the source had.
	FedAs string
}

// Identify tells which source a file is, and records the moves that it comes upon. If logs is true, the files are
// expected to rotate, so that one which does not resemble the source that was in its place is new.
func (l *Ledger) Identify(f *File, logs bool) (Verdict, error) {
	own := l.At(f.Path)
	if own != nil {
		held, err := f.holds(own)
		if err != nil {
			return Verdict{}, err
		}
		// A new log can begin as the old one did. The old file is then somewhere else.
		mayBeNew := (logs || isShort(own)) && areOtherFiles(f.Stamp, own.Stamp)
		if held && !(mayBeNew && l.follow(own, l.renamedByRotation(own))) {
			return verdictOn(f, own, own.Path), nil
		}
	}
	verdict, err := l.amongOthers(f, logs)
	if err != nil || verdict.Relation == Continued {
		return verdict, err
	}
	if own = l.At(f.Path); own != nil && !l.hasMadeWay(own, f, logs) {
		return Verdict{Changed, own, own.Path}, nil
	}
	if verdict.Relation != New {
		return verdict, nil
	}
	for _, s := range l.goneLike(f) {
		if f.mayBeEdited(s, logs) && l.isLost(s) {
			return Verdict{Changed, s, s.Path}, nil
		}
	}
	return verdict, nil
}

// mayBeEdited reports whether the file may be a source that has been moved and edited.
func (f *File) mayBeEdited(s *codec.File, logs bool) bool {
	switch like := f.resemblanceTo(s); {
	case s.Displaced && s.Path == f.Path: // It has made way for this one.
		return false
	case logs:
		return like.isStrong()
	case isShort(s) && f.kinship(s) > 0 && 2*like.shared >= s.Lines():
		return true
	case f.kinship(s) > 0:
		return like.isClose || isSameFile(s.Stamp, f.Stamp)
	default: // A few common words prove nothing, unless they are nearly all that the source had.
		return like.isStrong() || like.isClose && like.shared > 1 && like.missing <= 1
	}
}

// isLost reports whether no file is known to be a source, as it was or edited.
func (l *Ledger) isLost(s *codec.File) bool {
	return !l.IsAtHome(s) && l.Whereabouts(s) == "" && !l.resemblanceAtHome(s).isStrong()
}

// holds reports whether the file is the source: it begins with all that was read, or it is the copy that reading outran.
func (f *File) holds(s *codec.File) (bool, error) {
	encoding := s.Position.Stated.Encoding
	p, err := f.print(encoding)
	if err != nil {
		return false, err
	}
	if hasPrefix(p.opening, s.FirstLines) {
		if begins, err := f.begins(s.Extent(), encoding); begins || err != nil {
			return begins, err
		}
	}
	return s.Outrun && f.wasOutrun(s), nil
}

func isShort(s *codec.File) bool { return s.Position.Line < enoughLines }

// isBeyondChance reports whether a file that holds a source cannot do so by chance.
func (f *File) isBeyondChance(s *codec.File) bool { return !isShort(s) || f.kinship(s) > 0 }

func verdictOn(f *File, s *codec.File, fedAs string) Verdict {
	if s.Outrun {
		if begins, _ := f.begins(s.Extent(), s.Position.Stated.Encoding); !begins {
			return Verdict{Copied, s, fedAs}
		}
	}
	return Verdict{Continued, s, fedAs}
}

// amongOthers looks for the file among the sources that were last seen elsewhere.
func (l *Ledger) amongOthers(f *File, logs bool) (Verdict, error) {
	var doubt Verdict
	for _, s := range l.beginningAs(f) {
		fedAs := s.Path
		if s == l.At(f.Path) {
			continue
		}
		atHome := l.IsAtHome(s) || f.kinship(s) == 0 && l.livesApart(s, f)
		sameName := PlainName(s.Path) == PlainName(f.Path)
		if atHome && !sameName && !isSameFile(s.Stamp, f.Stamp) {
			continue
		}
		held, err := f.holds(s)
		if err != nil {
			return Verdict{}, err
		}
		switch {
		case !held:
		case atHome:
			if l.isWholeCopy(f, s) {
				return Verdict{Copied, s, fedAs}, nil
			}
		case f.isBeyondChance(s) || l.isCarriedOver(f, s):
			if other := l.alsoIn(f, s); other != nil {
				return Verdict{Changed, other, other.Path}, nil
			}
			l.Move(s, f.Path)
			return verdictOn(f, s, fedAs), nil
		case !logs && doubt.Source == nil && !s.Displaced && l.Whereabouts(s) == "":
			doubt = Verdict{Changed, s, fedAs} // A few lines may agree by chance.
		}
	}
	if s := l.outrunAt(f); s != nil {
		fedAs := s.Path
		l.Move(s, f.Path)
		s.Outrun = true
		return Verdict{Copied, s, fedAs}, nil
	}
	return doubt, nil
}

// livesApart reports whether a source that its path no longer holds is still some other file than f, renamed or edited.
func (l *Ledger) livesApart(s *codec.File, f *File) bool {
	path := l.Whereabouts(s)
	if path != "" && path != f.Path {
		l.Move(s, path)
		return true
	}
	return l.resemblanceAtHome(s).isStrong()
}

// alsoIn returns another source that is in a file which begins with all of s: one that was edited into it, or joined on.
func (l *Ledger) alsoIn(f *File, s *codec.File) *codec.File {
	if f.kinship(s) > 0 {
		return nil
	}
	own := l.At(f.Path)
	for _, other := range append(l.goneLike(f), own) {
		if other == nil || other == s || !f.resemblanceTo(other).isStrong() {
			continue
		}
		if held, _ := f.holds(other); !held && (other == own || l.isLost(other)) {
			return other
		}
	}
	return nil
}

// isCarriedOver reports whether the file has just what was read of a source that is nowhere else, and has its name or
// its time too, as it does after a move to another disk.
func (l *Ledger) isCarriedOver(f *File, s *codec.File) bool {
	if s.Path == f.Path || PlainName(s.Path) != PlainName(f.Path) && s.Stamp.Modified != f.Stamp.Modified && !s.Untallied {
		return false
	}
	whole, err := f.extent(s.Position.Stated.Encoding)
	return err == nil && whole == s.Extent() && l.Whereabouts(s) == ""
}

// isWholeCopy reports whether the file has just what was read of a source, or just what the source's file has now.
func (l *Ledger) isWholeCopy(f *File, s *codec.File) bool {
	encoding := s.Position.Stated.Encoding
	whole, err := f.extent(encoding)
	if err != nil || whole == s.Extent() {
		return err == nil
	}
	home, err := Open(s.Path, s.Path)
	if err != nil {
		return false
	}
	defer home.Close()
	there, err := home.extent(encoding)
	return err == nil && there == whole
}
