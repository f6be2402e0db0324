package phone

import (
	"slices"
	"strings"
)

// notation is the way in which an alphabet is written. One segment cannot tell: V is a consonant in ARPAbet and a
// vowel in X-SAMPA, and ä is central in the IPA and front in Finnish.
type notation struct {
	script script
	// spelling pairs the letters and digraphs that the script does not read rightly with what it does.
	spelling []string
	// stressDigits is true if a digit at the end of a vowel is its stress, as in ARPAbet, and not its tone.
	stressDigits bool
}

type script uint8

const (
	ipaScript script = iota
	arpabetScript
	xsampaScript
	ordinaryScript
)

// Notation names the way in which the segments' spellings are read: "the IPA", "ARPAbet", "X-SAMPA", or, if they are
// in none of those, "ordinary spelling".
func (f *Features) Notation() string {
	return [...]string{"the IPA", "ARPAbet", "X-SAMPA", "ordinary spelling"}[f.notation.script]
}

func notationOf(a *Alphabet) notation {
	if isARPAbet(a) {
		return notation{script: arpabetScript, stressDigits: true}
	}
	n := notation{stressDigits: hasStressDigits(a)}
	switch {
	case slices.ContainsFunc(a.Names(), func(name string) bool { return strings.ContainsFunc(name, onlyInIPA) }):
	case isXSAMPA(a):
		n.script, n.spelling = xsampaScript, festivalSpelling(a)
	default:
		n.script, n.spelling = ordinaryScript, ordinarySpelling(a)
	}
	return n
}

// onlyInIPA reports whether r is a letter, a superscript, a length mark or a tie that ordinary spelling does not use.
func onlyInIPA(r rune) bool {
	return 'ɐ' <= r && r <= 'ʸ' || strings.ContainsRune("ːˠˤ\u0361\u035C", r)
}

// hasStressDigits reports whether the digits after letters are 0 and 1, perhaps with 2, or else are several and all 1.
// Tones are counted from 1, and further.
func hasStressDigits(a *Alphabet) bool {
	var digits string
	for _, name := range a.Names() {
		if letters := strings.TrimRight(name, "0123456789"); hasLetter(letters) {
			digits += name[len(letters):]
		}
	}
	fromZero := strings.Contains(digits, "0") && strings.Contains(digits, "1") && strings.Trim(digits, "012") == ""
	return fromZero || len(digits) > 2 && strings.Trim(digits, "1") == ""
}

func (a *Alphabet) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(a.Names(), name) })
}

// festivalSpelling gives the SAMPA for names that Festival's phone sets mix with it.
func festivalSpelling(a *Alphabet) []string {
	if a.hasAny("mb", "nd") { // Then ng is prenasalised too.
		return strings.Fields("ax @")
	}
	return strings.Fields("ax @  ng N  nf F")
}

func ordinarySpelling(a *Alphabet) []string {
	has := a.hasAny
	spelling := "ä æ  ö ø  ü y  å o  ő øː  ű yː  ı ɯ  ñ ɲ  ş ʃ  ș ʃ  ț ts  ğ ɰ " +
		"sh ʃ  zh ʒ  ch tʃ  gh ɣ  ng ŋ  ny ɲ  ǖ y\u0304  ǘ y\u0301  ǚ y\u030C  ǜ y\u0300 "
	if !has("ǎ", "ǐ", "ǒ", "ǔ") { // Beside those, as in pinyin, a macron is a tone.
		spelling += "ā aː  ē eː  ī iː  ō oː  ū uː "
	}
	// Where the IPA's Greek letters or other front rounded vowels are in use, y has its value in the IPA.
	if has("ü") || has("w") && !has("ä", "ö", "ø", "œ", "θ", "β", "χ") {
		spelling += "y j "
		if has("y") && has("ch") {
			spelling += "j dʒ "
		}
	}
	if has("ş") {
		spelling += "ç tʃ  c dʒ  j ʒ "
	}
	return strings.Fields(spelling)
}

// read describes each of the alphabet's segments.
func (n notation) read(a *Alphabet) []Sound {
	respell := strings.NewReplacer(n.spelling...)
	sounds := make([]Sound, a.Len())
	for s, name := range a.Names() {
		stress := Unmarked
		if n.stressDigits {
			name, stress = cutStressDigit(name)
		}
		switch {
		case n.script == arpabetScript:
			sounds[s] = readIPA(arpabet()[strings.ToUpper(name)])
		case n.script == xsampaScript:
			sounds[s] = readXSAMPA(respell.Replace(name))
		case n.script == ordinaryScript && (name == "'" || name == "’" || name == "ʼ"):
			sounds[s] = readIPA("ʔ")
		default:
			sounds[s] = readIPA(respell.Replace(name))
		}
		sounds[s].Stress = max(sounds[s].Stress, stress, stressMarkOn(name))
	}
	return sounds
}

// stressMarkOn returns the stress that the IPA's mark gives a segment, even one whose letters are unknown.
func stressMarkOn(name string) Stress {
	switch {
	case strings.HasPrefix(name, "ˈ"):
		return PrimaryStress
	case strings.HasPrefix(name, "ˌ"):
		return SecondaryStress
	}
	return Unmarked
}
