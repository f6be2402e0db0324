package phone

import (
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
)

// maxCluster is how many consonants before a vowel are looked at. Any before those belong to the coda.
const maxCluster = 8

// unmarkedCut is what [Syllabifier.markedCut] returns where the entry does not say.
const unmarkedCut = -1

// Divide appends the syllables of w to dst. They cover the word, unless it has no nucleus: then there are none. The
// boundaries are those of w's entry, or nil; they always win over the rules. It allocates nothing if dst has room.
func (y *Syllabifier) Divide(dst []Syllable, w Word, boundaries []Boundary) []Syllable {
	first, start := len(dst), 0
	for _, b := range boundaries {
		if isInnerDot(b, w) && y.hasSound(w[start:b.At]) && y.hasSound(w[b.At:]) {
			dst = y.dividePiece(dst, w[:b.At], start, boundaries, true)
			start = b.At
		}
	}
	dst = y.dividePiece(dst, w, start, boundaries, start > 0)
	for i := first; i < len(dst); i++ {
		for _, s := range w[dst[i].Start:dst[i].End] {
			dst[i].Stress = max(dst[i].Stress, y.Features.sounds[s].Stress)
		}
	}
	stressByMarks(dst[first:], boundaries)
	return dst
}

// stressByMarks gives each stress mark to the next nucleus, for a dictionary whose marks stand apart from its vowels.
func stressByMarks(syllables []Syllable, boundaries []Boundary) {
	for _, b := range boundaries {
		if b.Kind < PrimaryStressMark {
			continue
		}
		i := slices.IndexFunc(syllables, func(s Syllable) bool { return s.Nucleus >= b.At })
		if i < 0 || syllables[i].Stress != Unmarked {
			continue
		}
		syllables[i].Stress = SecondaryStress
		if b.Kind == PrimaryStressMark {
			syllables[i].Stress = PrimaryStress
		}
	}
}

func isInnerDot(b Boundary, w Word) bool {
	return b.Kind == SyllableBoundary && 0 < b.At && b.At < len(w)
}

func (y *Syllabifier) hasSound(w Word) bool { return slices.ContainsFunc(w, y.IsSound) }

// dividePiece divides w from start on. If dots set that piece off, it is at least one syllable.
func (y *Syllabifier) dividePiece(dst []Syllable, w Word, start int, boundaries []Boundary, dotted bool) []Syllable {
	nucleus := y.nextNucleus(w, start)
	if nucleus == len(w) && dotted {
		peak := y.mostSonorous(w, start)
		return append(dst, Syllable{Start: start, Nucleus: peak, Coda: peak + 1, End: len(w)})
	}
	complete := dotted && y.DotsComplete
	for nucleus < len(w) {
		coda := y.nucleusEnd(w, nucleus, boundaries, complete)
		next, end := y.nextNucleus(w, coda), len(w)
		for complete && next < len(w) && y.markedCut(w, coda, next, boundaries) == unmarkedCut {
			next = y.nextNucleus(w, next+1)
		}
		if next < len(w) {
			end = y.cut(w, coda, next, boundaries)
		}
		dst = append(dst, Syllable{Start: start, Nucleus: nucleus, Coda: coda, End: end})
		start, nucleus = end, next
	}
	return dst
}

// nextNucleus returns the position of the first nucleus at or after from, or the length of w.
func (y *Syllabifier) nextNucleus(w Word, from int) int {
	for from < len(w) && y.roles[w[from]] != nucleusRole {
		from++
	}
	return from
}

func (y *Syllabifier) mostSonorous(w Word, from int) int {
	peak := from
	for i := from; i < len(w); i++ {
		higher := y.Features.sounds[w[i]].sonority() > y.Features.sounds[w[peak]].sonority()
		if y.IsSound(w[i]) && (higher || !y.IsSound(w[peak])) {
			peak = i
		}
	}
	return peak
}

// nucleusEnd returns the end of the nucleus that begins at a position. Where the entry marks every boundary, all the
// vowels in a row are one nucleus.
func (y *Syllabifier) nucleusEnd(w Word, nucleus int, boundaries []Boundary, complete bool) int {
	for end := nucleus + 1; end < len(w); end++ {
		joins := false
		switch y.roles[w[end]] {
		case lengthRole:
			joins = true
		case semivowelRole:
			joins = !y.isNucleusAt(w, end+1) || y.onsets.Find(y.unaccented[w[end]:][:1]) == fsa.NoState
		case nucleusRole:
			joins = complete || y.Toned || end == nucleus+1 && y.isDiphthong(w[nucleus], w[end])
		}
		if !joins || y.markedCut(w, end, end, boundaries) != unmarkedCut {
			return end
		}
	}
	return len(w)
}

