package grammar

import (
	"errors"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/model/markov"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// LearnerTerms returns the learners whose intersection a node is, if it is such an intersection.
func (s *Snapshot) LearnerTerms(node *codec.Node) ([]Term, bool) {
	terms := s.Conjuncts(node)
	return terms, !slices.ContainsFunc(terms, func(t Term) bool { return t.Negated || t.Node.Op != codec.OpLearner })
}

// Evidence returns the lexicon that a learner is fitted to, or nil if it is frozen.
func (s *Snapshot) Evidence(node *codec.Node) *phone.Lexicon {
	if node.Fixed {
		return nil
	}
	return s.Sample()
}

// Scoring is the fitted scores of the learners in an intersection. It is safe for concurrent use.
type Scoring []fittedScores

type fittedScores struct {
	over     func(*phone.Alphabet) *learners.WordScorer
	backward bool
}

// Scoring fits the scores of a node. Its errors are worded to follow the grammar's name.
func (s *Snapshot) Scoring(b *fsa.Budget, node *codec.Node) (scoring Scoring, err error) {
	terms, ok := s.LearnerTerms(node)
	if !ok {
		return nil, learners.ErrNoScores
	}
	for _, t := range terms {
		var l *phone.Lexicon
		if t.Node.Spec.ScoresNeedLexicon() {
			l = s.Evidence(t.Node)
		}
		over, err := s.Model(t.Node).Scorers(b, l)
		if err != nil {
			return nil, err
		}
		scoring = append(scoring, fittedScores{over, t.Backward})
	}
	return scoring, nil
}

// Scorer is a [Scoring] at work on one alphabet, in one goroutine.
type Scorer []TermScorer

// TermScorer is the scorer of one learner, and the way in which it reads.
type TermScorer struct {
	*learners.WordScorer
	Backward bool
}

// Over returns a scorer of words in the given alphabet.
func (s Scoring) Over(alphabet *phone.Alphabet) (scorer Scorer) {
	for _, term := range s {
		scorer = append(scorer, TermScorer{term.over(alphabet), term.backward})
	}
	return scorer
}

// Score returns the sum of the learners' scores.
func (s Scorer) Score(w phone.Word) (total float64) {
	for _, term := range s {
		total += term.Score(term.read(w))
	}
	return total
}

var errNoNGram = errors.New("is not an ngram learner, and only such a model can be written with its weights")

// NGram returns the model behind the scores of a node that is one ngram learner, and its view of the database's
// alphabet. Its errors are worded to follow the grammar's name.
func (s *Snapshot) NGram(b *fsa.Budget, node *codec.Node) (*markov.NGram, phone.Projection, error) {
	scoring, err := s.Scoring(b, node)
	if errors.Is(err, learners.ErrNoLexicon) {
		return nil, phone.Projection{}, err
	}
	if len(scoring) != 1 || scoring[0].backward {
		return nil, phone.Projection{}, errNoNGram
	}
	scorer, view := scoring[0].over(s.Alphabet()).Labelled()
	model, ok := scorer.(*markov.NGram)
	if !ok {
		return nil, phone.Projection{}, errNoNGram
	}
	return model, view, nil
}
