package phone

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// PlainLabels labels each segment with its bare letters, without stress, length, tone or diacritics, and hides a
// segment that has nothing else. An affricate keeps its tie, and letters such as ç or the ä of Finnish stay whole.
func (f *Features) PlainLabels() []string {
	labels := make([]string, len(f.rows))
	for s, sound := range f.sounds {
		labels[s] = f.notation.plain(f.alphabet.Name(Segment(s)), sound)
	}
	return labels
}

func (n notation) plain(name string, s sound) string {
	switch {
	case n.arpabet && s.kind != unreadable:
		symbol, _ := cutStressDigit(name)
		return symbol
	case s.kind == consonant && !strings.ContainsFunc(name, func(r rune) bool { return !isDiacritic(r) }):
		return name // an apostrophe for the glottal stop
	}
	var letters []rune
	for _, r := range name {
		if !n.isWholeLetter(r) {
			r = []rune(norm.NFD.String(string(r)))[0]
		}
		isTie := r == '\u0361' || r == '\u035C'
		if isTie && len(letters) > 0 || !isDiacritic(r) && !(unicode.IsDigit(r) && s.kind != unreadable) {
			letters = append(letters, r)
		}
	}
	if s.has(lengthened) {
		letters = slices.Compact(letters)
	}
	return string(letters)
}

// isWholeLetter reports whether any mark that Unicode finds in r is part of the letter.
func (n notation) isWholeLetter(r rune) bool {
	if strings.ContainsRune("çšžčǰ", r) || !unicode.Is(unicode.Latin, r) {
		return true
	}
	return slices.Contains(n.spelling, string(r)) && !strings.ContainsRune("āēīōū", r)
}
