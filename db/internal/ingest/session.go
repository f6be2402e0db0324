// Package ingest adds words to a database and takes them out: it reads inputs into batches, and commits each batch with
// the learners' new states and the place in each file.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Input is a stream, a file or a folder, and how to read it.
type Input struct {
	Name string
	// Stream is nil for a file or a folder.
	Stream  io.Reader
	Layout  wordlist.Options
	SkipBad bool
}

// Options adjust a feed.
type Options struct {
	// Checkpoint is the longest that a word which has been read goes without a commit.
	Checkpoint time.Duration
	// Again feeds a file from its start, though it has been fed before.
	Again bool
	// Progress, if set, is called a few times a second.
	Progress func(Progress)
}

// session is one run over some inputs. Reading and the storing of the last batch go on at once.
type session struct {
	Options
	ctx    context.Context
	memory int64
	report *Report

	ledger    *source.Ledger
	committer *committer
	spelling  codec.Spelling
	alphabet  *phone.Alphabet // the database's, until the tally has a parser
	tally     *tally
	spare     *batch

	// next is the commit in the making, and storing the one that is being stored, whose outcome comes on stored.
	next, storing *commit
	stored        chan error
	// atOnce, if it is not nil, holds all the batches back for one commit, and is charged for them.
	atOnce *fsa.Budget
	// firstUnflushed is the least number of a source that was made since the last flush.
	firstUnflushed codec.Source
	flushed, told  time.Time
	progress       Progress
	readings       uint32

	// description is that of the readers with the key described.
	described   wordlist.Key
	description string
}

func newSession(ctx context.Context, file store.File, memory int64, o Options, report *Report) (*session, error) {
	s := &session{
		Options:        o,
		ctx:            ctx,
		memory:         memory,
		report:         report,
		tally:          newTally(),
		spare:          new(batch),
		next:           new(commit),
		firstUnflushed: source.FirstProvisional,
		flushed:        time.Now(),
		told:           time.Now(),
	}
	file.Context = ctx
	err := file.ViewGraph(func(tx *store.Tx, g *grammar.Graph) (err error) {
		s.spelling, s.alphabet = g.Lexicon.Spelling, phone.NewAlphabet(g.Lexicon.Segments...)
		file.Context = context.WithoutCancel(ctx) // What has been read is stored even when ctx is done.
		s.committer, err = newCommitter(file, memory, tx)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.ledger = source.NewLedger(s.committer.stored.Files)
	return s, nil
}

// segments returns the alphabet that words are numbered by.
func (s *session) segments() *phone.Alphabet {
	if s.tally.parser != nil {
		return s.tally.parser.Alphabet()
	}
	return s.alphabet
}

func (s *session) hasNews() bool {
	return s.tally.batch.fed > 0 || s.ledger.HasChanges() || len(s.next.batches)+len(s.next.doomed)+len(s.next.logs) > 0
}

// pace commits if the batch is full or the time has come, and tells how far the feed has got.
func (s *session) pace() error {
	now := time.Now()
	const tellEvery = 200 * time.Millisecond
	if s.Progress != nil && now.Sub(s.told) >= tellEvery {
		s.told = now
		s.Progress(s.progress)
	}
	if s.tally.batch.isFull(s.memory) || now.Sub(s.flushed) >= s.Checkpoint && s.atOnce == nil {
		return s.flush()
	}
	return nil
}

// flush begins to store all that has been read, once the commit before it is done.
func (s *session) flush() error {
	if err := s.wait(); err != nil {
		return err
	}
	if !s.hasNews() {
		s.credit(s.next)
		s.next.shares = nil
		return nil
	}
	full, err := s.tally.take(s.spare)
	if err != nil {
		return err
	}
	s.next.batches, s.spare = append(s.next.batches, full), full
	if s.atOnce != nil {
		s.atOnce.Spend(2 * full.size())
		s.spare = new(batch)
		return nil
	}
	s.next.spelling, s.next.changes = s.spelling, s.ledger.TakeChanges()
	s.storing, s.next, s.stored = s.next, new(commit), make(chan error, 1)
	s.flushed, s.firstUnflushed = time.Now(), s.ledger.NewSource()
	go func(c *commit, done chan<- error) { done <- s.committer.store(c) }(s.storing, s.stored)
	return nil
}

// wait returns when the commit that is being stored is done.
func (s *session) wait() error {
	if s.stored == nil {
		return nil
	}
	return s.finishCommit(<-s.stored)
}

// errLost marks the failure of a commit, after which nothing more may be stored.
type errLost struct{ error }

func (e errLost) Unwrap() error { return e.error }

func (s *session) finishCommit(err error) error {
	c := s.storing
	s.storing, s.stored = nil, nil
	if err != nil {
		return errLost{err}
	}
	s.credit(c)
	if c.after != nil || len(c.doomed) > 0 {
		s.report.Segments, s.report.Gains = len(c.after), addGains(s.report.Gains, c.gains)
		before := phone.NewAlphabet(c.before...)
		for _, name := range c.after {
			if _, known := before.Lookup(name); !known {
				s.report.NewSegments = append(s.report.NewSegments, name)
			}
		}
	}
	return nil
}

// credit enters a commit's words and lines in the reports.
func (s *session) credit(c *commit) {
	for _, part := range c.shares {
		part.report.Lines, part.report.Words = part.lines, part.report.Words+part.words
		s.report.Words += part.words
	}
}

// close stores what is left, unless storing is what failed, and returns the first error.
func (s *session) close(cause error) error {
	if lost, ok := errors.AsType[errLost](cause); ok {
		return lost.error
	}
	err := s.flush()
	if err == nil {
		err = s.wait()
	}
	if lost, ok := errors.AsType[errLost](err); ok {
		err = lost.error
	}
	return cmp.Or(err, cause)
}

// discard gives up all that has not been flushed. Nothing more may be read afterwards.
func (s *session) discard() {
	s.tally, s.next = newTally(), new(commit)
	s.ledger.TakeChanges()
}
