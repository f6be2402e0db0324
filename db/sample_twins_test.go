package db_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/testenv"
)

// edged writes a word of the toy language with a letter for each segment, between edges.
func edged(w []string) string { return "#" + toyLetters.Replace(strings.Join(w, "")) + "#" }

// matches returns where each match starts and ends, overlapping ones too.
func matches(banned *regexp.Regexp, text string) (spans [][2]int) {
	for from := range len(text) {
		for to := from + 1; to <= len(text); to++ {
			if banned.MatchString(text[from:to]) {
				spans = append(spans, [2]int{from, to})
			}
		}
	}
	return spans
}

func TestTwinsBreakOneThing(t *testing.T) {
	l := newToy(t, rand.New(rand.NewPCG(18, 5)))
	var seen string
	for _, w := range l.lexicon {
		seen += edged(w) + " "
	}
	for _, c := range []struct {
		breaking, banned string
		resized          bool
		ways             int
	}{
		{"no # [p|t] t", `#[pt]t`, false, 2},
		{"*# {p t} t", `#[pt]t`, false, 2},
		{"no # [p|t] s", `#[pt]s`, true, 2}, // No word begins with p or t and a consonant, or with a consonant and s.
		{"no p ... t | t ... p", `p.*t|t.*p`, false, 2},
		{"no [p|t] #", `[pt]#`, false, 2},
		{"no i i", `ii`, false, 1},
		{"no C C C", `[pts]{3}`, true, 4},
	} {
		banned := regexp.MustCompile(`^(` + c.banned + `)$`)
		o := db.SampleOptions{N: 30, Least: 4, Most: 8, Likely: true, Breaking: c.breaking, Division: toyDivision}
		sampled, grammar := must(l.Sample("ngram", o)), must(l.Grammar("ngram"))
		m, all := sampled.Match, map[string]bool{}
		for _, pair := range sampled.Words {
			w, twin := strings.Fields(pair.Word), strings.Fields(pair.Twin)
			all[pair.Word], all[pair.Twin] = true, true
			spans, text := matches(banned, edged(twin)), edged(twin)
			if len(matches(banned, edged(w))) != 0 || len(spans) != 1 || !must(grammar.Check(pair.Word)).Accepted {
				t.Fatalf("%s: in %+v the word must obey it, and the twin break it once", c.breaking, pair)
			}
			resized := len(w) != len(twin)
			if !oneApart(w, twin) || resized != c.resized || stresses(w) != stresses(twin) || l.has(twin) {
				t.Errorf("%s: %+v is no minimal pair of nonce words with the same stresses", c.breaking, pair)
			}
			for at := 0; at+3 <= len(text); at++ {
				shared := min(at+3, spans[0][1]) - max(at, spans[0][0])
				if shared < 2 && !strings.Contains(seen, text[at:at+3]) {
					t.Errorf("%s: %s has %s away from its violation", c.breaking, pair.Twin, text[at:at+3])
				}
			}
		}
		if len(all) != 2*o.N || m.Resized != c.resized || m.Disobedient || m.Words.Syllables != m.Twins.Syllables {
			t.Errorf("%s gave %d distinct words, which match as %+v", c.breaking, len(all), m)
		}
		if len(m.Ways) < c.ways || c.ways > 1 && m.Ways[0].Twins > 2*o.N/3 {
			t.Errorf("the twins do not spread over the ways to break %s: %v", c.breaking, m.Ways)
		}
	}
}

func TestATwinIsTheLikeliestOfItsWay(t *testing.T) {
	l := newToy(t, rand.New(rand.NewPCG(18, 6)))
	must(l.Define("anything", "?*", nil, false))
	scorer := must(l.Scorer("ngram"))
	o := db.SampleOptions{N: 1, Least: 7, Most: 7, Breaking: "no p", Scores: "ngram", Division: toyDivision}
	for o.Seed = range 20 {
		pair := must(l.Sample("anything", o)).Words[0]
		for at, s := range strings.Fields(pair.Word) {
			other := strings.Fields(pair.Word)
			other[at] = "p"
			likelier := must(scorer.ScoreSegments(other)) > must(scorer.Score(pair.Twin))
			if likelier && strings.Contains("t s", s) && !l.has(other) {
				t.Errorf("%v is likelier than the twin in %+v", other, pair)
			}
		}
	}
}

