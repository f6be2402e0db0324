package stress

import (
	"slices"

	"github.com/phonodb/phonodb/learners/phone"
)

// kind is the set of a syllable's properties on which weight may depend. In the typology's notation it is the weight.
type kind uint8

const (
	longNucleus kind = 1 << iota // a long vowel or a diphthong
	coda
	complexCoda
	sonorantCoda
	onset
	nonHighVowel
	lowVowel
	reducedVowel

	kinds = 1 << iota
)

func (k kind) has(properties kind) bool { return k&properties != 0 }

func kindOf(y *phone.Syllabifier, w phone.Word, s phone.Syllable) kind {
	rhyme, vowel := y.Rhyme(w, s), y.Features.Sound(w[s.Nucleus])
	var k kind
	set := func(property kind, holds bool) {
		if holds {
			k |= property
		}
	}
	set(longNucleus, rhyme.Long || rhyme.Diphthong)
	set(coda, rhyme.Coda > 0)
	set(complexCoda, rhyme.Coda > 1)
	set(sonorantCoda, s.Coda < s.End && y.Features.Sound(w[s.Coda]).Manner >= phone.Nasal)
	set(onset, slices.ContainsFunc(w[s.Start:s.Nucleus], y.IsSound))
	set(nonHighVowel, vowel.Height > phone.NearClose)
	set(lowVowel, vowel.Height >= phone.NearOpen)
	return k
}

// vowelTally counts how often each vowel has main stress, in words that offer a choice.
type vowelTally struct {
	names         []string // without stress, by segment; empty for a consonant
	all, stressed []float64
}

func newVowelTally(f *phone.Features, a *phone.Alphabet) *vowelTally {
	t := &vowelTally{all: make([]float64, a.Len()), stressed: make([]float64, a.Len())}
	for s := range a.Len() {
		name := f.Unaccented(phone.Segment(s))
		if !f.IsVowel(phone.Segment(s)) { // A dictionary may dot off a consonant as a syllable.
			name = ""
		}
		t.names = append(t.names, name)
	}
	return t
}

func (t *vowelTally) add(s phone.Segment, stressed bool) {
	t.all[s]++
	if stressed {
		t.stressed[s]++
	}
}

// reduced returns the vowels that next to never have main stress, by segment and by name.
func (t *vowelTally) reduced() (isReduced []bool, names []string) {
	const nextToNever = 0.05 // as a share of how often a vowel is stressed
	all, stressed := make(map[string]float64), make(map[string]float64)
	var syllables, words float64
	for s, name := range t.names {
		all[name], stressed[name] = all[name]+t.all[s], stressed[name]+t.stressed[s]
		syllables, words = syllables+t.all[s], words+t.stressed[s]
	}
	isReduced = make([]bool, len(t.names))
	for s, name := range t.names {
		// Half a word is added, so that a vowel too rare to have been stressed yet does not count.
		isReduced[s] = name != "" && stressed[name]+0.5 < nextToNever*all[name]*words/syllables
		if isReduced[s] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return isReduced, slices.Compact(names)
}
