package wordlist

import (
	"bytes"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/unicode/norm"
)

// addUnspaced cuts a word that is to be fed, unless that would mix two ways of cutting in one database.
func (s *speller) addUnspaced(text []byte) error {
	if s.database.Spacing == Spaced && !s.compared {
		s.compared = true
		for _, name := range slices.Sorted(slices.Values(s.shaper.known.Names()[:s.shaper.knownLen])) {
			if s.uncut == "" && !s.cutsWhole(name) {
				s.uncut = name
			}
		}
	}
	if s.uncut != "" {
		return advice.Errorf("the database's words are spaced, and %s would not cut its segment %s whole; put spaces "+
			"between segments, or list those of several letters with %s", describeProfile(s.database.Profile),
			s.uncut, advice.Use("Profile"))
	}
	spaced, err := s.addCut(text)
	if !spaced {
		return err
	}
	return s.addSpaced(text)
}

// addCut cuts text by the IPA rules and the profile. If text has white space, it adds nothing and says so.
func (s *speller) addCut(text []byte) (spaced bool, err error) {
	if s.graphemes != nil {
		text = normalized(text)
		if transcribes(s.database.Profile) {
			if bytes.ContainsFunc(text, unicode.IsSpace) {
				return true, nil
			}
			return false, s.addTranscribed(text)
		}
	}
	pieces, spaced := s.cutter.Pieces(text)
	if spaced {
		return true, nil
	}
	for _, b := range s.cutter.Boundaries() {
		b.At += len(s.segments) - s.firstSegment
		s.boundaries = append(s.boundaries, b)
	}
	return false, s.addPieces(text, pieces)
}

func normalized(text []byte) []byte {
	if norm.NFC.QuickSpan(text) == len(text) {
		return text
	}
	return norm.NFC.Bytes(text)
}

func (s *speller) addPieces(text []byte, pieces []phone.Piece) error {
	for i := range pieces {
		piece := &pieces[i]
		number, ok := s.numbers.get(text, piece.Start, piece.End, tagPiece+piece.Stress)
		if !ok {
			var err error
			if number, err = s.meetPiece(text, piece); err != nil {
				return err
			}
		}
		s.add(number)
	}
	return nil
}

func (s *speller) add(c code) {
	if kind, marked := c.boundary(); marked {
		s.boundaries = append(s.boundaries, phone.Boundary{At: len(s.segments) - s.firstSegment, Kind: kind})
	}
	if number := uint16(c); number != notation {
		s.segments, s.metStranger = append(s.segments, phone.Segment(number)), s.metStranger || number >= firstStranger
	}
}

// meetPiece numbers a piece that has not been seen before.
func (s *speller) meetPiece(text []byte, piece *phone.Piece) (code, error) {
	written := text[piece.Start:piece.End]
	if err := checkCharacters(written); err != nil {
		return 0, err
	}
	name := piece.Name(text)
	if err := s.vetPiece(name, text, piece); err != nil {
		return 0, err
	}
	return s.enter(written, tagPiece+piece.Stress, name, 0)
}

// addTranscribed adds the segments that an orthography profile gives. Its graphemes may be anchored with ^ and $.
func (s *speller) addTranscribed(text []byte) error {
	s.anchored = append(append(append(s.anchored[:0], '^'), text...), '$')
	for at := 0; at < len(s.anchored); {
		found, ok := s.graphemeAt(at)
		if ok {
			if ipa := s.database.Profile.Graphemes[found.number].IPA; ipa != silent {
				if err := s.addSpaced([]byte(ipa)); err != nil {
					return err
				}
			}
			at = found.end
			continue
		}
		r, size := utf8.DecodeRune(s.anchored[at:])
		switch {
		case at == 0 || at == len(s.anchored)-1 || unicode.Is(unicode.Cf, r):
		case s.query:
			if err := s.addSpaced(s.anchored[at : at+size]); err != nil {
				return err
			}
		default:
			return fmt.Errorf("the orthography profile has no grapheme for %q (%U) in %s; "+
				"mend the word, or add a row and feed a new database", r, r, shown(text))
		}
		at += size
	}
	return nil
}
