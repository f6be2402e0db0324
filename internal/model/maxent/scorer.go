package maxent

import (
	"math"
	"slices"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

// Scorer scores words by a model. It is not safe for concurrent use.
type Scorer struct {
	*roster
	walk  walk
	odds  []float64
	steps []float64
}

// walk is a place in a word. It takes segments by their numbers in the roster.
type walk interface {
	restart()
	advance(next int)
	// odds sets the odds of the model's segments, and last of the word's end.
	odds(dst []float64)
	// threatens reports whether the i-th constraint lacks only its last class.
	threatens(i int) bool
}

// Scorers returns the way to have a scorer for any alphabet that begins with the model's.
func (m *Model) Scorers(b *fsa.Budget, table *phone.FeatureTable) func(*phone.Alphabet) *Scorer {
	var rows *Rows[float64]
	if !m.Given {
		rows = NewRows(b, m, RoomForRows(b), exponentiate)
	}
	return func(a *phone.Alphabet) *Scorer {
		s := &Scorer{roster: m.roster(), odds: make([]float64, len(m.Bias))}
		if a.Len() > m.edge() {
			f := table.For(a)
			for stranger := m.edge(); stranger < a.Len(); stranger++ {
				s.admit(f, phone.Segment(stranger))
			}
		}
		if m.Given {
			s.walk = &givenWalk{roster: s.roster, set: s.compile()}
		} else {
			s.walk = &learnedWalk{roster: s.roster, rows: rows}
		}
		return s
	}
}

func exponentiate(logs []float64) []float64 {
	for i, log := range logs {
		logs[i] = math.Exp(log)
	}
	return logs
}

// logChance returns the logarithm of the chance that a segment, or the edge, comes next.
func (s *Scorer) logChance(next int) float64 {
	s.walk.odds(s.odds)
	sum := max(floats.Sum(s.odds), math.SmallestNonzeroFloat64)
	if next <= s.edge() {
		return math.Log(max(s.odds[next]/sum, math.SmallestNonzeroFloat64))
	}
	logOdds := s.bias[next]
	for i := range s.Constraints {
		if s.bans(&s.Constraints[i], next) && s.walk.threatens(i) {
			logOdds -= s.Constraints[i].Weight
		}
	}
	return logOdds - math.Log(sum+math.Exp(logOdds))
}

// Steps appends the logarithm of the chance of each of a word's segments, and of its end.
func (s *Scorer) Steps(dst []float64, w phone.Word) []float64 {
	s.walk.restart()
	for _, segment := range w {
		dst = append(dst, s.logChance(s.number(segment)))
		s.walk.advance(s.number(segment))
	}
	return append(dst, s.logChance(s.edge()))
}

// Score returns the logarithm of a word's probability.
func (s *Scorer) Score(w phone.Word) float64 {
	s.steps = s.Steps(s.steps[:0], w)
	return floats.Sum(s.steps)
}

// Predict sets p[s] to the chance that the model's segment s follows a prefix, and the last of p to that of the end.
func (s *Scorer) Predict(prefix phone.Word, p []float64) {
	s.walk.restart()
	for _, segment := range prefix {
		s.walk.advance(s.number(segment))
	}
	s.walk.odds(p)
	floats.Scale(1/floats.Sum(p), p)
}

// learnedWalk remembers two segments on each tier, and has the odds from rows that are made once.
type learnedWalk struct {
	*roster
	rows    *Rows[float64]
	history History
}

func (w *learnedWalk) restart() { w.history = w.rows.Start() }

func (w *learnedWalk) advance(next int) {
	for t, on := range w.onTier {
		if on[next] {
			w.history[t] = [2]uint16{w.history[t][1], uint16(next)}
		}
	}
}

func (w *learnedWalk) odds(dst []float64) {
	copy(dst, w.row(0))
	for t := 1; t < len(w.Tiers); t++ {
		floats.Mul(dst, w.row(t))
	}
}

func (w *learnedWalk) row(tier int) []float64 {
	hasStranger := int(max(w.history[tier][0], w.history[tier][1])) > w.edge()
	if hasStranger {
		return exponentiate(w.logOdds(&w.history, tier))
	}
	return w.rows.After(&w.history, tier)
}

func (w *learnedWalk) threatens(i int) bool {
	c := &w.Constraints[i]
	return w.roster.threatens(c, int(w.history[c.Tier][0]), int(w.history[c.Tier][1]))
}

// givenWalk matches constraints of any shape as it goes.
type givenWalk struct {
	*roster
	set        *constraint.Set
	progress   constraint.Progress
	threatened []uint32
}

func (w *givenWalk) restart() {
	w.progress = w.set.Start()
	w.threatened = w.set.Threatened(w.threatened[:0], w.progress)
}

func (w *givenWalk) advance(next int) {
	w.set.Advance(w.progress, phone.Segment(next))
	w.threatened = w.set.Threatened(w.threatened[:0], w.progress)
}

func (w *givenWalk) odds(dst []float64) {
	copy(dst, w.Bias)
	for _, i := range w.threatened {
		w.penalize(&w.Constraints[i], dst)
	}
	exponentiate(dst)
}

func (w *givenWalk) threatens(i int) bool {
	_, found := slices.BinarySearch(w.threatened, uint32(i))
	return found
}
