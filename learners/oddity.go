package learners

import (
	"math"

	"github.com/phonodb/phonodb/internal/model/heldout"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Oddity returns the logarithm of the odds that some stretch of a word is a slip, by this model.
func (e *WordScorer) Oddity(w phone.Word) float64 {
	oddity, _ := e.oddity(w)
	return oddity
}

func (e *WordScorer) oddity(w phone.Word) (oddity float64, worst int) {
	e.seen, _ = e.image.Append(e.seen[:0], w)
	e.steps = e.scorer.Steps(e.steps[:0], e.seen)
	return e.noise.Oddity(e.seen, e.steps)
}

// Surprise is the step of a word that a model least expects, for how common its segment is.
type Surprise struct {
	// At is the segment's index in the word, or the word's length for its end.
	At int
	// Label is the segment as the model sees it, or # for the end, and Before the last two labels before it, with #
	// for the beginning. View says through what view they are seen, as in " on the tier l r".
	Label  string
	Before []string
	View   string
	Chance float64
}

// shownContext is how many labels before a surprise are given. That is what a constraint can look back on.
const shownContext = 2

// Surprise returns the step that does most for a word's oddity.
func (e *WordScorer) Surprise(w phone.Word) Surprise {
	_, worst := e.oddity(w)
	edged, name := withEdges(nil, e.seen), e.image.Labels.Name
	s := Surprise{At: len(w), Label: name(edged[worst+1]), View: e.view, Chance: math.Exp(e.steps[worst])}
	for _, label := range edged[max(0, worst+1-shownContext) : worst+1] {
		s.Before = append(s.Before, name(label))
	}
	var visible []int
	for at, segment := range w {
		if e.image.Image[segment] != fsa.Epsilon {
			visible = append(visible, at)
		}
	}
	if worst < len(visible) {
		s.At = visible[worst]
	}
	return s
}

// HeldOut returns the oddities that the model found in words of its lexicon while it had not seen them, or nil if it
// keeps none that can stand for new words. Through a view a new word may look like an old one, and with counts most
// words are only partly held out.
func (m *Model) HeldOut() *heldout.Sample {
	learner, ok := m.Learner.(*Wordlike)
	if !ok || !m.spec.SeesWholeWords() || m.spec.Tokens {
		return nil
	}
	return &learner.Experts.HeldOut
}

// Refit returns a model with the same settings that has learned from another lexicon.
func (m *Model) Refit(b *fsa.Budget, l *phone.Lexicon) (*Model, error) {
	other, err := New(m.spec, m.features)
	if err != nil {
		return nil, err
	}
	return other, other.Fit(b, l)
}
