package db

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// likelihood draws words by their scores. Each segment is drawn by its frequency in the lexicon, times the favour of
// each expert. That cannot see the end of the word coming, so a few words are drawn and one is chosen by how well it
// ends (sampling and importance resampling: Rubin 1987).
type likelihood struct {
	experts     jury
	frequencies []float64
	// backward is true if all the experts read backward, in which case words are drawn from their end.
	backward bool
}

const candidates = 12

func newLikelihood(s *expr.Snapshot, p panel) *likelihood {
	l := &likelihood{experts: p.over(s.Working), frequencies: make([]float64, s.Working.Len())}
	l.backward = !slices.ContainsFunc(l.experts, func(expert juror) bool { return !expert.backward })
	toWorking, total := expr.Translation(s.Sample().Alphabet, s.Working), 0.0
	for w := range s.Sample().Words() {
		for _, segment := range w {
			l.frequencies[toWorking[segment]]++
		}
		total += float64(len(w))
	}
	for segment, count := range l.frequencies {
		l.frequencies[segment] = (count + 0.5) / (total + 1)
	}
	return l
}

func (l *likelihood) draw(sampler *fsa.Sampler, random *rand.Rand, length int) phone.Word {
	weights, logEnd := make([]float64, len(l.frequencies)), 0.0
	bias := func(prefix phone.Word) []float64 {
		copy(weights, l.frequencies)
		logEnd = 0
		for _, expert := range l.experts {
			if expert.backward == l.backward {
				logEnd += expert.Favour(prefix, l.frequencies, weights)
			}
		}
		return weights
	}
	var words [candidates]phone.Word
	var merits [candidates]float64
	for i := range words {
		if words[i], merits[i] = sampler.Draw(random, length, bias); words[i] == nil {
			return nil
		}
		bias(words[i])
		merits[i] += logEnd
	}
	best := slices.Max(merits[:])
	for i, merit := range merits {
		merits[i] = math.Exp(merit - best)
	}
	chosen, _ := fsa.Choose(random, merits[:])
	if l.backward {
		slices.Reverse(words[chosen])
	}
	return words[chosen]
}
