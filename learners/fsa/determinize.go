package fsa

import (
	"math/bits"
	"slices"
)

// Determinize returns a deterministic acceptor for a's language, on demand, by the subset construction
// (Rabin and Scott 1959). It can have exponentially many states.
func Determinize(b *Budget, a Acceptor) Acceptor {
	if a.Deterministic() {
		return a
	}
	if e, ok := a.(*Explicit); ok && e.NumStates() <= 64 {
		return Unfold(b, packedSubsets(e))
	}
	a = Cache(b, a)
	var arcs fan
	return Unfold(b, Rule[State]{
		Start: a.Starts(),
		Final: func(subset []State) bool { return slices.ContainsFunc(subset, a.Final) },
		Arcs: func(subset []State, arc func(Symbol, []State)) {
			arcs.spread(a, subset, func(s Symbol, targets []State) { arc(s, stateSet(targets)) })
		},
	})
}

// packedSubsets names each subset of a small acceptor's states by one machine word, where a list would take several.
// It is small acceptors that blow up most for their size.
func packedSubsets(a *Explicit) Rule[uint64] {
	var start uint64
	for _, q := range a.Start {
		start |= 1 << q
	}
	targets := make([]uint64, int(slices.Max(append([]Symbol{0}, a.Symbols...)))+1) // by symbol
	return Rule[uint64]{
		Start: []uint64{start},
		Final: func(subset []uint64) bool { return subset[0]&a.Finals[0] != 0 },
		Arcs: func(subset []uint64, arc func(Symbol, []uint64)) {
			for rest := subset[0]; rest != 0; rest &= rest - 1 {
				q := bits.TrailingZeros64(rest)
				for i := a.First[q]; i < a.First[q+1]; i++ {
					targets[a.Symbols[i]] |= 1 << a.Targets[i]
				}
			}
			for s := range targets {
				if targets[s] != 0 {
					arc(Symbol(s), targets[s:s+1])
					targets[s] = 0
				}
			}
		},
	}
}

// BackwardDeterministic reports whether a's reverse is deterministic: a has at most one final state, and no two arcs
// with one symbol enter one state.
func BackwardDeterministic(b *Budget, a *Explicit) bool { return Reverse(b, a).Deterministic() }
