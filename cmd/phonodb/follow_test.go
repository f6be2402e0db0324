//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/phonodb/phonodb/internal/testenv"
)

// writeLog appends a new word to a log every so often, until stop is closed.
func writeLog(t *testing.T, path string, stop <-chan struct{}) {
	for serial := 0; ; {
		log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			t.Error(err)
			return
		}
		for range 1 + serial%7 {
			serial++
			log.WriteString(numberedLine(serial))
		}
		log.Close()
		select {
		case <-stop:
			return
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// follow runs feed --follow, and kills and restarts it at random until stop is closed.
func follow(t *testing.T, random *rand.Rand, stop <-chan struct{}, args ...string) {
	for stopped := false; !stopped; {
		var stderr bytes.Buffer
		feed := exec.Command("phonodb", append([]string{"feed", "--follow", "--checkpoint", "20ms"}, args...)...)
		feed.Stderr = &stderr
		if err := feed.Start(); err != nil {
			t.Error(err)
			return
		}
		select {
		case <-stop:
			stopped = true
		case <-time.After(time.Duration(random.IntN(500)) * time.Millisecond):
		}
		feed.Process.Kill()
		if feed.Wait(); feed.ProcessState.Exited() {
			t.Errorf("the feed stopped by itself: %s", &stderr)
			return
		}
		time.Sleep(time.Duration(random.IntN(200)) * time.Millisecond) // A rotation may fall between.
	}
}

func TestFollowingBesideLogrotate(t *testing.T) {
	logrotate := testenv.Program(t, "logrotate")
	for i, mode := range []string{"create", "copytruncate", "create\ncompress\ndelaycompress", "copytruncate\ncompress"} {
		t.Run(strings.ReplaceAll(mode, "\n", ","), func(t *testing.T) {
			t.Parallel()
			folder, logs := t.TempDir(), t.TempDir()
			path, log := filepath.Join(folder, "lang.db"), writeFile(t, logs, "a.log", "k a\n")
			settings := writeFile(t, folder, "settings", fmt.Sprintf("%q {\nrotate 100\nmissingok\n%s\n}\n", log, mode))
			followed := choose(i%3 == 0, log, logs)
			phonodb(t, "feed", path, log)

			var running sync.WaitGroup
			stop := make(chan struct{})
			running.Go(func() { writeLog(t, log, stop) })
			running.Go(func() { follow(t, rand.New(rand.NewPCG(uint64(i), 1)), stop, path, followed) })
			for range choose(*full, 90, 10) {
				time.Sleep(300 * time.Millisecond)
				out, err := exec.Command(logrotate, "--force", "--state", filepath.Join(folder, "state"), settings).CombinedOutput()
				if err != nil && !bytes.Contains(out, []byte("already exists")) {
					t.Errorf("logrotate: %v: %s", err, out)
				}
			}
			close(stop)
			running.Wait()

			written := catchUp(t, path, followed, logs)
			if len(written) < 100 {
				t.Errorf("only %d lines were written", len(written))
			}
		})
	}
}

// catchUp follows until the database has every line under a folder, and returns them. No line may count twice.
func catchUp(t *testing.T, path, followed, logs string) map[string]int {
	all, err := exec.Command("sh", "-c", `gzip -dcf "$0"/*`, logs).Output()
	if err != nil {
		t.Fatal(err)
	}
	written := wordsOf(string(all))
	feed := exec.Command("phonodb", "feed", path, "--follow", followed, "--checkpoint", "20ms")
	if err := feed.Start(); err != nil {
		t.Fatal(err)
	}
	defer feed.Wait()
	defer feed.Process.Kill()
	const patience = 300
	for try := 0; ; try++ {
		time.Sleep(100 * time.Millisecond)
		stored, missing := map[string]bool{}, ""
		for line := range strings.Lines(phonodb(t, "lexicon", path)) {
			word, count, _ := strings.Cut(line, "\t")
			if stored[word] = true; count != "1\n" {
				t.Fatalf("%s counts %s", word, count)
			}
		}
		for word := range written {
			if !stored[word] {
				missing = word
			}
		}
		if missing == "" {
			return written
		}
		if try == patience {
			t.Fatalf("%s was lost", missing)
		}
	}
}
