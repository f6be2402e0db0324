package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/learners"
	"github.com/urfave/cli/v2"
)

func completionCommand() command {
	return command{
		name: "completion", arguments: "SHELL [WORD...]", summary: "print a completion script for bash, zsh or fish",
		about: `It completes commands, flags, learners and the names of grammars. The script calls
this command with the words typed so far, to have their completions.`,
		examples: []string{"source <(phonodb completion bash)", "phonodb completion fish | source"},
		database: none,
		run:      completion,
	}
}

func completion(c *call) error {
	if words := c.args[1:]; len(words) > 0 {
		last := len(words) - 1
		for _, candidate := range candidates(c.App, words[:last], words[last]) {
			if strings.HasPrefix(candidate, words[last]) {
				fmt.Fprintln(c.out, candidate)
			}
		}
		return nil
	}
	script, ok := map[string]string{
		"bash": `_phonodb() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    COMPREPLY+=("$(printf %q "$word")")
  done < <(phonodb completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _phonodb phonodb`,
		"zsh": `_phonodb() {
  local -a found=(${(f)"$(phonodb completion zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a found || _files
}
compdef _phonodb phonodb`,
		"fish": `complete -c phonodb -a '(phonodb completion fish -- (commandline -opc)[2..] (commandline -ct | string collect -a) 2>/dev/null)'`,
	}[c.args[0]]
	if !ok {
		return fmt.Errorf("there is no completion for %s; name bash, zsh or fish", c.args[0])
	}
	fmt.Fprintln(c.out, script)
	return nil
}

// candidates returns what may come after some words, where the next one begins as given.
func candidates(app *cli.App, words []string, next string) (found []string) {
	command := firstCommand(app, words)
	if command == nil {
		return commandNames(app)
	}
	if strings.HasPrefix(next, "-") {
		for _, name := range flagNames(command) {
			found = append(found, "--"+name)
		}
		return found
	}
	path, _ := defaultDatabase()
	expected, before := strings.Fields(command.ArgsUsage), ""
	for _, word := range words[slices.Index(words, command.Name)+1:] {
		switch {
		case before == "--db" || before == "" && strings.HasSuffix(word, ".db"):
			path = word
		case before == "" && !strings.HasPrefix(word, "-") && len(expected) > 0 && !strings.Contains(expected[0], "..."):
			expected = expected[1:]
		}
		flag := findFlag(command.Flags, strings.TrimLeft(word, "-"))
		if before == "" && strings.HasPrefix(word, "-") && flag != nil && flag.TakesValue() {
			before = word
		} else {
			before = ""
		}
	}

	wanted := before
	if before == "" && len(expected) > 0 {
		wanted = strings.TrimSuffix(expected[0], "...")
	}
	switch wanted {
	case "KIND":
		for _, kind := range learners.Kinds() {
			found = append(found, kind.Name)
		}
	case "NAME", "A", "B", "OLD", "TARGET", "--breaking":
		infos, _ := db.Open(path, db.Options{Wait: time.Second}).List()
		for _, info := range infos {
			found = append(found, info.Name)
		}
	}
	return found
}
