package phone

import "strings"

// featureRule is a built-in feature: its name, its other names, and its value for a consonant or a vowel.
type featureRule struct {
	name, synonyms string
	value          func(sound) Value
}

// segmentalRules are in the order in which descriptions prefer them. They follow Hayes 2009, except that central
// vowels are [+back], as in Chomsky and Halle 1968 and in accounts of backness harmony.
var segmentalRules = [...]featureRule{
	{"syllabic", "syl syll", func(s sound) Value { return binary(s.has(syllabic)) }},
	{"sonorant", "son", func(s sound) Value { return binary(s.kind == vowel || s.manner >= nasalStop) }},
	{"nasal", "nas", func(s sound) Value { return binary(s.manner == nasalStop || s.has(nasalized)) }},
	{"strident", "strid str sibilant", func(s sound) Value { return binary(s.has(sibilant)) }},
	{"lateral", "lat", func(s sound) Value { return binary(s.has(lateral)) }},
	{"consonantal", "cons", func(s sound) Value { return binary(!s.isVocoid() && !s.at(glottal)) }},
	{"continuant", "cont contin", func(s sound) Value {
		return binary(s.manner != plosive && s.manner != affricate && s.manner != nasalStop)
	}},
	{"voice", "voi voiced vcd", func(s sound) Value { return binary(s.has(voiced)) }},
	{"labial", "lab", func(s sound) Value { return binary(s.at(labials)) }},
	{"coronal", "cor", func(s sound) Value { return binary(s.at(coronals)) }},
	{"dorsal", "dor dors", func(s sound) Value { return binary(s.at(dorsals)) }},
	{"anterior", "ant", func(s sound) Value { return given(s.at(coronals), s.at(dental|alveolar)) }},
	{"back", "bk", func(s sound) Value { return given(s.hasBody(), s.isBack()) }},
	{"high", "hi", func(s sound) Value { return given(s.hasBody(), s.isHigh()) }},
	{"low", "lo", func(s sound) Value {
		return given(s.hasBody(), s.kind == vowel && s.height >= nearOpen || s.at(pharyngeal))
	}},
	{"round", "rd rnd rounded", func(s sound) Value { return binary(s.has(rounded)) }},
	{"long", "length", func(s sound) Value { return binary(s.has(lengthened)) }},
	{"stress", "stressed", func(s sound) Value { return given(s.has(syllabic), s.stress > unstressed) }},
	{"tense", "tns atr", func(s sound) Value { return given(s.kind == vowel, !s.has(lax)) }},
	{"approximant", "approx", func(s sound) Value { return binary(s.kind == vowel || s.manner >= trill) }},
	{"spread", "sg spreadglottis spreadgl aspirated asp", func(s sound) Value {
		return binary(s.has(aspirated) || s.at(glottal) && s.manner == fricative)
	}},
	{"constricted", "cg constrictedglottis constrgl glottalized", func(s sound) Value {
		return binary(s.has(glottalized) || s.at(glottal) && s.manner == plosive)
	}},
	{"delrel", "delayedrelease dr", func(s sound) Value {
		return given(s.kind == consonant && s.manner < nasalStop, s.manner != plosive)
	}},
	{"distributed", "distr dist", func(s sound) Value {
		return given(s.at(coronals), s.at(dental|postalveolar|alveolopalatal))
	}},
	{"diphthong", "diph", func(s sound) Value { return binary(s.has(diphthong)) }},
	{"primary", "mainstress", func(s sound) Value { return given(s.stress > unstressed, s.stress == primaryStress) }},
	{"front", "fr", func(s sound) Value { return given(s.hasBody(), !s.isBack()) }},
	{"central", "", func(s sound) Value { return binary(s.kind == vowel && s.backness == central) }},
	{"frontglide", "", func(s sound) Value { return given(s.has(diphthong), s.has(frontGlide)) }},
	{"rhotic", "rho", func(s sound) Value {
		return binary(s.has(rhotic) || s.manner >= trill && s.at(coronals|uvular) && !s.has(lateral))
	}},
	{"trill", "", func(s sound) Value { return binary(s.manner == trill) }},
	{"tap", "flap", func(s sound) Value { return binary(s.manner == tap) }},
	{"labiodental", "labdent", func(s sound) Value { return binary(s.at(labiodental)) }},
	{"pharyngeal", "phar rtr", func(s sound) Value { return binary(s.at(pharyngeal) || s.has(pharyngealized)) }},
	{"click", "velaric", func(s sound) Value { return binary(s.has(clicked)) }},
}

// tonalRules are the only features of a tone written as a segment of its own.
var tonalRules = [...]featureRule{
	{"tone", "", func(s sound) Value { return binary(s.pitch[0] != 0) }},
	{"hightone", "hitone", func(s sound) Value { return given(s.pitch[0] != 0, s.pitch[0] > 3) }},
	{"lowtone", "lotone", func(s sound) Value { return given(s.pitch[0] != 0, s.pitch[0] < 3) }},
	{"contour", "", func(s sound) Value { return given(s.pitch[0] != 0, s.pitch[0] != s.pitch[1]) }},
	{"rising", "", func(s sound) Value { return given(s.pitch[0] != s.pitch[1], s.pitch[0] < s.pitch[1]) }},
}

func builtInRules() []featureRule { return append(segmentalRules[:], tonalRules[:]...) }

func binary(plus bool) Value { return given(true, plus) }

// given is the value of a feature that only some sounds have.
func given(applies, plus bool) Value {
	switch {
	case !applies:
		return Unspecified
	case plus:
		return Plus
	}
	return Minus
}

func (s sound) isVocoid() bool {
	return s.kind == vowel || s.manner == approximant && !s.has(lateral)
}

// hasBody reports whether the body of the tongue has a position of its own in s.
func (s sound) hasBody() bool {
	return s.kind == vowel || s.at(dorsals|alveolopalatal|pharyngeal) || s.has(palatalized|velarized)
}

func (s sound) isBack() bool {
	if s.kind == vowel {
		return s.backness != front
	}
	return !s.at(palatal|alveolopalatal) && !s.has(palatalized)
}

func (s sound) isHigh() bool {
	if s.kind == vowel {
		return s.height <= nearClose
	}
	return !s.at(uvular | pharyngeal)
}

// standardName returns the built-in name of a feature that has one, however it is abbreviated or punctuated.
func standardName(feature string) string {
	bare := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ._-", r) {
			return -1
		}
		return r
	}, strings.ToLower(feature))
	for _, rule := range builtInRules() {
		if bare != "" && strings.Contains(" "+rule.synonyms+" ", " "+bare+" ") {
			return rule.name
		}
	}
	return bare
}
