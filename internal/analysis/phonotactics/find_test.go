package phonotactics_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/analysis/phonotactics"
	"github.com/phonodb/phonodb/internal/testenv"
	"github.com/phonodb/phonodb/learners/phone"
)

func lexiconOf(words []string) *phone.Lexicon {
	alphabet := phone.NewAlphabet()
	var list phone.EntryList
	for _, text := range words {
		headword, spaced, hasHeadword := strings.Cut(text, "\t")
		if !hasHeadword {
			headword, spaced = "", text
		}
		var w phone.Word
		for _, name := range strings.Fields(spaced) {
			s, _ := alphabet.Intern(name)
			w = append(w, s)
		}
		list.Add(w, phone.AppendNote(nil, []byte(headword), nil), phone.Once)
	}
	return list.Lexicon(alphabet)
}

// drawn returns words of one to four syllables of the given shapes. Earlier segments are commoner, as in a language.
func drawn(seed uint64, n int, shapes ...string) (words []string) {
	random := rand.New(rand.NewPCG(seed, 1))
	inventory := map[rune][]string{
		'C': strings.Fields("t n k s l m r p d b j ʃ ɡ f z w h v ŋ ʒ"),
		'V': strings.Fields("a i e u o y ø"),
	}
	for range n {
		var w []string
		for range 1 + random.IntN(4) {
			for _, slot := range shapes[random.IntN(len(shapes))] {
				choices := inventory[slot]
				w = append(w, choices[min(random.IntN(len(choices)), random.IntN(2*len(choices)))])
			}
		}
		words = append(words, strings.Join(w, " "))
	}
	return words
}

func without(words []string, banned string) []string {
	return slices.DeleteFunc(words, regexp.MustCompile(banned).MatchString)
}

func sentences(rows []phonotactics.Row) (text string) {
	for _, r := range rows {
		text += r.Sentence + "\n"
	}
	return text
}

func TestRandomWordsHaveOnlyTheirTemplate(t *testing.T) {
	templates := map[string][]string{
		"CV": {"CV"}, "CV(C)": {"CV", "CVC"}, "(C)V(C)": {"CV", "CVC", "V", "VC"}, "C(C)V(C)": {"CV", "CCV", "CVC"},
	}
	for want, shapes := range templates {
		for seed, n := range []int{300, 1000, 3000, 20_000} {
			rows := phonotactics.Find(nil, lexiconOf(drawn(uint64(seed), n, shapes...)), nil, phonotactics.Options{Most: 25}).Rows
			isOther := func(r phonotactics.Row) bool { return strings.Trim(r.Constraint, "*#CV, ") != "" }
			if len(rows) == 0 || !strings.Contains(rows[0].Sentence, " "+want+".") || slices.ContainsFunc(rows, isOther) {
				t.Errorf("%d words of %s give\n%s", n, want, sentences(rows))
			}
		}
	}
}

func TestEachGeneralisationIsOneRow(t *testing.T) {
	for banned, want := range map[string]string{
		`[bdɡvzʒ]$`: "No word ends in a voiced obstruent (b d v z ɡ ʒ)",
		`^ŋ`:        "No word begins with ŋ",
		`[bdɡvzʒ] [ptkfsʃh]|[ptkfsʃh] [bdɡvzʒ]`: "Adjacent obstruents",
		`[sz].*[ʃʒ]|[ʃʒ].*[sz]`:                 "Successive sibilants (s z ʃ ʒ) agree in anteriority",
		`[aou].*[yø]|[yø].*[aou]`:               "Successive vowels agree in backness; e and i are neutral and transparent",
	} {
		rows := phonotactics.Find(nil, lexiconOf(without(drawn(1, 20_000, "CV", "CVC"), banned)), nil, phonotactics.Options{Most: 25}).Rows
		if len(rows) != 2 || !strings.HasPrefix(rows[1].Sentence, want) || rows[1].Observed != 0 {
			t.Errorf("without %s, the rows are\n%s", banned, sentences(rows))
		}
	}
}

func TestTwoTranscribersAreNotAHarmony(t *testing.T) {
	words := drawn(2, 6000, "CV", "CVC")
	for i, w := range words {
		headword := strings.ReplaceAll(w, " ", "")
		if i%3 == 0 {
			w = strings.NewReplacer("a", "ɑ", "e", "ɛ").Replace(w)
		}
		if i%500 == 0 {
			w = strings.Replace(w, "t", "tʰ", 1)
		}
		words[i] = headword + "\t" + w
	}
	s := phonotactics.Find(nil, lexiconOf(words), nil, phonotactics.Options{Most: 25})
	if got := fmt.Sprint(s.Folding.Variants); len(s.Rows) != 1 || got != "[{ɑ a} {ɛ e} {tʰ t}]" {
		t.Errorf("it folds %s, and finds\n%s", got, sentences(s.Rows))
	}
}

