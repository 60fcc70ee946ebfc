// Package symmetry tells solutions apart up to the eight rotations and
// reflections of the board.
//
// No solution past n = 1 is its own reflection, but some are unchanged by a half
// turn, and of those some by a quarter turn. Burnside's lemma then gives the
// number of classes from three counts, the last two of which are cheap:
//
//	8·classes = all + half-turn symmetric + 2·quarter-turn symmetric
package symmetry

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/go-nqueen/nqueen/internal/preempt"
)

// Cases yields, for each column that the top queen of a least solution can
// have, the columns that the rows may then use. Any edge can be turned to the
// top, so no queen on an edge is nearer to a corner than the top one.
func Cases(n int) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		if n == 0 {
			yield(nil)
		}
		for first := range (n + 1) / 2 {
			allowed := slices.Repeat([]uint64{1<<n - 1}, n)
			for i := range first {
				allowed[i] &^= 1 | 1<<(n-1)
				allowed[n-1-i] &^= 1 | 1<<(n-1)
				allowed[n-1] &^= 1<<i | 1<<(n-1-i)
			}
			allowed[0] = 1 << first
			if !yield(allowed) {
				return
			}
		}
	}
}

// IsLeast reports whether no image of a solution comes before it. If counts is
// not nil, only the images for which it is true are compared.
func IsLeast(pos []int, counts func(image []int) bool) bool {
	n := len(pos)
	var small [64]int // saves an allocation for each solution
	transposed := slices.Grow(small[:0], n)[:n]
	for row, col := range pos {
		transposed[col] = row
	}
	for turn := 1; turn < 8; turn++ {
		source := pos
		if turn&4 != 0 {
			source = transposed
		}
		at := func(row int) int {
			if turn&1 != 0 {
				row = n - 1 - row
			}
			if turn&2 != 0 {
				return n - 1 - source[row]
			}
			return source[row]
		}
		row := 0
		for row < n && at(row) == pos[row] {
			row++
		}
		if row == n || at(row) > pos[row] {
			continue
		}
		if counts == nil {
			return false
		}
		image := make([]int, n)
		for row := range image {
			image[row] = at(row)
		}
		if counts(image) {
			return false
		}
	}
	return true
}

// Classes returns the number of classes among the solutions of an n×n board,
// given their total, for n ≤ 32.
func Classes(ctx context.Context, n int, total uint64) (uint64, error) {
	if n < 2 {
		return total, nil
	}
	half, quarter := Symmetric(ctx, n, 2), Symmetric(ctx, n, 4)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return (total + half + 2*quarter) / 8, nil
}

// Symmetric counts the solutions that are unchanged by a half turn, if order is
// 2, or by a quarter turn, if it is 4. The result means nothing once ctx is done.
func Symmetric(ctx context.Context, n, order int) uint64 {
	var start lines
	if n%2 == 1 { // the middle row's queen must turn into herself
		start, _ = start.with(n, n/2, n/2)
	}
	all := uint64(1)<<n - 1
	var search func(l lines) uint64
	search = func(l lines) (count uint64) {
		if l.rows == all {
			return 1
		}
		if bits.OnesCount64(all&^l.rows) > 12 {
			preempt.Point()
			if ctx.Err() != nil {
				return 0
			}
		}
		row := bits.TrailingZeros64(^l.rows)
		for free := all &^ (l.cols | l.falling>>(n-1-row) | l.rising>>row); free != 0; free &= free - 1 {
			next, ok, r, c := l, true, row, bits.TrailingZeros64(free)
			for i := 0; ok && i < order; i++ {
				next, ok = next.with(n, r, c)
				for range 4 / order {
					r, c = c, n-1-r
				}
			}
			if ok {
				count += search(next)
			}
		}
		return count
	}
	return search(start)
}

// lines holds the occupied lines of a board.
type lines struct{ rows, cols, falling, rising uint64 }

// with adds a queen's lines, and reports whether they were all free.
func (l lines) with(n, row, col int) (lines, bool) {
	q := lines{1 << row, 1 << col, 1 << (col - row + n - 1), 1 << (col + row)}
	return lines{l.rows | q.rows, l.cols | q.cols, l.falling | q.falling, l.rising | q.rising},
		l.rows&q.rows|l.cols&q.cols|l.falling&q.falling|l.rising&q.rising == 0
}
