package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/runs"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// LargestOnlineState is the most bytes of state that a feed keeps up.
// An online learner whose state passes this size, as one of 9-grams can, is left to be refitted when it is next used.
// So neither a feed's memory nor a checkpoint's cost grows with the lexicon.
const (
	LargestOnlineState  = 8 << 20
	largestOnlineMemory = 8 * LargestOnlineState
)

// Gain is what a change to the lexicon did to a learner.
type Gain struct {
	Name string `json:"name"`
	// Deferred is true of a learner that will be refitted when it is next used. Nothing more is known of it.
	Deferred bool          `json:"deferred,omitempty"`
	Size     learners.Size `json:"size"`
	// Change is the growth of its size, which is negative for a loss.
	Change int `json:"change"`
}

// intake adds words to the lexicon and to the online learners, within one transaction.
type intake struct {
	tx       *store.Tx
	graph    *grammar.Graph
	alphabet *phone.Alphabet
	runs     *runs.Writer
	memory   int64
	updated  []*updatedLearner
}

// updatedLearner is a learner during an intake. Its model is nil if it is not being kept up.
type updatedLearner struct {
	node    *codec.Node
	model   *learners.Model
	changed int64
}

func newIntake(tx *store.Tx, g *grammar.Graph, memory int64) (in *intake, err error) {
	in = &intake{tx: tx, graph: g, memory: memory, alphabet: phone.NewAlphabet(g.Lexicon.Segments...)}
	for _, node := range g.Learners() {
		p := &updatedLearner{node: node, changed: g.Lexicon.Fed}
		in.updated = append(in.updated, p)
		resumes := in.alphabet.Len() > 0
		if !node.Spec.Online() || resumes && (node.Stored == nil || node.Stored.Blob.Size() > LargestOnlineState) {
			continue
		}
		table, err := tx.Table(node.Features)
		if err == nil {
			p.model, err = learners.New(*node.Spec, table)
		}
		if err == nil && resumes {
			p.changed, err = node.Stored.Changed, store.Get(tx, node.Stored.Blob, p.model)
		}
		if err != nil {
			return nil, err
		}
	}
	in.runs, err = runs.NewWriter(tx)
	return in, err
}

// add takes in a batch, whose segments it renumbers. number gives the stored number of a source.
func (in *intake) add(b *batch, number func(codec.Source) codec.Source) error {
	lexicon := &in.graph.Lexicon
	for _, count := range b.Counts {
		lexicon.Total += count
		if lexicon.Total > phone.MaxCount {
			return ErrTooMany
		}
	}
	numbers := make([]phone.Segment, len(b.segments))
	for s := range b.Words.Used(len(b.segments)).All() {
		var err error
		if numbers[s], err = in.alphabet.Intern(b.segments[s]); err != nil {
			return fmt.Errorf("%s would be one segment too many: %w; check how the words are cut", b.segments[s], err)
		}
	}
	b.Words.Renumber(numbers)
	b.segments = in.alphabet.Names()
	sources := fsa.Make[codec.Source](nil, len(b.sources))
	for i, id := range b.sources {
		if i > 0 && id == b.sources[i-1] {
			sources[i] = sources[i-1]
		} else {
			sources[i] = number(id)
		}
	}
	byOrigin := func(i, j uint32) int { return cmp.Or(cmp.Compare(sources[i], sources[j]), b.CompareNotes(i, j)) }
	taught := make(chan struct{})
	go func() {
		defer close(taught)
		for _, p := range in.updated {
			p.learn(b, in.alphabet, lexicon.Fed, min(largestOnlineMemory, in.memory/2))
		}
	}()
	err := in.runs.Add(func(yield func(codec.Entry) bool) {
		entry, order := codec.Entry{}, b.Words.Order(len(b.segments), byOrigin)
		counts := phone.Permute(b.Counts, order)
		for i, w := range b.Words.Permuted(order) {
			entry.Note = b.Note(int(order[i]))
			entry.Key, entry.Count = codec.AppendKey(entry.Key[:0], w), counts[i]
			entry.Source = sources[order[i]]
			if !yield(entry) {
				return
			}
		}
	})
	<-taught
	lexicon.Fed += b.fed
	return err
}

func (p *updatedLearner) learn(b *batch, alphabet *phone.Alphabet, fed, memory int64) {
	if p.model == nil {
		return
	}
	err := fsa.Within(memory, func(budget *fsa.Budget) error {
		observe := p.model.Observer(budget, alphabet)
		if observe == nil {
			return errors.ErrUnsupported
		}
		for i := range b.Words.Len() {
			if observe(b.Words.At(i)) {
				p.changed = fed
				if len(b.after) > 0 {
					p.changed += b.after[i]
				}
			}
		}
		return nil
	})
	if err != nil {
		p.model = nil
	}
}

// pour takes in another lexicon's entries, under the sources that admit gives to those that it lets in.
func (in *intake) pour(from *runs.Copy, admit func(codec.Entry) (codec.Source, bool)) error {
	var b batch
	var w phone.Word
	flush := func() error {
		defer b.reset()
		b.segments = from.Alphabet().Names()
		return in.add(&b, func(id codec.Source) codec.Source { return id })
	}
	for entry := range from.Entries() {
		if source, ok := admit(entry); ok {
			w = codec.AppendWord(w[:0], entry.Key)
			b.Add(w, entry.Note, entry.Count)
			b.sources = append(b.sources, source)
		}
		if b.isFull(in.memory) {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// close begins a new generation, which makes stale all that was not kept up.
func (in *intake) close() (gains []Gain, err error) {
	lexicon := &in.graph.Lexicon
	lexicon.Segments, lexicon.Generation = in.alphabet.Names(), rand.Uint64()|1
	if lexicon.Origin == 0 && in.alphabet.Len() > 0 {
		lexicon.Origin = lexicon.Generation
	}
	stamps := in.graph.Stamps()
	for _, p := range in.updated {
		gain := Gain{Name: in.graph.Title(p.node), Deferred: p.model == nil}
		if p.model != nil {
			stored := grammar.StoredModel(nil, p.model)
			if stored.Blob, err = store.Put(in.tx, p.model); err != nil {
				return nil, err
			}
			stored.Stamp, stored.Changed = stamps[p.node.ID].Value(), p.changed
			gain.Size, gain.Change = stored.Size, stored.Size.Count
			if p.node.Stored != nil {
				gain.Change -= p.node.Stored.Size.Count
			}
			p.node.Stored = stored
		}
		gains = append(gains, gain)
	}
	return gains, in.runs.Close()
}
