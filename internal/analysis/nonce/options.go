package nonce

import (
	"fmt"
	"strconv"

	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/analysis/measure"
	"github.com/phonodb/phonodb/learners/phone"
)

// Range is the numbers from Least to Most, with both.
type Range[T int | float64] struct{ Least, Most T }

// has reports whether x is in the range.
func (r *Range[T]) has(x T) bool { return r.Least <= x && x <= r.Most }

func (r *Range[T]) isValid() bool { return r == nil || 0 <= r.Least && r.Least <= r.Most }

// isBand reports whether a range is nil, or holds some percentiles.
func isBand(r *Range[float64]) bool {
	return r == nil || 0 <= r.Least && r.Least < r.Most && r.Most <= 100
}

// Controls are what every nonce word must meet. Those that are nil or empty ask for nothing.
type Controls struct {
	Syllables *Range[int]
	// Shape is a word's consonants and vowels, as in "CCVC". Dots fix where its syllables part, what stands in
	// parentheses may be left out, and commas part alternatives: "CV.CV(C), CVC".
	Shape string
	// Neighbors counts the lexicon's words that are one segment's change, loss or addition away.
	Neighbors *Range[int]
	// Percentile ranks a word among real words of its length, from 0 for the least word-like to 100.
	Percentile *Range[float64]
}

// Request says which nonce words to make. The fields are those of db.SampleOptions, where they are described.
type Request struct {
	N           int
	Least, Most int
	Seed        uint64
	Likely      bool
	Controls
	// Like is true if the words are to be like model words, and Twins if they need twins.
	Like, Twins bool
	With        measure.List
}

// Check returns an error for a request that makes no sense, whatever the database.
func (r *Request) Check() error {
	switch {
	case r.N < 1:
		return advice.Errorf("%s: ask for at least one word", advice.Set("N", strconv.Itoa(r.N)))
	case r.Least|r.Most != 0 && (r.Least < 1 || r.Least > r.Most || r.Most > phone.MaxWordLength):
		return fmt.Errorf("the lengths %d..%d will not do; give lengths from 1 to %d, the smaller first",
			r.Least, r.Most, phone.MaxWordLength)
	case !r.Syllables.isValid():
		return advice.Errorf("give no number under 0, and the smaller first, as in %s", advice.Set("Syllables", "2..3"))
	case !r.Neighbors.isValid():
		return advice.Errorf("give no number under 0, and the smaller first, as in %s", advice.Set("Neighbors", "3..6"))
	case !isBand(r.Percentile):
		return advice.Errorf("give two different percentiles from 0 to 100, the smaller first, as in %s",
			advice.Set("Percentile", "40..60"))
	}
	_, err := parseShapes(r.Shape)
	return err
}

// drawsByScore reports whether words are sought by their scores. Even draws seldom pass the first percentile.
func (r *Request) drawsByScore() bool { return r.Likely || r.Percentile != nil || r.Like }

// isDense reports whether every word must have a neighbor.
func (r *Request) isDense() bool { return r.Neighbors != nil && r.Neighbors.Least > 0 }

func (r *Request) needsScores() bool {
	return r.drawsByScore() || r.Twins || r.With.Needs(measure.Scores)
}

func (r *Request) needsPercentiles() bool {
	return r.Percentile != nil || r.With.Needs(measure.Percentiles)
}

func (r *Request) needsNeighbors() bool {
	return r.Neighbors != nil || r.Twins || r.With.Needs(measure.Neighbors)
}

// NeedsVowels reports whether the request is about syllables.
func (r *Request) NeedsVowels() bool {
	return r.Syllables != nil || r.Shape != "" || r.Like || r.With.Needs(measure.Syllables)
}

// NeedsSyllabifier reports whether words are divided into syllables, if they have any.
func (r *Request) NeedsSyllabifier() bool { return r.NeedsVowels() || r.Twins }

// Nonce is a word that a grammar accepts and the lexicon lacks.
type Nonce struct {
	Word string `json:"word"`
	// Twin differs from it in one segment, and Reason says how it breaks the second grammar.
	Twin   string `json:"twin,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Like is its model word, as that was given.
	Like string `json:"like,omitempty"`
	// Values and TwinValues hold the measures that were asked for. The headword is the model word's.
	Values     []measure.Value `json:"-"`
	TwinValues []measure.Value `json:"-"`
}

// Sampled is some nonce words, and how they were come by.
type Sampled struct {
	Words []Nonce
	// Asked is how many words were asked for, for all the model words together.
	Asked int
	// GaveUp is true if there are fewer words than that, and yet more may exist: they were too rare to find.
	// Otherwise fewer words are all that there are.
	GaveUp bool
	// Tightest is the control that did most to make them fewer, if they are and one did.
	Tightest Tally
	// Scores says where the scores came from, if any were used.
	Scores Source
	// Likeness is empty without model words, and Match without twins.
	Likeness Likeness
	Match    Match
}
