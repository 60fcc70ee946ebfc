package nqueen

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/symmetry"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// A Position is a queen in each row: Position[row] is her column, from 0, top
// row first. It prints and encodes as a plain slice.
type Position []int

// Validate returns nil if p is a solution. Otherwise the error matches [ErrNotSolution], and
// names two queens that attack each other, or a column off the board. It takes linear time.
func (p Position) Validate() error {
	if p.isSmallSolution() {
		return nil
	}
	for row, col := range p {
		if col < 0 || col >= len(p) {
			err := fmt.Errorf("row %d has column %d, want 0 to %d", row, col, len(p)-1)
			return fault.Public(fault.OfKind(board.ErrNotSolution, err))
		}
	}
	b := board.Board{N: len(p)}
	return fault.Public(b.Attack(len(p), p.queens))
}

// isSmallSolution reports whether p is a solution whose columns fit a word.
func (p Position) isSmallSolution() bool {
	var cols, rising, falling, attacked uint64
	for _, col := range p {
		if uint(col) >= uint(len(p)) {
			return false
		}
		queen := uint64(1) << (uint(col) % 64)
		attacked |= (rising | falling) & queen
		cols, rising, falling = cols|queen, (rising|queen)>>1, (falling|queen)<<1
	}
	return attacked == 0 && bits.OnesCount64(cols) == len(p)
}

// Board returns a board with p's queens. A column outside the board leaves its
// row empty.
func (p Position) Board() *Board {
	b := &Board{marks: board.Board{N: len(p)}}
	b.marks.Queens.Grow(len(p))
	for q := range p.queens {
		if b.marks.Contains(q) {
			b.marks.Queens.Add(q)
		}
	}
	return b
}

func (p Position) queens(yield func(board.Square) bool) {
	for row, col := range p {
		if !yield(board.Square{Row: row, Col: col}) {
			return
		}
	}
}

// noQueen is the column of a row that has none.
const noQueen = trail.NoQueen

// has reports whether p has a queen on a square.
func (p Position) has(s Square) bool {
	return s.Row >= 0 && s.Row < len(p) && p[s.Row] == s.Col && s.Col != noQueen
}

// Mirror returns p reflected from left to right. A row whose column is off the board
// has no queen, and gets column −1.
func (p Position) Mirror() Position {
	q := make(Position, len(p))
	for row, col := range p {
		q[row] = len(p) - 1 - col
		if col < 0 || col >= len(p) {
			q[row] = noQueen
		}
	}
	return q
}

// Rotate returns p turned clockwise by a quarter. A row that gets no queen has
// column −1. Rotate panics if two queens share a column, since no Position has
// two in a row; they don't if [Position.Validate] accepts p.
func (p Position) Rotate() Position {
	n := len(p)
	q := slices.Repeat(Position{noQueen}, n)
	for row, col := range p {
		if col < 0 || col >= n {
			continue
		}
		if q[col] >= 0 {
			panic(fault.Public(fmt.Errorf("can't rotate: rows %d and %d both have column %d", n-1-q[col], row, col)))
		}
		q[col] = n - 1 - row
	}
	return q
}

// Symmetries returns p turned clockwise by 0, 1, 2 and 3 quarters, followed by
// the mirror image of each. Some are equal if p is symmetric.
// It panics when [Position.Rotate] does.
func (p Position) Symmetries() [8]Position {
	images := [8]Position{slices.Clone(p)}
	for i := range 4 {
		if i > 0 {
			images[i] = images[i-1].Rotate()
		}
		images[4+i] = images[i].Mirror()
	}
	return images
}

// Canonical returns the least of p's [Position.Symmetries]: the one that [Unique]
// yields. Two solutions are turns or reflections of each other exactly when their
// canonical forms are equal. It panics when [Position.Rotate] does.
func (p Position) Canonical() Position {
	if least, ok := symmetry.Least(p); ok {
		return least
	}
	images := p.Symmetries()
	return slices.MinFunc(images[:], slices.Compare)
}
