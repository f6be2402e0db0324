package db

import (
	"cmp"
	"context"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/analysis/suspects"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Suspect is an entry that may hold a mistake: its word and headword, what is wrong and where, the correction, and
// the probability that it is a mistake.
type Suspect = suspects.Suspect

// SuspectKind is what is thought to be wrong: "wrong", "missing", "added", "swapped", "stress", "stray" or "misplaced".
type SuspectKind = suspects.Kind

// Habit is a departure that too many entries share for it to be a slip: one repeated error, or a second convention.
type Habit = suspects.Pattern

// HabitExample is an entry that follows a [Habit].
type HabitExample = suspects.Example

// ProofreadOptions choose the suspects. With the zero value, they are all the entries that are at all doubtful.
type ProofreadOptions struct {
	View phone.View
	// Top, unless it is 0, is the most to return.
	Top int
	// MinConfidence is the least probability of a mistake.
	MinConfidence float64
}

// Proofreading is the outcome of looking for mistakes.
type Proofreading struct {
	// Suspects are in order, worst first.
	Suspects []Suspect
	// Changed is whether the file has changed since it was fed. Its lines are those that it has now.
	Changed bool
	// Judged is the number of new entries, and Doubted the number with the least confidence, whatever Top is.
	Judged, Doubted int
}

// Suspects judges each entry by the rest of the lexicon, as a view shows them, and returns at most top, worst first.
// If the input that was fed is given, it says where each is.
func (d *DB) Suspects(ctx context.Context, view phone.View, top int, fed *Input) ([]Suspect, error) {
	found, err := d.Proofread(ctx, fed, ProofreadOptions{View: view, Top: max(top, 1)})
	return found.Suspects[:min(max(top, 0), len(found.Suspects))], err
}

// Proofread is [DB.Suspects] with more options. The input may be nil.
func (d *DB) Proofread(ctx context.Context, fed *Input, o ProofreadOptions) (p Proofreading, err error) {
	err = d.withProofs(ctx, o.View, func(b *fsa.Budget, pr proofs) error {
		var source *querySource
		if fed != nil { // A bad file is refused before the work, not after it.
			source, p.Changed, err = d.queryAsFed(ctx, *fed, pr)
			if err != nil {
				return err
			}
			defer source.close()
		}
		top := o.Top
		if top == 0 {
			top = suspects.All
		}
		p.choose(suspects.Find(b, pr.seen, pr.table.ForLexicon(pr.seen), top), o)
		if fed == nil {
			return nil
		}
		finder := newLineFinder(p.Suspects)
		var seen phone.Word
		return source.each(func(line int, e *wordlist.Entry) {
			if len(e.Unknown) == 0 {
				seen, _ = pr.projection.Append(seen[:0], e.Word)
				finder.visit(line, pr.projection.Labels, seen, e.Headword)
			}
		})
	})
	return p, err
}

// Habits returns the departures that [DB.Suspects] leaves out because many entries share them, commonest first.
func (d *DB) Habits(ctx context.Context, view phone.View) (habits []Habit, err error) {
	err = d.withProofs(ctx, view, func(b *fsa.Budget, pr proofs) error {
		habits = suspects.Patterns(b, pr.seen, pr.table.ForLexicon(pr.seen))
		return nil
	})
	return habits, err
}

func (p *Proofreading) choose(found []Suspect, o ProofreadOptions) {
	found = slices.DeleteFunc(found, func(s Suspect) bool { return s.Confidence < o.MinConfidence })
	p.Doubted = len(found)
	if o.Top > 0 {
		found = found[:min(o.Top, len(found))]
	}
	p.Suspects = append([]Suspect{}, found...)
}

// proofs is a lexicon that is being proofread.
type proofs struct {
	stored     *codec.Lexicon
	alphabet   *phone.Alphabet
	table      *phone.FeatureTable
	projection phone.Projection
	seen       *phone.Lexicon // through the view
}

func (d *DB) withProofs(ctx context.Context, view phone.View, work func(*fsa.Budget, proofs) error) error {
	d = d.WithContext(ctx)
	return d.within("looking for mistakes", adviseLexicon, func(b *fsa.Budget) error {
		s, _, err := d.snapshot(b, grammar.Need{Notes: true})
		if err != nil {
			return err
		}
		pr := proofs{stored: &s.Lexicon, alphabet: s.Sample().Alphabet}
		pr.table, err = s.Table(s.Features)
		if err != nil {
			return err
		}
		pr.projection, err = project(view, s.Sample(), pr.table)
		if err != nil {
			return err
		}
		pr.seen = pr.projection.Lexicon(s.Sample())
		return work(b, pr)
	})
}

// queryAsFed opens an input. A file that was fed is read with the options that it was fed with, unless it has its own.
func (d *DB) queryAsFed(ctx context.Context, in Input, pr proofs) (s *querySource, changed bool, err error) {
	if in.isFile() {
		fed, state, err := d.WithContext(ctx).fedAs(in.name)
		if err != nil {
			return nil, false, err
		}
		if fed != nil && in.Layout == (InputOptions{}) {
			in.Layout = fed.Position.Stated
		}
		in.SkipBad = in.SkipBad || fed != nil // Its bad lines gave the lexicon nothing.
		changed = fed != nil && state != SourceUnchanged
	}
	s, err = in.query(ctx, d.maxMemory, pr.stored, pr.alphabet)
	return s, changed, err
}

// lineFinder gives suspects the line of their first occurrence in an input.
type lineFinder struct {
	byWord map[string][]*Suspect
	text   []byte
}

func newLineFinder(found []Suspect) *lineFinder {
	f := &lineFinder{byWord: map[string][]*Suspect{}}
	for i := range found {
		f.byWord[found[i].Word] = append(f.byWord[found[i].Word], &found[i])
	}
	return f
}

// matching returns the suspects that an entry of the input is.
func (f *lineFinder) matching(word, headword []byte) (matches []*Suspect) {
	for _, s := range f.byWord[string(word)] {
		if s.Headword == "" || len(headword) == 0 || s.Headword == string(headword) {
			matches = append(matches, s)
		}
	}
	return matches
}

func (f *lineFinder) visit(line int, a *phone.Alphabet, word phone.Word, headword []byte) {
	f.text = a.AppendWord(f.text[:0], word, " ")
	for _, s := range f.matching(f.text, headword) {
		if s.Line == 0 {
			s.Line, s.Headword = line, cmp.Or(s.Headword, string(headword))
		}
	}
}
