package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"

	"github.com/go-nqueen/nqueen"
)

var solveCommand = command{"solve", "N|FILE|-...", "print one solution of each board", `
  nqueen solve 1000000 > million.txt
  nqueen solve 1000 -random -seed 7 -o plot.png
  nqueen solve 8 -base 1 -format list
  echo b4 d5 | nqueen solve -`, func(flags *flag.FlagSet) func(*env, []string) error {
	s := &solving{flags: flags, in: inputFlags(flags, nqueen.MaxSize)}
	flags.BoolVar(&s.isRandom, "random", false, "for a size, find a random solution instead of using the formula")
	flags.Uint64Var(&s.seed, "seed", 0, "like -random, but always the same solution for the same `number`")
	s.out = outputFlags(flags, boardFormats, s.in)
	return s.run
}}

type solving struct {
	flags    *flag.FlagSet
	in       *input
	out      *output
	isRandom bool
	seed     uint64
}

// run goes on past a board that has no solution, if there are several.
func (s *solving) run(e *env, operands []string) error {
	var verdict error
	err := s.out.with(e, func() error {
		for en, err := range s.in.boards(e, operands) {
			if err != nil {
				return err
			}
			pos, err := s.solve(e, en)
			switch {
			case errors.Is(err, nqueen.ErrNoSolution) && !en.isOnly:
				e.notef("%s: %v", en.place(), err)
				verdict, err = errSaidNo, nil
			case err == nil:
				err = s.out.position(pos)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return verdict
}

func (s *solving) solve(e *env, en entry) (nqueen.Position, error) {
	n, isSize := en.board.Size(), en.line == 0
	switch isSeeded := firstSet(s.flags, "seed") != ""; {
	case !isSize && (s.isRandom || isSeeded):
		return nil, fmt.Errorf("-random and -seed take a size, not the puzzle in %q", en.operand)
	case !isSize:
		return en.board.Solve(e.ctx)
	case isSeeded:
		return nqueen.Random(n, rand.New(rand.NewPCG(s.seed, 0)))
	case s.isRandom:
		return nqueen.Random(n, nil)
	}
	return nqueen.Construct(n)
}
