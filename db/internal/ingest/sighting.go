package ingest

import (
	"errors"
	"io/fs"
	"time"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/internal/wordlist"
)

// sighting is what was last seen of a file.
type sighting struct {
	stamp codec.Stamp
	// first is when it was first seen with that stamp.
	first time.Time
	pass  int
	// settled is true if there is no need to look again until the stamp changes.
	settled bool
	// doubted is true once the file has been found to be new or changed. While a log's files are being renamed one by
	// one, such a verdict may be wrong, so it must be reached twice.
	doubted bool
	// reading is kept for a large file that is growing, so that it need not be read from its start to be known.
	reading *reading
}

// look feeds what is new in a file, if it may have anything new.
func (f *follower) look(t, followed target) (opened bool, err error) {
	stamp, err := source.StampOf(t.path)
	if err != nil {
		return false, nil
	}
	seen := f.seen[t.path]
	if seen == nil {
		seen = &sighting{}
		f.seen[t.path] = seen
	}
	seen.pass = f.pass
	if seen.settled && seen.stamp == stamp {
		return false, nil
	}
	file, err := source.Open(t.Name, t.path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, source.ErrNotRegular) {
		return false, nil
	}
	if err == nil {
		defer file.Close()
		stamp = file.Stamp
	}
	if seen.stamp != stamp || seen.first.IsZero() {
		seen.stamp, seen.first, seen.doubted = stamp, time.Now(), seen.doubted && stamp.Identity == seen.stamp.Identity
	}
	quiet := max(time.Since(seen.first), time.Since(time.Unix(0, stamp.Modified)))
	if err == nil {
		seen.settled = quiet >= settleTime
		isOld := t.path != followed.path && !followed.inFolder && stamp.Modified <= f.since[followed.path]
		file.Link = t.link
		err = f.followFile(t, file, seen, isOld)
	}
	if err == nil {
		return true, nil
	}
	seen.settled, seen.reading = false, nil
	_, isBadLine := errors.AsType[*LineError](err)
	switch {
	case errors.Is(err, source.ErrReplaced), errors.Is(err, wordlist.ErrChanged):
		return true, nil
	case isBadLine || err == errStale || !isRefusal(err) && !errors.Is(err, ErrChanged):
		return true, err
	case time.Since(seen.first) < faultTime && (quiet < faultTime || file == nil || file.IsCompressed()):
		return true, nil
	case t.SkipBad && t.inFolder && isRefusal(err):
		seen.settled = true
		return true, nil
	}
	return true, err
}

func (f *follower) followFile(t target, file *source.File, seen *sighting, isOld bool) error {
	if file.Stamp.Size == 0 || file.IsDatabase() {
		seen.reading = nil
		return nil
	}
	hold := !seen.settled && !file.IsCompressed()
	if r := seen.reading; r != nil && f.ledger.At(t.path) == r.record && r.bytes.MoveTo(file) &&
		(hold || file.EndsInLineEnd()) {
		r.file = file
		return f.read(r)
	}
	seen.reading = nil
	if isCopy, isShort := file.IsUnfinishedCopy(t.Layout.Encoding); isCopy && !f.ledger.IsAt(file) {
		if age := time.Since(seen.first); age < shortCopyTime || !isShort && age < copyTime {
			seen.settled = false
			return nil
		}
	}
	verdict, err := f.ledger.Identify(file, true)
	if err != nil {
		return err
	}
	if verdict.Relation == source.Changed || verdict.Relation == source.New && source.MayBeRotation(t.path) {
		if now, _ := source.StampOf(t.path); !seen.doubted || now.Identity != file.Stamp.Identity {
			seen.doubted, seen.settled = true, false
			return nil
		}
	}
	r := &reading{Input: t.Input, report: &FileReport{Reading: Reading{Input: t.Name}}, file: file, patient: true}
	switch {
	case verdict.Relation == source.Changed && f.isStale():
		return errStale // It may have been synced.
	case verdict.Relation == source.Changed:
		return refuseChanged(t.Name, verdict, t.path)
	case verdict.Relation != source.New:
		err = f.readOn(r, verdict, hold)
	case !isOld:
		err = f.readAnew(r, hold)
	}
	f.report.Skipped += r.report.Skipped
	if err == nil && hold && r.reader != nil && r.reader.CanGrow() && !file.InMemory() && r.record.Tail == nil {
		seen.reading = r
	}
	return err
}
