package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/notation/features"
	"github.com/phonodb/phonodb/internal/wordlist"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/urfave/cli/v2"
)

// layoutFlags are for every command that reads a word list.
func layoutFlags(more ...cli.Flag) []cli.Flag {
	for _, f := range [...]struct{ name, usage string }{
		{"format", "the input's `LAYOUT`: " + strings.Join(wordlist.Formats(), ", ")},
		{"column", "the `COLUMN` of the words: a name, a number, a JSON path, a Toolbox marker or a TextGrid tier"},
		{"count-column", "the `COLUMN` of their counts, or none"},
		{"headword-column", "the `COLUMN` of their spellings, or none"},
		{"language", "the `LANGUAGE` to take from a file of several"},
		{"language-column", "the `COLUMN` that names each row's language"},
		{"sheet", "the `SHEET` to take from a workbook"},
		{"delimiter", "the `TEXT` between columns, such as '|', tab or space"},
		{"separator", "the `TEXT` between segments, such as . or _"},
		{"word-separator", "the `TEXT` between the words of an utterance"},
		{"apostrophe", "read an ASCII ' as `WHAT`: stress or segment"},
		{"encoding", "the input's `ENCODING`, such as latin1, if it is not Unicode"},
	} {
		more = append(more, &cli.StringFlag{Name: f.name, Usage: f.usage})
	}
	return append(more,
		&cli.GenericFlag{Name: "ignore", Value: new(tokenList), Usage: "`TOKENS` that are no segments, such as 'SIL sp'"},
		boolFlag("header", "take the first row for the names of the columns"),
		boolFlag("no-header", "take the first row for words"),
		boolFlag("text", "read running text in a phonemic spelling"),
		boolFlag("skip-bad", "count and skip the lines that cannot be read"),
	)
}

// tokenList is a flag that may be repeated, and whose tokens spaces or commas part.
type tokenList []string

func (l *tokenList) String() string { return strings.Join(*l, " ") }

func (l *tokenList) Set(value string) error {
	for _, token := range strings.Fields(value) {
		if parts := strings.Split(token, ","); slices.Contains(parts, "") { // The comma is itself meant.
			*l = append(*l, token)
		} else {
			*l = append(*l, parts...)
		}
	}
	return nil
}

// input returns a file, or standard input for -, to be read as the layout flags say.
func (c *call) input(path string) db.Input {
	in := db.File(path)
	if path == "-" {
		in = db.Stream(os.Stdin, "standard input")
		if isTerminal(os.Stdin) {
			c.status.stop()
			c.tell("reading standard input; Ctrl-D ends it")
		}
	}
	in.SkipBad, in.Layout = c.Bool("skip-bad"), db.InputOptions{
		Format: c.String("format"), Text: c.Bool("text"), Encoding: c.String("encoding"),
		Delimiter: c.String("delimiter"), Header: c.Bool("header"), NoHeader: c.Bool("no-header"),
		Column: c.String("column"), CountColumn: c.String("count-column"), HeadwordColumn: c.String("headword-column"),
		Language: c.String("language"), LanguageColumn: c.String("language-column"), Sheet: c.String("sheet"),
		Separator: c.String("separator"), WordSeparator: c.String("word-separator"), Ignore: c.String("ignore"),
		Apostrophe: c.String("apostrophe"),
	}
	return in
}

// words returns the given words, or standard input if there are none.
func (c *call) words(args []string) db.Input {
	if len(args) == 0 || slices.Equal(args, []string{"-"}) {
		return c.input("-")
	}
	oneLine := strings.NewReplacer("\t", " ", "\n", " ", "\r", " ") // They are printed back in a column.
	for i, arg := range args {
		args[i] = oneLine.Replace(arg)
	}
	return db.Words(args...)
}

// readFlag reads the file that a flag names. If there is none, it returns the zero value.
func readFlag[T any](c *call, flag string, read func(io.Reader, string) (T, error)) (value T, err error) {
	path := c.String(flag)
	if path == "" {
		return value, nil
	}
	file, err := os.Open(path)
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return value, fmt.Errorf("--%s %s: %w; see phonodb %s --help", flag, path, system.Err, c.Command.Name)
	}
	defer file.Close()
	return read(file, path)
}

func featuresFlag() cli.Flag {
	return &cli.StringFlag{Name: "features",
		Usage: "a feature table `FILE`, in the UCLA layout or panphon's, which the database keeps"}
}

func (c *call) features() (*phone.FeatureTable, error) { return readFlag(c, "features", features.Read) }

func (c *call) keepFeatures() error {
	table, err := c.features()
	if table == nil || err != nil {
		return err
	}
	return c.db.SetFeatures(table)
}

func viewFlags(moreViews, moreTiers string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "view", Usage: "see segments through a `VIEW`: " + strings.Join(phone.Views(), ", ") +
			moreViews +
			", or a file of segments and labels"},
		&cli.StringFlag{Name: "tier", Usage: "see only some `SEGMENTS`: \"l r\", \"[+strident]\"" + moreTiers},
	}
}

func (c *call) view() (view phone.View, err error) {
	view = phone.View{Name: c.String("view"), Tier: strings.Join(strings.Fields(c.String("tier")), " ")}
	if c.IsSet("tier") && view.Tier == "" {
		return view, errors.New(`--tier lists no segments; give some, as in --tier "l r"`)
	}
	if !slices.Contains(phone.Views(), view.Name) && view.Name != db.SyllableView {
		view.Table, err = readFlag(c, "view", features.ReadView)
	}
	return view, err
}
