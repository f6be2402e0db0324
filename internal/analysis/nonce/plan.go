package nonce

import (
	"fmt"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/learners"
)

// Plan is the grammars that a sample is made with. Some of its nodes may be in the graph only for this sample.
type Plan struct {
	// Grammar accepts the words, and Broken, unless it is nil, is what their twins break.
	Grammar, Broken *codec.Node

	// rating gives the scores and percentiles. drawing is that with whatever it lacks to draw words by.
	rating, drawing *codec.Node
	source          Source
}

// Source says where a sample's scores come from.
type Source struct {
	// Name is that of a grammar, or else the definition of a learner. It is empty if there are no scores.
	Name string
	// Temporary is true of a learner that was fitted just for this sample.
	Temporary bool
}

// Nodes returns those that a snapshot must hold.
func (p *Plan) Nodes() []*codec.Node {
	all := []*codec.Node{p.Grammar, p.Broken, p.rating, p.drawing}
	return slices.DeleteFunc(all, func(n *codec.Node) bool { return n == nil })
}

// ChooseScores settles where the scores come from, if the request needs any: from the given grammar unless it is nil,
// or else from the learners in the sampled one, or else from a model of the lexicon.
func (p *Plan) ChooseScores(g *grammar.Graph, r *Request, given *codec.Node, read func() (grammar.Words, error)) error {
	if !r.needsScores() {
		return nil
	}
	owner := p.Grammar
	if given != nil {
		owner = given
	}
	all := g.Conjuncts(owner)
	own := slices.DeleteFunc(slices.Clone(all), func(t grammar.Term) bool { return !hasScores(t) })
	if given != nil && len(own) == 0 {
		return fmt.Errorf("%s %w", g.Title(given), learners.ErrNoScores)
	}
	p.rating, p.source.Name = intersection(g, own), titles(g, own)
	if len(own) == len(all) {
		p.rating, p.source.Name = owner, g.Title(owner)
	}
	p.drawing = p.rating
	if slices.ContainsFunc(own, seesSequences) || len(g.Lexicon.Segments) == 0 {
		return nil
	}
	model := storedWordlike(g)
	temporary := model == nil
	if temporary {
		words, err := read()
		if err != nil {
			return err
		}
		model = addStandIn(g, words.Distinct())
	}
	isBackward := len(own) > 0 && own[0].Backward
	p.drawing = intersection(g, append(own, grammar.Term{Node: model, Backward: isBackward}))
	if len(own) == 0 {
		p.rating, p.source = model, Source{g.Title(model), temporary}
	}
	return nil
}

func hasScores(t grammar.Term) bool {
	n := t.Node
	return !t.Negated && n.Op == codec.OpLearner && n.Spec.HasScores() && !(n.Fixed && n.Spec.ScoresNeedLexicon())
}

// seesSequences reports whether a learner's scores tell which segments stand together.
func seesSequences(t grammar.Term) bool {
	spec := t.Node.Spec
	return spec.Kind != "prec" && spec.N != 1 && spec.SeesWholeWords()
}

const (
	// mostForWordlike is the largest lexicon that wordlike is fitted to for one sample, which takes half a second.
	mostForWordlike = 3000
	// mostWordlikeSegments is the largest alphabet that it takes in that time.
	mostWordlikeSegments = 200
	// standInOrder is that of the n-grams which stand in for it on a larger lexicon. They need a tenth of the time.
	standInOrder = 4
)

// storedWordlike returns the database's live wordlike learner of whole words, or nil.
func storedWordlike(g *grammar.Graph) *codec.Node {
	fits := func(n *codec.Node) bool { return n.Spec.Kind == "wordlike" && n.Spec.SeesWholeWords() }
	all := g.Learners()
	if usual, err := g.Lookup("wordlike"); err == nil && slices.Contains(all, usual) && fits(usual) {
		return usual
	}
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return all[i]
	}
	return nil
}

// addStandIn adds the best learner that is quickly fitted to so many words.
func addStandIn(g *grammar.Graph, words int) *codec.Node {
	if words <= mostForWordlike && len(g.Lexicon.Segments) <= mostWordlikeSegments {
		return g.Add(&codec.Node{Op: codec.OpLearner, Spec: &learners.Spec{Kind: "wordlike"}, Features: g.Features})
	}
	return g.Add(&codec.Node{Op: codec.OpLearner, Spec: &learners.Spec{Kind: "ngram", N: standInOrder}})
}

// intersection returns the node of some learners together, or nil if there are none.
func intersection(g *grammar.Graph, terms []grammar.Term) *codec.Node {
	var operands []codec.Operand
	for _, t := range terms {
		node := t.Node
		if t.Backward {
			node = g.Apply(codec.OpReverse, node)
		}
		operands = append(operands, codec.Operand{Node: node.ID})
	}
	switch len(operands) {
	case 0:
		return nil
	case 1:
		return g.Node(operands[0].Node)
	}
	return g.Add(&codec.Node{Op: codec.OpIntersect, Operands: operands})
}

func titles(g *grammar.Graph, terms []grammar.Term) string {
	var names []string
	for _, t := range terms {
		names = append(names, g.Title(t.Node))
	}
	return strings.Join(names, " and ")
}
