package grammar

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/model/heldout"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

const (
	// leastParts is the fewest folds that a lexicon is cut into. A model of four fifths is nearly as good as the
	// whole's.
	leastParts = 5
	// mostHeldSteps bounds a fold of a large lexicon to about 20,000 words, which fix a percentile well.
	mostHeldSteps = 150_000
	// enoughHeld words end the refitting, which for maxent takes a second or two each time.
	enoughHeld = 5000
	// leastHeld is the fewest words that a word can be ranked among.
	leastHeld = 10
)

// ErrNeedsWords says that a snapshot without the lexicon cannot give a node's percentiles.
var ErrNeedsWords = errors.New("needs the lexicon")

var (
	errFewWords = fmt.Errorf("has too few words to rank a word among; feed at least %d", leastHeld)
	errNoRefit  = errors.New("is frozen, and percentiles come from learning the live lexicon again; " +
		"ask the grammar that it was frozen from, or freeze a plain wordlike, which keeps its own")
)

// Percentiles ranks [Scorer.Oddity] among that of real words which the learners of a node have not seen. Unless the
// learner keeps such words' oddities, it learns again without some of the lexicon, which the snapshot must then have.
// Its errors are worded to follow the grammar's name.
func (s *Snapshot) Percentiles(b *fsa.Budget, node *codec.Node) (*heldout.Percentiles, error) {
	terms, ok := s.LearnerTerms(node)
	if !ok {
		return nil, learners.ErrNoScores
	}
	sample := s.Model(terms[0].Node).HeldOut()
	if sample == nil || len(terms) > 1 {
		var err error
		sample, err = s.crossValidate(b, terms)
		if err != nil {
			return nil, err
		}
	}
	if sample.Len() < leastHeld {
		return nil, errFewWords
	}
	return heldout.NewPercentiles(sample), nil
}

// crossValidate returns the oddities of some folds of the lexicon, each by models of the other words.
func (s *Snapshot) crossValidate(b *fsa.Budget, terms []Term) (*heldout.Sample, error) {
	if slices.ContainsFunc(terms, func(t Term) bool { return t.Node.Fixed }) {
		return nil, errNoRefit
	}
	if s.Words == nil {
		return nil, ErrNeedsWords
	}
	l, sample := s.Sample(), new(heldout.Sample)
	if l.Len() < leastHeld {
		return nil, errFewWords
	}
	words := heldout.Shuffle(b, l)
	var failure error
	for _, fold := range heldout.Folds(len(words), max(leastParts, (l.Segments()+l.Len())/mostHeldSteps)) {
		if sample.Len() >= enoughHeld {
			break
		}
		// A fold may hold the only words with a segment that a learner's settings name. The others then serve.
		failure = s.holdOut(b, terms, fold.Words(words), sample)
	}
	if sample.Len() == 0 && failure != nil {
		return nil, fmt.Errorf("cannot learn from part of the lexicon: %w", failure)
	}
	return sample, nil
}

// holdOut adds to a sample the oddities of some words, by models of all the others.
func (s *Snapshot) holdOut(b *fsa.Budget, terms []Term, held []int32, sample *heldout.Sample) error {
	l := s.Sample()
	isHeld := fsa.NewBits(l.Len())
	for _, i := range held {
		isHeld.Add(int(i))
	}
	b.Spend(copyBytes(l))
	defer b.Refund(copyBytes(l))
	others := l.Select(func(i int) bool { return !isHeld.Has(i) })
	var scorer Scorer
	for _, t := range terms {
		model, err := s.Model(t.Node).Refit(b, others)
		if err != nil {
			return err
		}
		over, err := model.Scorers(b, others)
		if err != nil {
			return err
		}
		// A real word for a grammar that reads backward is one of the lexicon's written backward, which it reads as it
		// was.
		scorer = append(scorer, TermScorer{over(l.Alphabet), t.Backward != terms[0].Backward})
	}
	for _, i := range held {
		b.Check()
		w := l.Word(int(i))
		sample.Add(len(w), scorer.Oddity(w))
	}
	return nil
}

// copyBytes is about the most that selecting from a lexicon holds at once: two lists of its words, and their order.
func copyBytes(l *phone.Lexicon) int { return 4*l.Segments() + 48*l.Len() }

func (t TermScorer) read(w phone.Word) phone.Word {
	if t.Backward {
		return phone.Backward(w)
	}
	return w
}

// Oddity returns the sum of the learners' log odds that some stretch of a word is a slip.
func (s Scorer) Oddity(w phone.Word) (total float64) {
	for _, term := range s {
		total += term.Oddity(term.read(w))
	}
	return total
}

// Blame returns the place in a word that does most for its oddity, and a sentence on it. Places count the segments
// from 1, with the word's end after them and its beginning, for a grammar that reads backward, at 0.
func (s Scorer) Blame(w phone.Word) (place int, reason string) {
	oddest, highest := s[0], math.Inf(-1)
	for _, term := range s {
		oddity := term.Oddity(term.read(w))
		if oddity > highest {
			oddest, highest = term, oddity
		}
	}
	surprise := oddest.Surprise(oddest.read(w))
	place = surprise.At + 1
	side, start, finish := "after ", "at the beginning", "end"
	if oddest.Backward {
		place, side, start, finish = len(w)-surprise.At, "before ", "at the end", "begin"
		slices.Reverse(surprise.Before)
	}
	what, where := surprise.Label+" is unlikely", side+strings.Join(surprise.Before, " ")
	isFirst, isLast := len(surprise.Before) == 1, place == 0 || place > len(w)
	switch {
	case isFirst && isLast:
		what, where = "a word is unlikely", "to have no segment"
	case isFirst:
		where = start
	case isLast:
		what = "a word is unlikely to " + finish
	}
	return place, fmt.Sprintf("%s %s%s (%s)", what, where, surprise.View, describeChance(surprise.Chance))
}

// describeChance writes a small chance to two figures, as in "1 in 4,300".
func describeChance(chance float64) string {
	const million = 1e6
	odds := 1 / chance
	if odds >= million {
		return "under 1 in a million"
	}
	unit := max(1, math.Pow(10, math.Floor(math.Log10(odds))-1))
	return "1 in " + humanize.Comma(int64(math.Round(odds/unit)*unit))
}
