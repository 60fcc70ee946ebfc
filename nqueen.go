// Package nqueen solves the n-queens problem: to place n queens on an n×n board
// so that no two share a row, a column or a diagonal.
//
//	for pos := range nqueen.All(8) {
//		fmt.Println(pos.Board())
//	}
//
// # Which call answers which question
//
//   - What are the solutions? [All], or [Unique] to leave out rotations and reflections.
//   - How many are there? [Count] and [CountUnique]; a [Counter] for counts that
//     need a deadline, progress, a checkpoint, many machines or n up to 30; [Audit] to check a total.
//   - What is one solution, for n in the millions? [Construct] or [Random].
//   - Can these queens be completed, avoiding these squares? [Board.Solve],
//     [Board.All] and [Board.Count].
//   - How do I build a game? [Board.Place], [Board.Clear], [Board.Safe] and [Board.Conflicts].
//   - Is this board right? [ParseBoard], then [Board.Validate]; a [Parser] for many.
//   - What does it look like? [Board.String], or a [Style] for SVG, images and animation.
//   - How does backtracking work? Draw [Trace] with [Style.Tree] or [Style.HTML],
//     then read [List], [Arrays] and [Bitmask].
//   - Where does my own search go wrong? [Replay] makes steps of it, to draw or to [Judge].
//   - Is my own [Solver] right? [CheckSolver].
//
// # What always holds
//
// Rows and columns count from 0, from the top left. A board's marks are its queens and its blocked
// squares, and a board without any is free. Solutions come in
// lexicographic order, and are the caller's to keep or change. Iterators do no
// work until they are ranged over. They can be ranged over again or concurrently,
// except that of [Parser.Boards], which uses up its reader. Results don't depend on the processor or the number of workers.
//
// A function that returns an error doesn't panic on a bad size, square or text. As in the standard
// library, it does on a nil context or writer. A function that returns none may panic, as for an n out of range, and its doc says when. For an n that comes from
// a user, call the methods of [Board] and [Counter], which return an error and take a context.
// Cancellation takes effect within 100 ms.
package nqueen

import (
	"iter"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/reader"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// The limits on n. The least n is 0, which has one solution: the empty one.
const (
	MaxAll   = 64          // for listing solutions
	MaxCount = 28          // for counting a free board; larger totals outgrow a uint64
	MaxBig   = 30          // for counting one with [Counter.Record] and [MergeBig]
	MaxSize  = 100_000_000 // for a Board, Construct and Random
)

// The errors that this package returns may wrap these. Match them with [errors.Is].
var (
	// ErrNoSolution reports that a board is proved to have no solution.
	ErrNoSolution = errNoSolution
	// ErrSize reports that a board, a text or a picture is outside its limits.
	ErrSize = errSize
	// ErrNotSolution reports that the queens of a position or a board are no solution, or that
	// a list of columns was refused because it would be none, whether it counted from 0 or from 1.
	ErrNotSolution = errNotSolution
	// ErrNoBoard reports that a text has nothing that could be a board.
	ErrNoBoard = errNoBoard
	// ErrIncomplete reports that records give no total yet, since shards are missing or unfinished.
	ErrIncomplete = errIncomplete
)

// These keep the internal packages out of the documentation.
var (
	errNoSolution  = fault.Public(puzzle.ErrNoSolution)
	errSize        = fault.Public(limit.ErrSize)
	errNotSolution = fault.Public(board.ErrNotSolution)
	errNoBoard     = fault.Public(reader.ErrNoBoard)
	errIncomplete  = fault.Public(tally.ErrIncomplete)
)

// A Solver is a method of finding every solution. All solvers yield the same
// solutions in the same order, and differ only in how they get there.
//
// The methods of this package's solvers behave as the functions [All] and
// [Count] do, and panic for the same n. [CheckSolver] tests one of your own.
type Solver interface {
	All(n int) iter.Seq[Position]
	Count(n int) uint64
}

// Fast is the [Solver] made of the tuned functions [All] and [Count].
type Fast struct{}

// All returns [All](n).
func (Fast) All(n int) iter.Seq[Position] { return All(n) }

// Count returns [Count](n).
func (Fast) Count(n int) uint64 { return Count(n) }

// mustFit panics unless 0 ≤ n ≤ most.
func mustFit(n, most int) {
	if err := limit.Check(n, most); err != nil {
		panic(fault.Public(err))
	}
}
