package wordlist

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/advice"
	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/unicode/norm"
)

type (
	// Options are what a user says about an input. With the zero value, its layout is recognised.
	Options = codec.InputOptions
	// Layout is how an input's records hold words.
	Layout = codec.Layout
	// Position is a place between two records, from which a later [Open] can resume.
	Position = codec.Position
)

// Setting is what the caller knows: the database that the words are read for, and how they will be used.
type Setting struct {
	// Spelling and Alphabet are the database's so far. The alphabet may be nil. A reader only looks segments up in it,
	// during Open and during a Next that finds the first record, so it may be a parser's, which grows in between.
	Spelling Spelling
	Alphabet *phone.Alphabet

	// Query says that the words are to be looked up and not fed. They may be typed with or without spaces, and a
	// segment outside the alphabet is no error.
	Query bool
	// SkipBad says that the caller passes over bad lines, so that a few in the opening do not refute a layout.
	SkipBad bool
	// Patience is how long recognition waits for more lines from a pipe once it has one. Zero sets no limit.
	Patience time.Duration
	// HoldUnfinished holds back a last line that has no line end, until the file has grown to give it one.
	HoldUnfinished bool
	// Explain asks every layout for its evidence. See [Reader.Evidence].
	Explain bool
	// Resume skips what was read before, verifying it, and reads the rest with the same layout and options.
	Resume *Position
}

// noSegments stands in for a nil alphabet. It never changes.
var noSegments phone.Alphabet

// checkOptions refuses options that make no sense, and spells the rest in one way.
func checkOptions(o *Options) error {
	if o.Format == formatText {
		o.Format, o.Text = "", true
	}
	for _, mark := range []*string{&o.Delimiter, &o.Separator, &o.WordSeparator} {
		switch *mark {
		case "tab", `\t`:
			*mark = "\t"
		case "space":
			*mark = " "
		}
	}
	if o.Separator == " " {
		o.Separator, o.Format = "", cmp.Or(o.Format, formatSpaced)
	}
	o.Language, o.Ignore = norm.NFC.String(o.Language), oneLine(o.Ignore)
	switch {
	case o.Format != "" && !slices.Contains(Formats(), o.Format):
		return advice.Errorf("%s: no format is called that; there are %s",
			advice.Set("Format", o.Format), listed(Formats()))
	case o.Text && *o != Options{Text: true, Encoding: o.Encoding, Profile: o.Profile, Ignore: o.Ignore}:
		return advice.Errorf("running text has no other format, columns or separators; leave out %s or the others",
			advice.Use("Text"))
	case o.Header && o.NoHeader:
		return advice.Errorf("give %s or %s, not both", advice.Use("Header"), advice.Use("NoHeader"))
	case o.Apostrophe != "" && o.Apostrophe != apostropheIsStress && o.Apostrophe != apostropheIsSegment:
		return advice.Errorf("%s: it must be stress or segment", advice.Set("Apostrophe", o.Apostrophe))
	case strings.ContainsAny(o.Delimiter, "\n\""):
		return advice.Errorf("%s: it can be no quote or line end", advice.Use("Delimiter"))
	case o.Delimiter != "" && (o.Delimiter == o.Separator || o.Delimiter == o.WordSeparator):
		return advice.Errorf("%s: it must differ from the separators", advice.Use("Delimiter"))
	}
	return nil
}

// settle checks the options and fills in what follows from them.
func settle(o *Options, s *Setting) (err error) {
	if err := checkOptions(o); err != nil {
		return err
	}
	if s.Alphabet == nil {
		s.Alphabet = &noSegments
	}
	if s.Alphabet.Len() == 0 {
		s.Spelling.Rules = codec.NotationRules
	}
	switch {
	case o.Profile == nil:
	case s.Query:
		s.Spelling.Profile = *o.Profile
	default:
		s.Spelling.Profile, err = mergeProfiles(s.Spelling, Spelling{Profile: *o.Profile})
	}
	return err
}

// option is one field of the options, under its name. Exactly one pointer is set.
type option struct {
	name string
	text *string
	flag *bool
}

// fieldsOf lists the options that a position records.
func fieldsOf(o *Options) []option {
	return []option{
		{"Format", &o.Format, nil}, {"Text", nil, &o.Text}, {"Delimiter", &o.Delimiter, nil},
		{"Header", nil, &o.Header}, {"NoHeader", nil, &o.NoHeader}, {"Sheet", &o.Sheet, nil},
		{"Column", &o.Column, nil}, {"CountColumn", &o.CountColumn, nil}, {"HeadwordColumn", &o.HeadwordColumn, nil},
		{"LanguageColumn", &o.LanguageColumn, nil}, {"Language", &o.Language, nil},
		{"Separator", &o.Separator, nil}, {"WordSeparator", &o.WordSeparator, nil}, {"Ignore", &o.Ignore, nil},
		{"Apostrophe", &o.Apostrophe, nil}, {"Encoding", &o.Encoding, nil},
	}
}

// stated returns the option as advice, and whether it is given at all.
func (f option) stated() (advice.Option, bool) {
	if f.flag != nil {
		return advice.Use(f.name), *f.flag
	}
	value := *f.text
	switch value {
	case "\t":
		value = "tab"
	case " ":
		value = "space"
	}
	return advice.Set(f.name, value), value != ""
}

// overlay returns the earlier options, with the later ones in their place wherever those are given.
func overlay(earlier, later Options) Options {
	if later.Header || later.NoHeader {
		earlier.Header, earlier.NoHeader = false, false
	}
	if later.Text || later.Format == formatText {
		earlier = Options{Encoding: earlier.Encoding, Ignore: earlier.Ignore}
	}
	if later.Format != "" {
		earlier.Format, earlier.Text = "", false
	}
	old := fieldsOf(&earlier)
	for i, f := range fieldsOf(&later) {
		if f.flag != nil {
			*f.flag = *f.flag || *old[i].flag
		} else {
			*f.text = cmp.Or(*f.text, *old[i].text)
		}
	}
	return later
}

// differences returns the options that o gives and base does not give alike.
func differences(o, base Options) (given advice.Options) {
	old := fieldsOf(&base)
	for i, f := range fieldsOf(&o) {
		now, ok := f.stated()
		if before, was := old[i].stated(); ok && (!was || now != before) {
			given = append(given, now)
		}
	}
	return given
}
