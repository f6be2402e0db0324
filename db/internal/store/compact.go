package store

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/phonodb/phonodb/internal/outfile"
	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Windows cannot rename over a file that is open, so a compaction closes the old file first, and with it gives up its
// lock. A commit in that moment would be lost. So the compaction holds the lock of a second file, the guard, from
// before it closes the old file until it has renamed the new one, and a writer that finds the guard locked waits.
func guardOf(path string) string { return path + ".guard.tmp" }

// isBeingReplaced reports whether a compaction holds the guard.
func isBeingReplaced(path string) bool {
	guard := guardOf(outfile.RealPath(path))
	if _, err := os.Stat(guard); err != nil {
		return false
	}
	db, err := bbolt.Open(guard, 0, &bbolt.Options{ReadOnly: true, Timeout: time.Nanosecond, NoStatistics: true})
	if err == nil {
		db.Close()
	}
	return errors.Is(err, bolterrors.ErrTimeout)
}

// Compact replaces the file with a copy that has no free pages, and removes the drafts that killed processes left.
// The copy has the same owner, group and permissions.
func (f File) Compact() error {
	path := outfile.RealPath(f.Path)
	var draft string
	var guard *bbolt.DB
	defer func() {
		os.Remove(draft)
		if guard != nil {
			// While the guard is locked, no other compaction can have begun, and made a guard of its own.
			// Windows removes it only once it is closed, and never while another has it open.
			unremoved := os.Remove(guardOf(path))
			guard.Close()
			if unremoved != nil {
				os.Remove(guardOf(path))
			}
		}
	}()
	err := f.exclusive(func(db *bbolt.DB, file *os.File) error {
		outfile.RemoveDrafts(path)
		os.Remove(guardOf(path))
		original, err := file.Stat()
		if err != nil {
			return err
		}
		err = f.view(db, file, false, func(tx *Tx) (err error) {
			draft, err = draftOf(path, tx.copyTo)
			return err
		})
		if err != nil {
			return err
		}
		if err := outfile.MatchOwner(draft, original); err != nil {
			return fmt.Errorf("a compacted %s would lose its owner or its group (%w); compact it as its owner", f.Path, err)
		}
		guard, err = bbolt.Open(guardOf(path), 0o666, &bbolt.Options{NoSync: true, NoStatistics: true})
		if err != nil {
			return err
		}
		return os.Chmod(guardOf(path), 0o644) // Every writer must be able to look at it.
	})
	if err != nil {
		return err
	}
	// On Windows the rename fails for as long as a reader has the old file open.
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		err := outfile.Rename(draft, path)
		if err == nil || runtime.GOOS != "windows" || time.Since(start) > f.Wait {
			return err
		}
	}
}
