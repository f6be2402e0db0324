// Package wordlist reads word lists, dictionaries, tables, documents and running text as words.
//
// [Open] decodes an input and recognises its layout. The [Reader] then hands out blocks of records, and a [Parser]
// turns a record into words. What a record means depends on its bytes alone, so a caller may parse each distinct
// record once, or parse blocks side by side.
package wordlist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/zeebo/xxh3"
)

// Reader hands out the records of one input. It is not safe for concurrent use, but its blocks are.
type Reader struct {
	name    string
	budget  *fsa.Budget
	options Options
	setting Setting
	layout  Layout
	// recognised is false as long as the input has shown no record.
	recognised bool

	source source
	passed progress
	head   uint64
	// document is nil unless the input is one. The source then holds its rows.
	document *converted
	evidence []Evidence
}

// Open decompresses and decodes in, and recognises its layout. Errors start with name. The caller closes the reader.
// A document is converted here, in memory that is charged to b, which may be nil.
//
// An input that may block gets a goroutine, so that it can be given up. A regular file gets none, nor does anything
// else that can seek or has a Len method.
func Open(ctx context.Context, b *fsa.Budget, in io.Reader, name string, o Options, s Setting) (*Reader, error) {
	r := &Reader{name: name, budget: b, options: o, setting: s}
	if s.Resume != nil {
		r.options = overlay(s.Resume.Stated, o)
	}
	if err := settle(&r.options, &r.setting); err != nil {
		return nil, err
	}
	if err := r.source.open(ctx, in, r.options.Encoding); err != nil {
		return nil, err
	}
	opened := false
	defer func() { // A budget that runs out unwinds the stack.
		if !opened {
			r.Close()
		}
	}()
	var err error
	if s.Resume != nil && hasRecordsBefore(s.Resume) {
		err = r.resume(s.Resume)
	} else {
		err = r.recognise()
	}
	if err != nil {
		return nil, r.located(cmp.Or(r.source.damage(), err))
	}
	opened = true
	return r, nil
}

// located puts the input's name before an error, and the line too if the error is that line's.
func (r *Reader) located(err error) error {
	if _, ok := errors.AsType[*LineError](err); ok {
		return err
	}
	if errors.Is(err, errLongLine) {
		return fmt.Errorf("%s:%d: %w", r.name, r.passed.lineEnds+1, err)
	}
	return fmt.Errorf("%s: %w", r.name, err)
}

// Next returns the next records, as soon as some have been read, and io.EOF at the end of the input. After a fault, or
// once the context is done, it first returns every whole line that was read before.
//
// With [Setting.HoldUnfinished], and if [Reader.CanGrow], Next may be called again after io.EOF.
func (r *Reader) Next() (*Block, error) {
	b, err := r.next()
	switch {
	case err == nil, err == io.EOF, errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return b, err
	}
	return nil, r.located(err)
}

func (r *Reader) next() (*Block, error) {
	if r.source.err == io.EOF && r.setting.HoldUnfinished && r.CanGrow() {
		r.source.err = nil
	}
	if !r.recognised {
		if err := r.recognise(); err != nil {
			return nil, err
		}
		if !r.recognised {
			return nil, r.source.err
		}
	}
	n, err := r.source.awaitRecords(&r.layout)
	switch {
	case n > 0:
		return r.block(n), nil
	case err != io.EOF || len(r.source.text) == 0 || r.setting.HoldUnfinished:
		return nil, r.source.err
	}
	// A quote that never closes has held back the lines after it.
	if lines := wholeLines(r.source.text); lines > 0 {
		return r.block(lines), nil
	}
	b := r.block(len(r.source.text))
	b.unfinished = true
	return b, nil
}

// block passes the next n bytes.
func (r *Reader) block(n int) *Block {
	b := &Block{reader: r, start: r.passed}
	b.text, b.buffer = r.source.take(n)
	if r.head == 0 {
		for _, record := range b.Records() {
			r.head = xxh3.Hash(record)
			break
		}
	}
	b.head = r.head
	r.passed.pass(b.text)
	b.end = b.position(&r.passed)
	return b
}

// Describe says how the input is read, as in "CMUdict: headword, then spaced segments". Like [Reader.Spelling] and
// [Reader.Key], it is settled by Open, or by the first block if the input had no record then.
func (r *Reader) Describe() string { return Describe(r.layout, r.setting.Spelling.Profile) }

// Spelling returns what the database should remember after this input.
func (r *Reader) Spelling() Spelling {
	s := r.setting.Spelling
	if s.Spacing == Unsettled && !r.setting.Query {
		s.Spacing = r.layout.Spacing
	}
	s.ApostropheStress = s.ApostropheStress || r.layout.Apostrophe == codec.StressApostrophe
	return s
}

// Evidence returns what each layout made of the opening, if [Setting.Explain] asked for it.
func (r *Reader) Evidence() []Evidence { return r.evidence }

// IsDocument reports whether the input is read as a whole, as XML or a workbook is. Each of its positions has the
// length and the sum of all of it, and it can be resumed only if it is unchanged.
func (r *Reader) IsDocument() bool { return r.layout.Document != "" }

// Compressed reports whether the input is compressed, so that its text is in doubt until it has been read to its end.
func (r *Reader) Compressed() bool { return r.source.compressed }

// CanGrow reports whether [Reader.Next] can go on after io.EOF: the input is a file of uncompressed UTF-8 lines.
func (r *Reader) CanGrow() bool { return r.source.canGrow() && !r.IsDocument() }

// BytesRead returns how much has been taken from the input, before decoding. It may be called from any goroutine.
func (r *Reader) BytesRead() int64 { return r.source.meter.bytes.Load() }

// Close stops reading from a pipe, and may be called from any goroutine. It does not close the input.
func (r *Reader) Close() { r.source.close() }
