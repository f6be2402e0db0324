package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"go.etcd.io/bbolt"
)

// create fills a database under another name, and gives it its own only when it is whole and on disk.
// Unless it may replace a file, it fails with [fs.ErrExist] if there is one by then.
func create(path string, replace bool, fill func(*bbolt.DB) error) error {
	draft := fmt.Sprintf("%s.%08x.tmp", path, rand.Uint32())
	defer os.Remove(draft)
	db, err := bbolt.Open(draft, 0o666, &bbolt.Options{NoSync: true, NoGrowSync: true, NoStatistics: true})
	if err != nil {
		return fmt.Errorf("cannot create %s: %w; name a place that you can write to", path, cmp.Or(errors.Unwrap(err), err))
	}
	if err = fill(db); err == nil {
		err = db.Sync()
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	if !replace {
		if err = os.Link(draft, path); errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	if replace || err != nil { // Some file systems, such as FAT, have no links.
		if err = os.Rename(draft, path); err != nil {
			return err
		}
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		folder.Sync() // Not every system can, and there is nothing else to try.
		folder.Close()
	}
	return nil
}

// Backup writes a compact copy of the file, verifying each record on the way.
func (f File) Backup(path string, replace bool) error {
	return f.View(func(tx *Tx) error { return create(path, replace, tx.copyTo) })
}

// Compact replaces the file with a copy that has no free pages, and removes the drafts that killed processes left.
func (f File) Compact() error {
	return f.exclusive(func(db *bbolt.DB, file *os.File) error {
		path, err := filepath.EvalSymlinks(f.Path)
		if err != nil {
			return err
		}
		folder, name := filepath.Split(path)
		entries, _ := os.ReadDir(filepath.Clean(folder))
		for _, entry := range entries {
			var serial uint32
			if rest, ok := strings.CutPrefix(entry.Name(), name); ok {
				if fmt.Sscanf(rest, ".%x.tmp", &serial); rest == fmt.Sprintf(".%08x.tmp", serial) {
					os.Remove(folder + entry.Name())
				}
			}
		}
		return f.view(db, file, false, func(tx *Tx) error { return create(path, true, tx.copyTo) })
	})
}

func (tx *Tx) copyTo(db *bbolt.DB) error {
	info, err := tx.pages.file.Stat()
	if err == nil {
		err = os.Chmod(db.Path(), info.Mode().Perm()|0o200) // A copy is no more public than its original.
	}
	var manifest codec.Manifest
	if err = errors.Join(err, Get(tx, tx.Catalog.Lexicon.Manifest, &manifest)); err != nil {
		return err
	}
	chunks := tx.referenced()
	for _, r := range manifest.Ranges {
		for _, run := range r.Runs {
			chunks[run.ID] = run
		}
	}
	for ids := slices.Sorted(maps.Keys(chunks)); len(ids) > 0 && err == nil; {
		err = db.Update(func(bolt *bbolt.Tx) error {
			for size := 0; len(ids) > 0 && size < chunkSize; ids = ids[1:] {
				data, err := tx.Bytes(codec.Blob{chunks[ids[0]]})
				if err = errors.Join(err, putChunk(bolt, ids[0], data)); err != nil {
					return err
				}
				size += len(data)
			}
			return nil
		})
	}
	for i := 0; i < 2 && err == nil; i++ { // once for each meta page
		err = db.Update(func(bolt *bbolt.Tx) error { return putHead(bolt, tx.head) })
	}
	return err
}
