package phone

import (
	"strings"
	"unicode"
)

// IsVowel reports whether s is the nucleus of a syllable: a syllabic consonant is, and a non-syllabic vowel is not.
func (f *Features) IsVowel(s Segment) bool { return f.holds(s, "syllabic", syllabic) }

// holds asks the table about a feature of s, and the spelling where the table does not say.
func (f *Features) holds(s Segment, feature string, spelled trait) bool {
	if v := f.valueOf(s, feature); v != Unspecified {
		return v == Plus
	}
	return f.sounds[s].has(spelled)
}

// isUnsounded reports whether s is a tone or a stray mark, and so neither a consonant nor a vowel.
func (f *Features) isUnsounded(s Segment) bool {
	if k := f.sounds[s].kind; k == consonant || k == vowel || f.valueOf(s, "syllabic") != Unspecified {
		return false
	}
	isLetter := func(r rune) bool { return unicode.IsLetter(r) && !isDiacritic(r) }
	return !strings.ContainsFunc(f.alphabet.Name(s), isLetter)
}

// CVLabels labels each nucleus V and each other sound C, and hides tones and stray marks.
// A letter that neither the table nor its spelling explains keeps its own name.
func (f *Features) CVLabels() []string {
	labels := make([]string, len(f.rows))
	for _, s := range f.everySegment() {
		switch {
		case f.IsVowel(s):
			labels[s] = "V"
		case f.isUnsounded(s):
		case f.rows[s] == "" && f.sounds[s].kind == unreadable:
			labels[s] = f.alphabet.Name(s)
		default:
			labels[s] = "C"
		}
	}
	return labels
}
