package phone_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/unicode/norm"
)

var cutExamples = [...][2]string{
	{"t͡ʃʰaː", "t͡ʃʰ aː"},
	{"od͡ʒalẽw", "o d͡ʒ a l ẽ w"},
	{"t͜sa", "t͜s a"},
	{"t̪͡s̪a", "t̪͡s̪ a"},
	{"laː˨ˀ˦", "l aː ˨ˀ˦"},
	{"ma²¹⁴⁻³⁵ma⁵⁵", "m a ²¹⁴⁻³⁵ m a ⁵⁵"},
	{"pam35f96", "p a m 35 f 9 6"},
	{"a˥.˩a", "a ˥ ˩ a"},
	{"pʰoʰk", "pʰ o ʰk"},
	{"pʰlaʰ", "pʰ l aʰ"},
	{"aˈmi.ⁿdu", "a m ˈi ⁿd u"},
	{"ᵐbaᵑɡalⁿda", "ᵐb a ᵑɡ a l ⁿd a"},
	{"ʌtⁿn̩", "ʌ tⁿ n̩"},
	{"a˥ⁿda", "a ˥ ⁿd a"},
	{"ˀna", "ˀn a"},
	{"e\u0301", "é"},
	{"be\u200Dɪt", "b e͡ɪ t"},
	{"\uFEFFa\u200D", "a"},
	{"ˈkat", "k ˈa t"},
	{"ˌstɹuːˈɛt", "s t ɹ ˌuː ˈɛ t"},
	{"ˈvl̩.ka", "v ˈl̩ k a"},
	{"ˈi̯a", "i̯ ˈa"},
	{"ˈa͡ɪ̯n", "ˈa͡ɪ̯ n"},
	{"ˈ", "ˈ"},
	{"kaˈt", "k a ˈ t"},
	{"ˈˌa", "ˈ ˌa"},
	{"/ka.ta+ka/", "k a t a k a"},
	{"[a#b]", "a # b"},
	{"ka:t", "k a: t"},
	{"v'ɛː", "v ' ɛː"},
	{"kʼaʼ", "kʼ a ʼ"},
	{"ʻōmā", "ʻ ō m ā"},
	{"CVˈCV", "C V C ˈV"},
	{"\u1112\u1161\u11AB글", "한 글"},
}

func TestCut(t *testing.T) {
	for _, example := range cutExamples {
		if got := strings.Join(phone.Cut(example[0]), " "); got != example[1] {
			t.Errorf("Cut(%q) = %q, want %q", example[0], got, example[1])
		}
	}
}

// checkCutLaws checks that composed and decomposed text are cut alike, and that a segment is cut as itself.
func checkCutLaws(t *testing.T, text string) {
	segments := phone.Cut(text)
	if !utf8.ValidString(text) || strings.ContainsRune(norm.NFD.String(text), '\u034F') {
		return // Normalization breaks up a run of over 30 marks with that character.
	}
	if decomposed := phone.Cut(norm.NFD.String(text)); !slices.Equal(segments, decomposed) {
		t.Fatalf("%+q is cut as %+q, but as %+q when decomposed", text, segments, decomposed)
	}
	for _, s := range segments {
		if again := phone.Cut(s); !slices.Equal(again, []string{s}) && len(s) < 30 {
			t.Fatalf("%+q has the segment %+q, which is cut as %+q", text, s, again)
		}
	}
}

func TestCutLaws(t *testing.T) {
	characters := []rune("ptnaié#1ʰⁿʷʼː:ˈˌ˥²ˀ. \u0361\u200D\u0303\u0329\u032F")
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		text := make([]rune, random.IntN(9))
		for i := range text {
			text[i] = characters[random.IntN(len(characters))]
		}
		checkCutLaws(t, string(text))
	}
}

func FuzzCut(f *testing.F) {
	for _, example := range cutExamples {
		f.Add(example[0])
	}
	f.Fuzz(checkCutLaws)
}
