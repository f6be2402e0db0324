package learners

import (
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
)

// newOneFinal returns the learner that merges the prefix tree's final states, and then whatever it must to be
// deterministic again (Heinz 2007, Algorithm 7).
func newOneFinal(Spec) Learner { return &Merging{merges: []merge{{partition: oneFinal}}} }

// newOneStart returns its mirror image (Heinz 2007, Algorithm 8).
func newOneStart(Spec) Learner {
	return &Merging{merges: []merge{{backward: true, partition: oneFinal}}}
}

// newZeroReversible returns the learner that keeps the acceptor backward deterministic too (Angluin 1982).
// That merges all the states with the same tails, so any deterministic acceptor of the sample serves as the tree.
func newZeroReversible(Spec) Learner {
	return &Merging{merges: []merge{{
		partition: func(b *fsa.Budget, tree *fsa.Explicit) []fsa.State {
			return mergeFinals(b, tree, fsa.Reverse(b, tree))
		},
		unfold: func(_ *fsa.Budget, sample *fsa.Explicit) *fsa.Explicit { return sample },
	}}}
}

func oneFinal(b *fsa.Budget, tree *fsa.Explicit) []fsa.State { return mergeFinals(b, tree) }

// mergeFinals returns the finest partition in which the first graph's final states are together, and in which each
// graph's arcs with one label from one block lead into one block. The graphs have the same states.
func mergeFinals(b *fsa.Budget, graphs ...*fsa.Explicit) []fsa.State {
	c := congruence{blocks: fsa.Make[block](b, graphs[0].NumStates())}
	for q := range c.blocks {
		c.blocks[q].leader = fsa.State(q)
		for side, graph := range graphs {
			labels, targets := graph.Arcs(fsa.State(q))
			b.Spend(16 * len(labels))
			for i, label := range labels {
				c.addArc(fsa.State(q), blockArc{int32(side)<<16 | int32(label), targets[i]})
			}
		}
	}
	finals := slices.Collect(graphs[0].Finals.All())
	for _, q := range finals {
		c.pending = append(c.pending, [2]fsa.State{fsa.State(finals[0]), fsa.State(q)})
	}
	c.close()

	numbers, partition := fsa.Table[fsa.State]{Budget: b}, fsa.Make[fsa.State](b, len(c.blocks))
	for q := range partition {
		partition[q] = numbers.Intern([]fsa.State{c.find(fsa.State(q))})
	}
	return partition
}

// congruence is a union-find forest of states, with the pairs that have yet to be united.
type congruence struct {
	blocks  []block
	pending [][2]fsa.State
}

type block struct {
	leader fsa.State
	arcs   []blockArc // sorted, one to a label
}

type blockArc struct {
	label int32
	to    fsa.State
}

func (c *congruence) find(q fsa.State) fsa.State {
	for c.blocks[q].leader != q {
		c.blocks[q].leader = c.blocks[c.blocks[q].leader].leader
		q = c.blocks[q].leader
	}
	return q
}

func (c *congruence) addArc(q fsa.State, arc blockArc) {
	arcs := c.blocks[q].arcs
	at, found := slices.BinarySearchFunc(arcs, arc, func(x, y blockArc) int { return int(x.label - y.label) })
	if found {
		c.pending = append(c.pending, [2]fsa.State{arcs[at].to, arc.to})
	} else {
		c.blocks[q].arcs = slices.Insert(arcs, at, arc)
	}
}

func (c *congruence) close() {
	for len(c.pending) > 0 {
		last := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		p, q := c.find(last[0]), c.find(last[1])
		if len(c.blocks[p].arcs) < len(c.blocks[q].arcs) {
			p, q = q, p
		}
		if p != q {
			for _, arc := range c.blocks[q].arcs {
				c.addArc(p, arc)
			}
			c.blocks[q] = block{leader: p}
		}
	}
}
