package suspects

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/phonodb/phonodb/learners/phone"
)

// finding is what is thought to be wrong with an entry, before it is put into words.
type finding struct {
	entry
	kind Kind
	odds float64
	// slip is the likeliest one, unless the word is misplaced.
	slip slip
	// correction is nil if none can be trusted.
	correction phone.Word
	// clear is whether the main predictors are all against the entry, whatever the odds.
	clear bool
	// ordinary is whether the headword of a misplaced word looks neither foreign nor abbreviated.
	ordinary bool
	// owner is the headword that a misplaced word belongs to, if that is known.
	owner []byte
	// lookAlike is whether the correction of a stray segment looks like it.
	lookAlike bool
}

const (
	// A correction is trusted if it is likelier than all the others together,
	trustedShare = 0.5
	// and leaves less to explain than another slip would,
	trustedMisfit = 10
	// in an entry that is not almost surely right as it is.
	trustedOdds = 0.01
	// clearGain is the log of how much likelier a correction must be for the entry to be a clear departure.
	clearGain = 3
)

// conclude sums up the candidates of an entry. There must be some.
func (m *model) conclude(e entry, candidates []candidate, s *scales) finding {
	best := &candidates[0]
	for i := range candidates {
		if s.odds(&candidates[i]) > s.odds(best) {
			best = &candidates[i]
		}
	}
	f := finding{entry: e, kind: best.kind.public(), odds: s.totalOdds(candidates), slip: best.slip}
	f.clear = min(best.clues[0], best.clues[1], best.clues[2]) > clearGain
	if m.sounds.stressFault(e.word) != noFault && best.kind == restressed {
		f.kind = Stress
	}
	if s.odds(best) >= trustedShare*f.odds && best.clues[misfit] < trustedMisfit {
		f.correction = m.ifSound(best.appendMeant(nil, e.word))
	}
	return f
}

// ifSound returns a correction, or nil if something is plainly wrong with it too.
func (l *language) ifSound(correction phone.Word) phone.Word {
	isUnsound := func(s phone.Segment) bool { return l.sounds.isStray(s) || l.sounds.isForeign(s) }
	if l.sounds.stressFault(correction) != noFault || slices.ContainsFunc(correction, isUnsound) {
		return nil
	}
	return correction
}

func (l *language) describe(f finding) Suspect {
	if f.odds < trustedOdds {
		f.correction = nil
	}
	s := Suspect{Word: l.sounds.Spell(f.word), Headword: l.headwordOf(f.entry), Kind: f.kind,
		Confidence: probabilityOf(f.odds), Reason: l.fault(f)}
	if f.kind != Misplaced {
		s.Position = f.slip.at + 1
	}
	if f.correction != nil {
		s.Correction = l.sounds.Spell(f.correction)
		s.Reason += l.support(f)
	}
	return s
}

// headwordOf returns an entry's headword, even if the entry was judged without it.
func (l *language) headwordOf(e entry) string {
	if i, listed := l.entries.lexicon.Find(e.word); listed && len(e.headword) == 0 {
		return l.entries.lexicon.Headword(i)
	}
	return string(e.headword)
}

// fault says what is wrong. It names what was meant only if that is trusted.
func (l *language) fault(f finding) string {
	if f.kind == Misplaced {
		if f.owner == nil {
			return "the pronunciation does not fit the spelling at all"
		}
		return fmt.Sprintf("the pronunciation seems to belong to %s", f.owner)
	}
	w, s, trusted := f.word, f.slip, f.correction != nil
	written, meant := l.sounds.Spell(s.writtenIn(w)), l.sounds.Spell(s.meant.word())
	subject := fmt.Sprintf("%s (segment %d)", written, s.at+1)
	if s.written == 2 {
		subject = fmt.Sprintf("%s (segments %d and %d)", written, s.at+1, s.at+2)
	}
	switch {
	case f.kind == Stray:
		return subject + " is in " + l.rarity(w[s.at]) + strayAdvice(f, meant)
	case f.kind == Stress && trusted:
		return fmt.Sprintf("the word has %s; %s may be a mistake for %s", l.sounds.stressFault(w), subject, meant)
	case f.kind == Stress:
		return fmt.Sprintf("the word has %s", l.sounds.stressFault(w))
	case f.kind == Missing && trusted:
		return meant + " may be missing " + l.gap(w, s.at)
	case f.kind == Missing:
		return "something may be missing " + l.gap(w, s.at)
	case f.kind == Added:
		return subject + " may not belong"
	case f.kind == Swapped:
		return subject + " may be in the wrong order"
	case trusted:
		return subject + " may be a mistake for " + meant
	}
	return subject + " may be wrong"
}

func (l *language) gap(w phone.Word, at int) string {
	if at == len(w) {
		return "at the end"
	}
	return fmt.Sprintf("before %s (segment %d)", l.sounds.Name(w[at]), at+1)
}

func (l *language) rarity(s phone.Segment) string {
	if l.sounds.counts[s] <= 1 {
		return "no other word"
	}
	return "hardly any other word"
}

func strayAdvice(f finding, meant string) string {
	switch {
	case f.lookAlike:
		return ", and looks like " + meant
	case f.correction == nil:
		return ""
	case f.slip.meant.size == 0:
		return ", and may not belong"
	}
	return ", and may be a mistake for " + meant
}

// support names an entry that bears a correction out, if there is one: a relative whose word starts the same way as
// far as the slip and beyond. The lexicon is sorted, so those stand next to where the correction would.
func (l *language) support(f finding) string {
	const nearby = 4
	lexicon := l.entries.lexicon
	place, listed := lexicon.Find(f.correction)
	if !l.isSpelled(f.entry) && listed {
		return "; the corrected word is also in the lexicon"
	}
	if f.kind == Misplaced || f.lookAlike {
		return ""
	}
	stem := f.correction[:min(len(f.correction), f.slip.at+int(f.slip.meant.size)+1)]
	headword := withoutVariant(f.headword)
	var relative []byte
	most := stemLetters - 1
	for i := max(0, place-nearby); i < min(lexicon.Len(), place+nearby); i++ {
		w := lexicon.Word(i)
		endsAlike := len(stem) > f.slip.at+int(f.slip.meant.size) || f.slip.meant.size > 0 || len(w) == len(stem)
		if len(w) < len(stem) || !slices.Equal(w[:len(stem)], stem) || !endsAlike {
			continue
		}
		for other := range l.entries.spellingsOf(i) {
			shared := sharedLetters(headword, other)
			// The shared spelling must reach about as far into the headword as the slip is into the word.
			reaches := shared*len(f.correction) >= (len(stem)-1)*utf8.RuneCount(headword)
			related := 4*shared >= 3*min(utf8.RuneCount(headword), utf8.RuneCount(other))
			if shared > most && reaches && related && !bytes.Equal(other, headword) {
				relative, most = other, shared
			}
		}
	}
	if relative == nil {
		return ""
	}
	return fmt.Sprintf("; compare %s", relative)
}

// sharedLetters returns how many letters two headwords share at their start.
func sharedLetters(x, y []byte) int {
	n := 0
	for n < min(len(x), len(y)) && x[n] == y[n] {
		n++
	}
	return utf8.RuneCount(bytes.ToValidUTF8(x[:n], nil))
}
