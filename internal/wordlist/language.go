package wordlist

import (
	"cmp"
	"maps"
	"slices"

	"github.com/phonodb/phonodb/internal/advice"
)

// noLanguages is the refusal to pick a language where the input names none.
func noLanguages() error {
	return advice.Errorf("there is no Language_ID column; leave out %s", advice.Use("Language"))
}

// findLanguage settles which language's rows to read, from all the rows in the window.
func (t *table) findLanguage(rows []byte) error {
	l := t.layout
	if l.Language == 0 {
		return t.chooseLanguage(l, nil)
	}
	seen := make(map[string]bool)
	var cells [][]byte
	for _, row := range records(rows, 1, l) {
		cells, _ = appendRowCells(cells[:0], row, l)
		if word := cellAt(cells, l.Word-1); len(word) > 0 && string(word) != l.WordName {
			seen[string(normalized(cellAt(cells, l.Language-1)))] = true
		}
	}
	return t.chooseLanguage(l, seen)
}

// chooseLanguage settles the language, given those that have words in the window.
func (o *opening) chooseLanguage(l *Layout, seen map[string]bool) error {
	if l.Language == 0 && o.Language != "" {
		return noLanguages()
	}
	delete(seen, "")
	languages := slices.Sorted(maps.Keys(seen))
	l.LanguageID, l.LanguageChosen = cmp.Or(o.Language, cmp.Or(languages...)), o.Language != ""
	var d *doubt
	switch {
	case l.LanguageChosen && !seen[o.Language] && o.whole:
		d = doubtf("no row has the language %q, but only %s", o.Language, listed(languages))
	case !l.LanguageChosen && len(languages) > 1:
		d = doubtf("it holds several languages: %s", listed(languages))
	default:
		return nil
	}
	const offered = 2 // The rest are listed, and are picked in the same way.
	for _, language := range languages[:min(len(languages), offered)] {
		d.or(Options{Language: language})
	}
	return d
}

// isOtherLanguage reports whether a record is to be passed over. One that the user did not choose against is bad.
func (p *Parser) isOtherLanguage(language []byte) (bool, error) {
	l := &p.layout
	if language = normalized(language); string(language) == l.LanguageID {
		return false, nil
	}
	if l.LanguageChosen {
		return true, nil
	}
	return true, doubtf("the language is %s, but was %s before", shown(language), shown(l.LanguageID)).
		or(Options{Language: l.LanguageID})
}
