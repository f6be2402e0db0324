package text_test

import (
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/text"
)

func TestEscape(t *testing.T) {
	for given, want := range map[string]string{
		`t͡ʃ r\ 가`:         `t͡ʃ r\ 가`,
		"a\tb\r\nc":        `a\tb\r\nc`,
		"\x1b[31m\x7f":     `\x1b[31m\x7f`,
		"\u009b\u202e\xff": `\u009b\u202e\xff`,
	} {
		if got := text.Escape(given); got != want {
			t.Errorf("%q is escaped as %s, not %s", given, got, want)
		}
	}
}

func TestEveryByteIsJudgedAtEveryPlace(t *testing.T) {
	for b := range 256 {
		alone := string([]byte{byte(b)})
		for at := range 20 {
			before, after := strings.Repeat(" ", at), strings.Repeat("~", 19-at)
			if got, want := text.Escape(before+alone+after), before+text.Escape(alone)+after; got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}
