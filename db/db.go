// Package db is phonodb as a library: one language's lexicon and grammars, in one file.
//
// A [DB] keeps no file open. Each call locks the file for a moment, so any number of goroutines and processes can share
// a database, and a call that changes it is durable when it returns. Words are strings, with or without spaces between
// their segments; the words that come back have spaces.
package db

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners/fsa"
)

// The errors to look for with [errors.Is].
var (
	ErrNoDatabase = store.ErrMissing
	ErrDamaged    = store.ErrDamaged
	ErrLocked     = store.ErrLocked
	ErrNoGrammar  = expr.ErrNoGrammar
	ErrNameInUse  = expr.ErrNameInUse
	ErrTooLarge   = fsa.ErrTooLarge
)

// The values that zero stands for in [Options].
const (
	DefaultMaxMemory = 4 << 30
	DefaultWait      = 20 * time.Second
)

// Options are a database's limits. The zero value is the usual ones.
type Options struct {
	// MaxMemory is the most bytes that fitting a learner or building an acceptor may take.
	MaxMemory int64
	// Wait bounds the wait for another process's lock. Waiting, if set, is called when one has lasted a second.
	Wait    time.Duration
	Waiting func()
}

// DB is a database. It is safe for concurrent use.
type DB struct {
	file      store.File
	maxMemory int64
}

// Open returns the database at a path, without touching the file. Feed, Learn, Define, Import and Merge create it.
func Open(path string, o Options) *DB {
	return &DB{store.File{Path: path, Wait: cmp.Or(o.Wait, DefaultWait), Waiting: o.Waiting},
		cmp.Or(o.MaxMemory, DefaultMaxMemory)}
}

// Path returns the database's path.
func (d *DB) Path() string { return d.file.Path }

// at returns another database, with the same options.
func (d *DB) at(path string) *DB {
	other := *d
	other.file.Path = path
	return &other
}

// creating returns the database for a command that may create it. Until then it reads as a new one.
func (d *DB) creating() *DB {
	creator := *d
	creator.file.Initial = expr.Initial
	return &creator
}

func (d *DB) view(read func(*store.Tx, *expr.Graph) error) error {
	return d.file.View(func(tx *store.Tx) error { return read(tx, expr.NewGraph(tx.Catalog)) })
}

func (d *DB) update(change func(*store.Tx, *expr.Graph) error) error {
	return d.file.Update(func(tx *store.Tx) error {
		g := expr.NewGraph(tx.Catalog)
		defer g.Tidy()
		return change(tx, g)
	})
}

// Advice for when memory runs out.
const (
	adviseBuilding  = "check, words, sample and compare work on the factored grammar without building it"
	adviseExploring = "check works on any grammar, and shorter words or a smaller view need less"
	adviseFitting   = "a smaller n or k, or a view, needs less"
)

// within runs work within the memory limit.
func (d *DB) within(subject, advice string, work func(*fsa.Budget) error) error {
	err := fsa.Within(d.maxMemory, work)
	if err == fsa.ErrTooLarge { // It has not been explained yet.
		return fmt.Errorf("%s: %w (--max-memory %s); %s", subject, err, humanize.IBytes(uint64(d.maxMemory)), advice)
	}
	return err
}

// snapshot returns some grammars as they are now, and their nodes.
func (d *DB) snapshot(need expr.Need, names ...string) (s *expr.Snapshot, nodes []*codec.Node, err error) {
	err = d.view(func(tx *store.Tx, g *expr.Graph) error {
		var roots []codec.NodeID
		for _, name := range names {
			node, err := d.lookup(g, name)
			if err != nil {
				return err
			}
			nodes, roots = append(nodes, node), append(roots, node.ID)
		}
		s, err = expr.Copy(d.file, tx, g, roots, need)
		return err
	})
	if err == nil {
		err = d.within("fitting a learner", adviseFitting, s.Prepare)
	}
	if err == nil {
		d.saveFits(s)
	}
	return s, nodes, err
}

// saveFits stores what a snapshot had to fit, if it can. A failure loses only the work.
func (d *DB) saveFits(s *expr.Snapshot) {
	if len(s.Refitted) == 0 || len(s.Lexicon.Segments) == 0 {
		return
	}
	if info, err := os.Stat(d.Path()); err != nil || info.Mode()&0o222 == 0 {
		return
	}
	hasty := d.at(d.Path())
	hasty.file.Wait, hasty.file.Initial = min(d.file.Wait, time.Second), nil
	for _, fitted := range s.Refitted {
		draft, err := store.NewDraft(hasty.file, s.Model(fitted), 0)
		if err != nil {
			return
		}
		_ = hasty.update(func(tx *store.Tx, g *expr.Graph) error {
			blob, err := draft.Publish(tx)
			if node := g.Node(fitted.ID); node != nil && node.Stored == nil &&
				g.Lexicon.Generation == s.Lexicon.Generation {
				keepFit(g, node, s.Model(fitted), blob)
			}
			return err
		})
	}
}
