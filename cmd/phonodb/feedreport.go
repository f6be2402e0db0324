package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/db"
)

// mostFilesTold is how many files of one feed get a line each. More are summed up.
const mostFilesTold = 5

func (c *call) tellFeed(r *db.FeedReport) {
	switch {
	case c.Bool("follow"):
		c.tell("stopped following, after %s", count(r.Words, "words"))
	case r.Files == nil && r.Input == "":
		c.tell("there are no files to feed")
	case r.Files == nil:
		c.tellFile(&r.FileReport)
	case len(r.Files) <= mostFilesTold && len(r.Files) <= len(c.args):
		for _, file := range r.Files {
			c.tellFile(file)
		}
	default:
		c.tellFiles(r)
	}
	if r.Words > 0 || len(r.Gains) > 0 {
		c.tell("%s: %s%s%s", c.db.Path(), choose(r.Distinct > 0, count(r.Distinct, "distinct words")+", ", ""),
			count(r.Segments, "segments"), describeNew(r.NewSegments, r.Segments))
	}
	c.tellGains(r.Gains)
	c.remark(describeLookAlikes(r.LookAlikes))
}

func (c *call) tellFile(r *db.FileReport) {
	nothingNew := r.Outcome == db.FileSkipped || r.Outcome == db.FileResumed && r.Words == 0 && r.Skipped == 0
	switch {
	case nothingNew && c.Bool("sync"):
		c.tell("%s: unchanged", r.Input)
		return
	case nothingNew:
		c.tell("%s: skipped, as it was already fed (%s); --again feeds it anew", r.Input, r.FedAs)
		return
	case r.Outcome == db.FileRemoved:
		c.tell("%s: gone, so its words were taken back", r.Input)
		return
	case r.Outcome == db.FileUnread:
		c.tell("passed over %s", explain(r.Faults[0]))
		return
	case r.Outcome == db.FileResumed:
		c.tell("%s: going on after line %d, where an earlier feed stopped", r.Input, r.FedBefore)
	case r.Outcome == db.FileReplaced:
		c.tell("%s: the words that %s gave before were taken back", r.Input, choose(filepath.Base(r.FedAs) == filepath.Base(r.Input), "it", r.FedAs))
	}
	c.tellReading(r.Reading)
}

// tellFiles sums up many files.
func (c *call) tellFiles(r *db.FeedReport) {
	outcomes, layouts := map[db.FileOutcome]int{}, map[string]int{}
	for _, file := range r.Files {
		outcomes[file.Outcome]++
		if file.Words > 0 {
			layouts[file.Layout]++
		}
	}
	var parts []string
	for _, o := range []struct {
		outcome db.FileOutcome
		words   string
	}{
		{db.FileRead, "new"}, {db.FileResumed, "grown"}, {db.FileReplaced, "changed"}, {db.FileRemoved, "gone"},
		{db.FileSkipped, choose(c.Bool("sync"), "unchanged", "already fed")}, {db.FileUnread, "passed over"},
	} {
		if n := outcomes[o.outcome]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", o.words))
		}
	}
	c.tell("%s (%s): %s", count(len(r.Files), "files"), strings.Join(parts, ", "), count(r.Words, "words"))
	commonest := slices.Sorted(maps.Keys(layouts))
	slices.SortStableFunc(commonest, func(x, y string) int { return layouts[y] - layouts[x] })
	for _, layout := range commonest[:min(len(commonest), mostFilesTold)] {
		c.tell("  %s read as %s", count(layouts[layout], "files"), layout)
	}
	c.tellFaults(r)
}

// tellFaults tells of the lines and the files that were passed over.
func (c *call) tellFaults(r *db.FeedReport) {
	all := r.Reading
	if r.Files != nil {
		all = db.Reading{}
	}
	for _, file := range r.Files {
		all.Skipped, all.Untranscribed = all.Skipped+file.Skipped, all.Untranscribed+file.Untranscribed
		all.Faults = append(all.Faults, file.Faults...)
	}
	all.Faults = all.Faults[:min(len(all.Faults), mostFilesTold)]
	c.tellPassedOver(all)
}

func describeNew(segments []string, all int) string {
	if len(segments) == 0 || len(segments) == all {
		return ""
	}
	return " (new: " + abridge(segments) + ")"
}

// abridge writes the first of many things.
func abridge(things []string) string {
	const shown = 12
	if len(things) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(things[:shown], " "), len(things)-shown)
	}
	return strings.Join(things, " ")
}

func (c *call) tellReading(r db.Reading) {
	if r.Words == 0 {
		c.tell("%s: no words", r.Input)
	} else {
		c.tell("%s: %s, read as %s; the first is %s", r.Input, count(r.Words, "words"), r.Layout, r.First[0].Word)
	}
	c.tellPassedOver(r)
}

func (c *call) tellPassedOver(r db.Reading) {
	if r.Untranscribed > 0 {
		c.tell("passed over %s with no transcription", count(r.Untranscribed, "headwords"))
	}
	if r.Skipped > 0 {
		c.tell("skipped %s%s", count(r.Skipped, "bad lines"), choose(r.Skipped > len(r.Faults), ", beginning with:", ":"))
	}
	for _, fault := range r.Faults {
		c.tell("  %s", explain(fault))
	}
}

func (c *call) tellGains(gains []db.Gain) {
	for _, gain := range gains {
		if gain.Deferred {
			c.tell("%s: will be refitted when it is next used", gain.Name)
		} else {
			c.tell("%s: %s (%+d)", gain.Name, count(gain.Size.Count, gain.Size.Unit), gain.Change)
		}
	}
}
