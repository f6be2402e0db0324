package nonce

import (
	"math"
	"slices"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/zeebo/xxh3"
)

// Model is a word that nonce words are to be like.
type Model struct {
	Word       phone.Word
	Boundaries []phone.Boundary
	// Given is the word as it was written.
	Given, Headword string
}

// LongestModel is the most segments that a model word may have. The search takes time as their square.
const LongestModel = 64

// Likeness says how near the nonce words came to their model words.
type Likeness struct {
	// Factor is how many times more or less likely a step is than the model word's, as a geometric mean.
	Factor float64
	// Shared is the share of segments that are the model word's own.
	Shared float64
	// Short lists the model words that have fewer nonce words than were asked for.
	Short []string
}

// imitation is the search for words like one model word, after Keuleers and Brysbaert 2010. They have its syllables
// with their stress, and at each step a probability that is near to its own.
type imitation struct {
	*sampling
	model     *Model
	syllables []phone.Syllable
	// slots holds the kind of segment at each position, and chances the probability of each step, the last of them the
	// word's end.
	slots   []slot
	chances []float64
	// taken counts, for each position, the words so far that have each segment there.
	taken [][]float32
	found int
	// widest bounds its beams.
	widest int
}

// slot is what a segment has in common with those that can take its place.
type slot struct {
	role   role
	stress phone.Stress
}

func (p *sampling) slotOf(s phone.Segment) slot {
	return slot{p.roles[s], max(p.Syllabifier.Features.Sound(s).Stress, phone.Unstressed)}
}

const (
	// firstWidth is that of the first beam. One twice as wide comes only a little nearer.
	firstWidth = 24
	// A beam that finds nothing is followed by one that is widening times as wide.
	widening = 4
	// Any model word may have a beam of leastWidest, and in a trial no more.
	leastWidest = firstWidth * widening
	// Wider beams that find nothing may add up to spareWidth, which takes a third of a second. A model word that is
	// followed by others may use only its share of what is left, which is at least one in mostSharers.
	spareWidth  = 1 << 15
	mostSharers = 8
)

func (p *sampling) imitate() {
	p.Likeness = Likeness{}
	for _, model := range p.Models {
		p.used.Intern(model.Word)
	}
	s, steps, segments := newBeam(p), 0, 0
	for i := 0; i < len(p.Models) && !p.isDone(); i++ {
		model := &p.Models[i]
		p.seed.Seed(p.Seed, xxh3.HashString(p.alphabet.Spell(model.Word))) // Other model words then change little.
		m := p.newImitation(model)
		share, forAll := s.spareWidth/min(len(p.Models)-i, mostSharers), min(p.N, mostListed)*widening*widening
		m.widest = max(share, forAll, leastWidest)
		if p.isTrial {
			m.widest = leastWidest
		}
		m.search(s)
		// The entry's dots may stand where no word without dots is divided.
		if byRule := p.divide(model.Word); m.found == 0 && !slices.Equal(byRule, m.syllables) {
			m.syllables = slices.Clone(byRule)
			m.search(s)
		}
		if m.found < p.N {
			p.Likeness.Short = append(p.Likeness.Short, model.Given)
		}
		steps += m.found * len(m.chances)
		segments += m.found * len(m.slots)
	}
	p.Likeness.Factor = math.Exp(p.Likeness.Factor / float64(max(steps, 1)))
	p.Likeness.Shared /= float64(max(segments, 1))
}

func (p *sampling) newImitation(model *Model) *imitation {
	w := model.Word
	m := &imitation{sampling: p, model: model, syllables: p.Syllabifier.Divide(nil, w, model.Boundaries)}
	m.chances = p.appendChances(nil, w)
	for _, s := range w {
		m.slots = append(m.slots, p.slotOf(s))
		m.taken = append(m.taken, fsa.Make[float32](p.budget, p.alphabet.Len()))
	}
	return m
}

// appendChances appends the probability of each of a word's segments, and of its end.
func (p *sampling) appendChances(dst []float64, w phone.Word) []float64 {
	for at, s := range w {
		weights, _ := p.predictor.next(w[:at])
		dst = append(dst, max(weights[s], leastChance))
	}
	_, end := p.predictor.next(w)
	return append(dst, max(end, leastChance))
}

// search runs one beam after another. A wide one gives several words, so that its cost for each is that of the first.
func (m *imitation) search(s *beam) {
	for width := firstWidth; m.found < m.N && !m.isDone(); {
		before, wanted := m.found, min(m.N, m.found+width/firstWidth)
		finalists, areAll := s.search(m, width)
		for _, w := range finalists {
			if m.found < wanted {
				m.offer(w)
			}
		}
		if m.found == before && width > leastWidest {
			s.spareWidth -= width
		}
		switch {
		case m.found > before:
		case areAll:
			return
		case width*widening > m.widest:
			m.GaveUp = true
			return
		default:
			width *= widening
		}
	}
}

func (m *imitation) offer(w phone.Word) {
	failed, t := m.examine(w)
	if failed != noControl {
		return
	}
	m.add(w, t, m.model)
	m.found++
	for at, chance := range m.appendChances(nil, w) {
		m.Likeness.Factor += math.Abs(math.Log(chance / m.chances[at]))
	}
	for at, s := range w {
		m.taken[at][s]++
		if s == m.model.Word[at] {
			m.Likeness.Shared++
		}
	}
}

// isDividedAlike reports whether a prefix is divided as the model word is, as far as can be told. Consonants are
// divided alike before any vowel, so the model word's next one will do. It may write that past the prefix's end.
func (m *imitation) isDividedAlike(prefix phone.Word) bool {
	at := len(prefix)
	switch {
	case at == len(m.slots):
		return slices.Equal(m.divide(prefix), m.syllables)
	case m.slots[at].role == vowel && m.slots[at-1].role == consonant:
		prefix = append(prefix, m.model.Word[at])
	case m.slots[at-1].role == consonant:
		return true
	}
	for i, s := range m.divide(prefix) {
		if i >= len(m.syllables) || s.Start != m.syllables[i].Start || s.Nucleus != m.syllables[i].Nucleus {
			return false
		}
	}
	return true
}
