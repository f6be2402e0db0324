package main

import (
	"github.com/urfave/cli/v2"
)

func manCommand() command {
	return command{
		name: "man", summary: "print the manual page",
		examples: []string{"phonodb man | man -l -"},
		database: none,
		run: func(c *call) error {
			app := newApp()
			app.UsageText, app.Description = app.UsageText+"\n\n"+app.Description, ""
			for _, command := range app.Commands { // A page shows the usage text as it is, and no description.
				command.UsageText += "\n\n" + command.Description
			}
			app.Flags = []cli.Flag{cli.HelpFlag, cli.VersionFlag}
			page, err := app.ToManWithSection(1)
			c.out.WriteString(page)
			return err
		},
	}
}
