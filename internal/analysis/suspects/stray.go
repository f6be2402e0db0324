package suspects

import (
	"iter"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

const (
	// leastHabit is how often something must recur to be a habit, and no longer a slip.
	leastHabit = 5
	// rareShare is the share of all segments under which one that is no habit is also rare: in a small lexicon,
	// many good segments occur only once or twice.
	rareShare = 1.0 / 2000
	// examinedSegments bounds the search for look-alikes in a huge alphabet.
	examinedSegments = 300
)

// The odds that a segment is a mistake. They are set, since nothing in a lexicon could teach them.
const (
	lookAlikeOdds = 1e6 // It looks like a commoner one.
	otherCaseOdds = 10  // It is a commoner one in another case, which some notations tell apart.
	unknownOdds   = 100 // The notation has no such segment.
	unseenOdds    = 10  // A new entry brings it to a lexicon that is large enough to have met them all.
)

// strayness is what the name and the count of a segment say about it.
type strayness struct {
	odds float64
	// twin is the commoner segment that it looks like, or [phone.Edge].
	twin phone.Segment
}

// examineNames finds the segments that look like a commoner one, and those that the notation lacks.
func (v *inventory) examineNames() {
	// The notation is known if nearly all that is written has features.
	const knownShare = 0.99
	names := v.features.Missing()
	for _, s := range v.features.ByDistribution() {
		names = append(names, v.Name(s))
	}
	missing, known := phone.SortedAlphabet(names...), 1.0
	for _, name := range missing.Names() {
		s, _ := v.Lookup(name)
		known -= v.counts[s] / v.total
	}
	v.strays = slices.Repeat([]strayness{{twin: phone.Edge}}, v.Len())
	for rank := max(0, v.Len()-examinedSegments); rank < v.Len(); rank++ {
		s := v.ranked[rank]
		_, unknown := missing.Lookup(v.Name(s))
		stray := &v.strays[s]
		stray.twin = v.twinAmong(v.ranked[:min(rank, comparedSegments)], v.Name(s))
		if stray.twin != phone.Edge && v.areToneAndSound(s, stray.twin) {
			stray.twin = phone.Edge
		}

		switch {
		case stray.twin != phone.Edge && !strings.EqualFold(v.Name(s), v.Name(stray.twin)):
			stray.odds = lookAlikeOdds
		case unknown && known > knownShare:
			stray.odds = unknownOdds
		case stray.twin != phone.Edge && v.isRare(s):
			stray.odds = otherCaseOdds
		case v.counts[s] == 0 && v.isRare(s):
			stray.odds = unseenOdds
		}
	}
}

// areToneAndSound reports whether a segment that looks like a commoner one is too common to be a slip for it, where one
// of them is a tone, as 1 and l are in Cantonese.
func (v *inventory) areToneAndSound(s, commoner phone.Segment) bool {
	const slipShare = 0.1
	isTone := v.features.Sound(s).Kind == phone.Tone || v.features.Sound(commoner).Kind == phone.Tone
	return isTone && v.counts[s] >= max(leastHabit, slipShare*v.counts[commoner])
}

// twinAmong returns the segment that a name is probably a mistyping of, or [phone.Edge].
func (v *inventory) twinAmong(segments []phone.Segment, name string) phone.Segment {
	digits := strings.NewReplacer("0", "O", "o", "O", "1", "I", "l", "I")
	var names []string
	for _, s := range segments {
		other := v.Name(s)
		if strings.ContainsAny(name+other, "01") && digits.Replace(other) == digits.Replace(name) {
			return s
		}
		names = append(names, other)
	}
	twin, _ := phone.NewAlphabet(names...).LookAlike(name)
	if i := slices.Index(names, twin); i >= 0 {
		return segments[i]
	}
	return phone.Edge
}

func (v *inventory) isRare(s phone.Segment) bool {
	return v.counts[s] < leastHabit && v.frequency[s] < rareShare
}

// isForeign reports whether the dictionary's notation has no such segment.
func (v *inventory) isForeign(s phone.Segment) bool { return v.strays[s].odds == unknownOdds }

// isStray reports whether a segment is a mistake wherever it stands, and not a habit.
func (v *inventory) isStray(s phone.Segment) bool {
	return v.strays[s].odds > 0 && v.counts[s] < leastHabit
}

// findStrays returns a finding for each entry with a stray segment. What the models found at that segment is taken
// into account, and marked as stray if the segment is merely rare.
func (l *language) findStrays(entries iter.Seq[entry], findings []finding, isStray func(phone.Segment) bool) []finding {
	atSegment := map[entryKey]finding{}
	for i := range findings {
		f := &findings[i]
		if f.kind == Misplaced || f.slip.written != 1 {
			continue
		}
		if s := f.word[f.slip.at]; l.sounds.isRare(s) || isStray(s) {
			f.kind = Stray
			atSegment[f.key()] = *f
		}
	}
	var strays []finding
	for e := range entries {
		at := slices.IndexFunc(e.word, isStray)
		if at < 0 {
			continue
		}
		stray := l.sounds.strays[e.word[at]]
		f, found := atSegment[e.key()]
		odds := 2 * max(f.odds, stray.odds) // The two agree, and this finding is to take the other's place.
		if !found || f.slip.at != at || stray.twin != phone.Edge {
			f = l.replaceTwins(e, at)
		}
		f.odds = odds
		strays = fsa.Push(l.budget, strays, f)
	}
	return strays
}

// replaceTwins returns the finding of a stray segment, corrected to its look-alike if it has one.
func (l *language) replaceTwins(e entry, at int) finding {
	f := finding{entry: e, kind: Stray, slip: slip{at: at, written: 1}}
	twin := l.sounds.strays[e.word[at]].twin
	if twin == phone.Edge {
		return f
	}
	correction := slices.Clone(e.word)
	for i, s := range correction {
		if s == e.word[at] {
			correction[i] = twin
		}
	}
	f.lookAlike, f.slip.meant, f.correction = true, shortOf(phone.Word{twin}), l.ifSound(correction)
	return f
}
