package phone

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Description is a class in the words that phonologists use.
type Description struct {
	Members Class
	// Notation stands for it in a constraint: C, V, a segment, {s z}, or [voiced stops].
	Notation string
	// Noun names one member, as in "voiced stop", and Nouns names several. Both are empty for a class with no name.
	Noun, Nouns string
	// Except are the segments that fit the noun and are not members.
	Except Class
	// Cost is the length of the description, at about 1 for each word that narrows it.
	Cost float64
}

// Listed reports whether the class is written as a list of its members.
func (d Description) Listed() bool {
	return d.Notation[0] != '[' && d.Notation != "C" && d.Notation != "V"
}

const (
	// mostListed is the size up to which a class is easier to read as a list than by its name.
	mostListed = 3
	// mostAdjectives and mostExceptions bound a name that can still be taken in at a glance.
	mostAdjectives = 3
	mostExceptions = 3
	// longestList is where a list becomes harder to read than features.
	longestList = 12
)

// What descriptions cost that are not made of familiar words. An exception or a listed segment singles out one sound,
// and so says about as much as a narrow noun does.
const (
	costOfASegment    = 1.2
	costOfAFeature    = 1.1
	costOfAnOr        = 1
	costOfAnUnrelated = 1.4
)

// familiarIndex holds the classes that have names, cheapest first.
type familiarIndex struct {
	classes []Description
	byKey   map[string]int // by classKey
	byName  map[string]Class
}

// FamiliarClasses returns each class that has a name once, under its simplest one, simplest first. With a user's table
// its own natural classes are among them. The caller must not change the result.
func (f *Features) FamiliarClasses() []Description { return f.natural().byNames().classes }

func (f *Features) findFamiliar() *familiarIndex {
	x := &familiarIndex{byKey: map[string]int{}, byName: map[string]Class{}}
	kinds := map[string]Class{}
	for s, label := range f.CVLabels() {
		if label == "" && f.valueOf(Segment(s), "tone") == Plus {
			label = "T"
		}
		kinds[label] = append(kinds[label], Segment(s))
	}
	all := slices.Concat(f.name(kinds["C"], consonantVocabulary()), f.name(kinds["V"], vowelVocabulary()),
		f.name(kinds["T"], toneVocabulary()))
	if IsStressNotation(f.alphabet) {
		all = f.name(f.everySegment(), syllableVocabulary())
	} else if !f.IsBuiltIn() {
		for _, c := range f.NaturalClasses() {
			if c.Features > 0 {
				all = append(all, Description{Members: c.Members, Notation: c.Name, Noun: c.Name + " segment",
					Nouns: c.Name + " segments", Cost: costOfAFeature * float64(c.Features)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Description) int { return cmp.Compare(a.Cost, b.Cost) })
	for _, d := range all {
		x.byName[d.Noun], x.byName[d.Nouns] = d.Members, d.Members
		key := string(classKey(nil, d.Members))
		if _, known := x.byKey[key]; !known {
			x.byKey[key] = len(x.classes)
			x.classes = append(x.classes, f.shortened(d))
		}
	}
	return x
}

// name returns every description that a vocabulary makes of the given segments, where each adjective narrows the class.
func (f *Features) name(segments Class, v vocabulary) (named []Description) {
	membership := func(t term) []bool {
		in := make([]bool, len(f.rows))
		for _, s := range segments {
			in[s] = f.fits(t, s)
		}
		return in
	}
	narrowed := func(c Class, in []bool) Class {
		return slices.DeleteFunc(slices.Clone(c), func(s Segment) bool { return !in[s] })
	}
	fitting := map[string][]bool{}
	for _, adjective := range slices.Concat(v.adjectives...) {
		fitting[adjective.word] = membership(adjective)
	}
	var qualify func(members Class, words []string, noun string, cost float64, row int)
	qualify = func(members Class, words []string, noun string, cost float64, row int) {
		before := strings.Join(append(slices.Clone(words), ""), " ")
		d := Description{Members: members, Noun: before + noun, Nouns: before + plural(noun), Cost: cost}
		d.Notation = map[string]string{"consonant": "C", "vowel": "V"}[d.Noun]
		if _, isSegment := f.alphabet.Lookup(d.Notation); isSegment || d.Notation == "" { // ARPAbet has a V.
			d.Notation = "[" + d.Nouns + "]"
		}
		named = append(named, d)
		for ; row < len(v.adjectives) && len(words) < mostAdjectives; row++ {
			for _, adjective := range v.adjectives[row] {
				fewer := narrowed(members, fitting[adjective.word])
				if 0 < len(fewer) && len(fewer) < len(members) {
					qualify(fewer, append(slices.Clone(words), adjective.word), noun, cost+adjective.cost, row+1)
				}
			}
		}
	}
	for _, noun := range v.nouns {
		if members := narrowed(segments, membership(noun)); len(members) > 0 {
			qualify(members, nil, noun.word, noun.cost, 0)
		}
	}
	return named
}

func plural(noun string) string {
	if strings.HasSuffix(noun, "s") {
		return noun + "es"
	}
	return strings.ReplaceAll(noun, " or ", "s or ") + "s"
}

// shortened writes a small class as a list, and leaves it its name and its cost.
func (f *Features) shortened(d Description) Description {
	if 1 < len(d.Members) && IsStressNotation(f.alphabet) {
		return d
	}
	if len(d.Members) <= mostListed && d.Notation[0] == '[' {
		d.Notation = f.list(d.Members)
	}
	if len(d.Members) == 1 {
		d.Cost = min(d.Cost, costOfASegment)
	}
	return d
}

func (f *Features) list(c Class) string {
	if len(c) == 1 {
		return f.alphabet.Name(c[0])
	}
	return "{" + f.spell(c) + "}"
}

func (f *Features) spell(c Class) string {
	return string(f.alphabet.AppendWord(nil, slices.SortedFunc(slices.Values(c), f.bySpelling), " "))
}

// Description returns the simplest way to say which segments c has: a name, a name with a few exceptions, two names,
// a list, or features. The class may end with [Edge].
func (f *Features) Description(c Class) Description {
	if last := len(c) - 1; last >= 0 && c[last] == Edge {
		if last == 0 {
			return Description{Members: c, Notation: "#"}
		}
		d := f.Description(c[:last])
		d.Notation = "{" + strings.TrimSuffix(strings.TrimPrefix(d.Notation, "{"), "}") + " #}"
		return d
	}
	x := f.natural().byNames()
	if i, ok := x.byKey[string(classKey(nil, c))]; ok {
		return x.classes[i]
	}
	if len(c) == len(f.rows) && len(c) > mostListed {
		return Description{Members: c, Notation: "[]", Noun: "segment", Nouns: "segments"}
	}
	best := Description{Members: c, Notation: f.list(c), Cost: costOfASegment + costOfAnUnrelated*float64(len(c)-1)}
	if len(c) <= mostListed {
		if len(c) > 1 && f.differOnlyInStress(c) {
			best.Cost = costOfASegment
		}
		return best
	}
	best = f.composed(best, x.classes)
	if best.Noun == "" && len(c) > longestList {
		if name, ok := f.natural().byFeatures().names[string(classKey(nil, c))]; ok {
			best.Notation, best.Noun, best.Nouns = name, name+" segment", name+" segments"
		}
	}
	return best
}

func (f *Features) differOnlyInStress(c Class) bool {
	bare := func(s Segment) string { return strings.Trim(f.alphabet.Name(s), "ˈˌ012") }
	return !slices.ContainsFunc(c, func(s Segment) bool { return bare(s) != bare(c[0]) })
}

// composed returns a cheaper description of best's members if there is one: a name with exceptions, or two names.
func (f *Features) composed(best Description, classes []Description) Description {
	c, in := best.Members, make([]bool, len(f.rows))
	for _, s := range c {
		in[s] = true
	}
	var parts []Description
	for _, d := range classes {
		outside := slices.DeleteFunc(slices.Clone(d.Members), func(s Segment) bool { return in[s] })
		cost := d.Cost + costOfASegment*float64(len(outside))
		switch {
		case len(outside) == 0:
			parts = append(parts, d)
		case len(d.Members)-len(outside) == len(c) && len(outside) <= mostExceptions && cost < best.Cost:
			best = Description{Members: c, Notation: "[" + d.Nouns + " except " + f.spell(outside) + "]",
				Noun: d.Noun, Nouns: d.Nouns, Except: outside, Cost: cost}
		}
	}
	for i, first := range parts {
		for _, second := range parts[:i] {
			cost := first.Cost + second.Cost + costOfAnOr
			if cost >= best.Cost || len(first.Members)+len(second.Members) < len(c) {
				continue
			}
			union := slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Members, second.Members))))
			if len(union) == len(c) {
				best = f.either(c, second, first, cost)
			}
		}
	}
	return best
}

