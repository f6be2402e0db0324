package wordlist

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/unicode/norm"
)

const silent = "NULL"

func transcribes(p Profile) bool { return len(p.Graphemes) > 0 && p.Graphemes[0].IPA != "" }

func describeProfile(p Profile) string {
	switch {
	case transcribes(p):
		return fmt.Sprintf("an orthography profile of %d graphemes", len(p.Graphemes))
	case len(p.Graphemes) > 0:
		return fmt.Sprintf("IPA rules and a list of %d segments", len(p.Graphemes))
	}
	return "IPA rules"
}

// ReadProfile reads a list of segments, parted by white space or commas, or a table with the columns Grapheme and IPA,
// and perhaps Left, Right and Class.
// A list in which every line has a tab is such a table without its header.
func ReadProfile(r io.Reader, name string) (*Profile, error) {
	written, err := io.ReadAll(io.LimitReader(text.Decode(r), maxRecord+1))
	if err = cmp.Or(err, checkText(written)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(written) > maxRecord {
		return nil, fmt.Errorf("%s: this is over 1 MiB; give a list of segments, not of words", name)
	}
	var table profileTable
	for i, line := range bytes.Split(written, newline) {
		if err := table.add(line); err != nil {
			return nil, &LineError{name, i + 1, err}
		}
	}
	if n := len(table.graphemes); n == 0 || n > maxGraphemes {
		return nil, fmt.Errorf("%s: it lists %d segments; list from 1 to %d, one a line", name, n, maxGraphemes)
	}
	if err := table.resolveContexts(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// Of the rows with one spelling, those with a context are tried first, in the order of the file.
	slices.SortStableFunc(table.graphemes, func(x, y codec.Grapheme) int {
		return cmp.Or(strings.Compare(x.Spelling, y.Spelling), min(1, len(y.Left+y.Right))-min(1, len(x.Left+x.Right)))
	})
	return &Profile{Graphemes: table.graphemes}, nil
}

// maxGraphemes leaves room for several spellings of each segment.
const maxGraphemes = 4 * phone.MaxSegments

// profileTable gathers a profile line by line. Its first line settles the columns.
type profileTable struct {
	shaper
	graphemes []codec.Grapheme
	ipa       map[codec.Grapheme]string // by spelling and contexts
	classes   map[string][]string       // the spellings in each

	delimiter byte // 0 in a list
	// The columns, from 0. Those that are missing are -1; with no target, graphemes stand for themselves.
	grapheme, target, left, right, class int
}

func (t *profileTable) add(line []byte) error {
	if len(text.Trim(line)) == 0 || isEmptyRow(line) || t.isComment(line) {
		return nil
	}
	if err := checkUTF8(line); err != nil {
		return errors.New("not UTF-8; save the file in UTF-8")
	}
	line = norm.NFC.Bytes(line)
	if t.ipa == nil {
		t.ipa, t.classes = make(map[codec.Grapheme]string), make(map[string][]string)
		if t.readHeader(line) {
			return nil
		}
	}
	if t.delimiter == 0 {
		for _, segment := range strings.Fields(strings.ReplaceAll(string(line), ",", " ")) {
			if err := t.enter(codec.Grapheme{Spelling: segment}, ""); err != nil {
				return err
			}
		}
		return nil
	}
	cells, _ := text.AppendCells(nil, line, t.delimiter, true)
	cell := func(column int) string {
		if column < 0 {
			return ""
		}
		return string(bytes.TrimSpace(cellAt(cells, column)))
	}
	g := codec.Grapheme{Spelling: cell(t.grapheme), Left: cell(t.left), Right: cell(t.right)}
	if class := cell(t.class); class != "" {
		t.classes[class] = append(t.classes[class], regexp.QuoteMeta(g.Spelling))
	}
	switch {
	case t.target >= 0:
		return t.enter(g, profileSegments(cell(t.target)))
	case t.left >= 0 || t.right >= 0:
		return t.enter(g, g.Spelling)
	}
	return t.enter(g, "")
}

// profileSegments returns the segments of a profile's cell with their morpheme marks, or NULL if it has neither.
func profileSegments(cell string) string {
	var segments []string
	for _, token := range strings.Fields(cell) {
		if sound := cldfSegment(token); sound != "" {
			segments = append(segments, sound)
		} else if isBoundary(token) {
			segments = append(segments, token)
		}
	}
	return cmp.Or(strings.Join(segments, " "), silent)
}

// readHeader settles the columns, and reports whether line is a header.
func (t *profileTable) readHeader(line []byte) bool {
	delimiter := cmp.Or(text.Delimiter([][]byte{line}, usualDelimiters), '\t')
	names, _ := text.AppendCells(nil, bytes.ToLower(line), delimiter, true)
	find := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name []byte) bool { return slices.Contains(wanted, string(name)) })
	}
	t.grapheme, t.target = find("grapheme", "graphemes"), find("ipa")
	t.left, t.right, t.class = find("left"), find("right"), find("class")
	if t.grapheme < 0 {
		if bytes.Count(text.Trim(line), tab) == 1 {
			t.delimiter, t.grapheme, t.target = '\t', 0, 1
		}
		return false
	}
	t.delimiter = delimiter
	if t.target < 0 {
		t.target = slices.IndexFunc(names, func(name []byte) bool {
			return string(name) == "mapping" || string(name) == "replacement" || headingOf(name).heads >= headsSound
		})
	}
	return true
}

