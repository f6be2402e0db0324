package learners_test

import (
	"fmt"

	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/phone"
)

// The precedence learner finds sibilant harmony in three words, without a database.
func Example() {
	alphabet := phone.NewAlphabet("o", "s", "t", "ʃ")
	word := func(text string) (w phone.Word) {
		for _, name := range phone.Cut(text) {
			s, _ := alphabet.Lookup(name)
			w = append(w, s)
		}
		return w
	}

	spec, _ := learners.NewSpec("prec")
	model, _ := learners.New(spec, nil)
	observe := model.Observer(nil, alphabet)
	for _, text := range []string{"tosos", "ʃotoʃ", "stot"} {
		observe(word(text))
	}

	judge := model.Judge(alphabet)
	fmt.Println(judge(word("sototos")) == nil)
	fmt.Printf("%s\n", judge(word("sosoʃ")).Append(nil, false))
	// Output:
	// true
	// never saw s … ʃ
}
