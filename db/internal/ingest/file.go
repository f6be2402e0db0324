package ingest

import (
	"cmp"
	"errors"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/internal/wordlist"
)

// ErrChanged says that a file is, or may be, one that was fed before and has been edited since.
var ErrChanged = errors.New("has changed since it was fed")

func refuseChanged(name string, verdict source.Verdict, path string) error {
	sync, again := advice.Run("Sync", name), advice.Use("Again")
	if verdict.FedAs == path {
		return advice.Errorf("%s %w; make the database hold just what it says now with %s, "+
			"or add its words to the old ones by feeding it alone with %s", name, ErrChanged, sync, again)
	}
	return advice.Errorf("%s looks like %s, which is gone, and %w; replace that file's words with %s, "+
		"or add these to them by feeding it alone with %s", name, verdict.FedAs, ErrChanged, sync, again)
}

// feedFile reads what is new in a file, or all of it if it is to be fed again.
func (s *session) feedFile(r *reading) error {
	verdict, err := s.ledger.Identify(r.file, false)
	if err != nil {
		return err
	}
	isOwn := verdict.Source != nil && s.ledger.At(r.file.Path) == verdict.Source
	switch {
	case s.Again && isOwn && !(verdict.Relation == source.Continued && verdict.Source.Repeating):
		return s.repeat(r, verdict.Source)
	case verdict.Relation == source.New, s.Again && !isOwn:
		return s.readAnew(r, false)
	case verdict.Relation == source.Changed:
		return refuseChanged(r.Name, verdict, r.file.Path)
	case len(verdict.Source.Readings) > 0 && !verdict.Source.Repeating && !r.file.HasNothingNew(verdict.Source):
		return refuseChanged(r.Name, verdict, verdict.FedAs) // Only one of its readings could go on.
	}
	err = s.readOn(r, verdict, false)
	_, otherOptions := errors.AsType[*wordlist.OptionsError](err)
	switch {
	case s.Again && isOwn && (otherOptions || errors.Is(err, wordlist.ErrChanged)):
		return s.repeat(r, verdict.Source)
	case errors.Is(err, wordlist.ErrChanged):
		return refuseChanged(r.Name, verdict, verdict.FedAs)
	case otherOptions:
		return advice.Errorf(
			"%w; replace its words with the new reading by adding %s, or keep both with %s",
			err,
			advice.Use("Sync"),
			advice.Use("Again"),
		)
	}
	return err
}

// readAnew reads a file from its start, as a new source.
func (s *session) readAnew(r *reading, hold bool) error {
	if err := s.openFile(r, nil, hold); err != nil {
		return err
	}
	r.record = &codec.File{Source: s.ledger.NewSource(), Path: r.file.Path, FirstPath: r.file.Path}
	return s.readFile(r)
}

// repeat reads a file from its start, on top of the words that it gave before.
func (s *session) repeat(r *reading, record *codec.File) error {
	if err := s.openFile(r, nil, false); err != nil {
		return err
	}
	again := *record
	earlier := wordlist.Restated(record.Position, wordlist.Options{})
	if stated := r.stated(); stated != earlier && stated != (wordlist.Options{}) && !slices.Contains(again.Readings, earlier) {
		again.Readings = append(slices.Clone(again.Readings), earlier)
	}

	if again.Tail != nil {
		again.Earlier, again.Words = append(slices.Clone(again.Earlier), again.Tail.Source), again.Words+again.Tail.Words
	}
	again.Tail, again.Repeating, again.Altered, again.Outrun = nil, true, true, false
	*record, r.record = again, record
	return s.readFile(r)
}

// readOn reads a file from where its source stopped.
func (s *session) readOn(r *reading, verdict source.Verdict, hold bool) error {
	record := verdict.Source
	r.report.Outcome, r.report.FedAs = Skipped, verdict.FedAs
	r.report.FedBefore, r.report.Lines = record.Lines(), record.Lines()
	isCopy := verdict.Relation == source.Copied
	nothingNew := isCopy || r.file.HasNothingNew(record)
	isRestated := r.Layout.Profile != nil || r.stated() != (wordlist.Options{}) && r.stated() != record.Position.Stated
	if !nothingNew || isRestated && !record.Outrun {
		if err := s.openFile(r, &record.Position, hold); err != nil {
			return err
		}
	}
	if isCopy {
		return nil
	}

	r.record = record
	if nothingNew {
		s.touch(r)
		return nil
	}
	if record.Tail != nil {
		if record.Tail.Source >= s.firstUnflushed { // Its words can be taken back only once they are stored.
			if err := s.flush(); err != nil {
				return err
			}
		}
		s.next.doomed, record.Tail = append(s.next.doomed, record.Tail.Source), nil
		s.ledger.Put(record)
	}
	r.report.Outcome, r.report.FedBefore = Resumed, record.Position.Line
	return s.readFile(r)
}

// stated returns the options that the input was given, as a position keeps them.
func (r *reading) stated() wordlist.Options {
	stated := r.Layout
	stated.Profile = nil
	return stated
}

// touch records that a source has nothing new, and which file it is now.
func (s *session) touch(r *reading) {
	if r.record.Repeating || r.record.Stamp.Identity != r.file.Stamp.Identity || r.record.Stamp.Modified == 0 ||
		r.file.Link != "" && r.file.Link != r.record.Link {
		r.record.Repeating = false
		r.file.Describe(r.record)
		s.ledger.Put(r.record)
		s.ledger.Index(r.record)
	}
}

// openFile is [session.open], and sees that a compressed file is read to its checksum before any of its words is stored.
// A large one is checked on another core while it is tallied, with nothing else in the batch.
func (s *session) openFile(r *reading, resume *wordlist.Position, hold bool) error {
	err := s.open(r, resume, hold)
	switch {
	case err != nil || !r.file.IsCompressed():
		return err
	case r.file.InMemory() || resume != nil || r.patient:
		return r.file.Verify()
	}
	if err := s.flush(); err != nil {
		return err
	}
	r.verified = make(chan error, 1)
	go func(done chan<- error) { done <- r.file.Verify() }(r.verified)
	return nil
}

// readFile tallies the rest of a file.
func (s *session) readFile(r *reading) error {
	err := s.read(r)
	if damage := r.verify(); damage != nil || errors.Is(err, text.ErrDamaged) {
		s.discard()
		return cmp.Or(damage, err)
	}
	if err == nil && r.record.Repeating {
		s.touch(r)
	}
	return err
}
