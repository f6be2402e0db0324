package ingest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/phonodb/phonodb/db/internal/runs"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/grammar"
	"github.com/phonodb/phonodb/internal/outfile"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/phone"
)

// target is one stream or file of the inputs.
type target struct {
	Input
	// path is the real path of a regular file, and otherwise empty.
	path string
	// link is the path of the symbolic link that led to it, if one did.
	link string
	// inFolder is true if it was not named, but found.
	inFolder bool
}

// expand returns the streams and the files of some inputs, and the real paths of the folders among them.
func expand(inputs []Input) (targets []target, folders []string, err error) {
	realFolders := map[string]string{}
	for _, in := range inputs {
		if in.Stream != nil {
			targets = append(targets, target{Input: in})
			continue
		}
		if in.Name, in.Layout, err = wordlist.Locate(in.Name, in.Layout); err != nil {
			return nil, nil, err
		}
		// Thousands of files may be named, so each folder's links are resolved only once.
		folder, name := filepath.Split(in.Name)
		if realFolders[folder] == "" {
			realFolders[folder] = outfile.RealPath(folder)
		}
		path, link := filepath.Join(realFolders[folder], name), ""
		info, err := os.Lstat(in.Name)
		if err == nil && !info.Mode().IsRegular() {
			link, path = path, outfile.RealPath(in.Name)
			info, err = os.Stat(in.Name)
		}
		switch {
		case err != nil:
			return nil, nil, source.CannotRead(in.Name, err)
		case info.IsDir():
			found, err := filesUnder(in, path)
			if err != nil {
				return nil, nil, err
			}
			targets, folders = append(targets, found...), append(folders, path)
		case info.Mode().IsRegular():
			targets = append(targets, target{Input: in, path: path, link: link})
		default:
			targets = append(targets, target{Input: in})
		}
	}
	return targets, folders, nil
}

func filesUnder(folder Input, path string) (targets []target, err error) {
	found, err := source.Walk(folder.Name, path)
	targets = make([]target, 0, len(found))
	for _, file := range found {
		folder.Name = file.Name
		targets = append(targets, target{Input: folder, path: file.Path, link: file.Link, inFolder: true})
	}
	return targets, err
}

// Feed adds what is new in the inputs, and commits as it goes.
func Feed(ctx context.Context, file store.File, memory int64, inputs []Input, o Options) (*Report, error) {
	report := &Report{}
	targets, _, err := expand(inputs)
	if err != nil {
		return report, err
	}
	s, err := newSession(ctx, file, memory, o, report)
	if err != nil {
		return report, err
	}
	// A file may seem changed only because its old self, under another name, has not been come upon yet.
	var doubtful []target
	err = s.each(targets, func(r *reading, t target) error {
		err := s.feedFile(r)
		if errors.Is(err, ErrChanged) && len(targets) > 1 {
			doubtful = append(doubtful, t)
			return errLater
		}
		return err
	})
	if err == nil {
		err = s.each(doubtful, func(r *reading, _ target) error { return s.feedFile(r) })
	}
	return report, s.finish(s.close(err))
}

// errLater takes a file out of one pass, to be reported in another.
var errLater = errors.New("later")

// each reads the targets in turn. It leaves the files to feed.
func (s *session) each(targets []target, feed func(*reading, target) error) error {
	if len(targets) > 1 {
		s.progress.AllFiles = len(targets)
	}
	for i, t := range targets {
		if err := s.ctx.Err(); err != nil {
			return err
		}
		report := &FileReport{Reading: Reading{Input: t.Name}, Outcome: Read}
		s.progress.Files = i
		err := s.one(t, report, feed)
		if err == errLater {
			continue
		}
		s.report.Files = append(s.report.Files, report)
		if err == nil {
			err = s.pace()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// detailedFiles is how many files of one feed have all their first words in the report. The others have one.
const detailedFiles = 10

func (s *session) one(t target, report *FileReport, feed func(*reading, target) error) error {
	if t.path == "" && t.Stream == nil {
		file, err := os.Open(t.Name)
		if err != nil {
			return source.CannotRead(t.Name, err)
		}
		defer file.Close()
		t.Stream = file
	}
	if t.Stream != nil {
		return s.feedStream(t.Input, report)
	}
	file, err := source.Open(t.Name, t.path)
	if t.inFolder && errors.Is(err, fs.ErrNotExist) {
		return errLater // It has gone since the folder was listed.
	} else if err != nil {
		return err
	}
	defer file.Close()
	file.Link = t.link
	if t.inFolder && (file.IsDatabase() || file.Stamp.Size == 0 && s.ledger.At(t.path) == nil) {
		return errLater
	}
	r := &reading{Input: t.Input, report: report, file: file}
	if len(s.report.Files) < detailedFiles {
		r.shown = shownWords
	}
	err = feed(r, t)
	if err != nil && t.inFolder && t.SkipBad && r.reader == nil && isRefusal(err) {
		report.Outcome, report.Faults = Unread, []*LineError{{Name: t.Name, Line: 1, Err: cmp.Or(errors.Unwrap(err), err)}}
		return nil
	}
	return err
}

// isRefusal reports whether an error says only that an input is not a word list that can be read.
func isRefusal(err error) bool {
	_, lost := errors.AsType[errLost](err)
	_, otherOptions := errors.AsType[*wordlist.OptionsError](err)
	return !lost && !otherOptions && err != errLater && !errors.Is(err, ErrChanged) && !errors.Is(err, context.Canceled)
}

// quicklyCounted is the size in bytes of the largest lexicon that is read through just to be counted.
const quicklyCounted = 4 << 20

// finish completes the report of a session that ended with the given error.
func (s *session) finish(cause error) error {
	r := s.report
	if n := len(r.Files); n > 0 {
		words := r.Words
		r.FileReport = *r.Files[n-1]
		r.Words = words
		if n == 1 {
			r.Files = nil
		}
	}
	if r.Gains == nil && r.Words == 0 || errors.Is(cause, store.ErrLocked) {
		return cause
	}
	return cmp.Or(cause, s.committer.file.ViewGraph(func(tx *store.Tx, g *grammar.Graph) error {
		if len(r.NewSegments) > 0 {
			r.LookAlikes = phone.NewAlphabet(g.Lexicon.Segments...).LookAlikes()
		}
		if size, err := runs.Size(tx); err != nil || size > quicklyCounted {
			return err
		}
		words, err := runs.Read(nil, tx)
		r.Distinct = words.Distinct()
		return err
	}))
}