func (t *profileTable) enter(g codec.Grapheme, ipa string) error {
	switch earlier, repeated := t.ipa[g]; {
	case len(g.Spelling) > maxSegmentBytes:
		return fmt.Errorf("%s is too long for a segment; list one segment a line", shown(g.Spelling))
	case repeated && earlier != ipa:
		return fmt.Errorf("%s stands for both %s and %s; keep one, or give one a Left or Right context",
			g.Spelling, earlier, ipa)
	case !repeated && g.Spelling != "":
		t.ipa[g], g.IPA = ipa, ipa
		t.graphemes = append(t.graphemes, g)
	}
	return nil
}

// resolveContexts writes out the classes that the contexts name, and checks that each is then a regular expression.
func (t *profileTable) resolveContexts() error {
	const longestContext = 1 << 12 // It holds a class of several hundred graphemes.
	var pairs []string
	longestFirst := func(x, y string) int { return cmp.Or(len(y)-len(x), strings.Compare(x, y)) }
	for _, class := range slices.SortedFunc(maps.Keys(t.classes), longestFirst) {
		pairs = append(pairs, class, "(?:"+strings.Join(slices.Compact(t.classes[class]), "|")+")")
	}
	classes := strings.NewReplacer(pairs...)
	for i := range t.graphemes {
		g := &t.graphemes[i]
		written := g.Left + " _ " + g.Right
		if len(written) <= longestContext {
			g.Left, g.Right = classes.Replace(g.Left), classes.Replace(g.Right)
		}
		if len(g.Left)+len(g.Right) > longestContext {
			return fmt.Errorf("the context of %s takes over %d bytes; shorten it", g.Spelling, longestContext)
		}
		if _, err := compileContext(*g); err != nil {
			return fmt.Errorf("the context %s of %s is not a regular expression (%w); mend it",
				shown(written), g.Spelling, err)
		}
	}
	return nil
}

// cldfSegment returns the sound of a token in CLDF's notation, where a/b is b written as a, or "" for a boundary.
func cldfSegment(token string) string {
	if _, sound, ok := strings.Cut(token, "/"); ok && len(token) > 1 {
		token = sound
	}
	if isBoundary(token) || isCLDFBoundary(token) || token == "∅" || token == silent {
		return ""
	}
	return token
}

// isCLDFBoundary reports whether a token is one of the further marks that CLDF puts between morphemes or words.
func isCLDFBoundary(token string) bool {
	switch token {
	case "_", "#", "◦", "·", "→", "←":
		return true
	}
	return false
}

// isBoundary reports whether a token among spaced segments is a syllable dot or a morpheme boundary.
func isBoundary(token string) bool { return token == "." || token == "+" }
