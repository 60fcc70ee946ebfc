package picture

import (
	"image"
	"image/color"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A Step is one move of a search that fills the rows from the top.
type Step struct {
	Kind     Kind
	Start    *board.Board // the board being searched, which has at least one row
	Position []int        // the columns of the first rows' queens, after the step
	Square   board.Square // of the queen that was placed or taken back
}

// A Kind says what happened in a step.
type Kind int

// The kinds of step, with the values of the public ones.
const (
	Placed Kind = iota
	Solved
	TakenBack
)

// board returns the whole board after the step.
func (st Step) board() *board.Board {
	b := *st.Start
	for row, col := range st.Position {
		b.Queens.Add(board.Square{Row: row, Col: col})
	}
	return &b
}

// candidates returns the squares that the search has yet to try in the next row.
func (st Step) candidates() (squares []board.Square) {
	b, row, first := st.board(), len(st.Position), 0
	if st.Kind == TakenBack {
		first = st.Square.Col + 1
	}
	lines := attacks(b)
	for col := first; col < b.N && row < b.N; col++ {
		sq := board.Square{Row: row, Col: col}
		if b.Queens.Has(sq) || !lines.Cross(sq) && !b.IsBlocked(sq) {
			squares = append(squares, sq)
		}
	}
	return squares
}

// isDeadEnd reports whether the step placed a queen that leaves the next row no square.
func (st Step) isDeadEnd() bool {
	return st.Kind == Placed && len(st.Position) < st.Start.N && len(st.candidates()) == 0
}

func mostRows(steps []Step) (n int) {
	for _, st := range steps {
		n = max(n, st.Start.N)
	}
	return n
}

func (s Style) caption(st Step) string {
	name := s.name(st.Start.N, st.Square)
	switch {
	case st.Kind == Solved:
		return "a solution"
	case st.Kind == TakenBack:
		return "take back " + name
	case st.isDeadEnd():
		return "place " + name + ": a dead end"
	}
	return "place " + name
}

func (s Style) captionColor(st Step) color.NRGBA {
	switch {
	case st.Kind == Solved:
		return s.accent
	case st.isDeadEnd():
		return conflictColor
	}
	return inkColor
}

// turn returns where a square of a step is drawn. Tomii fills the columns, not the rows.
func (s Style) turn(sq board.Square) board.Square {
	if s.Arrays {
		return board.Square{Row: sq.Col, Col: sq.Row}
	}
	return sq
}

// turned returns the board after a step, as it is drawn.
func (s Style) turned(st Step) *board.Board {
	b := st.board()
	if !s.Arrays {
		return b
	}
	turned := &board.Board{N: b.N}
	for q := range b.Queens.All() {
		turned.Queens.Add(s.turn(q))
	}
	for sq := range b.Blocked() {
		turned.Blocks.Add(s.turn(sq))
	}
	return turned
}

// addStep draws the board of a step with its attacked squares and the candidates for the
// next queen. A queen that was just placed stands on a disc, and one that was taken back
// leaves a ghost. If under isn't nil, it is called to draw what lies under those.
func (s Style) addStep(sc *scene, st Step, place image.Rectangle, under func(field)) field {
	b := s.turned(st)
	s.Attacked = true
	for _, sq := range st.candidates() {
		s.Highlight.Add(s.turn(sq))
	}
	if st.Kind == Solved {
		s.Attacked = false
		for q := range b.Queens.All() {
			s.Highlight.Add(q)
		}
	}
	return s.addBoard(sc, b, place, func(f field) {
		if under != nil {
			under(f)
		}
		moved := f.square(s.turn(st.Square))
		switch st.Kind {
		case Placed:
			sc.add("placed", dotShape(), movedColor, moved.Inset(f.side()/40))
		case TakenBack:
			sc.add("ghost", queenShape(), faded(s.queen, 25), moved)
			sc.add("taken-back", crossShape(), conflictColor, moved.Inset(f.side()/8))
		case Solved:
		}
		if st.isDeadEnd() {
			row := len(st.Position)
			first, last := s.turn(board.Square{Row: row}), s.turn(board.Square{Row: row, Col: f.n - 1})
			sc.addOutline("dead-end", conflictColor, max(f.side()/12, 2), f.square(first).Union(f.square(last)))
		}
	})
}
