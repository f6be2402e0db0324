package db

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// SampleOptions say which nonce words to make.
type SampleOptions struct {
	N int
	// The words are spread evenly from the least length to the most. If both are 0, they have the lengths of the
	// middle half of the lexicon, and others if there are too few of those.
	Least, Most int
	Seed        uint64
	// Likely draws words by their scores, and not evenly.
	Likely bool
	// Breaking names a second grammar. Each word then obeys it too, and has a twin that breaks it once.
	Breaking string
}

// Nonce is a word that a grammar accepts and the lexicon lacks.
type Nonce struct {
	Word string `json:"word"`
	// Twin differs from it in one segment, and Reason says how it breaks the second grammar.
	Twin   string `json:"twin,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Sampled is some nonce words.
type Sampled struct {
	Words []Nonce
	// GaveUp is true if there are fewer than were asked for, and yet more may exist: words with twins can be too rare
	// to find. Otherwise fewer words are all that there are.
	GaveUp bool
}

// mostEvenArcs is the size of the largest acceptor that is built so that all words of a length are equally likely.
const mostEvenArcs = 1 << 20

// Sample makes distinct nonce words. The same database and options give the same words.
func (d *DB) Sample(name string, o SampleOptions) (*Sampled, error) {
	if o.N < 1 {
		return nil, fmt.Errorf("--n %d: ask for at least one word", o.N)
	}
	if o.Least|o.Most != 0 && (o.Least < 1 || o.Least > o.Most || o.Most > phone.MaxWordLength) {
		return nil, fmt.Errorf("--length %d..%d: give lengths from 1 to %d, the smaller first", o.Least, o.Most,
			phone.MaxWordLength)
	}
	names := slices.DeleteFunc([]string{name, o.Breaking}, func(n string) bool { return n == "" })
	s, nodes, err := d.snapshot(expr.Need{Words: true, Built: worthReading}, names...)
	if err != nil {
		return nil, err
	}
	p := &sampling{alphabet: s.Working, lexicon: s.Sample(), random: rand.New(rand.NewPCG(o.Seed, 0)),
		ofLength: map[int]*stock{}}
	p.toLexicon = phone.Projection{Image: expr.Translation(s.Working, s.Sample().Alphabet)}
	if o.Likely {
		panel, err := newPanel(s, name, nodes[0])
		if err != nil {
			return nil, err
		}
		p.likely = newLikelihood(s, panel)
	}

	return &p.Sampled, d.within(name, adviseExploring, func(b *fsa.Budget) error {
		compiler := s.Compiler(b, expr.Exploring)
		p.budget, p.used.Budget, p.acceptor = b, b, compiler.Term(expr.Term{Node: nodes[0]})
		if o.Breaking != "" {
			broken := newSide(b, s, nodes[1])
			if _, breakable := newSide(b, s, nodes[0]).beyond(b, broken); !breakable {
				return fmt.Errorf("every word of %s obeys %s, so no twin can break it; sample from a looser grammar",
					name, o.Breaking)
			}
			p.acceptor = fsa.Intersect(b, p.acceptor, broken.whole)
			p.obeyed, p.broken = compiler.Checker(nodes[0]), compiler.Checker(nodes[1])
		}
		p.prepare()
		p.fill(o)
		return nil
	})
}

// sampling is the making of one sample.
type sampling struct {
	Sampled
	alphabet       *phone.Alphabet
	lexicon        *phone.Lexicon
	budget         *fsa.Budget
	random         *rand.Rand
	acceptor       fsa.Acceptor
	sampler        *fsa.Sampler
	likely         *likelihood
	obeyed, broken *expr.Checker
	toLexicon      phone.Projection
	used           fsa.Table[phone.Segment]
	ofLength       map[int]*stock
}

func (p *sampling) prepare() {
	if p.likely != nil && p.likely.backward {
		p.acceptor = fsa.Reverse(p.budget, p.acceptor)
	}
	p.acceptor = fsa.Cache(p.budget, fsa.Determinize(p.budget, p.acceptor))
	if whole := fsa.BuildUpTo(p.budget, p.acceptor, mostEvenArcs); whole != nil {
		p.acceptor = whole
	}
	p.sampler = fsa.NewSampler(p.budget, p.acceptor)
}

// longestUnasked is the greatest length that is tried if none was asked for.
const longestUnasked = 64

// fill takes a word of each length in turn, so that a length which runs out leaves its share to the others.
func (p *sampling) fill(o SampleOptions) {
	least, most := o.Least, o.Most
	if most == 0 {
		least, most = usualLengths(p.lexicon)
	}
	var lengths []int
	for n := least; n <= most; n++ {
		lengths = append(lengths, n)
	}
	for len(p.Words) < o.N && len(lengths) > 0 {
		lengths = slices.DeleteFunc(lengths, func(n int) bool { return len(p.Words) < o.N && !p.take(n) })
		for len(lengths) == 0 && o.Most == 0 && !p.GaveUp && (least > 1 || most < longestUnasked) {
			if least, most = least-1, most+1; least >= 1 {
				lengths = append(lengths, least)
			}
			lengths = append(lengths, most)
		}
	}
	p.GaveUp = p.GaveUp && len(p.Words) < o.N
}

func usualLengths(l *phone.Lexicon) (least, most int) {
	lengths := make([]int, l.Len())
	for i := range lengths {
		lengths[i] = len(l.Word(i))
	}
	if slices.Sort(lengths); l.Len() == 0 {
		return 3, 6
	}
	return cmp.Or(lengths[l.Len()/4], 1), lengths[l.Len()*3/4]
}

// stock is the words of one length that are left, in random order, once drawing them has begun to miss.
type stock struct {
	words   phone.WordList
	order   []int
	partial bool
}

const (
	// mostMisses is how many draws in a row may give words that are used or unfit before the rest are listed.
	mostMisses = 300
	// mostStocked bounds that list where words need twins. Otherwise so many misses show that few words are left.
	mostStocked = 20_000
)

// take adds a word of the given length, if there is one left.
func (p *sampling) take(length int) bool {
	if p.ofLength[length] == nil {
		for range mostMisses {
			if w := p.draw(length); w == nil {
				return false
			} else if p.offer(w) {
				return true
			}
		}
		p.ofLength[length] = p.list(length)
	}
	for s := p.ofLength[length]; len(s.order) > 0; {
		next := s.order[0]
		if s.order = s.order[1:]; p.offer(s.words.At(next)) {
			return true
		}
	}
	partial := p.ofLength[length].partial
	if p.GaveUp = p.GaveUp || partial && p.broken != nil; partial && p.broken == nil {
		delete(p.ofLength, length)
		return p.take(length)
	}
	return false
}

func (p *sampling) draw(length int) phone.Word {
	if p.likely != nil {
		return p.likely.draw(p.sampler, p.random, length)
	}
	w, _ := p.sampler.Draw(p.random, length, nil)
	return w
}

func (p *sampling) list(length int) *stock {
	s := new(stock)
	for w := range fsa.Words(p.budget, p.acceptor, length, length) {
		if p.likely != nil && p.likely.backward {
			w = phone.Backward(w)
		}
		if s.partial = s.words.Len() == mostStocked; s.partial {
			break
		}
		if p.isNew(w) {
			s.words.Add(w)
		}
	}
	s.order = p.random.Perm(s.words.Len())
	return s
}

// isNew reports whether w is neither in the sample nor in the lexicon.
func (p *sampling) isNew(w phone.Word) bool {
	if p.used.Find(w) != fsa.NoState {
		return false
	}
	spelled, stranger := p.toLexicon.Append(nil, w)
	_, listed := p.lexicon.Find(spelled)
	return stranger >= 0 || !listed
}

// offer adds a word to the sample, if it is new and has a twin where it needs one.
func (p *sampling) offer(w phone.Word) bool {
	if !p.isNew(w) {
		return false
	}
	nonce := Nonce{Word: p.alphabet.Spell(w)}
	if p.broken != nil {
		twin := p.twin(w)
		if twin == nil {
			return false
		}
		p.used.Intern(twin)
		p.broken.Accepts(twin)
		nonce.Twin, nonce.Reason = p.alphabet.Spell(twin), string(p.broken.AppendReason(nil))
	}
	p.used.Intern(w)
	p.budget.Spend(len(nonce.Word) + len(nonce.Twin) + len(nonce.Reason))
	p.Words = fsa.Push(p.budget, p.Words, nonce)
	return true
}

// twin returns a new word, one segment from w, that breaks the second grammar once and obeys the first: any of them,
// or the likeliest.
func (p *sampling) twin(w phone.Word) (best phone.Word) {
	segments, twin, bestScore := p.alphabet.Len(), slices.Clone(w), 0.0
	for _, change := range p.random.Perm(len(w) * segments) {
		copy(twin, w)
		twin[change/segments] = phone.Segment(change % segments)
		if p.broken.Accepts(twin) || !p.obeyed.Accepts(twin) || p.broken.Violations() != 1 || !p.isNew(twin) {
			continue
		}
		if p.likely == nil {
			return twin
		}
		if score := p.likely.experts.score(twin); best == nil || score > bestScore {
			best, bestScore = slices.Clone(twin), score
		}
	}
	return best
}
