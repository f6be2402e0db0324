package subregular

import (
	"math/bits"
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
)

// subsets is the subset construction, on demand and metered, from any sets of a graph's states. It leaves out the sets
// with too few members: with at least two, a path spells a word after which the state is still in doubt.
type subsets struct {
	*meter
	graph  *fsa.Explicit
	fewest int
	// ordered keeps the members of a set in their places along an arc that loses none. Otherwise they are sorted.
	ordered bool
	members fsa.Table[fsa.State]
	starts  []fsa.State

	images  [][]fsa.State // by symbol
	met     []bool        // by state of the graph; all false between calls
	symbols []fsa.Symbol
	targets []fsa.State
}

func newSubsets(m *meter, graph *fsa.Explicit, symbols, fewest int) *subsets {
	return &subsets{
		meter: m, graph: graph, fewest: fewest, members: fsa.Table[fsa.State]{Budget: m.budget},
		images: make([][]fsa.State, symbols), met: fsa.Make[bool](m.budget, graph.NumStates()),
	}
}

// addStart adds a start state. The set must be new.
func (s *subsets) addStart(set []fsa.State) {
	if len(set) >= s.fewest {
		s.starts = append(fsa.Grow(s.budget, s.starts, 1), s.members.Intern(set))
	}
}

func (s *subsets) Starts() []fsa.State { return s.starts }
func (s *subsets) Deterministic() bool { return len(s.starts) <= 1 }

func (s *subsets) Final(set fsa.State) bool {
	return slices.ContainsFunc(s.members.Key(set), s.graph.Final)
}

func (s *subsets) Arcs(set fsa.State) ([]fsa.Symbol, []fsa.State) {
	members := s.members.Key(set)
	s.symbols, s.targets = s.symbols[:0], s.targets[:0]
	for _, q := range members {
		symbols, targets := s.graph.Arcs(q)
		s.spend(1 + len(symbols))
		for i, symbol := range symbols {
			if len(s.images[symbol]) == 0 {
				s.symbols = append(s.symbols, symbol)
			}
			s.images[symbol] = append(fsa.Grow(s.budget, s.images[symbol], 1), targets[i])
		}
	}
	slices.Sort(s.symbols)
	kept := s.symbols[:0]
	for _, symbol := range s.symbols {
		image := s.distinct(s.images[symbol])
		if s.images[symbol] = image[:0]; len(image) < s.fewest {
			continue
		}
		s.spend(lookupSteps + len(image)*min(bits.Len(uint(len(image))), stepsPerArc/2))
		if !s.ordered || len(image) < len(members) {
			slices.Sort(image)
		}
		kept, s.targets = append(kept, symbol), append(s.targets, s.members.Intern(image))
	}
	return kept, s.targets
}

// distinct drops repeats in place, keeping the order.
func (s *subsets) distinct(states []fsa.State) []fsa.State {
	kept := states[:0]
	for _, q := range states {
		if !s.met[q] {
			s.met[q], kept = true, append(kept, q)
		}
	}
	for _, q := range kept {
		s.met[q] = false
	}
	return kept
}

// overDoubts runs a test on the sets of two or more states that one word can lead to. The test may rely only on the
// pairs within the sets, so there are two ways to make them. From the set of all states they are few for a learned
// grammar of any size, but can be exponentially many. From each pair of states they are quadratically many.
func (l *language) overDoubts(graph *fsa.Explicit, test func(*subsets) verdict) verdict {
	if v := l.attempt(func() verdict { return test(l.fromAllStates(graph)) }); v.answer != Unknown {
		return v
	}
	return l.attempt(func() verdict { return test(l.fromEachPair(graph)) })
}

func (l *language) fromAllStates(graph *fsa.Explicit) *subsets {
	all := fsa.Make[fsa.State](l.budget, graph.NumStates())
	for q := range all {
		all[q] = fsa.State(q)
	}
	sets := newSubsets(l.meter, graph, l.alphabet.Len(), 2)
	sets.addStart(all)
	return sets
}

func (l *language) fromEachPair(graph *fsa.Explicit) *subsets {
	n := graph.NumStates()
	l.spend(n * n / 2 * lookupSteps)
	sets := newSubsets(l.meter, graph, l.alphabet.Len(), 2)
	for q := range fsa.State(n) {
		for p := range q {
			sets.addStart([]fsa.State{p, q})
		}
	}
	return sets
}
