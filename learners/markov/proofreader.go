package markov

import (
	"cmp"
	"slices"

	"github.com/phonodb/phonodb/learners/phone"
)

// proofOrder is long enough for a word's relatives to vouch for it.
var proofOrder = 5

// proofreader judges a word by an n-gram model of all the other words.
type proofreader struct {
	lexicon *phone.Lexicon
	trie    *trie
	slips   slips
	paths   []gram // of all the words, end to end
	starts  []int

	probabilities []float64 // of each symbol of the word that is out of the model
	candidate     phone.Word
}

func newProofreader(l *phone.Lexicon, f *phone.Features) *proofreader {
	p := &proofreader{lexicon: l, trie: newTrie(l.Alphabet.Len(), proofOrder), slips: newSlips(l, f), starts: []int{0}}
	for i := range l.Len() {
		p.paths = p.trie.path(p.paths, l.Word(i))
		p.starts = append(p.starts, len(p.paths))
		p.trie.add(p.path(i), 1)
	}
	return p
}

func (p *proofreader) path(word int) []gram { return p.paths[p.starts[word]:p.starts[word+1]] }

// takeOut removes a word from the model, until the caller adds its path back.
func (p *proofreader) takeOut(word int) []gram {
	path := p.path(word)
	p.trie.add(path, -1)
	p.probabilities = p.probabilities[:0]
	for _, g := range path {
		p.probabilities = append(p.probabilities, p.trie.probability(g))
	}
	return path
}

// doubtAt is a quick guess at the odds of a mistake: how unlikely a segment and the next two symbols are.
func (p *proofreader) doubtAt(w phone.Word, position int) float64 {
	const leastChance = 0.005
	doubt := max(p.slips.frequency[w[position]], leastChance)
	for i := position; i < position+3; i++ {
		if i < len(p.probabilities) {
			doubt /= p.probabilities[i]
		} else {
			doubt *= 4
		}
	}
	return doubt
}

func (p *proofreader) doubt(word int) float64 {
	defer p.trie.add(p.takeOut(word), 1)
	w, most := p.lexicon.Word(word), 0.0
	for position := range w {
		most = max(most, p.doubtAt(w, position))
	}
	return most
}

// weigh sums the odds of each correction at a word's most doubtful positions, and names the best.
func (p *proofreader) weigh(word int) Suspect {
	defer p.trie.add(p.takeOut(word), 1)
	w := p.lexicon.Word(word)
	positions := make([]int, len(w))
	for i := range positions {
		positions[i] = i
	}
	slices.SortStableFunc(positions, func(i, j int) int { return cmp.Compare(p.doubtAt(w, j), p.doubtAt(w, i)) })
	suspect, best := Suspect{Word: word}, 0.0
	for _, position := range positions[:min(len(w), weighedPositions)] {
		for i, correction := range p.slips.corrections {
			if correction == w[position] || correction == Nothing && len(w) == 1 {
				continue
			}
			prior := mistakeRate / float64(len(w)) * p.slips.chance[i][w[position]]
			const negligible = 0.01
			odds := prior * p.gain(word, position, correction, negligible*best/prior)
			if suspect.Odds += odds; odds > best {
				suspect.Position, suspect.Correction, best = position, correction, odds
			}
		}
	}
	return suspect
}

// gain returns how many times likelier a correction makes the word, or 0 as soon as that must be under least.
// Only the symbols whose n-grams reach the position change their probability.
func (p *proofreader) gain(word, position int, correction phone.Segment, least float64) float64 {
	t, w := p.trie, p.lexicon.Word(word)
	reach := min(position+proofOrder, len(w)+1)
	gain := 1.0
	for _, probability := range p.probabilities[position:reach] {
		gain /= probability
	}
	context := t.nodes[p.path(word)[position]].prefix
	for i := position; i < reach; i++ {
		s := t.end()
		if i == position {
			s = correction
		} else if i < len(w) {
			s = w[i]
		}
		if s == Nothing {
			continue
		}
		g, share := t.backOff(context, s)
		if gain *= share * t.probability(g); gain < least {
			return 0
		}
		context = t.context(g)
	}
	return gain
}
