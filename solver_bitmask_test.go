package nqueen

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen/internal/oracle"
)

// No search of the widest boards reaches a solution from the top, so this one
// starts twelve rows from the end. A shift past the word would lose solutions.
func TestBitmaskAtFullWidth(t *testing.T) {
	for _, n := range []int{32, 33, 63, 64} {
		start := oracle.Plant(rand.New(rand.NewPCG(1, 1)), n)[:n-12]
		cols, left, right := allColumns(n), uint64(0), uint64(0)
		for _, col := range start {
			cols, left, right = cols&^(1<<col), (left|1<<col)>>1, (right|1<<col)<<1
		}
		var got [][]int
		searchBitmask(cols, left, right, slices.Clone(start), func(pos Position) bool {
			got = append(got, slices.Clone(pos))
			return true
		})
		want := oracle.Solutions(n, func(row, col int) bool { return row >= len(start) || col == start[row] })
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("n = %d: got %v, want %v", n, got, want)
		}
	}
}
