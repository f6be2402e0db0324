// Package features reads tables about segments: their phonological features, or their labels in a view.
package features

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/unicode/norm"
)

// The limits on a table. The whole of panphon's has 24 features and takes under half a megabyte.
const (
	maxBytes    = 8 << 20
	maxFeatures = 256
)

// Read reads a table with a header of feature names, then a row for each segment: its spelling and a value +, - or 0
// for each feature, where an empty cell is 0. The header's first cell may be empty or absent (the UCLA Phonotactic
// Learner's layout) or a caption (panphon's). Cells are parted by tabs, commas, semicolons, bars or spaces.
// Errors begin with the given name.
func Read(r io.Reader, name string) (*phone.FeatureTable, error) {
	lines, err := readLines(r, name)
	if err != nil {
		return nil, err
	}
	first, separator := findFirstRow(lines)
	if first < 0 {
		return nil, fmt.Errorf("%s: no row is a segment followed by values +, - and 0, as in a feature table", name)
	}
	t, values := table{rowOf: make(map[string]int)}, len(cells(lines[first], separator))-1
	if err := t.readHeader(lines[:first], separator, values); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, first+1, err)
	}
	for i := first; i < len(lines); i++ {
		if err := t.readRow(allCells(lines[i], separator)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return &t.FeatureTable, nil
}

// readLines returns the lines of a table.
func readLines(r io.Reader, name string) ([]string, error) {
	data, err := io.ReadAll(io.LimitReader(text.Decode(r), maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s: a table may take at most %d MiB", name, maxBytes>>20)
	}
	lines := strings.Split(string(data), "\n")
	if i := slices.IndexFunc(lines, func(line string) bool { return !utf8.ValidString(line) }); i >= 0 {
		return nil, fmt.Errorf("%s:%d: not UTF-8; save the table as UTF-8", name, i+1)
	}
	return lines, nil
}

// findFirstRow returns what parts the cells, and the first line that it cuts into a segment and values, or -1.
func findFirstRow(lines []string) (int, byte) {
	separator := delimiterOf(lines)
	return slices.IndexFunc(lines, func(line string) bool { return isRow(cells(line, separator)) }), separator
}

// delimiterOf returns what parts the cells of a table, which is a space if nothing else does.
func delimiterOf(lines []string) byte {
	var filled [][]byte
	for _, line := range lines {
		if strings.TrimSpace(line) != "" {
			filled = append(filled, []byte(line))
		}
	}
	return cmp.Or(text.Delimiter(filled, "\t,;|"), ' ')
}

// isRow takes a line for a row even if many of its values are wrong, so that the error can name them.
func isRow(row []string) bool {
	given, values := row[min(1, len(row)):], 0
	for _, cell := range given {
		if _, ok := parseValue(cell); ok && cell != "" {
			values++
		}
	}
	return values > 0 && 3*values >= len(given)-count(given, "")
}

func count(texts []string, wanted string) (n int) {
	for _, t := range texts {
		if t == wanted {
			n++
		}
	}
	return n
}

// cells cuts a line, and drops the empty cells at its end.
func cells(line string, separator byte) []string { return trimEnd(allCells(line, separator), 0) }

// allCells cuts a line into trimmed cells in NFC.
func allCells(line string, separator byte) []string {
	line = norm.NFC.String(line)
	if separator == ' ' {
		return strings.Fields(line)
	}
	parts, _ := text.AppendCells(nil, []byte(line), separator, true) // A quote that does not close is a segment.
	row := make([]string, len(parts))
	for i, part := range parts {
		row[i] = strings.TrimSpace(string(part))
	}
	return row
}

// trimEnd drops the empty cells at the end of a row, but keeps the first n.
func trimEnd(row []string, n int) []string {
	for len(row) > n && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}

// parseValue reads a cell. A spreadsheet may put an apostrophe before a sign, so as not to take it for a formula.
func parseValue(cell string) (phone.Value, bool) {
	switch strings.TrimPrefix(cell, "'") {
	case "+":
		return phone.Plus, true
	case "-", "−", "–":
		return phone.Minus, true
	case "0", "0.0", "":
		return phone.Unspecified, true
	}
	return 0, false
}

type table struct {
	phone.FeatureTable
	rowOf map[string]int
}

// readHeader takes the last line above the first row that has anything in it. Titles come before that.
func (t *table) readHeader(above []string, separator byte, values int) error {
	for _, line := range slices.Backward(above) {
		header := cells(line, separator)
		if len(header) == 0 {
			continue
		}
		if len(header) > values || header[0] == "" {
			header = header[1:]
		}
		if len(header) > maxFeatures {
			return fmt.Errorf("the header above names %d features; a table may have %d", len(header), maxFeatures)
		}
		for i, feature := range header {
			if feature == "" || slices.Contains(header[:i], feature) {
				return fmt.Errorf("feature %d in the header above is called %q; give each its own name", i+1, feature)
			}
		}
		t.Features = header
		return nil
	}
	return errors.New("values come before any header; put a line of feature names above them")
}

func (t *table) readRow(row []string) error {
	if len(trimEnd(row, 0)) == 0 {
		return nil
	}
	segment, given := row[0], trimEnd(row[1:], len(t.Features))
	if slices.Equal(given, t.Features) { // The header may be repeated.
		return nil
	}
	if segment == "" {
		return errors.New("the row has no segment; put one in its first cell")
	}
	if len(given) != len(t.Features) {
		return fmt.Errorf("%q has %d values for the header's %d features; give it +, - or 0 for each",
			segment, len(given), len(t.Features))
	}
	values := make([]byte, len(given))
	for i, cell := range given {
		v, ok := parseValue(cell)
		if !ok {
			return fmt.Errorf("%q has the value %q for %s; write +, - or 0, with segments first and no other columns",
				segment, cell, t.Features[i])
		}
		values[i] = byte(v)
	}
	if earlier, repeated := t.rowOf[segment]; !repeated {
		t.rowOf[segment] = len(t.Rows)
		t.Rows = append(t.Rows, phone.FeatureRow{Segment: segment, Values: string(values)})
	} else if t.Rows[earlier].Values != string(values) {
		return fmt.Errorf("%q has an earlier row with other values; remove one of them", segment)
	}
	return nil
}
