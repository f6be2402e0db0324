package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// noColumn is the value of --count-column that counts each row once.
const noColumn = "none"

// maxColumns bounds the columns that are looked at.
const maxColumns = 1024

var (
	// errNoTable says that the commas in the rows do not part columns.
	errNoTable     = errors.New("no table")
	errNoLanguages = errors.New("there is no Language_ID column; leave out --language")
)

// column is a sample of a table's column.
type column struct {
	survey
	number  int
	name    string
	heading heading
	values  []string
}

func cellsOf(row []byte, separator byte, quoted bool) []string {
	parts, _ := appendCells(nil, row, separator, quoted)
	cells := make([]string, min(len(parts), maxColumns))
	for i := range cells {
		cells[i] = strings.TrimSpace(string(parts[i]))
	}
	return cells
}

func cellAt(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}

// width counts the cells up to the last one that is filled.
func width(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

// readTable recognises a table: its header, and the columns of words, counts, headwords and languages.
func (r *recogniser) readTable(separator byte) error {
	l := &r.layout
	*l = Layout{Format: formatCSV, Separator: separator, Quoted: true, Multiline: true}
	if separator == '\t' {
		l.Format, l.Quoted, l.Multiline = formatTSV, r.quotesCells(), false
	}
	sample := r.rows
	rows := r.tableRows()
	header, rows := r.findHeader(rows)
	if header != nil {
		l.Multiline = l.Quoted
	}
	if len(rows) == 0 {
		return nil
	}
	columns := r.columnsOf(header, rows)
	l.Columns = len(columns)

	word, err := r.findWordColumn(columns, header != nil)
	if header == nil && separator != '\t' && r.Column == "" && r.Format != formatCSV && r.commasAreText(columns, err) {
		r.rows, *l = sample, Layout{Format: formatList}
		return errNoTable
	}
	if err != nil {
		return err
	}
	l.Word, l.WordName = word.number, word.name
	if err := cmp.Or(r.findCountColumn(columns, header != nil), r.findLanguage(columns)); err != nil {
		return err
	}
	r.findHeadword(columns, header != nil)
	r.nameFormat(columns, rows, header != nil)
	if l.Format == formatMFA {
		for i, cells := range rows {
			word.values[i] = cells[max(0, width(cells)-1)]
		}
	}
	return r.findSpacing(word.values)
}

// quotesCells reports whether a tab-separated table quotes its cells, as spreadsheets do and dictionaries do not.
func (r *recogniser) quotesCells() bool {
	quoted, stray := 0, 0
	for _, w := range r.rows {
		for at := 0; at < len(w.text); at++ {
			if w.text[at] != '"' || at > 0 && w.text[at-1] != '\t' {
				continue
			}
			if n, _ := quotedLength(r.window[w.start+at:], '\t'); n > 0 && w.text[min(at+1, len(w.text)-1)] != ' ' {
				quoted++
			} else {
				stray++
			}
		}
	}
	return quoted > stray
}

// tableRows parts the sample into cells. It drops the lines that go on with a quoted cell.
func (r *recogniser) tableRows() (rows [][]string) {
	l := &r.layout
	var kept []row
	end := 0
	for _, w := range r.rows {
		text := []byte(w.text)
		if l.Quoted && strings.Contains(w.text, `"`) {
			n, _ := rowLength(r.window[w.start:], l.Separator)
			text = r.window[w.start : w.start+n]
		}
		if w.start >= end || w.start < r.rows[0].start {
			kept, rows = append(kept, w), append(rows, cellsOf(text, l.Separator, l.Quoted))
			end = w.start + len(text)
		}
	}
	r.rows = kept
	return rows
}

// findHeader returns the header, if there is one, and the rows under it. Narrower rows above it are a title.
func (r *recogniser) findHeader(rows [][]string) (header []string, body [][]string) {
	filled := func(cells []string) int {
		return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
	}
	usual := filled(rows[len(rows)/2])
	for i, cells := range rows[:min(len(rows), maxTitleRows)] {
		narrow := filled(cells) < min(2, usual) || 2*filled(cells) < usual
		if !narrow && r.isHeader(cells, rows[i+1:]) {
			r.rows = r.rows[i+1:]
			return cells, rows[i+1:]
		}
		if !narrow && (i+1 == len(rows) || !r.rows[i+1].afterBlank) {
			break
		}
	}
	return nil, rows
}

// isHeader reports whether cells name the columns of body: none looks like data, and one is a known name or is
// unlike all that stands under it.
func (r *recogniser) isHeader(cells []string, body [][]string) bool {
	if width(cells) == 1 && len(body) > 0 && width(body[0]) == 1 {
		return r.isLoneHeading(cells[0], r.columnsOf(nil, body)[0].values)
	}
	named := 0
	for _, cell := range cells {
		v := r.survey([]string{cell})
		switch {
		case cell == "":
		case !isNumber(cell) && (strings.EqualFold(cell, r.Column) || strings.EqualFold(cell, r.CountColumn)):
			return true
		case headingOf(cell) != headsUnknown && len(cell) > 1:
			named++
		case v.numbers+v.slashed > 0, v.isSpaced(), hasIPA(cell), cell == spokenNoise:
			return false
		}
	}
	return named > 1 || named == 1 && len(body) > 0 && r.namesAColumn(cells) ||
		slices.ContainsFunc(r.columnsOf(cells, body), func(c *column) bool {
			return c.name != "" && (c.isNumeric() && r.shapeOf(cells[0]) != likeLetter || c.isSlashed() ||
				c.isSpaced() && r.shapeOf(c.name) == likeWord)
		})
}

// namesAColumn reports whether the cells' one known name is that of words or counts, beside no label of a test file.
func (r *recogniser) namesAColumn(cells []string) bool {
	return !slices.ContainsFunc(cells, isVerdict) &&
		slices.ContainsFunc(cells, func(cell string) bool { return headingOf(cell) > headsOther })
}

// columnsOf samples each column. A table without a header is as wide as a quarter of its rows are.
func (r *recogniser) columnsOf(header []string, rows [][]string) []*column {
	n := len(header)
	if header == nil {
		widths := make([]int, len(rows))
		for i, cells := range rows {
			widths[i] = width(cells)
		}
		slices.Sort(widths)
		n = max(1, widths[max(0, len(widths)-1-(len(widths)+1)/4)])
	}
	columns := make([]*column, n)
	for i := range columns {
		c := &column{number: i + 1, name: cellAt(header, i), values: make([]string, len(rows))}
		for j, cells := range rows {
			c.values[j] = cellAt(cells, i)
		}
		c.survey = r.survey(c.values)
		if c.name != "" {
			c.heading = headingOf(c.name)
		}
		columns[i] = c
	}
	return columns
}

// commasAreText reports whether a table without a header is better read as lines of prose or of stated words.
func (r *recogniser) commasAreText(columns []*column, ambiguity error) bool {
	if slices.ContainsFunc(columns, func(c *column) bool { return c.isNumeric() }) {
		return false
	}
	return ambiguity != nil && (r.statedSpacing() != Unsettled || columns[0].isProse() && 2*columns[0].spaced > columns[0].cells)
}

func only(columns []*column, test func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !test(c) })
}

