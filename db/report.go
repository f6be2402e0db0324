package db

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/analysis/phonotactics"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/notation"
	"github.com/phonodb/phonodb/internal/report"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// ReportOptions say what a report is of.
type ReportOptions struct {
	View      phone.View
	Syllables SyllableOptions
	// Unfolded is as in [SketchOptions].
	Unfolded bool
	// Against, if it is set, is the path of a database to compare the lexicon with.
	Against string
}

// Report is [DB.WriteReport] with no option but the view.
func (d *DB) Report(w io.Writer, view phone.View) (remarks []string, err error) {
	return d.WriteReport(w, ReportOptions{View: view})
}

// WriteReport writes a grammar sketch of the language as one self-contained HTML page.
// It draws the small grammars if Graphviz is installed, and otherwise returns a remark that says so.
func (d *DB) WriteReport(w io.Writer, o ReportOptions) (remarks []string, err error) {
	infos, err := d.List()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, info := range infos {
		names = append(names, info.Name)
	}
	var page *report.Page
	err = d.within("the report", adviseLexicon, func(b *fsa.Budget) error {
		s, nodes, err := d.snapshot(b, grammar.Need{Words: true, Notes: true}, names...)
		if err == nil {
			page, err = d.study(b, s, o)
		}
		if err == nil {
			page.Curves, err = curves(b, s)
		}
		if err != nil {
			return err
		}
		page.NonceGrammar = nonceGrammar(s, names, nodes)
		if page.Drawings, err = drawings(b, s, names, nodes); err != nil {
			remarks = []string{"the grammars are not drawn: " + err.Error()}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if page.NonceGrammar != "" {
		page.OfferNonces(d.likelyWords(page.NonceGrammar))
	}
	return remarks, page.Write(w)
}

// likelyWords returns nonce words, or none if they cannot be had, since a report can do without them.
func (d *DB) likelyWords(name string) (words []string) {
	sampled, err := d.Sample(name, SampleOptions{N: report.NonceCandidates, Likely: true})
	for i := 0; err == nil && i < len(sampled.Words); i++ {
		words = append(words, sampled.Words[i].Word)
	}
	return words
}

func titleOf(path string) string { return strings.TrimSuffix(filepath.Base(path), ".db") }

// study returns the part of a report that follows from the lexicon alone.
func (d *DB) study(b *fsa.Budget, s *grammar.Snapshot, o ReportOptions) (*report.Page, error) {
	table, err := s.Table(s.Features)
	if err != nil {
		return nil, err
	}
	this, err := d.seenThrough(b, phonotactics.Language{Lexicon: s.Sample(), Table: table}, o.View)
	if err != nil {
		return nil, err
	}
	var differences []Difference
	if o.Against != "" {
		other, err := d.at(o.Against).language(b)
		if err == nil {
			other, err = d.at(o.Against).seenThrough(b, other, o.View)
		}
		if err != nil {
			return nil, err
		}
		differences = phonotactics.Against(b, this, other, report.MostDifferences)
	}
	y, err := syllabify(b, this.Lexicon, table, o.Syllables)
	if err != nil {
		return nil, err
	}
	page := report.Study(b, this.Lexicon, table, y, o.Unfolded)
	page.Title, page.View = titleOf(d.Path()), strings.TrimSpace(o.View.Describe(o.View.Tier))
	if o.Against != "" {
		page.Other, page.Differences = titleOf(o.Against), differences
	}
	if page.Other == page.Title {
		page.Other = o.Against
	}
	return page, nil
}

func (d *DB) seenThrough(b *fsa.Budget, l phonotactics.Language, view phone.View) (phonotactics.Language, error) {
	p, err := project(view, l.Lexicon, l.Table)
	if err != nil {
		return l, err
	}
	l.Lexicon = p.LexiconWithin(b, l.Lexicon)
	if l.Lexicon.Segments() == 0 {
		return l, fmt.Errorf("%s has no words to report on; feed it some", d.Path())
	}
	return l, nil
}

func curves(b *fsa.Budget, s *grammar.Snapshot) (curves []report.Curve, err error) {
	for _, node := range s.Learners() {
		settling, err1 := settlingOf(b, s, node)
		points, err2 := s.Model(node).Curve(b, s.Sample())
		if err := cmp.Or(err1, err2); err != nil {
			return nil, err
		}
		curves = append(curves, report.Curve{Name: settling.Name, Points: points, Size: settling.Size, Novelty: settling.Novelty})
	}
	return curves, nil
}

// nonceGrammar returns the name of the grammar that has the most learners, one of them local and without a view.
func nonceGrammar(s *grammar.Snapshot, names []string, nodes []*codec.Node) (name string) {
	most := 0
	for i, node := range nodes {
		terms, _ := s.LearnerTerms(node)
		local := slices.ContainsFunc(terms, func(t grammar.Term) bool {
			spec := t.Node.Spec
			return spec != nil && (spec.Kind == "ngram" || spec.Kind == "maxent") && spec.View.Describe(spec.View.Tier) == "" &&
				!t.Backward
		})
		if local && len(terms) > most {
			name, most = names[i], len(terms)
		}
	}
	return name
}

// mostDrawnStates is the size of the largest acceptor whose picture can be read.
const mostDrawnStates = 12

func drawings(b *fsa.Budget, s *grammar.Snapshot, names []string, nodes []*codec.Node) (drawn []report.Drawing, err error) {
	for i, node := range nodes {
		var small *fsa.Explicit
		_ = fsa.Within(min(optionalMemory, b.Left()), func(b *fsa.Budget) error {
			small, _ = s.Compiler(b, grammar.Exploring).Term(grammar.Term{Node: node}).(*fsa.Explicit)
			return nil
		})
		if small == nil || small.NumStates() == 0 || small.NumStates() > mostDrawnStates {
			continue
		}
		var svg bytes.Buffer
		if err := notation.Write(&svg, small, s.Working, notation.WriteOptions{Format: "svg"}); err != nil {
			return nil, err
		}
		drawn = append(drawn, report.Drawing{Name: names[i], Definition: s.Describe(node), SVG: svg.Bytes()})
	}
	return drawn, nil
}
