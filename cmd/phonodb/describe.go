package main

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/notation/features"
	"github.com/phonodb/phonodb/learners/phone"
	"github.com/urfave/cli/v2"
)

func describeCommand() command {
	return command{
		name: "describe", arguments: "TABLE", summary: "print a table of a grammar sketch",
		about: `Each row has its count, its share, and an example with its headword. TABLE is one of:
  segments               the inventory, with place, manner and positions
  shapes                 syllable shapes, and the template that covers nearly all
  onsets, nuclei, codas  the parts of syllables, by position in the word
  clusters               consonants between vowels, and where they are divided
  pairs                  neighbours that are favoured or avoided: observed over expected
  contrasts              minimal pairs and functional load`,
		examples: []string{
			"phonodb describe onsets",
			"phonodb describe segments --view plain",
			`phonodb describe pairs --by place --tier "[-syllabic]" --distinct`,
		},
		flags: slices.Concat(viewFlags("", ""), []cli.Flag{
			&cli.StringFlag{Name: "by",
				Usage: "count pairs by `CLASS`: place, articulator, manner, a feature, or a view"},
			boolFlag("distinct", "leave out pairs of the same segment"),
		}, syllableFlags()),
		features: true,
		run:      describe,
	}
}

func describe(c *call) error {
	name := c.args[0]
	o, err := c.describeOptions(name)
	if err != nil {
		return err
	}
	d, err := c.db.Describe(name, o)
	if err != nil {
		return err
	}
	if name != "pairs" && name != "contrasts" {
		c.tellSyllables(d.Syllables)
	}
	if !c.document(d) {
		c.printDescription(name, d)
	}
	if (name == "segments" || o.By != "") && d.Syllables.Notation == "ordinary spelling" {
		c.tell("note: the segments are not in the IPA, ARPAbet or X-SAMPA, so unless the database has a table of " +
			"features, their places and manners are guessed from their letters")
	}
	return nil
}

func (c *call) describeOptions(name string) (o db.DescribeOptions, err error) {
	o.Syllables, o.By, o.Distinct = c.syllableOptions(), c.String("by"), c.Bool("distinct")
	if name != "pairs" && slices.Contains(db.Tables(), name) && (o.By != "" || o.Distinct) {
		return o, errors.New("--by and --distinct are for the table of pairs; the others take --view and --tier")
	}
	o.View, err = c.view()
	if err != nil {
		return o, err
	}
	file, missing := os.Stat(o.By)
	isClass := o.By == "place" || o.By == "articulator" || o.By == "manner"
	isBuiltIn := slices.Contains(phone.Views(), o.By)
	if isClass || !isBuiltIn && (missing != nil || file.IsDir()) {
		return o, nil
	}
	if o.View.Name != "" {
		return o, errors.New("--by and --view each name a view; give one of them")
	}
	o.View.Name, o.By = o.By, ""
	if !isBuiltIn {
		o.View.Table, err = readFlag(c, "by", features.ReadView)
	}
	return o, err
}

func (c *call) printDescription(name string, d *db.Description) {
	switch name {
	case "segments":
		tallies(c, "segment", "place manner initial medial final onset nucleus coda", d.Segments,
			func(r db.SegmentRow) ([]string, db.Tally, []string) {
				more := []string{r.Place, r.Manner}
				for _, n := range [...]int{r.Initial, r.Medial, r.Final, r.Onset, r.Nucleus, r.Coda} {
					more = append(more, strconv.Itoa(n))
				}
				return []string{r.Segment}, r.Tally, more
			})
	case "shapes":
		rows, template := d.Shapes.Rows, d.Shapes.Template
		if strings.Contains(template.Shape, "(") {
			rows = append(rows, template)
		}
		tallies(c, "shape", "", rows, func(r db.ShapeRow) ([]string, db.Tally, []string) {
			return []string{r.Shape}, r.Tally, nil
		})
		c.tell("the template %s covers %s of the syllables", template.Shape, share(template.Share))
	case "clusters":
		tallies(c, "cluster division", "", d.Clusters, func(r db.ClusterRow) ([]string, db.Tally, []string) {
			return []string{r.Segments, r.Division}, r.Tally, nil
		})
	case "pairs":
		const header = "first second observed expected ratio p share example headword"
		table(c.printer, header, d.Pairs, func(r db.PairRow) []string {
			return []string{r.First, r.Second, strconv.Itoa(r.Count), decimal(r.Expected), decimal(r.Ratio),
				strconv.FormatFloat(r.P, 'g', 2, 64), share(r.Share), r.Example.Word, r.Example.Headword}
		})
	case "contrasts":
		tallies(c, "first second", "load", d.Contrasts, func(r db.ContrastRow) ([]string, db.Tally, []string) {
			r.Example = db.WordExample{Word: versus(r.Example.Word, r.Partner.Word),
				Headword: versus(r.Example.Headword, r.Partner.Headword)}
			return []string{r.First, r.Second}, r.Tally, []string{decimal(r.Load)}
		})
	default:
		parts := slices.Concat(d.Onsets, d.Nuclei, d.Codas)
		tallies(c, "segments position", "", parts, func(r db.PartRow) ([]string, db.Tally, []string) {
			return []string{r.Segments, string(r.Position)}, r.Tally, nil
		})
	}
}

func versus(one, other string) string { return choose(one+other == "", "", one+" ~ "+other) }

// tallies prints rows as what they count, the count and the share, any more columns, and the example.
func tallies[Row any](
	c *call, what, more string, rows []Row, cells func(Row) (what []string, t db.Tally, more []string),
) {
	header := strings.Join(strings.Fields(what+" count share "+more+" example headword"), " ")
	table(c.printer, header, rows, func(r Row) []string {
		what, t, more := cells(r)
		return slices.Concat(what, []string{strconv.Itoa(t.Count), share(t.Share)}, more,
			[]string{t.Example.Word, t.Example.Headword})
	})
}
