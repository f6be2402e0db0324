package wordlike

import (
	"slices"

	"github.com/phonodb/phonodb/internal/model/maxent"
	"gonum.org/v1/gonum/floats"
)

// cleanShare is how often a constraint may be broken, as a share of chance, and still be half firm. It is the share of
// a lexicon that loans and slips may make up.
const cleanShare = 0.005

// temper returns a grammar with the soft part of each weight multiplied by one factor, and the firm part by another.
//
// A tendency is soft: the experts learn it too, so it counts only as far as maxent is trusted. A constraint that is
// hardly ever broken is firm, and keeps all its weight. The likelihood cannot decide that, since real words do not
// break it. But it is what sets an impossible word below a merely unfamiliar one.
func temper(grammar *maxent.Model, soft, firm float64) *maxent.Model {
	t := *grammar
	t.Bias = floats.ScaleTo(make([]float64, len(t.Bias)), soft, t.Bias)
	t.Constraints = slices.Clone(t.Constraints)
	for i := range t.Constraints {
		c := &t.Constraints[i]
		firmness := cleanShare / (cleanShare + c.Share())
		c.Weight *= soft*(1-firmness) + firm*firmness
	}
	return &t
}
