package db_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/db"
)

// scene is a database and a folder of files.
type scene struct {
	*testing.T
	db     *db.DB
	folder string
}

func newScene(t *testing.T) scene {
	return scene{t, fresh(t), must(filepath.EvalSymlinks(t.TempDir()))}
}

func (s scene) path(name string) string { return filepath.Join(s.folder, name) }

func (s scene) write(name, text string) {
	ok(os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	ok(os.WriteFile(s.path(name), []byte(text), 0o666))
}

func (s scene) read(name string) string { return string(must(os.ReadFile(s.path(name)))) }
func (s scene) grow(name, text string)  { s.write(name, s.read(name)+text) }
func (s scene) move(from, to string)    { ok(os.Rename(s.path(from), s.path(to))) }
func (s scene) holds(want string)       { s.Helper(); holds(s.T, s.db, want) }

func (s scene) inputs(names []string) (inputs []db.Input) {
	for _, name := range names {
		inputs = append(inputs, db.File(s.path(name)))
	}
	return inputs
}

func (s scene) feed(names ...string) error {
	return errorOf(s.db.FeedAll(s.Context(), s.inputs(names), db.FeedOptions{}))
}

func (s scene) sync(names ...string) error {
	return errorOf(s.db.Sync(s.Context(), s.inputs(names), db.FeedOptions{}))
}

func (s scene) lists(want string) {
	s.Helper()
	var got []string
	for _, source := range must(s.db.Sources()) {
		got = append(got, fmt.Sprint(strings.TrimPrefix(source.Path, s.folder+"/"), " ", source.Lines, " ", source.State))
	}
	if strings.Join(got, ", ") != want {
		s.Errorf("the sources are %q, want %s", got, want)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write([]byte(text)))
	ok(w.Close())
	return packed.String()
}

func TestARotatedLogCountsOnce(t *testing.T) {
	rotations := map[string]func(scene) string{
		"renamed": func(s scene) string { s.move("a.log", "a.log.1"); return "a.log.1" },
		"copied":  func(s scene) string { s.write("a.log.1", s.read("a.log")); return "a.log.1" },
		"dated":   func(s scene) string { s.move("a.log", "a.log-20270104"); return "a.log-20270104" },
		"zipped":  func(s scene) string { s.write("a.log.1.gz", gzipped(s.read("a.log"))); return "a.log.1.gz" },
	}
	for name, rotate := range rotations {
		for _, newFirst := range []bool{false, true} {
			t.Run(fmt.Sprint(name, newFirst), func(t *testing.T) {
				s := newScene(t)
				s.write("a.log", "k a\nt a\nt i\n")
				ok(s.feed("a.log"))
				s.grow("a.log", "p a\n")
				old := rotate(s)
				s.write("a.log", "m a\nk a\n")
				if newFirst {
					ok(s.sync("a.log"))
				}
				ok(errors.Join(s.feed(old), s.feed("a.log"), s.feed(".")))
				s.holds("ka:2 ma:1 pa:1 ta:1 ti:1")
				s.lists(old + " 4 unchanged, a.log 2 unchanged")
				must(s.db.Undo(s.path(old)))
				s.holds("ka:1 ma:1")
			})
		}
	}
}

func TestAMovedFileIsStillKnown(t *testing.T) {
	s := newScene(t)
	s.write("a.txt", "k a\nt a\n")
	ok(s.feed("a.txt"))
	s.move("a.txt", "b.txt")
	s.grow("b.txt", "p a\n")
	s.lists("b.txt 2 grown")
	ok(s.feed("b.txt"))
	s.holds("ka:1 pa:1 ta:1")

	s.write("b.txt", "k i\nt a\np a\n")
	s.lists("b.txt 3 changed")
	refused(t, s.feed("b.txt"), "b.txt has changed")
	s.move("b.txt", "c.txt")
	refused(t, s.feed("c.txt"), "looks like "+s.path("b.txt"))
	ok(s.sync("c.txt"))
	s.holds("ki:1 pa:1 ta:1")

	s.write("a.txt", "k a\nt a\n")
	ok(s.feed("a.txt"))
	s.holds("ka:1 ki:1 pa:1 ta:2")
}

func TestAnEditorsBackupIsNotTheFile(t *testing.T) {
	s := newScene(t)
	s.write("a.txt", "k a\nt a\n")
	ok(s.feed("a.txt"))
	s.move("a.txt", "a.txt~")
	s.write("a.txt", "k a\nt i\n")
	refused(t, s.feed("a.txt"), "has changed")
	ok(s.sync("a.txt"))
	s.holds("ka:1 ti:1")
}

func TestAnEditedFileIsNotItsDeletedDraft(t *testing.T) {
	s, draft := newScene(t), "a\nb\nc\nd\ne\nf\ng\nh\n"
	s.write("draft.txt", draft)
	s.write("words.txt", draft+"i\nj\n")
	ok(s.feed("draft.txt", "words.txt"))
	ok(os.Remove(s.path("draft.txt")))
	s.write("words.txt", draft+"i\nk\n")
	refused(t, s.feed("words.txt"), "words.txt has changed")
}

func TestAHalfWrittenLineIsReplaced(t *testing.T) {
	s := newScene(t)
	s.write("a.log", "k a\nt a k")
	ok(s.feed("a.log"))
	s.holds("ka:1 tak:1")
	s.grow("a.log", " i")
	ok(s.feed("a.log"))
	s.grow("a.log", "\np a\n")
	ok(s.feed("a.log"))
	s.holds("ka:1 pa:1 taki:1")
}

func TestTwoFilesAreTwoSources(t *testing.T) {
	s := newScene(t)
	s.write("1/w", "k a\n")
	s.write("2/w", "k a\nt a\n")
	s.write("2/same", "k a\nt a\n")
	s.write("3/w", "k a\nt a\n")
	ok(s.feed("1/w", "2/w", "2/same", "3/w"))
	s.holds("ka:3 ta:2")
	must(s.db.Undo(s.path("2/w")))
	s.holds("ka:2 ta:1")
}

func TestSyncKeepsTheSegmentsAndIsAllOrNothing(t *testing.T) {
	s := newScene(t)
	s.write("words.txt", "chip\nchat\n")
	in := db.File(s.path("words.txt"))
	in.Layout.Profile = must(db.ReadProfile(strings.NewReader("ch\n"), "digraphs"))
	must(s.db.Feed(t.Context(), in, db.FeedOptions{}))

	s.write("words.txt", "chop\nch\xe9\n")
	refused(t, s.sync("words.txt"), "words.txt:2")
	sameText(t, lexicon(s.db), "ch a t\t1\nch i p\t1\n")
	s.write("words.txt", "chop\nchat\n")
	ok(s.sync("words.txt"))
	sameText(t, lexicon(s.db), "ch a t\t1\nch o p\t1\n")
	must(s.db.Undo(s.path("words.txt")))
	ok(s.feed("words.txt"))
	sameText(t, lexicon(s.db), "ch a t\t1\nch o p\t1\n")
}

func TestSyncOfAFolderDropsDeletedFiles(t *testing.T) {
	s := newScene(t)
	s.write("dictionary/a.txt", "k a\n")
	s.write("dictionary/b/c.txt", "t a\n")
	s.write("dictionary/.git/HEAD", "ref: refs/heads/main\n")
	s.write("other.txt", "m a\n")
	ok(s.feed("dictionary", "other.txt"))
	ok(os.Remove(s.path("dictionary/b/c.txt")))
	s.write("dictionary/d.txt", "p a\n")
	s.lists("dictionary/a.txt 1 unchanged, dictionary/b/c.txt 1 gone, other.txt 1 unchanged")
	ok(s.sync("dictionary"))
	s.holds("ka:1 ma:1 pa:1")
	must(s.db.Forget(t.Context(), db.Words("k a")))
	ok(s.sync("dictionary"))
	s.holds("ka:1 ma:1 pa:1")
}

func TestDamagedGzipLeavesNoWord(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for _, words := range []int{300, 100_000} {
		var text strings.Builder
		for range words {
			fmt.Fprintln(&text, strings.Join(strings.Split(fmt.Sprint(random.Uint32()), ""), " "))
		}
		sound := gzipped(text.String())
		for range 4 {
			s, damaged := newScene(t), []byte(sound)
			damaged[20+random.IntN(len(damaged)-30)] ^= 4
			feed(t, s.db, "k a")
			s.write("words.gz", string(damaged))
			refused(t, s.feed("words.gz"), "damaged")
			stream := db.Stream(bytes.NewReader(damaged), "pipe")
			refused(t, errorOf(s.db.Feed(t.Context(), stream, db.FeedOptions{Checkpoint: 1})), "damaged")
			s.holds("ka:1")
		}
	}
}

func TestAnotherColumnIsNotAChange(t *testing.T) {
	s := newScene(t)
	s.write("table.csv", "word,ipa,old\ncat,k a,g a\ntap,t a,d a\n")
	in := db.File(s.path("table.csv"))
	in.Layout.Column = "ipa"
	must(s.db.Feed(t.Context(), in, db.FeedOptions{}))
	in.Layout.Column = "old"
	_, err := s.db.Feed(t.Context(), in, db.FeedOptions{})
	refused(t, err, "ipa")
	if errors.Is(err, db.ErrChanged) {
		t.Error(err)
	}
	must(s.db.Sync(t.Context(), []db.Input{in}, db.FeedOptions{}))
	s.holds("da:1 ga:1")
}

func TestMergesAndStreamsCanBeUndone(t *testing.T) {
	s := newScene(t)
	feed(t, s.db, "k a")
	shard := db.Open(s.path("shard.db"), db.Options{})
	feed(t, shard, "t a", "k a")
	must(feedFile(t, shard, write(t, "words.txt", "p a")))
	must(s.db.Merge(shard.Path()))
	must(s.db.Undo(db.PipedSource))
	s.holds("ka:1 pa:1 ta:1")
	feed(t, s.db, "m a")
	must(s.db.Undo(shard.Path()))
	s.holds("ma:1")
	s.lists("standard input 0 gone")
}

func TestForgettingRareSegments(t *testing.T) {
	d := fed(t, "k a", "a k", "k a x", "k a x", "a q", "q a")
	if f := must(d.ForgetRare(2)); fmt.Sprint(f.Words, f.Segments) != "1 [x]" {
		t.Errorf("it reports %+v", f)
	}
	must(d.ForgetRare(2))
	holds(t, d, "ak:1 aq:1 ka:1 qa:1")
}