// columnNamed finds the column that a flag names.
func columnNamed(columns []*column, flag, name string) (*column, error) {
	if found := only(columns, func(c *column) bool { return strings.EqualFold(c.name, name) }); len(found) == 1 {
		return found[0], nil
	}
	if n, err := strconv.Atoi(name); err == nil && 1 <= n && n <= len(columns) {
		return columns[n-1], nil
	}
	labels := make([]string, len(columns))
	for i, c := range columns {
		labels[i] = columnLabel(c.number, c.name)
	}
	return nil, fmt.Errorf("%s %s names no single column; give a name or a number from 1 of: %s", flag, name, listed(labels))
}

// ambiguous shows the columns that could be meant, and the flag that picks each.
func ambiguous(what, flag string, columns []*column) error {
	var readings []string
	for _, c := range columns[:min(len(columns), 6)] {
		label := columnLabel(c.number, c.name)
		if strings.ContainsAny(label, " \n") {
			label = strconv.Itoa(c.number)
		}
		readings = append(readings, fmt.Sprintf("%s (%s %s)", shown(cmp.Or(c.values...)), flag, label))
	}
	return fmt.Errorf("the first %s may be %s; say which", what, strings.Join(readings, " or "))
}

// findWordColumn narrows the columns down by each kind of evidence in turn, and refuses to choose among the rest.
func (r *recogniser) findWordColumn(columns []*column, headed bool) (*column, error) {
	switch {
	case r.Column != "":
		return columnNamed(columns, "--column", r.Column)
	case !headed && (r.Format == formatWikiPron || r.Format == formatIPADict || r.Format == formatMFA):
		return columns[len(columns)-1], nil
	case !headed && len(columns) == 2 && columns[1].isNumeric():
		return columns[0], nil
	}
	mostSpaced := 0
	for _, c := range columns {
		if c.isSpaced() {
			mostSpaced = max(mostSpaced, c.spaced)
		}
	}
	transcribed := slices.ContainsFunc(columns, func(c *column) bool {
		return c.heading == headsUnknown && hasIPA(strings.Join(c.values, ""))
	})
	for _, test := range []func(*column) bool{
		func(c *column) bool { return c.cells > 0 },
		func(c *column) bool { return !c.isNumeric() && strconv.Itoa(c.number) != r.CountColumn },
		func(c *column) bool { return c.heading == headsSegments },
		func(c *column) bool { return c.heading == headsSound },
		func(c *column) bool { return c.heading == headsUnknown || c.heading >= headsSpelling },
		func(c *column) bool { return c.isSlashed() || c.isSpaced() && 2*c.spaced >= mostSpaced },
		func(c *column) bool { return c.heading >= headsSpelling && !transcribed },
		func(c *column) bool { return !c.holdsLabels() },
	} {
		if passed := only(columns, test); len(passed) > 0 {
			columns = passed
		}
	}
	if len(columns) > 1 {
		return nil, ambiguous("word", "--column", columns)
	}
	return columns[0], nil
}

