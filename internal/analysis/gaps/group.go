package gaps

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/learners/phone"
)

// group is every factor that takes one symbol from each of its classes.
type group struct {
	classes            []*class
	cells              []*cell
	observed, expected float64
	freshExpected      float64 // in the cells that no group before it has
}

// maxGroupingSteps bounds the search for groups. Past it, the cells that are left stand alone.
const maxGroupingSteps = 300_000_000

// grouping covers cells with groups, greedily. Each group starts as the most surprising cell that is not yet covered,
// and widens one position at a time to the class that adds most surprise for its merit. Groups may overlap.
type grouping struct {
	criterion
	classTable
	length  int
	index   *factorIndex
	cells   []*cell
	pools   []pool // each cell's counts, side by side for the search
	covered []bool
	steps   int

	// The group in the making: its cells, and for each position the classes that it might still widen to.
	members []int32
	options [maxLength][]*class
	// The position being weighed: the group's cells that have the seed's symbol there, and each other symbol's layer.
	section []factor
	layers  []layer
	round   int
}

// pool sums the counts of some cells: of all, and of those that no group has covered.
type pool struct{ observed, expected, freshObserved, freshExpected float64 }

func (p *pool) add(q pool) {
	p.observed += q.observed
	p.expected += q.expected
	p.freshObserved += q.freshObserved
	p.freshExpected += q.freshExpected
}

// layer is the cells that one more symbol at one position would bring to a group.
type layer struct {
	pool
	admitted bool
	round    int
}

func findGroups(cells []cell, length int, classes classTable, c criterion) []group {
	g := &grouping{criterion: c, classTable: classes, length: length, layers: make([]layer, len(classes.alone))}
	type seed struct {
		cell     int32
		surprise float64
	}
	var seeds []seed
	for i := range cells {
		if next := &cells[i]; c.admits(next) {
			if c.seeds(next) {
				seeds = append(seeds, seed{int32(len(g.cells)), Surprise(next.observed, next.expected)})
			}
			g.cells = append(g.cells, next)
		}
	}
	g.index, g.covered = newFactorIndex(len(classes.alone), length), make([]bool, len(g.cells))
	g.pools = make([]pool, len(g.cells))
	for i, admitted := range g.cells {
		const least = 1e-9 // Covering a cell is worth something even if it was not expected.
		g.index.set(admitted.factor, int32(i))
		g.pools[i] = pool{admitted.observed, admitted.expected, admitted.observed, admitted.expected + least}
	}
	slices.SortFunc(seeds, func(a, b seed) int {
		return cmp.Or(cmp.Compare(b.surprise, a.surprise), cmp.Compare(a.cell, b.cell))
	})
	var groups []group
	for _, s := range seeds {
		if !g.covered[s.cell] {
			if classes, gain := g.grow(s.cell); gain >= c.evidence {
				groups = append(groups, g.cover(classes))
			}
		}
	}
	return groups
}

func (g *grouping) cover(classes []*class) group {
	found := group{classes: classes, cells: make([]*cell, len(g.members))}
	for i, member := range g.members {
		if !g.covered[member] {
			found.freshExpected += g.cells[member].expected
		}
		g.covered[member], found.cells[i] = true, g.cells[member]
		g.pools[member].freshObserved, g.pools[member].freshExpected = 0, 0
		found.observed += g.cells[member].observed
		found.expected += g.cells[member].expected
	}
	return found
}

func (g *grouping) gain(p pool) float64 {
	if p.observed > 0 && p.observed >= g.under*p.expected || p.freshObserved >= p.freshExpected {
		return 0
	}
	return Surprise(p.freshObserved, p.freshExpected)
}

// grow leaves the cells of the seed's group in g.members, and returns its classes and the surprise that it adds.
func (g *grouping) grow(seed int32) ([]*class, float64) {
	symbols := g.cells[seed].factor
	classes := make([]*class, g.length)
	for i := range classes {
		classes[i], g.options[i] = g.alone[symbols[i]], append(g.options[i][:0], g.holding[symbols[i]]...)
	}
	g.members = append(g.members[:0], seed)
	gain := g.gain(g.pools[seed])
	for widened := -1; g.steps < maxGroupingSteps; {
		var best *class
		settled, before, most := widened, gain, 1+1e-12
		for i, present := range classes {
			if i == settled {
				continue
			}
			if wider, more := g.bestAt(i, symbols[i], present.members); wider != nil {
				if growth := more * wider.merit / (before * present.merit); growth > most {
					best, gain, most, widened = wider, more, growth, i
				}
			}
		}
		if best == nil {
			break
		}
		g.cutSection(widened, symbols[widened])
		g.members, classes[widened] = g.members[:0], best
		for _, f := range g.section {
			for _, f[widened] = range best.members {
				member, _ := g.index.get(f)
				g.members = append(g.members, member)
			}
		}
	}
	return classes, gain
}

func (g *grouping) cutSection(position int, symbol phone.Segment) {
	g.section = g.section[:0]
	for _, member := range g.members {
		if f := g.cells[member].factor; f[position] == symbol {
			g.section = append(g.section, f)
		}
	}
}

// bestAt returns the best class for a position that includes its present members, and the gain with it. A class that
// does not fit now will not fit a wider group, so it is dropped from the options.
func (g *grouping) bestAt(position int, symbol phone.Segment, present phone.Class) (*class, float64) {
	g.cutSection(position, symbol)
	g.round++
	var best *class
	gain, most, fitting := 0.0, 0.0, g.options[position][:0]
options:
	for _, option := range g.options[position] {
		var sum pool
		missing := present
		for _, s := range option.members {
			g.steps++
			next := &g.layers[s]
			if next.round != g.round {
				*next = g.layerOf(position, s)
			}
			if !next.admitted {
				continue options
			}
			if len(missing) > 0 && missing[0] == s {
				missing = missing[1:]
			}
			sum.add(next.pool)
		}
		if len(missing) > 0 {
			continue
		}
		fitting = append(fitting, option)
		if more := g.gain(sum); more*option.merit > most*(1+1e-12) {
			best, gain, most = option, more, more*option.merit
		}
	}
	g.options[position] = fitting
	return best, gain
}

func (g *grouping) layerOf(position int, s phone.Segment) layer {
	const stepsInALookUp = 8
	next := layer{round: g.round}
	for _, f := range g.section {
		g.steps += stepsInALookUp
		f[position] = s
		i, ok := g.index.get(f)
		if !ok {
			return next
		}
		next.add(g.pools[i])
	}
	next.admitted = true
	return next
}
