package fsa

// Trim returns a without the states that lie on no path from a start state to a final one.
// The states are numbered breadth first, so a deterministic acceptor's numbering depends only on its shape.
func Trim(b *Budget, a Acceptor) *Explicit {
	e := Build(b, a)
	return keep(b, e, FindComponents(b, e).Useful, nil)
}

// keep copies the useful states of a, breadth first. If stand is not nil, state stand[q] takes the place of each q.
func keep(b *Budget, a *Explicit, useful Bits, stand []State) *Explicit {
	states, arcs := 0, 0
	for q := range useful.All() {
		if stand == nil || stand[q] == State(q) {
			states, arcs = states+1, arcs+int(a.First[q+1]-a.First[q])
		}
	}
	queue := Make[State](b, states)[:0]
	next := Make[State](b, a.NumStates()) // each state's new number plus one
	number := func(q State) State {
		if next[q] == 0 {
			kept := q
			if stand != nil {
				kept = stand[q]
			}
			if next[kept] == 0 {
				queue = append(queue, kept)
				next[kept] = State(len(queue))
			}
			next[q] = next[kept]
		}
		return next[q] - 1
	}

	var starts []State
	for _, q := range a.Start {
		if useful.Has(int(q)) {
			starts = append(starts, number(q))
		}
	}
	result := newExplicit(starts)
	result.First = Grow(b, result.First, states)
	result.Symbols, result.Targets = Grow(b, result.Symbols, arcs), Grow(b, result.Targets, arcs)
	var list arcList
	for i := 0; i < len(queue); i++ {
		list.reset()
		symbols, targets := a.Arcs(queue[i])
		for j, to := range targets {
			if useful.Has(int(to)) {
				list.add(symbols[j], number(to))
			}
		}
		symbols, targets = list.sorted()
		result.appendState(b, a.Final(queue[i]), symbols, targets)
	}
	return result
}

// OneStart returns a trim acceptor for a's language with at most one start state, which is 0.
func OneStart(b *Budget, a *Explicit) *Explicit {
	if len(a.Start) <= 1 {
		return Trim(b, a)
	}
	m := rebuild(b, a, same, (*Builder).AddArc)
	start := State(a.NumStates())
	for _, q := range a.Start {
		m.AddArc(start, Epsilon, q)
	}
	m.starts = []State{start}
	return Trim(b, m.Finish())
}
