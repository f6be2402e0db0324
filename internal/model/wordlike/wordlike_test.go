package wordlike_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/model/heldout"
	"github.com/phonodb/phonodb/internal/model/markov"
	"github.com/phonodb/phonodb/internal/model/maxent"
	"github.com/phonodb/phonodb/internal/model/wordlike"
	"github.com/phonodb/phonodb/internal/testenv"
	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

func lexicon(texts []string, count phone.Count) *phone.Lexicon {
	alphabet, words := phone.NewAlphabet(), phone.WordList{}
	for _, text := range texts {
		words.Add(word(alphabet, text))
	}
	return phone.NewLexicon(alphabet, &words, slices.Repeat([]phone.Count{count}, len(texts)))
}

func word(a *phone.Alphabet, text string) (w phone.Word) {
	for name := range strings.FieldsSeq(text) {
		s, _ := a.Intern(name)
		w = append(w, s)
	}
	return w
}

// harmonic returns CV words with sibilant harmony, half of which end in one suffix.
func harmonic(words int) (texts []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range words {
		consonants, text := strings.Fields("p t k m n l "+[]string{"s z", "ʃ ʒ"}[i%2]), ""
		for range 2 + random.IntN(2) {
			text += consonants[random.IntN(len(consonants))] + " " + []string{"a", "i", "u"}[random.IntN(3)] + " "
		}
		texts = append(texts, text+[]string{"", "m a n i k u"}[i/2%2])
	}
	return texts
}

type fitted struct {
	*wordlike.Model
	grammar *maxent.Model
}

func fit(t testing.TB, l *phone.Lexicon) fitted {
	t.Helper()
	m, grammar, err := wordlike.Fit(nil, l, (*phone.FeatureTable)(nil).ForLexicon(l))
	if err != nil {
		t.Fatal(err)
	}
	return fitted{m, grammar}
}

func (m fitted) scorer(a *phone.Alphabet) *wordlike.Scorer { return m.Scorers(nil, m.grammar, nil)(a) }

func TestEachStepSumsToOneAndAScoreIsTheirProduct(t *testing.T) {
	l := lexicon(harmonic(600), phone.Once).Types()
	s, random := fit(t, l).scorer(l.Alphabet), rand.New(rand.NewPCG(3, 4))
	p, again := make([]float64, l.Alphabet.Len()+1), make([]float64, l.Alphabet.Len()+1)
	for i := range 200 {
		w := slices.Clone(l.Word(i))
		for range i % 40 { // Real words go on at random, past the number of steps that are weighed at once.
			w = append(w, phone.Segment(random.IntN(l.Alphabet.Len())))
		}
		state, steps := s.Start(), s.Steps(nil, w)
		for at, next := range append(w, phone.Segment(l.Alphabet.Len())) {
			s.Next(&state, p)
			s.Predict(w[:at], again)
			if math.Abs(floats.Sum(p)-1) > 1e-9 || floats.Min(p) <= 0 || !slices.Equal(p, again) {
				t.Fatalf("after %s the chances are %v and %v", l.Alphabet.Spell(w[:at]), p, again)
			}
			if math.Abs(steps[at]-math.Log(p[next])) > 1e-9 {
				t.Fatalf("step %d of %s is %v, and was predicted %v", at, l.Alphabet.Spell(w), steps[at], math.Log(p[next]))
			}
			if at < len(w) {
				s.Advance(&state, next)
			}
		}
		first := s.Score(w)
		if math.Abs(first-floats.Sum(steps)) > 1e-6 || s.Score(w) != first {
			t.Fatalf("%s scores %v, then %v, and its steps come to %v", l.Alphabet.Spell(w), first, s.Score(w), floats.Sum(steps))
		}
	}
}

func TestGeneralisesAndRemembers(t *testing.T) {
	texts := harmonic(1200)
	l := lexicon(texts, phone.Once).Types()
	m, larger := fit(t, l), l.Alphabet.Clone()
	pairs := [][2]string{
		{"s a p i z a", "s a p i ʒ a"},
		{"t a p i m a n i k u", "t a p i m a n i t u"},
		{"ʃ a p i t͡ʃ a", "s a p i t͡ʃ a"},
		{"t a p i", "t a b i"},
	}
	for _, pair := range pairs {
		good, bad := word(larger, pair[0]), word(larger, pair[1])
		s := m.scorer(larger)
		if s.Score(good) < s.Score(bad)+1 {
			t.Errorf("%s scores %v, and %s %v", pair[0], s.Score(good), pair[1], s.Score(bad))
		}
	}

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	slices.Reverse(texts)
	if !reflect.DeepEqual(m, fit(t, lexicon(texts, phone.Once).Types())) {
		t.Error("the model depends on the order of the words or on the number of cores")
	}
}

