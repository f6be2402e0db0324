package phone

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// NaturalClass is the set of segments that match a description by features.
type NaturalClass struct {
	// Name is the description, "[+syllabic, -high]", or the spelling of the only member.
	Name    string
	Members Class
	// Features is the number of features in the description. It is 0 for the whole alphabet and for a single segment.
	Features int
}

// maxClasses bounds the classes of two or more segments, which can be exponential in the number of features.
const maxClasses = 2000

// NaturalClasses returns each distinct class once, under its shortest description; ties go to the features that come
// first in the table. Shorter descriptions come first, starting with "[]" for the whole alphabet, and those past the
// first 2,000 are left out. The single segments come last. The caller must not change the result.
func (f *Features) NaturalClasses() []NaturalClass { return f.natural().byFeatures().classes }

// classIndex holds the classes of an alphabet. Each half is found when it is first needed.
type classIndex struct {
	byFeatures func() *naturalIndex
	byNames    func() *familiarIndex
}

func (f *Features) findClasses() *classIndex {
	return &classIndex{sync.OnceValue(f.findNatural), sync.OnceValue(f.findFamiliar)}
}

type naturalIndex struct {
	classes []NaturalClass
	names   map[string]string // by classKey
}

func classKey(dst []byte, c Class) []byte {
	for _, s := range c {
		dst = append(dst, byte(s>>8), byte(s))
	}
	return dst
}

func (x *naturalIndex) add(name string, members Class, features int) {
	x.classes = append(x.classes, NaturalClass{name, members, features})
	x.names[string(classKey(nil, members))] = name
}

// findNatural narrows each class by each value, breadth first, so that a class is met by a shortest description.
func (f *Features) findNatural() *naturalIndex {
	x := &naturalIndex{names: make(map[string]string)}
	if len(f.rows) > 1 {
		x.add("[]", f.everySegment(), 0)
	}
	var members Class
	var key []byte
	for i := 0; i < len(x.classes) && len(x.classes) < maxClasses; i++ {
		wider := x.classes[i]
		opening := "["
		if i > 0 {
			opening = strings.TrimSuffix(wider.Name, "]") + ", "
		}
		for feature, name := range f.names {
			for _, v := range [...]Value{Plus, Minus} {
				members = f.narrow(members[:0], wider.Members, feature, v)
				if len(members) < 2 || len(members) == len(wider.Members) || len(x.classes) == maxClasses {
					continue
				}
				key = classKey(key[:0], members)
				if x.names[string(key)] == "" {
					x.add(opening+string(v)+name+"]", slices.Clone(members), wider.Features+1)
				}
			}
		}
	}
	for _, s := range slices.SortedFunc(slices.Values(f.everySegment()), f.bySpelling) {
		x.add(f.alphabet.Name(s), Class{s}, 0)
	}
	return x
}

func (f *Features) bySpelling(s, t Segment) int {
	return strings.Compare(f.alphabet.Name(s), f.alphabet.Name(t))
}

// Order returns the alphabet with like segments together: vowels by backness, rounding and height, then consonants
// by manner and place, then whatever has no features. Harmony shows as blocks in a table of pairs in this order.
func (f *Features) Order() []Segment {
	keys := make([]string, len(f.rows))
	for _, s := range f.everySegment() {
		key, leading := []byte{'b'}, "sonorant strident nasal constricted spread labial coronal anterior dorsal"
		switch {
		case f.rows[s] == "":
			key[0] = 'd'
		case f.sounds[s].Kind == Tone:
			key[0] = 'c'
		case f.IsVowel(s):
			key[0], leading = 'a', "back front round high low tense"
		}
		for feature := range strings.FieldsSeq(leading) {
			key = append(key, byte(f.valueOf(s, feature)))
		}
		keys[s] = string(key) + f.rows[s]
	}
	return slices.SortedFunc(slices.Values(f.everySegment()), func(s, t Segment) int {
		return cmp.Or(strings.Compare(keys[s], keys[t]), f.bySpelling(s, t))
	})
}

// Describe returns the name of c if it is one of the natural classes, and otherwise lists it: {a b c}.
func (f *Features) Describe(c Class) string {
	if name, ok := f.natural().byFeatures().names[string(classKey(nil, c))]; ok {
		return name
	}
	if last := len(c) - 1; last >= 0 && c[last] == Edge {
		if last == 0 {
			return "#"
		}
		return "{" + strings.TrimSuffix(strings.TrimPrefix(f.Describe(c[:last]), "{"), "}") + " #}"
	}
	return "{" + string(f.alphabet.AppendWord(nil, slices.SortedFunc(slices.Values(c), f.bySpelling), " ")) + "}"
}
