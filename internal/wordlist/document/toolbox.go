package document

import (
	"bytes"

	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/learners/fsa"
)

// IsToolbox reports whether an input opens as a database in SIL's Standard Format does: with Toolbox's own header, or
// with a lexeme field, or with lines that mostly start with markers.
func IsToolbox(opening []byte) bool {
	const examined = 16 // lines
	const reach = 1024  // bytes, within which the first marker stands
	if bytes.IndexByte(opening[:min(len(opening), reach)], '\\') < 0 {
		return false
	}
	lines, marked := 0, 0
	for line := range bytes.Lines(opening) {
		line = text.Trim(bytes.TrimSuffix(line, []byte{'\n'}))
		if len(line) == 0 {
			continue
		}
		marker, value := text.CutBlank(line)
		switch {
		case string(marker) == `\_sh`, string(marker) == `\lx` && bytes.IndexByte(value, '\t') < 0 && !isCount(value):
			return true
		case isMarker(marker) && bytes.IndexByte(line, '\t') < 0:
			marked++
		}
		lines++
		if lines == examined {
			break
		}
	}
	return marked >= 2 && 3*marked >= 2*lines
}

func isCount(value []byte) bool { return len(value) > 0 && len(bytes.Trim(value, "0123456789.")) == 0 }

func isMarker(token []byte) bool {
	return len(token) > 1 && token[0] == '\\' && (token[1]|0x20)-'a' < 26 && bytes.IndexByte(token[1:], '\\') < 0
}

// ReadToolbox reads Standard Format: a field starts with a backslash and its marker at the start of a line, and goes on
// until the next does. A record starts at each lx field or, if there is none, at each field of the first kind.
// The fields are named by their markers.
func ReadToolbox(b *fsa.Budget, data []byte) (*Records, error) {
	r := &Records{budget: b}
	var recordMarker []byte
	if bytes.HasPrefix(data, []byte(`\lx `)) || bytes.Contains(data, []byte("\n\\lx ")) {
		recordMarker = []byte("lx")
	}
	number, started := 0, false
	for line := range bytes.Lines(data) {
		number++
		line = text.Trim(bytes.TrimSuffix(line, []byte{'\n'}))
		if len(line) == 0 {
			continue
		}
		if line[0] != '\\' {
			if started {
				r.extend([]byte{' '})
				r.extend(line)
			}
			continue
		}
		marker, value := text.CutBlank(line[1:])
		if recordMarker == nil && !bytes.HasPrefix(marker, []byte{'_'}) {
			recordMarker = marker
		}
		if bytes.Equal(marker, recordMarker) {
			r.close()
			started = true
		}
		if started {
			if err := r.add(marker, number, value); err != nil {
				return nil, err
			}
		}
	}
	r.close()
	return r, nil
}
