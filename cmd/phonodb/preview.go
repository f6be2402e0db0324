package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/phonodb/phonodb/db"
)

// preview is feed --dry-run.
func (c *call) preview(ctx context.Context, in db.Input) error {
	p, err := c.db.Preview(ctx, in)
	if c.json || p.Words == 0 {
		if err == nil {
			c.item(p, len(c.args) > 1)
			c.tellReading(p.Reading)
		}
		return err
	}
	table(c.printer, "line text word count", p.First, func(w db.ReadWord) []string {
		return []string{strconv.Itoa(w.Line), strings.Join(strings.Fields(w.Text), " "), w.Word, w.Count.String()}
	})
	var common, rare []string
	for _, segment := range p.Inventory {
		if segment.Rare {
			rare = append(rare, fmt.Sprintf("%s (%d)", segment.Segment, segment.Times))
		} else {
			common = append(common, segment.Segment)
		}
	}
	fmt.Fprintf(c.out, "segments\t%s\nrare\t%s\n", strings.Join(common, " "), strings.Join(rare, ", "))
	c.out.Flush()
	c.tellReading(p.Reading)
	c.tell("%s; nothing was stored", count(len(p.Inventory), "segments"))
	c.remark(p.Remarks)
	return err
}
