package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Input is words to be read: a file, a stream or a list. See [File], [Stream] and [Words].
type Input struct {
	// Layout says outright what is otherwise recognised.
	Layout InputOptions
	// SkipBad goes on past a line that cannot be read, in place of stopping with a [LineError].
	SkipBad bool

	name   string
	stream io.Reader
	words  []string
}

// InputOptions say how to read an input. With the zero value, its layout is recognised.
type InputOptions = wordlist.Options

// Profile is a list of segments of several letters, or an orthography profile. See [ReadProfile].
type Profile = wordlist.Profile

// ReadProfile reads a list of segments, or a table with the columns Grapheme and IPA. Errors begin with the given name.
func ReadProfile(r io.Reader, name string) (*Profile, error) { return wordlist.ReadProfile(r, name) }

// File is the input in a file. A database remembers how much of it has been fed.
func File(path string) Input { return Input{name: path} }

// Stream is the input from a reader, which messages call by the given name.
func Stream(r io.Reader, name string) Input { return Input{name: name, stream: r} }

// Words is the input of the given words.
func Words(words ...string) Input {
	in := Input{name: "the words given", words: append([]string{}, words...)}
	in.Layout.NoHeader = len(words) > 0 && !strings.ContainsAny(words[0], "\t,;|") // Only a table's row can be a header.
	return in
}

func (in Input) isFile() bool { return in.words == nil && in.stream == nil }

// LineError is a line that cannot be read.
type LineError = wordlist.LineError

// locate turns a CLDF dataset's metadata file into its table of forms, and leaves any other input as it is.
func (in *Input) locate() (err error) {
	if in.words == nil && in.stream == nil {
		in.name, in.Layout, err = wordlist.Locate(in.name, in.Layout)
	}
	return err
}

// open returns the input's bytes, and the file if it is one.
func (in Input) open() (io.Reader, *os.File, error) {
	if in.words != nil {
		return strings.NewReader(strings.Join(in.words, "\n")), nil, nil
	}
	if in.stream != nil {
		return in.stream, nil, nil
	}
	file, err := os.Open(in.name)
	if system := new(fs.PathError); errors.As(err, &system) {
		return nil, nil, fmt.Errorf("cannot read %s: %w; check the file's name", in.name, system.Err)
	}
	return file, file, err
}

// queryPatience is how long a query waits for more lines before it refuses an unclear one from a quiet pipe.
const queryPatience = 200 * time.Millisecond

// querySource is an input that is being read against a database's alphabet, which it does not add to.
type querySource struct {
	Input
	reader *wordlist.Reader // nil for a list of words
	file   *os.File
	parser func() *wordlist.Parser
	err    error
	// skipped counts the bad lines that each went past.
	skipped int
}

func (in Input) query(
	ctx context.Context, maxMemory int64, lexicon *codec.Lexicon, alphabet *phone.Alphabet,
) (*querySource, error) {
	if in.words != nil {
		return &querySource{Input: in, parser: func() *wordlist.Parser {
			return wordlist.NewWordParser(lexicon.Spelling, alphabet)
		}}, nil
	}
	if err := in.locate(); err != nil {
		return nil, err
	}
	return in.read(ctx, maxMemory, wordlist.Setting{
		Spelling: lexicon.Spelling, Alphabet: alphabet, Query: true, SkipBad: in.SkipBad, Patience: queryPatience,
	})
}

// read opens an input that has been located. A document is converted within so much memory.
func (in Input) read(ctx context.Context, maxMemory int64, setting wordlist.Setting) (*querySource, error) {
	r, file, err := in.open()
	if err != nil {
		return nil, err
	}
	s := &querySource{Input: in, file: file}
	err = fsa.WithinContext(ctx, maxMemory, func(b *fsa.Budget) (err error) {
		s.reader, err = wordlist.Open(ctx, b, r, in.name, in.Layout, setting)
		return err
	})
	if err == ErrTooLarge {
		err = advice.Errorf("%w; raise it with %s, or save the words as a table",
			tooLarge{in.name}, advice.Use("MaxMemory"))
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	s.parser = s.reader.NewParser
	return s, nil
}

func (s *querySource) close() {
	if s.reader != nil {
		s.reader.Close()
	}
	s.file.Close() // A nil file does not mind.
}

// parse calls visit with each word of a block, or of the list if the block is nil. It returns the lines it skipped.
func (s *querySource) parse(
	parser *wordlist.Parser, block *wordlist.Block, visit func(line int, e *wordlist.Entry),
) (skipped int, err error) {
	one := func(line int, record []byte) bool {
		entries, cause := parser.Parse(record)
		for i := range entries {
			visit(line, &entries[i])
		}
		if cause != nil && s.SkipBad {
			skipped++
		} else if cause != nil {
			err = &LineError{Name: s.name, Line: line, Err: cause}
		}
		return err == nil
	}
	if block != nil {
		defer block.Release()
		block.Records()(one)
	}
	for i := 0; i < len(s.words) && one(i+1, []byte(s.words[i])); i++ {
	}
	return skipped, err
}

// each calls visit with each word in turn, and closes the source.
func (s *querySource) each(visit func(line int, e *wordlist.Entry)) error {
	return s.eachInBlocks(visit, func() error { return nil })
}

// eachInBlocks is each, and also calls pause whenever it may have to wait for more words. An error from that ends it.
func (s *querySource) eachInBlocks(visit func(line int, e *wordlist.Entry), pause func() error) error {
	defer s.close()
	parser := s.parser()
	one := func(block *wordlist.Block) error {
		skipped, err := s.parse(parser, block, visit)
		s.skipped += skipped
		return cmp.Or(pause(), err)
	}
	if s.reader == nil {
		return one(nil)
	}
	for block := range s.blocks {
		if err := one(block); err != nil {
			return err
		}
	}
	return s.err
}

// blocks yields the reader's blocks. If a fault ends them, it sets err.
func (s *querySource) blocks(yield func(*wordlist.Block) bool) {
	for {
		block, err := s.reader.Next()
		if err != nil && err != io.EOF {
			s.err = err
		}
		if err != nil || !yield(block) {
			return
		}
	}
}
