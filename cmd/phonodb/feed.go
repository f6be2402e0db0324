package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

func feedCommand() command {
	return command{
		name: "feed", arguments: "[PATH...]", summary: "add words to the lexicon and to every learner",
		about: `Reads word lists, dictionaries and tables from files, folders or standard input, and
creates the database if need be. Each line of a file counts once: the same command goes on
where it stopped, also after the file has grown, moved, been rotated or been compressed.
A file that has been edited is refused, unless --sync is given.`,
		examples: []string{
			"phonodb feed lang.db words.txt",
			"phonodb feed lang.db --sync dictionary.tsv",
			"phonodb feed lang.db --follow logs",
			"phonodb feed lang.db --text --segments digraphs.txt < story.txt",
		},
		flags: layoutFlags(
			boolFlag("dry-run", "show how the input is read, and store nothing"),
			boolFlag("sync", "make the database hold exactly what these files now say, in one commit"),
			boolFlag("follow", "keep reading as the files grow, appear and rotate, until interrupted"),
			boolFlag("again", "feed a file from its start, though it has been fed before"),
			&cli.DurationFlag{Name: "checkpoint", Value: db.DefaultCheckpoint, Usage: "the `TIME` between commits"},
			&cli.StringFlag{Name: "segments",
				Usage: "a `FILE` of multi-letter segments, or a CLDF orthography profile, which the database keeps"},
		),
		database: optional,
		run:      feed,
	}
}

func feed(c *call) error {
	if c.noDatabase != nil && !(c.Bool("dry-run") && errors.Is(c.noDatabase, errNoDatabaseHere)) {
		return c.noDatabase
	}
	if c.Duration("checkpoint") <= 0 {
		return errors.New("--checkpoint must be a time above zero, such as 2s")
	}
	modes := slices.DeleteFunc([]string{"sync", "follow", "again"}, func(flag string) bool { return !c.Bool(flag) })
	if len(modes) > 1 {
		return fmt.Errorf("--%s and --%s do not go together; choose one", modes[0], modes[1])
	}
	profile, err := readFlag(c, "segments", db.ReadProfile)
	if err != nil {
		return err
	}
	if len(c.args) == 0 {
		c.args = []string{"-"}
	}
	ctx := c.catchSignals()
	if c.Bool("dry-run") {
		if c.args, err = db.FilesUnder(c.args...); err != nil {
			return err
		}
	}
	var inputs []db.Input
	for _, path := range c.args {
		in := c.input(path)
		in.Layout.Profile = profile
		inputs = append(inputs, in)
	}
	if !c.Bool("dry-run") {
		return c.store(ctx, inputs)
	}
	for _, in := range inputs {
		if err := c.preview(ctx, in); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) store(ctx context.Context, inputs []db.Input) error {
	signal.Ignore(syscall.SIGPIPE) // No one need be reading the summary.
	run := c.db.FeedAll
	if c.Bool("sync") {
		run = c.db.Sync
	} else if c.Bool("follow") {
		run = c.db.Follow
		c.tell("following %s; Ctrl-C stops it", abridge(c.args))
	}

	r, err := run(ctx, inputs, db.FeedOptions{Checkpoint: c.Duration("checkpoint"), Again: c.Bool("again"), Progress: c.status.showFeed})
	if err != nil {
		return c.stopped(err, r)
	}
	if _, err := os.Stat(c.db.Path()); err != nil && !c.Bool("follow") {
		c.tellFaults(r)
		return fmt.Errorf("the input has no words, so %s was not created; feed --dry-run shows how it is read", c.db.Path())
	}
	c.document(r)
	c.tellFeed(r)
	return nil
}

// stopped adds to an error what has been stored in spite of it.
func (c *call) stopped(err error, r *db.FeedReport) error {
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%s: interrupted", cmp.Or(r.Input, "the feed"))
	}
	_, isBadLine := errors.AsType[*db.LineError](err)
	kept := "Nothing was stored"
	switch {
	case c.Bool("sync"):
		kept = "Nothing was changed"
	case c.Bool("follow"):
		kept = "All that was read before is stored"
	case r.Lines > 0 && r.Layout != "":
		kept = fmt.Sprintf("The %s before that %s stored%s", count(r.Lines, "lines"), choose(r.Lines == 1, "is", "are"),
			choose(r.Input != db.PipedSource, ", and feeding the file again goes on from there", ""))
	case len(r.Files) > 1 && r.Words > 0:
		kept = fmt.Sprintf("The %s of the other files are stored", count(r.Words, "words"))
	case r.Layout == "" && !isBadLine: // Reading never began.
		return err
	}
	if isBadLine && r.Layout != "" { // A refusal of the opening has its own advice.
		kept += "; --skip-bad passes over bad lines"
	}
	return fmt.Errorf("%w. %s", err, kept)
}
