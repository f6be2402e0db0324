package phonotactics

import (
	"slices"

	"github.com/phonodb/phonodb/internal/analysis/gaps"
	"gonum.org/v1/gonum/floats"
)

// counts are a block's occurrences: those that are observed, and those that chance would give.
type counts struct{ observed, expected float64 }

func (c *counts) add(more counts) {
	c.observed, c.expected = c.observed+more.observed, c.expected+more.expected
}

// standard is what it takes for a block to be a generalisation.
//
// A block is worth what it was expected to hold, less a penalty for each occurrence. That is the log likelihood ratio
// of "forbidden, but for a few slips" to "as chance has it". It adds up cell by cell, so a class gains by a member only
// if that member mostly obeys too. The block as a whole must stay under a share of what chance would give.
type standard struct{ penalty, mostShare float64 }

// Gaps between neighbours that are milder than about a tenth of chance are mostly the work of a few common affixes.
// There are far fewer ways to state a template, an agreement or a stress rule, so one of those is known for what it is
// even when loans and compounds dilute it, and most of all at a distance.
var (
	strict  = standard{penalty: 6, mostShare: 0.08}
	firm    = standard{penalty: 6, mostShare: 0.11}
	distant = standard{penalty: 4, mostShare: 0.2}
	mild    = standard{penalty: 2.5, mostShare: 0.29}
	faint   = standard{penalty: 1.7, mostShare: 0.55}
)

func (s standard) worth(c counts) float64 { return c.expected - s.penalty*c.observed }

func (s standard) admits(c counts) bool { return c.observed <= s.mostShare*c.expected }

func (f *frame) standard() standard {
	switch {
	case f.dimension == nil && (f.section == ConsonantAndVowel || f.section == WordEdges):
		return strict
	case f.dimension == nil && f.relation == adjacent:
		return firm
	case f.dimension == nil:
		return distant
	case f.relation != adjacent && f.kind == vowel && !f.avoidsSame:
		return faint
	}
	return mild
}

const (
	// leastSurprise is what chance gives to the best of all the blocks that are tried, under once in 100 lexicons.
	// Dearer blocks are more numerous, and need surpriseOfCost more for each unit of cost.
	leastSurprise  = 8
	surpriseOfCost = 1.5
	// leastReach is the share of the words that a generalisation must have had a chance to matter to.
	leastReach = 0.004
	// mostBroken is the share of the words past which exceptions are no longer exceptions.
	mostBroken = 0.3
	// leastPart is the share of its evidence that each side of an agreement must give, and leastDistant the share that
	// a restriction on a tier must owe to segments that are apart.
	leastPart    = 0.15
	leastDistant = 0.5
	// newShare is how much of what chance expects in a block must not have been spoken of already.
	newShare = 0.6
	// mostOfChance bounds a block's whole count, closed cells and all, against plain chance.
	mostOfChance = 0.6
)

// holds reports whether the lexicon bears a block out.
func (f *frame) holds(b *block, words float64) bool {
	var open, all, apart counts
	var openChance float64
	cells := f.cells(b)
	for _, t := range f.tables {
		for _, cell := range cells {
			all.add(counts{t.observed[cell], t.chance[cell]})
			if t.open[cell] {
				open.add(counts{t.observed[cell], t.expected[cell]})
				openChance += t.chance[cell]
			}
			if t.open[cell] && t.distant {
				apart.add(counts{t.observed[cell], t.expected[cell]})
			}
		}
	}
	standard, leastNew := f.standard(), newShare
	if f.dimension != nil { // Two harmonies, of backness and of rounding, share half their cells.
		leastNew /= 2
	}
	switch {
	case !standard.admits(open), !isSurprising(open, b.cost), open.expected < leastReach*words:
		return false
	case all.observed > mostBroken*words, all.observed > mostOfChance*all.expected, openChance < leastNew*all.expected:
		return false
	case f.relation == onTier && standard.worth(apart) < leastDistant*standard.worth(open):
		return false
	}
	return f.dimension == nil || f.isTwoSided(b, open) && (mild.admits(open) || f.isBroad(b)) && f.favoursAgreement(b, open)
}

// favoursAgreement reports whether vowels that agree fare better than those that do not. Where a word has room for only
// one full vowel, all pairs of them are rare, and that is no harmony.
func (f *frame) favoursAgreement(b *block, disagreeing counts) bool {
	const leastAdvantage, leastShare = 1.5, 0.5
	if f.kind != vowel || f.avoidsSame {
		return true
	}
	var cells []int
	for _, row := range b.rows {
		for _, column := range b.columns {
			if value := f.dimension.value[row]; value >= 0 && value == f.dimension.value[column] {
				cells = append(cells, row*f.width()+column)
			}
		}
	}
	agreeing := f.open(cells)
	return agreeing.observed > leastShare*agreeing.expected &&
		agreeing.observed*disagreeing.expected >= leastAdvantage*disagreeing.observed*agreeing.expected
}

// isTwoSided reports whether an agreement holds for more than one value. Otherwise it is a plain ban.
func (f *frame) isTwoSided(b *block, whole counts) bool {
	rowsOf := map[int][]int{}
	for _, row := range b.rows {
		rowsOf[f.dimension.value[row]] = append(rowsOf[f.dimension.value[row]], row)
	}
	for _, rows := range rowsOf {
		side := f.open(f.cells(&block{rows: rows, columns: b.columns}))
		if f.standard().worth(side) > (1-leastPart)*f.standard().worth(whole) {
			return false
		}
	}
	return true
}

// open returns the counts of the cells, as far as they are open.
func (f *frame) open(cells []int) (c counts) {
	for _, t := range f.tables {
		for _, cell := range cells {
			if t.open[cell] {
				c.add(counts{t.observed[cell], t.expected[cell]})
			}
		}
	}
	return c
}

func (f *frame) cells(b *block) (cells []int) {
	for _, row := range b.rows {
		for _, column := range b.columns {
			if f.covers(row, column) {
				cells = append(cells, row*f.width()+column)
			}
		}
	}
	return cells
}

// holdsForEach reports whether each of some segments keeps out of a frame's context.
func (f *frame) holdsForEach(columns []int) bool {
	rows := f.rows.choices[0].places
	breaks := func(column int) bool {
		c := f.open(f.cells(&block{rows: rows, columns: []int{column}}))
		return !firm.admits(c)
	}
	return !slices.ContainsFunc(columns, breaks) && isSurprising(f.open(f.cells(&block{rows: rows, columns: columns})), 0)
}

// isNeutral reports whether a vowel disagrees with the others nearly as often as chance has it.
func (f *frame) isNeutral(place int, others []int) bool {
	const neutralShare = 0.72
	own := []int{place}
	c := f.open(slices.Concat(f.cells(&block{rows: own, columns: others}), f.cells(&block{rows: others, columns: own})))
	return c.observed >= neutralShare*c.expected
}

// isBroad reports whether most of the vowels trigger a harmony, and no value has nearly all of them. Only such a one is
// believed when it is faint.
func (f *frame) isBroad(b *block) bool {
	const most = 0.55
	var inside, all float64
	byValue := make([]float64, f.width()+1)
	for _, t := range f.tables {
		for _, row := range b.rows {
			n := floats.Sum(t.observed[row*t.columns:][:t.columns])
			inside += n
			byValue[f.dimension.value[row]+1] += n
		}
		all += t.total
	}
	return inside >= most*all && slices.Max(byValue) <= (1-leastPart)*inside
}

func isSurprising(c counts, cost float64) bool {
	return c.observed < c.expected && gaps.Surprise(c.observed, c.expected) >= leastSurprise+surpriseOfCost*cost
}
