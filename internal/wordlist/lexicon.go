package wordlist

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/learners/phone"
)

// LexiconWriter writes words or entries with their counts, as lines that a new database reads back exactly, with no
// flags.
//
// A word is its segments with spaces between them. A backslash goes before a segment that would otherwise be read as
// something else, which no ordinary lexicon has. Since the layout is recognised from the opening, that is held back
// and put to the reader: if it would be misread, its first segment gets a backslash too.
type LexiconWriter struct {
	out     io.Writer
	entries bool
	names   []string // as they are written
	text    []byte
	// firstSegment is where the first line's first segment stands in text, or -1 once the opening has been written.
	firstSegment int
	boundaries   []phone.Boundary
	shaper       shaper
}

// NewLexiconWriter returns a writer of lines that are a word over the given alphabet, a tab and a count.
// The caller flushes it after the last word.
func NewLexiconWriter(out io.Writer, a *phone.Alphabet) *LexiconWriter {
	return newWriter(out, a, false)
}

// NewEntryWriter is [NewLexiconWriter] for lines that start with a headword and a tab, and whose words have their
// boundaries among their segments.
func NewEntryWriter(out io.Writer, a *phone.Alphabet) *LexiconWriter { return newWriter(out, a, true) }

func newWriter(out io.Writer, a *phone.Alphabet, entries bool) *LexiconWriter {
	w := &LexiconWriter{out: out, entries: entries}
	numbered := !entries && isNumberedSet(a.Names())
	for _, name := range a.Names() {
		misread := isBoundary(name) || len(name) > 1 && name[0] == escape || !numbered && w.shaper.isOutOfPlace(name)
		if misread || entries && (isMark(name) || isSilence([]byte(name))) {
			name = string(escape) + name
		}
		w.names = append(w.names, name)
	}
	return w
}

// isNumberedSet reports whether the segments are all one letter with a number, as the units of a speech model are.
// The reader takes those for segments, though one such name among others would be an id.
func isNumberedSet(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		letter := strings.TrimRight(name, "0123456789")
		return len(letter) != 1 || !unicode.IsLetter(rune(letter[0])) || !differInNumber([]byte(name), []byte(names[0]))
	})
}

// Write adds the line of a word, which is not empty.
func (w *LexiconWriter) Write(word phone.Word, count phone.Count) error {
	return w.WriteEntry(word, nil, count)
}

// WriteEntry is [LexiconWriter.Write] for a word with a note, which only an entry writer takes.
func (w *LexiconWriter) WriteEntry(word phone.Word, note phone.Note, count phone.Count) error {
	first := len(w.text) == 0 && w.firstSegment == 0
	if w.entries {
		w.text = append(appendHeadword(w.text, note.Headword()), '\t')
	}
	w.boundaries = note.AppendBoundaries(w.boundaries[:0])
	start := len(w.text)
	segment := start + leadingMarks(w.boundaries)
	w.text = AppendMarked(w.text, w.names, word, w.boundaries)
	end := len(w.text)
	w.text = count.Append(append(w.text, '\t'))
	if isSlashed(w.text[start:end]) || !w.entries && w.shaper.isComment(w.text[start:]) {
		w.text = slices.Insert(w.text, start, escape)
	}
	w.text = append(w.text, '\n')
	if first {
		w.firstSegment = segment
	}
	if len(w.text) > windowSize+blockSize || w.firstSegment < 0 && len(w.text) > blockSize {
		return w.Flush()
	}
	return nil
}

// AppendMarked appends a word's segments, which names spells, and its boundaries, with spaces between them all.
func AppendMarked(dst []byte, names []string, word phone.Word, boundaries []phone.Boundary) []byte {
	for i, s := range word {
		for len(boundaries) > 0 && boundaries[0].At <= i {
			dst, boundaries = append(append(dst, boundaries[0].Kind.String()...), ' '), boundaries[1:]
		}
		dst = append(append(dst, names[s]...), ' ')
	}
	for _, b := range boundaries {
		dst = append(append(dst, b.Kind.String()...), ' ')
	}
	return dst[:len(dst)-1]
}

// leadingMarks returns the length of what [AppendMarked] writes before the first segment.
func leadingMarks(boundaries []phone.Boundary) (n int) {
	for _, b := range boundaries {
		if b.At == 0 {
			n += len(b.Kind.String()) + 1
		}
	}
	return n
}

func appendHeadword(dst, headword []byte) []byte {
	if bytes.IndexByte(headword, escape) >= 0 {
		headword = bytes.ReplaceAll(headword, []byte{escape}, []byte{escape, escape})
	}
	return text.AppendEscaped(dst, headword)
}

// Flush writes the lines that are held back.
func (w *LexiconWriter) Flush() error {
	if len(w.text) == 0 {
		return nil
	}
	if w.firstSegment >= 0 && !w.isRecognised() {
		w.markOpening()
	}
	_, err := w.out.Write(w.text)
	w.text, w.firstSegment = w.text[:0], -1
	return err
}

// markOpening escapes the first segment, and the first character of a headword that starts as another kind of file
// does.
func (w *LexiconWriter) markOpening() {
	if !isEscaped(w.text[w.firstSegment:]) {
		w.text = slices.Insert(w.text, w.firstSegment, escape)
	}
	if w.entries && !w.isRecognised() {
		r, size := utf8.DecodeRune(w.text)
		w.text = slices.Replace(w.text, 0, size, fmt.Appendf(nil, `\u%04x`, r)...)
	}
}

// isEscaped reports whether some spaced segments start with an escaped one.
func isEscaped(segments []byte) bool {
	return len(segments) > 1 && segments[0] == escape && segments[1] > ' '
}

// isRecognised reports whether the opening is read as it is meant: as entries, as spaced words with counts, or as
// words that are one segment however they are cut.
func (w *LexiconWriter) isRecognised() bool {
	r, err := Open(context.Background(), nil, bytes.NewReader(w.text), "", Options{}, Setting{})
	if err != nil || bytes.HasPrefix(w.text, []byte("\uFEFF")) {
		return false
	}
	l := r.layout
	return l.Preamble == 0 && takesEscapes(&l) && (l.Format == formatEntries) == w.entries &&
		!l.Quoted && !l.Slashed && !l.Edges && l.Spacing != Unspaced && l.SegmentSeparator == "" &&
		l.Apostrophe != codec.StressApostrophe
}