// holdsLabels reports whether the column sorts the words before it into a few classes.
func (c *column) holdsLabels() bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(c.values)))
	return c.number > 1 && (len(c.values) >= 4 && 2*len(distinct) <= len(c.values) && !hasIPA(strings.Join(distinct, "")) ||
		!slices.ContainsFunc(distinct, func(cell string) bool { return cell != "" && !isVerdict(cell) }))
}

// numbersRows reports whether the column counts up from 0 or 1.
func (c *column) numbersRows() bool {
	opening := c.values[:min(len(c.values), 8)]
	first, err := strconv.Atoi(opening[0])
	for i, value := range opening {
		if value != strconv.Itoa(first+i) {
			return false
		}
	}
	return err == nil && first <= 1 && len(opening) > 2
}

func (r *recogniser) findCountColumn(columns []*column, headed bool) error {
	l := &r.layout
	numeric := only(columns, func(c *column) bool {
		return c.number != l.Word && c.isNumeric() && (c.number > 1 || !c.numbersRows())
	})
	found := only(columns, func(c *column) bool {
		return c.number != l.Word && (c.heading == headsCount && (c.numbers > 0 || len(columns) == 2) ||
			c.heading == headsSegments && c.isNumeric() && strings.EqualFold(c.name, "tokens"))
	})
	switch {
	case r.CountColumn == noColumn:
		return nil
	case r.CountColumn != "":
		c, err := columnNamed(columns, "--count-column", r.CountColumn)
		if err != nil {
			return err
		}
		if c.number == l.Word {
			return fmt.Errorf("column %s cannot hold both words and counts; name the words with --column", r.CountColumn)
		}
		found = []*column{c}
	case len(found) > 0 || len(numeric) != 1:
	case !headed && (len(columns) == 2 || numeric[0].number > l.Word),
		headed && len(columns) == 2 && numeric[0].heading == headsUnknown && !strings.ContainsAny(strings.Join(numeric[0].values, ""), ".,-"):
		found = numeric
	}
	switch {
	case len(found) == 1:
		l.Count, l.CountName = found[0].number, found[0].name
	case len(found) > 1 && !r.Query:
		return ambiguous("count", "--count-column", found)
	case r.Format == formatCounts:
		return errors.New("no column is evidently the counts; name it with --count-column")
	}
	return nil
}

