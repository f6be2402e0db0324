package phonotactics

import (
	"cmp"
	"math"
	"slices"

	"github.com/phonodb/phonodb/internal/analysis/gaps"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Tier is a class of segments that restrict each other at a distance, and the generalisation that shows it.
type Tier struct {
	Members  phone.Class
	Evidence Row
}

// tierSurprise is the evidence that it takes to offer a tier. It is well past what a row needs, because a learner will
// then see nothing else, and because a few reduplicated words can empty a cell of a small lexicon.
const tierSurprise = 30

// FindTier returns the tier of the lexicon's best restriction at a distance, or nil if it has none.
func FindTier(b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable) *Tier {
	b.Spend(workingMemory)
	defer b.Refund(workingMemory)
	l = l.Types()
	folded, _ := fold(l, table.ForLexicon(l), false)
	c := takeCensus(b, l, folded)
	distant := slices.DeleteFunc(c.distantFrames(), func(f *frame) bool { return f.relation != onTier })
	for _, f := range distant {
		if f.tier == nil { // All the consonants are a tier only if no narrower class shows as much.
			f.cost += 2 * costOfATier
		}
	}
	const candidates = 6
	rows := interleave(b, nil, c.sourcesOf(b, c.harmonyFrames(), distant), candidates)
	rows = slices.DeleteFunc(rows, func(r Row) bool { return gaps.Surprise(r.Observed, r.Expected) < tierSurprise })
	if len(rows) == 0 {
		return nil
	}
	// A learner needs a restriction with few exceptions more than one with many cases.
	sharpness := func(r Row) float64 { return math.Sqrt(r.merit) * math.Pow(1-r.Observed/r.Expected, 2) }
	best := []Row{slices.MaxFunc(rows, func(x, y Row) int { return cmp.Compare(sharpness(x), sharpness(y)) })}
	count(b, l, best)
	finish(best, l, table)
	return &Tier{best[0].bans[0].Tier, best[0]}
}
