package db

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/db/internal/runs"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners/phone"
)

// Damage is a fault in a database.
type Damage struct {
	// Part is what is damaged: "file", "lexicon", or a grammar.
	Part  string `json:"part"`
	Cause string `json:"cause"`
	// Repairable is true of what can be made again from the lexicon, and Repaired once it has been.
	Repairable bool `json:"repairable"`
	Repaired   bool `json:"repaired"`

	node codec.NodeID
}

// Verify checks the file's pages, every record's checksum, and the lexicon against its summary.
// With repair, where the lexicon is sound, it rebuilds damaged learners and drops damaged stored acceptors.
func (d *DB) Verify(repair bool) ([]Damage, error) {
	damage := []Damage{}
	var words *runs.Copy
	var total phone.Count
	err := d.file.Inspect(func(tx *store.Tx) (err error) {
		g := expr.NewGraph(tx.Catalog)
		check := func(part string, blob codec.Blob, node *codec.Node) {
			if err := tx.Verify(blob); err != nil {
				damage = append(damage, Damage{Part: part, Cause: store.Cause(err)})
				if node != nil && !node.Fixed {
					damage[len(damage)-1].Repairable, damage[len(damage)-1].node = true, node.ID
				}
			}
		}
		check("record of fed files", g.Lexicon.Ledger, nil)
		check("feature table", g.Features, nil)
		for _, node := range g.Nodes {
			if len(node.Features) > 0 {
				check("feature table of "+g.Title(node), node.Features, nil)
			}
			if node.Stored != nil {
				check(g.Title(node), node.Stored.Blob, node)
			}
		}
		if words, err = runs.Read(tx); err != nil {
			words, damage = nil, append(damage, Damage{Part: "lexicon", Cause: store.Cause(err)})
		}
		total = g.Lexicon.Total
		return nil
	})
	if errors.Is(err, ErrDamaged) {
		return []Damage{{Part: "file", Cause: store.Cause(err)}}, nil
	}
	if err != nil || words == nil {
		return damage, err
	}
	if cause := words.Inconsistency(total); cause != "" {
		return append(damage, Damage{Part: "lexicon", Cause: cause}), nil
	}
	if repair && slices.ContainsFunc(damage, func(fault Damage) bool { return fault.Repairable }) {
		err = d.repair(damage)
	}
	return damage, err
}

func (d *DB) repair(damage []Damage) error {
	err := d.update(func(tx *store.Tx, g *expr.Graph) error {
		for _, fault := range damage {
			if node := g.Node(fault.node); node != nil {
				if node.Stored = nil; node.Op == codec.OpLearner && node.Spec.Online() {
					if err := d.refit(tx, g, node); err != nil {
						return err
					}
				}
			}
		}
		return nil
	})
	for i := range damage {
		damage[i].Repaired = damage[i].Repairable && err == nil
	}
	return err
}

// Compact rewrites the file without its free pages, and returns its size before and after. Other commands wait.
func (d *DB) Compact() (before, after int64, err error) {
	before = fileSize(d.Path())
	err = d.file.Compact()
	return before, fileSize(d.Path()), err
}

// Backup writes a consistent, compact and verified copy, and returns its size. Only force lets it replace a file.
func (d *DB) Backup(path string, force bool) (size int64, err error) {
	if realPath(path) == realPath(d.Path()) {
		return 0, fmt.Errorf("%s is the database itself; name another file", path)
	}
	if _, err = os.Lstat(path); err == nil && !force {
		err = fs.ErrExist
	} else {
		err = d.file.Backup(path, force)
	}
	if errors.Is(err, fs.ErrExist) {
		return 0, fmt.Errorf("%s exists; name another file, or replace it with --force", path)
	}
	return fileSize(path), err
}

func fileSize(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
