package features_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/phonodb/phonodb/internal/notation/features"
	"github.com/phonodb/phonodb/internal/testenv"
	"github.com/phonodb/phonodb/learners/phone"
	"golang.org/x/text/encoding/unicode"
)

const ucla = "\tsyl\tvoice\tback\np\t-\t-\t0\né\t+\t+\t-\n"

func TestReadsTablesAsPeopleSaveThem(t *testing.T) {
	want := &phone.FeatureTable{
		Features: []string{"syl", "voice", "back"},
		Rows:     []phone.FeatureRow{{Segment: "p", Values: "--0"}, {Segment: "é", Values: "++-"}},
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ucla)
	for name, text := range map[string]string{
		"UCLA":            ucla,
		"no first cell":   ucla[1:],
		"panphon":         "ipa" + strings.ReplaceAll(ucla, "\t", ","),
		"semicolons":      strings.ReplaceAll(ucla, "\t", ";"),
		"spaces":          strings.ReplaceAll(ucla, "\t", "  "),
		"CR":              strings.ReplaceAll(ucla, "\n", "\r"),
		"CRLF and a BOM":  "\uFEFF" + strings.ReplaceAll(ucla, "\n", "\r\n"),
		"UTF-16":          utf16,
		"title":           "My features, 2nd try\n\n" + ucla,
		"blank rows":      strings.ReplaceAll(ucla, "\n", "\t\n\t\t\n"),
		"blank for 0":     strings.ReplaceAll(ucla, "0", ""),
		"decomposed":      strings.ReplaceAll(ucla, "é", "e\u0301"),
		"minus signs":     strings.ReplaceAll(ucla, "-", "−"),
		"quoted":          strings.NewReplacer("\t", ",", "p", `"p"`, "+", `"+"`).Replace(ucla),
		"repeated, alike": ucla + ucla,
	} {
		if got, err := features.Read(strings.NewReader(text), name); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "f: no row is a segment",
		"k a t\nd o g\n":              "f: no row is a segment",
		"p\t-\t-\n":                   "f:1: values come before any header",
		"\ta\ta\np\t-\t-\n":           `f:2: feature 2 in the header above is called "a"`,
		ucla + "b\t-\t+\n":            `f:4: "b" has 2 values for the header's 3 features`,
		ucla + "b\t-\tyes\t0\n":       `f:4: "b" has the value "yes" for voice`,
		ucla + "p\t-\t+\t0\n":         `f:4: "p" has an earlier row with other values`,
		ucla + "\t-\t+\t0\n":          "f:4: the row has no segment",
		ucla + "\xe9\t+\t+\t-\n":      "f:4: not UTF-8",
		strings.Repeat("\n", 8<<20+1): "f: a table may take at most 8 MiB",
	} {
		if _, err := features.Read(strings.NewReader(text), "f"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func published(t *testing.T, path string) *phone.FeatureTable {
	t.Helper()
	file, err := os.Open(testenv.Shared(t, "data/"+path))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	table, err := features.Read(file, path)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestReadsPublishedTables(t *testing.T) {
	for path, want := range map[string][2]int{
		"features/EnglishFeatures.txt":      {24, 15},
		"gouskova/hungarian/Features.txt":   {63, 16},
		"gouskova/navajo/type/Features.txt": {62, 19},
	} {
		if table := published(t, path); [2]int{len(table.Rows), len(table.Features)} != want {
			t.Errorf("%s: %d segments and %d features, want %v", path, len(table.Rows), len(table.Features), want)
		}
	}
}

// Feature theories differ, so each feature is held to a share of the segments for which both tables give it a
// value. Panphon's [strident] takes in f and v, and its [sonorant] the glottals; the built-in ones do not.
func TestBuiltInFeaturesAgreeWithPublishedTables(t *testing.T) {
	for _, c := range []struct {
		path, features string
		share          float64
	}{
		{"features/EnglishFeatures.txt", "approximant sonorant continuant nasal voice spread labial coronal " +
			"anterior strident lateral dorsal high back", 1},
		{"features/ipa_bases.csv", "syl son cons cont nas lat voi sg cg cor round velaric long", 0.97},
		{"features/ipa_bases.csv", "strid lab ant distr hi lo back", 0.9},
		{"features/ipa_all.csv", "syl son cons nas lat voi sg cg round velaric long", 0.93},
	} {
		table := published(t, c.path)
		var names []string
		for i := 0; i < len(table.Rows); i += 1 + len(table.Rows)/phone.MaxSegments {
			names = append(names, table.Rows[i].Segment)
		}
		alphabet := phone.SortedAlphabet(names...)
		theirs, ours := table.For(alphabet), (*phone.FeatureTable)(nil).For(alphabet)
		if missing := ours.Missing(); len(missing) > 0 {
			t.Errorf("%s: no features for %v", c.path, missing)
		}
		for feature := range strings.FieldsSeq(c.features) {
			if share := agreement(t, theirs, ours, feature); !(share >= c.share) {
				t.Errorf("%s: %s agrees on %.3f of the segments, want %v", c.path, feature, share, c.share)
			}
		}
	}
}

func agreement(t *testing.T, theirs, ours *phone.Features, feature string) float64 {
	shared := func(theirSign, ourSign string) float64 {
		want, _ := theirs.Class("[" + theirSign + feature + "]")
		got, err := ours.Class("[" + ourSign + feature + "]")
		if err != nil {
			t.Fatal(err)
		}
		return float64(len(slices.DeleteFunc(got, func(s phone.Segment) bool { return !slices.Contains(want, s) })))
	}
	agreed := shared("+", "+") + shared("-", "-")
	return agreed / (agreed + shared("+", "-") + shared("-", "+"))
}
