package db_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/phonodb/phonodb/db"
)

// numbered returns distinct words, in no order.
func numbered(from, to int) (text string) {
	for i := from; i <= to; i++ {
		text += "w " + strings.Join(strings.Split(fmt.Sprint(i*7919%100_000), ""), " ") + " a\n"
	}
	return text
}

// repetitive returns a log of few words, of which one is most.
func repetitive(seed uint64, lines int) (text string) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range lines {
		text += []string{"n o\n", "m a\n", "k a t\n", "p a\n", "j e s\n"}[min(4, random.IntN(20))]
	}
	return text
}

func sorted(text string) string { return strings.Join(slices.Sorted(strings.Lines(text)), "") }

// says checks that the database has just the lines of some texts.
func (s scene) says(texts ...string) {
	s.Helper()
	counts := map[string]int{}
	for line := range strings.Lines(strings.Join(texts, "")) {
		counts[strings.TrimSpace(line)]++
	}
	var want string
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		want += fmt.Sprint(word, "\t", counts[word], "\n")
	}
	sameText(s.T, sorted(lexicon(s.db)), sorted(want))
}

// followFor follows some files until the database has so many words, or for a while if that is 0.
func (s scene) followFor(words int64, names ...string) error {
	ctx, stop := context.WithTimeout(s.Context(), choose(words > 0, time.Minute, 700*time.Millisecond))
	defer stop()
	return errorOf(s.db.Follow(ctx, s.inputs(names), db.FeedOptions{Progress: func(p db.Progress) {
		if words > 0 && p.Words >= words {
			stop()
		}
	}}))
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func TestABackupIsNoRotation(t *testing.T) {
	for name, edit := range map[string]func(scene){
		"renamed": func(s scene) { s.move("d", "d.bak"); s.write("d", s.read("d.bak")+"k a\n") },
		"sorted":  func(s scene) { s.move("d", "d~"); s.write("d", sorted(s.read("d~"))) },
		"dated":   func(s scene) { s.write("d.20270104", s.read("d")); s.write("d", sorted(s.read("d"))) },
		"zipped":  func(s scene) { s.write("d.gz", gzipped(s.read("d"))); s.write("d", "k a\n"+s.read("d")) },
	} {
		for _, lines := range []int{5, 100} {
			t.Run(fmt.Sprint(name, lines), func(t *testing.T) {
				s := newScene(t)
				s.write("d", numbered(1, lines))
				ok(s.feed("d"))
				edit(s)
				ok(s.sync("d"))
				s.says(s.read("d"))
			})
		}
	}
}

func TestLogsOfTheSameWordsAreNotEdits(t *testing.T) {
	for seed := range uint64(10) {
		s := newScene(t)
		first, second, third := repetitive(seed, 50), repetitive(seed+100, 50), repetitive(seed+200, 50)
		s.write("a.log", first)
		ok(s.feed("a.log"))
		s.move("a.log", "a.log.1")
		s.write("a.log", second)
		ok(s.feed("a.log"))
		ok(os.Remove(s.path("a.log.1")))
		s.write("b.log", third)
		ok(s.sync("b.log"))
		s.says(first, second, third)
	}
}

func TestDeletedGenerationsKeepTheirWords(t *testing.T) {
	s := newScene(t)
	for generation := range 4 {
		s.write("a.log", numbered(10*generation+1, 10*generation+10))
		ok(choose(generation%2 == 0, s.feed, s.sync)("a.log"))
		s.write("a.log.1", s.read("a.log"))
	}
	s.says(numbered(1, 40))
}

func TestAFollowerDoesNotCountAnEditedFileAgain(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.write("few", numbered(1, 6))
	s.write("many", numbered(7, 600))
	s.write("moved", numbered(601, 700))
	ok(s.feed("."))
	s.write("few", "k a\n"+numbered(2, 6))
	s.write("many", sorted(s.read("many")))
	s.move("moved", "elsewhere")
	s.write("elsewhere", numbered(602, 700))
	ok(s.followFor(0, "."))
	s.says(numbered(1, 700))
}

func TestAFollowerFindsOldLogsInAFolderOfTheirOwn(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.write("a.log", numbered(1, 5))
	ok(s.followFor(5, "a.log"))
	s.write("old/a.1.log.gz", gzipped(numbered(1, 7)))
	s.write("a.log", numbered(8, 9))
	ok(s.followFor(4, "a.log"))
	s.says(numbered(1, 9))
}

func TestAProjectCanBeCopiedWithItsDatabase(t *testing.T) {
	s := newScene(t)
	s.write("A/words/a", numbered(1, 100))
	s.write("A/words/b", numbered(101, 200))
	s.db = db.Open(s.path("A/lang.db"), db.Options{})
	ok(s.feed("A/words"))
	ok(os.CopyFS(s.path("B"), os.DirFS(s.path("A"))))
	s.db = db.Open(s.path("B/lang.db"), db.Options{})
	s.write("B/words/a", numbered(2, 100))
	ok(os.Remove(s.path("B/words/b")))
	ok(s.sync("B/words"))
	s.says(numbered(2, 100))
}

func TestARenamedFolderOfLikeFiles(t *testing.T) {
	s := newScene(t)
	for i := range 200 {
		s.write(fmt.Sprintf("old/part-%03d", i), "j e s\n")
	}
	ok(s.feed("old"))
	s.move("old", "new")
	ok(os.Remove(s.path("new/part-007")))
	ok(s.sync("new"))
	s.holds("jes:199")
	must(s.db.Undo(s.path("new")))
	s.holds("")
}

func TestJoinedFilesAreNotCountedAgain(t *testing.T) {
	s := newScene(t)
	s.write("a", numbered(1, 100))
	s.write("b", numbered(101, 200))
	ok(s.feed("a", "b"))
	s.write("all", numbered(1, 200))
	ok(os.Remove(s.path("a")))
	ok(os.Remove(s.path("b")))
	refused(t, s.feed("all"), "looks like")
	ok(s.sync("all"))
	s.says(numbered(1, 200))
}

func TestSyncFollowsALink(t *testing.T) {
	s := newScene(t)
	s.write("v1", numbered(1, 9))
	s.write("v2", numbered(2, 9))
	for _, version := range []string{"v1", "v2"} {
		os.Remove(s.path("current"))
		if err := os.Symlink(version, s.path("current")); err != nil {
			t.Skip("this system makes no links: ", err)
		}
		ok(s.sync("current"))
		s.says(s.read(version))
	}
}

func TestSyncKeepsEveryReadingAndWhatItCannotRead(t *testing.T) {
	s := newScene(t)
	s.write("a.csv", "language,ipa\nen,k a t\nde,k a ts\n")
	s.write("b.gz", gzipped("p a\n"))
	ok(s.feed("b.gz"))
	in := db.File(s.path("a.csv"))
	for _, in.Layout.Language = range []string{"en", "de"} {
		must(s.db.Feed(t.Context(), in, db.FeedOptions{Again: true}))
	}
	s.grow("a.csv", "en,t a p\n")
	refused(t, s.feed("a.csv"), "has changed")
	s.write("b.gz", s.read("b.gz")[:20])
	folder := db.File(s.folder)
	folder.SkipBad = true
	must(s.db.Sync(t.Context(), []db.Input{folder}, db.FeedOptions{}))
	s.says("k a t\nk a ts\nt a p\np a\n")
}

func TestShardsThatShareAFileAreNotMerged(t *testing.T) {
	s := newScene(t)
	shardOf := func(name, text string) string {
		s.write(name, text)
		shard := db.Open(filepath.Join(t.TempDir(), "shard.db"), db.Options{})
		must(feedFile(t, shard, s.path(name)))
		return shard.Path()
	}
	must(s.db.Merge(shardOf("part-01", numbered(1, 50))))
	must(s.db.Merge(shardOf("part-02", numbered(1, 1)+numbered(51, 60))))
	refused(t, errorOf(s.db.Merge(shardOf("m/part-01.gz", gzipped(numbered(1, 50))))), "counted twice")
	grown := shardOf("m/other", numbered(1, 52))
	ok(os.Remove(s.path("part-01")))
	refused(t, errorOf(s.db.Merge(grown)), "counted twice")
}
