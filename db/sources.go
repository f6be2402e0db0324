package db

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/runs"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/outfile"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
)

// SourceState is how the file of a source is now.
type SourceState = source.State

// The states of a source.
const (
	SourceUnchanged = source.Unchanged
	SourceGrown     = source.Grown
	SourceChanged   = source.Edited
	SourceGone      = source.Gone
)

// Source is something that was fed or merged.
type Source struct {
	// Path names it to [DB.Undo]. A file that is gone, and whose path another has taken, has # and a number after it.
	Path string `json:"path"`
	// Layout is how it was read: a format, "database" for one that was merged, or "streams" for all that was piped in.
	Layout string `json:"layout"`
	Lines  int    `json:"lines"`
	// Words is the number of words that it gave, whatever their counts.
	Words int64       `json:"words"`
	State SourceState `json:"state"`
}

// PipedSource is the path under which [DB.Sources] lists all the words that came from streams.
const PipedSource = "standard input"

// Sources lists what was fed and merged, oldest first. It reads each file, to tell how it is now.
func (d *DB) Sources() (sources []Source, err error) {
	var stored *codec.Ledger
	var piped int64
	var words map[codec.Source]int64
	err = d.within("listing the sources", adviseLexicon, func(b *fsa.Budget) error {
		return d.view(func(tx *store.Tx, g *grammar.Graph) (err error) {
			if stored, err = tx.Ledger(); err != nil {
				return err
			}
			piped = g.Lexicon.Piped
			if slices.ContainsFunc(stored.Files, func(f codec.File) bool { return f.Untallied }) {
				words, err = entriesBySource(b, tx)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	sources, ledger := []Source{}, source.NewLedger(stored.Files)
	for _, f := range ledger.All() {
		if err := d.file.Context.Err(); err != nil {
			return nil, err
		}
		s := Source{Layout: wordlist.Name(f.Position.Layout), Lines: f.Lines(), Words: f.Words}
		if f.Untallied {
			s.Words = words[f.Source]
		}
		if f.Tail != nil {
			s.Words += f.Tail.Words
		}
		if f.Piped {
			piped += s.Words
			continue
		}
		s.State, s.Path = ledger.StateOf(f)
		if s.State == SourceGone && f.Displaced {
			s.Path = numberedPath(f)
		}
		sources = append(sources, s)
	}
	for _, shard := range stored.Shards {
		if shard.Via == 0 && shard.Path != "" {
			sources = append(sources, Source{Path: shard.Path, Layout: "database", Words: shard.Words, State: d.stateOfShard(shard)})
		}
	}
	if piped > 0 {
		sources = append(sources, Source{Path: PipedSource, Layout: "streams", Words: piped, State: SourceGone})
	}
	return sources, nil
}

// entriesBySource stands in for the number of words that each file gave, which format 1 did not record.
func entriesBySource(b *fsa.Budget, tx *store.Tx) (map[codec.Source]int64, error) {
	lexicon, err := runs.Read(b, tx)
	if err != nil {
		return nil, err
	}
	entries := map[codec.Source]int64{}
	for e := range lexicon.Entries() {
		entries[e.Source]++
	}
	return entries, nil
}

func numberedPath(f *codec.File) string { return fmt.Sprintf("%s#%d", f.Path, f.Source) }

func (d *DB) stateOfShard(shard codec.Shard) SourceState {
	state := SourceChanged
	err := d.at(shard.Path).view(func(_ *store.Tx, g *grammar.Graph) error {
		if g.Lexicon.Generation == shard.Generation {
			state = SourceUnchanged
		}
		return nil
	})
	if errors.Is(err, ErrNoDatabase) {
		return SourceGone
	}
	return state
}

// findFile returns the source that a file holds, or else the one that was last seen under its name, or nil.
func findFile(stored *codec.Ledger, name string) *codec.File {
	ledger, path := source.NewLedger(stored.Files), outfile.RealPath(name)
	for _, f := range ledger.All() {
		if numberedPath(f) == path {
			return f
		}
	}
	if file, err := source.Open(name, path); err == nil {
		defer file.Close()
		verdict, err := ledger.Identify(file, false)
		if err == nil && verdict.Source != nil && (verdict.Source.Path == path || verdict.Relation == source.Changed) {
			return verdict.Source
		}
	}
	if f := ledger.At(path); f != nil {
		return f
	}
	// A file that has moved is still known by its first name, until another has that.
	var moved []*codec.File
	for _, f := range ledger.All() {
		if f.FirstPath == path {
			moved = append(moved, f)
		}
	}
	if _, err := os.Stat(path); err != nil && len(moved) == 1 {
		return moved[0]
	}
	return nil
}

// fedAs returns the source that a file is, and how the file is now, or nil if it was never fed.
func (d *DB) fedAs(name string) (fed *codec.File, state SourceState, err error) {
	stored, err := d.ledger()
	if err == nil {
		fed = findFile(stored, name)
	}
	if fed != nil {
		state, _ = source.NewLedger(stored.Files).StateOf(fed)
	}
	return fed, state, err
}
