package phone

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// chartSpelling rewrites decomposed text with the chart's letters: ligatures, letters with a built-in diacritic,
// retired letters and ASCII stand-ins.
var chartSpelling = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(strings.Fields(
		"c\u0327 ç  g ɡ  : ː  ’ '  ! ǃ  ʦ ts  ʣ dz  ʧ tʃ  ʤ dʒ  ʨ tɕ  ʥ dʑ  ƛ tɬ  ɫ lˠ  ł ɬ  ɚ ə˞  ɝ ɜ˞  ǝ ə " +
			"ɩ ɪ  ɷ ʊ  ε ɛ  γ ɣ  φ ɸ  ɿ ɨ  ʅ ɨ˞  ʻ ʔ  s\u030C ʃ  z\u030C ʒ  c\u030C tʃ  j\u030C dʒ")...)
})

// readIPA describes a segment: one letter or a few that make one sound, with any diacritics, stress and tone.
func readIPA(spelling string) Sound {
	var letters []Sound
	var leading []rune
	for _, r := range chartSpelling().Replace(norm.NFD.String(spelling)) {
		letter, known := chartLetters()[r]
		switch {
		case known:
			letters = append(letters, letter)
		case !isDiacritic(r) && !(unicode.IsDigit(r) && (len(letters) > 0 || isToneNumber(spelling))):
			return Sound{}
		case len(letters) == 0:
			leading = append(leading, r)
		default:
			letters[len(letters)-1].mark(r)
		}
	}
	var s Sound
	for _, letter := range letters {
		s = s.followedBy(letter)
		if s.Kind == Unknown {
			return Sound{}
		}
	}
	for _, r := range leading {
		s.markBefore(r)
	}
	if len(letters) == 0 && s.Pitch != "" {
		s.Kind = Tone
	}
	return s
}

// isToneNumber reports whether a spelling is a run of Chao's tone digits, such as 35, or the number of a tone.
func isToneNumber(spelling string) bool {
	return strings.Trim(spelling, "12345") == "" || len(spelling) == 1 && spelling != "0"
}

// isDiacritic reports whether r qualifies a letter and is none itself. Stress, length and tone marks count.
func isDiacritic(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Lm, unicode.Sk, unicode.No) || strings.ContainsRune("':’‿↗↘", r)
}

// followedBy joins two letters of one segment. The result is unreadable if they make no single sound.
func (s Sound) followedBy(next Sound) Sound {
	const marked = lengthened | Nasalized | Aspirated | Glottalized | Palatalized | Velarized | Pharyngealized |
		Rhotic | fortis | lenis | creaky | breathy | apical | laminal | halfLong
	joined := s
	switch {
	case s.Kind == Unknown:
		return next
	case s.sameLetter(next):
		joined.Traits |= lengthened
	case s.Kind == Vowel && s.Has(Syllabic) && (next.Kind == Vowel || next.isGlide()):
		joined.Traits = joined.Traits&^frontGlide | Diphthong
		if next.Kind == Vowel && next.Backness == Front || next.At(Palatal) {
			joined.Traits |= frontGlide
		}
	case next.Kind == Vowel && (s.Kind == Vowel || s.isGlide()): // a rising diphthong
		joined = next
		joined.Traits |= Diphthong
	case s.Kind == Vowel && next.Manner >= Trill && !next.Has(Lateral):
		joined.Traits |= Rhotic
	case s.Kind == Vowel || next.Kind == Vowel:
		return Sound{}
	case next.At(Glottal) && next.Manner == Fricative:
		joined.Traits |= Aspirated
	case s.Manner == Plosive && next.Manner == Approximant && next.Has(Lateral) && !sameOrgan(s.Place, next.Place):
		joined.Traits |= Lateral
	case s.Manner == Plosive && (next.Manner == Fricative || next.Has(Lateral)):
		joined.Manner, joined.Place = Affricate, affricatePlace(s.Place, next.Place)
		joined.Traits |= next.Traits & (Sibilant | Lateral | rounded)
	case s.Manner == next.Manner && s.Manner != Fricative:
		joined.Place |= next.Place
		joined.Traits |= next.Traits & Click
	case s.Manner == Nasal && next.Manner < Nasal:
		joined = next
		joined.Traits |= Nasalized | prenasalized
	case next.isGlide() && next.At(Palatal):
		joined.Traits |= Palatalized
	case next.isGlide() || next.At(labials) && s.Has(Sibilant):
		joined.Traits |= rounded
	case s.Has(Nasalized) && next.Manner == Fricative || next.Manner == Affricate:
		joined.Manner = Affricate
	default:
		return Sound{}
	}
	joined.Traits |= (s.Traits | next.Traits) & marked
	joined.Stress = max(s.Stress, next.Stress)
	joined.Pitch = s.Pitch
	joined.addPitch(next.Pitch)
	return joined
}

// affricatePlace is the place of the release, as in t͡ʃ, and also that of a closure made by another organ, as in k͡s.
func affricatePlace(closure, release Place) Place {
	if sameOrgan(closure, release) {
		return release
	}
	return closure | release
}

func sameOrgan(p, q Place) bool {
	return slices.ContainsFunc([]Place{labials, coronals | Palatal, dorsals}, func(organ Place) bool {
		return p&organ != 0 && q&organ != 0
	})
}

func (s Sound) sameLetter(t Sound) bool {
	const inherent = voiced | Syllabic | rounded | Lateral | Sibilant | Click | Diphthong
	return s.Kind == t.Kind && s.Manner == t.Manner && s.Place == t.Place && s.Height == t.Height &&
		s.Backness == t.Backness && s.Traits&inherent == t.Traits&inherent
}
