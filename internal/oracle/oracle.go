// Package oracle holds the answers that tests compare against: published
// sequences, and a search too plain to share a mistake with the engines.
// Only tests import it.
package oracle

import (
	"math/rand/v2"
	"slices"
)

// Total is OEIS A000170: the number of solutions, by n.
var Total = []uint64{
	1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184,
	14772512, 95815104, 666090624, 4968057848, 39029188884,
}

// Classes is OEIS A002562: the number of solutions up to rotation and
// reflection, by n. The sequence starts at 1; the empty board has one solution.
var Classes = []uint64{1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955}

// Solutions returns, in lexicographic order, the solutions of an n×n board that
// use only squares for which allowed is true. A nil allowed allows every square.
func Solutions(n int, allowed func(row, col int) bool) (all [][]int) {
	var search func(pos []int)
	search = func(pos []int) {
		if len(pos) == n {
			all = append(all, slices.Clone(pos))
			return
		}
		for col := range n {
			if (allowed == nil || allowed(len(pos), col)) && fits(pos, col) {
				search(append(pos, col))
			}
		}
	}
	search(make([]int, 0, n))
	return all
}

// Within is like Solutions for a board given as a mask of columns for each row.
func Within(masks []uint64) [][]int {
	return Solutions(len(masks), func(row, col int) bool { return masks[row]>>col&1 != 0 })
}

// Plant returns a random solution, for building puzzles that are known to have
// one. It starts again at every dead end, so n should be from 4 to about 100.
func Plant(r *rand.Rand, n int) []int {
	var pos []int
	for len(pos) < n {
		cols := r.Perm(n)
		if i := slices.IndexFunc(cols, func(col int) bool { return fits(pos, col) }); i >= 0 {
			pos = append(pos, cols[i])
		} else {
			pos = pos[:0]
		}
	}
	return pos
}

// fits reports whether a queen in the next row is safe from those above it.
func fits(pos []int, col int) bool {
	row := len(pos)
	for r, c := range pos {
		if c == col || r+c == row+col || r-c == row-col {
			return false
		}
	}
	return true
}
