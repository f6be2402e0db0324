package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/text"
	"github.com/zeebo/xxh3"
)

// print is what has been read of a file's decoded text, in order to know it.
type print struct {
	// opening holds a hash of each of the first lines, and ends where each of those lines ends.
	opening []uint32
	ends    []int64
	// extents holds the checksum of the text up to each length that has been asked for, if the text is that long.
	extents map[int64]uint64
	// whole is the extent of all the text, once that has been read.
	whole      *codec.Extent
	compressed bool
	// plain is true if the text is the bytes of the file.
	plain bool

	// text is all of it, if it is short.
	text []byte
}

// markedLines is how many lines at each end of a file are remembered, and markedBytes how far they may reach.
const (
	markedLines = 32
	markedBytes = 8 << 10
)

func hashLine(line []byte) uint32 { return uint32(xxh3.Hash(line)) }

// print reads the beginning of the file's text.
func (f *File) print(encoding string) (*print, error) {
	if p := f.prints[encoding]; p != nil {
		return p, nil
	}
	r, err := text.NewReader(f.NewReader(), encoding)
	if err != nil {
		return nil, err
	}
	head := make([]byte, min(markedBytes, 2*len(f.head)+1))
	n, err := io.ReadFull(r, head)
	if n == len(head) && n < markedBytes { // It is compressed, or its encoding takes fewer bytes.
		head = append(head, make([]byte, markedBytes-n)...)
		var more int
		more, err = io.ReadFull(r, head[n:])
		n += more
	}
	p := &print{compressed: r.Compressed(), plain: r.CanGrow()}
	if errors.Is(err, text.ErrDamaged) || err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	} else if err != nil {
		p.text, p.whole = head[:n], &codec.Extent{Length: int64(n), Sum: xxh3.Hash(head[:n])}
	}
	for end := 0; len(p.opening) < markedLines; {
		length := bytes.IndexByte(head[end:n], '\n')
		if length < 0 {
			break
		}
		p.opening = append(p.opening, hashLine(head[end:end+length]))
		end += length + 1
		p.ends = append(p.ends, int64(end))
	}
	f.prints = put(f.prints, encoding, p)
	return p, nil
}

// begins reports whether the file's text begins with the given extent.
func (f *File) begins(e codec.Extent, encoding string) (bool, error) {
	p, err := f.print(encoding)
	switch {
	case err != nil:
		return false, err
	case p.whole != nil && e.Length > p.whole.Length:
		return false, nil
	case p.text != nil:
		return xxh3.Hash(p.text[:e.Length]) == e.Sum, nil
	}
	if _, known := p.extents[e.Length]; !known {
		read, isAll, err := f.readUpTo(e.Length, encoding)
		if isAll {
			p.whole = &read
		}
		if err != nil || read.Length < e.Length {
			return false, err
		}
		p.extents = put(p.extents, e.Length, read.Sum)
	}
	return p.extents[e.Length] == e.Sum, nil
}

// extent returns the length and the checksum of all the file's text.
func (f *File) extent(encoding string) (codec.Extent, error) {
	p, err := f.print(encoding)
	if err != nil {
		return codec.Extent{}, err
	}
	if p.whole == nil {
		whole, _, err := f.readUpTo(math.MaxInt64, encoding)
		if err != nil {
			return whole, err
		}
		p.whole = &whole
	}
	return *p.whole, nil
}

// readUpTo returns the extent of at most so many bytes of the text, and whether that is all of it.
func (f *File) readUpTo(length int64, encoding string) (read codec.Extent, isAll bool, err error) {
	r, err := text.NewReader(f.NewReader(), encoding)
	if err != nil {
		return read, false, err
	}
	var sum xxh3.Hasher
	buffer := make([]byte, headSize)
	if read.Length, err = io.CopyBuffer(&sum, io.LimitReader(r, length), buffer); err != nil {
		return read, false, fmt.Errorf("%s: %w", f.Name, err)
	}
	read.Sum = sum.Sum64()
	_, end := io.ReadFull(r, buffer[:1])
	return read, end == io.EOF, nil
}

// Verify reads a compressed file to its end, where its checksum is. It may be called from any goroutine.
func (f *File) Verify() error {
	_, _, err := f.readUpTo(math.MaxInt64, "")
	return err
}

// closing returns a hash of each of the last lines of an uncompressed file.
func (f *File) closing() (hashes []uint32) {
	end := f.head[max(0, len(f.head)-markedBytes):]
	if f.file != nil {
		end = make([]byte, markedBytes)
		n, _ := f.file.ReadAt(end, f.Stamp.Size-markedBytes)
		end = end[:n]
	}
	for end = bytes.TrimSuffix(end, []byte("\n")); len(hashes) < markedLines; {
		start := bytes.LastIndexByte(end, '\n')
		if start < 0 {
			break
		}
		hashes, end = append(hashes, hashLine(bytes.TrimSuffix(end[start+1:], []byte("\r")))), end[:start]
	}
	return hashes
}

// Describe fills in what the ledger keeps of the file itself, once the record has its position.
func (f *File) Describe(record *codec.File) {
	const openingBytes = 4096
	record.Stamp, record.Size, record.Link = f.Stamp, f.Stamp.Size, cmp.Or(f.Link, record.Link)
	record.Opening = codec.Checksum(f.head[:min(len(f.head), openingBytes)])
	p, err := f.print(record.Position.Stated.Encoding)
	if err != nil {
		return
	}
	read := len(p.ends)
	for read > 0 && p.ends[read-1] > record.Position.Offset {
		read--
	}
	record.FirstLines = p.opening[:read]
	if read == markedLines && p.plain {
		record.LastLines = f.closing()
	}
}

// IsCompressed reports whether the file is compressed, or looks so and is damaged.
func (f *File) IsCompressed() bool {
	for _, p := range f.prints {
		return p.compressed
	}
	p, err := f.print("")
	return errors.Is(err, text.ErrDamaged) || err == nil && p.compressed
}
