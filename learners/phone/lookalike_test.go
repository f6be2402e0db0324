package phone_test

import (
	"strings"
	"testing"

	"github.com/phonodb/phonodb/learners/phone"
)

func TestLookAlike(t *testing.T) {
	for _, c := range []struct{ alphabet, typed, want string }{
		{"ɡ a", "g", "ɡ"},
		{"g a", "ɡ", "g"},
		{"ɡʷ ɡ", "gʷ", "ɡʷ"},
		{"a aː", "a:", "aː"},
		{"a iː", "a:", "ː"},
		{"ˈa kʼ", "'a", "ˈa"},
		{"ˈa kʼ", "k'", "kʼ"},
		{"ˈa k", "'", "ˈ"},
		{"a ' k", "ˈa", "'"},
		{"t͡ʃ t", "ʧ", "t͡ʃ"},
		{"t͡ʃ t", "tʃ", "t͡ʃ"},
		{"a o", "\u0430", "a"},
		{"ɛ", "ε", "ɛ"},
		{"AE1 K", "ae1", "AE1"},
		{"G ɡ", "g", "ɡ"},
		{"a k", "x", ""},
	} {
		got, ok := phone.NewAlphabet(strings.Fields(c.alphabet)...).LookAlike(c.typed)
		if got != c.want || ok != (got != "") {
			t.Errorf("in %s, %s looks like %q, want %q", c.alphabet, c.typed, got, c.want)
		}
	}
}

func TestLookAlikeRemarks(t *testing.T) {
	for _, c := range []struct{ alphabet, want string }{
		{"ʃ ɡ aː ˈa", ""},
		{"ʃ g a", ""},
		{"ts' a: S s", ""},
		{"t͡ʃ tʃ", ""},
		{"g ɡ", "g (U+0067) and ɡ (U+0261) look alike"},
		{"a: aː i: iː", "a: (U+003A) and aː (U+02D0) look alike"},
		{"gʷ ɡ", "the ASCII g in gʷ looks like ɡ"},
		{"' ɛː", "the ASCII ' looks like the stress mark ˈ"},
	} {
		got := phone.NewAlphabet(strings.Fields(c.alphabet)...).LookAlikeRemarks()
		if len(got) != min(1, len(c.want)) || !strings.HasPrefix(strings.Join(got, ""), c.want) {
			t.Errorf("the remarks on %s are %q, want %q", c.alphabet, got, c.want)
		}
	}
}
