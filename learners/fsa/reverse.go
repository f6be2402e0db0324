package fsa

// Reverse returns the acceptor of a's words written backward: every arc is turned round, and start and final states
// change places. States keep their numbers.
func Reverse(b *Budget, a Acceptor) *Explicit {
	m := rebuild(b, Build(b, a), same, func(m *Builder, from State, s Symbol, to State) { m.AddArc(to, s, from) })
	m.starts, m.finals = m.finals, m.starts
	return m.Finish()
}
