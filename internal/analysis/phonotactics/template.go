package phonotactics

import (
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

const (
	// longestCluster is more consonants than a template is ever said to allow at an edge.
	longestCluster = 7
	// What over fewShare of the words have is part of the template, however much more often chance would give it.
	fewShare = 0.2
)

// template is what the words' shapes in consonants and vowels rule out.
type template struct {
	shapes skeletons
	// words counts the words, or the syllables where tones end them.
	words float64
	// strong are the stretches that have next to no exceptions, and loose those that are only rare.
	strong, loose []string
	expected      map[string]float64
}

// templateRows states the CV template. What has next to no exceptions is one row, and each tendency another.
// It also returns the stretches that they rule out.
func templateRows(b *fsa.Budget, l *phone.Lexicon, f *phone.Features, v *lens) (rows []Row, stretches []string) {
	v = v.withoutOffglides(l.Alphabet)
	if len(v.whole(consonant)) == 0 || len(v.whole(vowel)) == 0 {
		return nil, nil
	}
	letters := make([]byte, len(v.kindOf))
	for s, k := range v.kindOf {
		if k != unseen {
			letters[s] = kindLetters[k]
		}
	}
	t := &template{shapes: skeletonsOf(b, l, letters), expected: map[string]float64{}}
	t.words = t.shapes.count("#C") + t.shapes.count("#V")
	formula := t.findFormula(v.bySyllable())
	if strings.HasSuffix(formula, "V") && closesSyllables(b, l, f) {
		formula += "(C)"
	}

	if len(t.strong) > 0 {
		rows = append(rows, t.row(v, t.strong))
	}
	for _, stretch := range t.loose {
		rows = append(rows, t.row(v, []string{stretch}))
	}
	if len(rows) > 0 {
		sentence := rows[0].sentence
		rows[0].sentence = func(f firmness) string { return "The syllable template is " + formula + ". " + sentence(f) }
	}
	return rows, slices.Concat(t.strong, t.loose)
}

// findFormula rules out what it can, and returns what is left, as in (C)V(C).
func (t *template) findFormula(bySyllable bool) string {
	inside := t.ruleOut("", "C", "", 2, 3)
	onset, coda := t.longestMargin("#", ""), t.longestMargin("", "#")
	if inside == 0 {
		t.ruleOut("", "C", "", 4, longestCluster)
	}
	noInitialVowel := t.ruleOut("#", "V", "", 1, 1) == 1
	noHiatus := t.ruleOut("", "V", "", 2, 3) == 2
	t.ruleOut("", "V", "#", 1, 1)

	formula := strings.Repeat("(C)", onset) + "V" + strings.Repeat("(C)", coda)
	if noInitialVowel && (noHiatus || bySyllable) && onset > 0 {
		formula = strings.Replace(formula, "(C)", "C", 1)
	}
	return formula
}

// closesSyllables reports whether many syllables have a coda, as they may inside words that all end in a vowel.
func closesSyllables(b *fsa.Budget, l *phone.Lexicon, f *phone.Features) bool {
	const manyShare = 0.05
	y, all, closed := phone.NewSyllabifier(b, l, f, phone.SyllableOptions{}), 0, 0
	for i, syllables := range y.Words(b, l) {
		for _, syllable := range syllables {
			all++
			closed += min(1, y.Rhyme(l.Word(i), syllable).Coda)
		}
	}
	return float64(closed) > manyShare*float64(all)
}

// longestMargin returns how many consonants may stand at one edge.
func (t *template) longestMargin(before, after string) int {
	n := t.ruleOut(before, "C", after, 1, longestCluster)
	if n > 0 {
		return n - 1
	}
	for t.shapes.count(before+strings.Repeat("C", n+1)+after) > leastReach*t.words {
		n++
	}
	return n
}

// ruleOut rules out the shortest run of a letter that the words avoid, and returns its length, or 0.
func (t *template) ruleOut(before, letter, after string, least, most int) int {
	for n := least; n <= most; n++ {
		stretch := before + strings.Repeat(letter, n) + after
		isPart := func(part string) bool { return strings.Contains(stretch, part) }
		if slices.ContainsFunc(slices.Concat(t.strong, t.loose), isPart) {
			return n
		}
		c, standard := t.shapes.counts(stretch), mild
		if n > 2 {
			standard = firm
		}
		if !standard.admits(c) || !isSurprising(c, 0) || c.observed > fewShare*t.words {
			continue
		}
		t.expected[stretch] = c.expected
		if firmnessOf(c.observed, c.expected) == mostly {
			t.loose = append(t.loose, stretch)
		} else {
			t.strong = append(t.strong, stretch)
		}
		return n
	}
	return 0
}

func (t *template) row(v *lens, stretches []string) Row {
	var bans []constraint.Constraint
	for _, stretch := range stretches {
		var ban constraint.Constraint
		for _, letter := range stretch {
			ban.Classes = append(ban.Classes, v.whole(map[rune]kind{'#': edge, 'C': consonant, 'V': vowel}[letter]))
		}
		bans = append(bans, ban)
	}
	row := wording{v}.forbidding(bans)
	row.Section = SyllableStructure
	for _, stretch := range stretches {
		row.Expected += t.expected[stretch]
	}

	for _, ban := range bans {
		row.bans = append(row.bans, v.onSegments(ban))
	}
	return row
}

// withoutOffglides returns the lens that sees a diphthong as one vowel.
func (v *lens) withoutOffglides(alphabet *phone.Alphabet) *lens {
	narrow := *v
	narrow.image, narrow.kindOf = slices.Clone(v.image), slices.Clone(v.kindOf)
	for s, name := range alphabet.Names() {
		if v.kindOf[s] == consonant && isOffglide(name) {
			narrow.image[s], narrow.kindOf[s] = fsa.Epsilon, unseen
		}
	}
	return &narrow
}

// closeTemplate closes the cells of the contexts that the template rules out.
func (c *census) closeTemplate(stretches []string) {
	const letters = kindLetters
	closeRows := func(t *table, shape string, from, to int) {
		if slices.ContainsFunc(stretches, func(stretch string) bool { return strings.Contains(shape, stretch) }) {
			var cells []int
			for cell := from * t.columns; cell < to*t.columns; cell++ {
				cells = append(cells, cell)
			}
			t.close(cells)
		}
	}
	for sides := range kinds * kinds {
		left, right := letters[sides/kinds], letters[sides%kinds]
		for _, first := range []kind{consonant, vowel} {
			closeRows(c.alone[first], string([]byte{left, letters[first], right}), int(sides), int(sides)+1)
			for _, second := range []kind{consonant, vowel} {
				t := c.pairs[first][second][sides/kinds][sides%kinds]
				closeRows(t, string([]byte{left, letters[first], letters[second], right}), 0, t.rows)
			}
		}
	}
}
