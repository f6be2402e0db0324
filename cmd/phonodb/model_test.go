//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/learners/phone"
)

// modelFile is a file as the model knows it: not by its content, as the database must, but by what was done to it.
type modelFile struct {
	path string
	// text is what it says now, and counted what the database holds of it.
	text, counted string
	// seenAt is its path when it was last fed.
	seenAt string
}

// model is a folder of files, and what a database that is fed from it must hold.
type model struct {
	t      *testing.T
	random *rand.Rand
	folder string
	db     *db.DB
	files  []*modelFile
	// gone are the files that are no more.
	gone    []*modelFile
	serial  int
	history []string
}

func (m *model) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatalf("%v, after\n%s", err, strings.ReplaceAll(strings.Join(m.history, "\n"), m.folder, ""))
	}
}

// lines returns new lines. Most are words that never come again, and the rest are a few common ones.
func (m *model) lines(n int) (text string) {
	for range n {
		if m.serial++; m.random.IntN(4) == 0 {
			text += []string{"k a\n", "t a\n", "k i\n"}[m.random.IntN(3)]
		} else {
			text += numberedLine(m.serial)
		}
	}
	return text
}

// numberedLine returns the line of a word that no other serial number gives.
func numberedLine(serial int) string {
	return "w " + strings.Join(strings.Split(fmt.Sprint(serial), ""), " ") + " a\n"
}

func (m *model) newPath() string {
	m.serial++
	return filepath.Join(m.folder, []string{"", "", "sub"}[m.random.IntN(3)], fmt.Sprint("f", m.serial, "x.log"))
}

func (m *model) at(path string) *modelFile {
	if i := slices.IndexFunc(m.files, func(f *modelFile) bool { return f.path == path }); i >= 0 {
		return m.files[i]
	}
	return nil
}

func (m *model) write(f *modelFile) {
	data := []byte(f.text)
	if f.isCompressed() {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		w.Write(data)
		w.Close()
		data = packed.Bytes()
	}
	m.must(os.WriteFile(f.path, data, 0o666))
}

func (m *model) create(path, text string) *modelFile {
	f := &modelFile{path: path, text: text}
	m.files = append(m.files, f)
	m.write(f)
	return f
}

func (m *model) move(f *modelFile, path string) {
	m.must(os.Rename(f.path, path))
	f.path = path
}

func (m *model) remove(f *modelFile) {
	m.must(os.Remove(f.path))
	m.files, m.gone = slices.DeleteFunc(m.files, func(g *modelFile) bool { return g == f }), append(m.gone, f)
}

func (f modelFile) String() string {
	return fmt.Sprintf("%s (%d lines, %d counted)", f.path, strings.Count(f.text, "\n"), strings.Count(f.counted, "\n"))
}

func (f *modelFile) isCompressed() bool { return strings.HasSuffix(f.path, ".gz") }
func (f *modelFile) isLive() bool       { return strings.HasSuffix(f.path, ".log") }
func (f *modelFile) isEdited() bool     { return !strings.HasPrefix(f.text, f.counted) }

// change does something to a file that its owner might.
func (m *model) change(f *modelFile, action string) {
	switch {
	case action == "compress" && !f.isCompressed() && !f.isLive():
		plain := f.path
		f.path += ".gz"
		m.write(f)
		m.must(os.Remove(plain))
	case action == "delete" && len(m.files) > 3:
		m.remove(f)
	case !f.isLive():
	case action == "append":
		f.text += m.lines(1 + m.random.IntN(12))
		m.write(f)
	case action == "half":
		f.text += strings.TrimSuffix(m.lines(1), "a\n") + "h "
		m.write(f)
	case action == "edit" && strings.Count(f.text, "\n") >= 6:
		lines := strings.SplitAfter(f.text, "\n")
		at := m.random.IntN(len(lines) - 1)
		f.text = strings.Join(slices.Replace(lines, at, at+m.random.IntN(2), m.lines(m.random.IntN(2))), "")
		if m.random.IntN(2) == 0 { // as an editor saves
			m.must(os.Remove(f.path))
		}
		m.write(f)
	case action == "truncate":
		f.text = m.lines(m.random.IntN(10))
		m.write(f)
	case action == "move":
		m.move(f, m.newPath())
	case action == "rotate", action == "copytruncate":
		m.rotate(f, action == "copytruncate")
	}
}

// rotate does as logrotate does, and keeps three old logs.
func (m *model) rotate(f *modelFile, byCopying bool) {
	log := f.path
	for n := 3; n > 0; n-- {
		for _, ending := range []string{"", ".gz"} {
			if old := m.at(fmt.Sprint(log, ".", n, ending)); old != nil && n == 3 {
				m.remove(old)
			} else if old != nil {
				m.move(old, fmt.Sprint(log, ".", n+1, ending))
			}
		}
	}
	if byCopying {
		f.path = log + ".1"
		m.write(f)
	} else {
		m.move(f, log+".1")
	}
	m.create(log, m.lines(m.random.IntN(12)))
}

func wordsOf(texts ...string) map[string]int {
	words := map[string]int{}
	for _, text := range texts {
		for line := range strings.Lines(text) {
			if word := strings.TrimSpace(line); word != "" {
				words[word]++
			}
		}
	}
	return words
}

// shareWords reports whether two texts have a word in common that is not one of the common words.
func shareWords(x, y string) bool {
	others := wordsOf(y)
	for word := range wordsOf(x) {
		if word[0] == 'w' && others[word] > 0 {
			return true
		}
	}
	return false
}

