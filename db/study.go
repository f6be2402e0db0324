package db

import (
	"fmt"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/codec/notation"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/phonodb/phonodb/learners/subregular"
)

// Target is a language to be studied, as its minimal acceptor over just the segments of its words.
type Target struct {
	db       *DB
	name     string
	acceptor *fsa.Explicit
	alphabet *phone.Alphabet
	features *phone.FeatureTable
}

// Target builds a grammar's language. The name may be "other.db:NAME".
func (d *DB) Target(reference string) (*Target, error) {
	in, name := d.locate(reference)
	s, nodes, err := in.snapshot(toBuild, name)
	if err != nil {
		return nil, err
	}
	t, err := d.target(reference, s.Working, func(b *fsa.Budget) *fsa.Explicit {
		return s.Compiler(b, expr.Building).Form(nodes[0], codec.OpMinimize)
	})
	if err == nil {
		t.features, err = s.Table(s.Features)
	}
	return t, err
}

// ReadTarget reads a language from an acceptor file. It uses the database's limits, and not its file.
func (d *DB) ReadTarget(in Input, o notation.ReadOptions) (*Target, error) {
	a, alphabet, err := d.readAcceptor(in, o)
	if err != nil {
		return nil, err
	}
	return d.target(in.name, alphabet, func(b *fsa.Budget) *fsa.Explicit { return fsa.Minimize(b, a) })
}

func (d *DB) target(name string, alphabet *phone.Alphabet, minimal func(*fsa.Budget) *fsa.Explicit) (*Target, error) {
	t := &Target{db: d, name: name}
	return t, d.within(name, adviseBuilding, func(b *fsa.Budget) error {
		a := minimal(b)
		t.alphabet = segmentsOn(a, alphabet)
		t.acceptor = fsa.Relabel(a, expr.Translation(alphabet, t.alphabet))
		return nil
	})
}

// Classify says which subregular classes the language is in.
func (t *Target) Classify(o subregular.Options) (results []subregular.Result, err error) {
	if most := phone.MaxWordLength; o.J < 0 || o.K < 0 || o.J > most || o.K > most {
		return nil, fmt.Errorf("--j and --k must be whole numbers from 0 to %d", most)
	}
	err = t.db.within(t.name, adviseBuilding, func(b *fsa.Budget) error {
		results = subregular.Classify(b, t.acceptor, t.alphabet, o)
		return nil
	})
	return results, err
}

// Trial says whether a learner finds the language from all its words of up to maxLength segments. See [learners.Trial].
// A nil feature table means that of the target's database.
func (t *Target) Trial(
	spec learners.Spec, features *phone.FeatureTable, maxLength int,
) (outcome learners.Outcome, err error) {
	if maxLength < 1 || maxLength > phone.MaxWordLength {
		return outcome, fmt.Errorf("--max-length %d: it must be from 1 to %d", maxLength, phone.MaxWordLength)
	}
	if features == nil {
		features = t.features
	}
	err = t.db.within(t.name, "a smaller --max-length needs less", func(b *fsa.Budget) error {
		if outcome, err = learners.Trial(b, spec, features, t.acceptor, t.alphabet, maxLength); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		return nil
	})
	return outcome, err
}
