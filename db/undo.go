package db

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/ingest"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/outfile"
	"github.com/phonodb/phonodb/learners/fsa"
)

// Undo takes back all that one of the [DB.Sources] added, even if it has since been changed, moved or deleted, or all
// that the files under a folder did. It can then be fed or merged anew.
func (d *DB) Undo(path string) (*Forgotten, error) {
	return d.remove(func(_ *fsa.Budget, tx *store.Tx, g *grammar.Graph) (func(codec.Entry) bool, error) {
		ledger, err := tx.Ledger()
		if err != nil {
			return nil, err
		}
		var doomed []codec.Source
		broken := map[uint64]bool{}
		undone, err := findSource(ledger, path)
		if err != nil {
			return nil, err
		}
		if path == PipedSource {
			doomed, g.Lexicon.Piped = append(doomed, 0), 0
		}
		ledger.Files = slices.DeleteFunc(ledger.Files, func(f codec.File) bool {
			goes := undone.files[f.Source] || undone.shard != 0 && f.Via == undone.shard || path == PipedSource && f.Piped
			if goes {
				doomed, broken[f.Via] = append(doomed, f.Sources()...), true
			}
			return goes
		})
		for i, shard := range ledger.Shards {
			if broken[shard.Origin] { // It is no longer merged as it was.
				ledger.Shards[i].Generation = 0
			}
		}

		ledger.Shards = slices.DeleteFunc(ledger.Shards, func(s codec.Shard) bool {
			goes := undone.shard != 0 && (s.Origin == undone.shard || s.Via == undone.shard)
			if goes && s.Source != 0 {
				doomed = append(doomed, s.Source)
			}
			return goes
		})
		return ingest.FromSources(doomed), tx.PutLedger(ledger)
	})
}

// foundSource is the numbers of some files, or the origin of a shard, or neither for the streams.
type foundSource struct {
	files map[codec.Source]bool
	shard uint64
}

func findSource(stored *codec.Ledger, name string) (foundSource, error) {
	if name == PipedSource {
		return foundSource{}, nil
	}
	path := outfile.RealPath(name)
	for _, shard := range slices.Backward(stored.Shards) {
		if shard.Path == path && shard.Via == 0 {
			return foundSource{shard: shard.Origin}, nil
		}
	}
	if f := findFile(stored, name); f != nil {
		return foundSource{files: map[codec.Source]bool{f.Source: true}}, nil
	}
	under := map[codec.Source]bool{}
	for _, f := range stored.Files {
		if source.IsUnder(cmp.Or(f.Link, f.Path), path) {
			under[f.Source] = true
		}
	}
	if len(under) > 0 && name != "" {
		return foundSource{files: under}, nil
	}

	for _, f := range slices.Backward(stored.Files) {
		if filepath.Base(f.Path) == filepath.Base(path) && !f.Piped {
			if f.Displaced {
				f.Path = numberedPath(&f)
			}
			return foundSource{}, fmt.Errorf("%s is not recorded as fed; did you mean %s?", name, f.Path)
		}
	}
	return foundSource{}, advice.Errorf("%s is not recorded as fed or merged; %s lists what is", name, advice.Run("Sources", ""))
}
