package nqueen

import (
	"iter"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/symmetry"
)

// All returns an iterator over the solutions for an n×n board, in lexicographic
// order. There is one for n = 0, and none for 2 or 3. The search runs on the
// caller's goroutine, in memory that doesn't grow with the solutions.
//
// Each solution is the caller's to keep or change. They are allocated many at a
// time, so a program that keeps a few out of millions saves memory by cloning them.
//
// The first solution comes within about a second for every n. For some solution of a
// board beyond [MaxAll], use [Construct], [Random] or [Board.Solve].
//
// All panics unless 0 ≤ n ≤ [MaxAll]. [Board.All] takes a context and reports
// errors instead.
func All(n int) iter.Seq[Position] {
	mustFit(n, MaxAll)
	return func(yield func(Position) bool) {
		puzzle.ListFree(new(halt.Watch), n, func(pos []int) bool { return yield(pos) })
	}
}

// Unique is like [All], but of each class of solutions that are rotations and
// reflections of one another it yields only the least.
//
// Unique panics unless 0 ≤ n ≤ [MaxAll]. [Board.Unique] takes a context and
// reports errors instead.
func Unique(n int) iter.Seq[Position] {
	mustFit(n, MaxAll)
	return func(yield func(Position) bool) {
		searchUnique(new(halt.Watch), n, yield)
	}
}

func searchUnique(watch *halt.Watch, n int, yield func(Position) bool) {
	yieldIfLeast := func(pos []int) bool {
		if !symmetry.IsLeast(watch, pos, nil) {
			return true
		}
		return yield(pos)
	}
	for allowed := range symmetry.Cases(n) {
		if !puzzle.List(watch, allowed, yieldIfLeast) {
			return
		}
	}
}

// Trace returns an iterator over the steps of the backtracking search that
// [List], [Arrays] and [Bitmask] all perform: each queen placed, each solution,
// and each queen taken back.
//
// Trace panics unless 0 ≤ n ≤ [MaxAll]. [Board.Trace] takes a context and
// reports errors instead.
func Trace(n int) iter.Seq[Step] {
	mustFit(n, MaxAll)
	return func(yield func(Step) bool) {
		traceBoard(&board.Board{N: n}, slices.Repeat([]uint64{allColumns(n)}, n), yield)
	}
}
