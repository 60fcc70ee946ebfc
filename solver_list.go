package nqueen

import (
	"iter"
	"slices"
)

// List is the plainest [Solver]. It keeps the columns of the queens placed so
// far in a list, and tests each new square against every one of them. It
// follows Takeshi Umetani's article on the problem.
type List struct{}

// All yields what the function [All] does.
func (List) All(n int) iter.Seq[Position] {
	mustFit(n, MaxAll)
	return func(yield func(Position) bool) {
		searchList(n, make(Position, 0, n), func(pos Position) bool {
			return yield(slices.Clone(pos))
		})
	}
}

// Count returns what the function [Count] does.
func (List) Count(n int) (count uint64) {
	mustFit(n, MaxCount)
	searchList(n, make(Position, 0, n), func(Position) bool {
		count++
		return true
	})
	return count
}

// searchList calls found with each solution that begins with pos, and reports
// whether to go on. Taking a queen back needs no code: pos is simply left as
// short as it was.
func searchList(n int, pos Position, found func(Position) bool) bool {
	row := len(pos)
	if row == n {
		return found(pos)
	}
	for col := range n {
		if slices.Contains(pos, col) || hit(pos, row, col) {
			continue
		}
		if !searchList(n, append(pos, col), found) {
			return false
		}
	}
	return true
}

// hit reports whether a queen of pos attacks a square diagonally. Two squares share a
// diagonal when they are as many rows apart as columns: |x−z| = |y−w| for (x, y) and (z, w).
func hit(pos Position, row, col int) bool {
	for queenRow, queenCol := range pos {
		if abs(row-queenRow) == abs(col-queenCol) {
			return true
		}
	}
	return false
}

func abs(x int) int { return max(x, -x) }

// trace is searchList with a report of each move, for [Trace]. It tries only the squares
// that are allowed, and reports whether to go on.
func trace(n int, pos Position, allowed func(Square) bool, report func(StepKind, Square, Position) bool) bool {
	row := len(pos)
	if row == n {
		return report(Solved, Square{}, pos)
	}
	for col := range n {
		square := Square{row, col}
		if !allowed(square) || slices.Contains(pos, col) || hit(pos, row, col) {
			continue
		}
		if !report(Placed, square, append(pos, col)) {
			return false
		}
		if !trace(n, append(pos, col), allowed, report) {
			return false
		}
		if !report(TakenBack, square, pos) {
			return false
		}
	}
	return true
}
