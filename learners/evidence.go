package learners

import (
	"errors"
	"math"
	"slices"

	"github.com/phonodb/phonodb/learners/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// The errors for a grammar that cannot give what is asked.
var (
	ErrNoScores      = errors.New("has no scores; ngram, prec, maxent and their intersections do")
	ErrNoConstraints = errors.New("has no constraints to list; " +
		"ngram, prec, bigram-prec, testable, beginwith, endwith, maxent and their intersections do")
	ErrNoLexicon = errors.New("is frozen, and the counts behind scores and constraints come from the live lexicon; " +
		"ask the grammar that it was frozen from")
)

// evidence returns the sample behind scores and constraints. A model that has left its lexicon behind is given nil.
func (m *Model) evidence(l *phone.Lexicon) (Sample, error) {
	if _, selfContained := m.Learner.(*Maxent); selfContained {
		return Sample{&phone.Lexicon{Alphabet: phone.NewAlphabet(m.Labels...)}, m.features}, nil
	}
	if l == nil {
		return Sample{}, ErrNoLexicon
	}
	return m.sample(l), nil
}

// Constraints lists what the model, fitted to l, forbids: most surprising first.
func (m *Model) Constraints(l *phone.Lexicon, listing Listing) ([]constraint.Finding, error) {
	learner, ok := m.Learner.(constraining)
	if !ok {
		return nil, ErrNoConstraints
	}
	sample, err := m.evidence(l)
	if err != nil {
		return nil, err
	}
	if listing.Backward && (m.spec.Kind != "ngram" && m.spec.Kind != "prec" || m.spec.Tolerance > 0) {
		return nil, errors.New("the constraints of this learner can be listed only as it learned them; reverse it back")
	} else if listing.Backward { // These two learn the reversed language from the reversed words.
		sample.Lexicon = sample.Lexicon.Backward()
	}
	if !m.spec.UsesFeatures() {
		sample.Features = listing.Features
	}
	listing.EmptyWord = slices.Contains(m.Image, fsa.Epsilon)
	findings, err := learner.constraints(sample, listing)
	if l != nil && m.describeView() != "" && !listing.Backward {
		m.unview(findings, l)
	}
	return findings, err
}

// unview replaces each exception, which is spelled as the view shows it, with the first word that looks so.
func (m *Model) unview(findings []constraint.Finding, l *phone.Lexicon) {
	p, words := m.projection(l.Alphabet), map[string]phone.Word{}
	var seen phone.Word
	for i := l.Len() - 1; i >= 0; i-- {
		seen, _ = p.Append(seen[:0], l.Word(i))
		words[p.Labels.Spell(seen)] = l.Word(i)
	}
	for i := range findings {
		exceptions := slices.Clone(findings[i].Exceptions) // They may be the learner's own.
		for j, spelled := range exceptions {
			exceptions[j] = l.Alphabet.Spell(words[spelled])
		}
		findings[i].Exceptions = exceptions
	}
}

// Featureless returns the segments that the model would have liked features for, and has none.
func (m *Model) Featureless() []string {
	if !m.spec.UsesFeatures() {
		return nil
	}
	return m.features.For(phone.SortedAlphabet(m.Segments...)).Missing()
}

// Expert scores whole words as one model sees them. It is not safe for concurrent use, but each of the experts that
// [Model.Experts] makes is its own.
type Expert struct {
	scorer Scorer
	next   Scorer           // the same over just the sample's labels, which are all that can be predicted
	image  phone.Projection // onto the sample's labels, and then those of segments that the model has not seen
	known  int              // the number of the sample's labels
	seen   phone.Word
}

// Experts fits scores to l, to which the model is fitted, and returns the way to have them for any alphabet.
func (m *Model) Experts(l *phone.Lexicon) (func(*phone.Alphabet) *Expert, error) {
	learner, ok := m.Learner.(scoring)
	if !ok {
		return nil, ErrNoScores
	}
	sample, err := m.evidence(l)
	if err != nil {
		return nil, err
	}
	scorer := learner.scorer(sample)
	return func(alphabet *phone.Alphabet) *Expert {
		// The view has already worked on the model's segments, so an error can only concern the others.
		guessed, _ := m.spec.View.Labels(alphabet, m.features)
		own, names := m.projection(alphabet), slices.Clone(sample.Lexicon.Alphabet.Names())
		e := &Expert{known: len(names), image: own, next: scorer(sample.Lexicon.Alphabet)}
		for s, label := range own.Image {
			if label == fsa.NoSymbol && guessed != nil && guessed[s] != "" && m.spec.View.Tier != phone.AutoTier {
				if !slices.Contains(names, guessed[s]) {
					names = append(names, guessed[s])
				}
				own.Image[s] = phone.Segment(slices.Index(names, guessed[s]))
			} else if label >= fsa.NoSymbol {
				own.Image[s] = fsa.Epsilon
			} else {
				own.Image[s], _ = sample.Lexicon.Alphabet.Lookup(m.Labels[label])
			}
		}
		e.scorer = scorer(phone.NewAlphabet(names...))
		return e
	}, nil
}

// Score returns a finite logarithm, higher for a more word-like word.
func (e *Expert) Score(w phone.Word) float64 {
	e.seen, _ = e.image.Append(e.seen[:0], w)
	return e.scorer.Score(e.seen)
}

// Favour multiplies each segment's weight by how much likelier the expert finds its label after the prefix than the
// given frequencies of the segments make it. It returns the logarithm of the chance that the word ends there.
func (e *Expert) Favour(prefix phone.Word, frequencies, weights []float64) (logEnd float64) {
	e.seen, _ = e.image.Append(e.seen[:0], prefix)
	chance := make([]float64, e.known+1)
	e.next.Predict(slices.DeleteFunc(e.seen, func(label phone.Segment) bool { return int(label) >= e.known }), chance)
	usual, visible := make([]float64, e.known), 0.0
	for s, label := range e.image.Image {
		if int(label) < e.known {
			usual[label], visible = usual[label]+frequencies[s], visible+frequencies[s]
		}
	}
	for s, label := range e.image.Image {
		if int(label) < e.known && usual[label] > 0 {
			weights[s] *= chance[label] * visible / usual[label]
		}
	}
	return math.Log(chance[e.known])
}
