package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/go-nqueen/nqueen"
)

var checkCommand = command{"check", "FILE|-...", "say whether boards are solutions, and if not, why", `
  echo 15863724 | nqueen check -
  nqueen list 8 | nqueen check -
  nqueen check -base 1 answers/*.txt`, func(flags *flag.FlagSet) func(*env, []string) error {
	c := &checking{in: inputFlags(flags, noSizes)}
	flags.BoolVar(&c.listsConflicts, "conflicts", false, "list every pair of queens that attack each other, and their number")
	return c.run
}}

type checking struct {
	in             *input
	listsConflicts bool
}

func (c *checking) run(e *env, operands []string) error {
	out := &stream{w: e.stdout}
	numWrong, err := c.checkAll(e, out, operands)
	if err := errors.Join(err, out.flush()); err != nil || numWrong == 0 {
		return err
	}
	return errSaidNo
}

// checkAll writes the verdict on a single board. Of several, it names the wrong
// ones and sums up. Errors in writing are left for out to report when it is flushed.
func (c *checking) checkAll(e *env, out io.Writer, operands []string) (numWrong int, err error) {
	numBoards := 0
	for en, err := range c.in.entries(e, operands) {
		if err != nil {
			return numWrong, err
		}
		numBoards++
		fault := faultOf(en)
		switch {
		case fault == "" && en.isOnly:
			_, err = fmt.Fprintf(out, "a solution for n = %d\n", en.board.Size())
		case fault == "":
		case en.isOnly:
			_, err = fmt.Fprintf(out, "not a solution: %s\n", fault)
		default:
			_, err = fmt.Fprintf(out, "%s: not a solution: %s\n", printable(en.place()), fault)
		}
		if err != nil {
			return numWrong, nil
		}
		if fault == "" {
			continue
		}
		numWrong++
		if c.listsConflicts && en.board != nil {
			listConflicts(e, out, en.board)
		}
	}
	switch {
	case numBoards > 1 && numWrong == 0:
		fmt.Fprintf(out, "all %d boards are solutions\n", numBoards)
	case numWrong == 1 && numBoards > 1:
		fmt.Fprintf(out, "1 of %d boards is not a solution\n", numBoards)
	case numBoards > 1:
		fmt.Fprintf(out, "%d of %d boards are not solutions\n", numWrong, numBoards)
	}
	return numWrong, nil
}

// listConflicts writes a line for each pair of queens that attack each other.
func listConflicts(e *env, out io.Writer, b *nqueen.Board) {
	// Validating a board with just the pair names it as the board's text does.
	bare, count := b.Clone(), 0
	for _, q := range b.Queens() {
		_ = bare.Clear(q.Row, q.Col) // it is on the board
	}
	for first, second := range b.Conflicts() {
		pair := bare.Clone()
		fault := errors.Join(pair.Place(first.Row, first.Col), pair.Place(second.Row, second.Col), pair.Validate())
		if _, err := fmt.Fprintf(out, "  %s\n", asFlags.Replace(fault.Error())); err != nil || e.ctx.Err() != nil {
			return
		}
		count++
	}
	fmt.Fprintf(out, "  attacking pairs: %d\n", count)
}

// faultOf says why an entry is no solution, or returns "".
func faultOf(en entry) string {
	if en.wrongList != nil {
		return strings.TrimPrefix(asFlags.Replace(en.wrongList.Error()), fmt.Sprintf("line %d: ", en.line))
	}
	if err := en.board.Validate(); err != nil {
		return asFlags.Replace(err.Error())
	}
	return ""
}
