package wordlist

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/learners/phone"
)

// Entry is a word in a record.
type Entry struct {
	Word  phone.Word
	Count phone.Count
	// Given is the word as it was written, and Headword its spelling, if the record has one.
	Given, Headword []byte
	// Boundaries are the marks that stood between its segments, in order.
	Boundaries []phone.Boundary
	// Unknown spells the segments of a query that are outside the alphabet: Unknown[i] has the number Len()+i.
	Unknown []string
}

// Name spells one of the word's segments, given the alphabet that it was read against.
func (e *Entry) Name(a *phone.Alphabet, s phone.Segment) string {
	if int(s) < a.Len() {
		return a.Name(s)
	}
	return e.Unknown[int(s)-a.Len()]
}

// Parser turns records into words. It is not safe for concurrent use.
type Parser struct {
	speller
	key   Key
	parse func(*Parser, []byte) error
	bare  bool // each record is one word, even an empty one
	// What the layout and the database's rules ask of each word, besides cutting it.
	rewrites, readsApostrophes, readsOptional bool
	ignored                                   [][]byte
	plain                                     bool // a cell without parentheses or apostrophes is one word as it stands

	// The record so far, with the headword and the count of its words.
	entries  []Entry
	headword []byte
	count    phone.Count

	cells         [][]byte
	rewritten     []byte // text that is made for this record
	untranscribed int
}

// maxHeadword is the length in bytes past which a cell is a text, and is not kept as a headword.
const maxHeadword = 1024

// Key stands for the meaning that a reader gives its records. Where two readers have the same key, a record gives
// both the same entries, so what was made of it can be kept from one input to the next.
type Key struct {
	layout           Layout
	spacing          Spacing
	rules            codec.Rules
	apostropheStress bool
	profile          *codec.Grapheme // the first, which stands for all
	query            bool
}

func keyOf(l Layout, s *Setting) Key {
	l.Preamble = 0
	k := Key{l, s.Spelling.Spacing, s.Spelling.Rules, s.Spelling.ApostropheStress, nil, s.Query}
	if graphemes := s.Spelling.Profile.Graphemes; len(graphemes) > 0 {
		k.profile = &graphemes[0]
	}
	return k
}

// Key returns what the meaning of the reader's records depends on.
func (r *Reader) Key() Key { return keyOf(r.layout, &r.setting) }

// NewParser returns a parser for the reader's records. Each goroutine needs its own.
func (r *Reader) NewParser() *Parser { return newParser(r.layout, &r.setting) }

func newParser(l Layout, s *Setting) *Parser {
	p := new(Parser)
	p.alphabet = phone.NewAlphabet(s.Alphabet.Names()...)
	p.reset(l, s, p.alphabet)
	return p
}

// NewWordParser returns a parser of queries that are one word each, as on a command line. The empty word is written
// as nothing, or as ε unless that is a segment. The alphabet may be nil.
func NewWordParser(s Spelling, a *phone.Alphabet) *Parser {
	p := newParser(Layout{Format: formatList}, &Setting{Spelling: s, Alphabet: cmp.Or(a, &noSegments), Query: true})
	p.bare, p.parse = true, (*Parser).parseWord
	return p
}

func (p *Parser) parseWord(word []byte) error {
	word = text.Trim(word)
	if hasTab(word) {
		word = bytes.Join(bytes.Fields(word), space)
	}
	return p.addWord(word, word)
}

// Use points the parser at another reader for the same database. It keeps its alphabet, and if the key is the same it
// keeps its caches too, and costs next to nothing.
func (p *Parser) Use(r *Reader) {
	if r.Key() != p.key {
		p.reset(r.layout, &r.setting, p.alphabet)
	}
}

// reset forgets all but the alphabet, and takes up a layout. The segments that known has now are the database's.
func (p *Parser) reset(l Layout, s *Setting, known *phone.Alphabet) {
	p.key = keyOf(l, s)
	p.speller.reset(l, s, known)
	p.parse = (*Parser).parseListLine
	for _, f := range lineFormats() {
		if slices.Contains(f.names, l.Format) {
			p.parse = f.parse
		}
	}
	present := s.Spelling.Rules != codec.FirstRules
	spellsParenthesis := func(g codec.Grapheme) bool { return strings.Contains(g.Spelling, "(") }
	p.ignored = bytes.Fields([]byte(l.Ignore))
	p.rewrites = l.SegmentSeparator != "" || l.Ignore != "" || l.Edges || l.Hyphens
	p.readsApostrophes = l.Apostrophe == codec.StressApostrophe || present && (l.Spacing != Spaced || s.Query)
	p.readsOptional = present && !(l.Literal && l.Spacing == Spaced) && !p.shaper.knows("(") &&
		!slices.ContainsFunc(s.Spelling.Profile.Graphemes, spellsParenthesis)
	severalWords := l.WordSeparator != "" || l.Slashed || l.Phrases || l.Literal && l.Spacing == Unspaced
	p.plain = !p.rewrites && !s.Query && !severalWords
}

// Alphabet returns the segments that words are numbered by. It starts as a copy of [Setting.Alphabet], and grows with
// each good record unless the words are queries.
func (p *Parser) Alphabet() *phone.Alphabet { return p.alphabet }

// Untranscribed counts the records that Parse has passed over because they have a headword but no transcription, or
// only a label for silence or noise.
func (p *Parser) Untranscribed() int { return p.untranscribed }

// Parse returns the words in a record, which are valid until the next call. A blank line, a comment or a row of another
// language has none. An error gives the cause and the remedy, but not the place.
func (p *Parser) Parse(record []byte) ([]Entry, error) {
	p.entries, p.rewritten, p.headword, p.count = p.entries[:0], p.rewritten[:0], nil, phone.Once
	p.begin()
	err := p.parse(p, record)
	if err == nil && p.metStranger {
		err = p.settle(p.entries)
	}
	if err != nil {
		return nil, cmp.Or(checkUTF8(record), err)
	}
	return p.entries, nil
}
