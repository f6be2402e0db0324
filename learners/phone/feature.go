package phone

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Value is a segment's value for a feature, as a table writes it.
type Value byte

// The three values of a feature.
const (
	Plus        Value = '+'
	Minus       Value = '-'
	Unspecified Value = '0'
)

// FeatureTable is a user's table of features. A nil table is the built-in one, for the IPA and ARPAbet.
type FeatureTable struct {
	Features []string     `msgpack:"features"`
	Rows     []FeatureRow `msgpack:"rows"`
}

// FeatureRow holds a segment's spelling and its values, one byte for each of the table's features: "+-0-".
type FeatureRow struct {
	Segment string `msgpack:"segment"`
	Values  string `msgpack:"values"`
}

// Features holds the features of an alphabet's segments. It is safe for concurrent use.
type Features struct {
	alphabet *Alphabet
	notation notation
	sounds   []sound // what the spellings say, whichever table is in use
	names    []string
	standard []string // the built-in synonym of each name
	rows     []string // each segment's values, or "" if it has none
	natural  func() *classIndex
}

// For returns the features of the segments that a has now.
func (t *FeatureTable) For(a *Alphabet) *Features {
	f := &Features{alphabet: a, notation: notationOf(a), rows: make([]string, a.Len())}
	f.sounds = f.notation.read(a)
	f.natural = sync.OnceValue(f.findClasses)
	if t == nil {
		f.deriveByRule()
		return f
	}
	f.names = t.Features
	for _, name := range f.names {
		f.standard = append(f.standard, standardName(name))
	}
	for _, row := range t.Rows {
		if s, ok := a.Lookup(row.Segment); ok && len(row.Values) == len(f.names) {
			f.rows[s] = row.Values
		}
	}
	return f
}

func (f *Features) deriveByRule() {
	rules := builtInRules()
	for _, rule := range rules {
		f.names = append(f.names, rule.name)
	}
	f.standard = f.names
	row := make([]byte, len(rules))
	for s, sound := range f.sounds {
		if sound.kind == unreadable {
			continue
		}
		for i, rule := range rules {
			row[i] = byte(Unspecified)
			if sound.kind != bareTone || i >= len(segmentalRules) {
				row[i] = byte(rule.value(sound))
			}
		}
		f.rows[s] = string(row)
	}
}

// Names returns the features' names. The caller must not change them.
func (f *Features) Names() []string { return f.names }

// Value returns the value of s for the feature at the given index in [Features.Names].
func (f *Features) Value(s Segment, feature int) Value {
	if f.rows[s] == "" {
		return Unspecified
	}
	return Value(f.rows[s][feature])
}

// valueOf returns the value of s for the feature with the given built-in name, whatever the table calls it.
func (f *Features) valueOf(s Segment, standard string) Value {
	if feature := slices.Index(f.standard, standard); feature >= 0 {
		return f.Value(s, feature)
	}
	return Unspecified
}

// Missing returns the spellings of the segments without features, sorted. Each is a class of its own.
func (f *Features) Missing() []string {
	var missing []string
	for s, row := range f.rows {
		if row == "" {
			missing = append(missing, f.alphabet.Name(Segment(s)))
		}
	}
	slices.Sort(missing)
	return missing
}

// Class returns the segments that match a description such as "[+strident]", "[+syllabic, -high]" or "[+syl -hi]".
// There may be none. Every segment matches "[]".
func (f *Features) Class(expr string) (Class, error) {
	body, opened := strings.CutPrefix(strings.TrimSpace(expr), "[")
	body, closed := strings.CutSuffix(body, "]")
	terms := featureTerms(body)
	if !opened || !closed || len(terms) > 0 && !isSigned(terms[0]) {
		return nil, fmt.Errorf("%q is not a class; write signed features in brackets, as in [+syllabic, -high]", expr)
	}
	class := f.everySegment()
	for _, term := range terms {
		name := strings.TrimSpace(term[1:])
		feature := slices.Index(f.names, name)
		if feature < 0 {
			feature = slices.Index(f.standard, standardName(name))
		}
		if feature < 0 {
			return nil, fmt.Errorf("%s: no feature is called %q; there are %s", expr, name, strings.Join(f.names, ", "))
		}
		class = f.narrow(nil, class, feature, Value(term[0]))
	}
	return class, nil
}

// featureTerms cuts a description before each sign. A feature's name may hold spaces, as "spread glottis" does.
func featureTerms(body string) []string {
	var terms []string
	for _, word := range strings.Fields(strings.NewReplacer(",", " ", "+", " +", "−", " -", "–", " -").Replace(body)) {
		if isSigned(word) || len(terms) == 0 {
			terms = append(terms, word)
		} else {
			terms[len(terms)-1] += " " + word
		}
	}
	return terms
}

func isSigned(term string) bool { return Value(term[0]) == Plus || Value(term[0]) == Minus }

func (f *Features) everySegment() Class {
	all := make(Class, len(f.rows))
	for s := range all {
		all[s] = Segment(s)
	}
	return all
}

// narrow appends to dst the members of c that have the value v.
func (f *Features) narrow(dst, c Class, feature int, v Value) Class {
	for _, s := range c {
		if f.Value(s, feature) == v {
			dst = append(dst, s)
		}
	}
	return dst
}
