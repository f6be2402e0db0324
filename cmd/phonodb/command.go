package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/dustin/go-humanize"
	"github.com/phonodb/phonodb/db"
	"github.com/urfave/cli/v2"
)

// command is one of the program's commands.
type command struct {
	name, summary string
	// arguments are written as in "NAME [WORD...]", which also says how many there must be.
	arguments string
	about     string
	examples  []string
	flags     []cli.Flag
	database  databaseUse
	// features is true if it takes --features, and the database is to keep the table first.
	features bool

	run func(*call) error
}

// databaseUse is how a command comes by its database.
type databaseUse int

const (
	needed   databaseUse = iota
	optional             // it asks for one itself if it needs one
	byFlag               // its arguments are other databases
	none
)

// call is a command being run.
type call struct {
	*cli.Context
	*printer
	db   *db.DB
	args []string
	// noDatabase says why there is none, for a command that can do without.
	noDatabase error
}

func (c command) forApp(category string) *cli.Command {
	usage := map[databaseUse]string{needed: " [DB]", optional: " [DB]", byFlag: " --db DB"}[c.database]
	if c.features {
		c.flags = append(c.flags, featuresFlag())
	}
	if c.database != none {
		c.flags = append(c.flags, commonFlags()...)
	}
	return &cli.Command{
		Name: c.name, Usage: c.summary, Category: category, Flags: c.flags, ArgsUsage: c.arguments,
		UsageText:       strings.TrimSpace("phonodb " + c.name + usage + " " + c.arguments),
		Description:     strings.TrimSpace(c.about + "\n\nExample:\n  " + strings.Join(c.examples, "\n  ")),
		HideHelpCommand: true, // h is a segment
		OnUsageError:    usageError,
		Action:          c.action,
	}
}

func commonFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "db", Usage: "the database `FILE`"},
		boolFlag("json", "print the result as JSON"),
		&cli.StringFlag{Name: "max-memory", Value: "4GiB", Usage: "the most `BYTES` of memory to use"},
		&cli.DurationFlag{Name: "wait", Value: db.DefaultWait,
			Usage: "the longest `TIME` to wait for another process's lock"},
	}
}

func boolFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func (c command) action(ctx *cli.Context) error {
	call := &call{Context: ctx, printer: newPrinter(c.name, ctx.Bool("json")), args: ctx.Args().Slice()}
	defer call.status.stop()

	if c.database != none {
		if err := call.openDatabase(c.database); err != nil {
			return err
		}
	}
	if err := c.checkArguments(call.args); err != nil {
		return fmt.Errorf("%w; the usage is %s, as in: %s", err, ctx.Command.UsageText, c.examples[0])
	}
	if call.noDatabase != nil && c.database != optional {
		return call.noDatabase
	}
	if c.features {
		if err := call.keepFeatures(); err != nil {
			return err
		}
	}
	err := c.run(call)

	if unwritten := call.finish(err); unwritten != nil && (err == nil || errors.Is(err, errNo)) {
		return fmt.Errorf("cannot write the result: %w", unwritten)
	}
	return err
}

func (c command) checkArguments(args []string) error {
	names := strings.Fields(c.arguments)
	if len(args) < len(names) && names[len(args)][0] != '[' {
		return fmt.Errorf("%s needs %s", c.name, strings.TrimSuffix(names[len(args)], "..."))
	}
	if len(args) > len(names) && !strings.Contains(c.arguments, "...") {
		return fmt.Errorf("%s has no use for %q", c.name, args[len(names)])
	}
	return nil
}

// runtimeMemory is the room that a small limit leaves for the runtime, for buffers, and for garbage between collections.
const runtimeMemory = 16 << 20

// catchSignals turns the first interrupt into the end of the call's context, so that the command can tidy up.
// A second one ends the process at once.
func (c *call) catchSignals() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	c.db = c.db.WithContext(ctx)
	return ctx
}

func (c *call) openDatabase(use databaseUse) error {
	memory, err := humanize.ParseBytes(c.String("max-memory"))
	if err != nil || memory < 1<<10 || memory > math.MaxInt64 {
		return fmt.Errorf("--max-memory %s: give a size such as 512MiB or 8GiB", c.String("max-memory"))
	}
	debug.SetMemoryLimit(max(int64(memory-memory/8), min(int64(memory), 1<<30)+runtimeMemory))

	path := c.String("db")
	switch {
	case path != "":
	case use == byFlag:
		c.noDatabase = fmt.Errorf("%s needs --db to name its destination, as in --db all.db", c.Command.Name)
	case len(c.args) > 0 && strings.HasSuffix(c.args[0], ".db"):
		path, c.args = c.args[0], c.args[1:]
	default:
		path, c.noDatabase = defaultDatabase()
	}
	c.db = db.Open(path, db.Options{MaxMemory: int64(memory), Wait: c.Duration("wait"), Waiting: func() {
		c.tell("waiting for another process to let go of the database")
	}})
	return nil
}

var errNoDatabaseHere = errors.New("there is no *.db here; name the database, as in: phonodb feed lang.db words.txt")

func defaultDatabase() (string, error) {
	if path := os.Getenv("PHONODB"); path != "" {
		return path, nil
	}
	found, _ := filepath.Glob("*.db") // The pattern is well formed.
	if len(found) > 1 {
		return "", fmt.Errorf("there are several databases here (%s); name one as the first argument, with --db, or in $PHONODB",
			strings.Join(found[:min(len(found), 5)], ", "))
	}
	if len(found) == 0 {
		return "", errNoDatabaseHere
	}
	return found[0], nil
}

// needDatabaseFor returns an error if there is no database and one of the grammars is not in another.
func (c *call) needDatabaseFor(references ...string) error {
	for _, reference := range references {
		if !strings.Contains(reference, ":") {
			return c.noDatabase
		}
	}
	return nil
}
