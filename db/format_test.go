package db_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/notation"
	"github.com/phonodb/phonodb/internal/notation/features"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/phone"
)

var release = flag.Bool("release", false, "write the present format's database to testdata, if it is not there")

// The words of the released databases, besides those of testdata/words.txt.
var (
	pipedWords  = randomWords(rand.New(rand.NewPCG(3, 3)), 12)
	mergedWords = []string{"t a t a\t2", "ʃ i ʃ\t1"}
)

// contents returns what a database holds. It leaves out what a later release may do better, such as which words it draws.
func contents(d *db.DB) string {
	text := lexicon(d)
	for _, info := range must(d.List()) {
		var words []string
		ok(d.Words(info.Name, 3, func(w []byte) error { words = append(words, string(w)); return nil }))
		text += fmt.Sprintf("%s: %v words of up to 6 segments; %s\n",
			info.Name, must(d.CountWords(info.Name, 6)), strings.Join(words, ", "))
	}
	return text + fmt.Sprintf("%.6f\n", must(must(d.Scorer("maxent")).Score("tasa")))
}

// withEveryRecord makes a database with every kind of grammar, and every kind of source, that a format has.
func withEveryRecord(t *testing.T, format int) *db.DB {
	d := fed(t, pipedWords...)
	must(d.Feed(t.Context(), db.File("testdata/words.txt"), db.FeedOptions{}))
	must(d.Merge(fed(t, mergedWords...).Path()))
	if format >= 2 {
		addRecordsOfFormat2(t, d)
	}
	withEveryGrammar(d)

	learn(d, "subsequences", "prec", "k", "3", "tier", "s ʃ")
	learn(d, "five", "ngram", "n", "5", "weigh", "tokens")
	must(d.Freeze("prec-minus-ngram", db.Naming{As: "frozen"}))
	must(d.Freeze("complemented", db.Naming{As: "frozen-complement"}))
	must(d.Import("imported", db.Stream(strings.NewReader("0,1!\n0,1,t\n1,0,a\n1,1,a!\n0"), "jeff"), notation.ReadOptions{}, false))
	table := must(features.Read(strings.NewReader("\thiss\ns\t+\nʃ\t+\nt\t-\na\t-\ni\t-\n"), "table"))
	must(d.Define("classes", "no [+hiss] [+hiss] | t #", table, false))
	return d
}

// addRecordsOfFormat2 adds entries with notes, a last line without an end, a compressed stream, a followed log that has
// rotated, and the learners' later settings.
func addRecordsOfFormat2(t *testing.T, d *db.DB) {
	must(feedFile(t, d, "testdata/dictionary.txt"))
	must(d.Feed(t.Context(), db.Stream(strings.NewReader(gzipped("s i t i\n")), "pipe"), db.FeedOptions{}))
	log := write(t, "a.log", "t i t a", "s a s i")
	must(feedFile(t, d, log))
	ok(os.Rename(log, log+".1"))
	write(t, log, "ʃ a t a")
	ctx, stop := context.WithCancel(t.Context())
	must(d.Follow(ctx, []db.Input{db.File(log)}, db.FeedOptions{Progress: func(db.Progress) { stop() }}))
	stop()
	learn(d, "similar", "prec", "similar", "0.5")
	learn(d, "morphemes", "prec", "within", "morpheme")
	learn(d, "syllables", "ngram", "within", "syllable")
	learn(d, "given", "maxent", "constraints", "*s … ʃ\n*V V\n")
}

// laterContents returns what [contents] leaves out because format 1 lacks it.
func laterContents(d *db.DB) (text string) {
	for _, s := range must(d.Sources()) {
		text += fmt.Sprintln(filepath.Base(s.Path), s.Layout, s.Lines, s.Words)
	}
	l := must(d.Lexicon(phone.View{}))
	for i := range l.Len() {
		if l.Headword(i) != "" {
			text += fmt.Sprintln(l.Headword(i), l.Boundaries(nil, i))
		}
	}
	return text + fmt.Sprintf("%.6f\n", must(must(d.Scorer("wordlike")).Score("tasa")))
}

func allContents(d *db.DB, format int) string {
	if format == 1 {
		return contents(d)
	}
	return contents(d) + laterContents(d)
}

// TestReleasedFormats opens a database of each format that has been released. Those files never change.
func TestReleasedFormats(t *testing.T) {
	newest := fmt.Sprintf("testdata/format%d", codec.Format)
	if _, err := os.Stat(newest + ".db"); err != nil && *release {
		d := withEveryRecord(t, codec.Format)

		must(d.Backup(newest+".db", false))
		ok(os.WriteFile(newest+".txt", []byte(allContents(d, codec.Format)), 0o666))
	}
	for format := 1; format <= codec.Format; format++ {
		path, name := filepath.Join(t.TempDir(), "old.db"), fmt.Sprintf("testdata/format%d", format)
		ok(os.WriteFile(path, must(os.ReadFile(name+".db")), 0o666))
		old := db.Open(path, db.Options{})
		if damage := must(old.Verify(false)); len(damage) > 0 {
			t.Fatal(damage)
		}
		sameText(t, allContents(old, format), string(must(os.ReadFile(name+".txt"))))

		// It goes on learning as a new database does, and knows its own definitions and the file that it was fed.
		young := withEveryRecord(t, format)
		for _, d := range []*db.DB{old, young} {
			feed(t, d, "k a s k a")
			must(d.Undo(must(d.Feed(t.Context(), db.File("testdata/words.txt"), db.FeedOptions{})).FedAs))
			must(d.Intersect([]string{"ngram", "prec"}, db.Naming{}))
			must(d.Learn(must(learners.NewSpec("testable")), nil, db.Naming{}))
		}
		for _, info := range must(young.List()) { // A later release has more kinds.
			if _, err := old.Show(info.Name); errors.Is(err, db.ErrNoGrammar) {
				ok(young.Drop(info.Name))
			}
		}
		sameText(t, allContents(old, format), allContents(young, format))
	}
}
