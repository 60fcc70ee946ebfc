package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/go-nqueen/nqueen"
)

type namedSolver struct {
	name string
	nqueen.Solver
}

var solvers = []namedSolver{{"list", nqueen.List{}}, {"arrays", nqueen.Arrays{}}, {"bitmask", nqueen.Bitmask{}}, {"fast", nqueen.Fast{}}}

// solverFlag declares -solver. The result is nil unless a textbook solver is chosen.
func solverFlag(flags *flag.FlagSet) *nqueen.Solver {
	textbook := new(nqueen.Solver)
	flags.Func("solver", "the `method` for an empty board: list, arrays, bitmask or fast (default fast)", func(name string) error {
		for _, s := range solvers {
			if strings.EqualFold(name, s.name) {
				*textbook = s.Solver
				if s.name == "fast" {
					*textbook = nil
				}
				return nil
			}
		}
		return errors.New("want list, arrays, bitmask or fast")
	})
	return textbook
}

// sizeForTextbook returns the size that a textbook solver is to work on.
func sizeForTextbook(operand string, limit int) (int, error) {
	if _, ok := parseSize(operand); !ok {
		return 0, fmt.Errorf("the textbook solvers take a size, not %q", operand)
	}
	return checkSize(operand, limit)
}
