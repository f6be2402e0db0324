package db

import (
	"context"
	"errors"

	"github.com/phonodb/phonodb/codec/corpus"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners/markov"
	"github.com/phonodb/phonodb/learners/phone"
)

// SyllableView, as the name of a view given to [DB.Lexicon], writes each word as its syllables: W0_2 is a light one
// with primary stress.
const SyllableView = "syllable"

// Lexicon returns the words and their counts, as a view shows them. Words that look the same are counted together.
func (d *DB) Lexicon(view phone.View) (*phone.Lexicon, error) {
	s, _, err := d.snapshot(expr.Need{Words: true})
	if err != nil {
		return nil, err
	}
	if view.Name == SyllableView && view.Table == nil && view.Tier == "" {
		table, err := s.Table(s.Features)
		if err != nil {
			return nil, err
		}
		return phone.Syllables(s.Sample(), table.For(s.Sample().Alphabet))
	}
	p, _, err := project(view, s)
	if err != nil {
		return nil, err
	}
	return p.Lexicon(s.Sample()), nil
}

// project puts a view to work on a snapshot's lexicon, and returns the features of its labels too.
func project(view phone.View, s *expr.Snapshot) (p phone.Projection, features *phone.Features, err error) {
	if view.Tier == phone.AutoTier {
		return p, nil, errors.New("only a learner can find a tier; run phonodb learn ngram --n 2 --tier auto, and list the one it finds")
	}
	table, err := s.Table(s.Features)
	if err == nil {
		p, err = view.Project(s.Sample().Alphabet, table)
	}
	if err != nil {
		return p, nil, err
	}
	return p, table.For(p.Labels), nil
}

// Suspect is a word of the lexicon that may hold a mistake.
type Suspect struct {
	Word string `json:"word"`
	// Reason names the likely wrong segment and its likely correction.
	Reason string `json:"reason"`
	// Line and Headword are those of its first occurrence in the input, if one was given and has it.
	Line     int    `json:"line,omitempty"`
	Headword string `json:"headword,omitempty"`
}

// Suspects judges each word by the rest of the lexicon, as a view shows them, and returns at most top, worst first.
// If the input that was fed is given, it says where each is.
func (d *DB) Suspects(ctx context.Context, view phone.View, top int, fed *Input) ([]Suspect, error) {
	s, _, err := d.snapshot(expr.Need{Words: true})
	if err != nil {
		return nil, err
	}
	p, features, err := project(view, s)
	if err != nil {
		return nil, err
	}
	l := p.Lexicon(s.Sample().Types())
	suspects, rank := []Suspect{}, map[int]int{}
	for i, suspect := range markov.Suspects(l, features, top) {
		suspects = append(suspects, Suspect{Word: l.Alphabet.Spell(l.Word(suspect.Word)), Reason: suspect.Reason})
		rank[suspect.Word] = i
	}
	if fed == nil {
		return suspects, nil
	}

	source, err := fed.query(ctx, &s.Lexicon, s.Sample().Alphabet)
	if err != nil {
		return nil, err
	}
	var seen phone.Word
	return suspects, source.each(func(line int, e *corpus.Entry) {
		if len(e.Unknown) > 0 {
			return
		}
		seen, _ = p.Append(seen[:0], e.Word)
		word, found := l.Find(seen)
		if i, suspected := rank[word]; found && suspected && suspects[i].Line == 0 {
			suspects[i].Line, suspects[i].Headword = line, string(e.Headword)
		}
	})
}
