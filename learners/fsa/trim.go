package fsa

import "slices"

// Trim returns a without the states that lie on no path from a start state to a final one.
// The states are numbered breadth first, so a deterministic acceptor's numbering depends only on its shape.
func Trim(b *Budget, a Acceptor) *Explicit {
	e := Build(b, a)
	return keep(b, e, usefulStates(b, e), nil)
}

// usefulStates returns states that can reach a final one: at least all those that a start state reaches.
func usefulStates(b *Budget, a *Explicit) Bits {
	useful := sweep(a)
	if useful != nil {
		return useful
	}
	return FindComponents(b, a).Useful
}

// sweep returns the states that can reach a final one, or nil if a few passes do not settle that. The passes read the
// arcs in order, which is several times faster than a search, and last state first, as most arcs lead to later states.
func sweep(a *Explicit) Bits {
	useful := slices.Clone(a.Finals)
	for patience := 4 * (a.NumStates() + a.NumArcs()); patience >= 0; patience -= 1 + a.NumStates()/8 {
		settled := true
		for q := a.NumStates() - 1; q >= 0; q-- {
			for i := a.First[q]; !useful.Has(q) && i < a.First[q+1]; i++ {
				patience--
				if useful.Has(int(a.Targets[i])) {
					useful.Add(q)
					settled = false
				}
			}
		}
		if settled {
			return useful
		}
	}
	return nil
}

// isBreadthFirst reports whether a search from a's start states meets all its states, in order of number.
func isBreadthFirst(a *Explicit) bool {
	met := State(len(a.Start))
	if met > 0 && a.Start[met-1] != met-1 {
		return false
	}
	for q := range State(a.NumStates()) {
		if q >= met {
			return false
		}
		for _, to := range a.Targets[a.First[q]:a.First[q+1]] {
			if to > met {
				return false
			}
			met = max(met, to+1)
		}
	}
	return true
}

// keep copies the useful states of a, breadth first. If representative is not nil, state representative[q] takes the
// place of each q. Where the copy would be the same as a, it returns a.
func keep(b *Budget, a *Explicit, useful Bits, representative []State) *Explicit {
	states, arcs := 0, 0
	for q := range useful.All() {
		if representative == nil || representative[q] == State(q) {
			states, arcs = states+1, arcs+int(a.First[q+1]-a.First[q])
		}
	}
	if states == a.NumStates() && isBreadthFirst(a) {
		return a
	}
	queue := Make[State](b, states)[:0]
	next := Make[State](b, a.NumStates()) // each state's new number plus one
	number := func(q State) State {
		if next[q] == 0 {
			kept := q
			if representative != nil {
				kept = representative[q]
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
	first, finals := Make[Offset](b, states+1), Bits(Make[uint64](b, (states+63)/64))
	symbols, targets, end := Make[Symbol](b, arcs), Make[State](b, arcs), Offset(0)
	for i := 0; i < len(queue); i++ {
		q := queue[i]
		for arc := a.First[q]; arc < a.First[q+1]; arc++ {
			to := a.Targets[arc]
			if useful.Has(int(to)) {
				symbols[end], targets[end] = a.Symbols[arc], number(to)
				end++
			}
		}
		first[i+1] = end
		if a.Final(q) {
			finals.Add(i)
		}
	}
	result.First, result.Finals = first[:len(queue)+1], finals[:(len(queue)+63)/64]
	result.Symbols, result.Targets = symbols[:end], targets[:end]
	if a.Nondeterministic {
		result.sortArcs(b)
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
