package nqueen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
)

// A Step is one move of a search, as [Trace] and [Replay] yield them.
//
// Steps can also be built by hand, with Kind, Position and Size. They survive a trip through JSON,
// which has their Kind by name.
type Step struct {
	Kind   StepKind
	Square Square // where the queen was placed or taken back; zero for Solved

	// Position has the queens after the step, down to the lowest, with −1 for an empty row
	// above her. It is the caller's to keep.
	Position Position

	Size int // the number of rows of the board

	// Start has the given queens and the blocked squares of [Board.Trace], and is the
	// caller's to keep. It is nil for a board without marks.
	Start *Board `json:",omitempty"`

	// Line is that of the log from which the step comes, or 0. Of the steps that have one line,
	// only the last leads to a position that the log shows. A log may also put a second queen
	// in a row. Position then keeps the first, and only the Square of her own steps has her.
	Line int `json:",omitempty"`
}

// A StepKind says what happened in a [Step].
type StepKind int

// The kinds of step. In [Trace], every queen that is placed is taken back in the end.
const (
	Placed    StepKind = iota // a queen went down on a square
	Solved                    // every row has its queen
	TakenBack                 // the last queen was lifted
)

// String returns "placed", "solved" or "taken back".
func (k StepKind) String() string {
	if k >= Placed && k <= TakenBack {
		return [...]string{"placed", "solved", "taken back"}[k]
	}
	return "StepKind(" + strconv.Itoa(int(k)) + ")"
}

// MarshalText implements [encoding.TextMarshaler]. The text is that of [StepKind.String], or
// the number of a kind that has no name.
func (k StepKind) MarshalText() ([]byte, error) {
	if k < Placed || k > TakenBack {
		return strconv.AppendInt(nil, int64(k), 10), nil
	}
	return []byte(k.String()), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. It reads a name or a number.
func (k *StepKind) UnmarshalText(text []byte) error {
	for kind := Placed; kind <= TakenBack; kind++ {
		if string(text) == kind.String() {
			*k = kind
			return nil
		}
	}
	number, err := strconv.Atoi(string(text))
	if err != nil {
		return fault.Public(fmt.Errorf(`the kind of a step is %q, want "placed", "solved" or "taken back"`, text))
	}
	*k = StepKind(number)
	return nil
}

// UnmarshalJSON implements [encoding/json.Unmarshaler]. It reads a name or a number, and leaves k as it was for null.
func (k *StepKind) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	var name string
	if json.Unmarshal(data, &name) != nil {
		return k.UnmarshalText(data)
	}
	return k.UnmarshalText([]byte(name))
}

// String returns the kind and the position, as in "placed [0 2]".
func (s Step) String() string { return fmt.Sprint(s.Kind, " ", s.Position) }

// Board returns the whole board after the step. If Size is 0, the board has only as many
// rows as Position. Board panics unless 0 ≤ Size ≤ [MaxSize].
func (s Step) Board() *Board {
	mustFit(s.Size, MaxSize)
	b := &Board{board.Board{N: cmp.Or(s.Size, len(s.Position))}}
	if s.Start != nil {
		b = s.Start.Clone()
	}
	for q := range s.Position.queens {
		_ = b.marks.Place(q) // if her column is off the board, the row stays empty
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

// traceBoard yields the steps of the search of a board that has a mask of allowed columns for each row.
func traceBoard(start *board.Board, masks []uint64, yield func(Step) bool) {
	n, isFree := start.N, start.IsFree()
	allowed := func(s Square) bool { return masks[s.Row]>>s.Col&1 == 1 }
	trace(n, make(Position, 0, n), allowed, func(kind StepKind, s Square, pos Position) bool {
		step := Step{Kind: kind, Square: s, Position: slices.Clone(pos), Size: n}
		if !isFree {
			step.Start = &Board{*start}
		}
		return yield(step)
	})
}
