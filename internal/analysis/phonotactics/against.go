package phonotactics

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/phonodb/phonodb/internal/analysis/gaps"
	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Difference is a segment, or a generalisation, in which two lexicons really differ.
type Difference struct {
	// Constraint forbids the segment, or is the generalisation.
	Constraint string `json:"constraint"`
	// Words and OtherWords are how many words of each lexicon break it. The shares are of all its words.
	Words      int     `json:"words"`
	OtherWords int     `json:"other_words"`
	Share      float64 `json:"share"`
	OtherShare float64 `json:"other_share"`
	// Sentence states it as it holds in the lexicon with the smaller share.
	Sentence string  `json:"sentence"`
	Section  Section `json:"section"`
	// Exceptions are some words that break it, from the lexicon with the larger share.
	Exceptions []Example `json:"exceptions"`
	// Pattern forbids it, in the segments of both lexicons.
	Pattern string `json:"pattern"`
	// Surprise is the log likelihood ratio of two shares to one.
	Surprise float64 `json:"surprise"`
}

// Inventory is the section of a difference in one segment.
const Inventory Section = "segments"

// Language is a lexicon with its feature table, which is nil if it is the built-in one.
type Language struct {
	Lexicon *phone.Lexicon
	Table   *phone.FeatureTable
}

const (
	// comparedRows is how many generalisations of each lexicon are held against the other.
	comparedRows = 60
	// falseAlarm is the chance of any row at all between two samples of one language (Bonferroni's correction).
	// A generalisation counts as one of triedBlocks tests, since it was chosen from about that many.
	falseAlarm  = 0.01
	triedBlocks = 1e6
	// In large lexicons a trifle is significant. One share must also be this many times the other.
	segmentRatio, constraintRatio = 2, 3
	// A lexicon lacks a generalisation if it breaks it at least this share of what chance would give in the other.
	leastBroken = 0.15
)

// Against returns at most so many of the ways in which two lexicons differ, strongest first.
func Against(b *fsa.Budget, this, other Language, most int) []Difference {
	sides := [2]Language{this, other}
	shared := phone.SortedAlphabet(slices.Concat(this.Lexicon.Alphabet.Names(), other.Lexicon.Alphabet.Names())...)
	kindOf, bare := make([]kind, shared.Len()), make([]string, shared.Len())
	for _, language := range slices.Backward(sides[:]) {
		f := language.Table.ForLexicon(language.Lexicon)
		kindsThere := kindsOf(f)
		for s, here := range phone.Translation(language.Lexicon.Alphabet, shared) {
			kindOf[here], bare[here] = kindsThere[s], cmp.Or(f.Unaccented(phone.Segment(s)), shared.Name(here))
		}
	}
	var candidates []Row
	var origins []int // the side of each generalisation, or -1 for a segment
	segments := segmentRows(bare)
	for side, language := range sides {
		for _, row := range Find(b, language.Lexicon, language.Table, Options{Most: comparedRows}).Rows {
			row.bans = widened(row.bans, language.Lexicon.Alphabet, shared, kindOf)
			candidates, origins = append(candidates, row), append(origins, side)
		}
	}
	candidates, origins = append(candidates, segments...), append(origins, slices.Repeat([]int{-1}, len(segments))...)

	var found [2][]breaches
	for side, language := range sides {
		local := slices.Clone(candidates)
		for i := range local {
			local[i].bans = widened(local[i].bans, shared, language.Lexicon.Alphabet, nil)
		}
		found[side] = review(b, language.Lexicon, local)
	}
	sizes := [2]float64{float64(this.Lexicon.Len()), float64(other.Lexicon.Len())}
	writer, differences := newPatternWriter(shared, this.Table), []Difference{}
	for i, row := range candidates {
		words := [2]int{found[0][i].words, found[1][i].words}
		shares := [2]float64{float64(words[0]) / sizes[0], float64(words[1]) / sizes[1]}
		obeying, surprise := 0, surpriseOfShares(words, sizes)
		if shares[1] < shares[0] {
			obeying = 1
		}
		low, high := shares[obeying], shares[1-obeying]
		differs := high >= segmentRatio*low && surprise >= math.Log(float64(len(segments))/falseAlarm)
		if origins[i] >= 0 {
			differs = origins[i] == obeying && high >= constraintRatio*low && surprise >= math.Log(triedBlocks/falseAlarm) &&
				high >= leastBroken*min(1, row.Expected/sizes[obeying])
		} else {
			row.Sentence = firmnessOf(low, high).noWord("has " + row.Members)
			if low > slipShare*high {
				row.Sentence = "Fewer words have " + row.Members
			}
		}
		if differs {
			differences = append(differences, Difference{Constraint: row.Constraint, Words: words[0], OtherWords: words[1],
				Share: shares[0], OtherShare: shares[1], Sentence: row.Sentence, Section: row.Section,
				Exceptions: found[1-obeying][i].examples, Pattern: writer.forbidding(row.bans), Surprise: surprise})
		}
	}
	slices.SortStableFunc(differences, func(x, y Difference) int { return cmp.Compare(y.Surprise, x.Surprise) })
	return differences[:min(len(differences), most)]
}

// segmentRows returns a row that forbids each segment, whatever its stress and tone.
func segmentRows(unaccented []string) (rows []Row) {
	members := map[string]phone.Class{}
	for s, name := range unaccented {
		members[name] = append(members[name], phone.Segment(s))
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		rows = append(rows, Row{Constraint: "*" + name, Members: name, Section: Inventory,
			bans: []constraint.Constraint{{Classes: []phone.Class{members[name]}}}})
	}
	return rows
}

// widened writes constraints in another alphabet. Given that one's kinds, a class of all the consonants or all the
// vowels takes in the new ones. A constraint that could no longer be broken is left out.
func widened(bans []constraint.Constraint, from, to *phone.Alphabet, kindOf []kind) (result []constraint.Constraint) {
	image := phone.Translation(from, to)
	translate := func(class phone.Class) (translated phone.Class) {
		var lacks [kinds + 1]bool
		for s, there := range image {
			if has(class, phone.Segment(s)) && there != fsa.NoSymbol {
				translated = append(translated, there)
			} else if kindOf != nil && !isOffglide(from.Name(phone.Segment(s))) {
				lacks[kindOf[there]] = true
			}
		}
		for s, k := range kindOf {
			_, isOld := from.Lookup(to.Name(phone.Segment(s)))
			if !isOld && k != unseen && !lacks[k] && !isOffglide(to.Name(phone.Segment(s))) {
				translated = append(translated, phone.Segment(s))
			}
		}
		return union(translated, intersection(class, phone.Class{phone.Edge}))
	}
	for _, ban := range bans {
		c := constraint.Constraint{Gapped: ban.Gapped}
		for _, class := range ban.Classes {
			c.Classes = append(c.Classes, translate(class))
		}
		if len(ban.Tier) > 0 {
			c.Tier = translate(ban.Tier)
		}
		if !slices.ContainsFunc(c.Classes, func(class phone.Class) bool { return len(class) == 0 }) {
			result = append(result, c)
		}
	}
	return result
}

// surpriseOfShares is the log likelihood ratio of a two-by-two table: half of the G statistic.
func surpriseOfShares(words [2]int, sizes [2]float64) (surprise float64) {
	pooled := float64(words[0]+words[1]) / (sizes[0] + sizes[1])
	for side, size := range sizes {
		with := float64(words[side])
		surprise += gaps.Surprise(with, pooled*size) + gaps.Surprise(size-with, (1-pooled)*size)
	}
	return surprise
}
