package main

import "github.com/urfave/cli/v2"

func reportCommand() command {
	return command{
		name: "report", summary: "write one self-contained page about the language",
		about: `The page shows the inventory, heat maps of pairs of segments, the strongest constraints,
likely mistakes, nonce words, learning curves and, with Graphviz, the small grammars.`,
		examples: []string{
			"phonodb report -o lang.html",
			`phonodb report --view plain --tier "[+syllabic]" -o vowels.html`,
		},
		flags: append(viewFlags("", ""), outputFlag()),
		run:   report,
	}
}

func outputFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`, not to standard output"}
}

func report(c *call) error {
	view, err := c.view()
	if err != nil {
		return err
	}
	file, err := c.output("output")
	if err != nil {
		return err
	}
	remarks, err := c.db.Report(file.or(c.out), view)
	if err = file.close(err); err == nil && file.path != "" {
		c.document(map[string]string{"report": file.path})
		c.tell("wrote %s", file.path)
	}
	c.remark(remarks)
	return err
}
