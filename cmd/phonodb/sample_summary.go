package main

import (
	"fmt"
	"strings"

	"github.com/phonodb/phonodb/db"
)

// mostNamed is how many ways or model words a line of the summary names.
const mostNamed = 6

// tellSample says how a sample was come by, how well its parts match, and why it is short if it is.
func (c *call) tellSample(s *db.Sampled, o db.SampleOptions) {
	for _, x := range s.Excluded {
		foreign := fmt.Sprintf(", %d of them with a segment that the lexicon lacks", x.Foreign)
		c.tell("%s: %s to exclude%s", x.Name, count(x.Words, "words"), choose(x.Foreign > 0, foreign, ""))
	}
	c.tellSkipped(db.Totals{Skipped: s.Skipped})
	switch {
	case s.Scores.Temporary:
		c.tell("scores: %s, fitted for this sample; phonodb learn wordlike keeps the best model", s.Scores.Name)
	case s.Scores.Name != "" && s.Scores.Name != c.args[0] && o.Scores == "":
		c.tell("scores: %s", s.Scores.Name)
	case s.Scores.Name == "" && o.Likely:
		c.tell("note: the words are drawn evenly, as %s has no scores and the lexicon no words", c.args[0])
	}
	if like := s.Likeness; len(o.Like) > 0 && len(s.Words) > 0 {
		c.tell("a step's probability is typically within a factor of %.2f of the model word's; %.0f%% of the "+
			"segments are the same", like.Factor, 100*like.Shared)
	}
	if o.Breaking != "" && len(s.Words) > 0 {
		c.tellMatch(s)
	}
	if len(s.Words) < s.Asked {
		c.tellShortfall(s)
	}
}

func (c *call) tellMatch(s *db.Sampled) {
	m := s.Match
	means := fmt.Sprintf("%.1f and %.1f segments, %.1f and %.1f syllables, %.1f and %.1f neighbors",
		m.Words.Length, m.Twins.Length, m.Words.Syllables, m.Twins.Syllables, m.Words.Neighbors, m.Twins.Neighbors)
	if s.Scores.Name != "" {
		means += fmt.Sprintf(", scores of %.1f and %.1f", m.Words.Score, m.Twins.Score)
	}
	c.tell("words and twins have on average %s", means)
	var ways []string
	for _, way := range m.Ways {
		ways = append(ways, fmt.Sprintf("%s (%d)", way.Segments, way.Twins))
	}
	c.tell("the twins break it in %s: %s", count(len(ways), "ways"), someOf(ways, mostNamed))
	if m.Resized {
		c.tell("note: the twins add or lose a consonant, since changing a segment would not do")
	}
	if m.Reaccented {
		c.tell("note: the twins differ in stress or tone, since nothing else would do")
	}
	if m.Disobedient {
		c.tell("note: the twins may also break %s around their new segment, since nothing else would do", c.args[0])
	}
}

func (c *call) tellShortfall(s *db.Sampled) {
	text := fmt.Sprintf("only %d of the %d asked for exist outside the lexicon", len(s.Words), s.Asked)
	if s.GaveUp {
		text = fmt.Sprintf("found only %d of the %d asked for, as such words are too rare", len(s.Words), s.Asked)
	}
	if t := s.Tightest; t.Option != "" {
		flag := flagName(t.Option)
		value := c.String(flag)
		if flag == "exclude" {
			value = c.texts(flag)[0] + choose(len(c.texts(flag)) > 1, ",…", "")
		}
		text += fmt.Sprintf("; the tightest control is --%s %s, met by %d of %s", flag, shellWord(value), t.Met,
			count(t.Tried, choose(t.OfLexicon, "real words", "candidates")))
	}
	c.tell("%s", text)
	if len(s.Likeness.Short) > 0 && len(s.Words) > 0 {
		c.tell("%s fell short: %s", count(len(s.Likeness.Short), "model words"), someOf(s.Likeness.Short, mostNamed))
	}
}

// someOf lists the first few texts.
func someOf(texts []string, most int) string {
	if len(texts) > most {
		return strings.Join(texts[:most], ", ") + ", …"
	}
	return strings.Join(texts, ", ")
}
