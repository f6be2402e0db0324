package phonotactics

import (
	"math"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/internal/analysis/gaps"
	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Grammar is one learner's constraints, on the labels that its view shows.
type Grammar struct {
	Findings []constraint.Finding
	// Sample is the lexicon as the learner sees and weighs it. It has no words if the learner has left it behind.
	Sample *phone.Lexicon
	Table  *phone.FeatureTable
	// Image holds the label in the sample's alphabet of each segment, or [fsa.Epsilon] for one that is hidden.
	Image []phone.Segment
	// Allowed is true if the findings are what it permits. They then keep their order.
	Allowed bool
	// Within names the parts of words that the findings are about, such as "morpheme", or is empty.
	Within string
}

// weighedRows is how many of the first rows are held against each other. The rest follow by merit alone.
const weighedRows = 200

// List orders and words the constraints of some learners of a lexicon, and returns at most so many. The lexicon may
// have only its alphabet.
func List(b *fsa.Budget, l *phone.Lexicon, table *phone.FeatureTable, grammars []Grammar, most int) []Row {
	var all []Row
	for _, g := range grammars {
		all = append(all, g.rows(b)...)
	}
	allGiven := len(grammars) == 1 && len(grammars[0].Findings) > 0 && grammars[0].Findings[0].Given
	if len(grammars) > 0 && !grammars[0].Allowed && !allGiven {
		all = inOrder(b, all)
	}
	rows := all[:min(len(all), most)]
	var broken []Row
	for i := range rows {
		b.Check()
		rows[i].write(&rows[i])
		if rows[i].Observed > 0 && !grammars[0].Allowed {
			broken = append(broken, rows[i])
		}
	}
	found := review(b, l, broken)
	for i := range rows {
		if rows[i].Observed > 0 && !grammars[0].Allowed {
			rows[i].Exceptions, found = found[0].examples, found[1:]
		}
	}
	finish(rows, l, table)
	return rows
}

// inOrder puts first the rows that [Find] would, and then all the others.
func inOrder(b *fsa.Budget, all []Row) []Row {
	all = *newQueue(all)
	bySection := map[Section][]Row{}
	for i := range all {
		all[i].number = i
		if len(bySection[all[i].Section]) < weighedRows {
			all[i].write(&all[i])
			bySection[all[i].Section] = append(bySection[all[i].Section], all[i])
		}
	}
	var sources []source
	for _, section := range Sections() {
		sources = append(sources, newQueue(bySection[section]))
	}
	first := interleave(b, nil, sources, weighedRows)
	isFirst := fsa.NewBits(len(all))
	for _, row := range first {
		isFirst.Add(row.number)
	}
	return append(first, slices.DeleteFunc(all, func(r Row) bool { return isFirst.Has(r.number) })...)
}

// rowMemory is about what a row takes once it is worded.
const rowMemory = 1 << 10

// rows returns the findings with their sections and merits. Each is worded only if it comes to be shown.
func (g Grammar) rows(b *fsa.Budget) (rows []Row) {
	b.Spend(rowMemory * len(g.Findings))
	rows = make([]Row, 0, len(g.Findings))
	features := g.Table.For(g.Sample.Alphabet)
	v := &lens{
		labels:    g.Sample.Alphabet,
		features:  features,
		image:     g.Image,
		labelKind: kindsOf(features),
		nucleus:   "vowel",
	}
	v.kindOf = slices.Repeat([]kind{unseen}, len(g.Image))
	w, chance := wording{v}, newTemplateChance(b, g.Sample, v.labelKind)
	for _, f := range g.Findings {
		b.Check()
		row := Row{Observed: f.Observed, Expected: min(f.Expected, chance.possible(f.Constraint)), Weight: f.Weight,
			Section: v.sectionOf(f)}
		if !g.Allowed && f.Observed > 0 && f.Observed >= row.Expected && !f.Enforced && !f.Given {
			continue
		}
		evidence, cost := counts{f.Observed, min(row.Expected, chance.expected(f))}, 0.0
		if tier := f.Constraint.Tier; len(tier) > 0 && features.Description(tier).Listed() {
			cost += costOfAContext * float64(len(tier)) // A tier that is no natural class is likely an accident.
		}
		for i, class := range f.Constraint.Classes {
			cost += features.Description(class).Cost
			if i >= 2 {
				cost += costOfAContext
			}
			// On a tier, the edge and the whole tier mostly serve to count a word's segments.
			if tier := f.Constraint.Tier; len(tier) > 0 && (has(class, phone.Edge) || isSubset(tier, class)) {
				cost += costOfALongList
			}
		}
		// What is too often broken to be a generalisation comes after all that is one.
		const tendency = 1e-6
		worth := max(distant.worth(evidence), tendency*gaps.Surprise(min(f.Observed, evidence.expected), evidence.expected))
		row.merit = max(discounted(worth*(1-f.Overlap), cost), math.SmallestNonzeroFloat32)
		row.write = func(r *Row) {
			if r.sentence != nil { // It has been worded already.
				return
			}
			w.write(r, f, g.Allowed)
			if f.Given {
				r.Constraint = f.Text
			}
			if slices.ContainsFunc(f.Constraint.Classes, func(c phone.Class) bool { return len(c) == 0 }) {
				r.sentence = func(firmness) string { return "No segment of the lexicon is in one of its classes" }
			}
			if g.Within != "" {
				ofWords := r.sentence
				r.sentence = func(f firmness) string { return strings.Replace(ofWords(f), " word", " "+g.Within, 1) }
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// write words a finding.
func (w wording) write(r *Row, f constraint.Finding, allowed bool) {
	worded := w.forbidding([]constraint.Constraint{f.Constraint})
	r.Constraint, r.Members, r.sentence = worded.Constraint, worded.Members, worded.sentence
	r.bans = []constraint.Constraint{w.onSegments(f.Constraint)}
	var predicate string
	if f.BigramFirst {
		classes := f.Constraint.Classes
		r.Constraint = w.notation(constraint.Constraint{Classes: classes[:2]}) + " … " + w.describe(classes[2]).Notation
		predicate = w.predicateAfterBigram(classes)
		r.sentence, r.afterBigram, r.bans = w.noWord(predicate), r.bans, nil
	} else if allowed {
		predicate = w.predicate(f.Constraint)
	}
	if allowed {
		r.Constraint = strings.TrimPrefix(r.Constraint, "*")
		r.sentence = func(firmness) string { return "Some word " + predicate }
	}
}

func (v *lens) sectionOf(f constraint.Finding) Section {
	c := f.Constraint
	var present [kinds + 1]bool
	onlyKinds := true
	for _, class := range c.Classes {
		for _, label := range class {
			if label == phone.Edge {
				present[edge] = true
			} else {
				present[v.labelKind[label]] = true
			}
		}
		onlyKinds = onlyKinds && v.isOfKinds(class)
	}
	apart := c.Gapped || len(c.Tier) > 0 || f.BigramFirst
	switch {
	case present[unseen] && !present[consonant] && !present[vowel]:
		return StressAndTone
	case apart && present[vowel] && !present[consonant]:
		return VowelHarmony
	case apart:
		return DistantConsonants
	case onlyKinds:
		return SyllableStructure
	case present[edge] && len(c.Classes) <= 2:
		return WordEdges
	case present[consonant] && present[vowel]:
		return ConsonantAndVowel
	}
	return Clusters
}

// isOfKinds reports whether a class has all of each kind that it has any of.
func (v *lens) isOfKinds(class phone.Class) bool {
	var members, all [kinds + 1]int
	for label, k := range v.labelKind {
		all[k]++
		if has(class, phone.Segment(label)) {
			members[k]++
		}
	}
	for k := range all {
		if members[k] > 0 && members[k] < all[k] {
			return false
		}
	}
	return true
}
