package suspects

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Pattern is a departure that too many entries share for it to be a slip: one repeated error, or a second convention.
type Pattern struct {
	// Kind is [Wrong], [Missing], [Added] or [Swapped], or [Stray] for a look-alike, or [Stress].
	Kind Kind `json:"kind"`
	// Written is what the entries have, and Usual what the others have there. Either may be empty.
	Written string `json:"written"`
	Usual   string `json:"usual"`
	// Count is the number of entries.
	Count    int       `json:"count"`
	Reason   string    `json:"reason"`
	Examples []Example `json:"examples"`
}

// Example is an entry that follows a pattern.
type Example struct {
	Word     string `json:"word"`
	Headword string `json:"headword"`
}

// shownExamples is enough to see what the entries have in common.
const shownExamples = 3

// habit is a pattern before it is put into words.
type habit struct {
	written, usual     phone.Word
	lookAlike, foreign bool
	entries            []entry
}

// habitSet gathers the entries of each habit, however they were found.
type habitSet struct {
	*language
	habits map[[2]string]*habit
}

func (s habitSet) add(written, usual phone.Word, entries ...entry) *habit {
	name := func(w phone.Word) string { return string(s.sounds.AppendWord(nil, w, " ")) }
	key := [2]string{name(written), name(usual)}
	if s.habits[key] == nil {
		s.habits[key] = &habit{written: slices.Clone(written), usual: slices.Clone(usual)}
	}
	h := s.habits[key]
	h.entries = append(fsa.Grow(s.budget, h.entries, len(entries)), entries...)
	return h
}

// Patterns returns the habits of a lexicon, commonest first.
func Patterns(b *fsa.Budget, l *phone.Lexicon, f *phone.Features) []Pattern {
	lang := newLanguage(b, l, l.Alphabet, f)
	set := habitSet{lang, map[[2]string]*habit{}}
	var findings []finding
	lang.eachModel(lang.spelling != nil, lang.spelling == nil, func(m *model) {
		findings = append(findings, m.findSlips(m.review(0))...)
		m.findConventions(set)
	})
	_, repeated := lang.separateHabits(findings)
	for change, found := range repeated {
		for _, f := range found {
			set.add(change.written.word(), change.meant.word(), f.entry)
		}
	}
	var faulty [stressFaults][]entry
	for e := range lang.entries.all {
		for _, s := range e.word {
			if stray := lang.sounds.strays[s]; stray.odds == lookAlikeOdds && !lang.sounds.isStray(s) {
				set.add(phone.Word{s}, phone.Word{stray.twin}, e).lookAlike = true
			} else if lang.sounds.isForeign(s) && !lang.sounds.isStray(s) {
				set.add(phone.Word{s}, nil, e).foreign = true
			}
		}
		if fault := lang.sounds.stressFault(e.word); fault != noFault {
			faulty[fault] = fsa.Push(b, faulty[fault], e)
		}
	}

	var patterns []Pattern
	for key, h := range set.habits {
		p := lang.pattern(h.entries)
		p.Written, p.Usual = key[0], key[1]
		p.Kind, p.Reason = h.explain(p.Written, p.Usual)
		patterns = append(patterns, p)
	}
	for fault, entries := range faulty {
		if p := lang.pattern(entries); p.Count >= leastHabit {
			p.Kind, p.Reason = Stress, fmt.Sprintf("the word has %s", stressFault(fault))
			patterns = append(patterns, p)
		}
	}
	slices.SortFunc(patterns, func(x, y Pattern) int {
		return cmp.Or(cmp.Compare(y.Count, x.Count), cmp.Compare(x.Reason, y.Reason))
	})
	return patterns
}

// pattern counts the distinct entries, and picks examples from all over them.
func (l *language) pattern(entries []entry) Pattern {
	slices.SortFunc(entries, entry.compare)
	entries = slices.CompactFunc(entries, func(x, y entry) bool { return x.compare(y) == 0 })
	p := Pattern{Count: len(entries)}
	for _, i := range spread(len(entries), shownExamples) {
		e := entries[i+len(entries)/(2*shownExamples)]
		p.Examples = append(p.Examples, Example{l.sounds.Spell(e.word), l.headwordOf(e)})
	}
	return p
}

func (h *habit) explain(written, usual string) (Kind, string) {
	switch s, isSlip := slipBetween(h.written, h.usual); {
	case h.lookAlike:
		return Stray, fmt.Sprintf("%s is written for its look-alike %s", written, usual)
	case h.foreign:
		return Stray, fmt.Sprintf("%s is no sound of the notation that the other entries are in", written)
	case len(h.written) == 0:
		return Missing, fmt.Sprintf("%s is left out where other entries have it", usual)
	case len(h.usual) == 0:
		return Added, fmt.Sprintf("%s is written where other entries have nothing", written)
	case isSlip && s.kind == swapped:
		return Swapped, fmt.Sprintf("%s is written where other entries have %s", written, usual)
	}
	return Wrong, fmt.Sprintf("%s is written where other entries have %s", written, usual)
}
