package nqueen_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/go-nqueen/nqueen"
)

// Homework is a solver with a bug: it forgets the diagonals that run down to the left.
type Homework struct{}

func (Homework) All(n int) iter.Seq[nqueen.Position] {
	return func(yield func(nqueen.Position) bool) { homework(n, nil, yield) }
}

func (h Homework) Count(n int) uint64 { return uint64(len(slices.Collect(h.All(n)))) }

func homework(n int, pos nqueen.Position, yield func(nqueen.Position) bool) bool {
	if len(pos) == n {
		return yield(slices.Clone(pos))
	}
	for col := range n {
		isSafe := true
		for row, other := range pos {
			isSafe = isSafe && other != col && col-other != len(pos)-row
		}
		if isSafe && !homework(n, append(pos, col), yield) {
			return false
		}
	}
	return true
}

// In a test, give the error to t.Fatal.
func ExampleCheckSolver() {
	fmt.Println(nqueen.CheckSolver(nqueen.List{}, 8))
	fmt.Println(nqueen.CheckSolver(Homework{}, 8))
	// Output:
	// <nil>
	// nqueen: n = 2: All yields [1 0], which is no solution: queens (0,1) and (1,0) attack each other along a diagonal
}

// To see all that differs, compare a solver of your own with one of this package's.
func ExampleSolver() {
	var mine, theirs nqueen.Solver = Homework{}, nqueen.Bitmask{}
	solutions := func(s nqueen.Solver) (lines []string) {
		for pos := range s.All(4) {
			lines = append(lines, fmt.Sprint(pos))
		}
		return lines
	}
	// The spacing of a diff is unstable on purpose, so this prints only its words.
	for line := range strings.Lines(cmp.Diff(solutions(theirs), solutions(mine))) {
		fmt.Println(strings.Join(strings.Fields(line), " "))
	}
	// Output:
	// []string{
	// "[1 3 0 2]",
	// + "[1 3 2 0]",
	// "[2 0 3 1]",
	// + "[2 1 3 0]",
	// + "[3 0 2 1]",
	// + "[3 1 0 2]",
	// + "[3 2 1 0]",
	// }
}
