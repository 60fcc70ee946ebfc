package nqueen

import (
	"iter"
	"math/bits"
	"slices"
)

// Bitmask is the [Solver] that keeps the three arrays of [Arrays] in three
// machine words, with bit c for column c of the row being filled. One expression
// then finds all free squares of the row, and two shifts move to the next.
type Bitmask struct{}

// All yields what the function [All] does.
func (Bitmask) All(n int) iter.Seq[Position] {
	mustFit(n, MaxAll)
	return func(yield func(Position) bool) {
		searchBitmask(allColumns(n), 0, 0, make(Position, 0, n), func(pos Position) bool {
			return yield(slices.Clone(pos))
		})
	}
}

// Count returns what the function [Count] does.
func (Bitmask) Count(n int) uint64 {
	mustFit(n, MaxCount)
	return countBitmask(allColumns(n), 0, 0)
}

// allColumns returns n bits. Go defines 1<<64 as 0, so it is right for n = 64 too.
func allColumns(n int) uint64 { return 1<<n - 1 }

// searchBitmask calls found with each solution that begins with pos, and reports
// whether to go on. The columns in cols are free. The squares in left and right
// are attacked along diagonals that run down to the left and down to the right.
func searchBitmask(cols, left, right uint64, pos Position, found func(Position) bool) bool {
	if cols == 0 {
		return found(pos)
	}
	for free := cols &^ (left | right); free != 0; free &= free - 1 {
		queen := free & -free // the lowest bit
		col := bits.TrailingZeros64(queen)
		if !searchBitmask(cols&^queen, (left|queen)>>1, (right|queen)<<1, append(pos, col), found) {
			return false
		}
	}
	return true
}

// countBitmask is the same search with nothing to remember but the three words.
func countBitmask(cols, left, right uint64) (count uint64) {
	if cols == 0 {
		return 1
	}
	for free := cols &^ (left | right); free != 0; free &= free - 1 {
		queen := free & -free
		count += countBitmask(cols&^queen, (left|queen)>>1, (right|queen)<<1)
	}
	return count
}
