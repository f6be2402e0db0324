package maxent

import (
	"math"
	"sync/atomic"

	"github.com/phonodb/phonodb/learners/phone"
)

// Scorer scores words by a model. It is safe for concurrent use.
type Scorer struct {
	m     *Model
	known int
	tiers []scoringTier
	has   [][]bool
	bias  []float64
}

type scoringTier struct {
	has  []bool
	rows []atomic.Pointer[[]float64]
}

// Scorer returns a scorer for the lexicon's alphabet, which more segments may follow.
func (m *Model) Scorer(a *phone.Alphabet, table *phone.FeatureTable) *Scorer {
	n := a.Len()
	s := &Scorer{m: m, known: len(m.Bias) - 1, bias: make([]float64, n+1)}
	for i := range n {
		s.bias[i] = -10
	}
	copy(s.bias, m.Bias[:s.known])
	s.bias[n] = m.Bias[s.known]
	set := func(c Class) []bool {
		h := make([]bool, n+1)
		for _, x := range c.Members {
			h[min(int(x), n)] = true
		}
		return h
	}
	for _, c := range m.Classes {
		s.has = append(s.has, set(c))
	}
	for _, c := range m.Tiers {
		s.tiers = append(s.tiers, scoringTier{set(c), make([]atomic.Pointer[[]float64], (n+1)*(n+1))})
	}
	return s
}

func (s *Scorer) row(t, a, b int) []float64 {
	slot := &s.tiers[t].rows[a*len(s.bias)+b]
	if r := slot.Load(); r != nil {
		return *r
	}
	r := make([]float64, len(s.bias))
	for _, c := range s.m.Constraints {
		k := len(c.Classes)
		if c.Tier == t && s.has[c.Classes[k-2]][b] && (k == 2 || s.has[c.Classes[0]][a]) {
			w := c.Weight
			for x, ok := range s.has[c.Classes[k-1]] {
				if ok {
					r[x] += w
				}
			}
		}
	}
	slot.Store(&r)
	return r
}

// Parts is for experiments.
func (s *Scorer) Parts(w phone.Word) (logp, harmony float64, each []float64) {
	n := len(s.bias) - 1
	ctx := make([][2]int, len(s.tiers))
	for i := range ctx {
		ctx[i] = [2]int{n, n}
	}
	h := make([]float64, n+1)
	for i := 0; i <= len(w); i++ {
		x := n
		if i < len(w) {
			x = int(w[i])
		}
		copy(h, s.bias)
		for t := range s.tiers {
			for y, v := range s.row(t, ctx[t][0], ctx[t][1]) {
				h[y] -= v
			}
			if s.tiers[t].has[x] {
				ctx[t] = [2]int{ctx[t][1], x}
			}
		}
		z := 0.0
		for _, v := range h {
			z += math.Exp(v)
		}
		logp += h[x] - math.Log(z)
		each = append(each, h[x]-math.Log(z))
		harmony += h[x] - s.bias[x]
	}
	return
}

var Uni []float64

// Score is higher for a more word-like word.
func (s *Scorer) Score(w phone.Word) float64 { l, _, _ := s.Parts(w); return l }

// Predict sets p[s] to the probability that s follows the prefix, and the last of p to that of the word's end.
func (s *Scorer) Predict(prefix phone.Word, p []float64) {
	n := len(s.bias) - 1
	copy(p, s.bias)
	for t := range s.tiers {
		a, b := n, n
		for _, x := range prefix {
			if s.tiers[t].has[x] {
				a, b = b, int(x)
			}
		}
		for y, v := range s.row(t, a, b) {
			p[y] -= v
		}
	}
	z := 0.0
	for i := range p {
		p[i] = math.Exp(p[i])
		z += p[i]
	}
	for i := range p {
		p[i] /= z
	}
}
func (s *Scorer) TierPart(w phone.Word, lo, hi int) (h float64) {
	n := len(s.bias) - 1
	for t := lo; t < min(hi, len(s.tiers)); t++ {
		a, b := n, n
		for _, x := range w {
			if s.tiers[t].has[x] {
				h -= s.row(t, a, b)[x]
				a, b = b, int(x)
			}
		}
	}
	return
}
