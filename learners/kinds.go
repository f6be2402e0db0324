package learners

import (
	"slices"
	"strings"
)

// Kind is a kind of learner.
type Kind struct {
	Name    string
	Summary string
	// Flags names the settings that apply to it, besides the view, and Defaults holds their usual values.
	Flags    []string
	Defaults Spec
	// Online is true if its state is small, so that it is worth keeping up word by word. The other kinds have a state
	// as large as the sample, and are fitted anew when they are next used.
	Online bool

	make func(Spec) Learner
}

// Kinds returns the table of kinds. Storage, flags, help and the shared tests all follow from it.
func Kinds() []Kind {
	return []Kind{
		{"ngram", "which sequences of n segments occur",
			[]string{"n", "tolerance", "weigh"}, Spec{N: 3}, true, newNGram},
		{"prec", "which segments follow which, at any distance",
			[]string{"k", "tolerance", "weigh"}, Spec{K: 2}, true, newPrecedence},
		{"bigram-prec", "which segments follow which bigrams: harmony with local blocking",
			[]string{"weigh"}, Spec{}, true, newBigramPrecedence},
		{"testable", "which whole sets of n-grams a word may have", []string{"n"}, Spec{N: 2}, false, newTestable},
		{"beginwith", "which segments begin a word", []string{"weigh"}, Spec{}, true, newBeginWith},
		{"endwith", "which segments end a word", []string{"weigh"}, Spec{}, true, newEndWith},
		{"finite", "just the lexicon's words", nil, Spec{}, false, newFinite},
		{"neighborhood", "merges states with the same neighborhood: stress patterns",
			[]string{"j", "k", "direction"}, Spec{J: 1, K: 1, Direction: "both"}, false, newNeighborhood},
		{"quotient", "merges the states of a tree by the functions you list",
			[]string{"tree", "by", "only"}, Spec{Tree: "prefix"}, false, newQuotient},
		{"one-final", "merges final states: patterns that iterate rightward", nil, Spec{}, false, newOneFinal},
		{"one-start", "merges start states: patterns that iterate leftward", nil, Spec{}, false, newOneStart},
		{"zero-reversible", "merges states until deterministic both ways", nil, Spec{}, false, newZeroReversible},
		{"maxent", "weighted constraints over natural classes, which tolerate exceptions",
			[]string{"weigh"}, Spec{}, false, newMaxent},
	}
}

// Usage writes the kind's flags with their usual values, as in "--n 3 --tolerance".
func (k Kind) Usage() string {
	var words []string
	for _, flag := range Flags() {
		if slices.Contains(k.Flags, flag.Name) {
			if words = append(words, "--"+flag.Name); flag.get(&k.Defaults) != flag.get(&Spec{}) {
				words = append(words, flag.get(&k.Defaults))
			}
		}
	}
	return strings.Join(words, " ")
}
