package nqueen

import (
	"errors"
	"iter"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// Replay returns an iterator over the steps of a search of your own on an n×n board, given
// the positions that it visits. A position may be shorter than n, and has −1 for a row without
// a queen, so rows may be filled in any order. The search may use one slice for all of them.
//
// To get from one position to the next, Replay takes back the latest queens until the rest
// agree with it, and then places its other queens from the top. A solution gets a step of its
// own. The last position stays on the board, so end with an empty one to take everything back.
//
// No move is left out. A queen that is attacked is drawn with the attack, and one that is
// off the board makes the drawing return an error. A search may ignore the result of its yield
// function; it then runs to its end, even if no more steps are wanted.
//
// Replay panics if visited is nil, or unless 0 ≤ n ≤ [MaxAll].
func Replay(n int, visited iter.Seq[Position]) iter.Seq[Step] {
	mustFit(n, MaxAll)
	if visited == nil {
		panic(fault.Public(errors.New("the visited positions are nil")))
	}
	return func(yield func(Step) bool) {
		t := trail.Trail{N: n}
		yieldStep := func(m trail.Move) bool {
			return yield(Step{Kind: StepKind(m.Kind), Square: Square(m.Square), Position: m.Position(), Size: n})
		}
		goesOn := true
		var queens []board.Square
		visited(func(pos Position) bool {
			queens = slices.AppendSeq(queens[:0], pos.queens)
			queens = slices.DeleteFunc(queens, func(q board.Square) bool { return q.Col == noQueen })
			goesOn = goesOn && t.GoTo(queens, 0, yieldStep)
			return goesOn
		})
	}
}
