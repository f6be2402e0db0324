package source

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/phonodb/phonodb/codec"
)

// uncompressed returns a file's name without the ending of a compressed one.
func uncompressed(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ".gz"), ".zst")
}

// PlainName returns the name of the file at a path, as it would be uncompressed.
func PlainName(path string) string { return uncompressed(filepath.Base(path)) }

var (
	// A number or a date. logrotate adds .backup to a log that was begun between its renaming one and creating the next.
	rotationSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([._-]\d\w*)+(\.backup)?$`) })
	innerNumber    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+)\.\d+(\.\pL+)$`) })
)

// logNames returns the names of the logs that a file is named as a rotation of, as a.log.1, a.log.2.gz, a.1.log and
// a.log-20270104 are of a.log.
func logNames(path string) (logs []string) {
	name := PlainName(path)
	for i := 1; i+1 < len(name); i++ {
		if !strings.ContainsRune("._-", rune(name[i])) || name[i+1] < '0' || name[i+1] > '9' {
			continue
		}
		if rotationSuffix().MatchString(name[i:]) {
			logs = append(logs, name[:i])
		} else if parts := innerNumber().FindStringSubmatch(name); parts != nil && len(parts[1]) == i {
			logs = append(logs, parts[1]+parts[2])
		}
	}
	return logs
}

// MayBeRotation reports whether a file is named as the rotations of logs are.
func MayBeRotation(path string) bool { return len(logNames(path)) > 0 }

// logsOf returns the names of the logs that a source is a generation of. A number in its name does not make it one,
// unless there is such a log: part-002 is no rotation of part-001.
func logsOf(s *codec.File) []string {
	isKnown := func(log string) bool {
		if log == filepath.Base(s.FirstPath) {
			return true
		}
		_, err := os.Lstat(filepath.Join(filepath.Dir(s.Path), log))
		return err == nil
	}
	return append(slices.DeleteFunc(logNames(s.Path), func(log string) bool { return !isKnown(log) }), PlainName(s.Path))
}

// isRotationOf reports whether rotating or compressing a source could have taken it to a path.
func isRotationOf(path string, s *codec.File) bool {
	before, after := PlainName(s.Path), PlainName(path)
	if before == after {
		return path != s.Path && uncompressed(path) == s.Path
	}
	logs := logNames(path)
	if len(logs) == 0 || len(before) > len(after) || len(before) == len(after) && before > after {
		return false
	}
	return slices.ContainsFunc(logsOf(s), func(log string) bool { return slices.Contains(logs, log) })
}

// IsUnfinishedCopy reports whether a file is named as a rotation of another that is still there, and holds nothing but
// that one's beginning. So it is between the two steps of copying and truncating a log, or of compressing and removing
// one. It also says whether it holds so few lines that two files might agree in them by chance.
func (f *File) IsUnfinishedCopy(encoding string) (isCopy, isShort bool) {
	paths, folder := []string{uncompressed(f.Path)}, filepath.Dir(f.Path)
	for _, log := range logNames(f.Path) {
		paths = append(paths, filepath.Join(folder, log), filepath.Join(filepath.Dir(folder), log))
	}
	for _, path := range paths {
		if path == f.Path {
			continue
		}
		original, err := Open(path, path)
		if err != nil {
			continue
		}
		isCopy = f.isBeginningOf(original, encoding)
		original.Close()
		if isCopy {
			return true, len(f.prints[encoding].opening) < enoughLines
		}
	}
	return false, false
}

func (f *File) isBeginningOf(longer *File, encoding string) bool {
	own, err1 := f.print(encoding)
	other, err2 := longer.print(encoding)
	if err1 != nil || err2 != nil || !hasPrefix(other.opening, own.opening) {
		return false
	}
	whole, err := f.extent(encoding)
	if err != nil {
		return false
	}
	begins, _ := longer.begins(whole, encoding)
	return begins
}

func hasPrefix(lines, prefix []uint32) bool {
	return len(lines) >= len(prefix) && slices.Equal(lines[:len(prefix)], prefix)
}
