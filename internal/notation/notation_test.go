package notation

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/testenv"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// language is an acceptor with its spelling.
type language struct {
	*fsa.Explicit
	alphabet *phone.Alphabet
}

func tryReading(text, symbols string) (language, error) {
	o := ReadOptions{SymbolsName: "symbols"}
	if symbols != "" {
		o.Symbols = strings.NewReader(symbols)
	}
	a, alphabet, err := Read(nil, strings.NewReader(text), "file", o)
	return language{a, alphabet}, err
}

func read(t testing.TB, text, symbols string) language {
	t.Helper()
	l, err := tryReading(text, symbols)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return l
}

func (l language) write(format string) (string, error) {
	a := fsa.Trim(nil, l.Explicit)
	if format == "att" {
		a = fsa.OneStart(nil, a)
	}
	var text strings.Builder
	err := Write(&text, a, l.alphabet, WriteOptions{Format: format, Name: `"\`})
	return text.String(), err
}

func (l language) words(most int) string {
	var words []string
	for w := range fsa.Words(nil, l.Explicit, 0, most) {
		words = append(words, l.alphabet.Spell(w))
	}
	slices.Sort(words)
	return strings.Join(words, "; ")
}

func (l language) equals(other language) bool {
	all := phone.SortedAlphabet(slices.Concat(l.alphabet.Names(), other.alphabet.Names())...)
	over := func(l language) fsa.Acceptor {
		image := make([]fsa.Symbol, l.alphabet.Len())
		for s, name := range l.alphabet.Names() {
			image[s], _ = all.Lookup(name)
		}
		return fsa.Image(nil, l.Explicit, image)
	}
	_, equal := fsa.Equivalent(nil, over(l), over(other))
	return equal
}

func TestReading(t *testing.T) {
	const table = "<EPS>\t0\na\t1\nb\t2\n"
	for _, c := range []struct{ about, text, symbols, want string }{
		{"three columns", "0 1 a\n1 2 b\n1\n2", "", "a; a b"},
		{"four", "0\t1\ta\ta\n1\n", "", "a"},
		{"five", "0\t1\ta\ta\t0.5\n1\t0.25\n", "", "a"},
		{"three and a weight", "0 1 a 2\n1 2 b\n2\n", "", "a b"},
		{"infinite weights", "0 1 a a\n0 2 b b\n0 1 c c Infinity\n1\n2 Infinity\n", "", "a"},
		{"the first state is the start", "5 0 a a\n0 1 b b\n1\n", "", "a b"},
		{"a final state first", "1\n1 2 a a\n2\n", "", "a; ε"},
		{"epsilons", "0 1 @0@ @0@\n1 2 <eps> @0@\n2 3 a a\n3 4 <EPS> <EPS>\n4\n", "", "a"},
		{"stray numbers", "0 999999999 a a\n999999999 12345678901234 b b\n12345678901234\n", "", "a b"},
		{"0 is a segment, as in foma", "0 1 0 0\n1\n", "", "0"},
		{"NFC and HFST's escapes", "0 1 e\u0301 e\u0301\n1 2 a@_COLON_@ a@_COLON_@\n2\n", "", "é a:"},
		{"a title, a comment and a spreadsheet's tabs", "From\tTo\tIn\tOut\n# x\n0\t1\t#\t#\n\t\t\t\n1\t\t\t\n", "", "#"},
		{"no word", "", "", ""},
		{"numbers in a table", "0 1 2 2\n1 2 0 0\n2 3 1 1\n3\n", table, "b a"},
		{"names in a table", "0 1 b\n1 2 <EPS>\n2 3 a\n3\n", "symbol id\n" + table, "b a"},
		{"names that are numbers", "0 1 0 0\n1 2 1 1\n2\n", "<eps> 0\n0 1\n1 2\n", "0 1"},
		{"Jeff", "0!\n0,1,a\n1,2,b!\n1,2", "", "a; a b"},
		{"Jeff with named states", "p, q\n!\np, r, a\nq,r,b\n!\nr\n", "", "a; b"},
		{"Jeff without states", "!\n!\n", "", ""},
		{"JSON", `{"arcs":[{"from":7,"to":1,"segment":"\""},{"from":1,"to":2,"segment":""}],"final":[2],"start":[7]}`, "", `"`},
	} {
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(c.text)
		for _, saved := range []string{
			c.text, "\uFEFF" + c.text, utf16, "\n" + c.text + "\n\n",
			strings.ReplaceAll(c.text, "\n", "\r\n"), strings.ReplaceAll(c.text, "\n", "\r"), strings.ReplaceAll(c.text, "\n", " \n\n"),
		} {
			if got := read(t, saved, c.symbols).words(4); got != c.want {
				t.Errorf("%s: %q accepts %q, not %q", c.about, saved, got, c.want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ text, symbols, want string }{
		{"0 1 a a\n1 2 b c\n2\n", "", "file:2: this is a transducer"},
		{"0 1 a a\n1 2 b 0\n2\n", "", "file:2: this is a transducer"},
		{"0 1 1 2\n1\n", "", "file:1: this is a transducer"},
		{"0 1 a @0@ 0.0\n1\n", "", "file:1: this is a transducer"},
		{"0 1 1\n1 2 0\n2\n", "", "option Symbols"},
		{"0 1 a a\nx 2 b b\n", "", "file:2: this is no line"},
		{"O 1 a a\n1\n", "", "file:1: this is no line"},
		{"0 1 a a\n1 b\n", "", "file:2: b stands where a weight"},
		{"kata\ntaka\n", "", "feed"},
		{"kata\n", "", "file:1: this is no line"},
		{"0\t1\t \t \n1\n", "", "file:1: a line has at most five columns"},
		{"0 1 a@_SPACE_@b\n", "", "cannot be a segment"},
		{"0 1 \xe9 \xe9\n", "", "not UTF-8"},
		{"0 1 @_IDENTITY_SYMBOL_@ @_IDENTITY_SYMBOL_@\n", "", "any segment"},
		{"0 1 @U.x.y@ @U.x.y@\n", "", "flag diacritic"},
		{"0 1 a a\n1\n--\n0\n", "", "file:3: a second acceptor"},
		{"\xD6\xFD\xB2\x7E\x06\x00", "", "fstprint"},
		{"0 1 c c\n", "<eps> 0\na 1\n", "file:1: the label c is not in symbols"},
		{"0 1 a a\n1 2 1 1\n", "<eps> 0\na 1\n", "one way"},
		{"0\n", "<eps> 0\na 1\nb\n", "symbols:3:"},
		{"0\n", "a 1\nb 1\n", "symbols:2: a and b both"},
		{"0!\n0,1,a\n1,2\n!1", "", "file:3: this is no arc"},
		{"0!\n0,1,a,b!\n1", "", "file:2: this is a transducer"},
		{"0!\n0,1,a\n", "", "file:2: a ! is missing"},
		{"0!\n0,1,a!\n0 1", "", "put commas"},
		{"0!\n0,1,a!\n1!", "", "file:3: there is a third !"},
		{"{\"start\":[0],\n\"final\":[0]}", "", `"arcs" is missing`},
		{"{\"start\":[0],\"arcs\":[\n{\"from\":0,\"to\":1,\"segment\":\"a\"},\n{\"from\":0,\"segment\":\"a\"}\n]}", "", "file:3: an arc lacks"},
		{"{\"start\":[0],\"arcs\":[\n{\"from\":0,\"to\":1,\"segment\":\"a\"},\n{\"from\":0 \"to\":1}\n]}", "", "file:3: invalid character"},
		{"{\n\"start\":[-1]}", "", "file:2: a state must be"},
		{`{"start":[0],"arcs":[`, "", "cut short"},
	} {
		if _, err := tryReading(c.text, c.symbols); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, not %q", c.text, err, c.want)
		}
	}
}

// awkward are segments that mean something in one notation or another.
var awkward = []string{"0", "1", "?", ",", "!", `"`, `\`, "#", "ε", "<b>", "&amp;", "{", "--", "@", "t͡ʃʰ", "@0@", "<eps>", "@_COLON_@", "@P.a.b@"}

func TestEverySegmentSurvivesOrIsRefusedByName(t *testing.T) {
	for _, format := range Readable() {
		refused := 0
		for _, segment := range awkward {
			l := language{fsa.Word(0, 0), phone.NewAlphabet(segment)}
			if text, err := l.write(format); err == nil && !read(t, text, "").equals(l) {
				t.Errorf("%s does not survive %s: %q", segment, format, text)
			} else if err != nil {
				refused++
				if text != "" || !strings.Contains(err.Error(), segment) {
					t.Errorf("%s in %s: wrote %q, and %v", segment, format, text, err)
				}
			}
		}
		if want := map[string]int{"att": 4, "jeff": 4}[format]; refused != want {
			t.Errorf("%s refuses %d segments, not %d", format, refused, want)
		}
	}
}

func randomLanguage(segments ...string) *rapid.Generator[language] {
	return rapid.Custom(func(t *rapid.T) language {
		var m fsa.Builder
		state := func() fsa.State { return fsa.State(rapid.IntRange(0, 4).Draw(t, "state")) }
		for range rapid.IntRange(1, 2).Draw(t, "ends") {
			m.AddStart(state())
			m.AddFinal(state())
		}
		for range rapid.IntRange(4, 16).Draw(t, "arcs") {
			m.AddArc(state(), fsa.Symbol(rapid.IntRange(0, len(segments)-1).Draw(t, "symbol")), state())
		}
		return language{m.Finish(), phone.NewAlphabet(segments...)}
	})
}

func roundTrip(t testing.TB, l language) {
	t.Helper()
	for _, format := range Readable() {
		if text, err := l.write(format); err == nil && !read(t, text, "").equals(l) {
			t.Errorf("the language changed in %s: %q", format, text)
		} else if err != nil && format == "json" {
			t.Error(err)
		}
	}
}

func TestRandomAcceptorsRoundTrip(t *testing.T) {
	for seed := range 200 {
		roundTrip(t, randomLanguage("a", "0", "t͡ʃ").Example(seed))
	}
}

func TestPublicAcceptorsRoundTrip(t *testing.T) {
	att, _ := filepath.Glob(testenv.Shared(t, "data/att/*.att"))
	jeff, _ := filepath.Glob(testenv.Shared(t, "data/stress/*.fsa"))
	if len(att) != 39 || len(jeff) != 109 {
		t.Fatalf("there are %d and %d files", len(att), len(jeff))
	}
	for _, path := range append(att, jeff...) {
		text, _ := os.ReadFile(path)
		l := read(t, string(text), "")
		if l.NumArcs() == 0 || l.Finals.Len() == 0 {
			t.Errorf("%s was read as empty", path)
		}
		roundTrip(t, l)
	}
}

func TestDrawings(t *testing.T) {
	l := language{fsa.OneOf(fsa.Symbols(4)), phone.NewAlphabet(`"`, `\N`, "&amp;", "<b>")}
	if text, _ := l.write("dot"); strings.Count(text, "0 -> 1") != 1 {
		t.Errorf("parallel arcs are not one edge: %s", text)
	}
	if _, err := (language{fsa.Lengths(1, 0, 2000), l.alphabet}).write("svg"); err == nil || !strings.Contains(err.Error(), "too many") {
		t.Errorf("a huge drawing gives %v", err)
	}
	testenv.Program(t, "dot")
	if svg, err := l.write("svg"); !strings.Contains(svg, `>&quot; \N &amp;amp; &lt;b&gt;</text>`) {
		t.Errorf("the segments are not text in %s (%v)", svg, err)
	}
	t.Setenv("PATH", "")
	if _, err := l.write("svg"); err == nil || !strings.Contains(err.Error(), "graphviz") {
		t.Errorf("without dot: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("0 1 a a 0.5\n1 0 @0@\n1\n"), "")
	f.Add([]byte("0 1 1 1\n1 2 0 0\n2\n"), "<eps> 0\na 1\n")
	f.Add([]byte("0,2!\n0,1,a\n2,1,b!\n1"), "")
	f.Add([]byte(`{"start":[0],"final":[1],"arcs":[{"from":0,"to":1,"segment":"a"}]}`), "")
	f.Fuzz(func(t *testing.T, text []byte, symbols string) {
		if l, err := tryReading(string(text), symbols); err == nil && bytes.Count(text, []byte("\n")) < 20 {
			roundTrip(t, l)
		}
	})
}
