package learners

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// piecewiseAcceptor returns, on demand, the acceptor of the words whose subsequences are all among the factors.
// A state is what may still follow, and not what has been read, so that prefixes with the same future share it.
func piecewiseAcceptor(b *fsa.Budget, factors *FactorSet) fsa.Acceptor {
	if factors.len() == 0 {
		return fsa.Nothing()
	}
	if factors.width == 2 {
		return pairAcceptor(b, factors)
	}
	f := futures{tries: fsa.Table[uint64]{Budget: b}, pairs: fsa.Table[fsa.State]{Budget: b}}
	const sortingBytes = 24 // a word's end, its two sorting keys and its place in the order
	listBytes := factors.len() * (sortingBytes + 2*factors.width)
	b.Spend(listBytes)
	defer b.Refund(listBytes)
	var words phone.WordList
	words.Grow(factors.len(), factors.len()*factors.width)
	for factor := range factors.all() {
		words.Add(factor)
	}
	sorted := words.Permuted(words.Order(phone.MaxSegments, cmp.Compare))
	tree := fsa.PrefixTree(b, func(yield func(phone.Word) bool) {
		sorted(func(_ int, w phone.Word) bool {
			return yield(w)
		})
	})
	root := f.from(tree, 0, factors.width)
	return fsa.Unfold(b, fsa.Rule[fsa.State]{
		Start: []fsa.State{root},
		Final: func([]fsa.State) bool { return true },
		Arcs: func(key []fsa.State, arc func(fsa.Symbol, []fsa.State)) {
			for _, branch := range f.tries.Key(key[0]) {
				arc(fsa.Symbol(branch>>32), []fsa.State{f.meet(key[0], fsa.State(branch))})
			}
		},
	})
}

// pairAcceptor is the case of pairs, where a future is one row of bits. It is minimal (Heinz 2007, Lemma 21).
func pairAcceptor(b *fsa.Budget, pairs *FactorSet) fsa.Acceptor {
	next := slices.Clone(pairs.row(0))
	start := slices.Clone(next)
	start[0] &^= 1 // the empty factor
	return fsa.Unfold(b, fsa.Rule[uint64]{
		Start: start,
		Final: func([]uint64) bool { return true },
		Arcs: func(allowed []uint64, arc func(fsa.Symbol, []uint64)) {
			for d := range fsa.Bits(allowed).All() {
				for i, followers := range pairs.row(d) {
					next[i] = allowed[i] & followers
				}
				arc(fsa.Symbol(d-digit(0)), next)
			}
		},
	})
}

// futures numbers tries of the subsequences that may still occur. After a segment, what may occur is what could
// before, and could also after that segment: the meet of a trie with one of its branches.
type futures struct {
	tries fsa.Table[uint64] // branches: a label in the high half, the trie below it in the low
	pairs fsa.Table[fsa.State]
	met   []fsa.State // the meet of each pair
}

// anything is the trie below a subsequence of full length, on which the grammar sets no further bound.
const anything = fsa.NoState

// from numbers the part of a prefix tree that is below q, to the given depth.
func (f *futures) from(tree *fsa.Explicit, q fsa.State, depth int) fsa.State {
	if depth == 0 {
		return anything
	}
	var branches []uint64
	labels, targets := tree.Arcs(q)
	for i, label := range labels {
		branches = append(branches, uint64(label)<<32|uint64(f.from(tree, targets[i], depth-1)))
	}
	return f.tries.Intern(branches)
}

func (f *futures) meet(x, y fsa.State) fsa.State {
	x, y = min(x, y), max(x, y)
	if x == y || y == anything {
		return x
	}
	pair := f.pairs.Intern([]fsa.State{x, y})
	if int(pair) == len(f.met) {
		f.met = fsa.Push(f.pairs.Budget, f.met, anything)
		others := f.tries.Key(y)
		branches := make([]uint64, 0, len(others))
		for _, branch := range f.tries.Key(x) {
			for len(others) > 0 && others[0]>>32 < branch>>32 {
				others = others[1:]
			}
			if len(others) > 0 && others[0]>>32 == branch>>32 {
				branches = append(branches, branch>>32<<32|uint64(f.meet(fsa.State(branch), fsa.State(others[0]))))
			}
		}
		f.met[pair] = f.tries.Intern(branches)
	}
	return f.met[pair]
}
