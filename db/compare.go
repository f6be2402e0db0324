package db

import (
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Relation is how one language stands to another.
type Relation string

// The relations.
const (
	Equal    Relation = "equal"
	Subset   Relation = "subset"
	Superset Relation = "superset"
	Overlap  Relation = "overlap"
	Disjoint Relation = "disjoint"
)

// Comparison is how one grammar stands to another.
type Comparison struct {
	Relation Relation `json:"relation"`
	// Witnesses has, for each grammar that accepts a word which the other rejects, a shortest such word.
	// It is the empty word, ε, only if there is no other.
	Witnesses []Witness `json:"witnesses"`
}

// Witness is a word that only one grammar accepts.
type Witness struct {
	Grammar string `json:"grammar"`
	Word    string `json:"word"`
}

// Compare holds one grammar against another. Either may be "other.db:NAME". It explores only the states that it needs,
// and takes an intersection apart where its operands can answer for it.
func (d *DB) Compare(first, second string) (*Comparison, error) {
	references := []string{first, second}
	var snapshots [2]*expr.Snapshot
	var roots [2]*codec.Node
	for i, reference := range references {
		in, name := d.locate(reference)
		s, nodes, err := in.snapshot(expr.Need{}, name)
		if err != nil {
			return nil, err
		}
		snapshots[i], roots[i] = s, nodes[0]
	}
	alphabet := phone.SortedAlphabet(slices.Concat(snapshots[0].Working.Names(), snapshots[1].Working.Names())...)

	c := &Comparison{Witnesses: []Witness{}}
	return c, d.within("comparing "+first+" with "+second, adviseExploring, func(b *fsa.Budget) error {
		var sides [2]side
		for i, s := range snapshots {
			s.Working = alphabet
			sides[i] = newSide(b, s, roots[i])
		}
		var exceeds [2]bool
		for i := range sides {
			var w phone.Word
			if w, exceeds[i] = sides[i].beyond(b, sides[1-i]); exceeds[i] {
				c.Witnesses = append(c.Witnesses, Witness{references[i], alphabet.Spell(w)})
			}
		}
		c.Relation = map[[2]bool]Relation{
			{}: Equal, {false, true}: Subset, {true, false}: Superset, {true, true}: Overlap,
		}[exceeds]
		if c.Relation == Overlap && sides[0].avoids(b, sides[1]) {
			c.Relation = Disjoint
		}
		return nil
	})
}

// side is a grammar in a comparison: its acceptor, and the conjuncts that it is the intersection of.
type side struct {
	whole     fsa.Acceptor
	conjuncts []conjunct
}

type conjunct struct {
	fsa.Acceptor
	identity
}

// identity is equal for two conjuncts that surely have the same language.
type identity struct {
	node              codec.NodeID
	stamp             expr.Stamp
	backward, negated bool
}

func newSide(b *fsa.Budget, s *expr.Snapshot, root *codec.Node) side {
	compiler, stamps := s.Compiler(b, expr.Exploring), s.Stamps()
	result := side{whole: compiler.Term(expr.Term{Node: root})}
	for _, t := range s.Conjuncts(root) {
		result.conjuncts = append(result.conjuncts,
			conjunct{compiler.Term(t), identity{t.Node.ID, stamps[t.Node.ID], t.Backward, t.Negated}})
	}
	return result
}

// beyond returns a shortest word that s accepts and the other side does not, preferring any to the empty word.
func (s side) beyond(b *fsa.Budget, other side) (shortest phone.Word, found bool) {
	var unsure []fsa.Acceptor // the differences with the other's conjuncts that may not be empty
	for _, y := range other.conjuncts {
		if !s.surelyWithin(b, y) {
			unsure = append(unsure, fsa.Subtract(b, s.whole, y.Acceptor))
		}
	}
	if shortest, found = fsa.ShortestNonEmpty(b, fsa.Union(b, unsure...)); found {
		return shortest, true
	}
	return nil, fsa.Accepts(s.whole, nil) && !fsa.Accepts(other.whole, nil)
}

// surelyWithin reports whether one conjunct of s shows that y has all the non-empty words of s.
func (s side) surelyWithin(b *fsa.Budget, y conjunct) bool {
	return slices.ContainsFunc(s.conjuncts, func(x conjunct) bool { return x.identity == y.identity }) ||
		len(s.conjuncts) > 1 && slices.ContainsFunc(s.conjuncts, func(x conjunct) bool {
			_, exceeds := fsa.ShortestNonEmpty(b, fsa.Subtract(b, x.Acceptor, y.Acceptor))
			return !exceeds
		})
}

// avoids reports whether the two sides have no word in common.
func (s side) avoids(b *fsa.Budget, other side) bool {
	apart := func(x, y fsa.Acceptor) bool {
		_, shared := fsa.Shortest(b, fsa.Intersect(b, x, y))
		return !shared
	}
	for _, x := range s.conjuncts {
		if slices.ContainsFunc(other.conjuncts, func(y conjunct) bool { return apart(x.Acceptor, y.Acceptor) }) {
			return true
		}
	}
	return len(s.conjuncts)+len(other.conjuncts) > 2 && apart(s.whole, other.whole)
}
