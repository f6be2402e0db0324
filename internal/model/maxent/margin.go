package maxent

import (
	"github.com/phonodb/phonodb/learners/fsa"
	"gonum.org/v1/gonum/blas/gonum"
)

// pattern is a constraint on a tier, as indexes of its classes: two for the context, and one for what may not follow.
type pattern [3]int

// margins sums a table over the contexts of patterns.
type margins struct {
	*table
	classes   *classes
	rowsAfter [][]int32 // by the last column of their context
	// pairs sums the rows whose contexts end alike, which is all that a pattern of two classes needs. Its rate is 1.
	// A row of it is summed anew when it is next needed after a change.
	pairs table
	fresh []bool // by row of pairs

	// Memory that is used again and again.
	found              []int32
	tallies            []tally
	observed, expected []float32
}

func newMargins(t *table, c *classes) *margins {
	b, width := t.tree.budget, len(t.symbols)
	m := &margins{
		table: t, classes: c, rowsAfter: make([][]int32, width), fresh: make([]bool, width),
		tallies: make([]tally, width+len(c.all)), observed: make([]float32, width), expected: make([]float32, width),
		pairs: table{symbols: t.symbols, rows: make([]row, width),
			observed: fsa.Make[float32](b, width*width), odds: fsa.Make[float32](b, width*width)},
	}
	for r, row := range t.rows {
		last := int(row.context[1])
		m.rowsAfter[last] = append(m.rowsAfter[last], int32(r))
		m.pairs.rows[last].context[1] = uint16(last)
		m.pairs.rows[last].visits += row.visits
		addScaled(m.pairs.in(m.pairs.observed, last), 1, t.in(t.observed, r))
	}
	for r, row := range m.pairs.rows {
		m.pairs.rows[r].total = max(row.visits, tiny)
	}
	return m
}

// addScaled adds a multiple of src to dst.
func addScaled(dst []float32, factor float64, src []float32) {
	gonum.Implementation{}.Saxpy(len(src), float32(factor), src, 1, dst, 1)
}

// rowsOf returns the table's rows whose context a pattern has. They last until the next call.
func (m *margins) rowsOf(p pattern) []int32 {
	m.found = m.found[:0]
	first := m.classes.all[p[0]].has
	for _, last := range m.classes.all[p[1]].columns {
		for _, r := range m.rowsAfter[last] {
			if first.Has(int(m.rows[r].context[0])) {
				m.found = append(m.found, r)
			}
		}
	}
	return m.found
}

// pairsOf is [margins.rowsOf] for the table of pairs.
func (m *margins) pairsOf(p pattern) []int32 {
	m.found = m.found[:0]
	for _, last := range m.classes.all[p[1]].columns {
		if len(m.rowsAfter[last]) == 0 {
			continue
		}
		m.found = append(m.found, int32(last))
		if m.fresh[last] {
			continue
		}
		expected := m.pairs.in(m.pairs.odds, int(last))
		clear(expected)
		for _, r := range m.rowsAfter[last] {
			addScaled(expected, m.rows[r].rate(), m.in(m.odds, int(r)))
		}
		m.fresh[last] = true
	}
	return m.found
}

// alternatives tallies a pattern with each class in turn in one of its places. The result lasts until the next call.
func (m *margins) alternatives(p pattern, place int) []tally {
	p[place] = absent
	t, rows := &m.pairs, []int32(nil)
	if p[0] == absent && place != 0 {
		rows = m.pairsOf(p)
	} else {
		t, rows = m.table, m.rowsOf(p)
	}
	byColumn := m.tallies[:len(m.symbols)]
	if place < 2 {
		clear(byColumn)
		for _, r := range rows {
			column := t.rows[r].context[place]
			byColumn[column] = byColumn[column].plus(t.tallyRow(int(r), m.classes.all[p[2]].columns))
		}
		return m.classes.sum(m.tallies)
	}
	visits := 0.0
	clear(m.observed)
	clear(m.expected)
	for _, r := range rows {
		visits += t.rows[r].visits
		addScaled(m.observed, 1, t.in(t.observed, int(r)))
		addScaled(m.expected, t.rows[r].rate(), t.in(t.odds, int(r)))
	}
	for column := range byColumn {
		byColumn[column] = tally{observed: float64(m.observed[column]), expected: float64(m.expected[column])}
	}
	sums := m.classes.sum(m.tallies)
	for i := range sums {
		sums[i].visits = visits
	}
	return sums
}

// reweigh gives a constraint its best weight, given all the others. Its merit is the standard deviation of its prior,
// so that a gap with much evidence outweighs any number of accidents.
func (m *margins) reweigh(w *weighted) {
	w.weight = m.adjust(m.rowsOf(w.pattern), m.classes.all[w.pattern[2]].columns, w.weight, w.merit)
	for _, last := range m.classes.all[w.pattern[1]].columns {
		m.fresh[last] = false
	}
}
