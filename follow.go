package nqueen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/trail"
)

var (
	errNilSteps   = errors.New("the steps are nil")
	errOtherBoard = errors.New("the steps are of different boards")
)

// A follower checks steps, which may have been built by hand, and makes moves of them for the judge and the pictures.
type follower struct {
	start    *board.Board   // that the latest step searches; it is the very same while the steps' boards are alike
	queens   []board.Square // in the order in which they were placed
	numSteps int
}

// follow returns the move of the next step.
func (f *follower) follow(s Step) (trail.Move, error) {
	f.numSteps++
	move, err := f.move(s)
	return move, f.inStep(err)
}

func (f *follower) inStep(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w, in step %d", err, f.numSteps)
}

func (f *follower) move(s Step) (trail.Move, error) {
	start := board.Board{N: s.Size}
	if s.Start != nil {
		start = s.Start.marks
	}
	if f.start == nil || !f.start.Equal(&start) {
		f.start, f.queens = new(start), nil
	}
	if err := s.check(f.start); err != nil {
		return trail.Move{}, err
	}
	numBefore := len(f.queens)
	gone, hasGone := f.takeBack(s)
	f.place(s)
	moved := board.Square(s.Square)
	switch s.Kind {
	case Placed:
		isSecondInRow := s.Line != 0 && !hasGone && len(f.queens) == numBefore && !slices.Contains(f.queens, moved)
		if isSecondInRow {
			f.queens = append(f.queens, moved)
		}
	case TakenBack:
		if hasGone && s.Square == (Square{}) {
			moved = gone
		}
		if slices.Contains(f.queens, moved) {
			return trail.Move{}, fmt.Errorf("%v takes back no queen", s)
		}
	}
	fewest, most := s.Kind.numQueens(start.N)
	if len(f.queens) < fewest || len(f.queens) > most {
		return trail.Move{}, fmt.Errorf("%v has the wrong number of queens for a board of %d rows", s, start.N)
	}
	if s.Kind == Placed {
		moved = f.queens[len(f.queens)-1]
	}
	return trail.Move{Kind: trail.Kind(s.Kind), Queens: f.queens, Square: moved, Line: s.Line}, nil
}

// takeBack takes back the first queen that a step lacks, and all that came after her.
func (f *follower) takeBack(s Step) (first board.Square, ok bool) {
	var rows uint64
	for i, q := range f.queens {
		isThere := s.Position.has(Square(q))
		if isSecondInRow := rows>>q.Row&1 == 1; isSecondInRow { // no Position has her
			isThere = s.Kind != TakenBack || s.Square != Square(q)
		}
		if !isThere {
			f.queens = f.queens[:i]
			return q, true
		}
		rows |= 1 << q.Row
	}
	return first, false
}

// place places the new queens of a step from the top, but the one on its Square last.
func (f *follower) place(s Step) {
	var rows uint64
	for _, q := range f.queens {
		rows |= 1 << q.Row
	}
	var last []board.Square
	for q := range s.Position.queens {
		switch {
		case q.Col == noQueen, rows>>q.Row&1 == 1:
		case Square(q) == s.Square && s.Square != Square{}:
			last = append(last, q)
		default:
			f.queens = append(f.queens, q)
		}
	}
	f.queens = append(f.queens, last...)
}

// checkMarks returns an error if the latest step has a queen where its puzzle allows none.
func (f *follower) checkMarks() error {
	if f.start.IsFree() {
		return nil
	}
	for _, q := range f.queens {
		if _, line := board.Attacker(q, f.start.Queens.All()); line != "" || f.start.IsBlocked(q) {
			return f.inStep(fmt.Errorf("the marks of the puzzle allow no queen on %v", q))
		}
	}
	return nil
}

// check returns an error unless the step has a kind, and its squares are on a board that can be searched.
func (s Step) check(start *board.Board) error {
	isEmptyBoard := start.N == 0 && len(s.Position) == 0
	if !isEmptyBoard && (start.N < 1 || start.N > MaxAll) {
		return fmt.Errorf("%w: the step's Size is %d, want 1 to %d", limit.ErrSize, start.N, MaxAll)
	}
	if s.Kind < Placed || s.Kind > TakenBack {
		return fmt.Errorf("the step's Kind is %d, want one of the constants", s.Kind)
	}
	for q := range s.Position.queens {
		if q.Col != noQueen && !start.Contains(q) {
			return start.Check(q)
		}
	}
	if s.Kind == Solved {
		return nil
	}
	return start.Check(board.Square(s.Square))
}

// numQueens returns the fewest and the most queens that a board of n rows has after a kind of step.
func (k StepKind) numQueens(n int) (fewest, most int) {
	switch k {
	case Placed:
		return 1, n
	case TakenBack:
		return 0, n - 1
	}
	return n, n
}
