package db

import (
	"fmt"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/analysis/tables"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// The parts of a [Description].
type (
	WordExample = tables.Example
	Tally       = tables.Tally
	SegmentRow  = tables.Segment
	Shapes      = tables.Shapes
	ShapeRow    = tables.Shape
	PartRow     = tables.Part
	ClusterRow  = tables.Cluster
	PairRow     = tables.Pair
	ContrastRow = tables.Contrast
)

// Tables lists the tables that [DB.Describe] makes.
func Tables() []string {
	return []string{"segments", "shapes", "onsets", "nuclei", "codas", "clusters", "pairs", "contrasts"}
}

// DescribeOptions say how a table is counted.
type DescribeOptions struct {
	Syllables SyllableOptions
	// View gives the labels under which segments are counted, and the tier. Syllables are found before it is applied.
	View phone.View
	// By, for pairs, classes the segments by "place", "articulator", "manner", or the feature with this name.
	By string
	// Distinct, for pairs, leaves out those of the same segment.
	Distinct bool
}

// Description holds one table of a grammar sketch, in the field that is named after it.
type Description struct {
	Segments  []SegmentRow     `json:"segments,omitzero"`
	Shapes    *Shapes          `json:"shapes,omitzero"`
	Onsets    []PartRow        `json:"onsets,omitzero"`
	Nuclei    []PartRow        `json:"nuclei,omitzero"`
	Codas     []PartRow        `json:"codas,omitzero"`
	Clusters  []ClusterRow     `json:"clusters,omitzero"`
	Pairs     []PairRow        `json:"pairs,omitzero"`
	Contrasts []ContrastRow    `json:"contrasts,omitzero"`
	Syllables *Syllabification `json:"syllables"`
}

// Describe counts one of the [Tables]. Those of syllables refuse a lexicon that has no vowels.
func (d *DB) Describe(table string, o DescribeOptions) (found *Description, err error) {
	if !slices.Contains(Tables(), table) {
		return nil, fmt.Errorf("there is no table %q; there are %s", table, strings.Join(Tables(), ", "))
	}
	err = d.withLexicon("the table of "+table, func(b *fsa.Budget, l *phone.Lexicon, t *phone.FeatureTable) error {
		source, err := tableSource(b, l, t, o)
		if err == nil {
			found, err = countTable(source, table, o.Distinct)
		}
		return err
	})
	return found, err
}

func tableSource(
	b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable, o DescribeOptions,
) (s tables.Source, err error) {
	if l.Len() == 0 {
		return s, errNoWords
	}
	s.Budget, s.Lexicon = b, l
	s.Syllabifier, err = syllabify(b, l, table, o.Syllables)
	if err != nil {
		return s, err
	}
	f := s.Syllabifier.Features
	s.View, err = projectWith(o.View, l, func() *phone.Features { return f })
	if err == nil && o.By != "" {
		s.View, err = tables.Classify(s.View, f, o.By)
	}
	return s, err
}

func countTable(s tables.Source, table string, distinct bool) (*Description, error) {
	if table != "segments" && table != "pairs" && table != "contrasts" {
		if err := needVowels(s.Lexicon, s.Syllabifier); err != nil {
			return nil, err
		}
	}
	found := &Description{Syllables: conclusions(s.Lexicon, s.Syllabifier)}
	switch table {
	case "segments":
		found.Segments = s.Segments()
	case "shapes":
		found.Shapes = new(s.Shapes())
	case "onsets":
		found.Onsets = s.Onsets()
	case "nuclei":
		found.Nuclei = s.Nuclei()
	case "codas":
		found.Codas = s.Codas()
	case "clusters":
		found.Clusters = s.Clusters()
	case "pairs":
		found.Pairs = s.Pairs(distinct)
	case "contrasts":
		found.Contrasts = s.Contrasts()
	}
	return found, nil
}
