package phonotactics

import (
	"math"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/internal/parallel"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Sketch is the generalisations of a lexicon, strongest first.
type Sketch struct {
	Rows    []Row
	Folding Folding
	// Segments shows the consonants and vowels as they were folded, and Tones shows the tones, if the language has any.
	Segments phone.Projection
	Tones    *phone.Projection
	Maps     []PairMap
}

// workingMemory is the most that the tables and the classes take, whatever the lexicon.
const workingMemory = 12 << 20

// Options say what [Find] looks for.
type Options struct {
	// Most bounds the number of generalisations.
	Most int
	// Unfolded counts every segment as itself, though it seems to be a variant of another.
	Unfolded bool
}

// Allows returns the test of whether a word, over an alphabet of so many segments, breaks none of the generalisations.
func (s Sketch) Allows(segments int) func(phone.Word) bool {
	var bans []constraint.Constraint
	for _, row := range s.Rows {
		bans = append(bans, row.bans...)
	}
	match := constraint.Compile(bans, segments).Matcher()
	return func(w phone.Word) bool {
		broken, _ := match(w)
		return broken < 0
	}
}

// Find returns the generalisations of a lexicon. Each distinct word counts once.
// A nil table means the built-in features.
func Find(b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable, o Options) Sketch {
	b.Spend(workingMemory)
	defer b.Refund(workingMemory)
	l = l.Types()
	f := table.ForLexicon(l)
	folded, folding := fold(l, f, o.Unfolded)
	folding.Untied = untiedAffricates(l, f)
	var rows, stress []Row
	var ruledOut []string
	var segments *census
	parallel.Do(func() {
		rows, ruledOut = templateRows(b, l, f, folded)
		stress = stressRows(b, l, f)
	}, func() {
		segments = takeCensus(b, l, folded)
	})
	sketch := Sketch{Folding: folding, Segments: folded.view(f), Maps: segments.pairMaps()}
	segments.closeTemplate(ruledOut)
	sources := segments.segmentSources(b)
	if tones, onVowels := toneLens(l, f, folded); tones != nil {
		c := takeCensus(b, l, tones)
		sketch.Tones = new(tones.toneView())
		sketch.Maps = append(sketch.Maps, c.pairMap(NextTone, vowel, c.next[vowel][:])...)
		sources = append(sources, c.toneSources(b, onVowels)...)
	}
	rows = rows[:min(len(rows), o.Most)]
	rows = interleave(b, rows, append(sources, newQueue(stress)), o.Most)
	count(b, l, rows)
	finish(rows, l, table)
	sketch.Rows = rows
	return sketch
}

// segmentSources returns a source for each set of frames that share tables.
func (c *census) segmentSources(b *fsa.Budget) []source {
	// What holds at a word's edge is said of the edge, though a statement about neighbours might cover it.
	edges := interleave(b, nil, c.sourcesOf(b, c.edgeFrames(consonant), c.edgeFrames(vowel)), math.MaxInt)
	for _, row := range edges {
		c.closeOuterSyllable(row.bans[0])
	}
	clusters, hiatus := c.pairFrames(consonant, consonant, Clusters), c.pairFrames(vowel, vowel, Clusters)
	clusters, hiatus = append(clusters, c.agreementFrames(clusters[0])...), append(hiatus, c.agreementFrames(hiatus[0])...)
	groups := [][]*frame{c.insideFrames(consonant), c.insideFrames(vowel), clusters,
		c.pairFrames(consonant, vowel, ConsonantAndVowel), c.pairFrames(vowel, consonant, ConsonantAndVowel)}
	if c.bySyllable() {
		groups = append(groups, hiatus)
	} else {
		groups = append(groups, append(hiatus, c.harmonyFrames()...), c.syllableFrames(WordEdges), c.distantFrames())
	}
	return append(c.sourcesOf(b, groups...), newQueue(edges))
}

func (c *census) harmonyFrames() []*frame {
	f := c.tierFrame(vowel, nil, VowelHarmony)
	return append(c.agreementFrames(f), f)
}

func (c *census) distantFrames() []*frame {
	plain := []*frame{c.tierFrame(consonant, nil, DistantConsonants), c.acrossVowelFrame()}
	for _, t := range c.tiers {
		plain = append(plain, c.tierFrame(consonant, t, DistantConsonants))
	}
	return append(c.agreementFrames(plain...), plain...)
}

// closeOuterSyllable keeps what was said of a word's first or last segment from being said again of its first or last vowel.
func (c *census) closeOuterSyllable(ban constraint.Constraint) {
	row, class := firstSyllable, ban.Classes[1]
	if has(class, phone.Edge) {
		row, class = lastSyllable, ban.Classes[0]
	}
	var cells []int
	for _, s := range class {
		if c.kindOf[s] == vowel {
			cells = append(cells, row*c.byPlace.columns+c.place[s])
		}
	}
	c.byPlace.close(cells)
}
