package store

import (
	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/learners/phone"
)

// ViewGraph is [File.View], with the catalog's expressions.
func (f File) ViewGraph(read func(*Tx, *grammar.Graph) error) error {
	return f.View(func(tx *Tx) error { return read(tx, grammar.NewGraph(tx.Catalog)) })
}

// UpdateGraph is [File.Update], with the catalog's expressions. It drops whatever the change has made stale.
func (f File) UpdateGraph(change func(*Tx, *grammar.Graph) error) error {
	return f.Update(func(tx *Tx) error {
		g := grammar.NewGraph(tx.Catalog)
		defer g.Tidy()
		return change(tx, g)
	})
}

// Table returns a feature table, or nil for the built-in one.
func (tx *Tx) Table(blob codec.Blob) (*phone.FeatureTable, error) {
	if len(blob) == 0 {
		return nil, nil
	}
	table := new(phone.FeatureTable)
	return table, Get(tx, blob, table)
}
