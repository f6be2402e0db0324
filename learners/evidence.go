package learners

import (
	"errors"

	"github.com/phonodb/phonodb/learners/phone"
)

// The errors for a grammar that cannot give what is asked.
var (
	ErrNoScores      = errors.New("has no scores; wordlike, maxent, ngram, prec and their intersections do")
	ErrNoConstraints = errors.New("has no constraints to list; " +
		"ngram, prec, bigram-prec, testable, beginwith, endwith, maxent and their intersections do")
	ErrNoLexicon = errors.New("is frozen, and the counts behind scores and constraints come from the live lexicon; " +
		"ask the grammar that it was frozen from")
)

// evidence returns the sample behind scores and constraints. A model that has left its lexicon behind is given nil.
func (m *Model) evidence(l *phone.Lexicon) (Sample, error) {
	if _, ok := m.Learner.(selfContained); ok {
		return Sample{&phone.Lexicon{Alphabet: phone.NewAlphabet(m.Labels...)}, m.features}, nil
	}
	if l == nil {
		return Sample{}, ErrNoLexicon
	}
	return m.sample(l), nil
}

// SeesWholeWords reports whether the learner sees words as they are: with no view or tier, and not in parts.
func (s Spec) SeesWholeWords() bool { return s.View.Name == "" && s.View.Tier == "" && s.Within == "" }

// ScoresNeedLexicon reports whether the learner's scores are fitted to the lexicon each time that they are asked for.
func (s Spec) ScoresNeedLexicon() bool {
	kind, err := s.kind()
	if err != nil {
		return false
	}
	_, holdsItsOwn := kind.make(s).(selfContained)
	return !holdsItsOwn
}

// Featureless returns the segments that the model would have liked features for, and has none.
func (m *Model) Featureless() []string {
	if !m.spec.UsesFeatures() {
		return nil
	}
	return m.features.For(phone.SortedAlphabet(m.Segments...)).Missing()
}
