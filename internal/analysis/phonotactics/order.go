package phonotactics

import (
	"cmp"
	"math"
	"slices"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
)

// Rows are ordered by merit: their worth, discounted for the length of their description, for the interest of their
// section, and for the rows of that section that stand above them.

// keptPerCost is the share of its worth that a generalisation keeps for each word of its description. So a second
// adjective must bring in a quarter more evidence.
const keptPerCost = 0.8

func discounted(worth, cost float64) float64 { return worth * math.Pow(keptPerCost, cost) }

// interest weighs a section. Pairs of a consonant and a vowel are the commonest in any lexicon, and their gaps are the
// likeliest to come from a few frequent affixes. A restriction at a distance has few chances to show itself.
func interest(s Section) float64 {
	switch s {
	case ConsonantAndVowel:
		return 0.6
	case DistantConsonants, WordEdges:
		return 1.5
	}
	return 1
}

// source offers rows one at a time, best first.
type source interface {
	// peek returns the section and the merit of the next row. The merit is 0 if there is none.
	peek() (Section, float64)
	take() Row
}

// interleave adds rows from the sources until there are so many, and passes over any that follows from those above it.
// The n-th row of a section counts for 1/n of its merit, so
// that the largest tables do not crowd out the rest.
func interleave(b *fsa.Budget, rows []Row, sources []source, most int) []Row {
	taken := map[Section]float64{}
	for len(rows) < most {
		b.Check()
		var best source
		var highest float64
		for _, s := range sources {
			section, merit := s.peek()
			merit *= interest(section) / (1 + taken[section])
			if merit > highest {
				best, highest = s, merit
			}
		}
		if best == nil {
			break
		}
		row := best.take()
		if !follows(row, rows) {
			taken[row.Section]++
			rows = append(rows, row)
		}
	}
	return rows
}

// queue is a source whose rows are all known, best first.
type queue []Row

func (q *queue) peek() (Section, float64) {
	if len(*q) == 0 {
		return "", 0
	}
	return (*q)[0].Section, (*q)[0].merit
}

func (q *queue) take() Row {
	row := (*q)[0]
	*q = (*q)[1:]
	return row
}

func newQueue(rows []Row) *queue {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.merit, a.merit) })
	return (*queue)(&rows)
}

// follows reports whether the rows above already forbid all that a row does.
func follows(row Row, above []Row) bool {
	return len(row.bans) > 0 && !slices.ContainsFunc(row.bans, func(ban constraint.Constraint) bool {
		return !slices.ContainsFunc(above, func(other Row) bool {
			return slices.ContainsFunc(other.bans, func(wider constraint.Constraint) bool { return implies(wider, ban) })
		})
	})
}

// implies reports whether every word that breaks the second constraint breaks the first, as their classes show.
func implies(first, second constraint.Constraint) bool {
	// Neighbours on a wider tier, or in the word, are neighbours on any narrower tier that has them both.
	narrower := len(second.Tier) == 0 || len(first.Tier) > 0 && isSubset(first.Tier, second.Tier)
	if !first.Gapped && (second.Gapped || !narrower) {
		return false
	}
	for at := 0; at+len(first.Classes) <= len(second.Classes); at++ {
		if slices.EqualFunc(second.Classes[at:at+len(first.Classes)], first.Classes, isSubset) {
			return true
		}
	}
	return false
}