func (r *recogniser) findHeadword(columns []*column, headed bool) {
	l := &r.layout
	found := only(columns, func(c *column) bool {
		if c.number == l.Word || c.cells == 0 || c.isNumeric() {
			return false
		}
		return c.heading == headsSpelling || c.heading == headsWord || !headed && c.number < l.Word
	})
	if len(found) > 0 {
		l.Headword = found[0].number
	}
}

// findLanguage settles which language's rows to read, from all the rows in the window.
func (r *recogniser) findLanguage(columns []*column) error {
	l := &r.layout
	found := only(columns, func(c *column) bool { return c.heading == headsLanguage && c.number != l.Word })
	if len(found) == 0 {
		if r.Language != "" {
			return errNoLanguages
		}
		return nil
	}
	l.Language, l.LanguageID, l.LanguageChosen = found[0].number, r.Language, r.Language != ""
	seen := make(map[string]bool)
	var cells [][]byte
	for text := r.window[r.rows[0].start:]; len(text) > 0; {
		n, _ := rowLength(text, l.Separator)
		cells, _ = appendCells(cells[:0], text[:n], l.Separator, l.Quoted)
		if len(cells) >= max(l.Language, l.Word) && len(cells[l.Word-1]) > 0 && !bytes.EqualFold(cells[l.Word-1], []byte(l.WordName)) {
			seen[string(cells[l.Language-1])] = true
		}
		text = text[min(n+1, len(text)):]
	}
	delete(seen, "")
	languages := slices.Sorted(maps.Keys(seen))
	switch {
	case l.LanguageChosen && !seen[r.Language] && r.whole:
		return fmt.Errorf("no row has the language %q; give --language one of: %s", r.Language, listed(languages))
	case !l.LanguageChosen && len(languages) > 1:
		return fmt.Errorf("it holds several languages; pick one with --language: %s", listed(languages))
	case !l.LanguageChosen:
		l.LanguageID = cmp.Or(languages...)
	}
	return nil
}

// nameFormat tells the tables that have rules or a name of their own.
func (r *recogniser) nameFormat(columns []*column, rows [][]string, headed bool) {
	l := &r.layout
	word := columns[l.Word-1]
	dictionary := !headed && l.Separator == '\t' && l.Headword == 1 && l.Count == 0
	switch {
	case r.Format == formatCLDF, headed && word.heading == headsSegments && l.Language > 0:
		l.Format = formatCLDF
	case dictionary && r.Column == "" && (r.Format == formatMFA || slices.ContainsFunc(rows, isAlignerRow)):
		l.Format = formatMFA
	case dictionary && len(columns) == 2 && word.isSlashed():
		l.Format = formatIPADict
	case dictionary && len(columns) == 2 && (word.isSpaced() || r.Format == formatWikiPron):
		l.Format = formatWikiPron
	case !headed && len(columns) == 2 && l.Count > 0:
		l.Format = formatCounts
	}
}

// isAlignerRow reports whether cells are a headword and spn, or a headword, probabilities and segments.
func isAlignerRow(cells []string) bool {
	n := width(cells)
	return n == 2 && cells[1] == spokenNoise ||
		n > 2 && !slices.ContainsFunc(cells[1:n-1], func(cell string) bool { return !isNumber(cell) })
}
