package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/runs"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/outfile"
	"github.com/phonodb/phonodb/learners/fsa"
)

// Shard is another database's lexicon.
type Shard struct {
	Words *runs.Copy

	name    string
	lexicon codec.Lexicon
	ledger  *codec.Ledger
}

// ReadShard copies the lexicon of a transaction's database.
func ReadShard(b *fsa.Budget, tx *store.Tx, name string) (s *Shard, err error) {
	s = &Shard{name: name, lexicon: tx.Catalog.Lexicon}
	if s.ledger, err = tx.Ledger(); err != nil {
		return nil, err
	}
	s.Words, err = runs.Read(b, tx)
	return s, err
}

// ErrMerged says that a shard has been merged before, just as it is.
var ErrMerged = errors.New("it is already merged")

// MergeInto adds the shard's entries and its sources, unless that would count something twice.
func (s *Shard) MergeInto(b *fsa.Budget, tx *store.Tx, g *grammar.Graph) ([]Gain, error) {
	ledger, err := tx.Ledger()
	if err != nil {
		return nil, err
	}
	if err := s.checkApart(ledger, g.Lexicon.Origin); err != nil {
		return nil, err
	}
	// What the shard had from streams gets a source of its own, so that the merge can be taken back.
	first := ledger.LastSource() + 1
	renumber := func(id codec.Source) codec.Source { return first + id }
	s.enter(ledger, renumber)
	if err := tx.PutLedger(ledger); err != nil {
		return nil, err
	}
	if err := mergeSpelling(&g.Lexicon, g.Lexicon.Segments, s.lexicon.Spelling, s.lexicon.Segments); err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	g.Lexicon.Fed += s.lexicon.Fed
	b.Spend(2 * s.Words.Size()) // the new runs, and bbolt's copy of them
	in, err := newIntake(tx, g, b.Left())
	if err != nil {
		return nil, err
	}
	err = in.pour(s.Words, func(e codec.Entry) (codec.Source, bool) {
		b.Check()
		return renumber(e.Source), true
	})
	if err != nil {
		return nil, err
	}
	return in.close()
}

func (s *Shard) enter(ledger *codec.Ledger, renumber func(codec.Source) codec.Source) {
	origin, taken := s.lexicon.Origin, map[string]bool{}
	for _, f := range ledger.Files {
		taken[f.Path] = taken[f.Path] || !f.Displaced
	}
	for _, f := range s.ledger.Files {
		f = f.Renumbered(renumber)
		f.Via, f.Displaced = origin, f.Displaced || taken[f.Path]
		ledger.Files = append(ledger.Files, f)
	}
	for _, inner := range s.ledger.Shards {
		inner.Via = origin
		if inner.Source != 0 {
			inner.Source = renumber(inner.Source)
		}
		ledger.Shards = append(ledger.Shards, inner)
	}
	ledger.Shards = append(ledger.Shards, codec.Shard{Origin: origin, Generation: s.lexicon.Generation,
		Path: outfile.RealPath(s.name), Source: renumber(0), Words: s.lexicon.Fed})
}

// checkApart returns an error if the shard has anything that a lexicon with the given ledger and origin has too.
func (s *Shard) checkApart(ledger *codec.Ledger, origin uint64) error {
	refuse := func(why string) error {
		return fmt.Errorf(
			"%s %s, so words would be counted twice; merge shards that do not overlap into a new database",
			s.name,
			why,
		)
	}
	merged := map[uint64]codec.Shard{}
	for _, known := range ledger.Shards {
		merged[known.Origin] = known
	}
	if known, ok := merged[s.lexicon.Origin]; ok && known.Generation == s.lexicon.Generation {
		return ErrMerged
	} else if ok && known.Via == 0 && known.Path != "" {
		return advice.Errorf("%s has changed since it was merged, so words would be counted twice; take it back with %s, and merge it again",
			s.name, advice.Run("Undo", known.Path))
	} else if ok {
		return refuse("has changed since it was merged")
	}
	for _, part := range append([]codec.Shard{{Origin: s.lexicon.Origin}}, s.ledger.Shards...) {
		if part.Origin == origin {
			return refuse("holds a copy of the destination")
		}
		if _, ok := merged[part.Origin]; ok {
			return refuse("holds a shard that the destination has too")
		}
	}
	fed := map[fileKey]bool{}
	for i := range ledger.Files {
		for _, key := range keysOf(&ledger.Files[i]) {
			fed[key] = true
		}
	}
	for i := range s.ledger.Files {
		if slices.ContainsFunc(keysOf(&s.ledger.Files[i]), func(key fileKey) bool { return fed[key] }) {
			return refuse("was fed " + s.ledger.Files[i].Path + ", as the destination was")
		}
	}
	ours, theirs := source.NewLedger(ledger.Files), source.NewLedger(s.ledger.Files)
	if moved := cmp.Or(ours.LostTo(theirs), theirs.LostTo(ours)); moved != nil {
		return refuse("and the destination were both fed the file that was at " + moved.Path)
	}
	return nil
}

// fileKey is something that two databases, perhaps on different machines, have in common if they were fed one file.
type fileKey struct {
	name string
	sum  uint64
	size int64
}

// keysOf returns the ways to know a file: by its path and its first record, be there more of it or less; by its name
// and its text; and as the very same file under another name.
func keysOf(f *codec.File) []fileKey {
	if f.Piped {
		return nil
	}
	name, text := source.PlainName(f.Path), f.Extent()
	keys := []fileKey{{f.Path, f.Position.Head, -1}, {f.FirstPath, f.Position.Head, -1}, {name, text.Sum, text.Length}}
	if f.Stamp.Identity != 0 {
		keys = append(keys, fileKey{"", f.Stamp.Identity ^ f.Position.Head, -1})
	}
	return keys
}
