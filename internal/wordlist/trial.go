package wordlist

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/zeebo/xxh3"
)

// shownWords is how many words an offer shows.
const shownWords = 2

// trial is the outcome of reading an opening with one layout.
type trial struct {
	good, doubts, flaws int // records with words, that contradict the layout, and that are bad in another way
	// fault is the first doubt, and faultLine its line.
	fault     *doubt
	faultLine int
	// The doubt may be about a line's first token or its second, with more after it.
	leads, follows bool
	grows          bool // nearly every record brings a new segment
	// Only a thorough trial notes its first words and that of the doubted line, and a hash of them all.
	first  []string
	digest uint64
}

// trier holds a parser with an alphabet of its own. Its caches serve each next trial of the same layout.
type trier struct {
	parser Parser
	known  *phone.Alphabet
	growth growth
}

func (t *trier) parserFor(l Layout, s *Setting) *Parser {
	p := &t.parser
	if keyOf(l, s) != p.key || t.known != s.Alphabet || p.alphabet.Len() > phone.MaxSegments/4 {
		p.alphabet, t.known = phone.NewAlphabet(), s.Alphabet
		if s.Query {
			p.alphabet = phone.NewAlphabet(s.Alphabet.Names()...)
		}
		p.reset(l, s, s.Alphabet)
	}
	p.shaper.knownLen = s.Alphabet.Len()
	return p
}

// try reads all of the window with a layout.
func (r *recogniser) try(proposed *proposal, thorough bool) (t trial) {
	l := &proposed.layout
	p := r.trier.parserFor(*l, r.Setting)
	r.trier.growth.reset()
	skims := p.canSkim() && !thorough
	line := bytes.Count(r.window[:proposed.start], newline) + 1
	for rest := r.window[proposed.start:]; len(rest) > 0; {
		n := len(rest)
		if skims && t.good >= growthRecords {
			skimmed := p.skim(rest)
			passed := bytes.Count(rest[:skimmed], newline)
			rest, line, t.good = rest[skimmed:], line+passed, t.good+passed
		}
		if skims { // Some lines at a time, so that skimming can take over.
			n = min(len(rest), skimBreak)
			n = min(len(rest), n+lineLength(rest[n:])+1)
		}
		r.tryLines(&t, p, rest[:n], line, thorough)
		rest, line = rest[n:], line+bytes.Count(rest[:n], newline)
	}
	t.grows = t.grows || r.trier.growth.isEndless(min(t.good, growthRecords))
	return t
}

// skimBreak is how many bytes are parsed where skimming stops.
const skimBreak = 512

func (r *recogniser) tryLines(t *trial, p *Parser, lines []byte, first int, thorough bool) {
	for line, record := range records(lines, first, &p.layout) {
		entries, err := p.Parse(record)
		if err != nil {
			// With a named format, only the guess at how its words are written is on trial.
			t.note(line, record, err, r.Format == "" || thorough)
		}
		if len(entries) == 0 {
			continue
		}
		t.good++
		if t.good <= growthRecords && !r.Query {
			r.trier.growth.note(entries, t.good, p)
		}
		for i := 0; thorough && i < len(entries); i++ {
			t.noteWord(&entries[i], p.alphabet, i == 0 && line == r.doubted)
		}
	}
}

func (t *trial) note(line int, record []byte, err error, ofLayout bool) {
	d, ok := errors.AsType[*doubt](err)
	if !ok || !ofLayout && !d.ofSegment {
		t.flaws++
		t.grows = t.grows || errors.Is(err, phone.ErrAlphabetFull)
		return
	}
	t.doubts++
	if t.fault == nil {
		first, rest := text.CutBlank(text.Trim(record))
		second, rest := text.CutBlank(rest)
		t.fault, t.faultLine = d, line
		t.leads = string(first) == d.token && len(second) > 0
		t.follows = string(second) == d.token && len(rest) > 0
	}
}

func (t *trial) noteWord(e *Entry, a *phone.Alphabet, doubted bool) {
	var spelled []byte
	for _, s := range e.Word {
		spelled = append(append(spelled, ' '), e.Name(a, s)...)
	}
	t.digest = xxh3.HashSeed(spelled, t.digest+uint64(e.Count))
	if len(t.first) < shownWords || doubted {
		word := shown(bytes.TrimSpace(spelled))
		if len(t.first) == shownWords {
			word = "… " + word
		}
		if e.Count != phone.Once {
			word += fmt.Sprintf(" (count %s)", e.Count)
		}
		t.first = append(t.first, word)
	}
}

// judge refuses a guessed layout that its trial does not bear out.
func (r *recogniser) judge(t *trial, p *proposal, name string) error {
	switch {
	case t.doubts > 0 && (!r.SkipBad || t.doubts > t.good):
		d := *t.fault
		d.cause = fmt.Sprintf("read as %s, %s", formatTitle(&p.layout), d.cause)
		if t.doubts > 1 {
			d.cause += fmt.Sprintf(" (%d of the first %d lines do not fit)", t.doubts, t.doubts+t.good+t.flaws)
		}
		onlyFirst := t.faultLine == p.layout.Preamble+1 && t.doubts == 1 && t.good > 0
		if onlyFirst && p.layout.WordName == "" {
			d.remedies = append([]Options{{Header: true}}, d.remedies...)
		}
		if t.leads && p.layout.Format == formatList && !isMarker([]byte(d.token)) && !isNoiseName([]byte(d.token)) {
			d.remedies = append([]Options{{Format: formatCounts}, {Format: formatKaldi}}, d.remedies...)
		}
		if t.follows && p.layout.Separator == 0 && !isMarker([]byte(d.token)) && t.doubts > 1 {
			d.remedies = append([]Options{{Delimiter: " ", Column: "3"}}, d.remedies...)
		}
		return &LineError{name, t.faultLine, d.or(vouchFor(&p.layout))}
	case t.grows && !p.layout.Literal && !p.layout.Escaped:
		return doubtf("read as %s, nearly every line brings a new segment, which is unlike speech", formatTitle(&p.layout)).
			or(Options{Format: formatKaldi}, Options{Format: formatKaldiText}, Options{Format: formatUnspaced},
				vouchFor(&p.layout))
	}
	return nil
}

// formatTitle is the first part of a layout's description.
func formatTitle(l *Layout) string {
	title, _, _ := bytes.Cut([]byte(describeRecord(l, "")), []byte{':'})
	return string(title)
}
