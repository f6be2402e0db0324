package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/outfile"
)

// Found is a file to be fed.
type Found struct {
	// Name is what the user calls it, and Path its real path.
	Name, Path string
	// Link is the path of the symbolic link that led to it, if one did.
	Link string
}

// Walk returns the files under a folder with the given real path, in order of name. It follows links to files only.
func Walk(name, path string) (found []Found, err error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	name = strings.TrimSuffix(name, string(filepath.Separator)) + string(filepath.Separator)
	for _, entry := range entries {
		next := Found{Name: name + entry.Name(), Path: filepath.Join(path, entry.Name())}
		switch {
		case isLeftOut(entry.Name()):
		case entry.IsDir():
			below, err := Walk(next.Name, next.Path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			found = append(found, below...)
		case entry.Type().IsRegular():
			found = append(found, next)
		case entry.Type()&fs.ModeSymlink != 0:
			next.Link, next.Path = next.Path, outfile.RealPath(next.Path)
			if _, err := StampOf(next.Path); err == nil {
				found = append(found, next)
			}
		}
	}
	return found, nil
}

// IsUnder reports whether a real path is within a folder.
func IsUnder(path, folder string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator))+string(filepath.Separator))
}

// isLeftOut reports whether a name is that of something hidden, a draft, a backup, or a note about the folder.
func isLeftOut(name string) bool {
	stem := strings.ToUpper(strings.TrimSuffix(name, filepath.Ext(name)))
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{".tmp", ".bak", ".orig"}, filepath.Ext(name)) ||
		slices.Contains([]string{"README", "LICENSE", "LICENCE", "COPYING"}, stem)
}
