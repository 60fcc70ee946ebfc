package main

import (
	"errors"
	"flag"
	"math/rand/v2"
	"strings"

	"github.com/go-nqueen/nqueen"
)

var solveCommand = command{"solve", "N|FILE|-", "print one solution", `
  nqueen solve 1000000 > million.txt
  nqueen solve 1000 -random -seed 7 -o plot.png
  echo b4 d5 | nqueen solve -`, func(flags *flag.FlagSet) func(*env, []string) error {
	random := flags.Bool("random", false, "for a size, find a random solution instead of using the formula")
	seed := flags.Uint64("seed", 0, "like -random, but always the same solution for the same `number`")
	out := outputFlags(flags, boardFormats)
	return func(e *env, operands []string) error {
		return out.with(e, func() error {
			b, err := e.board(operands[0], nqueen.MaxSize)
			if err != nil {
				return err
			}
			var pos nqueen.Position
			_, isSize := parseSize(operands[0])
			switch seeded := firstSet(flags, "seed") != ""; {
			case !isSize && (*random || seeded):
				err = errors.New("-random and -seed take a size, not a puzzle")
			case !isSize:
				pos, err = b.Solve(e.ctx)
			case seeded:
				pos, err = nqueen.Random(b.Size(), rand.New(rand.NewPCG(*seed, 0)))
			case *random:
				pos, err = nqueen.Random(b.Size(), nil)
			default:
				pos, err = nqueen.Construct(b.Size())
			}
			if err != nil {
				return err
			}
			return out.position(pos)
		})
	}
}}

var checkCommand = command{"check", "FILE|-", "say whether a board is a solution, and if not, why", `
  echo 15863724 | nqueen check -
  nqueen solve 1000 | nqueen check -`, func(*flag.FlagSet) func(*env, []string) error {
	return func(e *env, operands []string) error {
		b, err := e.readBoard(operands[0])
		if err != nil {
			return err
		}
		fault := b.Validate()
		if fault == nil {
			return e.printf("a solution for n = %d\n", b.Size())
		}
		if err := e.printf("not a solution: %s\n", strings.TrimPrefix(fault.Error(), "nqueen: ")); err != nil {
			return err
		}
		return errSaidNo
	}
}}

var showCommand = command{"show", "FILE|-", "draw a board", `
  echo b4 d5 | nqueen show - -format unicode -coords chess -attacked
  nqueen show wrong.txt -conflicts -o wrong.svg
  echo n = 4 | nqueen show - -format matrix`, func(flags *flag.FlagSet) func(*env, []string) error {
	out := outputFlags(flags, append([]string{"matrix"}, boardFormats...))
	return func(e *env, operands []string) error {
		return out.with(e, func() error {
			b, err := e.board(operands[0], nqueen.MaxSize)
			if err != nil {
				return err
			}
			return out.board(b)
		})
	}
}}