func TestLikeKeepsSyllablesAndComesNear(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 7))
	l := newToy(t, random)
	var models []string
	for _, w := range l.lexicon {
		if len(w) >= 5 && len(models) < 25 {
			models = append(models, strings.Join(w, " "))
		}
	}
	o := db.SampleOptions{N: 2, Like: []db.Input{db.Words(models...)}, Division: toyDivision, With: []string{"score"}}
	o.Neighbors = &db.Range[int]{Least: 0, Most: 2}
	sampled, grammar, scorer := must(l.Sample("pairs", o)), must(l.Grammar("pairs")), must(l.Scorer("pairs"))
	var near, far float64
	for i, nonce := range sampled.Words {
		w, model := strings.Fields(nonce.Word), strings.Fields(nonce.Like)
		if shapeOf(w) != shapeOf(model) || stresses(w) != stresses(model) || !slices.Contains(models, nonce.Like) {
			t.Errorf("%s has other syllables than %s", nonce.Word, nonce.Like)
		}
		if l.has(w) || l.neighbors(w) > 2 || !must(grammar.Check(nonce.Word)).Accepted {
			t.Errorf("%s is real, or misses a control", nonce.Word)
		}
		plain := db.SampleOptions{N: 1, Seed: uint64(i), Division: toyDivision, With: o.With}
		plain.Shape = shapeOf(model)
		near += math.Abs(nonce.Values[0].Number - must(scorer.Score(nonce.Like)))
		far += math.Abs(must(l.Sample("pairs", plain)).Words[0].Values[0].Number - must(scorer.Score(nonce.Like)))
	}
	words := wordsOf(sampled)
	slices.Sort(words)
	if len(slices.Compact(words)) < len(models) || near > far/2 {
		t.Errorf("%d words miss their models' scores by %.1f, and any of that shape by %.1f", len(words), near, far)
	}

	// With more words asked for than there are, it gives all that have the model word's syllables.
	model, want := strings.Fields("p ˈa s t a"), []string{}
	for _, w := range l.all {
		if shapeOf(w) == shapeOf(model) && stresses(w) == stresses(model) && !l.has(w) && !slices.Equal(w, model) &&
			must(grammar.CheckSegments(w)).Accepted {
			want = append(want, strings.Join(w, " "))
		}
	}
	o = db.SampleOptions{N: 1000, Like: []db.Input{db.Words("p ˈa s t a")}, Division: toyDivision}
	sampled = must(l.Sample("pairs", o))
	got := slices.Sorted(slices.Values(wordsOf(sampled)))
	slices.Sort(want)
	if len(want) < 5 || !slices.Equal(got, want) || sampled.GaveUp {
		t.Errorf("the words like %v are %q, and not %q", model, got, want)
	}
}

func english(t testing.TB) *db.DB {
	d := fresh(t)
	must(feedFile(t, d, testenv.Shared(t, "data/uci/english.csv")))
	return d
}

