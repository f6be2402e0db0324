package learners

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/phonodb/phonodb/learners/phone"
)

// Flag is a setting of a [Spec], as the command line writes it.
type Flag struct {
	Name, Usage string

	get func(*Spec) string
	set func(*Spec, string) error
}

// longest is the length of the longest #w#. No larger setting can make a difference.
const longest = phone.MaxWordLength + 2

// Flags returns the settings of all the kinds.
func Flags() []Flag {
	return []Flag{
		length("n", "factors of `N` segments", func(s *Spec) *int { return &s.N }),
		length("j", "incoming paths of up to `J` segments", func(s *Spec) *int { return &s.J }),
		length("k", "subsequences, or outgoing paths, of up to `K` segments", func(s *Spec) *int { return &s.K }),
		choice("direction", "`WAY` to read", func(s *Spec) *string { return &s.Direction }, "both", "forward", "backward"),
		choice("tree", "`TREE` to merge", func(s *Spec) *string { return &s.Tree }, "prefix", "suffix"),
		{"by", "merge states that agree on `FUNCTIONS`: none, or some of " + everyFunction +
			" (all, unless --only is given)",
			func(s *Spec) string { return s.By },
			func(s *Spec, value string) error {
				_, err := parseLikeness(value)
				s.By = value
				return err
			}},
		choice("only", "merge only such `STATES`", func(s *Spec) *string { return &s.Only },
			"final", "nonfinal", "start", "nonstart"),
		{"tolerance", "forbid what is seen under this `SHARE` of its expected count, such as 0.1",
			func(s *Spec) string { return strconv.FormatFloat(s.Tolerance, 'g', -1, 64) },
			func(s *Spec, value string) (err error) {
				if s.Tolerance, err = strconv.ParseFloat(value, 64); err != nil || !(s.Tolerance >= 0 && s.Tolerance < 1) {
					return errors.New("must be a share of at least 0 and less than 1, such as 0.1")
				}
				return nil
			}},
		{"weigh", "`WHAT` scores and expected counts weigh: types (each word once) or tokens",
			func(s *Spec) string { return map[bool]string{false: "types", true: "tokens"}[s.Tokens] },
			func(s *Spec, value string) error {
				s.Tokens = value == "tokens"
				return oneOf(value, "types", "tokens")
			}},
	}
}

func length(name, usage string, field func(*Spec) *int) Flag {
	return Flag{name, usage,
		func(s *Spec) string { return strconv.Itoa(*field(s)) },
		func(s *Spec, value string) (err error) {
			least := 1
			if s.Kind == "neighborhood" { // A neighborhood need not look both ways.
				least = 0
			}
			if *field(s), err = strconv.Atoi(value); err != nil || *field(s) < least || *field(s) > longest {
				return fmt.Errorf("must be a whole number from %d to %d", least, longest)
			}
			return nil
		}}
}

func choice(name, usage string, field func(*Spec) *string, choices ...string) Flag {
	return Flag{name, usage + ": " + strings.Join(choices, ", "),
		func(s *Spec) string { return *field(s) },
		func(s *Spec, value string) error {
			*field(s) = value
			return oneOf(value, choices...)
		}}
}

func oneOf(value string, choices ...string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("must be one of %s", strings.Join(choices, ", "))
}
