package markov_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/model/markov"
	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

const letters = "aistx"

func word(text string) phone.Word {
	w := make(phone.Word, len(text))
	for i := range w {
		w[i] = phone.Segment(strings.IndexByte(letters+"?", text[i]))
	}
	return w
}

// sample returns random words, the empty one among them, that have no match for banned as a subsequence.
func sample(banned string, count func(*rand.Rand) phone.Count) *phone.Lexicon {
	r := rand.New(rand.NewPCG(1, 2))
	var words phone.WordList
	var counts []phone.Count
	for range 2000 {
		w, rest := make(phone.Word, r.IntN(7)), word(banned)
		for i := range w {
			w[i] = phone.Segment(r.IntN(len(letters)))
			if len(rest) > 0 && w[i] == rest[0] {
				rest = rest[1:]
			}
		}
		if len(rest) > 0 {
			words.Add(w)
			counts = append(counts, count(r))
		}
	}
	return phone.NewLexicon(phone.NewAlphabet(strings.Split(letters, "")...), &words, counts)
}

func once(*rand.Rand) phone.Count { return phone.Once }

type model interface {
	Score(phone.Word) float64
	Steps([]float64, phone.Word) []float64
	Predict(phone.Word, []float64)
}

func models(l *phone.Lexicon) []model {
	var all []model
	for _, n := range []int{1, 2, 3, 4, 1000} {
		all = append(all, markov.NewNGram(nil, l, n), markov.NewPiecewise(nil, l, min(n, 6)))
	}
	return all
}

func TestPredictionsAreDistributionsAndScoresTheirProduct(t *testing.T) {
	for _, count := range []func(*rand.Rand) phone.Count{
		once,
		func(r *rand.Rand) phone.Count { return phone.Count(r.IntN(1e6) * r.IntN(2)) },
		func(r *rand.Rand) phone.Count { return phone.Count(r.Int64N(1e12)) },
	} {
		for i, m := range models(sample("sx", count)) {
			for _, text := range []string{"", "a", "sax", "titsaxxxxxa"} {
				w, p, sum := word(text), make([]float64, len(letters)+1), 0.0
				for at, next := range append(slices.Clone(w), phone.Segment(len(letters))) {
					m.Predict(w[:at], p)
					if math.Abs(floats.Sum(p)-1) > 1e-6 || floats.Min(p) <= 0 {
						t.Fatalf("model %d predicts %v after %q", i, p, text[:at])
					}
					sum += math.Log(p[next])
				}
				if math.Abs(m.Score(w)-sum) > 1e-6 || math.Abs(floats.Sum(m.Steps(nil, w))-sum) > 1e-6 {
					t.Errorf("model %d scores %q %v, and predicts %v", i, text, m.Score(w), sum)
				}
			}
		}
	}
}

func TestScoresAreFinite(t *testing.T) {
	empty := phone.NewLexicon(phone.NewAlphabet(), new(phone.WordList), nil)
	for i, m := range slices.Concat(models(sample("sx", once)), models(empty)) {
		for _, text := range []string{"", "?", "a?a", strings.Repeat("sx?t", 256)} {
			if score := m.Score(word(text)); math.IsInf(score, 0) || !(score <= 0) {
				t.Errorf("model %d scores %.8q %v", i, text, score)
			}
		}
	}
}

func TestModelsDislikeWhatTheLexiconLacks(t *testing.T) {
	pairs, triples := sample("sx", once), sample("stx", once)
	for _, c := range []struct {
		model     model
		good, bad string
	}{
		{markov.NewNGram(nil, pairs, 2), "axsa", "asxa"},
		{markov.NewNGram(nil, pairs, 3), "ata", "a?a"},
		{markov.NewPiecewise(nil, pairs, 2), "xatis", "satix"},
		{markov.NewPiecewise(nil, pairs, 2), "ata", "a?a"},
		{markov.NewPiecewise(nil, triples, 3), "tasix", "satix"},
	} {
		if good, bad := c.model.Score(word(c.good)), c.model.Score(word(c.bad)); good < bad+2 {
			t.Errorf("%T: %s scores %v and %s %v", c.model, c.good, good, c.bad, bad)
		}
	}
}

// With "as" and "t" the bigrams #a, as, s#, #t and t# occur once. So a, s and t each follow one symbol and the end two,
// and a unigram's probability is (count - discount + 3.5/4) / 5.
func TestKneserNeyByHand(t *testing.T) {
	var words phone.WordList
	words.Add(phone.Word{0, 1})
	words.Add(phone.Word{2})
	l := phone.NewLexicon(phone.NewAlphabet("a", "s", "t"), &words, []phone.Count{phone.Once, phone.Once})
	segment, end := (0.25+0.875)/5, (0.75+0.875)/5
	want := math.Log((0.25 + 1.5*segment) / 2 * (0.75 * end))
	if got := markov.NewNGram(nil, l, 2).Score(phone.Word{0}); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkScore(b *testing.B) {
	l, w := sample("sx", once), word("atisati")
	for name, m := range map[string]model{"ngram": markov.NewNGram(nil, l, 3), "piecewise": markov.NewPiecewise(nil, l, 2)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				m.Score(w)
			}
		})
	}
}
