package nqueen

import (
	"iter"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/notation"
)

// A Square is a place on a board, counted from 0 from the top left.
type Square struct{ Row, Col int }

// A Board holds queens and blocked squares. It is both a picture and a puzzle:
// its solutions are those that keep its queens and avoid its blocked squares.
// Its memory follows the number of marks, not the area.
//
// The zero value is the 0×0 board. A Board may be copied, and a change to the copy or
// to the original never shows in the other. Methods other than Place, Block, Clear,
// UnmarshalText and UnmarshalJSON only read a board, and may be called concurrently.
type Board struct{ marks board.Board }

// NewBoard returns an empty n×n board.
// The error matches [ErrSize] unless 0 ≤ n ≤ [MaxSize].
func NewBoard(n int) (*Board, error) {
	if err := limit.Check(n, MaxSize); err != nil {
		return nil, fault.Public(err)
	}
	return &Board{board.Board{N: n}}, nil
}

// Size returns the number of rows, which is also the number of columns.
func (b *Board) Size() int { return b.marks.N }

// Place puts a queen on a square, unless it has one already. Queens may attack
// each other, so that a wrong answer can be shown. It is an error if the square
// is blocked or off the board.
func (b *Board) Place(row, col int) error {
	return fault.Public(b.marks.Place(board.Square{Row: row, Col: col}))
}

// Block forbids a square to queens. It doesn't stop their attacks. It is an
// error if the square has a queen or is off the board.
func (b *Board) Block(row, col int) error {
	return fault.Public(b.marks.Block(board.Square{Row: row, Col: col}))
}

// Queens returns the squares that have a queen, in reading order.
func (b *Board) Queens() []Square { return collect(b.marks.Queens.All(), b.marks.Queens.Len()) }

// Blocked returns the blocked squares, in reading order. A diagonal that
// [ParseBoard] read as a whole is listed square by square.
func (b *Board) Blocked() []Square {
	count := 0
	for range b.marks.Blocked() { // diagonals may be long, so the list is allocated once
		count++
	}
	return collect(b.marks.Blocked(), count)
}

func collect(squares iter.Seq[board.Square], count int) []Square {
	list := slices.Grow([]Square(nil), count)
	for s := range squares {
		list = append(list, Square(s))
	}
	return list
}

// Validate returns nil if the board's queens are a solution. Otherwise the error matches
// [ErrNotSolution], and names two queens that attack each other or, if none do, a row without a queen.
// For a board that was read from a text, it names them as the text does.
func (b *Board) Validate() error { return fault.Public(b.marks.Validate()) }

// String returns the board as a grid, with Q for a queen, x for a blocked square
// and a dot for an empty one, a space between them and a newline after each row.
//
// [ParseBoard] reads the text back as the same board. If the grid has queens and no empty
// square, it has # in place of x, because x would then be read as empty. A board of more
// than 1,000 rows would make too large a grid, so it is written as a [Position] if it is
// one, and otherwise as lists of squares.
func (b Board) String() string {
	var text strings.Builder
	notation.Write(&text, &b.marks)
	return text.String()
}

// Matrix returns the coordinates of the board's squares as (row,col), one line
// for each row. The error matches [ErrSize] for more than 1,000 rows.
func (b *Board) Matrix() (string, error) {
	if err := limit.Check(b.Size(), limit.Grid); err != nil {
		return "", fault.Public(err)
	}
	return notation.Matrix(b.Size()), nil
}

// FEN returns the board in Forsyth–Edwards notation, extended to any size: the
// rows from the top, separated by slashes, with numbers for runs of empty squares.
// It is an error if the board has blocked squares or none at all. The error matches
// [ErrSize] if its rows outnumber its queens by more than a million.
func (b *Board) FEN() (string, error) {
	fen, err := notation.FEN(&b.marks)
	return fen, fault.Public(err)
}
