package wordlist_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/phone"
)

func everySegment(a *phone.Alphabet) (w phone.Word) {
	for s := range min(a.Len(), phone.MaxWordLength) {
		w = append(w, phone.Segment(s))
	}
	return w
}

// checkRoundTrip writes words, with counts of several kinds, and reads them back. It returns the text.
func checkRoundTrip(t *testing.T, a *phone.Alphabet, words []phone.Word) string {
	t.Helper()
	var text bytes.Buffer
	var want []string
	w := wordlist.NewLexiconWriter(&text, a)
	for i, word := range words {
		if len(word) == 0 {
			continue
		}
		count := [...]phone.Count{phone.Once, 0, 1_234_000, 2 * phone.Once, 1, phone.MaxCount}[i%6]
		want = append(want, spell(a, wordlist.Entry{Word: word, Count: count}))
		if err := w.Write(word, count); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	if got := readPlain(t, text.String()); !slices.Equal(got.words, want) || len(got.faults) > 0 {
		t.Fatalf("%q is read as %q, want %q", text.String(), got, want)
	}
	return text.String()
}

// randomLexicon returns a few words over segments that are easy to misread.
func randomLexicon(random *rand.Rand) (*phone.Alphabet, []phone.Word) {
	segments := strings.Fields(`a t ch OW1 K # ; ;;; , " "a a" / // [ ] + . \ \a 0 1 12 ˈ ˈa ε spn word count ipa sil ` +
		`ka ++ a. a,b ʰk ˥˩ sep= %PDF- #note - = * é /a/ ( ) (t) 'a ' | _ { <s> 0.5 1000 a.b.c`)
	var names []string
	for range 1 + random.IntN(5) {
		names = append(names, segments[random.IntN(len(segments))])
	}
	a, longest := phone.SortedAlphabet(names...), 1+random.IntN(4)
	words := make([]phone.Word, 1+random.IntN(6))
	for i := range words {
		for range 1 + random.IntN(longest) {
			words[i] = append(words[i], phone.Segment(random.IntN(a.Len())))
		}
	}
	return a, words
}

func TestLexiconsAreReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		a, words := randomLexicon(random)
		checkRoundTrip(t, a, words)
	}
}

func TestOrdinaryLexiconsHaveNoEscapes(t *testing.T) {
	for _, text := range []string{"tosos\nʃo\n", "AA1\nK AE1 T\n", "a\n", "OW1\n", "# a\nts' a #\n", "0 1\n1\n"} {
		got := readPlain(t, text)
		p := wordlist.NewWordParser(wordlist.Spelling{Spacing: wordlist.Spaced}, got.alphabet)
		var words []phone.Word
		for _, word := range got.words {
			entries, _ := p.Parse([]byte(word))
			words = append(words, slices.Clone(entries[0].Word))
		}
		if written := checkRoundTrip(t, got.alphabet, words); strings.Contains(written, `\`) {
			t.Errorf("%q is written as %q", text, written)
		}
	}
}

func TestNumberedSegmentsHaveNoEscapes(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	for range 200 {
		a := phone.NewAlphabet()
		words := make([]phone.Word, 1+random.IntN(20))
		for i := range words {
			for range 2 + random.IntN(4) {
				s, _ := a.Intern("u" + strconv.Itoa(random.IntN(2000)))
				words[i] = append(words[i], s)
			}
		}
		if text := checkRoundTrip(t, a, words); strings.Contains(text, `\`) {
			t.Fatalf("got %q", text)
		}
	}
}

func TestEntriesKeepWhatWasWritten(t *testing.T) {
	for text, want := range map[string]string{
		"kata\t/ˈka.ta+s/\n":  "kata: ˈ k ˈa . t a + s",
		"kata\t/kaˌtˈa/\n":    "kata: k a ˌ ˌ t ˈ ˈa", // The first mark has no vowel, and so is a segment too.
		"ata\ta . ˈt a + s\n": "ata: a . ˈ ˈt a + s",
		"ˈ k a t\n":           ": ˈ ˈ k a t",
		"cat\tˈ k a t\t3\n":   "cat: ˈ ˈ k a t",
		"to be\t/tə. ˈbi/\n":  "to be: t ə .|to be: ˈ b ˈi",
		"cat K AE1 . T\n":     "cat: K AE1 . T",
		"\tˈ k ˈa t\t1\n":     ": ˈ k ˈa t",
	} {
		if got := strings.Join(readPlain(t, text).entries, "|"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestEntriesAreReadBack(t *testing.T) {
	headwords := []string{"", "cat", "ice cream", "#", "# a note", ";;; x", `"`, `"a"`, "word", "<unk>", `a\tb`, "a\tb\n",
		"\x1b[0m", "\uFEFFa", "%PDF-1", "<?xml", `\lx a`, "{", "[1]", "12", "a,b", "ʃ a", "PK\x03\x04", "sep=,", "MNCL"}
	random := rand.New(rand.NewPCG(7, 6))
	for range 5000 {
		a, words := randomLexicon(random)
		var text bytes.Buffer
		var want []string
		w := wordlist.NewEntryWriter(&text, a)
		for _, word := range words {
			e := wordlist.Entry{Word: word, Headword: []byte(headwords[random.IntN(len(headwords))])}
			for at := random.IntN(4); at <= len(word); at += random.IntN(4) {
				e.Boundaries = append(e.Boundaries, phone.Boundary{At: at, Kind: phone.BoundaryKind(random.IntN(4))})
			}
			want = append(want, marked(a, e), spell(a, e))
			if err := w.WriteEntry(word, phone.AppendNote(nil, e.Headword, e.Boundaries), e.Count); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		var entries []string
		got := readPlain(t, text.String())
		for i := range got.words {
			entries = append(entries, got.entries[i], got.words[i])
		}
		if !slices.Equal(entries, want) {
			t.Fatalf("%q is read as %q with %q, want %q", text.String(), entries, got.faults, want)
		}
	}
}
