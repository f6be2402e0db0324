package db

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/codec/corpus"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/phone"
)

// Scorer is a grammar's scores as they were at one moment. It is safe for concurrent use, and never touches the file.
type Scorer struct{ answerer }

// Scorer reads a grammar that has scores: ngram, prec, maxent, or an intersection of them, whose scores add up.
func (d *DB) Scorer(name string) (*Scorer, error) {
	s, nodes, err := d.snapshot(expr.Need{Words: true}, name)
	if err != nil {
		return nil, err
	}
	p, err := newPanel(s, name, nodes[0])
	if err != nil {
		return nil, err
	}
	return &Scorer{answerer{snapshot: s, worker: func() (func(*corpus.Entry, *Answer), error) {
		// Experts score an unknown segment by its features, so they are made for each set of them that comes.
		usual, others := p.over(s.Working), map[string]jury{}
		return func(e *corpus.Entry, a *Answer) {
			experts := usual
			if len(e.Unknown) > 0 {
				key := strings.Join(e.Unknown, " ")
				if experts = others[key]; experts == nil {
					if len(others) > 1<<8 {
						clear(others)
					}
					experts = p.over(phone.NewAlphabet(slices.Concat(s.Working.Names(), e.Unknown)...))
					others[key] = experts
				}
			}
			a.Score = experts.score(e.Word)
		}, nil
	}}}, nil
}

// Score returns a finite logarithm, higher for a more word-like word.
func (s *Scorer) Score(word string) (float64, error) {
	a, err := s.one(word)
	return a.Score, err
}

// ScoreAll scores each word of an input, on all cores, and writes what format makes of the answers, in order.
func (s *Scorer) ScoreAll(ctx context.Context, in Input, out io.Writer, format Format) (Totals, error) {
	return s.all(ctx, in, out, format)
}

// learnerTerms returns the learners whose intersection a node is, or else the given error.
func learnerTerms(s *expr.Snapshot, node *codec.Node, otherwise error) ([]expr.Term, error) {
	terms := s.Conjuncts(node)
	if slices.ContainsFunc(terms, func(t expr.Term) bool { return t.Negated || t.Node.Op != codec.OpLearner }) {
		return nil, otherwise
	}
	return terms, nil
}

// evidenceFor returns the lexicon that a learner is fitted to, or nil if it is frozen.
func evidenceFor(s *expr.Snapshot, node *codec.Node) *phone.Lexicon {
	if node.Fixed {
		return nil
	}
	return s.Sample()
}

// panel is the fitted scores of the learners in an intersection.
type panel []struct {
	expert   func(*phone.Alphabet) *learners.Expert
	backward bool
}

func newPanel(s *expr.Snapshot, name string, node *codec.Node) (panel, error) {
	terms, err := learnerTerms(s, node, learners.ErrNoScores)
	p := make(panel, len(terms))
	for i := 0; i < len(terms) && err == nil; i++ {
		p[i].backward = terms[i].Backward
		p[i].expert, err = s.Model(terms[i].Node).Experts(evidenceFor(s, terms[i].Node))
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	return p, nil
}

// jury is a panel at work on one alphabet, in one goroutine.
type jury []juror

type juror struct {
	*learners.Expert
	backward bool
}

func (p panel) over(alphabet *phone.Alphabet) (experts jury) {
	for _, member := range p {
		experts = append(experts, juror{member.expert(alphabet), member.backward})
	}
	return experts
}

func (experts jury) score(w phone.Word) (total float64) {
	for _, expert := range experts {
		if expert.backward {
			total += expert.Score(phone.Backward(w))
		} else {
			total += expert.Score(w)
		}
	}
	return total
}
