package fsa

// Rule defines a deterministic acceptor whose states are named by keys, such as the last symbols read.
type Rule[T Element] struct {
	Start []T
	Final func(key []T) bool
	// Arcs calls arc for each arc that leaves key, in increasing order of symbol. It may reuse the target's memory.
	Arcs func(key []T, arc func(s Symbol, target []T))
}

// Unfold returns the rule's acceptor, on demand.
func Unfold[T Element](b *Budget, rule Rule[T]) Acceptor {
	u := &unfolding[T]{rule: rule, keys: Table[T]{Budget: b}}
	u.arc = func(s Symbol, target []T) { u.list.add(s, u.keys.Intern(target)) }
	u.starts = []State{u.keys.Intern(rule.Start)}
	return u
}

type unfolding[T Element] struct {
	rule   Rule[T]
	keys   Table[T]
	starts []State
	list   arcList
	arc    func(Symbol, []T)
}

func (u *unfolding[T]) Starts() []State     { return u.starts }
func (u *unfolding[T]) Final(q State) bool  { return u.rule.Final(u.keys.Key(q)) }
func (u *unfolding[T]) Deterministic() bool { return true }

func (u *unfolding[T]) Arcs(q State) ([]Symbol, []State) {
	u.list.reset()
	u.rule.Arcs(u.keys.Key(q), u.arc)
	return u.list.symbols, u.list.targets
}
