package db

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/internal/wordlist"
)

var (
	errNoWord   = errors.New("the line has no word")
	errLongLine = errors.New("the line is too long to be a word")
)

// longestLine is far past any word of phone.MaxWordLength segments with its other columns. It is also the most that is
// read at once, and so the most that the layout is recognised from.
const longestLine = 256 << 10

// lineSource reads an input for someone who waits for an answer to each line before writing the next. A word list's
// reader would not do for that: it passes over blank lines and comments, and waits for more while it has only those.
type lineSource struct {
	Input
	setting wordlist.Setting
	// opening holds the lines so far, until they have shown the layout. Then there is a way to make a parser.
	opening   []byte
	newParser func() *wordlist.Parser
	preamble  int // the lines above the first record
	passed    int
}

// everyLine answers each word of an input, and each line that has none.
func (r *answerer) everyLine(ctx context.Context, in Input, out io.Writer, format Format) (Totals, error) {
	if in.Layout.Text || in.isFile() { // Running text and files are not written line by line.
		in.SkipBad = true
		return r.all(ctx, in, out, format)
	}
	if len(in.words) > 0 {
		in.words = append(slices.Clone(in.words), "") // The last word needs its line end, as it may be empty.
	}
	raw, _, _ := in.open() // Only a file can fail to open.
	decoded, err := text.NewReader(raw, in.Layout.Encoding)
	if err != nil {
		return Totals{}, err
	}
	s := &lineSource{Input: in}
	s.Layout.Encoding = ""
	s.setting = wordlist.Setting{
		Spelling: r.snapshot.Lexicon.Spelling, Alphabet: r.snapshot.Working, Query: true, SkipBad: true,
	}
	if in.words != nil {
		s.newParser = s.wordParser
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var failure error
	portions := func(yield func(portion) bool) {
		for run := range readLineRuns(ctx, decoded) {
			failure = run.err
			if failure == nil && s.newParser == nil && !run.tooLong {
				failure = s.recognise(ctx, r.maxMemory, run.lines)
			}
			if failure != nil || !yield(s.portionOf(run)) {
				return
			}
		}
		failure = ctx.Err()
	}
	totals, err := r.stream(cancel, portions, out, format)
	if err != nil {
		return totals, err
	}
	return totals, failure
}

func (s *lineSource) wordParser() *wordlist.Parser {
	return wordlist.NewWordParser(s.setting.Spelling, s.setting.Alphabet)
}

// recognise adds some lines to the opening, and settles the layout if that now has a record. If they fit none, and
// none was named, each line is taken for one word.
func (s *lineSource) recognise(ctx context.Context, maxMemory int64, lines []byte) error {
	s.opening = append(s.opening, lines...)
	opening := Stream(bytes.NewReader(s.opening), s.name)
	opening.Layout = s.Layout
	source, err := opening.read(ctx, maxMemory, s.setting)
	if err != nil && s.Layout != (InputOptions{}) {
		return err
	}
	if err != nil || len(s.opening) > 2*longestLine {
		s.newParser = s.wordParser
		return nil
	}
	defer source.close()
	if source.reader.IsDocument() {
		return errors.New(s.name + " is a document, which has no lines to answer; give one word a line")
	}
	for block := range source.blocks {
		s.newParser, s.preamble = source.parser, block.Start().Line
		break
	}
	return nil
}

// portionOf returns the portion of the input's next lines.
func (s *lineSource) portionOf(c lineRun) portion {
	newParser, preamble, first := s.newParser, s.preamble, s.passed+1
	s.passed += bytes.Count(c.lines, []byte{'\n'})
	return func(to *responder) (skipped int, _ error) {
		line := first
		for record := range bytes.Lines(c.lines) {
			record = record[:len(record)-1]
			var entries []wordlist.Entry
			var err error
			if c.tooLong {
				err = errLongLine
			} else if newParser != nil && line > preamble && len(text.Trim(record)) > 0 {
				entries, err = to.ownParser(newParser).Parse(record)
			}
			for i := range entries {
				to.word(line, &entries[i])
			}
			if err != nil {
				skipped++
			} else if len(entries) == 0 {
				err = errNoWord
			}
			if err != nil {
				to.problem(record, &LineError{Name: s.name, Line: line, Err: err})
			}
			line++
		}
		return skipped, nil
	}
}
