package learners

import (
	"fmt"
	"slices"

	"github.com/phonodb/phonodb/internal/model/heldout"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// WordScorer scores whole words as one model sees them. It is not safe for concurrent use, but each of the scorers that
// [Model.Scorers] makes is its own.
type WordScorer struct {
	scorer Scorer
	image  phone.Projection // onto the sample's labels, and then those of segments that the model has not seen
	known  int              // the number of the sample's labels, which are all that can be predicted
	noise  *heldout.Noise
	view   string

	seen  phone.Word
	steps []float64
}

// Scorers fits scores to l, to which the model is fitted, and returns the way to have them for any alphabet.
// A model whose scores need no lexicon may be given nil.
func (m *Model) Scorers(b *fsa.Budget, l *phone.Lexicon) (func(*phone.Alphabet) *WordScorer, error) {
	learner, ok := m.Learner.(scoring)
	if !ok {
		return nil, ErrNoScores
	}
	if m.spec.Within == syllable {
		return nil, fmt.Errorf("learns within syllables, and so %w", ErrNoScores)
	}
	sample, err := m.evidence(l)
	if err != nil {
		return nil, err
	}
	scorer, labels := learner.scorer(b, sample), sample.Lexicon.Alphabet
	noise, view := heldout.NewNoise(m.segmentCounts(sample)), m.describeView()
	return func(alphabet *phone.Alphabet) *WordScorer {
		image := m.scoredProjection(alphabet, labels)
		return &WordScorer{scorer: scorer(image.Labels), image: image, known: labels.Len(), noise: noise, view: view}
	}, nil
}

func (m *Model) segmentCounts(sample Sample) []float64 {
	if learner, ok := m.Learner.(selfContained); ok {
		return learner.segmentCounts()
	}
	_, counts := sample.Lexicon.ByFrequency()
	return counts
}

// scoredProjection returns the view of an alphabet onto the given labels, and then onto those that the view would give
// the segments that the model has not seen.
func (m *Model) scoredProjection(alphabet, labels *phone.Alphabet) phone.Projection {
	// The view has already worked on the model's segments, so an error can only concern the others.
	guessed, _ := m.spec.View.Labels(alphabet, m.features)
	image, names := m.projection(alphabet).Image, slices.Clone(labels.Names())
	for s, label := range image {
		switch {
		case label < fsa.NoSymbol:
			image[s], _ = labels.Lookup(m.Labels[label])
		case label == fsa.Epsilon, guessed == nil, guessed[s] == "", m.spec.View.Tier == phone.AutoTier:
			image[s] = fsa.Epsilon
		default:
			if !slices.Contains(names, guessed[s]) {
				names = append(names, guessed[s])
			}
			image[s] = phone.Segment(slices.Index(names, guessed[s]))
		}
	}
	return phone.Projection{Labels: phone.NewAlphabet(names...), Image: image}
}

// Score returns a finite logarithm, higher for a more word-like word.
func (e *WordScorer) Score(w phone.Word) float64 {
	e.seen, _ = e.image.Append(e.seen[:0], w)
	return e.scorer.Score(e.seen)
}

// Labelled returns the scorer of words that are made of labels, and the view that gives each segment its label.
func (e *WordScorer) Labelled() (Scorer, phone.Projection) { return e.scorer, e.image }
