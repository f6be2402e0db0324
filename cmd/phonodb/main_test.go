package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this test binary on the path as phonodb, so that tests run real processes, under -race too.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "phonodb" {
		os.Unsetenv("PHONODB")
	}
	testscript.Main(m, map[string]func(){"phonodb": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// status N ARGUMENTS runs phonodb, and expects that exit status. An error must be one line.
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			got := "0"
			if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("phonodb", args[1:]...)); ok {
				got = string(rune('0' + exit.ExitCode()))
			}
			if message := ts.ReadFile("stderr"); got != args[0] || got == "2" && strings.Count(message, "\n") != 1 {
				ts.Fatalf("exit status %s, with %q", got, message)
			}
		},
	}})
}

// phonodb runs the program, and returns its standard output. Any answer will do, but an error will not.
func phonodb(t testing.TB, args ...string) string {
	t.Helper()
	out, err := attempt(args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func attempt(args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command("phonodb", args...)
	command.Stderr = &stderr
	out, _ := command.Output()
	if status := command.ProcessState.ExitCode(); status != 0 && status != 1 {
		return "", errors.New(command.String() + ": " + command.ProcessState.String() + ": " + stderr.String())
	}
	return string(out), nil
}

func writeFile(t testing.TB, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryCommandHasHelpAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	page := phonodb(t, "man")
	for _, command := range newApp().Commands {
		if help := phonodb(t, command.Name, "--help"); !strings.Contains(help, "Example:") || help != phonodb(t, "help", command.Name) {
			t.Errorf("the help of %s is %s", command.Name, help)
		}
		if !strings.Contains(page, command.Usage) || !bytes.Contains(manual, []byte("`"+command.Name)) {
			t.Errorf("%s is missing from the man page or from docs/commands.md", command.Name)
		}
	}
}
