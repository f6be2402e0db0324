package wordlist

import (
	"bytes"
	"slices"

	"github.com/phonodb/phonodb/internal/text"
)

const (
	// A sample has the window's first rows, and three times as many from all along it.
	firstRows = 64
	// mostRepeats bounds the search for distinct first rows.
	mostRepeats = 4096
	// maxTitleRows is how many rows may stand above a header or a blank line, comments aside.
	maxTitleRows = 6
)

// row is a line of the window.
type row struct {
	text       []byte // without outer blanks
	line       []byte
	start      int
	afterBlank bool
}

// opening is the start of an input, as the layouts see it when they offer their evidence. They go by majorities in
// a sample, so a few bad lines do not sway them. A trial then puts the best layout to every line.
type opening struct {
	shaper
	*Options
	*Setting
	window []byte
	whole  bool // the window is all of the input
	// rows are distinct lines, in order, without blank lines, comments and a title.
	rows []row
	// delimiter parts the columns of most rows, and is 0 if nothing does.
	delimiter byte
	// outdone says that another layout has strong support, so one that can have no more than a little need not look
	// closely.
	outdone  bool
	unquoted bool     // the rows are a workbook's, in which a quote is only a quote
	cells    [][]byte // memory for a layout's sample of words
}

// read samples the window.
func (o *opening) read() {
	o.sample()
	o.dropTitle()
	o.delimiter = o.findDelimiter()
}

// sample picks distinct rows. If none has a space, it adds the first that do.
func (o *opening) sample() {
	o.rows = o.rows[:0]
	blank := false
	take := func(start int) (next int) {
		line := o.window[start : start+lineLength(o.window[start:])]
		isRepeat := func(w row) bool { return bytes.Equal(w.line, line) }
		switch trimmed := bytes.TrimSpace(text.Trim(line)); {
		case len(trimmed) == 0 || isEmptyRow(trimmed) || o.endsTitle(trimmed):
			blank = true
		case !o.isComment(trimmed) && (len(o.rows) <= maxTitleRows || !slices.ContainsFunc(o.rows, isRepeat)):
			o.rows, blank = append(o.rows, row{trimmed, line, start, blank}), false
		}
		return start + len(line) + 1
	}
	at := 0
	for lines := 0; at < len(o.window) && len(o.rows) < firstRows && (lines < mostRepeats || len(o.rows) < 2); lines++ {
		at = take(at)
	}
	rest := at
	for stride := (len(o.window) - at) / (3 * firstRows); at < len(o.window); {
		next := take(at)
		from := min(at+stride, len(o.window))
		at = max(next, from+bytes.IndexByte(o.window[from:], '\n')+1)
	}
	if rest >= len(o.window) || o.count(hasSpace) > 0 {
		return
	}
	for at, tries := rest, 0; at < len(o.window) && tries < firstRows; tries++ {
		space := bytes.IndexByte(o.window[at:], ' ')
		if space < 0 {
			break
		}
		at = take(bytes.LastIndexByte(o.window[:at+space], '\n') + 1)
	}
	slices.SortFunc(o.rows, func(x, y row) int { return x.start - y.start })
}

func hasSpace(line []byte) bool { return bytes.IndexByte(line, ' ') >= 0 }
func hasTab(line []byte) bool   { return bytes.IndexByte(line, '\t') >= 0 }

// isEmptyRow reports whether a line is a spreadsheet's row of empty cells.
func isEmptyRow(line []byte) bool {
	return len(line) > 1 && line[0] <= ';' && len(bytes.Trim(line, ",;\t\"")) == 0
}

// endsTitle reports whether a line is a lone delimiter under a title that ends with one, as a sheet of two columns has
// it. Elsewhere that could be a word.
func (o *opening) endsTitle(line []byte) bool {
	if len(o.rows) != 1 || string(line) != "," && string(line) != ";" {
		return false
	}
	title, ok := bytes.CutSuffix(o.rows[0].text, line)
	return ok && o.isProse(title)
}

// dropTitle drops lines of prose that a blank line sets apart from rows of another kind.
func (o *opening) dropTitle() {
	isTitle := func(line []byte) bool {
		headword, rest := text.CutBlank(line)
		return o.isProse(bytes.Trim(line, ",;")) && !hasTab(line) && !resembles(headword, rest)
	}
	for i := 1; i < min(len(o.rows), maxTitleRows) && !o.NoHeader; i++ {
		if !o.rows[i].afterBlank {
			continue
		}
		titles := countRows(o.rows[:i], isTitle)
		if titles < i {
			return
		}
		alike := countRows(o.rows[i:], func(line []byte) bool { return !bytes.ContainsAny(line, ",;") && isTitle(line) })
		if 2*alike < len(o.rows)-i {
			o.rows = o.rows[i:]
			return
		}
	}
}

// count returns the number of rows that pass a test.
func (o *opening) count(test func(line []byte) bool) int { return countRows(o.rows, test) }

func countRows(rows []row, test func(line []byte) bool) (n int) {
	for i := range rows {
		if test(rows[i].text) {
			n++
		}
	}
	return n
}

// body returns the rows below a header that the user has announced.
func (o *opening) body() []row {
	if o.Header {
		return o.rows[1:]
	}
	return o.rows
}

// statesColumns reports whether the options speak of a table.
func (o *opening) statesColumns() bool {
	return o.Delimiter != "" || o.Column != "" || o.CountColumn != "" || o.HeadwordColumn != "" ||
		o.LanguageColumn != "" || o.Language != "" || o.Header && o.delimiter != 0
}
