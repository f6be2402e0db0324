package main

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/text"
	"github.com/urfave/cli/v2"
)

// sketch is constraints with no name.
func (c *call) sketch(top int) error {
	s, err := c.db.Sketch(db.SketchOptions{Most: top, Unfolded: c.Bool("unfolded")})
	if err != nil {
		return err
	}
	if isTerminal(os.Stdout) && !c.json {
		c.printSections(s.Rows)
	} else {
		c.constraintTable(s.Rows)
	}
	if len(s.Rows) == 0 && top > 0 {
		c.tell("no generalisation has enough evidence in this lexicon")
	}
	c.remark(describeFolding(s.Folding))
	return nil
}

// printSections writes each generalisation under its heading, with its notation and its evidence on a second line.
func (c *call) printSections(rows []db.Constraint) {
	const shownExceptions = 2
	for _, section := range db.Sections() {
		heading := strings.ToUpper(string(section[:1])) + string(section[1:])
		for _, r := range rows {
			if r.Section != section {
				continue
			}
			if heading != "" {
				fmt.Fprintf(c.out, "\n%s\n", heading)
				heading = ""
			}
			evidence := fmt.Sprintf("%s   observed %s, expected %.0f", r.Constraint, decimal(r.Observed), r.Expected)
			for i, e := range r.Exceptions[:min(len(r.Exceptions), shownExceptions)] {
				evidence += choose(i == 0, "; as in ", ", ") + cmp.Or(e.Headword, e.Word)
			}
			fmt.Fprintf(c.out, "  %s\n      %s\n", text.Escape(r.Sentence), text.Escape(evidence))
		}
	}
	fmt.Fprintln(c.out)
	c.out.Flush()
}

func unfoldedFlag() cli.Flag {
	return boolFlag("unfolded", "count each segment as itself, though it seems to be a variant of another")
}

func describeFolding(f db.Folding) (remarks []string) {
	if f.Stress || f.Tone {
		which := choose(f.Stress && f.Tone, "stress and tone are", choose(f.Stress, "stress is", "tone is"))
		remarks = append(remarks, which+" folded away, except in the rows on stress and tone")
	}
	var variants []string
	for _, v := range f.Variants {
		variants = append(variants, v.Segment+"→"+v.Into)
	}
	if len(variants) > 0 {
		remarks = append(remarks, fmt.Sprintf("folded %s into a commoner segment: %s; --unfolded keeps them apart", count(len(variants), "variants"), abridge(variants)))
	}
	if len(f.Untied) > 0 {
		remarks = append(remarks, strings.Join(f.Untied, ", ")+" may be one sound, but counts as two; "+
			"to join it, list it in a file for --segments, and feed a new database")
	}
	if len(f.Aside) > 0 {
		remarks = append(remarks, fmt.Sprintf("set aside %s: %s; phonodb forget --rare N removes such words",
			count(len(f.Aside), "rare segments"), abridge(f.Aside)))
	}
	return remarks
}

// differences is constraints --against.
func (c *call) differences(other string, top int) error {
	rows, err := c.db.Differences(other, top)
	if err != nil {
		return err
	}
	table(c.printer, "constraint here there sentence", rows, func(d db.Difference) []string {
		where := choose(d.Share < d.OtherShare, c.db.Path(), other)
		return []string{d.Constraint, strconv.Itoa(d.Words), strconv.Itoa(d.OtherWords), fmt.Sprintf("In %s: %s (broken by %s%% of its words, against %s%%)",
			where, d.Sentence, decimal(100*min(d.Share, d.OtherShare)), decimal(100*max(d.Share, d.OtherShare)))}
	})
	if len(rows) == 0 && top > 0 {
		c.tell("%s and %s differ no more than two samples of one language would", c.db.Path(), other)
	}
	return nil
}
