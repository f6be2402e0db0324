package maxent

import (
	"math"
	"slices"

	"github.com/phonodb/phonodb/learners/phone"
)

var (
	lasso    = P("l1", 0.1)
	variance = P("var", 0.5)
)

var Base []float64
var PK = P("k", 2)
var PP = P("p", 1)

// projection is a tier with the constraints found on it so far.
type projection struct {
	search
	tier        phone.NaturalClass
	constraints []weighted
}

type weighted struct {
	candidate
	weight float64
}

// induce finds constraints on the given tiers, and their weights.
func induce(tree *prefixes, tiers, natural []phone.NaturalClass) (bias []float64, projections []*projection) {
	bias = make([]float64, tree.edge+1)
	for _, tier := range tiers {
		s := search{table: newTable(tree, tier.Members, lastTwo), classes: classesOn(tier.Members, natural, maxFeatures)}
		projections = append(projections, &projection{search: s, tier: tier})
	}
	Base = make([]float64, len(bias))
	for c, t := range projections[0].margin(pattern{}, 2) {
		Base[c] = math.Log((t.observed + 0.5) / (t.visits + 1) * float64(len(bias)))
	}
	floor := max(P("floor", 0.25), tree.nodes[0].visits*P("rel", 0))
	bar := math.Inf(1)
	for last := 0; last < int(P("last", 6)); {
		best := 0.0
		for _, p := range projections {
			p.load()
			p.reweigh(bias)
			if last < int(P("last", 6))-2 {
				best = max(best, p.recruit(bar))
				p.reweigh(bias)
			}
			p.commit()
		}
		if bar = max(floor, min(bar, best)/P("drop", 2)); bar == floor {
			last++
		}
	}
	return bias, projections
}

// recruit adds the constraints whose merit passes the bar, and returns the highest merit that it met.
func (p *projection) recruit(bar float64) float64 {
	candidates := p.candidates()
	for _, c := range candidates {
		if c.merit < bar {
			break
		}
		c = p.climb(c.pattern, map[pattern]bool{})
		if c.merit >= bar && !slices.ContainsFunc(p.constraints, func(w weighted) bool { return w.pattern == c.pattern }) {
			w := weighted{candidate: c}
			p.adjust(&w)
			p.constraints = append(p.constraints, w)
		}
	}
	return candidates[0].merit
}

// reweigh improves each weight in turn, and drops the constraints that are left with none.
func (p *projection) reweigh(bias []float64) {
	for range int(P("inner", 2)) {
		for c, t := range p.margin(pattern{}, 2) {
			k := PK
			factor := (t.observed + k) / (t.expected + k*math.Exp(bias[p.symbols[c]]-Base[p.symbols[c]]))
			bias[p.symbols[c]] += math.Log(factor)
			for r := range p.rows {
				p.scale(r, []uint16{uint16(c)}, factor)
			}
		}
		for i := range p.constraints {
			p.adjust(&p.constraints[i])
		}
	}
	p.constraints = slices.DeleteFunc(p.constraints, func(w weighted) bool { return w.weight == 0 })
}

func (p *projection) adjust(w *weighted) {
	var t tally
	banned := p.classes[w.pattern[2]].columns
	for r := range p.rows {
		if p.matches(w.pattern, r) {
			t.add(p.tallyRow(r, banned))
		}
	}
	weight := t.bestWeight(w.weight, variance*math.Pow(w.merit, PP))
	factor := math.Exp(w.weight - weight)
	for r := range p.rows {
		if p.matches(w.pattern, r) {
			p.scale(r, banned, factor)
		}
	}
	w.weight = weight
}

// bestWeight returns the most probable weight of a constraint that has this tally at its present weight.
func (t tally) bestWeight(present, variance float64) float64 {
	low, high := 0.0, present+10
	for range 24 {
		weight := (low + high) / 2
		odds := t.expected * math.Exp(present-weight)
		if expected := t.visits * odds / (odds + max(t.visits-t.expected, tiny)); expected > t.observed+lasso+weight/variance {
			low = weight
		} else {
			high = weight
		}
	}
	return low
}
