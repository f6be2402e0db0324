package phonotactics

import (
	"cmp"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/learners/phone"
)

// describe names a class. All the labels of one kind are named after the kind, whatever their features.
func (w wording) describe(c phone.Class) phone.Description {
	d, noun := w.features.Description(c), ""
	switch {
	case len(c) < 2:
	case d.Noun == "" && slices.Equal(c, w.whole(consonant)):
		noun = "consonant"
	case d.Noun != "syllable" && slices.Equal(c, w.whole(vowel)):
		noun = w.nucleus
	}
	if noun != "" {
		d.Notation, d.Noun, d.Nouns, d.Except = strings.ToUpper(noun[:1]), noun, noun+"s", nil
		if _, isSegment := w.labels.Lookup(d.Notation); isSegment {
			d.Notation = "[" + d.Nouns + "]"
		}
	}
	return d
}

// members spells out those of the classes that have names.
func (w wording) members(classes []phone.Class) string {
	var legends []string
	for _, class := range classes {
		class = difference(class, phone.Class{phone.Edge})
		if len(class) == 0 {
			continue
		}
		d := w.describe(class)
		legend := d.Notation + " = " + w.labels.Spell(class)
		if strings.Contains(d.Notation, "[") && d.Notation != "[]" && !slices.Contains(legends, legend) {
			legends = append(legends, legend)
		}
	}
	return strings.Join(legends, "; ")
}

func (w wording) names(c phone.Class) (names []string) {
	for _, label := range c {
		names = append(names, w.labels.Name(label))
	}
	return names
}

// isListed reports whether a sentence lists a class. Up to three segments are, unless they are all the vowels.
func isListed(d phone.Description) bool { return d.Noun == "" || len(d.Members) <= 3 && d.Listed() }

// one names a member of a class, as in "a voiced stop (b d ɟ ɡ)" or "s or z".
func (w wording) one(c phone.Class) string {
	d := w.describe(c)
	if isListed(d) {
		return listed(w.names(c), "or")
	}
	article := "a "
	if strings.ContainsRune("aeio", rune(d.Noun[0])) || strings.HasPrefix(d.Noun, "un") {
		article = "an "
	}
	return article + d.Noun + w.detail(d)
}

// several names the members of a class, as in "voiced stops (b d ɟ ɡ)" or "s and z".
func (w wording) several(c phone.Class) string {
	d := w.describe(c)
	if isListed(d) {
		return listed(w.names(c), "and")
	}
	return d.Nouns + w.detail(d)
}

// detail returns the exceptions of a named class, and its members.
func (w wording) detail(d phone.Description) (text string) {
	const mostShown = 14
	if len(d.Except) > 0 {
		text = " other than " + listed(w.names(d.Except), "or")
	}
	names := w.names(d.Members)
	switch {
	case slices.Contains([]string{"consonant", "vowel", "segment", "syllable", "tone"}, d.Noun):
		return text
	case len(names) > mostShown:
		names = append(names[:mostShown-2], "…")
	}
	return text + " (" + strings.Join(names, " ") + ")"
}

func (w wording) memberOf(tier phone.Class) string {
	return cmp.Or(w.describe(tier).Noun, "segment of the tier")
}

// sequence names some classes in a row, as in "three consonants" or "s followed by a nasal".
func (w wording) sequence(classes []phone.Class) string {
	numbers := []string{2: "two", "three", "four", "five", "six", "seven", "eight"}
	if n := len(classes); 1 < n && n < len(numbers) && isRepeated(classes) && !isListed(w.describe(classes[0])) {
		return numbers[n] + " " + w.several(classes[0])
	}
	var names []string
	for _, class := range classes {
		names = append(names, w.one(class))
	}
	if len(names) == 2 {
		return names[0] + " followed by " + names[1]
	}
	return strings.Join(names, ", then ")
}

func isRepeated(classes []phone.Class) bool {
	return !slices.ContainsFunc(classes, func(c phone.Class) bool { return !slices.Equal(c, classes[0]) })
}
