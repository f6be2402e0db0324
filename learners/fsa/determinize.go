package fsa

import "slices"

// Determinize returns a deterministic acceptor for a's language, on demand, by the subset construction
// (Rabin and Scott 1959). It can have exponentially many states.
func Determinize(b *Budget, a Acceptor) Acceptor {
	if a.Deterministic() {
		return a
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

// BackwardDeterministic reports whether a's reverse is deterministic: a has at most one final state, and no two arcs
// with one symbol enter one state.
func BackwardDeterministic(b *Budget, a *Explicit) bool { return Reverse(b, a).Deterministic() }