func (m *model) expected() map[string]int {
	var texts []string
	for _, f := range slices.Concat(m.files, m.gone) {
		texts = append(texts, f.counted)
	}
	return wordsOf(texts...)
}

func (m *model) stored() map[string]int {
	lexicon, err := m.db.Lexicon(phone.View{})
	m.must(err)
	words := map[string]int{}
	for i := range lexicon.Len() {
		words[lexicon.Alphabet.Spell(lexicon.Word(i))] = int(lexicon.Count(i) / phone.Once)
	}
	return words
}

func (m *model) agrees() bool { return maps.Equal(m.stored(), m.expected()) }

func (m *model) check() {
	m.t.Helper()
	stored, expected := m.stored(), m.expected()
	for _, word := range slices.Concat(slices.Sorted(maps.Keys(stored)), slices.Sorted(maps.Keys(expected))) {
		if stored[word] != expected[word] {
			m.must(fmt.Errorf("%s counts %d times, and not %d", word, stored[word], expected[word]))
		}
	}
}

// credit records that a file was fed, or synced. One that was rewritten from end to end may be taken for a new file.
func (m *model) credit(f *modelFile) {
	old := f.counted
	wasEdited := f.isEdited()
	f.counted, f.seenAt = f.text, f.path
	if wasEdited && !shareWords(old, f.text) && !m.agrees() {
		m.gone = append(m.gone, &modelFile{counted: old})
	}
}

// allowSuccession lets a file have been taken for a later form of one that is not where it was seen, or not as it was.
// Nothing then counts twice, and the other file is new when it is next fed.
func (m *model) allowSuccession(mayBe func(lost *modelFile) bool) {
	for _, f := range slices.Concat(m.gone, m.files) {
		was := f.counted
		isLost := m.at(f.seenAt) != f || f.isEdited()
		if !isLost || !mayBe(f) || m.agrees() {
			continue
		}
		if f.counted = ""; !m.agrees() {
			f.counted = was
		}
	}
}

// command runs one of the database's commands on a file. A refusal must change nothing.
func (m *model) command(f *modelFile, action string) (err error) {
	ctx, inputs := m.t.Context(), []db.Input{db.File(f.path)}
	switch action {
	case "feed":
		if _, err = m.db.FeedAll(ctx, inputs, db.FeedOptions{}); err == nil {
			m.credit(f)
			m.allowSuccession(func(lost *modelFile) bool { return strings.HasPrefix(f.text, lost.counted) })
		}
	case "copy":
		if f.isCompressed() || f.isEdited() || f.counted == "" {
			return nil
		}
		return m.command(m.create(m.newPath(), f.text), "feed")
	case "sync":
		_, err = m.db.Sync(ctx, inputs, db.FeedOptions{})
		m.must(err)
		m.credit(f)
		m.allowSuccession(func(*modelFile) bool { return true })
	case "sync all", "kill":
		if action == "sync all" {
			_, err = m.db.Sync(ctx, []db.Input{db.File(m.folder)}, db.FeedOptions{})
			m.must(err)
		} else if m.killSync() {
			return nil
		}

		for _, f := range m.files {
			f.counted, f.seenAt, m.gone = f.text, f.path, nil
		}
	case "undo":
		if f.counted == "" || f.isEdited() {
			return nil
		}
		if _, err = m.db.Undo(f.path); err == nil {
			f.counted = ""
		}
	case "merge":
		f = m.create(m.newPath(), m.lines(10))
		shard := db.Open(filepath.Join(m.t.TempDir(), "shard.db"), db.Options{})
		_, err = shard.Feed(ctx, db.File(f.path), db.FeedOptions{})
		m.must(err)
		if _, err = m.db.Merge(shard.Path()); err == nil {
			m.credit(f)
		}
	}
	return err
}

// killSync kills a sync of the whole folder, and reports whether the database is as it was.
func (m *model) killSync() bool {
	command := exec.Command("phonodb", "feed", m.db.Path(), "--sync", m.folder)
	m.must(command.Start())
	time.Sleep(time.Duration(m.random.IntN(20_000)) * time.Microsecond)
	command.Process.Kill()
	command.Wait()
	return m.agrees()
}

func TestSourcesAgreeWithAModel(t *testing.T) {
	actions := strings.Fields(`append append append half half edit truncate move rotate rotate copytruncate compress compress delete
		feed feed feed feed feed feed feed sync sync copy undo`)
	for seed := range uint64(choose(*full, 200, 6)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := &model{t: t, random: rand.New(rand.NewPCG(seed, 14)), folder: t.TempDir()}
			m.db = db.Open(filepath.Join(t.TempDir(), "lang.db"), db.Options{})
			m.must(os.Mkdir(filepath.Join(m.folder, "sub"), 0o777))
			m.must(m.command(m.create(m.newPath(), m.lines(40)), "feed"))
			for step := range 400 {
				if !slices.ContainsFunc(m.files, (*modelFile).isLive) || step%40 == 0 {
					m.create(m.newPath(), m.lines(1+m.random.IntN(40)))
				}
				f, action := m.files[m.random.IntN(len(m.files))], actions[m.random.IntN(len(actions))]
				if step%25 == 24 {
					action = []string{"sync all", "kill", "merge"}[m.random.IntN(3)]
				}
				before, files := *f, len(m.files)
				m.change(f, action)
				err := m.command(f, action)
				if *f != before || files != len(m.files) || err != nil || step%25 == 24 || action == "feed" || action == "sync" {
					m.history = append(m.history, fmt.Sprintf("%s %v -> %v; newest %v; %v", action, before, f, m.files[len(m.files)-1], err))
				}
				m.check()
			}
		})
	}
}
