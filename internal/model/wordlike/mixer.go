package wordlike

import (
	"math"

	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

// The log odds of a segment are maxent's, tempered by a weight, plus a term for each context of each expert that has
// seen the segment follow it. A term is a slope times the lift, plus a bonus. Both depend on the expert, on the
// context's depth, and on how scarce it is. So the weights choose among the experts, and also how much each is
// smoothed.

// The weights of one depth of one expert. A context has the first of each pair if it is very common and the second if
// it was seen once, and otherwise something between them.
const (
	slopeIfCommon = iota
	slopeIfScarce
	bonusIfCommon
	bonusIfScarce

	weightsByDepth
)

// weights holds those of each depth of each expert, and last that of maxent.
type weights [trust + 1]float64

const trust = int(experts) * (maxDepth + 1) * weightsByDepth

func weightsAt(e expert, depth int) int { return (int(e)*(maxDepth+1) + depth) * weightsByDepth }

// leastTrust is the least weight of maxent. In a large lexicon the likelihood alone would all but drop it, as real
// words are made of known stems. But people judge words that are not, and so must the model. Keeping this much costs
// under 0.01 bits a segment.
const leastTrust = 0.4

// usualWeights are those before any evidence: the geometric mean of maxent and the n-gram model.
func usualWeights() (w weights) {
	w[trust] = 0.5
	for depth := range ngrams.depth() + 1 {
		at := weightsAt(ngrams, depth)
		w[at+slopeIfCommon], w[at+slopeIfScarce] = 0.5, 0.5
	}
	return w
}

// leastWeights keeps a context from counting against what it has seen. A held-out word differs from all the others,
// so where most possible words exist, as in a list of syllables, the likelihood would rise by shunning the real ones.
func leastWeights() (w weights) {
	for e := range experts {
		for i := range weightsByDepth {
			w[weightsAt(e, 0)+i] = math.Inf(-1) // The roots only set the segments' frequencies right.
		}
	}
	w[trust] = leastTrust
	return w
}

// opinion is what one context says of a step.
type opinion struct {
	weights  int     // the place of its own among the weights
	scarcity float64 // from 0 to 1
	lifts    []lift
}

func newOpinion(e expert, depth int, total float64, lifts []lift) opinion {
	return opinion{weightsAt(e, depth), 1 / math.Sqrt(max(total, 1)), lifts}
}

// terms returns an opinion's slope and bonus.
func (w *weights) terms(o *opinion) (slope, bonus float64) {
	own := w[o.weights:][:weightsByDepth]
	between := func(common, scarce float64) float64 { return common + o.scarcity*(scarce-common) }
	return between(own[slopeIfCommon], own[slopeIfScarce]), between(own[bonusIfCommon], own[bonusIfScarce])
}

// trial is a step of a held-out word, with what the experts that have not seen the word say of it.
type trial struct {
	soft, firm []float64 // the two parts of maxent's log odds
	opinions   [experts][]opinion
	next       phone.Segment
}

// The likelihood that the mixer reaches changes by under 0.003 bits a segment when one of these is halved or doubled.
const (
	// priorPrecision gives each weight a normal prior about its usual value, with a standard deviation near 0.2.
	priorPrecision = 30
	learningRate   = 0.3
	// recency makes an update count in the mean by the square of its number, so that the first ones are forgotten.
	recency = 3
)

// mixer fits the weights by AdaGrad (Duchi, Hazan and Singer 2011), one word at a time.
type mixer struct {
	weights, usual, least weights
	gradient              weights
	squares               weights // the sum of each weight's squared gradients
	// mean is the result: a running mean of the weights, which takes out most of the noise of the last updates.
	mean    weights
	updates float64

	chances []float64
}

func newMixer(width int) *mixer {
	usual := usualWeights()
	return &mixer{weights: usual, usual: usual, mean: usual, least: leastWeights(), chances: make([]float64, width)}
}

// predict sets the chances, and returns the logarithm of that of the segment that came.
func (m *mixer) predict(t *trial) float64 {
	w, logOdds := &m.weights, m.chances
	floats.AddScaledTo(logOdds, t.firm, w[trust], t.soft)
	for _, opinions := range t.opinions {
		for i := range opinions {
			slope, bonus := w.terms(&opinions[i])
			for _, l := range opinions[i].lifts {
				logOdds[l.segment] += slope*float64(l.size) + bonus
			}
		}
	}
	highest, sum := math.Inf(-1), 0.0
	for _, log := range logOdds {
		if log > highest {
			highest = log
		}
	}
	came := logOdds[t.next] - highest
	for s, log := range logOdds {
		m.chances[s] = math.Exp(log - highest)
		sum += m.chances[s]
	}
	floats.Scale(1/sum, m.chances)
	return came - math.Log(sum)
}

// learn adds a trial's gradient, and returns the logarithm of the chance that was given to the segment that came.
func (m *mixer) learn(t *trial) float64 {
	logChance := m.predict(t)
	surplus := m.chances
	surplus[t.next]--
	m.gradient[trust] += floats.Dot(surplus, t.soft)
	for _, opinions := range t.opinions {
		for _, o := range opinions {
			var bySlope, byBonus float64
			for _, l := range o.lifts {
				bySlope += surplus[l.segment] * float64(l.size)
				byBonus += surplus[l.segment]
			}
			own := m.gradient[o.weights:][:weightsByDepth]
			own[slopeIfCommon] += bySlope * (1 - o.scarcity)
			own[slopeIfScarce] += bySlope * o.scarcity
			own[bonusIfCommon] += byBonus * (1 - o.scarcity)
			own[bonusIfScarce] += byBonus * o.scarcity
		}
	}
	return logChance
}

// update takes a step along the gradient of a word, which counts as so many words among so many.
func (m *mixer) update(counts, among float64) {
	m.updates++
	prior, latest := priorPrecision/among, recency/(m.updates+recency-1)
	for i, gradient := range m.gradient {
		gradient = counts*gradient + prior*(m.weights[i]-m.usual[i])
		m.squares[i] += gradient * gradient
		m.weights[i] = max(m.least[i], m.weights[i]-learningRate*gradient/math.Sqrt(priorPrecision+m.squares[i]))
		m.mean[i] += latest * (m.weights[i] - m.mean[i])
	}
	m.gradient = weights{}
}
