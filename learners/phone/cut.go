package phone

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Cut parts unspaced IPA into segments, in NFC.
//
// A letter with its diacritics, modifiers and tie-barred partner is one segment, and so is a run of tone letters
// or of the digits 0 to 5.
// Pre-aspiration and pre-nasalization belong to the consonant after them. A stress mark moves onto the next vowel or
// syllabic consonant, and is a segment of its own if there is none. Syllable dots, +, spaces and enclosing / / or [ ]
// are notation. Any other character is a segment.
func Cut(text string) []string {
	var c Cutter
	inner := Unenclosed([]byte(text))
	pieces, _ := c.Pieces(inner)
	segments := make([]string, len(pieces))
	for i, p := range pieces {
		segments[i] = p.Name(inner)
	}
	return segments
}

// Unenclosed returns a transcription without the / / or [ ] around it, if it has them.
func Unenclosed(text []byte) []byte {
	if n := len(text) - 1; n > 0 && (text[0] == '/' && text[n] == '/' || text[0] == '[' && text[n] == ']') {
		return text[1:n]
	}
	return text
}

// Cutter finds the segments of [Cut] without spelling them, so that it allocates nothing. The zero value is ready.
type Cutter struct {
	// Digraph, if set, gives the length of the letters at the start of text that count as one, or 0.
	Digraph func(text []byte) int

	// SingleDigits makes each digit a segment, where otherwise a run of the tone digits 0 to 5 is one.
	SingleDigits bool

	pieces     []Piece
	boundaries []Boundary
}

// Piece is where a segment stands in a text.
type Piece struct {
	Start, End int
	// Stress is the mark that moved onto the segment: 0 for none, 1 for primary and 2 for secondary.
	Stress uint8

	base    glyph
	nucleus bool
	tied    bool
}

// IsLetter reports whether the segment is a consonant or a vowel, and no tone, symbol or stray mark.
func (p Piece) IsLetter() bool { return p.base.isLetter() }

// IsVowel reports whether the segment's letter is a vowel.
func (p Piece) IsVowel() bool { return p.base == glyphVowel }

// Name spells the segment, given the text that it was cut from.
func (p Piece) Name(text []byte) string {
	return [...]string{"", "ˈ", "ˌ"}[p.Stress] + Normalize(text[p.Start:p.End])
}

// Normalize spells a segment in NFC, with a tie bar for a joiner between letters, and without invisible characters.
func Normalize(segment []byte) string {
	var visible []rune
	joined := false
	for _, r := range string(segment) {
		g := glyphOf(r)
		if joined && g.isLetter() {
			visible = append(visible, tieBar)
		}
		joined = r == joiner && len(visible) > 0
		if g != glyphJoiner && g != glyphInvisible {
			visible = append(visible, r)
		}
	}
	return norm.NFC.String(string(visible))
}

