package phone_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/phone"
)

func TestClassesHaveFamiliarNames(t *testing.T) {
	alphabet := phone.SortedAlphabet(strings.Fields("p t k q b d ɡ ɢ f s ʃ x v z ʒ m n ɲ ŋ l r j w a e i o u y ø")...)
	f := (*phone.FeatureTable)(nil).For(alphabet)
	for members, want := range map[string]string{
		"b d ɡ ɢ":           "[voiced stops]",
		"b d ɡ ɢ v z ʒ":     "[voiced obstruents]",
		"b d ɡ ɢ z ʒ":       "[voiced obstruents except v]",
		"a e i o u y ø":     "V",
		"s ʃ z ʒ":           "[sibilants]",
		"e i y ø":           "[front vowels]",
		"b d ɡ":             "{b d ɡ}",
		"ŋ":                 "ŋ",
		"b d ɡ ɢ m n ɲ ŋ a": "{a b d m n ŋ ɡ ɢ ɲ}",
		"b d ɡ ɢ m n ɲ ŋ":   "{[nasals] [voiced stops]}",
	} {
		var class phone.Class
		for _, name := range strings.Fields(members) {
			s, _ := alphabet.Lookup(name)
			class = append(class, s)
		}
		slices.Sort(class)
		got := f.Description(class).Notation
		if got != want {
			t.Errorf("%s is written %s, not %s", members, got, want)
		}
		if read, err := constraint.Parse("*"+got+" #", alphabet, f); err != nil || !slices.Equal(read.Classes[0], class) {
			t.Errorf("%s is read back as %v, %v", got, read, err)
		}
	}
}
