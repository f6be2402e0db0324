package db

import (
	"context"
	"fmt"
	"io"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/codec/corpus"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners/fsa"
)

// Verdict is a grammar's answer on a word.
type Verdict struct {
	Word     string `json:"word"`
	Accepted bool   `json:"accepted"`
	// Reason says why it was rejected: what was never seen, and which operand objected.
	Reason   string `json:"reason,omitempty"`
	Headword string `json:"headword,omitempty"`
}

// Grammar is a named grammar as it was at one moment. It is safe for concurrent use, and never touches the file.
type Grammar struct{ answerer }

// Grammar reads a grammar, to check words with.
func (d *DB) Grammar(name string) (*Grammar, error) {
	s, nodes, err := d.snapshot(expr.Need{}, name)
	if err != nil {
		return nil, err
	}
	return &Grammar{answerer{snapshot: s, worker: func() (answer func(*corpus.Entry, *Answer), err error) {
		err = d.within(name, adviseExploring, func(b *fsa.Budget) error {
			answer = judging(s, s.Compiler(b, expr.Exploring), nodes[0])
			return nil
		})
		return answer, err
	}}}, nil
}

func judging(s *expr.Snapshot, compiler *expr.Compiler, node *codec.Node) func(*corpus.Entry, *Answer) {
	checker, strangers := compiler.Checker(node), map[string]string{}
	return func(e *corpus.Entry, a *Answer) {
		if a.Accepted = len(e.Unknown) == 0 && checker.Accepts(e.Word); a.Accepted {
			return
		}
		if len(e.Unknown) == 0 {
			a.Reason = checker.AppendReason(a.Reason)
			return
		}
		name := e.Unknown[0]
		reason, known := strangers[name]
		if !known {
			reason = "unknown segment " + name
			if twin, ok := s.Working.LookAlike(name); ok {
				reason += fmt.Sprintf(" (did you mean its look-alike %s?)", twin)
			}
			if len(strangers) < 1<<12 {
				strangers[name] = reason
			}
		}
		a.Reason = append(a.Reason, reason...)
	}
}

// Check judges one word.
func (g *Grammar) Check(word string) (Verdict, error) {
	a, err := g.one(word)
	return a.Verdict(), err
}

// CheckAll judges each word of an input, on all cores, and writes what format makes of the answers, in order.
func (g *Grammar) CheckAll(ctx context.Context, in Input, out io.Writer, format Format) (Totals, error) {
	return g.all(ctx, in, out, format)
}