// Pieces cuts text, and reports whether it holds white space. The pieces are valid until the next call.
func (c *Cutter) Pieces(text []byte) (pieces []Piece, spaced bool) {
	pieces, c.boundaries = c.pieces[:0], c.boundaries[:0]
	var last *Piece // the piece that the next character may join
	tied, stressed := false, false
	for i, end := 0, 0; i < len(text); i = end {
		r, size := utf8.DecodeRune(text[i:])
		g := glyphOf(r)
		if c.Digraph != nil {
			if n := c.Digraph(text[i:]); n > 0 {
				size = n
				if g != glyphVowel {
					g = glyphConsonant
				}
			}
		}
		end = i + size
		joins := last != nil
		switch g {
		case glyphConsonant, glyphVowel:
			joins = joins && (tied || last.base >= glyphModifier)
			if joins && last.base != glyphVowel {
				last.base = g
			}
			if joins {
				last.nucleus, last.tied = last.nucleus || g == glyphVowel, tied
			}
			tied = false
		case glyphSymbol, glyphStress, glyphTone:
			joins = joins && g == glyphTone && last.base == glyphTone
			tied = false
			if g == glyphStress {
				stressed = true
				c.mark(r, len(pieces))
			}
		case glyphToneDigit:
			joins, tied = joins && last.base == glyphToneDigit && !c.SingleDigits, false
		case glyphBoundary, glyphSpace:
			c.mark(r, len(pieces))
			last, tied, spaced = nil, false, spaced || g == glyphSpace
			continue
		case glyphInvisible:
			continue
		case glyphJoiner:
			next, _ := utf8.DecodeRune(text[end:])
			tied = tied || joins && last.IsLetter() && glyphOf(next).isLetter()
			continue
		case glyphTie:
			tied = joins && last.IsLetter()
		case glyphSyllabic, glyphNonSyllabic:
			if joins && last.IsLetter() && !last.tied {
				last.nucleus = g == glyphSyllabic
			}
		case glyphAspiration, glyphNasal:
			joins = joins && (tied || !leadsConsonant(g, last, text[end:]))
		case glyphEjective: // Anywhere but after a consonant, it is the letter for a glottal stop.
			joins = joins && (tied || last.base == glyphConsonant)
			if !joins {
				g = glyphConsonant
			}
		}
		if joins {
			last.End = end
			continue
		}
		pieces = append(pieces, Piece{}) // Filling it in place is much faster than copying it in.
		last = &pieces[len(pieces)-1]
		last.Start, last.End, last.base, last.nucleus = i, end, g, g == glyphVowel
		if g == glyphStress {
			last = nil
		}
	}
	c.pieces = pieces
	if stressed {
		pieces = c.moveStress(pieces, text)
	}
	return pieces, spaced
}

// Boundaries returns the syllable dots, morpheme marks and stress marks of the text that was cut last, each with the
// number of pieces before it. They are valid until the next cut.
func (c *Cutter) Boundaries() []Boundary { return c.boundaries }

func (c *Cutter) mark(r rune, at int) {
	switch r {
	case '.':
		c.boundaries = append(c.boundaries, Boundary{at, SyllableBoundary})
	case '+':
		c.boundaries = append(c.boundaries, Boundary{at, MorphemeBoundary})
	case 'ˈ':
		c.boundaries = append(c.boundaries, Boundary{at, PrimaryStressMark})
	case 'ˌ':
		c.boundaries = append(c.boundaries, Boundary{at, SecondaryStressMark})
	}
}

// leadsConsonant reports whether a superscript h or nasal after last belongs to the consonant that rest starts with.
// After a consonant an h is aspiration, and a nasal is a release if a nasal follows it.
func leadsConsonant(g glyph, last *Piece, rest []byte) bool {
	next, _ := utf8.DecodeRune(rest)
	switch {
	case glyphOf(next) != glyphConsonant || last.base >= glyphModifier:
		return false
	case last.base == glyphConsonant:
		return g == glyphNasal && !strings.ContainsRune("mɱnɳɲŋɴ", next)
	}
	return true
}

// moveStress moves each stress mark onto the next nucleus, unless another mark comes first.
func (c *Cutter) moveStress(pieces []Piece, text []byte) []Piece {
	kept, unplaced := 0, c.boundaries
	for i := range pieces {
		for len(unplaced) > 0 && unplaced[0].At == i {
			unplaced[0].At, unplaced = kept, unplaced[1:]
		}
		if p := &pieces[i]; p.base == glyphStress {
			j := i + 1
			for j < len(pieces) && !pieces[j].nucleus && pieces[j].base != glyphStress {
				j++
			}
			if j < len(pieces) && pieces[j].nucleus {
				pieces[j].Stress = 1
				if string(text[p.Start:p.End]) == "ˌ" {
					pieces[j].Stress = 2
				}
				continue
			}
		}
		if kept != i {
			pieces[kept] = pieces[i]
		}
		kept++
	}
	for i := range unplaced {
		unplaced[i].At = kept
	}
	return pieces[:kept]
}

// IsARPAbetSymbol reports whether name is one of ARPAbet's symbols in capitals, with or without a stress digit.
func IsARPAbetSymbol(name string) bool {
	if name == "" || name[0] < 'A' || name[0] > 'Z' {
		return false
	}
	symbol, _ := cutStressDigit(name)
	return arpabet()[symbol] != ""
}
