package nqueen_test

import (
	"errors"
	"iter"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

// A flawed solver makes its iterator from the oracle's solutions.
type flawed func(solutions [][]int) iter.Seq[nqueen.Position]

func (f flawed) All(n int) iter.Seq[nqueen.Position] { return f(oracle.Solutions(n, nil)) }
func (flawed) Count(n int) uint64                    { return oracle.Total[n] }

type miscounting struct{ nqueen.List }

func (miscounting) Count(n int) uint64 { return oracle.Total[n] &^ 1 }

func yielding(solutions [][]int) iter.Seq[nqueen.Position] {
	return func(yield func(nqueen.Position) bool) {
		for _, pos := range solutions {
			if !yield(slices.Clone(pos)) {
				return
			}
		}
	}
}

// spoilt returns a solver whose solutions are changed for n = 5 alone.
func spoilt(change func([][]int) [][]int) flawed {
	return func(solutions [][]int) iter.Seq[nqueen.Position] {
		if len(solutions) == 10 {
			solutions = change(solutions)
		}
		return yielding(solutions)
	}
}

func TestCheckSolverFindsEachFlaw(t *testing.T) {
	type seq = iter.Seq[nqueen.Position]
	type yield = func(nqueen.Position) bool
	for want, s := range map[string]nqueen.Solver{
		"":                                       flawed(yielding),
		"the solver is nil":                      nil,
		"n = 0: Count returns 0, but there are ": miscounting{},
		"n = 5: All misses [0 3 1 4 2]":          spoilt(func(all [][]int) [][]int { return slices.Delete(all, 1, 2) }),
		"n = 5: All yields [0 2 4 1 3] twice":    spoilt(func(all [][]int) [][]int { return append(all, all[0]) }),
		"n = 5: All yields [0 1 2 3 4], which is no solution: queens": spoilt(func([][]int) [][]int { return [][]int{{0, 1, 2, 3, 4}} }),
		"n = 5: All yields [1 3 0 2], which has 4 rows":               spoilt(func([][]int) [][]int { return [][]int{{1, 3, 0, 2}} }),
		"n = 5: All yields [0 2 4 1 3] after [0 3 1 4 2]":             spoilt(func(all [][]int) [][]int { return [][]int{all[1], all[0]} }),
		"n = 5: All panics: runtime error: index":                     spoilt(func(all [][]int) [][]int { return [][]int{all[99]} }),
		"n = 0: All panics": flawed(func([][]int) seq { return nil }),
		"n = 0: All yields [] twice": flawed(func([][]int) seq {
			return func(y yield) {
				for {
					y(nil)
				}
			}
		}),
		"n = 4: All reuses a slice: [1 3 0 2] became [2 0 3 1]": flawed(func(all [][]int) seq {
			return func(y yield) {
				var buffer nqueen.Position
				yielding(all)(func(pos nqueen.Position) bool {
					buffer = append(buffer[:0], pos...)
					return y(buffer)
				})
			}
		}),
		"n = 4: All doesn't stop when yield returns false, but goes on to [2 0 3 1]": flawed(func(all [][]int) seq {
			return func(y yield) { yielding(all)(func(pos nqueen.Position) bool { return y(pos) || true }) }
		}),
		"n = 0: All can't be ranged over again: the second time, it misses []": flawed(func(all [][]int) seq {
			return func(y yield) {
				yielding(all)(y)
				all = nil
			}
		}),
		"n = 0: All can't be ranged over again after a break": flawed(func(all [][]int) seq {
			next := 0
			return func(y yield) {
				for next < len(all) {
					if next++; !y(slices.Clone(all[next-1])) {
						return
					}
				}
				next = 0
			}
		}),
		"n = 4: All shares its memory with a position": flawed(func(all [][]int) seq {
			return func(y yield) {
				flat := slices.Concat(all...)
				for i := range all {
					if n := len(all[i]); !y(flat[i*n : (i+1)*n]) {
						return
					}
				}
			}
		}),
	} {
		checkError(t, "CheckSolver", nqueen.CheckSolver(s, 6), want)
	}
	for _, n := range []int{-1, 17} {
		if err := nqueen.CheckSolver(nqueen.Fast{}, n); !errors.Is(err, nqueen.ErrSize) {
			t.Errorf("n = %d: got %v, want ErrSize", n, err)
		}
	}
}
