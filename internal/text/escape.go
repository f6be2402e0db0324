// Package text turns bytes into lines of text, and keeps a user's text within one cell of the output.
package text

import (
	"encoding/binary"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Escape returns s with Go's escapes, such as \t and \x1b, in place of whatever could end a cell or a line, or command
// a terminal. All else stays as it is, a backslash too, since X-SAMPA's segments have them.
func Escape(s string) string {
	if isPlain([]byte(s)) {
		return s
	}
	return string(AppendEscaped(nil, []byte(s)))
}

// AppendEscaped appends the text that [Escape] gives.
func AppendEscaped(dst, s []byte) []byte {
	if isPlain(s) {
		return append(dst, s...)
	}
	for len(s) > 0 {
		r, size := utf8.DecodeRune(s)
		if isUnsafe(r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(string(s[:size]))
			dst = append(dst, quoted[1:len(quoted)-1]...)
		} else {
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
	return dst
}

func isUnsafe(r rune) bool {
	const lineSeparator, paragraphSeparator = '\u2028', '\u2029'
	reordersText := '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069'
	return unicode.IsControl(r) || r == lineSeparator || r == paragraphSeparator || reordersText
}

// isPlain is a quick test that nearly all text passes. It takes ASCII, and the two-byte characters past the controls,
// which hold the IPA.
func isPlain(s []byte) bool {
	i := 0
	for i+8 <= len(s) && arePrintable(s[i:]) {
		i += 8
	}
	if i > 0 && i+8 > len(s) && arePrintable(s[len(s)-8:]) {
		return true
	}
	for ; i < len(s); i++ {
		switch c := s[i]; {
		case ' ' <= c && c <= '~':
		case 0xC3 <= c && c <= 0xDF && i+1 < len(s) && s[i+1]&0xC0 == 0x80:
			i++
		default:
			return false
		}
	}
	return true
}

// arePrintable reports whether the first eight bytes are printable ASCII. Testing them at once takes a tenth off check.
func arePrintable(s []byte) bool {
	const ones = 0x0101010101010101
	x := binary.LittleEndian.Uint64(s)
	// A byte below the space borrows, and DEL carries, into its high bit.
	return (x|(x-' '*ones)|(x+ones))&(0x80*ones) == 0
}
