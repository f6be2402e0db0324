package phone

import (
	"slices"
	"strings"
)

// notation is the way in which an alphabet is written. One segment cannot tell: V is a consonant in ARPAbet and a
// vowel in a skeleton, and ä is central in the IPA and front in Finnish.
type notation struct {
	arpabet bool
	// spelling pairs the letters and digraphs of ordinary spelling with their IPA. It is empty for the IPA itself.
	spelling []string
}

func notationOf(a *Alphabet) notation {
	if isARPAbet(a) {
		return notation{arpabet: true}
	}
	if slices.ContainsFunc(a.Names(), func(name string) bool { return strings.ContainsFunc(name, onlyInIPA) }) {
		return notation{}
	}
	has := func(name string) bool { _, ok := a.Lookup(name); return ok }
	spelling := "ä æ  ö ø  ü y  å o  ő øː  ű yː  ı ɯ  ñ ɲ  ş ʃ  ș ʃ  ț ts  ğ ɰ  ā aː  ē eː  ī iː  ō oː  ū uː " +
		"sh ʃ  zh ʒ  ch tʃ  gh ɣ  ng ŋ  ny ɲ "
	if has("ü") || has("w") && !has("ä") && !has("ö") {
		spelling += "y j "
		if has("y") && has("ch") {
			spelling += "j dʒ "
		}
	}
	if has("ş") {
		spelling += "ç tʃ  c dʒ  j ʒ "
	}
	return notation{spelling: strings.Fields(spelling)}
}

// onlyInIPA reports whether r is a letter or a length mark that ordinary spelling does not use.
func onlyInIPA(r rune) bool { return 'ɐ' <= r && r <= 'ʯ' || r == 'ː' }

// read describes each of the alphabet's segments.
func (n notation) read(a *Alphabet) []sound {
	respell := strings.NewReplacer(n.spelling...)
	sounds := make([]sound, a.Len())
	for s, name := range a.Names() {
		switch {
		case n.arpabet:
			sounds[s] = readARPAbet(name)
		case n.spelling != nil && (name == "'" || name == "’" || name == "ʼ"):
			sounds[s] = readIPA("ʔ")
		default:
			sounds[s] = readIPA(respell.Replace(name))
		}
	}
	return sounds
}