func (y *Syllabifier) isDiphthong(first, second Segment) bool {
	pair := [...]Segment{y.unaccented[first], y.unaccented[second]}
	return y.Features.sounds[second].Stress <= Unstressed && y.diphthongs.Find(pair[:]) != fsa.NoState
}

// markedCut returns the syllable boundary that the entry gives between a nucleus that ends at from and one that starts
// at to: by a dot, a stress mark or a tone.
func (y *Syllabifier) markedCut(w Word, from, to int, boundaries []Boundary) int {
	for _, b := range boundaries {
		if b.At < from || b.At > to || b.Kind == MorphemeBoundary {
			continue
		}
		if b.Kind == SyllableBoundary || y.MarksBegin || b.At < to || from == to {
			return b.At
		}
	}
	for i := from; i < to; i++ {
		r := y.roles[w[i]]
		if r == toneRole && y.TonesEnd {
			return i + 1
		}
		if y.Features.sounds[w[i]].Stress > Unstressed && (r.isMargin() || i+1 < to || i == from) {
			return i // a stress mark that is spelled as a segment, or as part of a consonant
		}
	}
	if y.DotsComplete { // Such dictionaries write + in place of the dot.
		return lastSeam(from, to+1, boundaries)
	}
	return unmarkedCut
}

// lastSeam returns the last morpheme boundary from one position up to another, or else unmarkedCut.
func lastSeam(from, to int, boundaries []Boundary) int {
	for _, b := range slices.Backward(boundaries) {
		if b.Kind == MorphemeBoundary && from <= b.At && b.At < to {
			return b.At
		}
	}
	return unmarkedCut
}

// cut returns where the next syllable starts, between a nucleus that ends at from and one that starts at to. Unlike a
// dot, a morpheme boundary is taken only if it leaves that syllable an onset.
func (y *Syllabifier) cut(w Word, from, to int, boundaries []Boundary) int {
	if marked := y.markedCut(w, from, to, boundaries); marked != unmarkedCut {
		return marked
	}
	if seam := lastSeam(from, to, boundaries); seam != unmarkedCut {
		return seam
	}
	for i := from; i < to; i++ {
		if y.roles[w[i]] == toneRole { // What stands before a tone is in its syllable.
			from = i + 1
		}
	}
	var buffer [maxCluster]Segment
	cut := to
	for size := y.onsetSize(y.cluster(&buffer, w[from:to])); size > 0; {
		cut--
		if y.roles[w[cut]].isMargin() {
			size--
		}
	}
	return cut
}

// cluster returns the last consonants of a stretch that has no nucleus, in the buffer.
func (y *Syllabifier) cluster(buffer *[maxCluster]Segment, stretch Word) Word {
	start := maxCluster
	for i := len(stretch) - 1; i >= 0 && start > 0; i-- {
		if s := stretch[i]; y.roles[s].isMargin() {
			start--
			buffer[start] = y.unaccented[s]
		}
	}
	return buffer[start:]
}

// onsetSize returns how many of the consonants between two nuclei belong to the second.
func (y *Syllabifier) onsetSize(cluster Word) int {
	if len(cluster) > 1 {
		if id := y.divided.Find(cluster); id != fsa.NoState {
			return int(y.onsetSizes[id])
		}
	}
	for size := len(cluster); size > 1; size-- {
		if y.onsets.Find(cluster[len(cluster)-size:]) != fsa.NoState {
			return size
		}
	}
	if len(cluster) == 0 || y.roles[cluster[len(cluster)-1]] == codaRole {
		return 0
	}
	return 1
}

// Boundaries appends those of the i-th word: of its commonest entry that has a syllable dot, or else of its commonest
// that has any boundary.
func (l *Lexicon) Boundaries(dst []Boundary, i int) []Boundary {
	var best Note
	most, bestDotted := Count(-1), false
	for note, count := range l.Entries(i) {
		own := note.AppendBoundaries(dst)[len(dst):]
		dotted := slices.ContainsFunc(own, func(b Boundary) bool { return b.Kind == SyllableBoundary })
		if len(own) > 0 && (dotted && !bestDotted || dotted == bestDotted && count > most) {
			best, most, bestDotted = note, count, dotted
		}
	}
	return best.AppendBoundaries(dst)
}
