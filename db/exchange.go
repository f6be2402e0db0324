package db

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/codec/notation"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Import stores the acceptor in a [File] or a [Stream] under a name.
func (d *DB) Import(name string, in Input, o notation.ReadOptions, force bool) (*Made, error) {
	d = d.creating()
	if err := d.view(func(_ *store.Tx, g *expr.Graph) error { return g.Free(name, 0, true) }); err != nil {
		return nil, err
	}
	a, alphabet, err := d.readAcceptor(in, o)
	if err != nil {
		return nil, err
	}
	publish, err := d.draftAcceptor(a, alphabet)
	if err != nil {
		return nil, err
	}
	made, err := d.bind(name, force, func(tx *store.Tx, g *expr.Graph) (*codec.Node, error) {
		stored, err := publish(tx)
		text := "from " + filepath.Base(in.name)
		return g.Add(&codec.Node{Op: codec.OpAcceptor, Text: text, Fixed: true, Segments: alphabet.Names(),
			Stored: stored}), err
	})
	numeric := !slices.ContainsFunc(alphabet.Names(), func(s string) bool {
		return strings.Trim(s, "0123456789") != ""
	})
	if a.Finals.Len() == 0 {
		made.Remarks = append(made.Remarks, in.name+" has no final state, so it accepts no word")
	} else if numeric && alphabet.Len() > 0 && o.Symbols == nil {
		made.Remarks = append(made.Remarks, "its segments are all numbers; if they stand for others, give --symbols")
	}
	return made, err
}

// readAcceptor reads an acceptor, and numbers the segments on its arcs by spelling.
func (d *DB) readAcceptor(in Input, o notation.ReadOptions) (a *fsa.Explicit, sorted *phone.Alphabet, err error) {
	r, file, err := in.open()
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	err = d.within(in.name, "raise the limit", func(b *fsa.Budget) error {
		read, alphabet, err := notation.Read(b, r, in.name, o)
		if err != nil {
			return err
		}
		sorted = segmentsOn(read, alphabet)
		a = fsa.Relabel(read, expr.Translation(alphabet, sorted))
		return nil
	})
	return a, sorted, err
}

// segmentsOn returns the segments that are on an acceptor's arcs, numbered by spelling.
func segmentsOn(a *fsa.Explicit, alphabet *phone.Alphabet) *phone.Alphabet {
	var names []string
	for s := range fsa.Used(a.Symbols, alphabet.Len()).All() {
		names = append(names, alphabet.Name(phone.Segment(s)))
	}
	return phone.SortedAlphabet(names...)
}

// Acceptor builds the whole of a grammar's acceptor, trim, or reads it if it is stored. The alphabet spells its symbols.
func (d *DB) Acceptor(name string) (a *fsa.Explicit, alphabet *phone.Alphabet, err error) {
	s, nodes, err := d.snapshot(toBuild, name)
	if err != nil {
		return nil, nil, err
	}
	err = d.within(name, adviseBuilding, func(b *fsa.Budget) error {
		a = s.Compiler(b, expr.Building).Form(nodes[0], nodes[0].Op)
		return nil
	})
	return a, s.Working, err
}

// Export writes a grammar's acceptor in another tool's notation.
func (d *DB) Export(name string, w io.Writer, o notation.WriteOptions) error {
	a, alphabet, err := d.Acceptor(name)
	if o.Name = name; err == nil && len(a.Start) > 1 && (o.Format == "" || o.Format == "att") {
		err = d.within(name, adviseBuilding, func(b *fsa.Budget) error { a = fsa.OneStart(b, a); return nil })
	}
	if err != nil {
		return err
	}
	return notation.Write(w, a, alphabet, o)
}
