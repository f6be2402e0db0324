package db

import (
	"fmt"

	"github.com/phonodb/phonodb/internal/analysis/phonotactics"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Sketch is the generalisations of a lexicon, strongest first, and how its segments were folded to find them.
type Sketch = phonotactics.Sketch

// SketchOptions say how many generalisations to find, and whether to fold variants.
type SketchOptions = phonotactics.Options

// Sketch finds the lexicon's own generalisations. It needs no learner.
func (d *DB) Sketch(o SketchOptions) (sketch Sketch, err error) {
	err = d.withLexicon("finding constraints", func(b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable) error {
		if l.Len() == 0 {
			return fmt.Errorf("%s has no words; feed it some", d.Path())
		}
		sketch = phonotactics.Find(b, l, table, o)
		return nil
	})
	return sketch, err
}

// Difference is a segment, or a generalisation, in which two lexicons really differ.
type Difference = phonotactics.Difference

// Differences finds at most so many of the ways in which the lexicon differs from that of the database at another
// path, strongest first.
func (d *DB) Differences(path string, most int) (differences []Difference, err error) {
	err = d.withLexicon("comparing lexicons", func(b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable) error {
		other, err := d.at(path).language(b)
		if err != nil {
			return err
		}
		if l.Len() == 0 || other.Lexicon.Len() == 0 {
			return fmt.Errorf("%s or %s has no words to compare; feed it some", d.Path(), path)
		}
		differences = phonotactics.Against(b, phonotactics.Language{Lexicon: l, Table: table}, other, most)
		return nil
	})
	return differences, err
}

// Folding says how the segments were simplified before they were counted.
type Folding = phonotactics.Folding

// Section is a heading of a sketch.
type Section = phonotactics.Section

// Sections returns the sections in the order in which a sketch has them.
func Sections() []Section { return phonotactics.Sections() }
