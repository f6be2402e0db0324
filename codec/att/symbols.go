package att

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/phonodb/phonodb/codec/internal/arcs"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Symbols is an OpenFst symbol table, in which number 0 is epsilon.
type Symbols struct {
	name            string
	numbers, labels map[string]string // each by the other
}

// ReadSymbols reads lines of a label and its number. Errors begin with the given name.
func ReadSymbols(r io.Reader, name string) (*Symbols, error) {
	t := &Symbols{name, map[string]string{}, map[string]string{}}
	return t, arcs.EachLine(r, name, func(line int, text []byte) error {
		f := bytes.Fields(text)
		if entry := len(f) == 2 && isDigits(f[1]); len(f) == 0 || !entry && line == 1 { // a blank row or a title
			return nil
		} else if !entry {
			return errors.New("a line of a symbol table is a label and its number, with a tab or a space between them")
		}
		label, number := phone.Normalize(f[0]), string(f[1])
		if earlier, taken := t.labels[number]; taken && earlier != label {
			return fmt.Errorf("%s and %s both have the number %s; give each its own", earlier, label, number)
		}
		t.numbers[label], t.labels[number] = number, label
		return nil
	})
}

// admit lets a label through as it is, if the table has it by name or by number.
func (t *Symbols) admit(label string) (string, error) {
	if label = phone.Normalize([]byte(label)); t.numbers[label] != "" || t.labels[label] != "" {
		return label, nil
	}
	if arcs.IsEpsilon(label) {
		return "", nil
	}
	return "", fmt.Errorf("the label %s is not in %s; add it there, or leave out --symbols", label, t.name)
}

// apply turns an acceptor's labels into segments. They are names if they can all be, and otherwise numbers.
func (t *Symbols) apply(
	b *fsa.Budget, name string, a *fsa.Explicit, labels *phone.Alphabet,
) (_ *fsa.Explicit, segments *phone.Alphabet, err error) {
	numbered := slices.IndexFunc(labels.Names(), func(label string) bool { return t.numbers[label] == "" })
	segments, image := phone.NewAlphabet(), slices.Repeat([]fsa.Symbol{fsa.Epsilon}, labels.Len())
	for s, label := range labels.Names() {
		if numbered >= 0 && t.labels[label] == "" {
			return nil, nil, fmt.Errorf("%s: %s is a name in %s and %s a number; write all labels one way",
				name, label, t.name, labels.Names()[numbered])
		} else if numbered >= 0 {
			label = t.labels[label]
		}
		if t.numbers[label] == "0" {
			continue
		}
		if label, err = segmentOf(label); label != "" {
			image[s], err = arcs.Intern(segments, label)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", t.name, err)
		}
	}
	if segments.Len() < labels.Len() {
		a = fsa.Image(b, a, image)
	}
	return a, segments, nil
}

// WriteSymbols writes the table with which OpenFst reads what [Write] writes. It lists the whole alphabet, so that the
// acceptors of one database can be combined.
func WriteSymbols(w io.Writer, alphabet *phone.Alphabet) error {
	out := arcs.NewWriter(w)
	out.WriteString("<eps>\t0\n")
	for s, segment := range alphabet.Names() {
		if checkSegment(segment) == nil {
			fmt.Fprintf(out, "%s\t%d\n", segment, s+1)
		}
	}
	return out.Flush()
}
