package db

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/analysis/phonotactics"
	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// breakable is what twins are to break: a named grammar, or else a pattern.
type breakable struct{ name, pattern string }

// brokenBy reads [SampleOptions.Breaking], for a sample from the named grammar.
func (d *DB) brokenBy(name, text string) (broken breakable, err error) {
	if text == "" {
		return broken, nil
	}
	var isName bool
	err = d.view(func(_ *store.Tx, g *grammar.Graph) error {
		isName = slices.Contains(g.GrammarNames(), text)
		return nil
	})
	row, _, _ := strings.Cut(strings.TrimSpace(text), "\t") // A whole row may have been pasted.
	number, notNumber := strconv.Atoi(row)
	isWord := !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_", r)
	})
	switch {
	case err != nil || isName || isWord && notNumber != nil:
		broken.name = text
	case notNumber == nil:
		broken.pattern, err = d.patternOfRow(number)
	case strings.HasPrefix(row, "*") || strings.HasPrefix(row, "AGREE(") || strings.HasPrefix(row, "OCP("):
		broken.pattern, err = d.patternOfConstraint(name, row)
	default:
		broken.pattern = text
	}
	return broken, err
}

// node returns the grammar's node. That of a pattern is added to the graph.
func (x breakable) node(source storedSource, g *grammar.Graph) (*codec.Node, error) {
	if x.name != "" {
		return g.Lookup(x.name)
	}
	table, err := source.Table(g.Features)
	if err != nil {
		return nil, err
	}
	node, notices, err := g.Define(x.pattern, table, g.Features)
	switch {
	case err != nil:
		return nil, advice.Errorf("%s: %w", advice.Use("Breaking"), err)
	case len(notices.NewSegments) > 0:
		return nil, advice.Errorf("%s: no word has the segment %s; if it is meant, give the pattern a name with %s",
			advice.Use("Breaking"), notices.NewSegments[0], advice.Run("Define", ""))
	}
	return node, g.CheckAlphabet()
}

func (d *DB) patternOfRow(number int) (string, error) {
	sketch, err := d.Sketch(SketchOptions{Most: max(number, 1)})
	if err != nil {
		return "", err
	}
	if number < 1 || number > len(sketch.Rows) {
		return "", advice.Errorf("%s: there is no such row; %s lists them, from 1",
			advice.Set("Breaking", strconv.Itoa(number)), advice.Run("Constraints", ""))
	}
	return sketch.Rows[number-1].Pattern, nil
}

// firstRows of a sketch are found in a quarter of the time of all.
const firstRows = 25

// patternOfConstraint looks for a constraint among the lexicon's rows, since those also cover the variants that were
// folded into their segments. Failing that it reads the notation, and last it looks among the rows of a grammar.
func (d *DB) patternOfConstraint(name, text string) (pattern string, err error) {
	terms := strings.Fields(text)
	isIt := func(r phonotactics.Row) bool { return slices.Equal(strings.Fields(r.Constraint), terms) }
	find := func(rows []phonotactics.Row) string {
		if i := slices.IndexFunc(rows, isIt); i >= 0 {
			return rows[i].Pattern
		}
		return ""
	}
	var unread error
	err = d.withLexicon("finding constraints", func(b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable) error {
		if l.Len() == 0 {
			return errNoWords
		}
		sketch := phonotactics.Find(b, l, table, SketchOptions{Most: firstRows})
		pattern = find(sketch.Rows)
		if pattern != "" {
			return nil
		}
		pattern, unread = readConstraint(text, l, table)
		isFolded := sketch.Folding.Stress || sketch.Folding.Tone || len(sketch.Folding.Variants) > 0
		if len(sketch.Rows) == firstRows && (unread != nil || isFolded) {
			pattern = cmp.Or(find(phonotactics.Find(b, l, table, SketchOptions{Most: math.MaxInt}).Rows), pattern)
		}
		return nil
	})
	if err != nil || pattern != "" {
		return pattern, err
	}
	rows, _ := d.Constraints(name, learners.Listing{}) // A grammar that cannot list them has no such row.
	pattern = find(rows)
	if pattern == "" {
		return "", advice.Errorf("%s is no row that %s prints, and cannot be read as a constraint: %w",
			advice.Set("Breaking", text), advice.Run("Constraints", ""), unread)
	}
	return pattern, nil
}

// readConstraint returns the pattern of a constraint in the notation of [constraint.Parse].
func readConstraint(text string, l *phone.Lexicon, table *phone.FeatureTable) (string, error) {
	outsideLists := regexp.MustCompile(`\{[^}]*\}`).ReplaceAllString(strings.TrimPrefix(text, "*"), "")
	for _, term := range strings.Fields(outsideLists) {
		class, isClass := map[string]string{"C": "[consonants]", "V": "[vowels]"}[term]
		if _, isSegment := l.Alphabet.Lookup(term); isClass && isSegment {
			return "", fmt.Errorf("%s could be the segment or the class; write {%[1]s} or %s", term, class)
		}
	}
	c, err := constraint.Parse(text, l.Alphabet, table.ForLexicon(l))
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(c.Classes, func(class phone.Class) bool { return len(class) == 0 }); i >= 0 {
		return "", fmt.Errorf("no segment can stand in its position %d; name a wider class", i+1)
	}
	return phonotactics.Pattern(c, l.Alphabet, table), nil
}
