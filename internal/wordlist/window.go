package wordlist

import (
	"bytes"
	"io"
	"time"
)

// windowSize is how much of an input is examined. It holds a hundred thousand words of one segment.
const windowSize = 1 << 20

// longOpening is how many lines a quiet pipe must give to be read in spite of a doubt, or refused for it.
const longOpening = 4 * firstRows

// recognise settles the layout from the input's opening, and passes the rows that stand before the first record.
func (r *Reader) recognise() error {
	found, err := r.examine(&r.options, &r.setting)
	r.evidence = found.evidence
	if err == errNoRecords && len(r.source.text) <= windowSize && found.records == nil {
		r.layout = found.layout
		return nil
	}
	if err != nil && err != errNoRecords {
		return err
	}
	if err == errNoRecords {
		found.layout = Layout{Format: formatList, Spacing: Unspaced, Document: found.layout.Document}
	}
	r.layout, r.recognised = found.layout, true
	if found.records != nil {
		r.useRecords(found.records)
	}
	r.pass(found.start)
	return nil
}

// pass takes n bytes that hold nothing to hand out.
func (r *Reader) pass(n int) {
	if n > 0 {
		passed, buffer := r.source.take(n)
		r.passed.pass(passed)
		buffer.release()
	}
}

// examine reads the opening and recognises its layout. From a pipe it may need less than the whole window.
func (r *Reader) examine(o *Options, s *Setting) (finding, error) {
	in := &r.source
	if in.pipe != nil && s.Query && !o.Text {
		if found, settled, err := r.examineFirstLines(o, s); settled {
			return found, err
		}
	}
	var deadline <-chan time.Time
	for patient := true; ; {
		if !r.hasWindow() && !in.fill(deadline) {
			patient = false
		}
		if deadline == nil && s.Patience > 0 && in.pipe != nil {
			deadline = time.After(s.Patience)
		}
		final := r.hasWindow() || o.Text
		if patient && !final {
			continue
		}
		found, err := r.examineText(len(in.text), o, s)
		// A quiet pipe is read before its end only if more lines could not change how, nor settle a doubt.
		sure := !found.tentative && !found.doubted || bytes.Count(in.text, newline) >= longOpening
		if final || found.records != nil || sure && err != errNoRecords {
			return found, err
		}
	}
}

func (r *Reader) hasWindow() bool { return r.source.err != nil || len(r.source.text) > windowSize }

// examineFirstLines recognises queries from a pipe by as few lines as will do, however many have arrived. So a program
// that writes one word gets its answer at once, and gets the same one if it writes them all.
func (r *Reader) examineFirstLines(o *Options, s *Setting) (found finding, settled bool, err error) {
	in := &r.source
	var deadline <-chan time.Time // for a refusal, which more lines might avert
	for end, rows := 0, 0; rows < firstRows; {
		n := bytes.IndexByte(in.text[end:], '\n') + 1
		if in.compressed || n == 0 && r.hasWindow() {
			break
		}
		if n == 0 && !in.fill(deadline) {
			return found, true, err
		}
		line := bytes.TrimSpace(in.text[end : end+n])
		end += n
		if len(line) == 0 || new(shaper).isComment(line) && line[0] != '#' {
			continue
		}
		rows++
		found, err = r.examineText(end, o, s)
		if found.doubted && found.records == nil && s.Patience > 0 {
			deadline = time.After(s.Patience)
		} else if err != errNoRecords {
			return found, true, err
		}
	}
	return found, false, nil
}

// examineText recognises the whole lines among the first n bytes, or else the document that they start.
func (r *Reader) examineText(n int, o *Options, s *Setting) (found finding, err error) {
	in := &r.source
	subject := subject{name: r.name, text: in.text[:n], whole: in.err == io.EOF && n == len(in.text)}
	if more := n < len(in.text) || !r.hasWindow(); more && !o.Text && mayOpenDocument(subject.text, s) {
		return found, errNoRecords
	}
	if format, ok := documentIn(subject.text, o); ok {
		data, err := r.readWhole()
		if err != nil {
			return found, err
		}
		return r.examineDocument(format, data, o, s)
	}
	if err := checkText(subject.text); err != nil {
		return found, err
	}
	if !subject.whole || s.HoldUnfinished {
		subject.text = subject.text[:wholeLines(subject.text)]
	}
	if end := bytes.IndexByte(subject.text[min(len(subject.text), windowSize):], '\n'); end >= 0 {
		subject.text, subject.whole = subject.text[:windowSize+end+1], false
	}
	found, err = recognise(&subject, o, s)
	if err != nil && in.err != nil && in.err != io.EOF {
		return found, in.err
	}
	return found, err
}
