package db

import (
	"cmp"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/codec/pattern"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners/phone"
)

// Define stores the grammar of a regular expression, in the syntax of [pattern.Help]. Its classes and complements
// follow the database's alphabet. If a feature table is given, the database keeps it for this and later grammars.
func (d *DB) Define(name, text string, features *phone.FeatureTable, force bool) (*Made, error) {
	var remarks []string
	made, err := d.creating().bind(name, force, func(tx *store.Tx, g *expr.Graph) (*codec.Node, error) {
		// Where there are no words yet, any spelling can be a segment.
		scope := pattern.Scope{Alphabet: g.Alphabet(), Grammars: g.GrammarNames(), Open: len(g.Lexicon.Segments) == 0}
		tree, err := pattern.Parse(text, scope)
		if err != nil {
			return nil, err
		}
		l := lowering{graph: g, alphabet: scope.Alphabet, nodes: map[*pattern.Expr]codec.Operand{}}
		if l.choice, err = chooseTable(tx, features); err == nil {
			l.table, err = l.choice.store(tx)
		}
		root := l.lower(tree)
		if remarks = l.remarks; len(l.novel) > 0 && len(g.Lexicon.Segments) > 0 {
			remarks = append(remarks, "no word has "+strings.Join(l.novel, " ")+", which the alphabet now includes")
		}
		return g.Add(&codec.Node{Op: codec.OpPattern, Text: text, Operands: []codec.Operand{root}}), cmp.Or(err, l.err)
	})
	made.Remarks = remarks
	return made, err
}

// lowering turns a pattern into nodes.
type lowering struct {
	graph    *expr.Graph
	alphabet *phone.Alphabet
	choice   tableChoice
	table    codec.Blob
	nodes    map[*pattern.Expr]codec.Operand

	novel, remarks []string
	err            error
}

func (l *lowering) lower(e *pattern.Expr) codec.Operand {
	if operand, ok := l.nodes[e]; ok {
		return operand
	}
	node := &codec.Node{Op: codec.OpClass}
	switch e.Op {
	case pattern.Grammar:
		named, _ := l.graph.Lookup(e.Text) // The parser knows the names.
		return codec.Operand{Name: e.Text, Node: named.ID}
	case pattern.Segment:
		node.Fixed, node.Segments = true, []string{e.Text}
		l.noteSegment(e.Text)
	case pattern.Class:
		node.Text, node.Features = e.Text, l.table
		l.noteClass(e.Text)
	case pattern.Any:
	default:
		node.Op = map[pattern.Op]codec.Op{
			pattern.Concat: codec.OpConcat, pattern.Union: codec.OpUnion, pattern.Intersect: codec.OpIntersect,
			pattern.Subtract: codec.OpSubtract, pattern.Complement: codec.OpComplement, pattern.Star: codec.OpStar,
			pattern.Reverse: codec.OpReverse,
		}[e.Op]
		for _, operand := range e.Operands {
			node.Operands = append(node.Operands, l.lower(operand))
		}
	}
	l.nodes[e] = codec.Operand{Node: l.graph.Add(node).ID}
	return l.nodes[e]
}

func (l *lowering) noteSegment(name string) {
	if _, known := l.alphabet.Lookup(name); known || slices.Contains(l.novel, name) {
		return
	}
	l.novel = append(l.novel, name)
	if twin, ok := l.alphabet.LookAlike(name); ok {
		l.remark(name + " is not the database's " + twin + ", though they look alike")
	}
}

func (l *lowering) noteClass(class string) {
	members, err := expr.ClassMembers(class, l.alphabet, l.choice.table)
	if l.err = cmp.Or(l.err, err); len(members) == 0 && l.alphabet.Len() > 0 {
		l.remark("no segment is " + class)
	}
	l.remark(remarkFeatureless(l.choice.table.For(l.alphabet).Missing())...)
}

func (l *lowering) remark(remarks ...string) {
	for _, remark := range remarks {
		if !slices.Contains(l.remarks, remark) {
			l.remarks = append(l.remarks, remark)
		}
	}
}
