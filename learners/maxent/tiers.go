package maxent

import (
	"slices"

	"github.com/phonodb/phonodb/learners/phone"
)

// findTiers returns the tiers to look for constraints on.
func findTiers(tree *prefixes, f *phone.Features) []phone.NaturalClass {
	var all, vowels phone.Class
	for s := range phone.Segment(tree.edge) {
		if all = append(all, s); f.IsVowel(s) {
			vowels = append(vowels, s)
		}
	}
	tiers := []phone.NaturalClass{{Members: all}}
	if 0 < len(vowels) && len(vowels) < len(all) {
		tiers = append(tiers, phone.NaturalClass{Name: f.Describe(vowels), Members: vowels})
	}
	for _, length := range []memory{lastOne, lastOne, lastTwo}[:int(P("abs", 3))] {
		for _, tier := range tiers {
			newTable(tree, tier.Members, length).absorb()
		}
	}
	type prospect struct {
		tier  phone.NaturalClass
		merit float64
		round int
	}
	merit := func(tier phone.Class) float64 {
		s := search{table: newTable(tree, tier, lastOne), classes: classesOn(tier, f.NaturalClasses(), 1), inner: true}
		s.load()
		if c := s.candidates(); len(c) > 0 {
			return c[0].merit
		}
		return 0
	}
	freq := make([]float64, tree.edge)
	tot := 0.0
	for _, n := range tree.nodes[1:] {
		freq[n.last] += n.visits
		tot += n.visits
	}
	share := func(c phone.Class) (x float64) {
		for _, s := range c {
			x += freq[s] / tot
		}
		return
	}
	var prospects []prospect
	for _, c := range f.NaturalClasses() {
		if n := featureCount(c); 0 < n && n <= 2 && len(c.Members) > 1 && share(c.Members) < P("share", 0.66) && !slices.Equal(c.Members, vowels) {
			prospects = append(prospects, prospect{c, merit(c.Members), len(tiers)})
		}
	}
	for len(tiers) < int(P("tiers", 7)) && len(prospects) > 0 {
		i := 0
		for j := range prospects {
			if prospects[j].merit > prospects[i].merit {
				i = j
			}
		}
		switch best := &prospects[i]; {
		case best.merit < P("tiermin", 2):
			return tiers
		case best.round < len(tiers):
			best.merit, best.round = merit(best.tier.Members), len(tiers)
		default:
			if P("v", 0) > 0 {
				println(best.tier.Name, int(best.merit), len(prospects))
			}
			tiers = append(tiers, best.tier)
			newTable(tree, best.tier.Members, lastOne).absorb()
			prospects = slices.Delete(prospects, i, i+1)
		}
	}
	return tiers
}

// absorb makes the tree expect what the table observes, as far as there is evidence.
func (t *table) absorb() {
	const evidence = 5
	t.load()
	for i, expected := range t.odds {
		t.odds[i] *= (t.observed[i] + evidence) / (expected + evidence)
	}
	t.commit()
}
