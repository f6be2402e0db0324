package db_test

import (
	"testing"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/testenv"
)

// BenchmarkCMUdict times the calls that a program makes again and again.
func BenchmarkCMUdict(b *testing.B) {
	const word = "B L IH1 K ER0 Z"
	dictionary := db.File(testenv.Shared(b, "data/cmudict/cmudict.dict"))
	d := fresh(b)
	must(d.Feed(b.Context(), dictionary, db.FeedOptions{}))
	must(d.Intersect([]string{"ngram", "prec"}, db.Naming{}))
	grammar, scorer := must(d.Grammar("ngram-and-prec")), must(d.Scorer("ngram"))
	learn(d, "wordlike", "wordlike")
	wordlike := must(d.Scorer("wordlike"))
	for _, c := range []struct {
		name string
		call func()
	}{
		{"Feed", func() { must(fresh(b).Feed(b.Context(), dictionary, db.FeedOptions{})) }},
		{"Grammar", func() { must(d.Grammar("ngram-and-prec")) }},
		{"Check", func() { must(grammar.Check(word)) }},
		{"Score", func() { must(scorer.Score(word)) }},
		{"ScoreWordlike", func() { must(wordlike.Score(word)) }},
		{"Sketch", func() { must(d.Sketch(db.SketchOptions{Most: 25})) }},
		{"Proofread", func() { must(d.Proofread(b.Context(), nil, db.ProofreadOptions{Top: 50})) }},
		{"FeedOneWord", func() { feed(b, d, word) }}, // It is last, as it changes the lexicon.
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.call()
			}
		})
	}
}
