package wordlist

import (
	"bytes"

	"github.com/phonodb/phonodb/internal/text"
)

// proposeWikiPron recognises a headword, which may have spaces, then one tab and spaced segments.
func proposeWikiPron(o *opening) proposal {
	p := proposal{support: strong, reason: "each line has a headword, one tab and spaced segments"}
	p.layout = Layout{Format: formatWikiPron, Spacing: Spaced, Separator: '\t', Columns: 2, Headword: 1, Word: 2}
	named := o.Format == formatWikiPron
	if !named && (o.delimiter != '\t' || o.statesColumns() || o.outdone || o.mayHaveHeader()) {
		return against("the lines are not two columns with a tab between them and no header")
	}
	words, spacedHeadwords, silent := o.cells[:0], 0, 0
	for i := range o.rows {
		headword, word, parted := bytes.Cut(bytes.TrimRight(o.rows[i].line, " \t"), tab)
		headword, word = text.Trim(headword), text.Trim(word)
		switch {
		case named:
		case hasTab(word), !parted && hasSpace(headword), isQuoted(word), isVerdict(word), isNumber(word) && len(word) > 1:
			return against("not every line is a headword, one tab and a transcription")
		case endsWithProbability(headword), startsWithProbability(word):
			return against("some lines have probabilities")
		case hasSpace(headword) && o.isSpacedCell(headword):
			spacedHeadwords++
		}
		if isSilent(headword, word) {
			silent++
		} else {
			words = append(words, word)
		}
	}
	o.cells = words
	switch v := o.survey(words); {
	case named:
	case v.isSlashed(), !v.isSegments() && v.cells > 0, v.cells+silent == 0:
		return against("the second column is not spaced segments")
	case 2*spacedHeadwords > len(o.rows), v.spaced == 0 && spacedHeadwords > 0:
		return against("the first column is spaced segments too")
	case v.spaced+v.arpabet+silent == 0 && !o.areSpelledLetters():
		return against("the second column could be labels of one letter")
	case silent+1 < len(words) && countRows(o.rows, hasWholeProbability) >= len(words):
		return against("each line has the probability 1")
	}
	return o.complete(p, o.rows, words)
}

func (s *shaper) isSpacedCell(cell []byte) bool {
	v := s.survey([][]byte{cell})
	return v.isSpaced() && v.tokens[likeWord] == 0
}

// areSpelledLetters reports whether rows of one segment each transcribe their headwords, which are as short.
func (o *opening) areSpelledLetters() bool {
	return 2*o.count(func(line []byte) bool {
		headword, word, _ := bytes.Cut(line, tab)
		onlyWordIsKnown := o.knowsBytes(word) && o.shapeOf(headword) == likeLetter && !o.knowsBytes(headword)
		return hasIPA(word) || resembles(headword, word) || onlyWordIsKnown
	}) > len(o.rows)
}

// endsWithProbability reports whether a cell has a decimal after a space, at its end.
func endsWithProbability(cell []byte) bool {
	if len(cell) == 0 || !isDigit(cell[len(cell)-1]) {
		return false
	}
	i := bytes.LastIndexByte(cell, ' ')
	return i > 0 && isDecimal(cell[i+1:]) && cell[i+1] <= '1'
}

// hasWholeProbability reports whether a 1 follows a line's first token.
func hasWholeProbability(line []byte) bool {
	_, rest := text.CutBlank(line)
	return len(rest) > 2 && rest[0] == '1' && rest[1] <= ' '
}

// startsWithProbability reports whether a cell has a decimal, or the whole probability 1 and then a decimal, before
// more.
func startsWithProbability(cell []byte) bool {
	if len(cell) == 0 || !isDigit(cell[0]) {
		return false
	}
	first, rest := text.CutBlank(cell)
	second, _ := text.CutBlank(rest)
	return len(rest) > 0 && (isDecimal(first) || isNumber(first) && isDecimal(second))
}

// mayHaveHeader reports whether the first row could name the columns, which only a table can have.
func (o *opening) mayHaveHeader() bool {
	var memory [4][]byte
	cells, _ := text.AppendCells(memory[:0], o.rows[0].line, o.delimiter, true)
	last := cells[len(cells)-1]
	if o.NoHeader || len(cells) < 2 || isSilent(cells[0], last) || isSlashed(last) || hasIPA(last) {
		return false
	}
	first, rest := text.CutBlank(last)
	return o.shapeOf(first) == likeWord || len(rest) == 0 && namesColumns(cells) || headingOf(last).heads >= headsSound
}