func TestStimuliOfEnglish(t *testing.T) {
	d := english(t)
	o := db.SampleOptions{N: 60, Likely: true, Breaking: "no # [B|D|P|T|G|K] N"}
	m := must(d.Sample("ngram", o)).Match
	if len(m.Ways) != 6 || m.Ways[5].Twins < 5 || m.Resized || m.Words.Score < m.Twins.Score+3 {
		t.Errorf("the pairs like blick and bnick match as %+v", m)
	}

	// Every row of the lexicon's constraints can be broken, whatever its notation.
	for _, row := range must(d.Sketch(db.SketchOptions{Most: 8})).Rows {
		must(d.Define("row", row.Pattern, nil, true))
		sampled := must(d.Sample("ngram", db.SampleOptions{N: 5, Likely: true, Breaking: row.Constraint}))
		grammar := must(d.Grammar("row"))
		for _, pair := range sampled.Words {
			if !must(grammar.Check(pair.Word)).Accepted || must(grammar.Check(pair.Twin)).Accepted {
				t.Errorf("%+v is no pair for %s", pair, row.Constraint)
			}
		}
		if len(sampled.Words) != 5 || sampled.Match.Disobedient {
			t.Errorf("%s has %d pairs, which match as %+v", row.Constraint, len(sampled.Words), sampled.Match)
		}
	}

	refused(t, errorOf(d.Sample("prec", db.SampleOptions{N: 1, Breaking: "*V ZH #"})), "write {V} or [vowels]")

	// A grammar that is too large to explore is searched only for a while.
	must(d.Define("large", "no @C @C @C & ~[?* AH ?^50]", nil, false))
	o = db.SampleOptions{N: 1, Least: 53, Most: 53}
	o.Shape = strings.Repeat("CV", 25) + "CCC"
	sampled := must(d.Sample("large", o))
	if len(sampled.Words) > 0 || !sampled.GaveUp {
		t.Errorf("a shape that the grammar forbids gives %+v", sampled)
	}

	// Hardly any long word has three neighbors, so these are found only by steering.
	o = db.SampleOptions{N: 50, Least: 9, Most: 9, With: []string{"neighbors"}}
	o.Neighbors = &db.Range[int]{Least: 3, Most: 6}
	sampled = must(d.Sample("ngram", o))
	isSparse := func(n db.Nonce) bool { return n.Values[0].Number < 3 }
	if len(sampled.Words) != o.N || slices.ContainsFunc(sampled.Words, isSparse) {
		t.Errorf("the long words with three neighbors are %v", sampled.Words)
	}
	o.Least, o.Most, o.Neighbors, o.Percentile = 0, 0, nil, &db.Range[float64]{Least: 99.9999, Most: 100}
	sampled = must(d.Sample("ngram", o))
	if len(sampled.Words) > 0 || !sampled.GaveUp || sampled.Tightest.Option != "Percentile" {
		t.Errorf("a percentile that nothing has gives %+v", sampled)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := d.WithContext(ctx).Sample("ngram", db.SampleOptions{N: 1e8, Likely: true})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a sample that is cancelled ends with %v", err)
	}
}

// BenchmarkSample makes 1,000 English words under each control.
func BenchmarkSample(b *testing.B) {
	d := english(b)
	learn(d, "wordlike", "wordlike")
	twoSyllables, someNeighbors := &db.Range[int]{Least: 2, Most: 2}, &db.Range[int]{Least: 3, Most: 6}
	typical := &db.Range[float64]{Least: 40, Most: 60}
	three := db.SampleControls{Syllables: twoSyllables, Neighbors: someNeighbors, Percentile: typical}
	for name, o := range map[string]db.SampleOptions{
		"likely":     {},
		"syllables":  {SampleControls: db.SampleControls{Syllables: twoSyllables}},
		"shape":      {SampleControls: db.SampleControls{Shape: "CCVC"}},
		"neighbors":  {SampleControls: db.SampleControls{Neighbors: someNeighbors}},
		"percentile": {SampleControls: db.SampleControls{Percentile: typical}},
		"three":      {SampleControls: three},
		"exclude":    {Exclude: []db.Input{db.File(testenv.Shared(b, "data/cmudict/cmudict.dict"))}},
		"like":       {Like: []db.Input{db.Words("K AE N D AH L")}},
		"twins":      {Breaking: "no # [B|D|P|T|G|K] N"},
	} {
		o.N, o.Likely = 1000, true
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(d.Sample("wordlike", o))
			}
		})
	}
}
