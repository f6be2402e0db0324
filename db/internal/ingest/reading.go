package ingest

import (
	"io"
	"os"
	"time"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
)

// reading is one input on its way into the tally.
type reading struct {
	Input
	// number tells it from the session's other readings.
	number uint32
	report *FileReport
	reader *wordlist.Reader
	// record is the input's source, which is nil for a plain stream. It is in the ledger once it has a word.
	record *codec.File
	// file and bytes are nil for a stream.
	file  *source.File
	bytes *source.Reader
	// verified, if it is not nil, will say whether a compressed file is sound. Nothing is flushed before that.
	verified chan error
	// patient is true if a last line that cannot be read may yet be finished.
	patient bool
	// shown is how many of its first words the report keeps.
	shown int
	// fault is a bad line, while the rest of a compressed stream is being checked.
	fault error
}

// open recognises the input's layout, or goes on from a position.
func (s *session) open(r *reading, resume *wordlist.Position, holdUnfinished bool) error {
	if r.Layout.Profile != nil && s.segments().Len() == 0 {
		s.spelling = codec.Spelling{}
	}
	setting := wordlist.Setting{
		Spelling:       s.spelling,
		Alphabet:       s.segments(),
		SkipBad:        r.SkipBad,
		Patience:       s.Checkpoint / 2,
		HoldUnfinished: holdUnfinished,
		Resume:         resume,
	}
	s.readings++
	r.number = s.readings
	in := r.Stream
	if r.file != nil {
		r.bytes = r.file.NewReader()
		in = r.bytes
	}
	return fsa.WithinContext(s.ctx, s.memory, func(b *fsa.Budget) (err error) {
		r.reader, err = wordlist.Open(s.ctx, b, in, r.Name, r.Layout, setting)
		return err
	})
}

type readBlock struct {
	block *wordlist.Block
	err   error
}

// read tallies the rest of an input, up to its end or to a bad line.
func (s *session) read(r *reading) error {
	s.progress.Skipped, s.progress.Size = r.reader.BytesRead(), sizeOf(r)
	if r.file != nil && r.file.InMemory() {
		for {
			block, err := r.reader.Next()
			if done, err := s.take(r, readBlock{block, err}); done {
				return err
			}
		}
	}
	stop := make(chan struct{})
	defer close(stop)
	blocks := readAhead(r.reader, stop)
	const beat = 50 * time.Millisecond // so that a quiet pipe is committed, and shown, on time
	beats := time.NewTicker(min(beat, s.Checkpoint))
	defer beats.Stop()
	for {
		var err error
		var done bool
		select {
		case next := <-blocks:
			done, err = s.take(r, next)
		case <-beats.C:
			err = s.paceFor(r)
		case outcome := <-s.stored:
			err = s.finishCommit(outcome)
		}
		if done || err != nil {
			return err
		}
	}
}

func sizeOf(r *reading) int64 {
	if r.file != nil {
		return r.file.Stamp.Size
	}
	if file, ok := r.Stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

func readAhead(reader *wordlist.Reader, stop <-chan struct{}) <-chan readBlock {
	blocks := make(chan readBlock, 2)
	go func() {
		for more := true; more; {
			block, err := reader.Next()
			select {
			case blocks <- readBlock{block, err}:
				more = err == nil
			case <-stop:
				return
			}
		}
	}()
	return blocks
}

// take tallies a block, and reports whether the reading has ended.
func (s *session) take(r *reading, next readBlock) (done bool, err error) {
	if next.err == io.EOF {
		return true, r.fault
	}
	if next.err != nil {
		return true, next.err
	}
	if r.fault != nil {
		next.block.Release()
		return false, nil
	}
	err = s.count(r, next.block)
	if err != nil && r.file == nil && r.reader.Compressed() {
		// Damage may be what spoiled the line, and only the checksum at the end can tell.
		r.fault = err
		return false, nil
	}
	if err == nil {
		s.progress.Bytes = r.reader.BytesRead()
		err = s.paceFor(r)
	}
	return err != nil, err
}

// paceFor is [session.pace], once the input is known to be sound.
func (s *session) paceFor(r *reading) error {
	if r.verified != nil && !s.tally.batch.isFull(s.memory) {
		return nil
	}
	if err := r.verify(); err != nil {
		return err
	}
	return s.pace()
}

// verify waits until a compressed file has been read to its checksum.
func (r *reading) verify() (err error) {
	if r.verified != nil {
		err, r.verified = <-r.verified, nil
	}
	return err
}

// count tallies a block, and moves the input's source on.
func (s *session) count(r *reading, block *wordlist.Block) (fault error) {
	defer block.Release()
	t := s.tally
	if t.parser == nil {
		t.parser = r.reader.NewParser()
	}
	t.parser.Use(r.reader)
	s.spelling = r.reader.Spelling()
	if r.report.Layout == "" {
		if r.shown > 0 || s.described != r.reader.Key() {
			s.described, s.description = r.reader.Key(), r.reader.Describe()
		}
		r.report.Layout = s.description
	}
	t.source, t.reading = 0, r.number

	isTail := block.Unfinished() && r.file != nil && !r.reader.IsDocument()
	if isTail {
		t.source = s.ledger.NewSource()
	} else if r.record != nil {
		t.source = r.record.Source
	}
	position, before, untranscribed := block.End(), t.batch.fed, t.parser.Untranscribed()
lines:
	for lines := range t.lines(block) {
		for i := range lines {
			l := &lines[i]
			entries, err := t.add(l)
			if err != nil && (!r.SkipBad || isTail && r.patient) {
				position, fault = block.Before(l.record), &LineError{Name: r.Name, Line: l.number, Err: err}
				break lines
			}
			if err != nil || len(r.report.First) < r.shown {
				r.report.Note(l.number, l.record, entries, err, t.parser.Alphabet())
			}
		}
	}
	words := t.batch.fed - before
	r.report.Untranscribed += t.parser.Untranscribed() - untranscribed
	s.progress.Words += words
	s.next.shares = append(s.next.shares, share{r.report, position.Line, words, r.record == nil})
	if r.record != nil {
		s.advance(r, block, position, words, isTail)
	}
	if isTail && r.patient {
		return nil
	}
	return fault
}

// advance records how far a source has been read.
func (s *session) advance(r *reading, block *wordlist.Block, position wordlist.Position, words int64, isTail bool) {
	record := r.record
	if !isTail {
		record.Position, record.Words = position, record.Words+words
	} else if words > 0 {
		record.Position = block.Start()
		record.Tail = &codec.Tail{Source: s.tally.source, Words: words, Extent: codec.Extent{Length: position.Offset, Sum: position.Sum}}
	}
	if record.Words == 0 && record.Tail == nil && !s.ledger.Has(record) {
		return
	}
	if r.file != nil {
		r.file.Describe(record)
	}
	s.ledger.Put(record)
	s.ledger.Index(record)
	s.ledger.SawAtHome(record)
}
