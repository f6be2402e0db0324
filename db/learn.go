package db

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/ingest"
	"github.com/phonodb/phonodb/db/internal/runs"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/grammar"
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
	Notices
	// TierSearch is how the search came out, for a learner that had to find its tier.
	TierSearch *learners.TierSearch `json:"tier_search,omitempty"`
}

// Notices is what the user of a new grammar should know about it.
type Notices = grammar.Notices

// Learn adds a learner, named after its kind, which catches up from the lexicon and then follows it.
// If a feature table is given, the database keeps it for this and later grammars.
func (d *DB) Learn(spec learners.Spec, features *phone.FeatureTable, naming Naming) (made *Made, err error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	naming.As = cmp.Or(naming.As, spec.Kind)
	err = d.within("learning "+naming.As, adviseFitting, func(b *fsa.Budget) error {
		made, err = d.creating().learn(b, spec, features, naming)
		return err
	})
	return made, err
}

func (d *DB) learn(b *fsa.Budget, spec learners.Spec, features *phone.FeatureTable, naming Naming) (*Made, error) {
	node := &codec.Node{Op: codec.OpLearner, Spec: &spec}
	var choice tableChoice
	var words *runs.Copy
	var generation uint64
	err := d.view(func(tx *store.Tx, g *grammar.Graph) (err error) {
		if choice, err = chooseTable(tx, features); err != nil {
			return err
		}
		if spec.UsesFeatures() {
			node.Features = choice.blob()
		}
		if err := g.Free(naming.As, grammar.Identify(node), naming.Force); err != nil {
			return err
		}
		generation = g.Lexicon.Generation
		words, err = runs.Read(b, tx)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := spec.View.Check(words.Alphabet(), choice.table); err != nil {
		return nil, err
	}
	model, err := fit(b, spec, choice.table, words)
	if err != nil {
		return nil, err
	}
	draft, err := store.NewDraft(d.file, model, 0)
	if err != nil {
		return nil, err
	}
	b.Spend(draft.Memory())
	made := &Made{Notices: noticesOn(b, model), TierSearch: model.TierSearch()}
	made.Notices.NoMorphemes = spec.Within == "morpheme" && !marksMorphemes(words.Lexicon(b, true))
	return made, d.update(func(tx *store.Tx, g *grammar.Graph) error {
		table, err := choice.store(tx)
		if err != nil {
			return err
		}
		if spec.UsesFeatures() {
			node.Features = table
		}
		blob, err := draft.Publish(tx)
		if err != nil {
			return err
		}
		node := g.Add(node)
		if err := g.Bind(naming.As, node, naming.Force); err != nil {
			return err
		}
		if node.Stored == nil && g.Lexicon.Generation == generation {
			keepFit(g, node, model, blob)
		} else if node.Stored == nil && spec.Online() && blob.Size() < ingest.LargestOnlineState {
			err = refit(b, tx, g, node) // A feed has come between. Unless it catches up now, it never will.
		}
		made.Info = describe(g, naming.As, node)
		made.Tier = model.Tier()
		return err
	})
}

func fit(b *fsa.Budget, spec learners.Spec, table *phone.FeatureTable, words *runs.Copy) (*learners.Model, error) {
	model, err := learners.New(spec, table)
	if err != nil {
		return nil, err
	}
	return model, grammar.Fit(b, model, spec, words, func() *phone.Lexicon { return words.Lexicon(b, spec.UsesNotes()) })
}

// refit makes a learner's state anew from the lexicon, within a transaction.
func refit(b *fsa.Budget, tx *store.Tx, g *grammar.Graph, node *codec.Node) error {
	words, err := runs.Read(b, tx)
	if err != nil {
		return err
	}
	table, err := tx.Table(node.Features)
	if err != nil {
		return err
	}
	model, err := fit(b, *node.Spec, table, words)
	if err != nil {
		return err
	}
	blob, err := store.Put(tx, model)
	keepFit(g, node, model, blob)
	return err
}

// keepFit records a model that is fitted to the graph's present lexicon.
func keepFit(g *grammar.Graph, node *codec.Node, model *learners.Model, blob codec.Blob) {
	node.Stored = grammar.StoredModel(blob, model)
	node.Stored.Stamp, node.Stored.Changed = g.Stamps()[node.ID].Value(), g.Lexicon.Fed
}

// optionalMemory is what a question gets if its answer can be done without.
const optionalMemory = 32 << 20

func marksMorphemes(l *phone.Lexicon) bool {
	isMorpheme := func(b phone.Boundary) bool { return b.Kind == phone.MorphemeBoundary }
	for i := range l.Len() {
		for note := range l.Entries(i) {
			if slices.ContainsFunc(note.AppendBoundaries(nil), isMorpheme) {
				return true
			}
		}
	}
	return false
}

func noticesOn(b *fsa.Budget, model *learners.Model) Notices {
	alphabet := phone.NewAlphabet(model.Segments...)
	if alphabet.Len() == 0 {
		return Notices{NoWords: true}
	}
	notices := Notices{Featureless: model.Featureless()}
	b.Try(optionalMemory, func(b *fsa.Budget) {
		_, forbids := fsa.ShortestNonEmpty(b, fsa.Complement(b, model.Acceptor(b, alphabet, false), alphabet.Len()))
		notices.ForbidsNothing = !forbids
	})
	return notices
}
