package suspects

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/phonodb/phonodb/internal/parallel"
	"github.com/phonodb/phonodb/learners/fsa"
)

const (
	// The most doubtful entries are searched for corrections: at least so many, and one in so many.
	leastSearched = 2000
	searchedOneIn = 50
	// simulatedSlips is how many slips are made up to learn the weights from. More change no judgment.
	simulatedSlips = 1500
	// slipsPerEntry bounds them in a small lexicon.
	slipsPerEntry = 4
	// variantOneIn is how often a slip is taken to stand beside the right entry, and not in its place.
	variantOneIn = 25
)

// review is the outcome of judging the entries of a model's corpus.
type review struct {
	// doubts holds each entry's doubt, doubtful the entries that were searched, and weighed the candidates of those.
	doubts   []float64
	doubtful []int
	weighed  [][]candidate
	scales   *scales
	// leastDoubt is the doubt from which an entry was searched.
	leastDoubt float64
}

// eachEntry calls work for each i below n, on all cores, with a judge that it may use.
func (m *model) eachEntry(n int, work func(j *judge, i int)) {
	const together = 64
	judges := make([]judge, parallel.Workers(n))
	parallel.Ranges(n, together, func(worker, from, to int) {
		j := &judges[worker]
		j.model, j.worker = m, worker
		for i := from; i < to; i++ {
			m.budget.Check()
			work(j, i)
		}
	})
}

// review judges the corpus, searching enough entries to find the given number in the whole lexicon.
func (m *model) review(wanted int) review {
	n := m.corpus.len()
	doubts := fsa.Make[float64](m.budget, n)
	m.eachEntry(n, func(j *judge, i int) {
		j.takeUp(i)
		doubts[i] = j.doubt()
	})
	doubtful, leastDoubt := greatest(m.budget, doubts, max(leastSearched, n/searchedOneIn, 2*min(wanted/m.parts, n)))
	weighed := fsa.Make[[]candidate](m.budget, len(doubtful))
	m.eachEntry(len(doubtful), func(j *judge, i int) {
		j.takeUp(doubtful[i])
		weighed[i] = j.keep(j.weigh())
	})
	scales := calibrate(m.budget, m.priorWeights(), weighed, m.simulate(leastDoubt))
	return review{doubts, doubtful, weighed, scales, leastDoubt}
}

// findSlips returns a finding for each searched entry that has a candidate.
func (m *model) findSlips(r review) (findings []finding) {
	for i, candidates := range r.weighed {
		if e := m.corpus.at(r.doubtful[i]); len(candidates) > 0 && m.answersFor(e) {
			findings = fsa.Push(m.budget, findings, m.conclude(e, candidates, r.scales))
		}
	}
	return findings
}

// answersFor reports whether an entry of the corpus is this model's to judge. A model without spellings counts every
// word, but leaves those that have one to the other model.
func (m *model) answersFor(e entry) bool {
	if m.spelled() || m.spelling == nil {
		return true
	}
	i, _ := m.corpus.lexicon.Find(e.word)
	return m.corpus.lexicon.Headword(i) == ""
}

func (m *model) priorWeights() clues {
	if m.spelled() {
		return spelledWeights
	}
	return bareWeights
}

func (j *judge) keep(candidates []candidate) []candidate {
	return append(fsa.Grow[candidate](j.budget, nil, len(candidates)), candidates...)
}

// greatest returns the places of at most n of the greatest finite values, in order of place, and the least of those.
func greatest(b *fsa.Budget, values []float64, n int) (places []int, least float64) {
	sorted := append(fsa.Grow[float64](b, nil, len(values)), values...)
	slices.Sort(sorted)
	sorted = sorted[max(0, len(sorted)-n):]
	least = sorted[0]
	ties := 0
	for ties < len(sorted) && sorted[ties] == least && !math.IsInf(least, -1) {
		ties++
	}
	for i, value := range values {
		if value > least || value == least && ties > 0 {
			places = fsa.Push(b, places, i)
		}
		if value == least {
			ties--
		}
	}
	return places, least
}

// simulation holds slips that were made up, and found again just as real ones would be.
type simulation struct {
	found []candidate
	// rate is the number that were made for each segment of the corpus.
	rate float64
}

// simulate makes slips at evenly spread segments of the corpus.
func (m *model) simulate(leastDoubt float64) simulation {
	segments := 0
	for i := range m.corpus.len() {
		segments += len(m.corpus.word(i))
	}
	type site struct{ entry, at int }
	sites := make([]site, min(simulatedSlips, slipsPerEntry*m.corpus.len()))
	index, before := 0, 0
	for i := range sites {
		segment := i * segments / len(sites)
		for segment >= before+len(m.corpus.word(index)) {
			before += len(m.corpus.word(index))
			index++
		}
		sites[i] = site{index, segment - before}
	}

	found := fsa.Make[[]candidate](m.budget, len(sites))
	m.eachEntry(len(sites), func(j *judge, i int) {
		j.takeUp(sites[i].entry)
		meant := j.entry.word
		garbled := m.channel.garble(rand.New(rand.NewPCG(uint64(i), 1)), meant, sites[i].at)
		if len(garbled) == 0 {
			return
		}
		if i%variantOneIn == 0 {
			j.takeUpNew(entry{garbled, j.entry.headword}, variant)
		} else {
			j.rewrite(garbled)
		}
		if j.canRead() && j.doubt() >= leastDoubt {
			found[i] = j.keep(slices.DeleteFunc(j.weigh(), func(c candidate) bool {
				j.run = c.appendMeant(j.run[:0], garbled)
				return !slices.Equal(j.run, meant)
			}))
		}
	})
	return simulation{slices.Concat(found...), float64(len(sites)) / float64(segments)}
}
