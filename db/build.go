package db

import (
	"fmt"
	"math"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// worthReading is the size in bytes past which a stored acceptor takes longer to read than its expression to explore.
const worthReading = 64 << 20

// What a snapshot needs in order to explore a grammar's acceptor, and to build it.
var (
	toExplore = expr.Need{Built: worthReading, BuiltOnly: true}
	toBuild   = expr.Need{Built: math.MaxInt, BuiltOnly: true}
)

// Minimize builds and stores, in place, a grammar's tail-canonical acceptor: the smallest deterministic one.
// The learners under it go on learning. A feed drops the stored acceptor, and the name keeps its meaning.
func (d *DB) Minimize(name string, naming Naming) (*Made, error) {
	return d.build(codec.OpMinimize, name, naming)
}

// MinimizeHead is like [DB.Minimize], for the head-canonical acceptor: the smallest backward-deterministic one.
func (d *DB) MinimizeHead(name string, naming Naming) (*Made, error) {
	return d.build(codec.OpHead, name, naming)
}

// Determinize is like [DB.Minimize], for a deterministic acceptor that need not be the smallest.
func (d *DB) Determinize(name string, naming Naming) (*Made, error) {
	return d.build(codec.OpDeterminize, name, naming)
}

// Reverse turns a grammar, in place, into that of its words written backward. The learners under it go on learning.
// It stores the reversed acceptor if that is small; a large one stays factored.
func (d *DB) Reverse(name string, naming Naming) (*Made, error) {
	return d.build(codec.OpReverse, name, naming)
}

// mostReversedArcs bounds the acceptor that Reverse builds without being asked to.
const mostReversedArcs = 1 << 20

func (d *DB) build(op codec.Op, name string, naming Naming) (*Made, error) {
	as, force := naming.inPlace(name)
	need := toBuild
	if op == codec.OpReverse {
		need = toExplore
	}
	s, nodes, err := d.snapshot(need, name)
	if err != nil {
		return nil, err
	}
	operand, node := nodes[0], s.Apply(op, nodes[0])
	if operand.Op != codec.OpAcceptor {
		if err := s.Free(as, node.ID, force); err != nil {
			return nil, err
		}
	}

	var built *fsa.Explicit
	if node.Stored == nil && (node.Op == op || expr.IsForm(op)) {
		err = d.within(name, adviseBuilding, func(b *fsa.Budget) error {
			if op != codec.OpReverse {
				built = s.Compiler(b, expr.Building).Form(operand, node.Op)
				return nil
			}
			built = fsa.BuildUpTo(b, s.Compiler(b, expr.Exploring).Mirror(operand), mostReversedArcs)
			if built != nil && operand.Op != codec.OpAcceptor {
				built = fsa.Trim(b, built)
			}
			return nil
		})
	}
	if err != nil && (op != codec.OpReverse || operand.Op == codec.OpAcceptor) {
		return nil, err
	}
	publish, err := d.draftAcceptor(built, s.Working)
	if err != nil {
		return nil, err
	}

	stamp := s.Stamps()[operand.ID].Value()
	return d.bind(as, force, func(tx *store.Tx, g *expr.Graph) (*codec.Node, error) {
		if now, err := g.Lookup(name); err != nil || now.ID != operand.ID {
			return nil, fmt.Errorf("another process redefined %s meanwhile; try again", name)
		}
		stored, err := publish(tx)
		if operand.Op == codec.OpAcceptor { // There is no expression to go back to.
			return g.Add(&codec.Node{Op: codec.OpAcceptor, Text: operand.Text, Fixed: true, Segments: operand.Segments,
				Stored: stored}), err
		}
		node := g.Apply(op, g.Node(operand.ID))
		if stored != nil {
			node.Stored, stored.Stamp = stored, stamp
		}
		return node, err
	})
}

// draftAcceptor begins to store an acceptor, which may be nil, and returns the way to finish within a transaction.
func (d *DB) draftAcceptor(a *fsa.Explicit, alphabet *phone.Alphabet) (func(*store.Tx) (*codec.Stored, error), error) {
	if a == nil {
		return func(*store.Tx) (*codec.Stored, error) { return nil, nil }, nil
	}
	stored, size := expr.StoredAcceptor(nil, a), 6*a.NumArcs()+5*a.NumStates()+4*len(a.Start)+16*alphabet.Len()+128
	draft, err := store.NewDraft(d.file, &codec.Acceptor{Segments: alphabet.Names(), Acceptor: a}, size)
	return func(tx *store.Tx) (_ *codec.Stored, err error) {
		stored.Blob, err = draft.Publish(tx)
		return stored, err
	}, err
}
