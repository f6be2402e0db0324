package heldout

import (
	"math"

	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

// Noise draws segments with no regard to their context, as a slip of the hand or of a recogniser does.
// It holds logarithms of chances.
type Noise struct {
	segments      []float64
	stranger, end float64
}

// evenShare is how much of noise draws all segments alike; the rest draws them by their frequency. Slips are of both
// kinds, and from 0.15 to 0.5 the share of either kind that is caught changes by about one in a hundred.
const evenShare = 0.3

// NewNoise takes how often each segment occurs. The word's end counts as the commonest of them.
func NewNoise(counts []float64) *Noise {
	ends := 1.0
	for _, count := range counts {
		ends = max(ends, count)
	}
	total := floats.Sum(counts) + ends
	chance := func(count float64) float64 {
		return math.Log((1-evenShare)*count/total + evenShare/float64(len(counts)+1))
	}
	n := &Noise{stranger: chance(0), end: chance(ends)}
	for _, count := range counts {
		n.segments = append(n.segments, chance(count))
	}
	return n
}

// Oddity is the logarithm of the odds that some stretch of a word is noise, and not drawn from a model. It takes the
// logarithm of the chance that the model gives each segment and then the end, and also returns the step that noise
// explains best.
//
// It tells a slip from a real word better than their scores do. A score falls as much for several rare sounds in good
// order as for one in a bad place, and rises for a common ending that has nothing to do with the slip.
func (n *Noise) Oddity(w phone.Word, steps []float64) (oddity float64, worst int) {
	oddity = math.Inf(-1)
	ending, highest := math.Inf(-1), math.Inf(-1) // the first is for the stretches that end at the last step
	for i, step := range steps {
		ratio := n.at(w, i) - step
		if ratio > highest {
			highest, worst = ratio, i
		}
		ending = logSum(ending, 0) + ratio
		oddity = logSum(oddity, ending)
	}
	return oddity, worst
}

func (n *Noise) at(w phone.Word, i int) float64 {
	switch {
	case i == len(w):
		return n.end
	case int(w[i]) < len(n.segments):
		return n.segments[w[i]]
	}
	return n.stranger
}

// logSum adds two numbers that are given, and returned, as logarithms.
func logSum(x, y float64) float64 { return max(x, y) + math.Log(1+math.Exp(-math.Abs(x-y))) }
