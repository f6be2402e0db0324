package text_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/phonodb/phonodb/internal/text"
)

func gzipped(plain string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, plain)
	_ = w.Close()
	return packed.String()
}

func TestReader(t *testing.T) {
	packer, _ := zstd.NewWriter(nil)
	for _, c := range []struct {
		saved, encoding, want string
		compressed            bool
	}{
		{saved: "", want: ""},
		{saved: "P", want: "P"},
		{saved: "\uFEFFé\r\nb\rc\n\r", encoding: "latin1", want: "é\nb\nc\n\n"},
		{saved: "\xE9\r\n", encoding: "latin-1", want: "é\n"},
		{saved: "\xFF\xFEa\x00\r\x00\n\x00", want: "a\n"},
		{saved: "PK\x03\x04\r\n\xE9", encoding: "latin1", want: "PK\x03\x04\r\n\xE9"},
		{saved: gzipped("\xFE\xFF\x00a\x00\r") + gzipped("\x00\n"), want: "a\n", compressed: true},
		{saved: gzipped(""), want: "", compressed: true},
		{saved: string(packer.EncodeAll([]byte("a\r\n"), nil)), want: "a\n", compressed: true},
	} {
		for _, deliver := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
			r, _ := text.NewReader(deliver(strings.NewReader(c.saved)), c.encoding)
			got, err := io.ReadAll(iotest.HalfReader(r))
			if string(got) != c.want || err != nil || r.Compressed() != c.compressed {
				t.Errorf("%q gives %q and %v, want %q", c.saved, got, err, c.want)
			}
		}
	}
}

func TestDamage(t *testing.T) {
	packed := gzipped(strings.Repeat("kat\n", 100))
	flipped := []byte(packed)
	flipped[len(flipped)-6] ^= 1
	for saved, cutShort := range map[string]bool{string(flipped): false, packed[:len(packed)-3]: true, packed[:5]: true} {
		_, err := io.ReadAll(text.Decode(strings.NewReader(saved)))
		if !errors.Is(err, text.ErrDamaged) || errors.Is(err, io.ErrUnexpectedEOF) != cutShort {
			t.Errorf("%q gives %v", saved, err)
		}
	}
	failing := io.MultiReader(strings.NewReader(packed[:20]), iotest.ErrReader(io.ErrClosedPipe))
	if _, err := io.ReadAll(text.Decode(failing)); err != io.ErrClosedPipe {
		t.Errorf("a failing input gives %v", err)
	}
}

func TestDelimiter(t *testing.T) {
	for lines, want := range map[string]byte{
		"k a\nt a":                 0,
		"a,b\tc\nd,e\tf":           '\t',
		"word;n\nka;0,5\nta;1,5":   ';',
		"\"a;b\",c\n\"d;e\",f":     ',',
		"a,b;c;d\ne,f;g\nh,i\nj,k": ',',
		"title\na|b\nc|d":          '|',
	} {
		if got := text.Delimiter(bytes.Split([]byte(lines), []byte("\n")), "\t;,|"); got != want {
			t.Errorf("%q has the delimiter %q, want %q", lines, got, want)
		}
	}
}
