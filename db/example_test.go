package db_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/learners"
)

func Example() {
	folder, _ := os.MkdirTemp("", "phonodb")
	defer os.RemoveAll(folder)

	lang := db.Open(filepath.Join(folder, "lang.db"), db.Options{})
	words := db.Stream(strings.NewReader("tosos\nʃotoʃ\nstot\n"), "my words")
	if _, err := lang.Feed(context.Background(), words, db.FeedOptions{}); err != nil {
		log.Fatal(err)
	}
	prec, err := lang.Grammar("prec")
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range []string{"sototos", "sosoʃ"} {
		verdict, _ := prec.Check(word)
		fmt.Printf("%s %v %q\n", word, verdict.Accepted, verdict.Reason)
	}
	// Output:
	// sototos true ""
	// sosoʃ false "never saw s … ʃ"
}

// A hypothesis, held against what a learner finds.
func ExampleDB_Compare() {
	folder, _ := os.MkdirTemp("", "phonodb")
	defer os.RemoveAll(folder)

	lang := db.Open(filepath.Join(folder, "lang.db"), db.Options{})
	lang.Feed(context.Background(), db.Words("ka", "kata", "takata", "tak"), db.FeedOptions{})
	spec, _ := learners.NewSpec("ngram")
	spec.View.Name = "cv"
	lang.Learn(spec, nil, db.Naming{As: "shapes"})
	lang.Define("open", "[C V]+", nil, false)

	comparison, err := lang.Compare("shapes", "open")
	fmt.Println(comparison.Relation, comparison.Witnesses, err)
	// Output: superset [{shapes k a k}] <nil>
}
