package nqueen

import (
	"iter"
	"slices"
)

// Arrays is the [Solver] of Takashi Tomii's lecture slides. It goes column by
// column, and keeps three arrays that say which rows and diagonals are free, so
// that testing a square takes three look-ups.
//
// It yields q_pos as it stands, the row for each column; read as a [Position]
// that is the transposed board, which is a solution too, and it puts the
// solutions in the same order as the other solvers'.
type Arrays struct{}

// All yields what the function [All] does.
func (Arrays) All(n int) iter.Seq[Position] {
	mustFit(n, MaxAll)
	return func(yield func(Position) bool) {
		newArrays(n).search(0, func(qPos Position) bool {
			return yield(slices.Clone(qPos))
		})
	}
}

// Count returns what the function [Count] does.
func (Arrays) Count(n int) (count uint64) {
	mustFit(n, MaxCount)
	newArrays(n).search(0, func(Position) bool {
		count++
		return true
	})
	return count
}

// arrays is the state of the search. True means free.
type arrays struct {
	n    int
	qRow []bool // q_row[row]
	qSE  []bool // q_se[col-row+N-1]: the diagonals that run south-east
	qSW  []bool // q_sw[col+row]: the diagonals that run south-west
	qPos []int  // q_pos[col] = row
}

func newArrays(n int) *arrays {
	free := func(lines int) []bool { return slices.Repeat([]bool{true}, max(lines, 0)) }
	return &arrays{n: n, qRow: free(n), qSE: free(2*n - 1), qSW: free(2*n - 1), qPos: make([]int, n)}
}

// search calls found with each way to fill the columns from col on, and reports
// whether to go on.
func (a *arrays) search(col int, found func(Position) bool) bool {
	if col == a.n {
		return found(a.qPos)
	}
	for row := range a.n {
		if !a.isFree(row, col) {
			continue
		}
		a.qPos[col] = row
		a.setFree(row, col, false) // place the queen
		if !a.search(col+1, found) {
			return false
		}
		a.setFree(row, col, true) // take her back
	}
	return true
}

func (a *arrays) isFree(row, col int) bool {
	return a.qRow[row] && a.qSE[col-row+a.n-1] && a.qSW[col+row]
}

func (a *arrays) setFree(row, col int, free bool) {
	a.qRow[row], a.qSE[col-row+a.n-1], a.qSW[col+row] = free, free, free
}
