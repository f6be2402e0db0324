// Bench times phonodb beside foma, OpenFst and HFST, as whole processes on the same work, and checks that their answers
// agree. With -rest it times phonodb's other commands, on inputs of three sizes and of odd shapes. With -marathon
// it times one very long feed. With -judgments it holds scores against what people make of words.
//
//	PHONODB_SHARED=/path/to/shared go run ./cmd/phonodb/bench [-rest | -marathon | -judgments] [-only REGEXP] [-scale 0.1]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

var (
	rest   = flag.Bool("rest", false, "time the commands that have no peer")
	long   = flag.Bool("marathon", false, "stream 500 million words into one database")
	people = flag.Bool("judgments", false, "hold scores against people's judgments")
	only   = flag.String("only", "", "run only the rows that match this `regexp`")
	scale  = flag.Float64("scale", 1, "multiply the sizes of the made inputs by this")
	seed   = flag.Uint64("seed", 1, "the seed of the made inputs")
	runs   = flag.Int("runs", 5, "report the median of so many runs")
	folder = flag.String("folder", "", "work in this `folder`, and keep the inputs there for the next run")
	input  = flag.String("make", "", "write the `input` with this name, and do nothing else")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	shared, err := filepath.Abs(os.Getenv("PHONODB_SHARED"))
	if _, missing := os.Stat(filepath.Join(shared, "data")); err != nil || missing != nil {
		return errors.New("set PHONODB_SHARED to the folder of public data")
	}
	os.Setenv("PHONODB_SHARED", shared)
	if *input != "" {
		return makeInput(*input)
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if *folder == "" {
		if *folder, err = os.MkdirTemp("", "phonodb-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(*folder)
	}
	if *folder, err = filepath.Abs(*folder); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", filepath.Join(*folder, "phonodb"), "github.com/phonodb/phonodb/cmd/phonodb")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	os.Setenv("PATH", *folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if err := os.Chdir(*folder); err != nil {
		return err
	}
	if *long {
		return marathon()
	}
	if *people {
		return judge(wanted)
	}
	if *rest {
		return timeTheRest(wanted)
	}
	return race(wanted)
}