func TestAgainst(t *testing.T) {
	language := func(words []string) phonotactics.Language { return phonotactics.Language{Lexicon: lexiconOf(words)} }
	plain, other := drawn(3, 8000, "CV", "CVC"), without(drawn(4, 8000, "CV", "CVC"), `[bdɡvzʒ]$|ŋ`)
	var found []string
	for _, d := range phonotactics.Against(nil, language(plain), language(other), 25) {
		found = append(found, fmt.Sprint(d.Constraint, " ", d.OtherWords))
	}
	if slices.Sort(found); !slices.Equal(found, []string{"*[voiced obstruents] # 0", "*ŋ 0"}) {
		t.Errorf("the differences are %q", found)
	}
}

func TestRandomHalvesDoNotDiffer(t *testing.T) {
	for _, path := range []string{"tur_latn_broad", "nld_latn_broad", "zul_latn_broad"} {
		l := testenv.Lexicon(t, "data/wikipron/"+path+".tsv")
		order := rand.New(rand.NewPCG(5, 5)).Perm(l.Len())
		half := func(parity int) phonotactics.Language {
			return phonotactics.Language{Lexicon: l.Select(func(i int) bool { return order[i]%2 == parity })}
		}
		if found := phonotactics.Against(nil, half(0), half(1), 25); len(found) > 0 {
			t.Errorf("the halves of %s differ in %+v", path, found)
		}
	}
}

func TestRealLanguages(t *testing.T) {
	for path, wanted := range map[string][]string{
		"cmudict/cmudict.dict":                    {"NG at its start", "ends in HH", "(AE EH IH UH)", "agree in voicing"},
		"wikipron/nld_latn_broad.tsv":             {"ends in a voiced obstruent"},
		"wikipron/tur_latn_broad.tsv":             {"agree in backness", "agree in rounding"},
		"gouskova/quechua/words/LearningData.txt": {"aspirated or glottalized"},
	} {
		text := sentences(phonotactics.Find(nil, testenv.Lexicon(t, "data/"+path), nil, phonotactics.Options{Most: 25}).Rows)
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("nothing about %s says %q:\n%s", path, want, text)
			}
		}
	}
}

func TestTiers(t *testing.T) {
	for path, want := range map[string]string{
		"uci/finnish.csv":                       "a o u y ä ö",
		"gouskova/shona/verbs/LearningData.txt": "a e i o u",
		"wikipron/haw_latn_broad.tsv":           "",
	} {
		l, got := testenv.Lexicon(t, "data/"+path), ""
		if tier := phonotactics.FindTier(nil, l, nil); tier != nil {
			got = l.Alphabet.Spell(tier.Members)
		}
		if got != want {
			t.Errorf("the tier of %s is %q, not %q", path, got, want)
		}
	}
}

func BenchmarkFindInCMUdict(b *testing.B) {
	l := testenv.Lexicon(b, "data/cmudict/cmudict.dict")
	for b.Loop() {
		phonotactics.Find(nil, l, nil, phonotactics.Options{Most: 25})
	}
}

// TestVowelsUnderStressAreNoVariants has one full vowel in each word, as in Catalan, so no two of them ever meet.
func TestVowelsUnderStressAreNoVariants(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	var words []string
	for _, w := range drawn(9, 6000, "CV") {
		segments := strings.Fields(w)
		for i := 1; i < len(segments); i += 2 {
			segments[i] = "ə"
		}
		full := strings.Fields("o ɔ e ɛ i u")[random.IntN(6)]
		segments[1+2*random.IntN(len(segments)/2)] = full
		spelling := strings.NewReplacer("ɔ", "o", "ɛ", "e", " ", "").Replace(strings.Join(segments, " "))
		words = append(words, spelling+"\t"+strings.Join(segments, " "))
	}
	sketch := phonotactics.Find(nil, lexiconOf(words), nil, phonotactics.Options{Most: 25})
	if text := sentences(sketch.Rows); len(sketch.Folding.Variants) > 0 || strings.Contains(text, "agree") {
		t.Errorf("it folds %v, and finds\n%s", sketch.Folding.Variants, text)
	}
}

func TestTheTemplateHasCodasThatEndNoWord(t *testing.T) {
	words := without(drawn(10, 8000, "CV", "CVC", "CV"), `[^aieuoyø]$`)
	words = append(words, "p r a t a", "t r i k a")
	if text := sentences(phonotactics.Find(nil, lexiconOf(words), nil, phonotactics.Options{Most: 1}).Rows); !strings.Contains(text, "V(C).") {
		t.Error(text)
	}
}
