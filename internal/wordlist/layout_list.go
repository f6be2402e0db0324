package wordlist

import (
	"bytes"
	"errors"
	"slices"
	"unicode"

	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/text"
)

// proposeList takes each line for one word. It is what remains when no other layout fits.
func proposeList(o *opening) proposal {
	p := proposal{support: possible, reason: "each line reads as one word", layout: Layout{Format: formatList}}
	rows := o.body()
	switch {
	case o.Language != "" || o.LanguageColumn != "":
		p.err = noLanguages()
	case o.CountColumn != "" && o.CountColumn != noColumn:
		p.err = advice.Errorf("%s has no count; put a tab or a comma after each word, or leave out %s",
			shown(o.rows[0].text), advice.Use("CountColumn"))
	case !o.Header && !o.NoHeader:
		heads, err := o.isLoneHeading(o.rows[0].text, o.wordsIn(o.rows[1:]))
		if heads {
			rows = rows[1:]
		}
		p.err = err
		p.tentative = len(o.rows) == 1 && (isHeadingOfWords(o.rows[0].text) || isCapitalised(o.rows[0].text))
	}
	if p.err == nil && o.Column != "" && o.Column != "1" && !bytes.EqualFold(o.rows[0].text, []byte(o.Column)) {
		p.err = o.doubtColumns(rows, "%s has no columns", shown(o.rows[0].text))
	}
	if p.err == nil && o.Format == "" && !o.Query {
		p.err = o.checkList(rows)
	}
	p = o.complete(p, rows, o.wordsIn(rows))
	if p.layout.Spacing == Spaced && len(rows) > 0 {
		first, rest := text.CutBlank(rows[0].text)
		mayBeHeadword := o.shapeOf(first) >= likeSyllable || bytes.Equal(first, rest)
		p.tentative = p.tentative || len(rows) < fewestSettled && mayBeHeadword
	}
	return p
}

// wordsIn returns the text of some rows, in memory that the next sample of words takes over.
func (o *opening) wordsIn(rows []row) [][]byte {
	o.cells = o.cells[:0]
	for i := range rows {
		o.cells = append(o.cells, rows[i].text)
	}
	return o.cells
}

// isHeadingOfWords reports whether a line is only a name that a column of words might have.
func isHeadingOfWords(line []byte) bool {
	return !bytes.ContainsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }) &&
		headingOf(line).heads >= headsSpelling && headingOf(line).exact
}

// isLoneHeading reports whether the first line of a list names the list. Since form and ipa could be words, it does
// only if it cannot be a word like those below it.
func (o *opening) isLoneHeading(first []byte, below [][]byte) (bool, error) {
	if o.Column != "" && bytes.EqualFold([]byte(o.Column), first) && !isNumber(first) {
		return true, nil
	}
	if len(below) == 0 || !isHeadingOfWords(first) {
		return false, nil
	}
	v := o.survey(below)
	aboveSpaced := v.isSpaced() && !o.Query && o.Format != formatSpaced
	if aboveSpaced || v.isSlashed() || hasCapital(first) && !slices.ContainsFunc(below, hasCapital) {
		return true, nil
	}
	if o.Query || o.Format == formatSpaced && !v.isSpaced() {
		return false, nil
	}
	return false, doubtf("the first line, %s, may be a word or a header", shown(first)).
		or(Options{NoHeader: true}, Options{Header: true})
}

func isCapitalised(line []byte) bool {
	return len(line) > 2 && hasCapital(line[:1]) && !hasCapital(line[1:]) && !hasSpace(line)
}

func hasCapital(cell []byte) bool { return bytes.ContainsFunc(cell, unicode.IsUpper) }

// checkList refuses rows that are plainly something other than words.
func (o *opening) checkList(rows []row) error {
	if 2*countRows(rows, isTimedSegment) > len(rows) {
		return errors.New("each line is one segment with its times, and nothing shows where the words end; " +
			"give a TextGrid with a tier of words, or put each word on a line")
	}
	if o.Separator+o.WordSeparator+o.Ignore != "" {
		return nil
	}
	if c := o.findUnusualDelimiter(rows); c != 0 {
		return o.doubtColumns(rows, "each line has a %q, which may part columns", string(c))
	}
	return nil
}

// doubtColumns is a doubt that some delimiter may settle.
func (o *opening) doubtColumns(rows []row, format string, args ...any) *doubt {
	d := doubtf(format, args...)
	if c := o.findUnusualDelimiter(rows); c != 0 {
		d.or(Options{Delimiter: string(c)})
		if countRows(rows, hasSpace) > 0 {
			return d.or(Options{Format: formatSpaced})
		}
		return d.or(Options{Format: formatUnspaced})
	}
	return d.or(Options{Delimiter: " "})
}

// isTimedSegment reports whether a line has two rising times and then a label, as TIMIT's and HTK's label files do, or
// has a start and a duration before its label, as Kaldi's CTM files do.
func isTimedSegment(line []byte) bool {
	if first, _ := text.CutBlank(line); len(first) == 1 && first[0] != '0' {
		return false
	}
	var times [][]byte
	tokens := 0
	for token := range bytes.FieldsSeq(line) {
		tokens++
		if isNumber(token) {
			times = append(times, token)
		} else if len(times) >= 2 {
			return tokens <= 5 && (isDecimal(times[len(times)-1]) || hasSerialNumber(string(times[len(times)-1])))
		}
	}
	return false
}

func (p *Parser) parseListLine(line []byte) error {
	line = text.Trim(line)
	if len(line) == 0 || line[0] <= ';' && (p.shaper.isComment(line) || isEmptyRow(line)) {
		return nil
	}
	return p.addCell(line)
}