func (f *Features) either(members Class, first, second Description, cost float64) Description {
	if first.Listed() {
		first, second = second, first
	}
	noun, nouns := "a "+second.Noun, second.Nouns
	if second.Listed() {
		noun = strings.ReplaceAll(f.spell(second.Members), " ", " or ")
		nouns = noun
	} else if strings.ContainsRune("aeiou", rune(second.Noun[0])) {
		noun = "an " + second.Noun
	}
	if first.Listed() {
		return Description{Members: members, Notation: f.list(members), Cost: cost}
	}
	return Description{Members: members, Notation: "{" + first.Notation + " " + strings.Trim(second.Notation, "{}") + "}",
		Noun: first.Noun + " or " + noun, Nouns: first.Nouns + " or " + nouns, Cost: cost}
}

// Named returns the segments of a class as [Features.Description] writes it: C, V, or a name or features in brackets.
func (f *Features) Named(notation string) (Class, error) {
	x := f.natural().byNames()
	name := strings.Join(strings.Fields(strings.Trim(notation, "[]")), " ")
	name, exceptions, _ := strings.Cut(cmp.Or(map[string]string{"C": "consonant", "V": "vowel"}[name], name), " except ")
	members, named := x.byName[name]
	if !named {
		class, err := f.Class(notation)
		if err != nil && name != "" && !strings.ContainsAny(name, "+-−–") {
			err = fmt.Errorf(
				"no class of these segments is called %q; write a name such as [voiced stops], or features such as [+voice, -sonorant]",
				name,
			)
		}
		return class, err
	}
	excepted := strings.Fields(exceptions)
	isExcepted := func(s Segment) bool { return slices.Contains(excepted, f.alphabet.Name(s)) }
	return slices.DeleteFunc(slices.Clone(members), isExcepted), nil
}
