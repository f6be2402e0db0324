package db

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/db/internal/runs"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Naming says what to call the result of a command.
type Naming struct {
	// As is the name, if it is not to be the usual one.
	As string
	// Force lets it take the name from another grammar.
	Force bool
}

// Made is a grammar that a command has just made, and anything that its user should know.
type Made struct {
	Info
	Remarks []string `json:"remarks,omitempty"`
}

// tableChoice is the feature table for a new grammar: one that the user gives now, or else the database's.
type tableChoice struct {
	table *phone.FeatureTable // nil for the built-in one
	data  []byte
	given bool
}

func chooseTable(tx *store.Tx, given *phone.FeatureTable) (c tableChoice, err error) {
	if c.table, c.given = given, given != nil; !c.given {
		c.table, err = readTable(tx, tx.Catalog.Features)
	}
	if c.table != nil && err == nil {
		c.data, err = codec.Marshal(c.table)
	}
	return c, err
}

// blob stands for the table in a node that is not stored yet.
func (c tableChoice) blob() codec.Blob {
	if c.table == nil {
		return nil
	}
	return codec.Blob{{Size: len(c.data), Sum: codec.Checksum(c.data)}}
}

// store returns the table's record. A table that the user gave becomes the database's; older grammars keep theirs.
func (c tableChoice) store(tx *store.Tx) (codec.Blob, error) {
	current, err := tx.Bytes(tx.Catalog.Features)
	if c.table == nil || err != nil {
		return nil, err
	}
	if bytes.Equal(current, c.data) {
		return tx.Catalog.Features, nil
	}
	blob := codec.Blob{tx.Add(c.data)}
	if c.given {
		tx.Catalog.Features = blob
	}
	return blob, nil
}

// Learn adds a learner, named after its kind, which catches up from the lexicon and then follows it.
// If a feature table is given, the database keeps it for this and later grammars.
func (d *DB) Learn(spec learners.Spec, features *phone.FeatureTable, naming Naming) (*Made, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	d, name, node := d.creating(), cmp.Or(naming.As, spec.Kind), &codec.Node{Op: codec.OpLearner, Spec: &spec}
	var choice tableChoice
	var words *runs.Copy
	var before codec.Lexicon
	err := d.view(func(tx *store.Tx, g *expr.Graph) (err error) {
		if choice, err = chooseTable(tx, features); spec.UsesFeatures() {
			node.Features = choice.blob()
		}
		if err = cmp.Or(err, g.Free(name, expr.Identify(node), naming.Force)); err == nil {
			before = g.Lexicon
			words, err = runs.Read(tx)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := spec.View.Check(words.Alphabet, choice.table); err != nil {
		return nil, err
	}
	model, draft, err := d.fit(spec, choice.table, words)
	if err != nil {
		return nil, err
	}

	made := &Made{Remarks: remarksOn(model)}
	return made, d.update(func(tx *store.Tx, g *expr.Graph) error {
		table, err := choice.store(tx)
		if spec.UsesFeatures() {
			node.Features = table
		}
		blob, unpublished := draft.Publish(tx)
		if err = cmp.Or(err, unpublished); err != nil {
			return err
		}
		node := g.Add(node)
		if err := g.Bind(name, node, naming.Force); err != nil {
			return err
		}
		if node.Stored == nil && g.Lexicon.Generation == before.Generation {
			keepFit(g, node, model, blob)
		} else if node.Stored == nil && spec.Online() && blob.Size() < largestOnlineState {
			err = d.refit(tx, g, node) // A feed has come between. Unless it catches up now, it never will.
		}
		made.Info = describe(g, name, node)
		made.Tier = model.Tier()
		return err
	})
}

func (d *DB) fit(
	spec learners.Spec, table *phone.FeatureTable, words *runs.Copy,
) (*learners.Model, *store.Draft, error) {
	model, err := learners.New(spec, table)
	if err == nil {
		err = d.within(spec.String(), adviseFitting, func(b *fsa.Budget) error {
			return expr.Fit(b, model, spec, words, words.Lexicon)
		})
	}
	if err != nil {
		return nil, nil, err
	}
	draft, err := store.NewDraft(d.file, model, 0)
	return model, draft, err
}

// refit makes a learner's state anew from the lexicon, within a transaction.
func (d *DB) refit(tx *store.Tx, g *expr.Graph, node *codec.Node) error {
	words, err := runs.Read(tx)
	if err != nil {
		return err
	}
	model, err := newModel(tx, node)
	if err != nil {
		return err
	}
	err = d.within(g.Title(node), adviseFitting, func(b *fsa.Budget) error {
		return expr.Fit(b, model, *node.Spec, words, words.Lexicon)
	})
	if err != nil {
		return err
	}
	blob, err := store.Put(tx, model)
	keepFit(g, node, model, blob)
	return err
}

// keepFit records a model that is fitted to the graph's present lexicon.
func keepFit(g *expr.Graph, node *codec.Node, model *learners.Model, blob codec.Blob) {
	node.Stored = expr.StoredModel(blob, model)
	node.Stored.Stamp, node.Stored.Changed = g.Stamps()[node.ID].Value(), g.Lexicon.Fed
}

// glance is the memory that a question gets if its answer is only a courtesy.
const glance = 32 << 20

func remarksOn(model *learners.Model) (remarks []string) {
	alphabet := phone.NewAlphabet(model.Segments...)
	if alphabet.Len() == 0 {
		return []string{"the lexicon is empty, so it will learn from the words that you feed"}
	}
	_ = fsa.Within(glance, func(b *fsa.Budget) error {
		forbidden := fsa.Complement(b, model.Acceptor(b, alphabet, false), alphabet.Len())
		if _, forbids := fsa.ShortestNonEmpty(b, forbidden); !forbids {
			remarks = append(remarks, "it forbids nothing: any sequence of the lexicon's segments is accepted")
		}
		return nil
	})
	return append(remarks, remarkFeatureless(model.Featureless())...)
}

func remarkFeatureless(segments []string) []string {
	if len(segments) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("no features for %s: each is a class of its own; give a table with --features",
		strings.Join(segments, " "))}
}
