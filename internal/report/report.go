// Package report writes a grammar sketch of a language as one HTML page, which has no scripts and loads nothing.
package report

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"

	"github.com/phonodb/phonodb/internal/analysis/phonotactics"
	"github.com/phonodb/phonodb/internal/analysis/stress"
	"github.com/phonodb/phonodb/internal/analysis/suspects"
	"github.com/phonodb/phonodb/internal/analysis/tables"
	"github.com/phonodb/phonodb/internal/parallel"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Page is what the report says. [Study] fills in what follows from the lexicon, and the caller the other fields.
type Page struct {
	Title string
	// View says how the words are seen, if not as they are.
	View string
	// Other names the language that Differences are from.
	Other       string
	Differences []phonotactics.Difference
	// Nonces are words that the grammar called NonceGrammar accepts. See [Page.OfferNonces].
	Nonces       []string
	NonceGrammar string
	Curves       []Curve
	Drawings     []Drawing

	Words     int
	Sketch    phonotactics.Sketch
	Inventory inventory
	Syllables *syllables
	Stress    *stressSection
	Suspects  []suspects.Suspect
	// Guessed is true if the segments are in no notation that says what they are.
	Guessed bool
	// joined is true if words can be written without spaces between their segments.
	joined   bool
	alphabet *phone.Alphabet
	features *phone.Features
}

// How much a page shows.
const (
	mostFindings    = 24
	mostSuspects    = 12
	MostDifferences = 15
	mostNonces      = 18
	// NonceCandidates is how many nonce words to offer, since many break a finding.
	NonceCandidates = 10 * mostNonces
)

// Study describes a lexicon, which has words. Its syllabifier was made with the given table's features.
func Study(b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable, y *phone.Syllabifier, unfolded bool) *Page {
	notation := y.Features.Notation()
	p := &Page{Words: l.Len(), alphabet: l.Alphabet, features: y.Features,
		joined: notation == "the IPA" && !phone.IsStressNotation(l.Alphabet)}
	p.Guessed = notation == "ordinary spelling" && table == nil
	parallel.Do(func() {
		p.Sketch = phonotactics.Find(b, l, table, phonotactics.Options{Most: mostFindings, Unfolded: unfolded})
	}, func() {
		divider := y
		if phone.IsStressNotation(l.Alphabet) {
			divider = nil
		}
		if a, err := stress.Analyze(b, l, divider); err == nil { // Many dictionaries mark no stress.
			p.Stress = p.newStressSection(b, a)
		}
	})
	source := tables.Source{Budget: b, Lexicon: l, Syllabifier: y, View: p.Sketch.Segments}
	segments := source.Segments()
	parallel.Do(func() { p.Inventory = p.newInventory(source, segments) }, func() {
		if hasSyllables(segments) && !phone.IsStressNotation(l.Alphabet) {
			p.Syllables = p.newSyllables(source, segments)
		}
	})
	p.Suspects = suspects.Find(b, l, y.Features, mostSuspects)
	return p
}

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	style string
)

// Write writes the page. Whatever comes from the lexicon or from names is escaped, and stays text.
func (p *Page) Write(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"number": number, "percent": percent, "comma": comma, "capital": capital, "word": p.word,
		"findings": p.findings, "heatMaps": p.heatMaps, "legend": legend, "plot": plot,
		"image": func(svg []byte) template.URL { // As an image, a drawing cannot touch the page.
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
		},
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}

// topic is the findings under one heading.
type topic struct {
	Heading string
	Rows    []phonotactics.Row
}

func (p *Page) findings() (topics []topic) {
	for _, section := range phonotactics.Sections() {
		t := topic{Heading: capital(string(section))}
		for _, row := range p.Sketch.Rows {
			if row.Section == section {
				t.Rows = append(t.Rows, row)
			}
		}
		if t.Rows != nil {
			topics = append(topics, t)
		}
	}
	return topics
}
