package phonotactics

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/learners/phone"
	"github.com/zeebo/xxh3"
	"gonum.org/v1/gonum/floats"
)

// habits tells when two common segments are only two ways of transcribing one sound. That takes headwords: without
// them, two transcribers' e and ɛ look just like a language's own harmony.
type habits struct {
	features *phone.Features
	plain    []string
	kindOf   []kind
	long     phone.Class
	index    map[*unit]int
	// Of some words with headwords: how many there are, and how many have each unit, each pair, and each letter.
	words    float64
	with     []float64
	together [][]float64
	twice    []float64 // the words that have a unit more than once

	letters   map[rune]float64
	spelledBy []map[rune]float64
	// Of the pronunciations of one headword that are equally long: how often a unit stands opposite each other one.
	opposite [][]float64
}

const (
	// habitWords is enough words to show a habit that is common enough to matter.
	habitWords = 20_000
	// habitUnits is how many of the commonest units are looked at. The others are folded for their rarity.
	habitUnits = 2 * mostLabels
	// A segment is optional if the headword's other pronunciation has its plain form this often, in so many cases.
	optionalShare = 0.75
	leastCases    = 10
	// Two transcribers' symbols share a word under this share of what chance would give.
	apartShare = 0.5
)

func newHabits(l *phone.Lexicon, f *phone.Features, units []*unit) *habits {
	units = units[:min(len(units), habitUnits)]
	h := &habits{features: f, plain: f.PlainLabels(), kindOf: kindsOf(f), index: map[*unit]int{},
		with: make([]float64, len(units)), twice: make([]float64, len(units)), letters: map[rune]float64{}}
	h.long, _ = f.Class("[+long]")
	unitOf := slices.Repeat([]int{-1}, l.Alphabet.Len())
	for i, u := range units {
		h.index[u] = i
		h.together = append(h.together, make([]float64, len(units)))
		h.opposite = append(h.opposite, make([]float64, len(units)))
		h.spelledBy = append(h.spelledBy, map[rune]float64{})
		for _, s := range u.members {
			unitOf[s] = i
		}
	}
	firstWord := map[string]int{}
	for i := range l.Len() {
		for note := range l.Entries(i) {
			// Choosing by the headword keeps its pronunciations together.
			headword := note.Headword()
			if len(headword) == 0 || xxh3.Hash(headword)%uint64(l.Len()) >= habitWords {
				continue
			}
			h.addSpelling(string(headword), l.Word(i), unitOf)
			if first, ok := firstWord[string(headword)]; ok {
				h.addAlternatives(l.Word(first), l.Word(i), unitOf)
			} else {
				firstWord[string(headword)] = i
			}
		}
	}
	return h
}

func (h *habits) addSpelling(headword string, w phone.Word, unitOf []int) {
	var present, repeated []int
	for _, s := range w {
		switch u := unitOf[s]; {
		case u < 0 || h.kindOf[s] != vowel || slices.Contains(repeated, u):
		case slices.Contains(present, u):
			repeated = append(repeated, u)
			h.twice[u]++
		default:
			present = append(present, u)
		}
	}
	letters := []rune(strings.ToLower(headword))
	slices.Sort(letters)
	letters = slices.Compact(letters)
	h.words++
	for _, letter := range letters {
		h.letters[letter]++
	}
	for _, u := range present {
		h.with[u]++
		for _, other := range present {
			h.together[u][other]++
		}
		for _, letter := range letters {
			h.spelledBy[u][letter]++
		}
	}
}

func (h *habits) addAlternatives(v, w phone.Word, unitOf []int) {
	for i := 0; len(v) == len(w) && i < len(w); i++ {
		if x, y := unitOf[v[i]], unitOf[w[i]]; x >= 0 && y >= 0 {
			h.opposite[x][y]++
			h.opposite[y][x]++
		}
	}
}

// likeness is how alike two segments are.
type likeness struct {
	// close is true if they have one letter, or are neighbours on the vowel chart.
	sameLetter, sameLength, close bool
	// distance is the number of features in which they differ.
	distance int
}

func (h *habits) likeness(u, v *unit) (like likeness) {
	s, t := u.typical, v.typical
	if h.kindOf[s] != h.kindOf[t] {
		return likeness{distance: math.MaxInt}
	}
	onlyFine := h.kindOf[s] == vowel && len(h.features.Missing()) < len(h.kindOf)
	for feature, name := range h.features.Names() {
		if h.features.Value(s, feature) == h.features.Value(t, feature) || isProsodic(name) {
			continue
		}
		like.distance++
		onlyFine = onlyFine && (name == "tense" || name == "central")
	}
	like.sameLetter, like.sameLength = h.plain[s] == h.plain[t], has(h.long, s) == has(h.long, t)
	like.close = like.sameLetter || onlyFine && like.distance > 0
	if !like.sameLetter {
		like.distance += len(h.features.Names())
	}
	return like
}

func isProsodic(feature string) bool {
	return slices.Contains([]string{"stress", "primary", "tone", "hightone", "lowtone", "contour", "rising"}, feature)
}

// areOneSound reports whether u is an optional form of the commoner v, or another transcriber's symbol for it.
func (h *habits) areOneSound(u, v *unit, like likeness) bool {
	x, known := h.index[u]
	y := h.index[v]
	if !known || h.words == 0 {
		return false
	}
	cases := floats.Sum(h.opposite[x])
	if like.sameLetter && like.sameLength && cases >= leastCases && h.opposite[x][y] >= optionalShare*cases {
		return true
	}
	chance := h.with[x] * h.with[y] / h.words
	return like.sameLength && chance >= leastCases/2 && h.together[x][y] < apartShare*chance &&
		h.letterOf(x) == h.letterOf(y) && h.repeats(x) && h.repeats(y)
}

// repeats reports whether a word may well have a unit twice. Vowels that occur only under stress seldom share a word
// either, and are not one sound for that.
func (h *habits) repeats(u int) bool {
	chance := h.with[u] * h.with[u] / h.words / 2
	return h.twice[u] >= apartShare*chance
}

// letterOf returns the letter that most goes with a unit.
func (h *habits) letterOf(u int) (best rune) {
	most := math.Inf(-1)
	for _, letter := range slices.Sorted(maps.Keys(h.spelledBy[u])) {
		if excess := h.spelledBy[u][letter]/h.with[u] - h.letters[letter]/h.words; excess > most {
			best, most = letter, excess
		}
	}
	return best
}
