package fsa

// Quotient merges the states of a that are in the same block (Heinz 2007, appendix B-3). State q becomes block[q].
// The result accepts all that a does and usually more, and need not be deterministic.
func Quotient(b *Budget, a *Explicit, block []State) *Explicit {
	return rebuild(b, a, func(q State) State { return block[q] }, (*Builder).AddArc).Finish()
}
