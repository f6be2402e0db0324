package phonotactics

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/learners/phone"
)

// Folding says how the segments were simplified before they were counted.
type Folding struct {
	// Stress and Tone are true if vowels that differ only in that were counted as one, in all but the rows about it.
	Stress bool `json:"stress,omitempty"`
	Tone   bool `json:"tone,omitempty"`
	// Variants are the segments that were counted as another, commonest first.
	Variants []Variant `json:"variants,omitempty"`
	// Aside are the segments too rare to say anything about, which counted only as consonants or vowels.
	Aside []string `json:"aside,omitempty"`
	// Untied are pairs such as "d ʒ" that look like one affricate, but were counted as two segments.
	Untied []string `json:"untied,omitempty"`
}

// Variant is a segment that was counted as another.
type Variant struct {
	Segment string `json:"segment"`
	Into    string `json:"into"`
}

const (
	// A segment in under rareShare of the words is a variant of a like one that is hostRatio times as common. One in
	// under uncommonShare is so only if the other has the same letter and length, and is commonHostRatio times as common.
	// A phoneme that carries a contrast is seldom that rare beside its plain partner.
	rareShare       = 0.003
	hostRatio       = 8
	uncommonShare   = 0.012
	commonHostRatio = 25
	// A segment in under asideShare of the words, or in fewer than leastWords, could not give a row its evidence.
	asideShare = 0.0015
	leastWords = 2
	// mostLabels bounds the labels of one kind, and so the tables. Few languages have as many phonemes in all.
	mostLabels = 72
)

// unit is segments that are counted as one.
type unit struct {
	name    string
	members phone.Class
	typical phone.Segment // the commonest member
	words   int
}

// fold returns the lens through which the lexicon's generalisations are sought.
func fold(l *phone.Lexicon, f *phone.Features, keepVariants bool) (*lens, Folding) {
	var folding Folding
	kindOf := kindsOf(f)
	markSyllableEnds(l, f, kindOf)
	units := withoutProsody(l, f, kindOf, &folding)
	habits := newHabits(l, f, units)
	var kept []*unit
	var labels [kinds]int
	for _, u := range units {
		k := kindOf[u.typical]
		host := hostOf(u, kept, habits, l.Len())
		switch {
		case k == consonant && isOffglide(u.name):
		case host != nil && !keepVariants:
			host.members = append(host.members, u.members...)
			folding.Variants = append(folding.Variants, Variant{u.name, host.name})
		case u.words < leastWords && l.Len() > 100 || float64(u.words) < asideShare*float64(l.Len()) || labels[k] == mostLabels:
			folding.Aside = append(folding.Aside, u.name)
		default:
			kept = append(kept, u)
			labels[k]++
		}
	}
	names, sounds := make([]string, l.Alphabet.Len()), map[string]phone.Sound{}
	for _, u := range kept {
		sound := f.Sound(u.typical)
		sound.Stress, sound.Pitch = phone.Unmarked, ""
		sounds[u.name] = sound
		for _, s := range u.members {
			names[s] = u.name
		}
	}
	return newLens(names, kindOf, f, sounds), folding
}

// withoutProsody gathers the vowels that differ only in stress or tone. It returns the units commonest first.
func withoutProsody(l *phone.Lexicon, f *phone.Features, kindOf []kind, folding *Folding) (units []*unit) {
	words := l.WordsWithEach()
	byName := map[string]*unit{}
	for s, name := range l.Alphabet.Names() {
		if kindOf[s] != consonant && kindOf[s] != vowel {
			continue
		}
		bare, sound := cmp.Or(f.Unaccented(phone.Segment(s)), name), f.Sound(phone.Segment(s))
		if bare != name && float64(words[s]) > uncommonShare*float64(l.Len()) {
			folding.Stress = folding.Stress || sound.Stress != phone.Unmarked
			folding.Tone = folding.Tone || sound.Pitch != ""
		}
		u := byName[bare]
		if u == nil {
			u = &unit{name: bare, typical: phone.Segment(s)}
			byName[bare], units = u, append(units, u)
		}
		u.members, u.words = append(u.members, phone.Segment(s)), u.words+words[s]
		if words[s] > words[u.typical] {
			u.typical = phone.Segment(s)
		}
	}
	for _, u := range units {
		if !f.IsBuiltIn() { // The table knows only the spellings that it lists.
			u.name = l.Alphabet.Name(u.typical)
		}
	}
	slices.SortStableFunc(units, func(a, b *unit) int { return b.words - a.words })
	return units
}

// hostOf returns the commoner unit that u is a variant of, or nil.
func hostOf(u *unit, commoner []*unit, h *habits, words int) (host *unit) {
	share, nearest := float64(u.words)/float64(words), math.MaxInt
	for _, other := range commoner {
		like := h.likeness(u, other)
		isVariant := like.distance < nearest && (share < rareShare && like.close && other.words >= hostRatio*u.words ||
			share < uncommonShare && like.sameLetter && like.sameLength && other.words >= commonHostRatio*u.words ||
			like.close && h.areOneSound(u, other, like))
		if isVariant {
			host, nearest = other, like.distance
		}
	}
	return host
}

// isOffglide reports whether a segment is marked as half of a diphthong. Where those stand is no news.
func isOffglide(name string) bool { return strings.ContainsAny(name, "\u032F\u0311") }

// untiedAffricates returns the pairs of a stop and a sibilant in which the sibilant hardly occurs without the stop.
func untiedAffricates(l *phone.Lexicon, f *phone.Features) (pairs []string) {
	const mostly, leastPairs = 0.7, 20
	all, after := make([]int, l.Alphabet.Len()), map[[2]phone.Segment]int{}
	isStop, isSibilant := make([]bool, len(all)), make([]bool, len(all))
	for s := range all {
		sound := f.Sound(phone.Segment(s))
		isStop[s] = sound.Manner == phone.Plosive && sound.At(phone.Dental|phone.Alveolar|phone.Retroflex)
		isSibilant[s] = sound.Manner == phone.Fricative && sound.Has(phone.Sibilant)
	}
	for w := range l.Words() {
		for i, s := range w {
			all[s]++
			if i > 0 && isSibilant[s] && isStop[w[i-1]] {
				after[[2]phone.Segment{w[i-1], s}]++
			}
		}
	}
	for pair, n := range after {
		if n >= leastPairs && float64(n) >= mostly*float64(all[pair[1]]) {
			pairs = append(pairs, l.Alphabet.Spell(pair[:]))
		}
	}
	slices.Sort(pairs)
	return pairs
}
