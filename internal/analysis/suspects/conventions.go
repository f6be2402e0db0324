package suspects

import (
	"cmp"
	"maps"
	"slices"

	"github.com/phonodb/phonodb/internal/analysis/suspects/backoff"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Two outcomes are rival conventions if nothing in the context tells which of them an entry has. A habit that is too
// common to make any one entry doubtful is found this way.
const (
	// sampledUses is how many uses of an outcome are looked at, which gives a share to within about 0.05.
	sampledUses = 100
	// mostDiscrimination is how far the context may tell two conventions apart, by Tjur's (2009) coefficient.
	mostDiscrimination = 0.15
	// leastAgreement is the share of an outcome's uses in which its rival, or itself, must be the likeliest.
	leastAgreement = 0.7
)

// use is the i-th event of an entry of the corpus.
type use struct{ entry, i uint32 }

// usage is an outcome under a head: a chunk of a letter, or without spellings a segment.
type usage struct{ head, outcome uint16 }

// findConventions adds the outcomes that vary freely with a commoner one.
func (m *model) findConventions(set habitSet) {
	k := gapView
	if m.spelled() {
		k = 0
	}
	uses := m.listUses(m.predictors[k])
	usages := slices.SortedFunc(maps.Keys(uses), func(x, y usage) int {
		return cmp.Or(cmp.Compare(x.head, y.head), cmp.Compare(x.outcome, y.outcome))
	})
	rivals := make([]usage, len(usages))
	m.eachEntry(len(usages), func(j *judge, i int) { rivals[i] = j.rivalOf(k, usages[i], uses) })
	for i, u := range usages {
		written, usual := m.segmentsOf(u.outcome), m.segmentsOf(rivals[i].outcome)
		if rivals[i] == u || !m.isHabit(written, usual, len(uses[u])) {
			continue
		}
		written, usual, _ = difference(written, usual)
		if len(written) == 1 && len(usual) == 1 &&
			m.sounds.features.Unaccented(written[0]) == m.sounds.features.Unaccented(usual[0]) {
			continue // Letters seldom show stress or tone, so those always seem to vary freely.
		}

		for _, use := range uses[u] {
			set.add(written, usual, m.corpus.at(int(use.entry)))
		}
	}
}

func (m *model) segmentsOf(outcome uint16) phone.Word {
	if m.spelled() {
		return m.chunks.chunk(outcome)
	}
	return phone.Word{phone.Segment(outcome)}
}

func (m *model) listUses(p *predictor) map[usage][]use {
	uses := map[usage][]use{}
	var r reading
	var events []backoff.Event
	for entry := range m.corpus.len() {
		m.corpus.load(&r, entry)
		events = p.appendEvents(events[:0], &r)
		for i, e := range events {
			u := usage{e.Head, e.Outcome()}
			uses[u] = fsa.Push(m.budget, uses[u], use{uint32(entry), uint32(i)})
		}
	}
	maps.DeleteFunc(uses, func(u usage, list []use) bool { return len(list) < leastHabit || u.outcome == unseenChunk })
	return uses
}

// sample calls visit with a predictor's probability of any outcome, at some of the uses, each left out of the counts.
func (j *judge) sample(k int, uses []use, visit func(e backoff.Event, probability func(outcome uint16) float64)) {
	for _, i := range spread(len(uses), sampledUses) {
		j.takeUp(int(uses[i].entry))
		j.listEvents(k)
		e, p := j.events[k][uses[i].i], j.predictors[k]
		visit(e, func(outcome uint16) float64 {
			path := p.Path(e.With(outcome), near(j.own[k], int(uses[i].i)))
			return p.Probability(&path, leastProbability)
		})
	}
}

// neverMix reports whether the entries that could have both outcomes keep to one, as two transcribers' entries do.
// Their relatives then tell the two apart, though nothing in the sounds does.
func neverMix(rarer, commoner []use) bool {
	// By chance, entries with both would be at least twice as many as those with the rarer one twice.
	const mostMixed = 0.1
	mixed := 0
	for _, u := range rarer {
		_, both := slices.BinarySearchFunc(commoner, u, func(x, y use) int { return cmp.Compare(x.entry, y.entry) })
		if both {
			mixed++
		}
	}
	repeated := min(repeats(rarer), repeats(commoner))
	return repeated >= leastHabit && float64(mixed) <= mostMixed*float64(repeated)
}

// repeats counts the uses that are not the first in their entry.
func repeats(uses []use) int {
	n := 0
	for i := 1; i < len(uses); i++ {
		if uses[i].entry == uses[i-1].entry {
			n++
		}
	}
	return n
}

// rivalOf returns the commoner usage that one varies freely with, or else that one itself.
func (j *judge) rivalOf(k int, u usage, uses map[usage][]use) usage {
	votes, agreeing, rival := map[uint16]int{}, map[uint16]int{}, u
	j.sample(k, uses[u], func(e backoff.Event, probability func(uint16) float64) {
		j.rivals = j.predictors[k].AppendRivals(j.rivals[:0], e, triedOutcomes)
		if len(j.rivals) == 0 {
			return
		}
		best := slices.MaxFunc(j.rivals, func(x, y uint16) int {
			return cmp.Or(cmp.Compare(probability(x), probability(y)), cmp.Compare(y, x))
		})
		votes[best]++
		if votes[best] > votes[rival.outcome] {
			rival.outcome = best
		}
		if probability(u.outcome) > probability(best) {
			best = u.outcome
		}
		agreeing[best]++
	})
	commoner := cmp.Or(cmp.Compare(len(uses[rival]), len(uses[u])), cmp.Compare(u.outcome, rival.outcome)) > 0
	agreement := float64(agreeing[u.outcome]+agreeing[rival.outcome]) / float64(min(len(uses[u]), sampledUses))
	if !commoner || agreement < leastAgreement {
		return u
	}
	if neverMix(uses[u], uses[rival]) {
		return rival
	}
	meanShare := func(uses []use) (mean float64) {
		j.sample(k, uses, func(_ backoff.Event, probability func(uint16) float64) {
			own := probability(u.outcome)
			mean += own / (own + probability(rival.outcome)) / float64(min(len(uses), sampledUses))
		})
		return mean
	}
	if meanShare(uses[u])-meanShare(uses[rival]) > mostDiscrimination {
		return u
	}
	return rival
}
