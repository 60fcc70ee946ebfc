package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/go-nqueen/nqueen/internal/limit"
)

var checkCommand = command{"check", "FILE|-...", "say whether boards are solutions, and if not, why", `
  echo 15863724 | nqueen check -
  nqueen list 8 | nqueen check -all -
  echo b4 d5 | nqueen check -partial -
  nqueen check -all -n 8 homework/*.txt`, func(flags *flag.FlagSet) func(*env, []string) error {
	c := &checking{in: inputFlags(flags, noSizes), totals: map[int]int{}}
	flags.BoolVar(&c.listsConflicts, "conflicts", false, "list every pair of queens that attack each other, and their number")
	flags.BoolVar(&c.wantsAll, "all", false, fmt.Sprintf("a file must have every solution of its size, once each, in any order; for n up to %d", limit.Marked))
	flags.BoolVar(&c.wantsClasses, "unique", false, "like -all, but it must have one solution of each class, up to turns and reflections")
	flags.BoolVar(&c.isPartial, "partial", false, "rows may be empty; no two queens may attack each other")
	valueFlag(flags, &c.isJSON, "format", "write the verdicts as `text|json`; json has a line for each file", "text or json", oneOf(map[string]bool{"text": false, "json": true}))
	return c.run
}}

// A checking is one run of check. It judges each file alone.
type checking struct {
	in                                *input
	wantsAll, wantsClasses, isPartial bool
	listsConflicts, isJSON            bool

	totals map[int]int // of the solutions or the classes that -all wants, by size
}

func (c *checking) run(e *env, names []string) error {
	c.wantsAll = c.wantsAll || c.wantsClasses
	c.in.mayHaveNone = c.wantsAll
	switch {
	case c.wantsAll && c.isPartial:
		return errors.New("-partial can't be combined with -all or -unique")
	case c.listsConflicts && c.isJSON:
		return errors.New("-conflicts can't be combined with -format json")
	case c.wantsAll && c.in.parser.Size > limit.Marked:
		return tooManyToMark(c.in.parser.Size)
	}
	if err := c.in.checkFlags(); err != nil {
		return err
	}
	out := newStream(e.stdout) // it keeps an error in writing until it is flushed
	var err error
	if len(names) == 1 && !c.isJSON {
		err = c.checkOne(e, out, names[0])
	} else {
		err = c.checkEach(e, out, names)
	}
	return cmp.Or(out.flush(), err)
}

// checkOne writes every fault of a file, and then its verdict.
func (c *checking) checkOne(e *env, out io.Writer, name string) error {
	g := &grading{checking: c, grade: grade{File: name}, details: out}
	if err := g.judge(e); err != nil {
		return err
	}
	if g.Verdict != g.Fault {
		fmt.Fprintln(out, g.Verdict)
	}
	if !g.Pass {
		return errSaidNo
	}
	return nil
}

// checkEach writes a line for each file, even for one that can't be judged, and then counts those that pass.
func (c *checking) checkEach(e *env, out io.Writer, names []string) error {
	numPassed, numRefused := 0, 0
	for _, name := range names {
		g := &grading{checking: c, grade: grade{File: name, Sizes: []int{}}}
		if c.listsConflicts {
			g.details = out
		}
		if err := g.judge(e); err != nil {
			g.refuse(err)
			numRefused++
		} else if g.Pass {
			numPassed++
		}
		if err := cmp.Or(e.ctx.Err(), c.write(out, g.grade)); err != nil {
			return err
		}
	}
	if !c.isJSON {
		fmt.Fprintf(out, "%d of %d files passed\n", numPassed, len(names))
	}
	switch {
	case numRefused > 0:
		return fmt.Errorf("%d of %d files could not be judged", numRefused, len(names))
	case numPassed < len(names):
		return errSaidNo
	}
	return nil
}

func (c *checking) write(out io.Writer, g grade) error {
	if c.isJSON {
		return json.NewEncoder(out).Encode(g)
	}
	_, err := fmt.Fprintln(out, printable(g.String()))
	return err
}
