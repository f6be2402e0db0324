package phone

import "strings"

// diacritics lists the marks that add or remove traits.
var diacritics = [...]struct {
	marks       string
	add, remove Trait
}{
	{"ː", lengthened, 0},
	{"ˑ", halfLong, 0},
	{"\u0306", extraShort, 0},
	{"\u0303ⁿᵐᵑᶮᶯᶬ", Nasalized, 0},
	{"\u0325\u030A", 0, voiced},
	{"\u032Cᶢ", voiced, 0},
	{"ʰ", Aspirated, 0},
	{"ʱ\u0324", Aspirated | breathy, 0},
	{"ʼ'ˀ", Glottalized, 0},
	{"\u0330", Glottalized | creaky, 0},
	{"\u0348", Glottalized | fortis, 0},
	{"\u0349", lenis, 0},
	{"\u0329\u030D", Syllabic, 0},
	{"\u032F\u0311^", 0, Syllabic},
	{"ʷ", rounded, 0},
	{"ʲ", Palatalized, 0},
	{"ᶣ", rounded | Palatalized, 0},
	{"ˠ\u0334", Velarized, 0},
	{"ˤˁ", Pharyngealized, 0},
	{"˞", Rhotic, 0},
	{"ˡ", Lateral, 0},
	{"\u0318", 0, Lax},
	{"\u0319", Lax, 0},
	{"\u033A", apical, 0},
	{"\u033B", laminal, 0},
	{"\u031A", unreleased, 0},
	{"\u031D˔", raised, 0},
	{"\u031E˕", lowered, 0},
	{"\u031F˖", advanced, 0},
	{"\u0320˗", retracted, 0},
	{"\u033D", centralized, 0},
}

// toneMarks lists the letters, digits and accents of tone, with the levels that they pass through.
var toneMarks = [...]struct{ marks, pitch string }{
	{"˩¹1\u030F", "1"}, {"˨²2\u0300", "2"}, {"˧³3\u0304", "3"}, {"˦⁴4\u0301", "4"}, {"˥⁵5\u030B", "5"},
	{"⁶6", "6"}, {"⁷7", "7"}, {"⁸8", "8"}, {"⁹9", "9"}, // These only number tones, as in Cantonese.
	{"\u0302", "42"}, {"\u030C", "24"},
	{"\u1DC4", "34"}, {"\u1DC5", "23"}, {"\u1DC6", "32"}, {"\u1DC7", "43"}, {"\u1DC8", "242"}, {"\u1DC9", "424"},
}

func pitchOf(r rune) string {
	for _, tone := range toneMarks {
		if strings.ContainsRune(tone.marks, r) {
			return tone.pitch
		}
	}
	return ""
}

// mark applies a diacritic that follows a letter.
func (s *Sound) mark(r rune) {
	for _, d := range diacritics {
		if strings.ContainsRune(d.marks, r) {
			s.Traits = s.Traits&^d.remove | d.add
		}
	}
	switch {
	case r == 'ˈ':
		s.Stress = PrimaryStress
	case r == 'ˌ':
		s.Stress = SecondaryStress
	case r == '\u032A' && s.At(Alveolar):
		s.Place = Dental
	case r == '\u032A' && s.At(Bilabial):
		s.Place = Labiodental
	case r == '\u0320' && s.At(Alveolar):
		s.Place = Postalveolar
		s.Traits &^= retracted
	case r == '\u0308' && s.Kind == Vowel:
		s.Backness = Central
		s.Traits |= centralized
	case r == '\u031E' && s.Manner == Fricative && s.Has(voiced):
		s.Manner = Approximant
	case r == '\u031E' && s.isRhotic():
		s.Traits |= Rhotic
	case r == '\u031D' && s.Manner == Approximant:
		s.Manner = Fricative
	}
	s.addPitch(pitchOf(r))
}

// markBefore applies a mark that precedes the letters of s, if it has any.
func (s *Sound) markBefore(r rune) {
	switch {
	case r == '\'' && s.Kind != Unknown:
		r = 'ˈ'
	case r == 'ʰ':
		s.Traits |= preaspirated
	case strings.ContainsRune("ⁿᵐᵑᶮᶯᶬ", r) && !s.Has(Click):
		s.Traits |= prenasalized
	}
	s.mark(r)
}

// addPitch continues the tone of s through the given levels.
func (s *Sound) addPitch(levels string) {
	for _, level := range levels {
		if !strings.HasSuffix(s.Pitch, string(level)) {
			s.Pitch += string(level)
		}
	}
}
