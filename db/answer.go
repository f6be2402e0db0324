package db

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/phonodb/phonodb/codec/corpus"
	"github.com/phonodb/phonodb/db/internal/expr"
)

// Answer is a verdict or a score, in memory that lasts only until the next one.
type Answer struct {
	Word, Headword, Reason []byte
	Accepted               bool
	Score                  float64
}

// Verdict returns a lasting copy of the answer.
func (a *Answer) Verdict() Verdict {
	return Verdict{string(a.Word), a.Accepted, string(a.Reason), string(a.Headword)}
}

// Format appends an answer to dst, as it is to be written. It is called from several goroutines at once.
type Format func(dst []byte, a *Answer) []byte

// Totals counts the words of an input, those that were rejected, and the bad lines that were skipped.
type Totals struct{ Words, Rejected, Skipped int }

// answerer is what checking and scoring share: reading words and answering them in order.
type answerer struct {
	snapshot *expr.Snapshot
	// worker returns a function that answers words, for one goroutine.
	worker func() (func(*corpus.Entry, *Answer), error)
	idle   sync.Pool // of *single
}

// single answers words one at a time.
type single struct {
	parser *corpus.Parser
	answer func(*corpus.Entry, *Answer)
}

func (r *answerer) one(word string) (a Answer, err error) {
	s, _ := r.idle.Get().(*single)
	if s == nil {
		s = &single{parser: corpus.NewWordParser(r.snapshot.Lexicon.Spelling, r.snapshot.Working)}
		if s.answer, err = r.worker(); err != nil {
			return a, err
		}
	}
	defer r.idle.Put(s)
	a.Word = []byte(word)
	entries, err := s.parser.Parse(a.Word)
	if err == nil && len(entries) != 1 {
		err = fmt.Errorf("%q is %d words; give one", word, len(entries))
	}
	if err == nil {
		s.answer(&entries[0], &a)
	}
	return a, err
}

// job is a block of the input, and then what is to be written for it.
type job struct {
	block  *corpus.Block
	output []byte
	totals Totals
	err    error
	done   chan struct{}
}

func (r *answerer) all(ctx context.Context, in Input, out io.Writer, format Format) (totals Totals, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	source, err := in.query(ctx, &r.snapshot.Lexicon, r.snapshot.Working)
	if err != nil {
		return totals, err
	}
	defer source.close()

	cores := runtime.GOMAXPROCS(0)
	work, inOrder, spare := make(chan *job, cores), make(chan *job, 2*cores), make(chan []byte, 4*cores)
	go func() {
		defer close(inOrder)
		defer close(work)
		workers := 0
		send := func(block *corpus.Block) {
			j := &job{block: block, done: make(chan struct{})}
			if len(spare) > 0 {
				j.output = <-spare
			}
			if workers++; workers <= cores { // A short input needs only one.
				go r.work(source, format, work)
			}
			inOrder <- j
			work <- j
		}
		if source.reader == nil {
			send(nil)
			return
		}
		for block := range source.reader.Blocks() {
			send(block)
		}
	}()

	for j := range inOrder {
		if <-j.done; err != nil {
			continue
		}
		totals = Totals{totals.Words + j.totals.Words, totals.Rejected + j.totals.Rejected,
			totals.Skipped + j.totals.Skipped}
		if _, err = out.Write(j.output); err == nil {
			err = j.err
		}
		if spare <- j.output[:0]; err != nil {
			cancel()
		}
	}
	if err == nil && source.reader != nil {
		err = source.reader.Err()
	}
	if err == nil && totals.Words == 0 {
		err = fmt.Errorf("no words in %s; give some as arguments, or one a line", in.name)
	}
	return totals, err
}

func (r *answerer) work(source *source, format Format, jobs <-chan *job) {
	parser := source.parser()
	answer, err := r.worker()
	var a Answer
	for j := range jobs {
		if j.err = err; err == nil {
			output, totals := j.output, Totals{}
			totals.Skipped, j.err = source.parse(parser, j.block, func(_ int, e *corpus.Entry) {
				a.Word, a.Headword, a.Reason = e.Given, e.Headword, a.Reason[:0]
				if answer(e, &a); len(a.Reason) > 0 {
					totals.Rejected++
				}
				output = format(output, &a)
				totals.Words++
			})
			j.output, j.totals = output, totals
		}
		close(j.done)
	}
}
