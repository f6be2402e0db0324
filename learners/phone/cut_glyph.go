package phone

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// glyph is the part that a character plays when unspaced text is cut.
type glyph uint8

const (
	glyphConsonant glyph = iota + 1
	glyphVowel
	glyphSymbol // a digit, a punctuation mark or the like: a segment, but no letter
	glyphTone
	glyphStress
	glyphBoundary // notation that parts two segments, such as a syllable dot
	glyphSpace
	glyphInvisible
	glyphJoiner
	glyphTie
	glyphDiacritic // belongs to what stands before it
	glyphSyllabic
	glyphNonSyllabic
	glyphModifier // belongs to the letter before it or, where there is none, to the one after it
	glyphAspiration
	glyphNasal
	glyphEjective
)

const (
	tieBar = '\u0361'
	joiner = '\u200D'
)

// glyphs lists the characters whose Unicode category does not tell their part.
var glyphs = [...]struct {
	members string
	glyph   glyph
}{
	{"aeiouyɨʉɯɪʏᵻᵿʊøɘɵɤəǝɛœɜɞʌɔæɐɶɑɒɚɝıɩɷɿʅʮʯᴀᴇαεηιουωаеиоуыэюяіє", glyphVowel},
	{"ʻʾʿ", glyphConsonant},
	{"˥˦˧˨˩꜈꜉꜊꜋꜌꜍꜎꜏꜐꜑꜒꜓꜔꜕꜖ꜛꜜ⁰¹²³⁴⁵⁶⁷⁸⁹⁻", glyphTone},
	{"ˈˌ", glyphStress},
	{".+‿", glyphBoundary},
	{"\u200D", glyphJoiner},
	{"\u0361\u035C", glyphTie},
	{"ːˑ:˞", glyphDiacritic},
	{"\u0329\u030D", glyphSyllabic},
	{"\u032F\u0311", glyphNonSyllabic},
	{"ʰʱ", glyphAspiration},
	{"ⁿᵐᵑᶮᶯᶬᶰᶢ", glyphNasal},
	{"ʼ", glyphEjective},
}

// glyphOf goes by the base of r, so that composed and decomposed text are cut alike.
func glyphOf(r rune) glyph {
	if r >= utf8.RuneSelf && !unicode.Is(unicode.Hangul, r) {
		r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
	}
	for _, g := range glyphs {
		if strings.ContainsRune(g.members, unicode.ToLower(r)) {
			return g.glyph
		}
	}
	switch {
	case r == 'V': // as in a CV skeleton
		return glyphVowel
	case unicode.IsSpace(r):
		return glyphSpace
	case unicode.Is(unicode.Cf, r):
		return glyphInvisible
	case unicode.IsMark(r), 0x1160 <= r && r <= 0x11FF: // The latter end a decomposed Hangul syllable.
		return glyphDiacritic
	case unicode.Is(unicode.Lm, r), 'ʰ' <= r && r <= '˿':
		return glyphModifier
	case unicode.IsLetter(r):
		return glyphConsonant
	}
	return glyphSymbol
}

func (g glyph) isLetter() bool { return g == glyphConsonant || g == glyphVowel }

// glyphOf remembers the characters that it has classified.
func (c *Cutter) glyphOf(r rune) glyph {
	seen := &c.seen[uint(r)%uint(len(c.seen))]
	if *seen>>8 != uint32(r+1) {
		*seen = uint32(r+1)<<8 | uint32(glyphOf(r))
	}
	return glyph(*seen)
}
