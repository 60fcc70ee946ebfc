package nqueen

import (
	"iter"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
)

// Clone returns a copy of the board. It takes constant time, as does assigning a
// Board value, so keeping a copy for each move is a cheap way to undo them.
func (b *Board) Clone() *Board { return new(*b) }

// Equal reports whether two boards have the same size, queens and blocked squares, however those were
// given. With it, [github.com/google/go-cmp/cmp.Diff] takes boards, by value and by pointer.
func (b Board) Equal(other Board) bool { return b.marks.HasSameMarks(&other.marks) }

// Clear takes away the queen or the block on a square, if it has one. A square of a
// blocked diagonal is cleared alone. It is an error if the square is off the board.
func (b *Board) Clear(row, col int) error {
	return fault.Public(b.marks.Clear(board.Square{Row: row, Col: col}))
}

// HasQueen reports whether a square has a queen. It is false off the board.
func (b *Board) HasQueen(row, col int) bool {
	s := board.Square{Row: row, Col: col}
	return b.marks.Contains(s) && b.marks.Queens.Has(s)
}

// IsBlocked reports whether a square is blocked. It is false off the board.
func (b *Board) IsBlocked(row, col int) bool {
	s := board.Square{Row: row, Col: col}
	return b.marks.Contains(s) && b.marks.IsBlocked(s)
}

// Safe returns an iterator over the squares that are empty, not blocked and not
// attacked, in reading order. Each range sees the board as it is when the range begins.
func (b *Board) Safe() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		b.marks.Safe(func(s board.Square) bool { return yield(Square(s)) })
	}
}

// Conflicts returns an iterator over the pairs of queens that share a row, a column
// or a diagonal, whether or not others stand between them. Each pair comes once, and
// both the pairs and their two queens are in reading order. It takes linear time on a
// solution. Each range sees the board as it is when the range begins.
func (b *Board) Conflicts() iter.Seq2[Square, Square] {
	return func(yield func(Square, Square) bool) {
		b.marks.Conflicts(func(first, second board.Square) bool { return yield(Square(first), Square(second)) })
	}
}

// Position returns the column of each row's queen, and −1 for a row without one.
// It returns nil and false if a square is blocked or a row has two queens.
func (b *Board) Position() (Position, bool) { return b.marks.Position() }
