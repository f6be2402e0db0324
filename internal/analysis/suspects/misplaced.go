package suspects

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/phonodb/phonodb/internal/analysis/suspects/align"
	"github.com/phonodb/phonodb/internal/parallel"
	"github.com/phonodb/phonodb/learners/fsa"
)

const (
	// A word is a mismatch if its letters make it less likely than no letters would, and so many of them are surprising
	// in their context that one slip cannot be the cause.
	leastUpsetLetters = 3
	leastUpsetShare   = 0.4
	// comparedMismatches is how many of the worst mismatches are tried with each other's headwords.
	comparedMismatches = 300
	// unalignedFit is the fit, for each segment, of a word that its letters cannot spell.
	unalignedFit = -2
	// goodFit is the share of a word's information that the spelling of its true headword gives at least.
	goodFit = 0.35
)

// Most mismatches are abbreviations and foreign names. Their odds rise with the shortfall of their fit from a good
// one, on a scale that was set by reading those of English, Dutch and Hungarian.
const (
	// The shortfall at which the odds are even, if no other headword has the word, and if one has it and fits it.
	evenUnclaimed = 33
	evenClaimed   = 24
	// oddAllowance is added for a headword that looks foreign or abbreviated: one with more than ordinaryOddness.
	oddAllowance    = 10
	ordinaryOddness = 0.5
	// shortfallPerNat is how much more of it multiplies the odds by e.
	shortfallPerNat = 3
	// exchangedOdds are those of a mismatch whose word fits the headword of another.
	exchangedOdds = 1000
)

func oddsOfShortfall(excess float64) float64 {
	return min(math.Exp(excess/shortfallPerNat), exchangedOdds)
}

// fitOf returns [orthography.fit] for a word under any headword.
func (l *language) fitOf(r *reader, e entry) float64 {
	r.read(l.spelling, e)
	if !r.spelled() {
		return unalignedFit * float64(len(e.word))
	}
	return l.spelling.fit(&r.reading)
}

// mismatch returns a finding, with no odds yet, if the entry's word has little to do with its spelling.
func (j *judge) mismatch() (finding, bool) {
	f := finding{entry: j.entry, kind: Misplaced}
	if !j.spelled() {
		return f, false
	}
	if !j.canRead() {
		fits := max(len(j.entry.headword), len(j.entry.word)) <= align.MaxLength
		return f, fits && len(j.entry.headword) > 0
	}
	if j.orthography.fit(&j.written) > goodFit/2*j.sounds.information(j.written.Word) {
		return f, false
	}
	j.predict(0)
	upset := 0
	for _, log := range j.logs[0] {
		if -log > surprising {
			upset++
		}
	}
	f.ordinary = j.headwords.oddness(j.written.Letters) < ordinaryOddness
	return f, upset >= leastUpsetLetters && float64(upset) >= leastUpsetShare*float64(len(j.written.Letters))
}

// findMismatches looks at the entries that are doubtful, or could not be aligned.
func (m *model) findMismatches(doubts []float64, leastDoubt float64) (findings []finding) {
	j := &judge{model: m}
	for i, doubt := range doubts {
		if doubt < leastDoubt && !math.IsInf(doubt, -1) {
			continue
		}
		m.budget.Check()
		j.takeUp(i)
		if f, ok := j.mismatch(); ok {
			findings = fsa.Push(m.budget, findings, f)
		}
	}
	return findings
}

// settleMisplaced gives the mismatches their odds, and takes away the slips that were found in them. The factor is
// how much likelier mistakes are among these entries than in a published dictionary.
func (l *language) settleMisplaced(findings []finding, factor float64) []finding {
	var mismatches []*finding
	isMismatch := map[entryKey]bool{}
	for i := range findings {
		if f := &findings[i]; f.kind == Misplaced {
			mismatches = fsa.Push(l.budget, mismatches, f)
			isMismatch[f.key()] = true
		}
	}
	var r reader
	for _, f := range mismatches {
		l.budget.Check()
		l.seekOwner(&r, f)
		f.odds *= factor
	}
	slices.SortStableFunc(mismatches, func(x, y *finding) int { return cmp.Compare(y.odds, x.odds) })
	l.exchange(mismatches[:min(len(mismatches), comparedMismatches)])
	return slices.DeleteFunc(findings, func(f finding) bool {
		return f.kind != Misplaced && f.kind != Stray && isMismatch[f.key()]
	})
}

// fitsWell reports whether a word fits a headword as a right entry does.
func (l *language) fitsWell(r *reader, e entry) bool {
	return l.fitOf(r, e) > goodFit*l.sounds.information(e.word)
}

// seekOwner looks for another headword that has the same word and fits it.
func (l *language) seekOwner(r *reader, f *finding) {
	headword := withoutVariant(f.headword)
	letters := appendRunes(nil, headword)
	if len(letters) < stemLetters || isPunctuated(headword) || isCapitals(headword) && !l.spelling.script.isCapitals() {
		return
	}
	shortfall := goodFit*l.sounds.information(f.word) - l.fitOf(r, f.entry) - oddAllowance*indicator(!f.ordinary)
	f.odds = oddsOfShortfall(shortfall - evenUnclaimed)
	i, listed := l.entries.lexicon.Find(f.word)
	if !listed {
		return
	}
	// Where many headwords share a word, as they do under a view, one of them fits it by chance.
	const mostClaimants = 5
	others := slices.Collect(l.entries.spellingsOf(i))
	for _, other := range others {
		switch {
		case bytes.Equal(other, headword) || !l.fitsWell(r, entry{f.word, other}):
		case isSubsequence(letters, appendRunes(nil, other)):
			f.odds, f.owner = 0, nil // It is an abbreviation of the other.
			return
		case len(others) <= mostClaimants:
			f.odds, f.owner = oddsOfShortfall(shortfall-evenClaimed), other
		}
	}
}

func isCapitals(headword []byte) bool {
	return !bytes.Equal(headword, bytes.ToLower(headword)) && bytes.Equal(headword, bytes.ToUpper(headword))
}

func isSubsequence(few, many []rune) bool {
	for _, r := range many {
		if len(few) > 0 && few[0] == r {
			few = few[1:]
		}
	}
	return len(few) == 0
}

// exchange looks among mismatches for words that have changed places, as when a column has slipped by a line.
func (l *language) exchange(mismatches []*finding) {
	// bestFit holds the fit of the best word so far for each headword. Short words fit by chance.
	const leastFit = 6
	// With so many to choose from, a word must fit better than it would have to fit its own headword.
	const exchangedFit = 0.5
	bestFit := slices.Repeat([]float64{leastFit}, len(mismatches))
	better := make([]*finding, len(mismatches))
	needed := make([]float64, len(mismatches))
	for k, f := range mismatches {
		needed[k] = exchangedFit * l.sounds.information(f.word)
	}
	parallel.Each(len(mismatches), func(_, i int) {
		l.budget.Check()
		var r reader
		r.Letters = l.spelling.script.appendLetters(nil, mismatches[i].headword)
		for k, other := range mismatches {
			if !r.align(l.spelling, other.word) {
				continue
			}
			if fit := l.spelling.fit(&r.reading); fit > max(bestFit[i], needed[k]) {
				bestFit[i], better[i] = fit, other
			}
		}
	})
	for i, f := range mismatches {
		if other := better[i]; other != nil {
			f.correction, f.odds = l.ifSound(other.word), exchangedOdds
			other.owner, other.odds = withoutVariant(f.headword), exchangedOdds
		}
	}
}
