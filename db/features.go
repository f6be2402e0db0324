package db

import (
	"bytes"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/learners/phone"
)

// SetFeatures makes a table the database's, for all that studies the lexicon and for later grammars.
func (d *DB) SetFeatures(table *phone.FeatureTable) error {
	return d.update(func(tx *store.Tx, _ *grammar.Graph) error {
		choice, err := chooseTable(tx, table)
		if err == nil {
			_, err = choice.store(tx)
		}
		return err
	})
}

// tableChoice is the feature table for a new grammar: one that the user gives now, or else the database's.
type tableChoice struct {
	table *phone.FeatureTable // nil for the built-in one
	data  []byte
	given bool
}

func chooseTable(tx *store.Tx, given *phone.FeatureTable) (c tableChoice, err error) {
	c.table, c.given = given, given != nil
	if !c.given {
		c.table, err = tx.Table(tx.Catalog.Features)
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
