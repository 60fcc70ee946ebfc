package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen"
)

// maxInput is the most that ParseBoard takes.
const maxInput = 1 << 30

// parseSize reports whether an operand is a number. One that overflows comes
// back as the nearest int, which is out of every range.
func parseSize(operand string) (n int, ok bool) {
	n, err := strconv.Atoi(operand)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// checkSize returns an error unless an operand is a size up to limit.
func checkSize(operand string, limit int) (int, error) {
	n, ok := parseSize(operand)
	if !ok || n < 0 || n > limit {
		return 0, fmt.Errorf("%w: n is %s, want 0 to %d", nqueen.ErrSize, operand, limit)
	}
	return n, nil
}

// board returns an empty board for a size up to limit, or the board in a file.
func (e *env) board(operand string, limit int) (*nqueen.Board, error) {
	if _, ok := parseSize(operand); ok {
		n, err := checkSize(operand, limit)
		if err != nil {
			return nil, err
		}
		return nqueen.NewBoard(n)
	}
	b, err := e.readBoard(operand)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a size from 0 to %d nor a file", operand, limit)
	}
	return b, err
}

func (e *env) readBoard(name string) (*nqueen.Board, error) {
	text, err := e.read(name)
	if err != nil {
		return nil, err
	}
	b, err := nqueen.ParseBoard(text)
	if err != nil && name != "-" {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return b, err
}

// read returns the text of a file, or of standard input for "-".
func (e *env) read(name string) (string, error) {
	tooLong := fmt.Errorf("%s: %w: the text is over 1 GiB", name, nqueen.ErrSize)
	var text strings.Builder
	in := e.stdin
	if name != "-" {
		f, err := os.Open(name)
		if err != nil {
			return "", err
		}
		defer f.Close()
		if info, err := f.Stat(); err == nil {
			if info.Size() > maxInput {
				return "", tooLong
			}
			text.Grow(int(info.Size()))
		}
		in = f
	}
	if _, err := io.Copy(&text, io.LimitReader(in, maxInput+1)); err != nil {
		return "", err
	}
	if text.Len() > maxInput {
		return "", tooLong
	}
	return text.String(), nil
}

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
				if *textbook = s.Solver; s.name == "fast" {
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
