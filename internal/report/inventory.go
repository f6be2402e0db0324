package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/analysis/tables"
	"github.com/phonodb/phonodb/learners/phone"
)

// inventory is the charts of segments.
type inventory struct {
	Consonants, Vowels *grid
	// Diphthongs, Tones and Others have no place on a chart, and Rare are too rare for one.
	Diphthongs, Tones, Others []chip
	Rare                      []string
	// Summary counts them in a phrase.
	Summary string
}

func (p *Page) newInventory(source tables.Source, segments []tables.Segment) (v inventory) {
	most := mostOf(segments)
	var consonants, vowels []tables.Segment
	for _, s := range segments {
		switch sound := s.Sound; {
		case p.isRare(s):
			v.Rare = append(v.Rare, s.Segment)
		case sound.Has(phone.Diphthong):
			v.Diphthongs = append(v.Diphthongs, p.segmentChip(s, most))
		case sound.Kind == phone.Consonant && sound.Manner != 0 && sound.Place != 0:
			consonants = append(consonants, s)
		case sound.Kind == phone.Vowel && sound.Height != 0 && sound.Backness != 0:
			vowels = append(vowels, s)
		default:
			v.Others = append(v.Others, p.segmentChip(s, most))
		}
	}
	v.Consonants, v.Vowels = p.consonantChart(consonants, most), p.vowelChart(vowels, most)
	pitches := 0
	if p.Sketch.Tones != nil {
		source.View = *p.Sketch.Tones
		tones := source.Segments()
		slices.SortStableFunc(tones, func(x, y tables.Segment) int { return y.Count - x.Count })
		for _, tone := range tones {
			tone.Name = tone.Segment
			pitches += min(1, len(tone.Sound.Pitch))
			v.Tones = append(v.Tones, p.segmentChip(tone, tones[0].Count))
		}
	}
	var parts []string
	for i, n := range []int{len(consonants), len(vowels), len(v.Diphthongs), pitches, len(v.Others)} {
		noun := []string{"consonant", "vowel", "diphthong", "tone", "uncharted segment"}[i]
		if n > 1 {
			noun += "s"
		}
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", noun))
		}
	}
	v.Summary = strings.Join(parts, ", ")
	return v
}

// isRare reports whether a segment is a stray, which would make the inventory seem larger than it is.
func (p *Page) isRare(s tables.Segment) bool {
	const leastShare = 0.0015 // of the words
	return float64(s.Count) < leastShare*float64(p.Words) || slices.Contains(p.Sketch.Folding.Aside, s.Segment)
}

func mostOf(segments []tables.Segment) (most int) {
	for _, s := range segments {
		most = max(most, s.Count)
	}
	return most
}

func (p *Page) segmentChip(s tables.Segment, most int) chip {
	return chip{Text: s.Segment, Detail: comma(s.Count), Shade: frequencyShade(s.Count, most),
		Tooltip: fmt.Sprintf("%s, %s", cmp.Or(s.Name, s.Segment), p.asIn(s.Example))}
}

// consonantChart has the places from the lips back. The segments come in order of manner.
func (p *Page) consonantChart(consonants []tables.Segment, most int) *grid {
	if len(consonants) == 0 {
		return nil
	}
	var manners, places []string
	for _, s := range consonants {
		manners = appendNew(manners, s.Manner)
	}
	byPlace := func(x, y tables.Segment) int { return cmp.Compare(x.Sound.Place, y.Sound.Place) }
	for _, s := range slices.SortedFunc(slices.Values(consonants), byPlace) {
		places = appendNew(places, s.Place)
	}
	g := newGrid("chart", "Consonants", manners, places)
	for _, s := range consonants {
		g.put(s.Manner, s.Place, p.segmentChip(s, most))
	}
	return g
}

// vowelChart is given the vowels in order of height.
func (p *Page) vowelChart(vowels []tables.Segment, most int) *grid {
	if len(vowels) == 0 {
		return nil
	}
	var heights []string
	for _, s := range vowels {
		heights = appendNew(heights, s.Sound.Height.String())
	}
	g := newGrid("chart", "Vowels", heights, []string{phone.Front.String(), phone.Central.String(), phone.Back.String()})
	for _, s := range vowels {
		g.put(s.Sound.Height.String(), s.Sound.Backness.String(), p.segmentChip(s, most))
	}
	return g
}
