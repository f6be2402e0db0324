package db_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/testenv"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/phone"
)

// rejected returns how many of the lexicon's words a pattern rejects.
func rejectedBy(d *db.DB, pattern string) (rejected int) {
	must(d.Define("row", pattern, nil, true))
	g, l := must(d.Grammar("row")), must(d.Lexicon(phone.View{}))
	for w := range l.Words() {
		if !must(g.CheckSegments(strings.Fields(l.Alphabet.Spell(w)))).Accepted {
			rejected++
		}
	}
	return rejected
}

func TestARowsPatternRejectsItsExceptions(t *testing.T) {
	for _, path := range []string{"tur_latn_broad", "zul_latn_broad", "vie_latn_hanoi_narrow"} {
		d := fresh(t)
		must(d.Feed(t.Context(), db.File(testenv.Shared(t, "data/wikipron/"+path+".tsv")), db.FeedOptions{}))
		for _, row := range must(d.Sketch(db.SketchOptions{Most: 12})).Rows {
			// A word can break a row more than once.
			rejected := float64(rejectedBy(d, row.Pattern))
			if rejected > row.Observed || 2*rejected < row.Observed {
				t.Errorf("%s: %s is broken %v times, and its pattern rejects %v words", path, row.Constraint, row.Observed, rejected)
			}
			for _, e := range row.Exceptions {
				if must(must(d.Grammar("row")).Check(e.Word)).Accepted || e.Headword == "" {
					t.Errorf("%s: %v is no exception to %s", path, e, row.Constraint)
				}
			}
		}
	}
}

func TestTheRowsOfAnExactGrammarAreTheGrammar(t *testing.T) {
	d := fed(t, randomWords(rand.New(rand.NewPCG(8, 8)), 25)...)
	learn(d, "shapes", "ngram", "view", "cv")
	learn(d, "sibilants", "ngram", "n", "2", "tier", "s ʃ")
	learn(d, "bigram-prec", "bigram-prec")
	must(d.Reverse("prec", db.Naming{As: "back"}))
	must(d.Define("words", "?+", nil, false))
	for _, name := range []string{"ngram", "prec", "shapes", "sibilants", "bigram-prec", "back"} {
		all := "words"
		for _, row := range must(d.Constraints(name, learners.Listing{})) {
			all += " & [" + row.Pattern + "]"
			if row.Observed != 0 || strings.HasPrefix(row.Constraint, "*# ") && strings.HasSuffix(row.Constraint, " #") && row.Expected > 25 {
				t.Errorf("%s has the row %+v", name, row)
			}
		}
		must(d.Define("rows", all, nil, true))
		must(d.Intersect([]string{name, "words"}, db.Naming{As: "grammar", Force: true}))
		if c := must(d.Compare("rows", "grammar")); c.Relation != db.Equal {
			t.Errorf("the rows of %s are not the grammar: %+v", name, c)
		}
	}
}
