package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

func overview() string {
	var text strings.Builder
	text.WriteString("Nqueen lists, counts, solves, checks and draws n-queens boards.\n\nUsage:\n\n")
	for _, c := range commands() {
		fmt.Fprintf(&text, "  nqueen %-22s %s\n", c.name+" "+c.operands, c.summary)
	}
	text.WriteString(`
N is the size of an empty board. FILE holds a board in any usual notation, and -
is standard input. Run "nqueen help COMMAND" for flags and more examples.

Examples:

  nqueen list 8 -limit 1
  nqueen count 18
  echo b4 d5 | nqueen solve - -o board.svg

Exit status: 0 done, 1 no solution or not a solution, 2 error, 124 timed out,
130 interrupted.
`)
	return text.String()
}

func (c command) help(flags *flag.FlagSet) string {
	var text, defaults strings.Builder
	fmt.Fprintf(&text, "Usage: nqueen %s %s\n\n%s%s.\n\nExamples:\n%s\n", c.name, c.operands, strings.ToUpper(c.summary[:1]), c.summary[1:], c.examples)
	flags.SetOutput(&defaults)
	flags.PrintDefaults()
	if defaults.Len() > 0 {
		text.WriteString("\nFlags, before or after the operand:\n\n" + defaults.String())
	}
	return text.String()
}

// parseAnywhere parses flags that may stand among the operands, and returns those.
func parseAnywhere(flags *flag.FlagSet, args []string) (operands []string, err error) {
	flags.SetOutput(io.Discard)
	for len(args) > 0 {
		arg, taken := args[0], 1
		switch _, isSize := parseSize(arg); {
		case arg == "--":
			return append(operands, args[1:]...), nil
		case isSize || arg == "-" || !strings.HasPrefix(arg, "-"): // -3 is a bad size, not a bad flag
			operands = append(operands, arg)
		default:
			if f := flags.Lookup(strings.TrimLeft(arg, "-")); f != nil && !isBoolFlag(f) {
				taken = min(2, len(args))
			}
			if err := flags.Parse(args[:taken]); err != nil {
				return nil, err
			}
		}
		args = args[taken:]
	}
	return operands, nil
}

func isBoolFlag(f *flag.Flag) bool {
	b, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

// firstSet returns the first of the named flags that was given, or "".
func firstSet(flags *flag.FlagSet, names ...string) string {
	set := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { set[f.Name] = true })
	for _, name := range names {
		if set[name] {
			return name
		}
	}
	return ""
}

// countFlag declares a flag whose value is a whole number.
func countFlag(flags *flag.FlagSet, value *int, name string, usage string) {
	flags.Func(name, usage, func(s string) (err error) {
		if *value, err = strconv.Atoi(s); err != nil || *value < 0 {
			return errors.New("want a whole number from 0")
		}
		return nil
	})
}

func timeoutFlag(flags *flag.FlagSet, timeout *time.Duration) {
	flags.Func("timeout", "give up after this `duration`, such as 90s or 2h, with exit status 124", func(s string) (err error) {
		if *timeout, err = time.ParseDuration(s); err != nil || *timeout < 0 {
			return errors.New("want a duration such as 90s or 2h")
		}
		return nil
	})
}
