package db

import (
	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Info describes a grammar.
type Info struct {
	Name       string `json:"name"`
	Definition string `json:"definition"`
	// Live is true if it follows later feeds.
	Live bool `json:"live"`
	// Learned is the size of the learner that it is a form of, if it is one and that is fitted.
	Learned *learners.Size `json:"learned,omitempty"`
	// Tier spells the segments on that learner's tier, if it has one. [DB.List] leaves it out.
	Tier string `json:"tier,omitempty"`
	// Built is the size of its acceptor, if that is stored.
	*Built
}

// Built is the size of an acceptor.
type Built struct {
	States int `json:"states"`
	Arcs   int `json:"arcs"`
}

func describe(g *expr.Graph, name string, node *codec.Node) Info {
	info := Info{Name: name, Definition: g.Describe(node), Live: g.Live(node)}
	if inner, _ := g.Unwrap(node); inner.Op == codec.OpLearner && inner.Stored != nil {
		info.Learned = &inner.Stored.Size
	}
	if node.Op != codec.OpLearner && node.Stored != nil {
		info.Built = &Built{node.Stored.Size.Count, node.Stored.Arcs}
	}
	return info
}

// List describes the grammars, in order of name.
func (d *DB) List() (infos []Info, err error) {
	err = d.view(func(_ *store.Tx, g *expr.Graph) error {
		for _, name := range g.Names {
			infos = append(infos, describe(g, name.Name, g.Node(name.Node)))
		}
		return nil
	})
	return infos, err
}

// Detail is a grammar in full.
type Detail struct {
	Info
	// Words is the number of distinct words in the lexicon, and Segments the database's alphabet.
	Words    int      `json:"words"`
	Segments []string `json:"segments"`
	// Learners are the live ones in it.
	Learners []Settling `json:"learners,omitempty"`
}

// Settling is how settled a learner is.
type Settling struct {
	Name string        `json:"name"`
	Size learners.Size `json:"size"`
	// Online is true if it is kept up word by word. Unchanged is then how many words were fed since it last changed,
	// or since it was added if that is later.
	Online    bool  `json:"online"`
	Unchanged int64 `json:"unchanged"`
	// Novelty estimates the chance that it rejects the next new word.
	Novelty float64 `json:"novelty"`
}

// Show describes one grammar in full. It reads the lexicon through once for each learner in it.
func (d *DB) Show(name string) (*Detail, error) {
	s, nodes, err := d.snapshot(expr.Need{Words: true}, name)
	if err != nil {
		return nil, err
	}
	detail := &Detail{Info: describe(s.Graph, name, nodes[0]), Words: s.Words.Distinct(), Segments: s.Working.Names()}
	if inner, _ := s.Unwrap(nodes[0]); inner.Op == codec.OpLearner {
		size := s.Model(inner).Learner.Size()
		detail.Learned, detail.Tier = &size, s.Model(inner).Tier()
	}
	for _, node := range s.Reach([]codec.NodeID{nodes[0].ID}, nil) {
		if node.Op == codec.OpLearner && !node.Fixed {
			settling, err := d.settling(s, node)
			if err != nil {
				return nil, err
			}
			detail.Learners = append(detail.Learners, settling)
		}
	}
	return detail, nil
}

func (d *DB) settling(s *expr.Snapshot, node *codec.Node) (Settling, error) {
	model := s.Model(node)
	settling := Settling{Name: s.Title(node), Size: model.Learner.Size(), Online: node.Spec.Online()}
	if node.Stored != nil {
		settling.Unchanged = s.Lexicon.Fed - node.Stored.Changed
	}
	words := func(yield func(phone.Word) bool) {
		s.Words.Words()(func(w phone.Word, _ phone.Count) bool { return yield(w) })
	}
	err := d.within(settling.Name, adviseFitting, func(b *fsa.Budget) (err error) {
		var streamed bool
		if settling.Novelty, streamed = model.StreamedNovelty(b, s.Words.Alphabet, words); !streamed {
			settling.Novelty, err = model.Novelty(b, s.Sample())
		}
		return err
	})
	return settling, err
}
