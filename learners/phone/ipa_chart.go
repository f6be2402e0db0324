package phone

import (
	"strings"
	"sync"
)

// sound describes a segment in the IPA chart's terms. The built-in features follow from it by rule.
type sound struct {
	kind     kind
	manner   manner
	places   place
	height   height
	backness backness
	traits   trait
	stress   stressLevel
	// pitch is the first and the last level of a tone, from 1 (lowest) to 5, or zero without one.
	pitch [2]uint8
}

type kind uint8

const (
	unreadable kind = iota
	consonant
	vowel
	bareTone
)

type manner uint8

const (
	plosive manner = iota + 1
	affricate
	fricative
	nasalStop
	trill
	tap
	approximant
)

// place is a set of places of articulation, in the order of the chart's columns.
type place uint16

const (
	bilabial place = 1 << iota
	labiodental
	dental
	alveolar
	postalveolar
	retroflex
	alveolopalatal
	palatal
	velar
	uvular
	pharyngeal
	glottal

	labials  = bilabial | labiodental
	coronals = dental | alveolar | postalveolar | retroflex | alveolopalatal
	dorsals  = palatal | velar | uvular
)

// height counts the rows of the vowel chart.
type height uint8

const (
	closeVowel height = iota
	nearClose
	closeMid
	mid
	openMid
	nearOpen
	openVowel
)

type backness uint8

const (
	front backness = iota
	central
	back
)

// trait is a set of the properties that a letter or a diacritic may add to a place and a manner.
type trait uint32

const (
	voiced trait = 1 << iota
	syllabic
	rounded
	lateral
	sibilant
	nasalized
	lengthened
	aspirated
	glottalized
	clicked
	palatalized
	velarized
	pharyngealized
	rhotic
	lax
	diphthong
	frontGlide
)

func (s sound) has(t trait) bool { return s.traits&t != 0 }
func (s sound) at(p place) bool  { return s.places&p != 0 }

// isGlide reports whether s is a consonant made like a vowel, as j and w are.
func (s sound) isGlide() bool { return s.manner == approximant && s.at(dorsals) && !s.has(lateral) }

// consonantChart has a cell for each [place]: its voiceless letter, then its voiced one.
var consonantChart = [...]struct {
	cells  string
	manner manner
	traits trait
}{
	{"pb ȹȸ .. td .. ʈɖ ȶȡ cɟ kɡ qɢ ʡ. ʔ.", plosive, 0},
	{"ƥɓ .. .. ƭɗ .. .ᶑ .. ƈʄ ƙɠ ʠʛ .. ..", plosive, glottalized},
	{"ʘ. .. ǀ. ǃ. ǂ. .. .. .. .. .. .. ..", plosive, clicked},
	{".. .. .. ǁ. .. .. .. .. .. .. .. ..", plosive, clicked | lateral},
	{".m .ɱ .. .n .. .ɳ .ȵ .ɲ .ŋ .ɴ .. ..", nasalStop, 0},
	{".ʙ .. .. .r .. .. .. .. .. .ʀ ʜʢ ..", trill, 0},
	{".. .ⱱ .. .ɾ .. .ɽ .. .. .. .. .. ..", tap, 0},
	{".. .. .. .ɺ .. .. .. .. .. .. .. ..", tap, lateral},
	{"ɸβ fv θð .. .. .. .. çʝ xɣ χʁ ħʕ hɦ", fricative, 0},
	{".. .. .. sz ʃʒ ʂʐ ɕʑ .. .. .. .. ..", fricative, sibilant},
	{".. .. .. ɬɮ .. ꞎ. .. .. .. .. .. ..", fricative, lateral},
	{".. .ʋ .. .ɹ .. .ɻ .. .j .ɰ .. .. ..", approximant, 0},
	{".. .. .. .. .. .. .. .ɥ ʍw .. .. ..", approximant, rounded},
	{".. .. .. .l .. .ɭ .ȴ .ʎ .ʟ .. .. ..", approximant, lateral},
}

// vowelChart has a row for each [height] and a cell for each [backness]: its unrounded letter, then its rounded one.
// The letter a is central, as nearly all transcriptions use it.
var vowelChart = [...]string{
	closeVowel: "iy ɨʉ ɯu",
	nearClose:  "ɪʏ ᵻᵿ .ʊ",
	closeMid:   "eø ɘɵ ɤo",
	mid:        ".. ə. ..",
	openMid:    "ɛœ ɜɞ ʌɔ",
	nearOpen:   "æ. ɐ. ..",
	openVowel:  ".ɶ a. ɑɒ",
}

// chartLetters gives the sound of each letter in the charts.
var chartLetters = sync.OnceValue(func() map[rune]sound {
	letters := map[rune]sound{'ɧ': {kind: consonant, manner: fricative, places: postalveolar | velar}}
	enter := func(cell string, s sound, second trait) {
		pair := []rune(cell)
		letters[pair[0]] = s
		s.traits |= second
		letters[pair[1]] = s
	}
	for _, row := range consonantChart {
		for column, cell := range strings.Fields(row.cells) {
			s := sound{kind: consonant, manner: row.manner, places: 1 << column, traits: row.traits}
			if s.has(rounded) {
				s.places |= bilabial
			}
			enter(cell, s, voiced)
		}
	}
	for h, row := range vowelChart {
		for column, cell := range strings.Fields(row) {
			s := sound{kind: vowel, height: height(h), backness: backness(column), traits: voiced | syllabic}
			if s.height != closeVowel && s.height != closeMid && s.height != openVowel {
				s.traits |= lax
			}
			enter(cell, s, rounded)
		}
	}
	delete(letters, '.')
	return letters
})
