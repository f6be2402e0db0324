package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/db/internal/source"
	"github.com/phonodb/phonodb/db/internal/store"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
)

// Sync makes the database hold just what the inputs say now, in one commit or not at all.
func Sync(ctx context.Context, file store.File, memory int64, inputs []Input, o Options) (*Report, error) {
	report := &Report{}
	targets, folders, err := expand(inputs)
	if errors.Is(err, fs.ErrNotExist) {
		return report, advice.Errorf("%w, or if it was deleted, take its words back with %s", err, advice.Run("Undo", "FILE"))
	} else if err != nil {
		return report, err
	}
	if i := slices.IndexFunc(targets, func(t target) bool { return t.path == "" }); i >= 0 {
		return report, fmt.Errorf(
			"%s can be read only once, so there is no telling what it said before; name a file",
			targets[i].Name,
		)
	}
	s, err := newSession(ctx, file, memory, o, report)
	if err != nil {
		return report, err
	}
	y := &syncing{session: s, old: map[*codec.File]bool{}, wasAt: map[string]*codec.File{}, left: map[string]int{}}
	y.noteOld(targets, folders)
	err = fsa.WithinContext(ctx, memory, func(b *fsa.Budget) error {
		s.atOnce = b
		return s.each(targets, func(r *reading, _ target) error { return y.syncFile(r) })
	})
	if err != nil {
		return report, s.finish(err)
	}
	if len(folders) > 0 {
		y.noteLeftBehind()
	}
	y.removeOld()
	s.atOnce = nil
	return report, s.finish(s.close(nil))
}

// syncing is a session that replaces sources.
type syncing struct {
	*session
	// old holds the sources that go unless one of the files turns out to hold them.
	old map[*codec.File]bool
	// wasAt holds the source that each file's path had, or its link's.
	wasAt map[string]*codec.File
	// left counts the files that have been moved out of each folder.
	left map[string]int
}

func (y *syncing) noteOld(targets []target, folders []string) {
	byLink := map[string]*codec.File{}
	for _, s := range y.ledger.All() {
		path := cmp.Or(s.Link, s.Path)
		byLink[s.Link] = s
		if s.Piped || !slices.ContainsFunc(folders, func(folder string) bool { return source.IsUnder(path, folder) }) {
			continue
		}
		// A hidden file that was fed by name is not among the folder's files, and stays for as long as it exists.
		if _, err := os.Stat(path); err != nil || s.Displaced {
			y.old[s] = true
		}
	}
	delete(byLink, "")
	for _, t := range targets {
		for _, s := range []*codec.File{byLink[t.link], y.ledger.At(t.path)} {
			if s != nil {
				y.old[s], y.wasAt[t.path] = true, s
			}
		}
	}
}

// syncFile makes the database hold what one file says. If that cannot be read, the file's old words stay.
func (y *syncing) syncFile(r *reading) error {
	err := y.readOrReplace(r)
	if err != nil {
		delete(y.old, y.wasAt[r.file.Path])
	}
	return err
}

// identify is [source.Ledger.Identify], but first takes back the lost sources that the file has been edited from.
func (y *syncing) identify(f *source.File) (verdict source.Verdict, lost *codec.File, err error) {
	for {
		verdict, err = y.ledger.Identify(f, false)
		if err != nil || verdict.Relation != source.Changed || y.ledger.At(f.Path) == verdict.Source {
			return verdict, lost, err
		}
		lost = verdict.Source
		y.remove(lost)
	}
}

func (y *syncing) readOrReplace(r *reading) error {
	verdict, lost, err := y.identify(r.file)
	if err != nil {
		return err
	}
	s := verdict.Source
	if s != nil && verdict.FedAs != r.file.Path {
		y.left[filepath.Dir(verdict.FedAs)]++
	}
	if verdict.Relation == source.Copied && (!y.old[s] || y.ledger.At(s.Path) == s && s.Path != r.file.Path) {
		return y.readOn(r, verdict, false)
	}
	if verdict.Relation == source.Continued && !s.Altered && !s.Outrun && !s.Untallied && lost == nil {
		err := y.readOn(r, verdict, false)
		_, otherOptions := errors.AsType[*wordlist.OptionsError](err)
		if !otherOptions && !errors.Is(err, wordlist.ErrChanged) {
			delete(y.old, s)
			return err
		}
	}
	*r.report = FileReport{Reading: Reading{Input: r.Name}, Outcome: Read}
	earlier := cmp.Or(s, lost)
	if before := y.wasAt[r.file.Path]; earlier == nil && y.old[before] && !y.isRotated(before) {
		earlier = before
	}
	if earlier == nil {
		return y.readAnew(r, false)
	}
	r.report.Outcome, r.report.FedAs = Replaced, cmp.Or(lost, earlier).Path
	if err := y.readAs(r, earlier); err != nil {
		return err
	}
	y.remove(earlier)
	return nil
}

// readAs reads a file as a new source, in the ways that an earlier one was read unless it has options of its own.
func (y *syncing) readAs(r *reading, earlier *codec.File) error {
	var others []wordlist.Options
	if r.stated() == (wordlist.Options{}) {
		others = earlier.Readings
	}
	r.Layout = wordlist.Restated(earlier.Position, r.Layout)
	err := y.readAnew(r, false)
	for i := 0; i < len(others) && err == nil; i++ {
		r.Layout = others[i]
		err = y.repeat(r, r.record)
	}
	return err
}

// isRotated reports whether a source has left its path as a log does, and lives on in a rotation.
func (y *syncing) isRotated(s *codec.File) bool {
	return s.Link == "" && (y.ledger.FollowRotation(s) || source.MayBeRotation(s.Path) && y.ledger.IsAtHome(s))
}

func (y *syncing) remove(s *codec.File) {
	if y.ledger.Has(s) {
		y.next.doomed = append(y.next.doomed, y.ledger.Delete(s)...)
	}
	delete(y.old, s)
}

// noteLeftBehind dooms the sources of a folder that was renamed, if they have not turned up under its new name.
// A folder was renamed if it is no more, and at least half of its files have moved.
func (y *syncing) noteLeftBehind() {
	behind := map[string][]*codec.File{}
	for _, s := range y.ledger.All() {
		if folder := filepath.Dir(s.Path); y.left[folder] > 0 {
			behind[folder] = append(behind[folder], s)
		}
	}
	for folder, sources := range behind {
		_, err := os.Stat(folder)
		for i := 0; err != nil && len(sources) <= y.left[folder] && i < len(sources); i++ {
			y.old[sources[i]] = true
		}
	}
}

func (y *syncing) removeOld() {
	for _, s := range y.ledger.All() {
		if y.old[s] && !y.isRotated(s) {
			y.remove(s)
			gone := &FileReport{Reading: Reading{Input: s.Path}, Outcome: Removed, FedBefore: s.Lines()}
			y.report.Files = append(y.report.Files, gone)
		}
	}
}
