package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/outfile"
)

const (
	// A folder is looked at this often, or so seldom that looking takes one part in idleShare of the time.
	pollEvery = 200 * time.Millisecond
	idleShare = 200
	// settleTime is how long a file must be quiet before a last line without a line end is believed. It is also longer
	// than a tick of any file system's clock, within which a change might not show.
	settleTime = time.Second
	// A file that cannot be read may be half written. It stops the feed once it has been quiet for faultTime.
	faultTime = 10 * time.Second
	// A copy of a log beside the log is a rotation under way, until it has stood for copyTime. One of a few lines may be
	// a copy only by chance, and takes no time to make.
	copyTime      = time.Minute
	shortCopyTime = 3 * time.Second
)

// Follow feeds the inputs, and goes on as they grow, appear and rotate, until ctx is done.
func Follow(ctx context.Context, file store.File, memory int64, inputs []Input, o Options) (*Report, error) {
	report := &Report{}
	for {
		s, err := newSession(ctx, file, memory, o, report)
		if err != nil {
			return report, ignoreCancel(ctx, err)
		}
		s.progress.Words = report.Words
		f := &follower{session: s, seen: map[string]*sighting{}, since: map[string]int64{}}
		err = f.begin(inputs)
		if err == nil {
			err = f.run()
		}
		// What another process has fed is known by starting again from the ledger.
		if err = s.close(err); !errors.Is(err, ErrRival) && err != errStale {
			return report, s.finish(ignoreCancel(ctx, err))
		}
	}
}

func ignoreCancel(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

var errStale = errors.New("the ledger has changed")

// follower is a session that goes over its inputs again and again.
type follower struct {
	*session
	followed []target
	seen     map[string]*sighting
	// since holds, for each log that is followed by name, the time up to which its unfed rotations are left alone.
	since map[string]int64
	pass  int
}

// begin resolves the inputs, and records the logs that are followed for the first time.
func (f *follower) begin(inputs []Input) error {
	for _, log := range f.committer.stored.Logs {
		f.since[log.Path] = log.Since
	}
	for _, in := range inputs {
		if in.Stream != nil || outfile.IsStream(in.Name) {
			return fmt.Errorf("%s is read until it ends, and cannot be followed; name a file or a folder", in.Name)
		}
		t := target{Input: in, path: outfile.RealPath(in.Name)}
		info, err := os.Stat(t.path)
		if _, noFolder := os.Stat(filepath.Dir(t.path)); noFolder != nil {
			return source.CannotRead(in.Name, err)
		}
		t.inFolder = err == nil && info.IsDir()
		f.followed = append(f.followed, t)
		if _, known := f.since[t.path]; !known && !t.inFolder {
			f.since[t.path] = f.newestUnfed(t.path)
			f.next.logs = append(f.next.logs, codec.Log{Path: t.path, Since: f.since[t.path]})
		}
	}
	return f.flush()
}

// newestUnfed returns the time of the newest rotation of a log that is older than anything fed from it.
func (f *follower) newestUnfed(log string) (newest int64) {
	oldestFed := int64(math.MaxInt64)
	for _, s := range f.ledger.All() {
		if s.FirstPath == log && s.Stamp.Modified != 0 {
			oldestFed = min(oldestFed, s.Stamp.Modified)
		}
	}
	for _, path := range f.ledger.Rotations(log) {
		if stamp, err := source.StampOf(path); err == nil && stamp.Modified < oldestFed {
			newest = max(newest, stamp.Modified)
		}
	}
	return newest
}

func (f *follower) run() error {
	for first := true; ; first = false {
		start := time.Now()
		busy, err := f.poll()
		if err == nil && first {
			err = f.flush()
		} else if err == nil {
			err = f.pace()
		}
		if err != nil {
			return err
		}
		pause := min(pollEvery, f.Checkpoint)
		if !busy {
			pause = max(pause, idleShare*time.Since(start))
		}
		if f.hasNews() {
			pause = min(pause, time.Until(f.flushed.Add(f.Checkpoint)))
		}
		if err := f.wait(); err != nil {
			return err
		}
		if f.committer.sawRival {
			return errStale
		}
		select {
		case <-f.ctx.Done():
			return f.ctx.Err()
		case <-time.After(pause):
		}
	}
}

// poll looks at every file once, and reports whether any had to be opened.
func (f *follower) poll() (busy bool, err error) {
	f.pass++
	f.ledger.Refresh()
	for _, followed := range f.followed {
		targets, err := f.targetsOf(followed)
		if err != nil {
			return busy, err
		}
		for _, t := range targets {
			opened, err := f.look(t, followed)
			busy = busy || opened
			if err = cmp.Or(err, f.ctx.Err()); err == nil && opened {
				err = f.pace()
			}
			if err != nil {
				return busy, err
			}
		}
	}
	maps.DeleteFunc(f.seen, func(_ string, s *sighting) bool { return s.pass != f.pass })
	return busy, nil
}

// targetsOf returns the files under a folder, or a log with its rotations.
func (f *follower) targetsOf(followed target) (targets []target, err error) {
	if info, err := os.Stat(followed.path); err == nil && info.IsDir() {
		return filesUnder(followed.Input, followed.path)
	}
	targets = append(targets, followed)
	for _, path := range f.ledger.Rotations(followed.path) {
		t := followed
		below, _ := filepath.Rel(filepath.Dir(followed.path), path)
		t.Name, t.path = filepath.Join(filepath.Dir(t.Name), below), path
		targets = append(targets, t)
	}
	return targets, nil
}

// isStale reports whether another process has changed the ledger.
func (f *follower) isStale() (stale bool) {
	if f.stored != nil {
		return false // The commit that is under way will tell.
	}
	_ = f.committer.file.View(func(tx *store.Tx) error {
		stale = !slices.Equal(tx.Catalog.Lexicon.Ledger, f.committer.blob)
		return nil
	})
	return stale
}
