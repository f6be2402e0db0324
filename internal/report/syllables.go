package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/analysis/tables"
	"github.com/phonodb/phonodb/learners/phone"
)

// syllables is the shapes of syllables, and what begins and ends them.
type syllables struct {
	Shapes []tables.Shape
	// Learned is true if no entry shows its own syllables.
	Learned   bool
	Positions *grid
	Edges     []edge
}

// edge is the clusters at one edge of words: a grid of those of two consonants, and a list of the rest.
type edge struct {
	Caption string
	Pairs   *grid
	Others  []chip
}

const (
	leastShapeShare = 0.002
	// A cluster is shown if leastClusterShare of the words have it, or if the lexicon is too small to have strays.
	leastClusterShare = 0.0002
	// Fewer than leastGridClusters are only listed, and a list has at most mostListed.
	leastGridClusters = 8
	mostListed        = 30
)

func hasSyllables(segments []tables.Segment) bool {
	return slices.ContainsFunc(segments, func(s tables.Segment) bool { return s.Nucleus > 0 }) &&
		slices.ContainsFunc(segments, func(s tables.Segment) bool { return s.Onset > 0 })
}

func (p *Page) newSyllables(source tables.Source, segments []tables.Segment) *syllables {
	var consonants []string
	for _, s := range segments {
		isMargin := s.Onset+s.Coda > s.Nucleus && s.Sound.Kind != phone.Vowel
		if isMargin && !p.isRare(s) {
			consonants = append(consonants, s.Segment)
		}
	}
	shapes := slices.DeleteFunc(source.Shapes().Rows, func(s tables.Shape) bool { return s.Share < leastShapeShare })
	onsets, codas := source.Onsets(), source.Codas()
	y := &syllables{
		Shapes:    shapes,
		Learned:   source.Syllabifier.Dotted == 0,
		Positions: p.positions(consonants, onsets, codas),
	}
	for _, e := range []edge{
		p.clusters("Clusters that begin words", consonants, onsets, tables.Initial),
		p.clusters("Clusters that end words", consonants, codas, tables.Final),
	} {
		if e.Pairs != nil || e.Others != nil {
			y.Edges = append(y.Edges, e)
		}
	}
	return y
}

// positions shows where each consonant stands alone as an onset or a coda.
func (p *Page) positions(consonants []string, onsets, codas []tables.Part) *grid {
	const none = "∅"
	g := newGrid("counts", "Single onsets and codas",
		[]string{"initial onset", "medial onset", "medial coda", "final coda"}, append([]string{none}, consonants...))
	g.Note = "An empty cell is a gap. " + none + " is a syllable without one."
	for i, parts := range [][]tables.Part{onsets, codas} {
		most := map[tables.Position]int{}
		for _, part := range parts {
			if part.Segments != none {
				most[part.Position] = max(most[part.Position], part.Count)
			}
		}
		for _, part := range parts {
			row := string(part.Position) + []string{" onset", " coda"}[i]
			g.put(row, part.Segments, p.partChip(part, max(part.Count, most[part.Position])))
		}
	}
	return g
}

func (p *Page) partChip(part tables.Part, most int) chip {
	return chip{Text: shortCount(part.Count), Shade: frequencyShade(part.Count, most),
		Tooltip: fmt.Sprintf("%s: %s, %s", p.word(part.Segments), comma(part.Count), p.asIn(part.Example))}
}

// shortCount fits a count into a small cell.
func shortCount(n int) string {
	switch {
	case n < 1000:
		return fmt.Sprint(n)
	case n < 9950:
		return number(float64(n)/1000) + "k"
	case n < 1_000_000:
		return fmt.Sprint((n+500)/1000, "k")
	}
	return fmt.Sprint((n+500_000)/1_000_000, "M")
}

func (p *Page) clusters(caption string, consonants []string, parts []tables.Part, position tables.Position) edge {
	var pairs, others []tables.Part
	least := int(math.Ceil(leastClusterShare * float64(p.Words)))
	most, firsts, seconds := 0, map[string]bool{}, map[string]bool{}
	for _, part := range parts {
		members := strings.Fields(part.Segments)
		if part.Position != position || len(members) < 2 || part.Count < least {
			continue
		}
		most = max(most, part.Count)
		if len(members) == 2 && slices.Contains(consonants, members[0]) && slices.Contains(consonants, members[1]) {
			pairs, firsts[members[0]], seconds[members[1]] = append(pairs, part), true, true
		} else {
			others = append(others, part)
		}
	}
	e := edge{Caption: caption}
	if len(pairs) < leastGridClusters {
		others = append(pairs, others...)
	} else {
		among := func(used map[string]bool) []string {
			return slices.DeleteFunc(slices.Clone(consonants), func(c string) bool { return !used[c] })
		}
		e.Pairs = newGrid("counts", caption, among(firsts), among(seconds))
		e.Pairs.Note = "The row is the first consonant."
		if least > 1 {
			e.Pairs.Note += fmt.Sprintf(" Each has %d words or more.", least)
		}
		for _, part := range pairs {
			first, second, _ := strings.Cut(part.Segments, " ")
			e.Pairs.put(first, second, p.partChip(part, most))
		}
	}
	for _, part := range others[:min(len(others), mostListed)] {
		c := p.partChip(part, most)
		c.Text, c.Detail = p.word(part.Segments), comma(part.Count)
		e.Others = append(e.Others, c)
	}
	return e
}
