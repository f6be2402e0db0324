package wordlist

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/phonodb/phonodb/internal/text"
	"github.com/phonodb/phonodb/internal/wordlist/document"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/zeebo/xxh3"
)

// documentFormat is a kind of input that is read as a whole, and converted to the rows of a table.
type documentFormat struct {
	name, title string
	part        string // what the option Column names in it
	// opens reports whether an input starts with its signature.
	opens func(opening []byte) bool
	// parse reads its syntax, once. What it returns may then be asked for several readings.
	parse func(b *fsa.Budget, data []byte) (converter, error)
}

// converter turns a document into rows as the opening's options say, and proposes their layout. It leaves the rows in
// the opening's window.
type converter func(o *opening, out *converted) proposal

// documentFormats is the table of documents. See also [lineFormats].
func documentFormats() [6]documentFormat {
	return [...]documentFormat{
		{documentWorkbook, "Excel workbook", "column ", text.IsZip, parseWorkbook},
		{"textgrid", "TextGrid", "tier ", document.IsPraat, parseTextGrid},
		{"lift", "LIFT", "", document.IsLIFT, parseLIFT},
		{"pls", "PLS", "", document.IsPLS, parsePLS},
		{"json", "JSON", "", opensJSONDocument, parseJSON},
		{"toolbox", "Toolbox", `\`, document.IsToolbox, parseToolbox},
	}
}

func documentNamed(name string) (documentFormat, bool) {
	for _, d := range documentFormats() {
		if d.name == name {
			return d, true
		}
	}
	return documentFormat{}, false
}

// documentIn returns the kind of document that an input is named as or, if no layout is named, opens as.
func documentIn(opening []byte, o *Options) (documentFormat, bool) {
	unnamed := o.Format == "" || o.Format == formatSpaced || o.Format == formatUnspaced
	for _, d := range documentFormats() {
		if d.name == o.Format || unnamed && !o.Text && d.opens(opening) {
			return d, true
		}
	}
	return documentFormat{}, false
}

// parsedDocument is a document whose syntax has been read.
type parsedDocument struct {
	format  documentFormat
	budget  *fsa.Budget
	convert converter
}

// converted is a document as rows, with a tab between cells.
type converted struct {
	budget *fsa.Budget
	text   []byte
	lines  []int32 // where each row stands in the document
	// The document's own length, checksum and number of lines.
	size      int64
	sum       uint64
	lineCount int
}

// add appends a row. Any white space within a cell becomes one space.
func (c *converted) add(line int, cells ...[]byte) {
	c.budget.Check()
	for i, cell := range cells {
		if bytes.ContainsAny(cell, "\t\n\r") {
			cell = bytes.Join(bytes.Fields(cell), space)
		}
		c.text = append(fsa.Grow(c.budget, c.text, len(cell)+1), text.Trim(cell)...)
		if i+1 < len(cells) {
			c.text = append(c.text, '\t')
		}
	}
	c.text, c.lines = fsa.Push(c.budget, c.text, '\n'), fsa.Push(c.budget, c.lines, int32(line))
}

// full reports whether the rows have passed the limit on a document, as those of one that repeats a long text can.
func (c *converted) full() bool { return len(c.text) > document.MaxBytes }

var errLargeDocument = fmt.Errorf("it holds over %d MiB, which is the most for a file that is read as a whole; "+
	"split it, or save it as a table", document.MaxBytes>>20)

// lineOf returns the document's line for a row, counting both from 1.
func (c *converted) lineOf(row int) int { return int(c.lines[row-1]) }

// window makes the first rows the opening's window.
func (c *converted) window(o *opening) {
	o.window, o.whole = c.text, len(c.text) <= windowSize
	if !o.whole {
		o.window = c.text[:windowSize+lineLength(c.text[windowSize:])]
	}
}

// findInDocument converts a document as the options say.
func (r *recogniser) findInDocument(d *parsedDocument) (found finding, err error) {
	found.records = &converted{budget: d.budget}
	found.proposal = d.convert(&r.opening, found.records)
	found.layout.Document = d.format.name
	if r.Explain {
		found.evidence = []Evidence{{d.format.name, certain.String(), "it starts as that kind of file does", true}}
	}
	if found.records.full() {
		return found, errLargeDocument
	}
	return found, found.err
}

// readWhole reads the rest of the input into memory that is charged to the budget.
func (r *Reader) readWhole() ([]byte, error) {
	in := &r.source
	var data []byte
	for {
		data = append(fsa.Grow(r.budget, data, len(in.text)), in.text...)
		in.text = in.text[:0]
		switch {
		case len(data) > document.MaxBytes:
			return nil, errLargeDocument
		case in.err == io.EOF:
			in.text, in.buffer = data, nil
			return data, nil
		case in.err != nil:
			return nil, in.err
		}
		in.fill(nil)
	}
}

// examineDocument parses the whole input as a document, and recognises its words.
func (r *Reader) examineDocument(format documentFormat, data []byte, o *Options, s *Setting) (found finding, err error) {
	convert, err := format.parse(r.budget, data)
	if fault, ok := errors.AsType[*document.Error](err); ok {
		return found, &LineError{r.name, fault.Line, cmp.Or(checkLine(data, fault.Line), err)}
	}
	if err != nil {
		return found, err
	}
	found, err = recognise(&subject{name: r.name, document: &parsedDocument{format, r.budget, convert}}, o, s)
	c := found.records
	c.size, c.sum, c.lineCount = int64(len(data)), xxh3.Hash(data), bytes.Count(data, newline)
	if text.IsZip(data) && len(c.lines) > 0 {
		c.lineCount = c.lineOf(len(c.lines))
	} else if !bytes.HasSuffix(data, newline) {
		c.lineCount++
	}
	return found, err
}

// checkLine refuses a line of a text, by its number, if it is not UTF-8.
func checkLine(data []byte, number int) error {
	for line, record := range records(data, 1, &Layout{}) {
		if line == number {
			return checkUTF8(record)
		}
	}
	return nil
}

// useRecords makes a document's rows the text that the reader hands out.
func (r *Reader) useRecords(c *converted) {
	r.document, r.source.text, r.source.buffer = c, c.text, nil
}

// mayOpenDocument reports whether the first lines are too few to tell the kind of JSON or XML that they may start.
func mayOpenDocument(opening []byte, s *Setting) bool {
	if root, isXML := document.XMLRoot(opening); isXML {
		return root == ""
	}
	if len(bytes.TrimLeft(opening, "[{ \t\n")) > 0 {
		oneLine := lineLength(opening)+1 >= len(opening)
		return oneLine && opensJSONDocument(opening) // More lines would make it JSON Lines.
	}
	first, _ := text.CutBlank(bytes.TrimSpace(opening[:lineLength(opening)]))
	_, known := s.Alphabet.Lookup(string(first))
	return len(first) > 0 && !known
}
