package markov

import (
	"sync"

	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
	"gonum.org/v1/gonum/floats"
)

// maxRatios bounds a model's table for k above 2. A model that would need more uses a smaller k.
const maxRatios = 1 << 21

// Piecewise predicts each segment from the subsequences of under k segments that come before it, as a normalised
// product with a factor for each (Heinz and Rogers 2010). Each factor is a ratio of observed to expected counts, so
// that a segment's frequency enters the product once. Subsequences say nothing of where a word ends, so that is
// predicted from its length. The model is safe for concurrent use.
type Piecewise struct {
	segments int
	// Subsequences are numbered shortest first: 0 is the empty one, and u followed by s is u*segments+s+1.
	// Those from longest up have k-1 segments.
	longest, subsequences int
	// ratios has a row for each subsequence, by the segment that follows. Row 0 holds the segments' probabilities.
	ratios []float64
	ending []float64 // by length; the last holds for all greater ones
	unseen float64   // the probability of a segment outside the alphabet
	walks  sync.Pool
}

// NewPiecewise fits a model. A word costs its length times the number of its subsequences of under k segments.
func NewPiecewise(b *fsa.Budget, l *phone.Lexicon, k int) *Piecewise {
	m := &Piecewise{segments: l.Alphabet.Len(), subsequences: 1}
	for length := 1; length < min(k, maxOrder); length++ {
		more := m.subsequences*m.segments + 1
		if length > 1 && more*m.segments > maxRatios {
			break
		}
		m.longest, m.subsequences = m.subsequences, more
	}
	m.walks.New = func() any {
		return &walk{model: m, has: make([]bool, m.subsequences), p: make([]float64, m.segments)}
	}
	m.count(b, l)
	m.divideByExpected()
	m.fitEnding(l)
	return m
}

func (m *Piecewise) row(u int) []float64 { return m.ratios[u*m.segments : (u+1)*m.segments] }

// count fills each row with the segments that come anywhere after its subsequence.
func (m *Piecewise) count(b *fsa.Budget, l *phone.Lexicon) {
	m.ratios = fsa.Make[float64](b, m.subsequences*m.segments)
	k := m.startWalk()
	for i := range l.Len() {
		b.Check()
		k.restart()
		w, weight := l.Word(i), l.Count(i).Float()
		for _, s := range w {
			for _, u := range k.seen {
				m.ratios[u*m.segments+int(s)] += weight
			}
			k.extend(s)
		}
	}
}

// divideByExpected turns counts into ratios, adding a little to both sides. After a u b, where u may be empty, a
// segment is expected in proportion to its probability after a u, times that after u b, over that after u.
func (m *Piecewise) divideByExpected() {
	const prior = 0.5 // Jeffreys's prior for a count
	m.unseen = prior / (floats.Sum(m.row(0)) + 1)
	floats.AddConst(prior, m.row(0))
	normalise(m.row(0))
	after := [][]float64{m.row(0)} // the probabilities after each subsequence shorter than the longest
	suffix := make([]int, m.subsequences)
	expected := make([]float64, m.segments)
	for u := 1; u < m.subsequences; u++ {
		prefix, last := (u-1)/m.segments, (u-1)%m.segments
		if prefix > 0 {
			suffix[u] = suffix[prefix]*m.segments + last + 1
		}
		floats.Div(floats.MulTo(expected, after[prefix], after[suffix[u]]), after[suffix[prefix]])
		normalise(expected)
		row := m.row(u)
		total := floats.Sum(row)
		for s := range row {
			row[s] = (row[s] + prior) / (total*expected[s] + prior)
		}
		if u < m.longest {
			after = append(after, floats.MulTo(make([]float64, m.segments), expected, row))
			normalise(after[u])
		}
	}
}

func normalise(p []float64) { floats.Scale(1/floats.Sum(p), p) }

// fitEnding finds the share of the words of each length or more that end there, smoothed towards the overall rate.
func (m *Piecewise) fitEnding(l *phone.Lexicon) {
	var words, symbols float64
	m.ending = make([]float64, 1)
	for i := range l.Len() {
		length, weight := len(l.Word(i)), l.Count(i).Float()
		m.ending = append(m.ending, make([]float64, max(0, length+2-len(m.ending)))...)
		m.ending[length] += weight
		words += weight
		symbols += weight * float64(length+1)
	}
	rate, reaching := (words+1)/(symbols+2), 0.0
	for length := len(m.ending) - 1; length >= 0; length-- {
		reaching += m.ending[length]
		m.ending[length] = (m.ending[length] + rate) / (reaching + 1)
	}
}

func (m *Piecewise) ends(length int) float64 { return m.ending[min(length, len(m.ending)-1)] }

// walk is a model's state part of the way through a word.
type walk struct {
	model *Piecewise
	seen  []int // the subsequences so far
	has   []bool
	p     []float64 // the probability of each segment, if the word goes on
}

func (m *Piecewise) startWalk() *walk {
	k := m.walks.Get().(*walk)
	k.restart()
	copy(k.p, m.row(0))
	return k
}

func (k *walk) restart() {
	for _, u := range k.seen {
		k.has[u] = false
	}
	k.seen = append(k.seen[:0], 0)
}

// extend notes the subsequences that end with s, and returns those that are new.
func (k *walk) extend(s phone.Segment) []int {
	old := k.seen
	for _, u := range old {
		longer := u*k.model.segments + int(s) + 1
		if u < k.model.longest && !k.has[longer] {
			k.has[longer], k.seen = true, append(k.seen, longer)
		}
	}
	return k.seen[len(old):]
}

// read moves past s, and returns the probability that it had.
func (k *walk) read(s phone.Segment) float64 {
	if int(s) >= len(k.p) {
		return k.model.unseen
	}
	p := k.p[s]
	for _, u := range k.extend(s) {
		floats.Mul(k.p, k.model.row(u))
		normalise(k.p)
	}
	return p
}

// Score returns the natural logarithm of the probability of w, which is finite.
// A segment outside the alphabet is as likely as one seen half a time.
func (m *Piecewise) Score(w phone.Word) float64 {
	k := m.startWalk()
	defer m.walks.Put(k)
	product := NewLogProduct()
	for i, s := range w {
		product.Times((1 - m.ends(i)) * k.read(s))
	}
	product.Times(m.ends(len(w)))
	return product.Log()
}

// Steps appends the logarithm of the probability of each of a word's segments, and of its end.
func (m *Piecewise) Steps(dst []float64, w phone.Word) []float64 {
	k := m.startWalk()
	defer m.walks.Put(k)
	for i, s := range w {
		dst = append(dst, finiteLog((1-m.ends(i))*k.read(s)))
	}
	return append(dst, finiteLog(m.ends(len(w))))
}

// Predict sets p[s] to the probability that s follows the prefix, and p[len(alphabet)] to that of the word's end.
func (m *Piecewise) Predict(prefix phone.Word, p []float64) {
	k := m.startWalk()
	defer m.walks.Put(k)
	for _, s := range prefix {
		k.read(s)
	}
	p[m.segments] = m.ends(len(prefix))
	floats.ScaleTo(p[:m.segments], 1-p[m.segments], k.p)
}
