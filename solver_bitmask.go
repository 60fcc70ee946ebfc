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
// whether to go on. The three words describe the row to be filled: its free columns, and
// its squares that are attacked along a rising diagonal (/) and along a falling one (\).
//
//	column   0 1 2 3 4
//	row 0    . . Q . .
//	row 1    . / | \ .    freeCols 11011, rising 00010, falling 01000: free 10001
//	row 2    / . | . \    the same queen: rising 00001, falling 10000
//
// A number is written with bit 0 last, so it is the mirror image of its row. That is why
// an attack that moves to the left on the board is shifted to the right.
func searchBitmask(freeCols, rising, falling uint64, pos Position, found func(Position) bool) bool {
	if freeCols == 0 {
		return found(pos)
	}
	// Subtracting 1 flips the lowest set bit and those below it, so free &= free-1 clears that bit.
	for free := freeCols &^ (rising | falling); free != 0; free &= free - 1 {
		queen := free & -free // that bit alone
		col := bits.TrailingZeros64(queen)
		if !searchBitmask(freeCols&^queen, (rising|queen)>>1, (falling|queen)<<1, append(pos, col), found) {
			return false
		}
	}
	return true
}

// countBitmask is the same search with nothing to remember but the three words.
func countBitmask(freeCols, rising, falling uint64) (count uint64) {
	if freeCols == 0 {
		return 1
	}
	for free := freeCols &^ (rising | falling); free != 0; free &= free - 1 {
		queen := free & -free
		count += countBitmask(freeCols&^queen, (rising|queen)>>1, (falling|queen)<<1)
	}
	return count
}
