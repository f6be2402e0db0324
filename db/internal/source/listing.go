package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/phonodb/phonodb/codec"
)

// listing is what a folder held when it was read.
type listing struct {
	files, folders []string
	// rotations holds the files under the names of the logs that they may be rotated or compressed from.
	rotations map[string][]string
	// modified is the folder's time, or zero if that was too recent to tell of every later change.
	modified time.Time
}

// list returns a folder's listing, which is that of the last pass if the folder has not changed since.
func (l *Ledger) list(folder string) *listing {
	if l.disk.listings[folder] != nil {
		return l.disk.listings[folder]
	}
	found := l.listed[folder]
	info, err := os.Stat(folder)
	if found == nil || err != nil || !found.modified.Equal(info.ModTime()) {
		found = newListing(folder)
	}
	if err == nil && time.Since(info.ModTime()) > 2*time.Second {
		found.modified = info.ModTime()
	}
	l.disk.listings = put(l.disk.listings, folder, found)
	return found
}

func newListing(folder string) *listing {
	found := &listing{rotations: map[string][]string{}}
	entries, _ := os.ReadDir(folder) // What cannot be listed has nothing to be found.
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		if entry.IsDir() && !strings.HasPrefix(name, ".") {
			found.folders = append(found.folders, path)
		}
		if !entry.Type().IsRegular() {
			continue
		}
		found.files = append(found.files, path)
		logs := logNames(name)
		if uncompressed(name) != name {
			logs = append(logs, uncompressed(name))
		}
		for _, log := range logs {
			found.rotations[log] = append(found.rotations[log], path)
		}
	}
	return found
}

// mostSubfolders is how many folders may stand beside a log, for its old generations to be looked for in them.
const mostSubfolders = 64

// Rotations returns the files that are named as rotations of a log: beside it, or in a folder beside it that has no
// such log of its own.
func (l *Ledger) Rotations(log string) []string {
	name, home := filepath.Base(log), l.list(filepath.Dir(log))
	found := slices.Clone(home.rotations[name])
	for i := 0; i < len(home.folders) && len(home.folders) <= mostSubfolders; i++ {
		below := l.list(home.folders[i])
		if _, hasOwn := slices.BinarySearch(below.files, filepath.Join(home.folders[i], name)); !hasOwn {
			found = append(found, below.rotations[name]...)
		}
	}
	return found
}

// rotationsOf returns the files that a source may have been rotated or compressed to, the file itself first.
func (l *Ledger) rotationsOf(s *codec.File) []string {
	paths := l.renamedByRotation(s)
	for _, log := range logsOf(s) {
		paths = append(paths, l.Rotations(filepath.Join(filepath.Dir(s.Path), log))...)
	}
	return paths
}

// renamedByRotation is [Ledger.withIdentity], if the name that the file has now is that of a rotation.
func (l *Ledger) renamedByRotation(s *codec.File) []string {
	return slices.DeleteFunc(l.withIdentity(s), func(path string) bool { return !isRotationOf(path, s) })
}

// withIdentity returns the path that a source's file has now, if it is still in its folder.
func (l *Ledger) withIdentity(s *codec.File) []string {
	folder := filepath.Dir(s.Path)
	if s.Stamp.Identity == 0 {
		return nil
	}
	if l.disk.identities[folder] == nil {
		paths := map[uint64]string{}
		for _, path := range l.list(folder).files {
			if stamp, err := StampOf(path); err == nil {
				paths[stamp.Identity] = path
			}
		}
		l.disk.identities = put(l.disk.identities, folder, paths)
	}
	if path, ok := l.disk.identities[folder][s.Stamp.Identity]; ok {
		return []string{path}
	}
	return nil
}