// A held-out word is unlike all the others, which must not teach the model to shun the lexicon's own.
func TestRealWordsBeatTheGapsInAListOfSyllables(t *testing.T) {
	var real, gaps []string
	random := rand.New(rand.NewPCG(5, 6))
	for _, onset := range strings.Fields("p t k b d m n l s") {
		for _, rhyme := range []string{"a", "i", "u", "e", "o", "a n", "i n", "u n", "e n", "o n", "a k", "i k", "o k"} {
			if random.IntN(5) > 0 {
				real = append(real, onset+" "+rhyme)
			} else {
				gaps = append(gaps, onset+" "+rhyme)
			}
		}
	}
	l := lexicon(real, phone.Once)
	s := fit(t, l).scorer(l.Alphabet)
	mean := func(texts []string) (sum float64) {
		for _, text := range texts {
			sum += s.Score(word(l.Alphabet, text)) / float64(len(texts))
		}
		return sum
	}
	if mean(real) <= mean(gaps) {
		t.Errorf("real syllables score %v, and the gaps %v", mean(real), mean(gaps))
	}
}

func TestOddLexiconsGiveFiniteScores(t *testing.T) {
	var wide []string
	for i := range 500 {
		wide = append(wide, fmt.Sprintf("x%d a x%d", i, i/2))
	}
	for _, texts := range [][]string{nil, {""}, {"a"}, {"a a a", "a"}, {"%", "& %"}, {strings.Repeat("t a ", 512)}, wide} {
		counts := []phone.Count{0, 1, phone.Once, phone.MaxCount / 2}
		if len(texts) == len(wide) {
			counts = []phone.Count{phone.Once}
		}
		for _, count := range counts {
			l := lexicon(texts, count)
			m, larger := fit(t, l), l.Alphabet.Clone()
			for _, text := range []string{"k a a %", "x499 x498 x497 x496", strings.Repeat("a ", 1024)} {
				w := word(larger, text)
				score := m.scorer(larger).Score(w)
				if !(score <= 0) || math.IsInf(score, 0) {
					t.Errorf("after %.40q, %v times each, %.20s scores %v", texts, count, text, score)
				}
			}
		}
	}
}

// split returns a lexicon of so many of the words, and some others that are in its alphabet.
func split(all *phone.Lexicon, size int) (l *phone.Lexicon, unseen []phone.Word) {
	words := heldout.Shuffle(nil, all)
	kept := slices.Sorted(slices.Values(words[:size]))
	l = all.Select(func(i int) bool {
		_, found := slices.BinarySearch(kept, int32(i))
		return found
	}).Types()
	image := phone.Projection{Image: phone.Translation(all.Alphabet, l.Alphabet)}
	for _, i := range words[size:][:min(len(words)-size, size/6)] {
		if w, unknown := image.Append(nil, all.Word(int(i))); unknown < 0 {
			unseen = append(unseen, w)
		}
	}
	return l, unseen
}

func TestBeatsItsPartsAndTheirMeanOnUnseenWords(t *testing.T) {
	l, unseen := split(testenv.Lexicon(t, "data/wikipron/nld_latn_broad.tsv"), 3000)
	m := fit(t, l)
	s, grammar, ngram := m.scorer(l.Alphabet), m.grammar.Scorers(nil, nil)(l.Alphabet), markov.NewNGram(nil, l, 6)
	var gain, steps float64
	for _, w := range unseen {
		gain += s.Score(w)
		others := ngram.Steps(nil, w)
		for i, step := range grammar.Steps(nil, w) {
			gain -= math.Log((math.Exp(step) + math.Exp(others[i])) / 2)
			steps++
		}
	}
	if bits := gain / steps / math.Ln2; bits < 0.02 {
		t.Errorf("it gains only %.3f bits a segment on the mean of maxent and a 6-gram", bits)
	}
}

func TestGateOnCMUdict(t *testing.T) {
	all := testenv.Lexicon(t, "data/cmudict/cmudict.dict")
	l, unseen := split(all, all.Len()*9/10)
	m, random := fit(t, l), rand.New(rand.NewPCG(7, 8))
	s, noise, percentiles := m.scorer(l.Alphabet), heldout.NewNoise(m.grammar.Counts), heldout.NewPercentiles(&m.HeldOut)
	rejects := func(w phone.Word) float64 {
		oddity, _ := noise.Oddity(w, s.Steps(nil, w))
		return map[bool]float64{true: 100 / float64(len(unseen))}[percentiles.Of(len(w), oddity) < 1]
	}
	segments := slices.Concat(unseen...)
	var real, slips float64
	for _, w := range unseen {
		slip, at := slices.Clone(w), random.IntN(len(w))
		for slip[at] == w[at] {
			slip[at] = segments[random.IntN(len(segments))]
		}
		real, slips = real+rejects(w), slips+rejects(slip)
	}
	t.Logf("of %d words, %.2f%% are rejected, and %.1f%% with one segment replaced", len(unseen), real, slips)
	if real < 0.7 || real > 1.3 || slips < 45 {
		t.Fail()
	}
}

func BenchmarkCMUdict(b *testing.B) {
	l := testenv.Lexicon(b, "data/cmudict/cmudict.dict").Types()
	var m fitted
	b.Run("Fit", func(b *testing.B) {
		for b.Loop() {
			m = fit(b, l)
		}
	})
	b.Run("Score", func(b *testing.B) {
		if m.Model == nil {
			m = fit(b, l)
		}
		s, words := m.scorer(l.Alphabet), heldout.Shuffle(nil, l)
		for i := 0; b.Loop(); i++ {
			s.Score(l.Word(int(words[i%len(words)])))
		}
	})
}
