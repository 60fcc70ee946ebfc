package nqueen

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// CheckSolver tries a [Solver] on every size from 0 to n, as [testing/fstest.TestFS] tries a file
// system, so that the test of a solver is one line:
//
//	if err := nqueen.CheckSolver(mine, 8); err != nil {
//		t.Fatal(err)
//	}
//
// All must yield every solution once, in lexicographic order, and nothing else. Each must be the caller's
// to keep and to change. The iterator must stop when yield returns false, and begin afresh each time that it is
// ranged over. Count must agree. Neither may panic.
//
// The error names the least size that fails, the contract that is broken, and the position.
// It matches [ErrSize] unless 0 ≤ n ≤ 16.
func CheckSolver(s Solver, n int) error {
	if s == nil {
		return fault.Public(errors.New("the solver is nil"))
	}
	if err := limit.Check(n, limit.Marked); err != nil {
		return fault.Public(err)
	}
	for size := range n + 1 {
		if err := checkSolverOn(s, size); err != nil {
			return fault.Public(fmt.Errorf("n = %d: %w", size, err))
		}
	}
	return nil
}

func checkSolverOn(s Solver, n int) error {
	t := &trial{n: n, total: Count(n)}
	var count uint64
	checks := []struct {
		subject string
		check   func() error
	}{
		{"All", func() error { t.all = s.All(n); return t.listAll(keep) }},
		{"All can't be ranged over again: the second time, it", func() error { return t.listAll(keep) }},
		{"All", func() error { return t.stopAt(1) }},
		{"All can't be ranged over again after a break: it then", func() error { return t.listAll(keep) }},
		{"All", func() error { return t.stopAt(t.total/2 + 1) }},
		{"All shares its memory with a position: once the caller has changed one, it", func() error { return t.listAll(overwrite) }},
		{"Count", func() error { count = s.Count(n); return nil }},
	}
	for _, c := range checks {
		if err := survive(c.check); err != nil {
			return fmt.Errorf("%s %w", c.subject, err)
		}
	}
	if count != t.total {
		return fmt.Errorf("Count returns %d, but there are %d solutions", count, t.total)
	}
	return nil
}

// A breach is the error with which a trial panics, to get out of an iterator that may not stop by itself.
type breach struct{ error }

func breachf(format string, args ...any) breach { return breach{fmt.Errorf(format, args...)} }

// survive returns the error of a check, or one for its panic.
func survive(check func() error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case breach:
			err = value.error
		default:
			err = fmt.Errorf("panics: %v", value)
		}
	}()
	return check()
}

// A trial is the test of a solver's iterator for one size.
type trial struct {
	n     int
	total uint64
	all   iter.Seq[Position]
}

// These are two things that a caller may do with a position. Each returns the slice that the caller then has.
func keep(pos Position) Position { return pos }

func overwrite(pos Position) Position {
	clear(pos)
	return append(pos, noQueen)
}

// listAll ranges over the iterator, and treats each position in one of those ways.
func (t *trial) listAll(treat func(Position) Position) error {
	isYielded := map[uint64]bool{}
	var last, held, heldAs Position
	checkHeld := func() {
		if !slices.Equal(held, heldAs) {
			panic(breachf("reuses a slice: %v became %v after it was yielded", heldAs, held))
		}
	}
	t.all(func(pos Position) bool {
		checkHeld()
		t.checkSolution(pos)
		switch {
		case isYielded[pos.key()]:
			panic(breachf("yields %v twice", pos))
		case slices.Compare(pos, last) < 0:
			panic(breachf("yields %v after %v, which is out of lexicographic order", pos, last))
		}
		isYielded[pos.key()], last = true, slices.Clone(pos)
		held = treat(pos)
		heldAs = slices.Clone(held)
		return true
	})
	checkHeld()
	for pos := range All(t.n) {
		if !isYielded[pos.key()] {
			return fmt.Errorf("misses %v, and yields %d of the %d solutions", pos, len(isYielded), t.total)
		}
	}
	return nil
}

func (t *trial) checkSolution(pos Position) {
	if len(pos) != t.n {
		panic(breachf("yields %v, which has %d rows", pos, len(pos)))
	}
	if err := pos.Validate(); err != nil {
		panic(breachf("yields %v, which is no solution: %w", pos, errors.Unwrap(err)))
	}
}

// key returns a number of its own for each position of up to 16 rows.
func (p Position) key() (key uint64) {
	for _, col := range p {
		key = key<<4 | uint64(col)
	}
	return key
}

// stopAt tells the iterator to stop at the solution that has a number, from 1.
func (t *trial) stopAt(number uint64) error {
	var count uint64
	t.all(func(pos Position) bool {
		if count == number {
			panic(breachf("doesn't stop when yield returns false, but goes on to %v", pos))
		}
		count++
		return count < number
	})
	return nil
}
