package fsa

import "iter"

// PrefixTree returns the acceptor with a state for each prefix of the given words, which it accepts and nothing else
// (Heinz 2007, Definition 8). The words must come in dictionary order.
func PrefixTree(b *Budget, words iter.Seq[[]Symbol]) *Explicit {
	m := Builder{Budget: b}
	var previous []Symbol
	path, states := []State{0}, State(1) // path[i] is the state of previous[:i]
	for w := range words {
		shared := 0
		for shared < min(len(w), len(previous)) && w[shared] == previous[shared] {
			shared++
		}
		path, previous = path[:shared+1], append(previous[:shared], w[shared:]...)
		for _, s := range w[shared:] {
			m.AddArc(path[len(path)-1], s, states)
			path = append(path, states)
			states++
		}
		m.AddFinal(path[len(w)])
	}
	if len(m.finals) > 0 {
		m.AddStart(0)
	}
	return m.Finish()
}
