package phonotactics

import (
	"slices"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// kind is a segment's place in the CV template.
type kind uint8

const (
	edge kind = iota
	consonant
	vowel
	kinds
	// unseen is the kind of a segment that a lens hides.
	unseen = kinds
)

// lens is a way of seeing the lexicon's segments as labels: with their variants folded in, or through a learner's view.
type lens struct {
	labels   *phone.Alphabet
	features *phone.Features // of the labels
	// image holds each segment's label. It is [fsa.Epsilon] for one that is hidden, and [fsa.NoSymbol] for one that
	// is set aside: that still counts as a consonant or a vowel, and is in no other class.
	image     []phone.Segment
	kindOf    []kind // of each segment
	labelKind []kind
	// nucleus is what to call a label of the kind vowel.
	nucleus string
}

// newLens returns the lens that gives each segment a name, and each name a sound. A consonant or a vowel without a
// name is set aside.
func newLens(names []string, kindOf []kind, f *phone.Features, sounds map[string]phone.Sound) *lens {
	p := phone.NewProjection(names)
	v := &lens{labels: p.Labels, image: p.Image, kindOf: kindOf, labelKind: make([]kind, p.Labels.Len()), nucleus: "vowel"}
	for s, label := range v.image {
		if label != fsa.Epsilon {
			v.labelKind[label] = kindOf[s]
		} else if kindOf[s] != unseen {
			v.image[s] = fsa.NoSymbol
		}
	}
	var inOrder []phone.Sound
	for _, name := range p.Labels.Names() {
		inOrder = append(inOrder, sounds[name])
	}
	v.features = f.Relabelled(p.Labels, inOrder)
	return v
}

// bySyllable reports whether the edge is that of a syllable, because a tone ends each one.
func (v *lens) bySyllable() bool { return slices.Contains(v.kindOf, edge) }

// kindsOf returns the kind of each segment of an alphabet. Tones and stray marks are unseen.
func kindsOf(f *phone.Features) []kind {
	var of []kind
	for _, label := range f.CVLabels() {
		switch label {
		case "":
			of = append(of, unseen)
		case "V":
			of = append(of, vowel)
		default:
			of = append(of, consonant)
		}
	}
	return of
}

// whole returns all the labels of a kind.
func (v *lens) whole(k kind) (class phone.Class) {
	if k == edge {
		return phone.Class{phone.Edge}
	}
	for label, other := range v.labelKind {
		if other == k {
			class = append(class, phone.Segment(label))
		}
	}
	return class
}

// segments returns the segments that have the given labels.
func (v *lens) segments(labels phone.Class) (class phone.Class) {
	var hasWhole [kinds + 1]bool
	if slices.Contains(v.image, fsa.NoSymbol) {
		for k := range kinds {
			whole := v.whole(k)
			hasWhole[k] = len(whole) > 0 && isSubset(whole, labels)
		}
	}
	for s, label := range v.image {
		if label < fsa.NoSymbol && has(labels, label) || label == fsa.NoSymbol && hasWhole[v.kindOf[s]] {
			class = append(class, phone.Segment(s))
		}
	}
	if has(labels, phone.Edge) {
		class = append(class, phone.Edge)
	}
	return class
}

// onSegments turns a constraint on labels into one on the lexicon's segments.
func (v *lens) onSegments(c constraint.Constraint) constraint.Constraint {
	result := constraint.Constraint{Gapped: c.Gapped}
	for _, class := range c.Classes {
		result.Classes = append(result.Classes, v.segments(class))
	}
	if len(c.Tier) > 0 {
		result.Tier = difference(v.segments(union(c.Tier, v.whole(edge))), v.whole(edge))
	} else if slices.Contains(v.image, fsa.Epsilon) {
		for s, label := range v.image {
			if label != fsa.Epsilon {
				result.Tier = append(result.Tier, phone.Segment(s))
			}
		}
	}
	return result
}

func has(class phone.Class, s phone.Segment) bool {
	_, found := slices.BinarySearch(class, s)
	return found
}

func isSubset(part, whole phone.Class) bool {
	return !slices.ContainsFunc(part, func(s phone.Segment) bool { return !has(whole, s) })
}

func union(classes ...phone.Class) phone.Class {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(classes...))))
}

func intersection(x, y phone.Class) phone.Class {
	return slices.DeleteFunc(slices.Clone(x), func(s phone.Segment) bool { return !has(y, s) })
}

func difference(x, y phone.Class) phone.Class {
	return slices.DeleteFunc(slices.Clone(x), func(s phone.Segment) bool { return has(y, s) })
}
