package wordlist

import (
	"bytes"
	"iter"

	"github.com/phonodb/phonodb/internal/text"
	"github.com/zeebo/xxh3"
)

// progress sums up the text that has been passed.
type progress struct {
	offset   int64
	lineEnds int
	last     byte
	sum      xxh3.Hasher
}

func (p *progress) pass(passed []byte) {
	if len(passed) > 0 {
		p.offset += int64(len(passed))
		p.lineEnds += bytes.Count(passed, newline)
		p.last = passed[len(passed)-1]
		_, _ = p.sum.Write(passed) // It never fails.
	}
}

// Block is a run of whole records.
type Block struct {
	reader     *Reader
	buffer     *buffer
	text       []byte
	start      progress
	end        Position
	head       uint64
	unfinished bool
}

// Records yields each record that is not empty, with the number of its line. A record is a line without its ending,
// a table's row if quotes hold line ends, or in running text whatever stands between white space.
func (b *Block) Records() iter.Seq2[int, []byte] {
	rows, document := records(b.text, b.start.lineEnds+1, &b.reader.layout), b.reader.document
	if document == nil {
		return rows
	}
	return func(yield func(int, []byte) bool) {
		rows(func(row int, record []byte) bool { return yield(document.lineOf(row), record) })
	}
}

// records yields the records of a text that starts on the given line.
func records(lines []byte, first int, l *Layout) iter.Seq2[int, []byte] {
	plain := l.Format != formatText && (!l.Quoted || bytes.IndexByte(lines, '"') < 0)
	return func(yield func(int, []byte) bool) {
		for rest, line := lines, first; len(rest) > 0; {
			var n, lineEnds int
			if plain {
				n, lineEnds = lineLength(rest), 1
			} else {
				n, lineEnds = nextRecord(rest, l)
			}
			if n > 0 && !yield(line, rest[:n]) {
				return
			}
			rest, line = rest[min(n+1, len(rest)):], line+lineEnds
		}
	}
}

func lineLength(lines []byte) int {
	if n := bytes.IndexByte(lines, '\n'); n >= 0 {
		return n
	}
	return len(lines)
}

// nextRecord returns the length of the first token or row, and the line ends in it and just after it.
func nextRecord(lines []byte, l *Layout) (n, lineEnds int) {
	if l.Format != formatText {
		n, _ = text.RowLength(lines, l.Separator)
		return n, 1 + bytes.Count(lines[:n], newline)
	}
	for n < len(lines) && (lines[n] > ' ' || !endsRecord(lines[n], l)) {
		n++
	}
	if n < len(lines) && lines[n] == '\n' {
		return n, 1
	}
	return n, 0
}

func endsRecord(b byte, l *Layout) bool {
	return b == '\n' || (b == ' ' || b == '\t') && l.Format == formatText
}

// Unfinished reports whether the block is the input's last record, which has no line end and so may yet grow.
func (b *Block) Unfinished() bool { return b.unfinished }

// Start returns the position before the block.
func (b *Block) Start() Position { return b.position(&b.start) }

// End returns the position after the block.
func (b *Block) End() Position { return b.end }

// Before returns the position just before a record that [Block.Records] gave. It reads the block up to there.
func (b *Block) Before(record []byte) Position {
	p := b.start
	p.pass(b.text[:cap(b.text)-cap(record)])
	return b.position(&p)
}

func (b *Block) position(p *progress) Position {
	r := b.reader
	at := Position{Offset: p.offset, Line: p.lineEnds, Sum: p.sum.Sum64(), Head: b.head, Layout: r.layout}
	at.Stated = r.options
	at.Stated.Profile = nil
	if p.offset > 0 && !endsRecord(p.last, &r.layout) {
		at.Line++
	}
	if d := r.document; d != nil {
		at.Offset, at.Sum, at.Line, at.Pending = d.size, d.sum, d.lineCount, len(d.lines)-p.lineEnds
		if at.Pending > 0 {
			at.Line = d.lineOf(p.lineEnds+1) - 1
		}
	}
	return at
}

// Release lets the block's memory be used again. Its records are no longer valid.
func (b *Block) Release() {
	b.buffer.release()
	b.buffer, b.text = nil, nil
}
