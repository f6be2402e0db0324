package nonce

import (
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

// guide tells how likely a prefix is to become a word of a small acceptor in just so many more segments. It knows
// only the acceptor's state and the last segment, and so can work that out backward, from the lexicon's bigrams.
type guide struct {
	budget  *fsa.Budget
	outline *fsa.Explicit
	classes int
	// Each common segment has a class of its own, and the rest share the last. shares are of each one's class.
	class  []int
	shares []float64
	// bigrams has a row for each class: the chance that each class follows it, and last that the word ends.
	bigrams [][]float64
	// prospects is by the number of segments left, and then by state and class. Each level has a scale of its own.
	prospects [][]float64
}

const (
	// mostClasses covers all but the rarest segments of any natural language.
	mostClasses = 128
	// leastProspect keeps the guide from ruling out what an acceptor allows.
	leastProspect = 1e-100
)

func newGuide(b *fsa.Budget, m *predictor, outline *fsa.Explicit) *guide {
	segments := len(m.frequencies)
	g := &guide{budget: b, outline: outline, classes: min(segments, mostClasses)}
	g.class, g.shares = make([]int, segments), make([]float64, segments)
	fromRarest := make([]int, segments)
	floats.ArgsortStable(append([]float64(nil), m.frequencies...), fromRarest)
	usual := make([]float64, g.classes+1)
	for i, s := range fromRarest {
		g.class[s] = min(segments-1-i, g.classes-1)
		usual[g.class[s]] += m.frequencies[s]
	}
	for s, class := range g.class {
		g.shares[s] = m.frequencies[s] / usual[class]
	}
	usual[g.classes] = m.ending
	for range g.classes { // Each row begins with one occurrence, shared out by frequency.
		g.bigrams = append(g.bigrams, append([]float64(nil), usual...))
	}
	for w := range m.lexicon.Words() {
		next := g.classes
		for at := len(w) - 1; at >= 0; at-- {
			class := g.class[m.toWorking[w[at]]]
			g.bigrams[class][next]++
			next = class
		}
	}
	for _, row := range g.bigrams {
		floats.Scale(1/floats.Sum(row), row)
	}
	return g
}

// level returns the prospects with so many segments left.
func (g *guide) level(left int) []float64 {
	for len(g.prospects) <= left {
		g.lengthen()
	}
	return g.prospects[left]
}

func (g *guide) lengthen() {
	left := len(g.prospects)
	level, ahead := fsa.Make[float64](g.budget, g.outline.NumStates()*g.classes), make([]float64, g.classes+1)
	for q := range g.outline.NumStates() {
		clear(ahead)
		if left > 0 {
			symbols, targets := g.outline.Arcs(fsa.State(q))
			for i, s := range symbols {
				ahead[g.class[s]] += g.shares[s] * g.prospect(targets[i], s, left-1)
			}
		} else if g.outline.Final(fsa.State(q)) {
			ahead[g.classes] = 1
		}
		for class, row := range g.bigrams {
			level[q*g.classes+class] = floats.Dot(row, ahead)
		}
	}
	highest := max(floats.Max(level), leastProspect)
	for i, prospect := range level {
		level[i] = max(prospect/highest, leastProspect)
	}
	g.prospects = append(g.prospects, level)
}

// prospect is that of a prefix which has just come to a state by a segment.
func (g *guide) prospect(q fsa.State, last phone.Segment, left int) float64 {
	return g.level(left)[int(q)*g.classes+g.class[last]]
}

// weigh multiplies the weight of each segment that can follow in a state by its prospect.
func (g *guide) weigh(weights []float64, q fsa.State, left int) {
	level := g.level(left)
	symbols, targets := g.outline.Arcs(q)
	for i, s := range symbols {
		weights[s] *= level[int(targets[i])*g.classes+g.class[s]]
	}
}
