package main

import (
	"io"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/internal/advice"
)

func errChangedSinceFed(path string) error {
	return advice.Errorf("%s has changed since it was fed; bring the database up to date with %s",
		path, advice.Run("Sync", path))
}

// writePatch writes the file's own bytes, unescaped, since patch must find them in the file.
func writePatch(c *call, in db.Input, found db.Proofreading) error {
	if found.Changed {
		return errChangedSinceFed(c.args[0])
	}
	var patched db.Patched
	err := c.writeTo("output", c.out, func(w io.Writer) (err error) {
		patched, err = c.db.Patch(c.Context.Context, w, in, found.Suspects)
		return err
	})
	if err != nil {
		return err
	}
	c.out.Flush() // It comes before the summary.
	c.tell("the patch makes %s", count(patched.Corrected, "corrections"))
	for _, left := range []struct {
		n   int
		why string
	}{
		{patched.Uncorrected, "no correction can be trusted"},
		{patched.Absent, "not in this file"},
		{patched.Unsafe, "the line is not in a form that can be changed safely, so correct it by hand"},
	} {
		if left.n > 0 {
			c.tell("left out %s: %s", count(left.n, "suspects"), left.why)
		}
	}
	if len(found.Suspects) == 0 {
		c.tell("no entry is likely enough to be a mistake; lower --min-confidence, or give --top")
	}
	return nil
}
