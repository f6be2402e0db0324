package fsa

import "slices"

// Union returns, on demand, the acceptor of the words that any operand accepts: the operands, side by side.
func Union(b *Budget, operands ...Acceptor) Acceptor {
	a := newLinked(b, operands)
	for i := range operands {
		a.starts = append(a.starts, a.entries(i)...)
		a.ends[i] = true
	}
	return a
}

// Concat returns, on demand, the acceptor of a word of each operand in turn.
func Concat(b *Budget, operands ...Acceptor) Acceptor {
	if len(operands) == 0 {
		return Word()
	}
	a := newLinked(b, operands)
	a.ends[len(operands)-1] = true
	for i := len(operands) - 1; i >= 0; i-- {
		a.onward[i], a.starts = a.starts, a.entries(i)
		if acceptsEmpty(a.operands[i]) {
			a.starts = append(Grow(b, a.starts, len(a.onward[i])), a.onward[i]...)
		}
	}
	a.starts = stateSet(a.starts)
	return a
}

// Star returns, on demand, the acceptor of any number of a's words in a row.
func Star(b *Budget, a Acceptor) Acceptor {
	star := Union(b, a, Word()).(*linked)
	star.onward[0] = star.entries(0)
	return star
}

func acceptsEmpty(a Acceptor) bool { return slices.ContainsFunc(a.Starts(), a.Final) }

// linked is several acceptors joined end to start. Its states are pairs of an operand's number and its state.
// In place of an epsilon arc, an arc into a final state of operand i also leads to each state in onward[i].
type linked struct {
	operands []Acceptor
	onward   [][]State
	ends     []bool // whether a word may end in each operand
	states   pairTable
	starts   []State
	list     arcList
}

func newLinked(b *Budget, operands []Acceptor) *linked {
	n := len(operands)
	a := &linked{onward: make([][]State, n), ends: make([]bool, n), states: pairTable{budget: b}}
	for _, operand := range operands {
		a.operands = append(a.operands, Cache(b, operand))
	}
	return a
}

// entries returns the start states of operand i.
func (a *linked) entries(i int) (states []State) {
	for _, q := range a.operands[i].Starts() {
		states = Push(a.states.budget, states, a.states.intern(State(i), q))
	}
	return states
}

func (a *linked) Starts() []State     { return a.starts }
func (a *linked) Deterministic() bool { return false }

func (a *linked) Final(state State) bool {
	at := a.states.pairs[state]
	return a.ends[at.p] && a.operands[at.p].Final(at.q)
}

func (a *linked) Arcs(state State) ([]Symbol, []State) {
	at := a.states.pairs[state]
	operand := a.operands[at.p]
	symbols, targets := operand.Arcs(at.q)
	a.list.reset()
	for i, s := range symbols {
		a.list.add(s, a.states.intern(at.p, targets[i]))
		if operand.Final(targets[i]) {
			for _, next := range a.onward[at.p] {
				a.list.add(s, next)
			}
		}
	}
	return a.list.sorted()
}
