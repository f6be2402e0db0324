// Package suspects finds the mistakes in a pronouncing dictionary.
//
// It treats the dictionary as the output of a noisy channel. Each entry is left out of every count, and weighed
// against the words that one slip could have turned into it, by its spelling, its relatives and its sounds. How much
// each clue counts, and how common slips are, is learned from the dictionary itself: see [calibrate].
package suspects

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Kind is what is thought to be wrong with an entry.
type Kind string

// The kinds of mistake.
const (
	Wrong     Kind = "wrong"     // one segment stands for another
	Missing   Kind = "missing"   // one or two segments were left out
	Added     Kind = "added"     // one or two segments do not belong
	Swapped   Kind = "swapped"   // a segment has changed places with the next
	Stress    Kind = "stress"    // the word has no main stress, or several, where the language has one
	Stray     Kind = "stray"     // hardly any word has the segment
	Misplaced Kind = "misplaced" // the whole word belongs to another headword
)

// Suspect is an entry that may hold a mistake.
type Suspect struct {
	Word   string `json:"word"`
	Reason string `json:"reason"`
	// Line is that of its first occurrence in an input, if one was given and has it.
	Line     int    `json:"line,omitempty"`
	Headword string `json:"headword"`
	// Correction is the word that was probably meant. It is empty if none can be trusted.
	Correction string `json:"correction"`
	Kind       Kind   `json:"kind"`
	// Position counts segments from 1. A missing segment belongs before it. It is 0 if the whole word is in doubt.
	Position int `json:"position"`
	// Confidence is the estimated probability that the entry has a mistake.
	Confidence float64 `json:"confidence"`
}

// All, as a number of suspects, asks for every entry that is doubtful enough to be looked into.
const All = -1

// Find returns at most top entries that are likeliest to be mistakes, worst first. It leaves out those that only
// follow one of the dictionary's [Patterns].
func Find(b *fsa.Budget, l *phone.Lexicon, f *phone.Features, top int) []Suspect {
	lang := newLanguage(b, l, l.Alphabet, f)
	var findings []finding
	lang.eachModel(lang.spelling != nil, lang.spelling == nil || lang.entries.bare > 0, func(m *model) {
		r := m.review(top)
		findings = append(findings, m.findSlips(r)...)
		if m.spelled() {
			findings = append(findings, m.findMismatches(r.doubts, r.leastDoubt)...)
		}
	})
	findings, _ = lang.separateHabits(findings)
	excuseFamilies(findings)
	lang.raiseStressFaults(findings)
	findings = append(findings, lang.findStrays(lang.entries.all, findings, lang.sounds.isStray)...)
	return lang.describeWorst(lang.settleMisplaced(findings, 1), top)
}

// language is what holds for a whole lexicon, however many parts it is read in.
type language struct {
	budget  *fsa.Budget
	entries entryList
	sounds  *inventory
	channel *channel
	// spelling is nil if there are no headwords, or if they say too little about the words, as glosses do.
	spelling *orthography
}

// newLanguage prepares a lexicon. The alphabet and its features may go on past the lexicon's own.
func newLanguage(b *fsa.Budget, l *phone.Lexicon, alphabet *phone.Alphabet, f *phone.Features) *language {
	lang := &language{budget: b, entries: listEntries(b, l), sounds: newInventory(l, alphabet, f)}
	lang.channel = newChannel(lang.sounds)
	if lang.entries.bare < lang.entries.len() {
		lang.spelling = learnOrthography(b, lang.sounds, lang.entries)
	}
	return lang
}

// isSpelled reports whether an entry is judged by its spelling.
func (l *language) isSpelled(e entry) bool { return l.spelling != nil && len(e.headword) > 0 }

// A large lexicon is read in parts, each with counts of its own, so that memory stays bounded.
const (
	// partSegments is the size past which more words hardly improve a judgment.
	partSegments = 1 << 20
	// leastPartSegments is the size below which refusing is better than judging badly.
	leastPartSegments = 1 << 16
	// bytesPerSegment is what a model and its review take, as measured.
	bytesPerSegment = 130
)

// eachModel calls visit with the model of each part: first with the spellings, and then without, as is asked.
func (l *language) eachModel(spelled, bare bool, visit func(*model)) {
	lexicon := l.entries.lexicon
	size := partSegments
	for size > leastPartSegments && int64(min(size, lexicon.Segments()))*bytesPerSegment > l.budget.Left() {
		size /= 2
	}
	parts := lexicon.Segments()/size + 1
	visitParts := func(entries entryList, spelling *orthography) {
		for i, part := range entries.divide(l.budget, parts) {
			if i > 0 {
				runtime.GC() // The last part's counts are garbage, and would otherwise double the peak.
			}
			if part.len() > 0 {
				visit(newModel(l, spelling, part, i, parts))
			}
		}
	}
	if spelled {
		visitParts(l.entries, l.spelling)
	}
	if bare {
		visitParts(listWords(l.budget, lexicon), nil)
	}
}

func compareFindings(x, y finding) int {
	return cmp.Or(cmp.Compare(y.odds, x.odds), x.entry.compare(y.entry), cmp.Compare(x.kind, y.kind))
}

// describeWorst returns the findings with the highest odds, one for each entry.
func (l *language) describeWorst(findings []finding, top int) []Suspect {
	slices.SortFunc(findings, compareFindings)
	var suspects []Suspect
	described := map[entryKey]bool{}
	for _, f := range findings {
		if len(suspects) == top || f.odds == 0 {
			break
		}
		if !described[f.key()] {
			described[f.key()] = true
			suspects = append(suspects, l.describe(f))
		}
	}
	return suspects
}
