package corpus

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phonodb/phonodb/learners/phone"
)

// shape is what a token between spaces looks like.
type shape uint8

const (
	likeLetter   shape = iota // one segment by the IPA rules
	likeSegment               // ts', aɪ, AH0
	likeSyllable              // ta, but also ow
	likeWord                  // kat, ata
)

// shaper judges tokens. One that the database already has is a segment, whatever it looks like.
type shaper struct {
	known  *phone.Alphabet
	cutter phone.Cutter
}

// shapeOf counts a token's changes between consonant and vowel. A segment has at most one, as a diphthong may.
func (s *shaper) shapeOf(token string) shape {
	text := []byte(token)
	pieces, _ := s.cutter.Pieces(text)
	if len(pieces) == 0 || isWhole(pieces, text) {
		return likeLetter
	}
	if _, ok := s.known.Lookup(token); ok || phone.IsARPAbetSymbol(token) || strings.ContainsAny(token, "0123456789_<") {
		return likeSegment
	}
	letters, changes, vowel := 0, -1, false
	for _, p := range pieces {
		first, _ := utf8.DecodeRune(text[p.Start:])
		if !p.IsLetter() {
			continue
		}
		letters++
		switch {
		case first >= 0x530 && !unicode.Is(unicode.Latin, first): // Its script does not show vowels as the IPA does.
			changes = max(changes, 0) + 1
		case first != 'y' && first != 'Y' && (changes < 0 || p.IsVowel() != vowel):
			changes, vowel = changes+1, p.IsVowel()
		}
	}
	switch {
	case changes >= 2 || letters >= 6:
		return likeWord
	case changes == 1:
		return likeSyllable
	}
	return likeSegment
}

// isWhole reports whether text was cut into one piece, with nothing left over as notation.
func isWhole(pieces []phone.Piece, text []byte) bool {
	return len(pieces) == 1 && (pieces[0].End-pieces[0].Start == len(text) || pieces[0].Name(text) == phone.Normalize(text))
}

// survey is the evidence on how the cells of a column are spaced.
type survey struct {
	cells, slashed, numbers, arpabet, letters int
	spaced                                    int // cells of several tokens
	tokens                                    [likeWord + 1]int
	loneWords, loneSyllables                  int  // cells of one token that is in no spaced cell
	labels                                    bool // a token like a word recurs among segments, as sil would
}

func (s *shaper) survey(cells []string) survey {
	var v survey
	var lone []string
	type tally struct {
		shape shape
		times int
	}
	tokens := make(map[string]*tally)
	for _, cell := range cells {
		if cell == "" {
			continue
		}
		v.cells++
		if isSlashed([]byte(cell)) {
			v.slashed++
			cell, _, _ = strings.Cut(cell[1:], string(closerOf(cell[0])))
		}
		if isNumber(cell) {
			v.numbers++
		}
		fields := strings.Fields(cell)
		if len(fields) < 2 {
			lone = append(lone, fields...)
			continue
		}
		v.spaced++
		for _, token := range fields[:min(len(fields), 32)] {
			t := tokens[token]
			if t == nil {
				t = &tally{shape: s.shapeOf(token)}
				tokens[token] = t
			}
			t.times++
			v.tokens[t.shape]++
			v.labels = v.labels || t.shape == likeWord && t.times > 1
		}
	}
	spelledApart := func(token string) bool {
		return !slices.ContainsFunc(phone.Cut(token), func(segment string) bool { return tokens[segment] == nil })
	}
	for _, token := range lone {
		switch shape := s.shapeOf(token); {
		case token == "," || token == ";":
		case shape == likeLetter:
			v.letters++
		case phone.IsARPAbetSymbol(token):
			v.arpabet++
		case tokens[token] != nil:
		case shape == likeWord, shape == likeSyllable && spelledApart(token):
			v.loneWords++
		case shape == likeSyllable:
			v.loneSyllables++
		}
	}
	return v
}

// isProse reports whether what stands between the spaces looks more like words than like segments.
func (v *survey) isProse() bool {
	words, syllables := v.tokens[likeWord], v.tokens[likeSyllable]
	all := words + syllables + v.tokens[likeLetter] + v.tokens[likeSegment]
	return 4*words > all || 2*(words+syllables) > all
}

// isSpaced reports whether the cells are evidently spaced segments.
func (v *survey) isSpaced() bool {
	if v.spaced == 0 {
		return v.arpabet > 0 && v.arpabet+v.letters == v.cells
	}
	// Spaced letters among unspaced words can be read as they are, but spaced digraphs cannot, so they win a tie.
	outnumber := v.spaced > v.loneWords || v.spaced == v.loneWords && v.tokens[likeSegment] > 0
	return !v.isProse() && outnumber && v.loneSyllables <= 2*v.spaced
}

func (v *survey) isSlashed() bool { return 2*v.slashed > v.cells }
func (v *survey) isNumeric() bool { return 2*v.numbers > v.cells }

// isProse reports whether a line has several words.
func (s *shaper) isProse(line string) bool {
	v := s.survey([]string{line})
	return v.tokens[likeWord] > 0 && (v.isProse() || v.tokens[likeLetter] == 0)
}

func closerOf(opener byte) byte {
	if opener == '[' {
		return ']'
	}
	return opener
}

// isSlashed reports whether text starts and ends as transcriptions in / / or [ ] do.
func isSlashed(text []byte) bool { return len(phone.Unenclosed(text)) < len(text) }

// isNumber reports whether a cell is a number in any country's style.
func isNumber(cell string) bool {
	return strings.Trim(cell, "0123456789.,eE+-%") == "" && strings.ContainsAny(cell, "0123456789") &&
		cell[0] != 'e' && cell[0] != 'E'
}

// isComment reports whether a line is a remark. Since # may also be a segment, it starts one only if it stands alone
// or words follow it.
func isComment(line []byte) bool {
	if len(line) == 0 || line[0] != '#' && line[0] != ';' && line[0] != '/' {
		return false
	}
	if bytes.HasPrefix(line, []byte(";;;")) || bytes.HasPrefix(line, []byte("// ")) {
		return true
	}
	if line[0] != '#' {
		return false
	}
	first, _, _ := bytes.Cut(line, []byte{'\t'})
	if len(bytes.Trim(line, "#-=* ")) == 0 && !bytes.Contains(line, []byte("# #")) {
		return true
	}
	s := shaper{known: phone.NewAlphabet()}
	return slices.ContainsFunc(strings.Fields(string(first))[1:], func(token string) bool {
		return s.shapeOf(token) == likeWord || len(token) > 4 && len(phone.Cut(token)) > 4
	})
}
