// Package source knows which fed file a file on disk is, by its decoded content and by the history in the ledger.
// That is what lets each line count once while files grow, move, rotate and are compressed.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/store"
)

// headSize is how much of a file is read when it is opened. Most files in a folder are no longer.
const headSize = 64 << 10

// File is an open regular file. All its readers begin with the same bytes, whatever happens to the file meanwhile.
type File struct {
	// Name is what the user calls it, and Path its real path.
	Name, Path string
	// Link is the path of the symbolic link through which it was found, if any.
	Link  string
	Stamp codec.Stamp

	file *os.File // nil if head is all of it
	head []byte
	// prints holds the fingerprint under each encoding that has been asked for.
	prints       map[string]*print
	resemblances map[codec.Source]resemblance
}

// ErrNotRegular is the refusal to open what can be read only once, such as a pipe.
var ErrNotRegular = errors.New("it is not a regular file")

// Open opens a file that is known to have the given real path. The caller closes it.
func Open(name, path string) (*File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return nil, CannotRead(name, err)
	}
	f := &File{Name: name, Path: path, file: file}
	if f.Stamp, err = stampOfOpen(file); err != nil {
		file.Close()
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	f.head = make([]byte, min(f.Stamp.Size, headSize))
	n, err := file.ReadAt(f.head, 0)
	f.head = f.head[:n]
	if f.Stamp.Size <= headSize || err != nil {
		f.Close()
	}
	if err != nil && err != io.EOF {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return f, nil
}

// CannotRead explains why a file could not be opened.
func CannotRead(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w; check the file's name", name, cmp.Or(errors.Unwrap(err), err))
}

// Close lets go of the file.
func (f *File) Close() {
	if f.file != nil {
		f.file.Close()
		f.file = nil
	}
}

// InMemory reports whether the whole file has been read.
func (f *File) InMemory() bool { return f.Stamp.Size <= headSize }

// IsDatabase reports whether the file is a database, and so no word list.
func (f *File) IsDatabase() bool { return store.BeginsDatabase(f.head) }

// ErrReplaced says that a file was truncated or overwritten while it was being read.
var ErrReplaced = errors.New("it was overwritten while it was being read; feed it again")

// Reader reads a file from its start, and fails rather than join the beginning of one text to the rest of another.
type Reader struct {
	from   *File
	offset int64
	last   []byte // the bytes just before offset
}

// checkedBytes is how much of what it has read a reader reads again, to see that the file is still the same.
const checkedBytes = 256

// NewReader returns a reader at the file's start.
func (f *File) NewReader() *Reader { return &Reader{from: f} }

// Len tells the word-list reader that reading never blocks.
func (r *Reader) Len() int { return int(max(0, r.from.Stamp.Size-r.offset)) }

// Read implements [io.Reader]. After [io.EOF], it reads on if the file has grown.
func (r *Reader) Read(p []byte) (n int, err error) {
	f := r.from
	switch {
	case r.offset < int64(len(f.head)):
		n = copy(p, f.head[r.offset:])
	case f.file == nil:
		return 0, io.EOF
	default:
		n, err = f.file.ReadAt(p, r.offset)
		if !r.isInPlace() {
			return 0, ErrReplaced
		}
	}
	r.offset += int64(n)
	if f.file != nil {
		r.last = append(r.last, p[max(0, n-checkedBytes):n]...)
		r.last = append(r.last[:0], r.last[max(0, len(r.last)-checkedBytes):]...)
	}
	if n > 0 && err == io.EOF {
		err = nil
	}
	return n, err
}

func (r *Reader) isInPlace() bool {
	var again [checkedBytes]byte
	n, _ := r.from.file.ReadAt(again[:len(r.last)], r.offset-int64(len(r.last)))
	return bytes.Equal(again[:n], r.last)
}

// MoveTo points the reader at a later opening of its file, and reports whether that still holds what has been read.
func (r *Reader) MoveTo(f *File) bool {
	same := f.file != nil && f.Stamp.Identity == r.from.Stamp.Identity && bytes.Equal(f.head, r.from.head)
	r.from = f
	return same && r.isInPlace()
}

// EndsInLineEnd reports whether the last line of an uncompressed file is finished.
func (f *File) EndsInLineEnd() bool {
	last := f.head[max(0, len(f.head)-1):]
	if f.file != nil {
		last = make([]byte, 1)
		f.file.ReadAt(last, f.Stamp.Size-1)
	}
	return len(last) == 0 || last[0] == '\n' || last[0] == '\r'
}
