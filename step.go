package nqueen

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A Step is one move of the search that [Trace] follows.
type Step struct {
	Kind     StepKind
	Square   Square   // where the queen was placed or taken back; zero for Solved
	Position Position // the queens of the first rows, after the step; the caller's to keep

	start *board.Board // the board being searched, which nothing changes
}

// A StepKind says what happened in a [Step].
type StepKind int

// The kinds of step. Every queen that is placed is taken back in the end.
const (
	Placed    StepKind = iota // a queen went down on a free square
	Solved                    // every row has its queen
	TakenBack                 // the last queen was lifted
)

// String returns "placed", "solved" or "taken back".
func (k StepKind) String() string {
	switch k {
	case Placed:
		return "placed"
	case Solved:
		return "solved"
	case TakenBack:
		return "taken back"
	}
	return "StepKind(" + strconv.Itoa(int(k)) + ")"
}

// String returns the kind and the position, as in "placed [0 2]".
func (s Step) String() string { return fmt.Sprint(s.Kind, " ", s.Position) }

// Board returns the whole board after the step.
func (s Step) Board() *Board {
	if s.start == nil {
		return s.Position.Board()
	}
	b := &Board{marks: *s.start}
	for q := range s.Position.queens() {
		_ = b.marks.Place(q) // fails only if the caller changed Position; the row then stays empty
	}
	return b
}

// Arrays returns q_row, q_se and q_sw as the solver [Arrays] has them after the
// step, when its q_pos is s.Position. True means free. That solver goes column
// by column, so its board is the transpose of [Step.Board].
func (s Step) Arrays() (qRow, qSE, qSW []bool) {
	b := s.Board()
	a := newArrays(b.Size())
	for _, q := range b.Queens() {
		a.setFree(q.Col, q.Row, false)
	}
	return a.qRow, a.qSE, a.qSW
}

// trace yields the steps of the search over the allowed columns of each row.
func trace(start *board.Board, allowed []uint64, yield func(Step) bool) {
	n := len(allowed)
	step := func(kind StepKind, s Square, pos Position) bool {
		return yield(Step{kind, s, slices.Clone(pos), start})
	}
	var search func(pos Position) bool
	search = func(pos Position) bool {
		row := len(pos)
		if row == n {
			return step(Solved, Square{}, pos)
		}
		for col := range n {
			if allowed[row]>>col&1 == 0 || slices.Contains(pos, col) || hit(pos, row, col) {
				continue
			}
			s := Square{row, col}
			if !step(Placed, s, append(pos, col)) || !search(append(pos, col)) || !step(TakenBack, s, pos) {
				return false
			}
		}
		return true
	}
	search(make(Position, 0, n))
}
