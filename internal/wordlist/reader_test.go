package wordlist_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/zeebo/xxh3"
	"golang.org/x/text/encoding/unicode"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func TestBytesDoNotMatter(t *testing.T) {
	packer, _ := zstd.NewWriter(nil)
	for _, e := range layouts() {
		if e.options.Encoding != "" || !utf8.ValidString(e.text) {
			continue
		}
		want := read(t, e.text, e.options, wordlist.Setting{})
		crlf := strings.ReplaceAll(e.text, "\n", "\r\n")
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(e.text)
		for i, saved := range []string{
			crlf, strings.ReplaceAll(e.text, "\n", "\r"), "\uFEFF" + e.text, little, big, gzipped(little),
			string(packer.EncodeAll([]byte(e.text), nil)),
		} {
			got := readFrom(t, iotest.OneByteReader(strings.NewReader(saved)), e.options, wordlist.Setting{})
			if got.String() != want.String() || got.end != want.end {
				t.Errorf("form %d of %q gives %q, want %q", i, e.text, got, want)
			}
		}
	}
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestTruncatedGzipGivesWholeLines(t *testing.T) {
	packed := gzipped(numbered("k a t\t%d.5\n", 50000))
	got := readPlain(t, packed[:len(packed)/2])
	last := len(got.words) - 1
	if last < 1000 || got.words[last] != fmt.Sprintf("k a t=%d.5", last) || !strings.Contains(got.faults[0], "cut short") {
		t.Errorf("there are %d words, with faults %v", last+1, got.faults)
	}
}

func TestQuotedRowsAndLongLinesSpanBlocks(t *testing.T) {
	got := readPlain(t, "ipa,note\n"+numbered("ka,\"a\nb %d\nc\"\n", 100000))
	if len(got.words) != 100000 || len(got.faults) > 0 || got.end.Line != 300001 {
		t.Errorf("the table has %d words in %d lines, with faults %.500q", len(got.words), got.end.Line, got.faults)
	}
	got = read(t, strings.Repeat("Kataka, ", 300000), wordlist.Options{Text: true}, wordlist.Setting{})
	if len(got.words) != 300000 || len(slices.Compact(got.words)) != 1 {
		t.Errorf("the text has %d words, with faults %v", len(got.words), got.faults)
	}
}

func TestResumingAtEveryRecord(t *testing.T) {
	for _, e := range layouts() {
		r, err := wordlist.Open(t.Context(), nil, iotest.HalfReader(strings.NewReader(e.text)), "in", e.options, wordlist.Setting{})
		if err != nil {
			t.Fatal(err)
		}
		rest, p := read(t, e.text, e.options, wordlist.Setting{}).words, r.NewParser()
		resume := func(at wordlist.Position) {
			if got := read(t, e.text, wordlist.Options{}, wordlist.Setting{Resume: &at}); got.String() != strings.Join(rest, "|") {
				t.Errorf("%q resumes at byte %d with %q, want %q", e.text, at.Offset, got, rest)
			}
		}
		for b := range blocks(r, new(error)) {
			for _, record := range b.Records() {
				resume(b.Before(record))
				entries, _ := p.Parse(record)
				rest = rest[len(entries):]
			}
			resume(b.End())
		}
		r.Close()
	}
}

func TestResumingAChangedInput(t *testing.T) {
	end := readPlain(t, "k a\nt a").end
	got := read(t, "k a\nt a\nOW1\ncat,\n", wordlist.Options{}, wordlist.Setting{Resume: &end})
	if !strings.HasPrefix(got.String(), "OW1|in:4:") {
		t.Errorf("the grown input gives %q", got)
	}
	for _, text := range []string{"k a\nt a k\n", "k i\nt a", "k a\n"} {
		if _, err := open(t, text, wordlist.Options{}, wordlist.Setting{Resume: &end}); !errors.Is(err, wordlist.ErrChanged) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func open(t *testing.T, text string, o wordlist.Options, s wordlist.Setting) (*wordlist.Reader, error) {
	return wordlist.Open(t.Context(), nil, strings.NewReader(text), "in", o, s)
}

func TestResumingWithOtherOptions(t *testing.T) {
	const table = "word,ipa\ncat,kæt\n"
	for _, c := range []struct {
		text     string
		fed, now wordlist.Options
		refusal  string
	}{
		{text: "k a\n", now: wordlist.Options{Format: "spaced"}},
		{text: "k a\n", now: wordlist.Options{Encoding: "latin1"}},
		{text: table, now: wordlist.Options{Column: "2"}},
		{text: "ka\n", now: wordlist.Options{Format: "spaced"}, refusal: `option Format "spaced" would`},
		{text: "k a\n", now: wordlist.Options{Text: true}, refusal: "option Text would"},
		{text: "cat K AE1 T\n", now: wordlist.Options{Format: "spaced"}, refusal: "fed as CMUdict"},
		{table, wordlist.Options{Column: "ipa"}, wordlist.Options{Column: "word"}, `fed with option Column "ipa"`},
	} {
		end := read(t, c.text, c.fed, wordlist.Setting{}).end
		_, err := open(t, c.text, c.now, wordlist.Setting{Resume: &end})
		_, refused := errors.AsType[*wordlist.OptionsError](err)
		if refused != (c.refusal != "") || errors.Is(err, wordlist.ErrChanged) || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%q, resumed with %+v, gives %v", c.text, c.now, err)
		}
	}
}

func TestUnfinishedLine(t *testing.T) {
	r, _ := open(t, "k a\nt a", wordlist.Options{}, wordlist.Setting{})
	all := slices.Collect(blocks(r, new(error)))
	if len(all) != 2 || all[0].Unfinished() || !all[1].Unfinished() || all[1].Start() != all[0].End() {
		t.Fatalf("there are %d blocks, or the last is not the unfinished line", len(all))
	}
	if end := all[1].End(); end.Offset != 7 || end.Sum != xxh3.HashString("k a\nt a") || end.Line != 2 {
		t.Errorf("the end is %+v", end)
	}
}

func TestFollowingAGrowingFile(t *testing.T) {
	file := new(bytes.Buffer)
	r, err := wordlist.Open(t.Context(), nil, file, "in", wordlist.Options{}, wordlist.Setting{HoldUnfinished: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{
		{"\uFEFFword,cou", ""}, {"nt\r", ""}, {"\nk a,1\rt a", "2:k a,1 "}, {",2\r", "3:t a,2 "}, {"\np a,3\n", "4:p a,3 "},
	} {
		file.WriteString(step[0])
		got := ""
		for b := range blocks(r, &err) {
			for line, record := range b.Records() {
				got += fmt.Sprintf("%d:%s ", line, record)
			}
		}
		if got != step[1] || err != io.EOF {
			t.Errorf("after %q there are %q and %v, want %q", step[0], got, err, step[1])
		}
	}
}

func TestOneParserForManyInputs(t *testing.T) {
	var keys []wordlist.Key
	var p *wordlist.Parser
	for i, c := range [][2]string{{"k a", "k a"}, {"# my list\nt a", "t a"}, {"ta", "t a"}, {"tsa\tts a", "ts a"}} {
		r, _ := open(t, c[0], wordlist.Options{}, wordlist.Setting{})
		if i == 0 {
			p = r.NewParser()
		}
		p.Use(r)
		keys = append(keys, r.Key())
		b, _ := r.Next()
		for _, record := range b.Records() {
			if entries, err := p.Parse(record); err != nil || spell(p.Alphabet(), entries[0]) != c[1] {
				t.Errorf("%q gives %v, %v", record, entries, err)
			}
		}
	}
	if keys[0] != keys[1] || keys[1] == keys[2] || p.Alphabet().Len() != 4 {
		t.Errorf("the keys are %v, and the alphabet %v", keys, p.Alphabet().Names())
	}
}

func TestQuietPipe(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	in, out := io.Pipe()
	defer out.Close()
	go io.WriteString(out, "ma\r")
	r, err := wordlist.Open(ctx, nil, in, "in", wordlist.Options{}, wordlist.Setting{Patience: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if b, _ := r.Next(); b.End().Line != 1 {
		t.Errorf("the first block ends at line %d", b.End().Line)
	}
	_, _ = io.WriteString(out, "\nka\nta\npart")
	_, _ = io.WriteString(out, "ial")
	cancel()
	var records []string
	for b := range blocks(r, &err) {
		for line, record := range b.Records() {
			records = append(records, fmt.Sprint(line, string(record)))
		}
	}
	if !slices.Equal(records, []string{"2ka", "3ta"}) || err != context.Canceled {
		t.Errorf("after cancellation there are %q and %v", records, err)
	}
}

func TestOpenGivesUpOnCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	in, out := io.Pipe()
	defer out.Close()
	time.AfterFunc(time.Millisecond, cancel)
	if _, err := wordlist.Open(ctx, nil, in, "in", wordlist.Options{}, wordlist.Setting{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Open gives %v", err)
	}
}

// trickle delivers a line at a time, and pauses long enough between them for a reader to lose patience.
func trickle(text string) io.Reader {
	in, out := io.Pipe()
	go func() {
		for line := range strings.Lines(text) {
			_, _ = io.WriteString(out, line)
			time.Sleep(2 * time.Millisecond)
		}
		out.Close()
	}()
	return in
}

func TestSlowPipesAreReadAlike(t *testing.T) {
	for _, text := range []string{
		"form\nforte\n", "word\nk a\n", "a\nch\nch a\n", "eu 2\nfeu f 2\npeur p 9 R\nsac s a k\noeil 9 j\n", "# a #\nb #\n",
		"[\n{\"word\": \"suna\"}\n]\n", "<?xml version=\"1.0\"?>\n" + pls("<phoneme>ko</phoneme>"), "2\nsuna/A\nko\n",
		"word,count\nka,2\n", "MNCL\n(\"o\" nil (o))\n", "My word list\n\nkat\n", "a a\nba b a\nko k o\n", "Wort\nk a\nt a\n",
	} {
		want := readPlain(t, text)
		if got := readFrom(t, trickle(text), wordlist.Options{}, wordlist.Setting{Patience: time.Microsecond}); got.String() != want.String() {
			t.Errorf("%q gives %q slowly, and %q at once", text, got, want)
		}
	}
}

func TestFirstQueryIsAnsweredAtOnce(t *testing.T) {
	s := database(wordlist.Spaced, "K AE1 T")
	s.Query, s.Patience = true, time.Hour
	for text, want := range map[string]string{
		"K AE1 T\n": "K AE1 T", "SIL K AE1 T\n": "SIL? K AE1 T", "XYZZY K AE1 T\n": "XYZZY? K AE1 T", "form\n": "f? o? r? m?",
		"cat K AE1 T\n": "K AE1 T", ";;; a remark\nword,count\nT,3\n": "T=3", "at\tAE1 T\n": "AE1 T",
	} {
		in, out := io.Pipe()
		go io.WriteString(out, text)
		r, err := wordlist.Open(t.Context(), nil, in, "in", wordlist.Options{}, s)
		if err != nil {
			t.Fatal(err)
		}
		b, _ := r.Next()
		for _, record := range b.Records() {
			if entries, err := r.NewParser().Parse(record); err != nil || spell(s.Alphabet, entries[0]) != want {
				t.Errorf("%q gives %v, %v; want %q", text, entries, err, want)
			}
		}
		r.Close()
		out.Close()
	}
}
