package wordlike

import (
	"iter"
	"slices"

	"github.com/phonodb/phonodb/internal/model/maxent"
	"github.com/phonodb/phonodb/internal/parallel"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

// heldWord is a word, with a maxent grammar that has not seen it.
type heldWord struct {
	word   phone.Word
	count  phone.Count
	maxent *tempered
}

// tempered holds the log odds of the two parts of a grammar's weights.
type tempered struct{ soft, firm *maxent.Rows[float64] }

func newTempered(b *fsa.Budget, grammar *maxent.Model, room int) *tempered {
	rows := func(part *maxent.Model) *maxent.Rows[float64] {
		return maxent.NewRows(b, part, room/2, func(logOdds []float64) []float64 { return logOdds })
	}
	return &tempered{rows(temper(grammar, 1, 0)), rows(temper(grammar, 0, 1))}
}

// examiner makes the trials of held-out words. It takes one occurrence of each out of the experts' counts, and then
// puts it back.
type examiner struct {
	budget *fsa.Budget
	sounds []Sound
	counts [experts]*counts

	// The trials of the last words, and the memory that they point to.
	trials   []trial
	logOdds  []float64
	opinions [experts][]opinion
	lifts    [experts][]lift
}

// batchSteps is how many steps are examined at once: enough to share among cores, and few enough for their caches.
const batchSteps = 256

// each yields each word with its trials, which last until the next.
func (x *examiner) each(words []heldWord) iter.Seq2[heldWord, []trial] {
	return func(yield func(heldWord, []trial) bool) {
		for len(words) > 0 {
			n, steps := 0, 0
			for ; n < len(words) && steps < batchSteps; n++ {
				steps += len(words[n].word) + 1
			}
			trials := x.examine(words[:n], steps)
			for _, held := range words[:n] {
				if !yield(held, trials[:len(held.word)+1]) {
					return
				}
				trials = trials[len(held.word)+1:]
			}
			words = words[n:]
		}
	}
}

// examine returns the trials of some words with so many steps, end to end.
func (x *examiner) examine(words []heldWord, steps int) []trial {
	x.budget.Check()
	x.trials = fsa.Grow(x.budget, x.trials[:0], steps)[:steps]
	parallel.Each(int(experts)+1, func(_, task int) {
		if task == int(experts) {
			x.askMaxent(words)
		} else {
			x.ask(expert(task), words)
		}
	})
	return x.trials
}

func (x *examiner) askMaxent(words []heldWord) {
	width, at := len(x.sounds)+1, 0
	size := 2 * width * len(x.trials)
	x.logOdds = fsa.Grow(x.budget, x.logOdds[:0], size)[:size]
	clear(x.logOdds)
	for _, held := range words {
		soft, firm := held.maxent.soft, held.maxent.firm
		history := soft.Start()
		for i := range len(held.word) + 1 {
			t, both := &x.trials[at], x.logOdds[2*width*at:]
			t.soft, t.firm, t.next = both[:width], both[width:2*width], phone.Segment(len(x.sounds))
			for tier := range soft.Tiers() {
				floats.Add(t.soft, soft.After(&history, tier))
				floats.Add(t.firm, firm.After(&history, tier))
			}
			if i < len(held.word) {
				t.next = held.word[i]
				soft.Advance(&history, int(t.next))
			}
			at++
		}
	}
}

// ask fills in one expert's opinions.
func (x *examiner) ask(e expert, words []heldWord) {
	c, at := x.counts[e], 0
	opinions := fsa.Grow(x.budget, x.opinions[e][:0], len(x.trials)*(maxDepth+1))
	lifts := fsa.Grow(x.budget, x.lifts[e][:0], len(x.trials)*(maxDepth+1)*c.width)
	x.opinions[e], x.lifts[e] = opinions, lifts
	var nodes []*node
	var paths [][]*node
	var nexts []phone.Segment
	chances := make([]float32, c.width)
	for _, held := range words {
		nodes, paths, nexts = nodes[:0], paths[:0], nexts[:0]
		eachStep(x.sounds, held.word, func(p *prefix, next phone.Segment) {
			from := len(nodes)
			nodes = c.path(nodes, p.contexts()[e])
			paths, nexts = append(paths, slices.Clip(nodes[from:])), append(nexts, next)
		})
		count := min(held.count, phone.Once)
		for i, path := range paths {
			c.add(path, nexts[i], -count)
		}
		for _, path := range paths {
			first := len(opinions)
			c.uniform(chances)
			for depth, n := range path {
				from, total := len(lifts), 0.0
				lifts, total = c.lifts(lifts, n, chances, chances)
				opinions = append(opinions, newOpinion(e, depth, total, lifts[from:]))
			}
			x.trials[at].opinions[e] = opinions[first:]
			at++
		}
		for i, path := range paths {
			c.add(path, nexts[i], count)
		}
	}
}
