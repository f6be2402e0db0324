package phone

import "slices"

// Syllables writes each word as its syllables, in the notation of Heinz 2007: W0_2 is light with primary stress, and
// W1_0 heavy without stress. A syllable is heavy if it has a long nucleus, a diphthong or a coda. Words with the same
// syllables become one, and a word without a nucleus is left out. It refuses a lexicon that marks no stress.
func Syllables(l *Lexicon, f *Features) (*Lexicon, error) {
	stress, err := f.StressLabels()
	if err != nil {
		return nil, err
	}
	syllables := NewAlphabet("W0_0", "W0_1", "W0_2", "W1_0", "W1_1", "W1_2")
	const firstHeavy = 3
	y := newSyllabifier(l, f)
	var words WordList
	var counts []Count
	var w, word Word
	for i := range l.Len() {
		w, word = y.sounded(w[:0], l.Word(i)), word[:0]
		for at := y.nextNucleus(w, 0); at < len(w); {
			next := y.nextNucleus(w, at+1)
			syllable := Segment(stress[w[at]][0] - '0')
			closed := next > at+1 && (next == len(w) || !y.isOnset(w[at+1:next]))
			if closed || y.roles[w[at]].long {
				syllable += firstHeavy
			}
			word, at = append(word, syllable), next
		}
		if len(word) > 0 {
			words.Add(word)
			counts = append(counts, l.Count(i))
		}
	}
	return NewLexicon(syllables, &words, counts), nil
}

// sonority ranks consonants. An onset rises in it.
type sonority uint8

const (
	obstruentSonority sonority = iota
	nasalSonority
	liquidSonority
	glideSonority
)

// role is what syllabification needs to know of a segment.
type role struct {
	nucleus, unsounded, long, coronal, continuant bool
	sonority                                      sonority
}

func (f *Features) roleOf(s Segment) role {
	plus := func(feature string) bool { return f.valueOf(s, feature) == Plus }
	r := role{
		nucleus:    f.IsVowel(s),
		unsounded:  f.isUnsounded(s),
		long:       f.holds(s, "long", lengthened) || f.holds(s, "diphthong", diphthong),
		coronal:    plus("coronal"),
		continuant: plus("continuant"),
	}
	switch {
	case !plus("sonorant"):
	case plus("nasal"):
		r.sonority = nasalSonority
	case f.valueOf(s, "consonantal") == Minus && !plus("rhotic"):
		r.sonority = glideSonority
	default:
		r.sonority = liquidSonority
	}
	return r
}

// syllabifier knows which clusters can begin a syllable: those that rise in sonority to a liquid or a glide, and are
// like a cluster that begins a word. Two clusters are alike if they differ at most in their first consonants, and those
// agree in manner and in being coronal. So initial pr vouches for br, but kl does not vouch for tl.
type syllabifier struct {
	roles  []role
	onsets map[cluster]bool
}

const longestOnset = 3

type cluster struct {
	first role
	rest  [longestOnset - 1]Segment
}

func newSyllabifier(l *Lexicon, f *Features) *syllabifier {
	y := &syllabifier{onsets: make(map[cluster]bool)}
	for _, s := range f.everySegment() {
		y.roles = append(y.roles, f.roleOf(s))
	}
	var w Word
	for i := range l.Len() {
		w = y.sounded(w[:0], l.Word(i))
		if onset := w[:y.nextNucleus(w, 0)]; len(onset) < len(w) && y.rises(onset) {
			y.onsets[y.clusterOf(onset)] = true
		}
	}
	return y
}

// sounded appends the consonants and vowels of w to dst.
func (y *syllabifier) sounded(dst, w Word) Word {
	return slices.DeleteFunc(append(dst, w...), func(s Segment) bool { return y.roles[s].unsounded })
}

// nextNucleus returns the position of the first nucleus at or after from, or the length of w.
func (y *syllabifier) nextNucleus(w Word, from int) int {
	for from < len(w) && !y.roles[w[from]].nucleus {
		from++
	}
	return from
}

func (y *syllabifier) rises(consonants Word) bool {
	if len(consonants) < 2 || len(consonants) > longestOnset {
		return false
	}
	for i, s := range consonants[1:] {
		if y.roles[s].sonority <= max(y.roles[consonants[i]].sonority, nasalSonority) {
			return false
		}
	}
	return true
}

func (y *syllabifier) clusterOf(consonants Word) cluster {
	c := cluster{first: y.roles[consonants[0]], rest: [...]Segment{Edge, Edge}}
	copy(c.rest[:], consonants[1:])
	return c
}

// isOnset reports whether the consonants between two nuclei all belong to the second. A geminate belongs to both.
func (y *syllabifier) isOnset(consonants Word) bool {
	if y.roles[consonants[0]].long {
		return false
	}
	return len(consonants) == 1 || y.rises(consonants) && y.onsets[y.clusterOf(consonants)]
}
