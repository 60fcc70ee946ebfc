package main

import (
	"flag"
	"iter"
	"slices"

	"github.com/go-nqueen/nqueen"
)

var listCommand = command{"list", "N|FILE|-", "print every solution, in order", `
  nqueen list 6
  nqueen list 12 -format json | head
  nqueen list 8 -unique -o twelve.svg
  echo b4 d5 | nqueen list -`, func(flags *flag.FlagSet) func(*env, []string) error {
	var limit int
	var textbook nqueen.Solver
	countFlag(flags, &limit, "limit", "stop after `k` solutions (default 0, for all)")
	unique := flags.Bool("unique", false, "leave out rotations and reflections")
	in := inputFlags(flags, nqueen.MaxAll)
	out := outputFlags(flags, boardFormats, in)
	solverFlag(flags, &textbook)
	return func(e *env, operands []string) error {
		n, all, err := e.solutions(in, operands[0], textbook, *unique)
		if err != nil {
			return err
		}
		if err := out.checkStyle(n); err != nil {
			return err
		}
		return out.with(e, func() error { return writeEach(all, limit, out.position) })
	}
}}

// solutions returns the size and the solutions of an operand, by a textbook solver if there is one.
func (e *env) solutions(in *input, operand string, textbook nqueen.Solver, unique bool) (n int, _ iter.Seq2[nqueen.Position, error], _ error) {
	if textbook != nil {
		n, err := e.textbookSize(operand, in.largestSize)
		return n, e.textbookSolutions(textbook, n, unique), err
	}
	b, err := in.board(e, operand)
	if err != nil {
		return 0, nil, err
	}
	if unique {
		return b.Size(), b.Unique(e.ctx), nil
	}
	return b.Size(), b.All(e.ctx), nil
}

func (e *env) textbookSolutions(textbook nqueen.Solver, n int, unique bool) iter.Seq2[nqueen.Position, error] {
	return untilDone(e, func(yield func(nqueen.Position) bool) {
		for pos := range textbook.All(n) {
			isWanted := !unique || slices.Equal(pos, pos.Canonical())
			if isWanted && !yield(pos) {
				return
			}
		}
	})
}

// untilDone yields each value with the error, if any, for which the command is to stop.
func untilDone[T nqueen.Position | nqueen.Step](e *env, values iter.Seq[T]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		values(func(value T) bool { return yield(value, e.ctx.Err()) })
	}
}

// writeEach writes solutions or steps, up to a limit unless that is 0. If there are none, there is no solution.
func writeEach[T nqueen.Position | nqueen.Step](values iter.Seq2[T, error], limit int, write func(T) error) error {
	count := 0
	for value, err := range values {
		if err != nil {
			return err
		}
		if err := write(value); err != nil {
			return err
		}
		count++
		if count == limit {
			break
		}
	}
	if count == 0 {
		return nqueen.ErrNoSolution
	}
	return nil
}
