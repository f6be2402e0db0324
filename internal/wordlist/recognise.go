package wordlist

import (
	"bytes"
	"errors"
	"slices"
	"sync"
)

// errNoRecords says that the opening holds nothing but blank lines, comments or a header.
var errNoRecords = errors.New("no records")

// support is how well an opening bears a layout out.
type support uint8

const (
	refuted  support = iota
	possible         // nothing speaks against it
	likely           // the rows have its delimiters
	strong           // the rows have its parts, and each part looks as it should
	certain          // the input bears its signature, or the user named it
)

func (s support) String() string {
	return [...]string{"no", "possible", "likely", "very likely", "certain"}[s]
}

// proposal is what a layout makes of an opening.
type proposal struct {
	support support
	reason  string
	layout  Layout
	start   int // where the first record stands
	// err says that the layout fits but cannot be read yet, as when two columns could hold the words.
	err error
	// tentative says that more lines might show these to mean something else.
	tentative bool
}

func against(reason string) proposal { return proposal{reason: reason} }

// Evidence is what one layout made of an input's opening.
type Evidence struct {
	Format string `json:"format"`
	// Support is no, possible, likely, very likely or certain.
	Support string `json:"support"`
	Reason  string `json:"reason"`
	Taken   bool   `json:"taken,omitempty"`
}

// subject is what a layout is recognised from: the opening of some lines, or a whole document.
type subject struct {
	name  string
	text  []byte
	whole bool
	// document is nil unless the text is one.
	document *parsedDocument
}

// finding is the layout of a subject.
type finding struct {
	proposal
	evidence []Evidence
	// doubted says that the subject was refused for a reason that more lines might remove.
	doubted bool
	// records are those of a document.
	records *converted
}

// recogniser holds the memory of a recognition, which the next one uses again.
type recogniser struct {
	opening
	trier trier
	// doubted is the row of the window that a refusal is about, or 0.
	doubted int
}

var recognisers = sync.Pool{New: func() any { return new(recogniser) }}

// recognise returns the layout of a subject, or a refusal with the options that would read it.
func recognise(in *subject, o *Options, s *Setting) (finding, error) {
	r := recognisers.Get().(*recogniser)
	defer recognisers.Put(r)
	found, t, err := r.find(in, o, s, false)
	if d, ok := errors.AsType[*doubt](err); ok {
		r.doubted, found.doubted = t.faultLine, true
		err = r.refuse(in, o, s, d, err)
	}
	return found, err
}

// find chooses a layout and puts it to every line of the opening. If thorough, it always does, and notes the words.
func (r *recogniser) find(in *subject, o *Options, s *Setting, thorough bool) (found finding, t trial, err error) {
	r.Options, r.Setting, r.window, r.whole, r.unquoted = o, s, in.text, in.whole, false
	r.known, r.knownLen = r.Alphabet, r.Alphabet.Len()
	if in.document != nil {
		found, err = r.findInDocument(in.document)
	} else {
		r.read()
		found, err = r.choose()
	}
	if err != nil {
		return found, t, err
	}
	l := &found.layout
	if !thorough && (s.Query || l.Literal || l.Format == formatText) {
		return found, t, nil
	}
	t = r.try(&found.proposal, thorough)
	err = r.judge(&t, &found.proposal, in.name)
	if fault, ok := errors.AsType[*LineError](err); ok && found.records != nil {
		fault.Line = found.records.lineOf(fault.Line)
	}
	return found, t, err
}

// choose asks each layout for its evidence, and takes the best if it is clearly best.
func (r *recogniser) choose() (found finding, err error) {
	if (len(r.rows) == 0 || len(r.rows) == 1 && r.Header) && !r.Text {
		found.layout, found.start = Layout{Format: formatList}, len(r.window)
		return found, errNoRecords
	}
	formats := lineFormats()
	for i := range formats {
		f := &formats[i]
		if !r.admits(f) || f.most < found.support && !r.Explain {
			continue
		}
		r.outdone = found.support >= strong && !r.Explain
		p := f.propose(&r.opening)
		if r.Explain {
			found.evidence = append(found.evidence, r.evidenceOf(f, &p))
		}
		switch {
		case p.support > found.support:
			found.proposal = p
		case p.support == found.support && p.support > refuted:
			found.proposal = r.breakTie(found.proposal, p)
		}
	}
	l := &found.layout
	l.Preamble = bytes.Count(r.window[:found.start], newline)
	for i := range found.evidence {
		found.evidence[i].Taken = found.evidence[i].Format == l.Format
	}
	if found.support == refuted {
		return found, doubtf("it is not in the layout %s", r.Format)
	}
	return found, found.err
}

// admits reports whether the options leave room for a layout. The formats spaced and unspaced say only how words are
// written, so they leave room for a table. So does any layout of two columns, once a column is named.
func (r *recogniser) admits(f *lineFormat) bool {
	name := f.names[0]
	switch r.Format {
	case "":
		return (name == formatText) == r.Text
	case formatSpaced, formatUnspaced:
		return name == formatCSV || name == formatList || name == formatCounts || name == formatJSONLines
	case formatCounts, formatWikiPron, formatIPADict, formatMFA:
		if r.delimiter != 0 && (r.statesColumns() || r.Format == formatCounts || r.mayHaveHeader()) {
			return name == formatCSV
		}
	}
	return slices.Contains(f.names, r.Format)
}

func (r *recogniser) evidenceOf(f *lineFormat, p *proposal) Evidence {
	e := Evidence{Format: p.layout.Format, Support: p.support.String(), Reason: p.reason}
	if e.Format == "" {
		e.Format = f.names[0]
	}
	return e
}

// breakTie takes one of two layouts with the same support, if the other is contradicted or gives the same words.
func (r *recogniser) breakTie(x, y proposal) proposal {
	if x.err != nil || y.err != nil {
		x.err = errors.Join(x.err, y.err)
		return x
	}
	tx, ty := r.try(&x, true), r.try(&y, true)
	switch {
	case ty.doubts == 0 && tx.doubts > 0:
		return y
	case ty.doubts == 0 && tx.digest != ty.digest:
		x.err = doubtf("it can be read as %s or as %s", x.layout.Format, y.layout.Format).
			or(Options{Format: x.layout.Format}, Options{Format: y.layout.Format})
	}
	return x
}
