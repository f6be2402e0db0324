package wordlist

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/zeebo/xxh3"
)

// ErrChanged says that an input cannot be resumed, because it no longer starts with what was read before.
var ErrChanged = errors.New("the input has changed since it was fed")

// OptionsError says that an unchanged input cannot be resumed, because the options given now would have read the part
// that was fed as other words.
type OptionsError struct {
	// Given are the options that differ, and Fed all those that the input was fed with.
	Given, Fed advice.Options
	// Reading describes how it was read.
	Reading string
}

func (e *OptionsError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the message, as an error that [advice.Explain] can reword.
func (e *OptionsError) Unwrap() error {
	if len(e.Fed) == 0 {
		return advice.Errorf("it was fed as %s, and %s would read it otherwise", e.Reading, e.Given)
	}
	return advice.Errorf("it was fed with %s, as %s, and %s would read it otherwise", e.Fed, e.Reading, e.Given)
}

// hasRecordsBefore reports whether anything was read with the position's layout. If not, the layout does not bind.
func hasRecordsBefore(at *Position) bool {
	if at.Layout.Format == formatText || at.Layout.Document != "" {
		return at.Offset > 0
	}
	return at.Line > at.Layout.Preamble
}

// resume passes what was read before. Options that were not given then are taken if they read that part alike, as
// when a format is named to get past a bad line.
func (r *Reader) resume(at *Position) error {
	given := differences(r.options, at.Stated)
	if at.Layout.Document != "" {
		return r.resumeDocument(at, given)
	}
	recoded := r.options.Encoding != at.Stated.Encoding
	r.layout = at.Layout
	if r.layout.Spacing == Unsettled {
		r.layout.Spacing = r.setting.Spelling.Spacing
	}
	var both *comparison
	if len(given) > 1 || len(given) == 1 && !recoded {
		both = r.compareWith()
	}
	err := r.skip(at, both)
	knowsEncoding := at.Stated.Encoding != "" || r.setting.Spelling.Rules != codec.FirstRules // Format 1 recorded none.
	if err == nil && both != nil && both.differ || errors.Is(err, ErrChanged) && recoded && knowsEncoding {
		return r.otherOptions(at, given)
	}
	if r.layout.Spacing == Unsettled {
		r.layout.Spacing = Unspaced
	}
	r.head, r.recognised = at.Head, true
	return err
}

func (r *Reader) otherOptions(at *Position, given advice.Options) error {
	return &OptionsError{given, differences(at.Stated, Options{}), Describe(at.Layout, r.setting.Spelling.Profile)}
}

// resumeDocument verifies that a document is unchanged, and passes the rows that were read before.
func (r *Reader) resumeDocument(at *Position, given advice.Options) error {
	data, err := r.readWhole()
	if err != nil {
		return err
	}
	if int64(len(data)) != at.Offset || xxh3.Hash(data) != at.Sum {
		return ErrChanged
	}
	r.layout, r.head, r.recognised = at.Layout, at.Head, true
	format, _ := documentNamed(at.Layout.Document)
	if at.Pending == 0 && len(given) == 0 {
		r.source.text = nil
		return nil
	}
	if other, _ := documentIn(data, &r.options); other.name != format.name {
		return r.otherOptions(at, given)
	}
	lenient := r.setting
	lenient.SkipBad = true
	found, err := r.examineDocument(format, data, &at.Stated, &lenient)
	if err != nil && found.records == nil || len(found.records.lines) < at.Pending {
		return cmp.Or(err, ErrChanged)
	}
	rows := found.records.text
	for range at.Pending {
		rows = rows[:wholeLines(rows[:len(rows)-1])]
	}
	if len(given) > 0 {
		now, err := r.examineDocument(format, data, &r.options, &lenient)
		if err != nil || !bytes.Equal(now.records.text, found.records.text) {
			return r.otherOptions(at, given)
		}
		both := newComparison(at.Layout, now.layout, &r.setting)
		both.compare(rows, 1)
		if both.differ {
			return r.otherOptions(at, given)
		}
		r.layout = now.layout
	}
	r.useRecords(found.records)
	r.pass(len(rows))
	return nil
}

// skip passes the text up to a position, and verifies it.
func (r *Reader) skip(at *Position, both *comparison) error {
	for r.passed.offset < at.Offset {
		n, err := r.source.awaitRecords(&at.Layout)
		switch {
		case err == io.EOF && len(r.source.text) > 0:
			n = len(r.source.text)
		case err == io.EOF, errors.Is(err, errLongLine):
			return ErrChanged
		case err != nil:
			return err
		}
		skipped, buffer := r.source.take(int(min(int64(n), at.Offset-r.passed.offset)))
		if both != nil {
			both.compare(skipped, r.passed.lineEnds+1)
		}
		r.passed.pass(skipped)
		buffer.release()
	}
	if r.passed.sum.Sum64() != at.Sum {
		return ErrChanged
	}
	unfinished, next := !endsRecord(r.passed.last, &at.Layout), r.source.text
	if unfinished && len(next) > 0 && !endsRecord(next[0], &at.Layout) {
		return fmt.Errorf("%w: its last line has been extended", ErrChanged)
	}
	return nil
}

// comparison reads the same records with two layouts.
type comparison struct {
	layouts [2]Layout
	parsers [2]*Parser
	differ  bool
}

func newComparison(x, y Layout, s *Setting) *comparison {
	return &comparison{layouts: [2]Layout{x, y}, parsers: [2]*Parser{newParser(x, s), newParser(y, s)}}
}

// compareWith gives the reader the layout that its options ask for, to be compared with the one that it had.
func (r *Reader) compareWith() *comparison {
	lenient := r.setting
	lenient.SkipBad = true
	before := r.layout
	found, err := r.examine(&r.options, &lenient)
	if err != nil || found.records != nil || (found.layout.Format == formatText) != (before.Format == formatText) {
		return &comparison{layouts: [2]Layout{before}, differ: true}
	}
	r.layout = found.layout
	return newComparison(before, r.layout, &r.setting)
}

func (c *comparison) compare(lines []byte, first int) {
	for line, record := range records(lines, first, &c.layouts[0]) {
		if c.differ {
			return
		}
		var entries [2][]Entry
		for i, p := range c.parsers {
			if line > c.layouts[i].Preamble {
				entries[i], _ = p.Parse(record) // A bad line has no words.
			}
		}
		c.differ = !slices.EqualFunc(entries[0], entries[1], func(x, y Entry) bool {
			return x.Count == y.Count && c.parsers[0].alphabet.Spell(x.Word) == c.parsers[1].alphabet.Spell(y.Word)
		})
	}
}
