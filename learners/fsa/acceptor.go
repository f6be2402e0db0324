// Package fsa holds finite-state acceptors and their algebra. It knows nothing of phonology or storage.
//
// An [Acceptor] is either [Explicit], with all its arcs in flat arrays, or on demand, making a state's arcs when they
// are asked for. [Intersect], [Union], [Complement], [Determinize] and their like return at once with an on-demand
// acceptor; [Build] makes any acceptor explicit. As in Heinz 2007, an acceptor may have several start states and has
// no epsilon arcs.
//
// Whatever can grow large takes a [Budget]. Ties are broken by symbol number, so a caller who numbers symbols in
// alphabetical order gets alphabetical witnesses.
package fsa

// Symbol labels an arc. Symbols are numbered from 0.
type Symbol uint16

// State is a state's number. States are numbered from 0, without gaps.
type State uint32

// NoState stands where a state is missing.
const NoState = ^State(0)

// Acceptor is a finite-state acceptor. Only an [Explicit] one is safe for concurrent use.
type Acceptor interface {
	// Starts returns the start states, in increasing order.
	Starts() []State
	// Final reports whether q is final.
	Final(q State) bool
	// Arcs returns q's arcs as parallel slices, sorted by symbol and then target, without repeats.
	// The caller must not change them, and they last only until Arcs is next called.
	Arcs(q State) ([]Symbol, []State)
	// Deterministic reports whether the acceptor is known to have at most one start state and, from each state,
	// at most one arc for each symbol.
	Deterministic() bool
}
