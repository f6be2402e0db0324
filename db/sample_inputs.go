package db

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/analysis/measure"
	"github.com/phonodb/phonodb/internal/analysis/nonce"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Excluded is what was read from a list of words to exclude.
type Excluded struct {
	Name string
	// Foreign counts those of the words that have a segment which the database lacks.
	Words, Foreign int
}

// leastToJudge is how many words, all of them foreign, show that a list is in another notation.
const leastToJudge = 10

// readSampleInputs adds the model words and the exclusions to the material.
func (d *DB) readSampleInputs(b *fsa.Budget, o SampleOptions, m *nonce.Material, sampled *Sampled) error {
	for _, in := range o.Like {
		if err := d.readModels(b, in, m, &sampled.Skipped); err != nil {
			return err
		}
	}
	for _, in := range o.Exclude {
		x, err := d.readExclusion(b, in, m, &sampled.Skipped)
		if err != nil {
			return err
		}
		if x.Foreign == x.Words && x.Words >= leastToJudge {
			return advice.Errorf("each word of %s has a segment that the lexicon lacks, so %s would exclude nothing; "+
				"give words that are written as the lexicon's are", in.name, advice.Use("Exclude"))
		}
		m.Exclusions = append(m.Exclusions, x)
		sampled.Excluded = append(sampled.Excluded, Excluded{in.name, x.Words, x.Foreign})
	}
	return nil
}

// eachQuery calls visit with each word of an input, and counts the bad lines that it skips. An error from visit makes
// the line a bad one.
func (d *DB) eachQuery(in Input, s *grammar.Snapshot, skipped *int, visit func(*wordlist.Entry) error) error {
	source, err := in.query(d.file.Context, d.maxMemory, &s.Lexicon, s.Working)
	if err != nil {
		return err
	}
	var failure error
	err = source.eachInBlocks(func(line int, e *wordlist.Entry) {
		switch cause := visit(e); {
		case cause == nil || failure != nil:
		case in.SkipBad:
			*skipped++
		case in.words != nil:
			failure = cause
		default:
			failure = &LineError{Name: in.name, Line: line, Err: cause}
		}
	}, func() error { return failure })
	*skipped += source.skipped
	return err
}

func (d *DB) readModels(b *fsa.Budget, in Input, m *nonce.Material, skipped *int) error {
	before, l := len(m.Models), m.Snapshot.Sample()
	toLexicon := phone.Projection{Image: phone.Translation(m.Snapshot.Working, l.Alphabet)}
	err := d.eachQuery(in, m.Snapshot, skipped, func(e *wordlist.Entry) error {
		if len(e.Unknown) > 0 {
			return fmt.Errorf("the model word %s has the segment %s, which the lexicon lacks; write it as the "+
				"lexicon's words are written, or name a file of such words", e.Given, e.Unknown[0])
		}
		if len(e.Word) == 0 || len(e.Word) > nonce.LongestModel {
			return fmt.Errorf("a model word has %d segments; give words of 1 to %d", len(e.Word), nonce.LongestModel)
		}
		b.Spend(2*len(e.Word) + len(e.Given) + len(e.Headword))
		model := nonce.Model{Word: slices.Clone(e.Word), Given: string(e.Given), Headword: string(e.Headword),
			Boundaries: measure.Telling(m.Syllabifier, e.Word, e.Boundaries)}
		w, stranger := toLexicon.Append(nil, e.Word)
		if i, listed := l.Find(w); listed && stranger < 0 {
			model.Headword = cmp.Or(model.Headword, l.Headword(i))
			if len(model.Boundaries) == 0 {
				model.Boundaries = l.Boundaries(nil, i)
			}
		}
		m.Models = fsa.Push(b, m.Models, model)
		return nil
	})
	if err == nil && len(m.Models) == before {
		return errNoQueries(in)
	}
	return err
}

func (d *DB) readExclusion(b *fsa.Budget, in Input, m *nonce.Material, skipped *int) (*nonce.Exclusion, error) {
	ours := m.Snapshot.Working
	if in.isFile() && strings.HasSuffix(in.name, ".db") {
		other, _, err := d.at(in.name).snapshot(b, grammar.Need{Words: true})
		if err != nil {
			return nil, err
		}
		return nonce.NewExclusion(b, other.Sample().Words(), other.Sample().Alphabet, ours, m.Table), nil
	}
	theirs, words := phone.NewAlphabet(), fsa.Table[phone.Segment]{Budget: b}
	var w phone.Word
	err := d.eachQuery(in, m.Snapshot, skipped, func(e *wordlist.Entry) (err error) {
		b.Check()
		w = append(w[:0], e.Word...)
		for i := 0; i < len(w) && err == nil; i++ {
			w[i], err = theirs.Intern(e.Name(ours, w[i]))
		}
		if err == nil {
			words.Intern(w)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return nonce.NewExclusion(b, func(yield func(phone.Word) bool) {
		for id := 0; id < words.Len() && yield(words.Key(fsa.State(id))); id++ {
		}
	}, theirs, ours, m.Table), nil
}
