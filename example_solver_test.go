package nqueen_test

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-nqueen/nqueen"
)

// BruteForce tries every way to put a queen in each row.
type BruteForce struct{}

func (BruteForce) All(n int) iter.Seq[nqueen.Position] {
	return func(yield func(nqueen.Position) bool) {
		pos := make(nqueen.Position, n)
		for row := 0; row >= 0; {
			if pos.Validate() == nil && !yield(slices.Clone(pos)) {
				return
			}
			for row = n - 1; row >= 0; row-- { // add one, in base n
				pos[row] = (pos[row] + 1) % n
				if pos[row] > 0 {
					break
				}
			}
		}
	}
}

func (b BruteForce) Count(n int) uint64 { return uint64(len(slices.Collect(b.All(n)))) }

// Check a solver of your own against this package's.
func ExampleSolver() {
	var mine, theirs nqueen.Solver = BruteForce{}, nqueen.Bitmask{}
	for n := 4; n <= 6; n++ {
		same := slices.EqualFunc(slices.Collect(mine.All(n)), slices.Collect(theirs.All(n)), slices.Equal)
		fmt.Println(n, mine.Count(n), same)
	}
	// Output:
	// 4 2 true
	// 5 10 true
	// 6 4 true
}
