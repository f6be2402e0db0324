package patch

import (
	"bytes"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/encoding"
)

// Correction is the word to put in the place of another, each as its segments.
type Correction struct {
	// Headword, unless it is empty, is the only one under which the word is to be corrected.
	Headword  string
	Word, New []string
}

// Editor corrects lines. It knows no layout: it tries small changes to a word's text, and keeps the first that the
// file's own parser reads as the new word, with all else on the line as it was.
type Editor struct {
	Parser *wordlist.Parser
	// Encoding is the file's. It must write ASCII as ASCII.
	Encoding encoding.Encoding
	Style    Style
}

// Style is how a file writes its words.
type Style struct {
	// Separator stands between segments. It is empty if the words are unspaced.
	Separator string
	// Apostrophe is whether ' is written for the mark of main stress.
	Apostrophe bool
	// MarksVowels is whether a stress mark stands just before its vowel, and not at the start of the syllable.
	MarksVowels bool
	// IsVowel tells the vowels by name.
	IsVowel func(segment string) bool
}

// Correct returns a line of the file with a word corrected, or nil if that cannot be done safely.
func (e *Editor) Correct(line []byte, c Correction) []byte {
	record := bytes.TrimRight(bytes.TrimPrefix(line, []byte("\uFEFF")), "\r\n")
	before, after, _ := bytes.Cut(line, record)
	text, err := e.Encoding.NewDecoder().String(string(record))
	if err != nil {
		return nil
	}
	words := e.read(text)
	which := slices.IndexFunc(words, func(w word) bool {
		return slices.Equal(w.segments, c.Word) && (c.Headword == "" || w.headword == "" || w.headword == c.Headword)
	})
	if which < 0 || !e.keepsItsMarks(words[which], c) {
		return nil
	}
	unchanged, _ := e.Encoding.NewEncoder().String(text)
	for now := c.Word; !slices.Equal(now, c.New); {
		s := nextStep(now, c.New)
		text = e.takeStep(text, which, s)
		if text == "" {
			return nil
		}
		now = s.result
	}
	if e.read(text)[which].hollow > words[which].hollow {
		return nil // The dots would have to move.
	}
	encoded, err := e.Encoding.NewEncoder().String(text)
	if err != nil || unchanged != string(record) {
		return nil
	}
	return slices.Concat(before, []byte(encoded), after)
}

// keepsItsMarks reports whether the word's dots and stress marks can stay where they are, which they cannot in a
// word that is replaced by quite another.
func (e *Editor) keepsItsMarks(w word, c Correction) bool {
	const mostSteps = 2
	steps := 0
	for now := c.Word; !slices.Equal(now, c.New); now = nextStep(now, c.New).result {
		steps++
	}
	return steps <= mostSteps || !strings.ContainsAny(w.given, e.Style.notation())
}

// word is an entry of a line, kept beyond the parser's next call.
type word struct {
	segments        []string
	given, headword string
	count           phone.Count
	hollow          int // the number of its syllables that have no vowel
}

// read returns the words of a line, or none if it is bad.
func (e *Editor) read(line string) []word {
	entries, _ := e.Parser.Parse([]byte(line))
	words := make([]word, len(entries))
	for i, entry := range entries {
		names := Names(e.Parser.Alphabet(), &entry)
		hollow := e.hollow(names, entry.Boundaries)
		words[i] = word{names, string(entry.Given), string(entry.Headword), entry.Count, hollow}
	}
	return words
}

// hollow counts the syllables without a vowel, in a word that has syllable dots.
func (e *Editor) hollow(segments []string, boundaries []phone.Boundary) int {
	n, start := 0, 0
	for _, b := range boundaries {
		if b.Kind == phone.SyllableBoundary {
			if !slices.ContainsFunc(segments[start:b.At], e.Style.IsVowel) {
				n++
			}
			start = b.At
		}
	}
	if start > 0 && !slices.ContainsFunc(segments[start:], e.Style.IsVowel) {
		n++
	}
	return n
}

// Names returns the segments of an entry that was read as a query against an alphabet.
func Names(a *phone.Alphabet, e *wordlist.Entry) []string {
	names := make([]string, len(e.Word))
	for i, s := range e.Word {
		names[i] = e.Name(a, s)
	}
	return names
}

// takeStep returns the line with a step taken in one of its words, or "" if no small change to its text does that.
func (e *Editor) takeStep(line string, which int, s step) string {
	want := e.read(line)
	given := want[which].given
	want[which].segments = s.result
	isWanted := func(line string) bool {
		return slices.EqualFunc(e.read(line), want, func(x, y word) bool {
			return slices.Equal(x.segments, y.segments) && x.headword == y.headword && x.count == y.count
		})
	}
	// The word's text may stand on the line more than once, as when it is also the headword.
	for start := strings.LastIndex(line, given); start >= 0; start = strings.LastIndex(line[:start], given) {
		within := func(text string) string { return line[:start] + text + line[start+len(given):] }
		if text, ok := e.Style.rewrite(given, s, func(text string) bool { return isWanted(within(text)) }); ok {
			return within(text)
		}
	}
	return ""
}
