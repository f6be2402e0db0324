package wordlist

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/phonodb/phonodb/codec"
)

const (
	formatList      = "list" // one word a line, spaced or not
	formatSpaced    = "spaced"
	formatUnspaced  = "unspaced"
	formatCounts    = "counts"
	formatEntries   = "entries"
	formatCSV       = "csv"
	formatTSV       = "tsv"
	formatCLDF      = "cldf"
	formatWikiPron  = "wikipron"
	formatIPADict   = "ipa-dict"
	formatCMUdict   = "cmudict"
	formatMFA       = "mfa"
	formatKaldi     = "kaldi"
	formatKaldiText = "kaldi-text"
	formatFestival  = "festival"
	formatHunspell  = "hunspell"
	formatJSONLines = "jsonl"
	formatText      = "text"
)

// lineFormat is a kind of layout whose records are lines. It may have several names.
type lineFormat struct {
	names []string
	// propose says whether an opening has the layout, and how exactly. It never gives more support than most.
	propose func(*opening) proposal
	most    support
	parse   func(*Parser, []byte) error
}

// lineFormats is the table of layouts, with those that can be surest first. See also [documentFormats].
func lineFormats() []lineFormat {
	lineFormatsOnce.Do(func() { lineFormatTable = newLineFormats() })
	return lineFormatTable
}

// The table is made on first use, since its functions refer to it.
var (
	lineFormatsOnce sync.Once
	lineFormatTable []lineFormat
)

func newLineFormats() []lineFormat {
	return []lineFormat{
		{[]string{formatJSONLines}, proposeJSONLines, certain, (*Parser).parseJSONLine},
		{[]string{formatFestival}, proposeFestival, certain, (*Parser).parseFestivalLine},
		{[]string{formatEntries}, proposeEntries, certain, (*Parser).parseEntry},
		{[]string{formatCounts}, proposeCounts, certain, (*Parser).parseRow},
		{[]string{formatHunspell}, proposeHunspell, strong, (*Parser).parseHunspellLine},
		{[]string{formatIPADict}, proposeIPADict, strong, (*Parser).parseIPADictLine},
		{[]string{formatWikiPron}, proposeWikiPron, strong, (*Parser).parseRow},
		{[]string{formatKaldi, formatCMUdict, formatMFA}, proposeDictionary, strong, (*Parser).parseDictionaryLine},
		{[]string{formatKaldiText}, proposeKaldiText, strong, (*Parser).parseUtterance},
		{[]string{formatCSV, formatTSV, formatCLDF}, proposeTable, likely, (*Parser).parseRow},
		{[]string{formatList, formatSpaced, formatUnspaced}, proposeList, possible, (*Parser).parseListLine},
		{[]string{formatText}, proposeText, possible, (*Parser).parseText},
	}
}

// Formats returns the names that the option Format takes.
func Formats() []string {
	names := []string{formatSpaced, formatUnspaced}
	for _, f := range lineFormats() {
		if f.names[0] != formatList {
			names = append(names, f.names...)
		}
	}
	for _, d := range documentFormats() {
		names = append(names, d.name)
	}
	return names
}

// statedSpacing returns the spacing that the options imply, if any.
func statedSpacing(o *Options) Spacing {
	switch o.Format {
	case formatSpaced, formatCMUdict, formatWikiPron, formatMFA, formatKaldi, formatFestival:
		return Spaced
	case formatUnspaced, formatIPADict, formatHunspell:
		return Unspaced
	}
	return Unsettled
}

// vouchFor returns the format that takes a guessed layout's words as they are, however odd.
func vouchFor(l *Layout) Options {
	switch l.Format {
	case formatCMUdict, formatMFA, formatKaldi, formatKaldiText, formatFestival, formatHunspell:
		return Options{Format: l.Format}
	}
	return Options{Format: listFormat(l.Spacing)}
}

// listFormat returns the name of the format of a plain list.
func listFormat(spacing Spacing) string {
	if spacing == Spaced {
		return formatSpaced
	}
	return formatUnspaced
}

// Describe says how a layout is read in a database with the given profile.
func Describe(l Layout, profile Profile) string {
	if l.Format == formatText {
		return "running text: words in lower case, cut by " + describeProfile(profile)
	}
	parts := []string{describeRecord(&l, describeWords(&l, profile))}
	for _, note := range [...]struct {
		holds bool
		text  string
	}{
		{l.WordSeparator != "", l.WordSeparator + " parts words"},
		{l.Ignore != "", "without " + l.Ignore},
		{l.Edges, "# marks the edges"},
		{l.Apostrophe == codec.StressApostrophe, "' marks stress"},
		{l.LanguageID != "", "language " + oneLine(l.LanguageID)},
		{l.Sheet != "", "sheet " + oneLine(l.Sheet)},
		{l.Preamble > 0, fmt.Sprintf("words start on line %d", l.Preamble+1)},
	} {
		if note.holds {
			parts = append(parts, note.text)
		}
	}
	return strings.Join(parts, "; ")
}

func describeWords(l *Layout, profile Profile) string {
	switch {
	case l.SegmentSeparator != "":
		return fmt.Sprintf("segments with %s between them", l.SegmentSeparator)
	case l.Spacing == Spaced:
		return "spaced segments"
	}
	return "unspaced words, cut by " + describeProfile(profile)
}

func describeRecord(l *Layout, words string) string {
	title, part := strings.ToUpper(l.Format), "column "
	switch l.Format {
	case formatList:
		return "one word a line: " + words
	case formatCounts:
		return "words with counts: " + words
	case formatEntries:
		return "entries: headword, spaced segments with their boundaries, and count"
	case formatCMUdict:
		return "CMUdict: headword, then " + words
	case formatWikiPron:
		return "WikiPron: headword, then " + words
	case formatMFA:
		return "Montreal Forced Aligner dictionary: headword, any probabilities, then " + words
	case formatKaldi:
		return "Kaldi lexicon: headword, any probabilities, then " + words
	case formatKaldiText:
		return "Kaldi text: an utterance's id, then " + words
	case formatIPADict:
		return "ipa-dict: headword, then / / around " + words
	case formatFestival:
		return "Festival lexicon: headword, part of speech, then syllables of " + words
	case formatHunspell:
		return "Hunspell dictionary, without its affix flags: " + words
	case formatJSONLines:
		title, part = "JSON Lines", ""
	}
	if d, ok := documentNamed(l.Document); ok {
		title, part = d.title, d.part
	}
	text := fmt.Sprintf("%s: %s%s holds %s", title, part, columnLabel(l.Word, l.WordName), words)
	switch {
	case l.Count > 0:
		return text + fmt.Sprintf("; %s%s holds counts", part, columnLabel(l.Count, l.CountName))
	case part == "column ":
		return text + "; each row counts once"
	}
	return text
}

func columnLabel(number int, name string) string { return cmp.Or(oneLine(name), fmt.Sprint(number)) }

// takesEscapes reports whether the layout is one that [LexiconWriter] writes.
func takesEscapes(l *Layout) bool {
	return l.Format == formatEntries || l.Format == formatCounts && l.Separator == '\t' && l.Word == 1
}
