package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/outfile"
	"go.etcd.io/bbolt"
)

// draftOf fills a database beside path, and returns its name once it is whole, on disk and closed.
func draftOf(path string, fill func(*bbolt.DB) error) (string, error) {
	draft := outfile.DraftName(path)
	options := &bbolt.Options{NoSync: true, NoGrowSync: true, NoStatistics: true}
	if runtime.GOOS != "windows" { // There the file would be made as large as its map.
		options.InitialMmapSize = 2 * chunkSize // Each time the map grows, bbolt copies all that it is about to write.
	}
	db, err := bbolt.Open(draft, 0o666, options)
	if err != nil {
		os.Remove(draft)
		return "", outfile.CannotCreate(path, err)
	}
	whole := false
	defer func() {
		if !whole {
			db.Close()
			os.Remove(draft)
		}
	}()
	if err := fill(db); err != nil {
		return "", err
	}
	if err := errors.Join(db.Sync(), db.Close()); err != nil {
		return "", err
	}
	whole = true
	return draft, nil
}

// create fills a database under another name, and gives it its own only when it is whole and on disk.
// Unless it may replace a file, it fails with [fs.ErrExist] if there is one by then.
func create(path string, replace bool, fill func(*bbolt.DB) error) error {
	draft, err := draftOf(path, fill)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	if !replace {
		// Some file systems, such as FAT, have no links, and there a rename must do.
		if err := os.Link(draft, path); err == nil || errors.Is(err, fs.ErrExist) {
			outfile.SyncFolder(path)
			return err
		}
	}
	return outfile.Rename(draft, path)
}

// Backup writes a compact copy of the file, verifying each record on the way.
func (f File) Backup(path string, replace bool) error {
	return f.View(func(tx *Tx) error { return create(path, replace, tx.copyTo) })
}

// BeginsDatabase reports whether a file's first bytes are those of a bbolt database, be it sound or damaged.
func BeginsDatabase(head []byte) bool {
	const magic = 0xED0CDAED
	return len(head) >= headerSize+4 && native.Uint32(head[headerSize:]) == magic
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
	const copiedAtOnce = 4 << 20 // bbolt holds a transaction in memory
	chunks := tx.referenced()
	for _, r := range manifest.Ranges {
		for _, run := range r.Runs {
			chunks[run.ID] = run
		}
	}
	for ids := slices.Sorted(maps.Keys(chunks)); len(ids) > 0 && err == nil; {
		err = db.Update(func(bolt *bbolt.Tx) error {
			for size := 0; len(ids) > 0 && size < copiedAtOnce; ids = ids[1:] {
				data, err := tx.Bytes(codec.Blob{chunks[ids[0]]})
				if err = errors.Join(err, tx.file.Context.Err(), putChunk(bolt, ids[0], data)); err != nil {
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
