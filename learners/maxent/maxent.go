// Package maxent learns weighted constraints over natural classes, on tiers that it finds itself (after Hayes and
// Wilson 2008; Gouskova and Gallagher 2020).
package maxent

import (
	"fmt"
	"os"
	"strconv"

	"github.com/phonodb/phonodb/learners/phone"
)

func P(name string, d float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv("P"+name), 64); err == nil {
		return v
	}
	return d
}

// Model is a fitted grammar. Its segments are numbered as in the lexicon that it was fitted to.
type Model struct {
	// Bias is the log odds of each segment, and last of the word's end, where no constraint applies.
	Bias []float64 `msgpack:"bias"`
	// Tiers begin with the tier of all segments.
	Tiers []Class `msgpack:"tiers"`
	// Classes are those that the constraints use.
	Classes []Class `msgpack:"classes"`
	// Constraints come most important first.
	Constraints []Constraint `msgpack:"constraints"`
}

// Class is a natural class, or the part of one that is on a tier, or the word edge.
type Class struct {
	Name    string      `msgpack:"name"`
	Members phone.Class `msgpack:"members"`
	// Spelling lists the members.
	Spelling string `msgpack:"spelling"`
}

// Constraint penalizes a sequence of two or three classes on a tier.
type Constraint struct {
	Tier       int      `msgpack:"tier"`
	Classes    []int    `msgpack:"classes"`
	Weight     float64  `msgpack:"weight"`
	Observed   float64  `msgpack:"observed"`
	Expected   float64  `msgpack:"expected"`
	Exceptions []string `msgpack:"exceptions"`
	Strong     bool     `msgpack:"strong"`
	Merit      float64
}

const maxSegments = 512

// Fit learns a grammar from words weighed by their counts.
func Fit(l *phone.Lexicon, table *phone.FeatureTable) (*Model, error) {
	if n := l.Alphabet.Len(); n > maxSegments {
		return nil, fmt.Errorf("maxent takes at most %d segments and the lexicon has %d; "+
			"check how its words were cut, or merge segments with --view", maxSegments, n)
	}
	if l.Alphabet.Len() == 0 {
		return &Model{Bias: []float64{0}}, nil
	}
	f := table.For(l.Alphabet)
	tiers := findTiers(newPrefixes(l, int(P("tierodds", 3e6))), f)
	bias, projections := induce(newPrefixes(l, int(P("odds", 16e6))), tiers, f.NaturalClasses())
	m := &Model{Bias: bias}
	for _, p := range projections {
		m.adopt(p, l.Alphabet)
	}
	m.review(l)
	return m, nil
}

// adopt adds a tier and its constraints.
func (m *Model) adopt(p *projection, a *phone.Alphabet) {
	stored := make(map[int]int)
	for _, w := range p.constraints {
		c := Constraint{Tier: len(m.Tiers), Weight: w.weight, Merit: w.merit}
		for _, i := range w.pattern {
			if i == absent {
				continue
			}
			if _, ok := stored[i]; !ok {
				members := phone.Class{phone.Edge}
				if i != edge {
					members = nil
					for _, column := range p.classes[i].columns {
						members = append(members, p.tier.Members[column])
					}
				}
				stored[i] = len(m.Classes)
				m.Classes = append(m.Classes, Class{p.classes[i].name, members, a.Spell(members)})
			}
			c.Classes = append(c.Classes, stored[i])
		}
		m.Constraints = append(m.Constraints, c)
	}
	m.Tiers = append(m.Tiers, Class{p.tier.Name, p.tier.Members, a.Spell(p.tier.Members)})
}
