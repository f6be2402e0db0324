package gaps

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Allowed returns each factor of the shape's full length that the lexicon has, commonest first.
// Among n-grams, the whole of #w# counts if it is shorter.
func Allowed(b *fsa.Budget, l *phone.Lexicon, shape Shape) ([]constraint.Finding, error) {
	layouts, err := shape.layouts()
	if err != nil {
		return nil, err
	}
	if shape.spacing != adjacent {
		layouts = layouts[len(layouts)-1:]
	}
	var allowed []constraint.Finding
	for _, y := range layouts {
		t, err := count(b, l, y)
		if err != nil {
			return nil, err
		}
		t.charge(len(t.seen) * 2 * cellBytes) // The findings are kept.
		c := newChance(t)
		for _, s := range t.seen {
			isWholeWord := s.factor[0] == phone.Edge && s.factor[y.length-1] == phone.Edge
			if !y.keeps(s.factor) || y.length < shape.length && !isWholeWord {
				continue
			}
			g := group{observed: s.observed, expected: c.expected(s.factor)}
			for _, symbol := range s.factor[:y.length] {
				g.classes = append(g.classes, &class{members: phone.Class{symbol}})
			}
			allowed = append(allowed, y.finding(g))
		}
	}
	slices.SortFunc(allowed, func(x, y constraint.Finding) int {
		return cmp.Or(cmp.Compare(y.Observed, x.Observed),
			slices.CompareFunc(x.Constraint.Classes, y.Constraint.Classes, edgeFirst))
	})
	return allowed, nil
}

// edgeFirst orders classes of one as their spellings sort, where # comes before the letters. The edge wraps round to 0.
func edgeFirst(x, y phone.Class) int { return cmp.Compare(x[0]+1, y[0]+1) }
