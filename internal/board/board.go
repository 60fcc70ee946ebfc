// Package board stores the marks on a board, in memory that follows their
// number and not the board's area. The reader, the puzzle solver and the
// pictures all work on it.
package board

import (
	"fmt"
	"slices"

	"github.com/go-nqueen/nqueen/internal/halt"
)

// A Square is a row and a column, both from 0.
type Square struct{ Row, Col int }

func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

// Transposed returns the square with its row for its column.
func (s Square) Transposed() Square { return Square{s.Col, s.Row} }

// Attacks reports whether two squares share a row, a column or a diagonal.
func (s Square) Attacks(other Square) bool {
	down, across := other.Row-s.Row, other.Col-s.Col
	return down == 0 || across == 0 || down == across || down == -across
}

// AttackedCols returns the set of the columns, up to 64, that a queen on s attacks in another row.
func (s Square) AttackedCols(row int) uint64 {
	col, distance := uint64(1)<<s.Col, max(row-s.Row, s.Row-row)
	return col | col<<distance | col>>distance
}

// A Direction is one of the two ways in which a diagonal runs.
// The values are those of CSPLib's problem 079.
type Direction int

// The directions, as seen from left to right.
const (
	Falling Direction = iota
	Rising
)

// Slope returns the change of column from one row of a diagonal to the next.
func (d Direction) Slope() int { return 1 - 2*int(d) }

// A Board is the marks on an N×N board. No queen stands on a blocked square. Like its
// sets it is a value, and a copy is independent of it. Methods that only read it are
// safe for concurrent use.
type Board struct {
	N      int
	Naming Naming
	Queens Set
	Blocks Set // squares blocked one by one
	// diagonals holds the wholly blocked diagonals, each as the square whose row is
	// its direction and whose column is its number. They are added before the queens.
	diagonals Set
	cleared   Set // the squares of those diagonals that are exempt from them
}

// Diagonal returns the number, from 0 to 2N−2, of a diagonal through s. All code
// numbers a falling one by col − row + N − 1, and a rising one by col + row.
func (b *Board) Diagonal(dir Direction, s Square) int {
	if dir == Rising {
		return s.Row + s.Col
	}
	return s.Col - s.Row + b.N - 1
}

// CSPLibNumber converts between the number of a diagonal and the one that CSPLib gives it,
// either way. CSPLib counts the falling ones from the other corner.
func (b *Board) CSPLibNumber(dir Direction, k int) int {
	if dir == Falling {
		return 2*b.N - 2 - k
	}
	return k
}

// Ends returns the top and the bottom square of diagonal k.
func (b *Board) Ends(dir Direction, k int) (top, bottom Square) {
	first, last := max(k-(b.N-1), 0), min(k, b.N-1)
	if dir == Rising {
		return Square{first, last}, Square{last, first}
	}
	return Square{b.N - 1 - last, first}, Square{b.N - 1 - first, last}
}

// Contains reports whether s is on the board.
func (b *Board) Contains(s Square) bool { return min(s.Row, s.Col) >= 0 && max(s.Row, s.Col) < b.N }

// Check returns an error if s is off the board.
func (b *Board) Check(s Square) error {
	if !b.Contains(s) {
		return fmt.Errorf("square %v is off the %d×%d board", s, b.N, b.N)
	}
	return nil
}

// Place puts a queen on s.
func (b *Board) Place(s Square) error {
	if err := b.Check(s); err != nil {
		return err
	}
	if b.IsBlocked(s) {
		return fmt.Errorf("square %s is blocked, so it can't take a queen", b.Name(s))
	}
	b.Queens.Add(s)
	return nil
}

// Block blocks s.
func (b *Board) Block(s Square) error {
	if err := b.Check(s); err != nil {
		return err
	}
	if b.Queens.Has(s) {
		return fmt.Errorf("square %s has a queen, so it can't be blocked", b.Name(s))
	}
	b.Blocks.Add(s)
	return nil
}

// Clear takes away the queen or the block on s, if it has one.
func (b *Board) Clear(s Square) error {
	if err := b.Check(s); err != nil {
		return err
	}
	b.Queens.Remove(s)
	b.Blocks.Remove(s)
	if b.isOnBlockedDiagonal(s) {
		b.cleared.Add(s)
	}
	return nil
}

// Position returns the column of each row's queen, or −1. It reports whether that says all
// there is to say of the board.
func (b *Board) Position() ([]int, bool) {
	if b.HasBlocks() {
		return nil, false
	}
	pos := slices.Repeat([]int{-1}, b.N)
	for q := range b.Queens.All() {
		if pos[q.Row] >= 0 {
			return nil, false
		}
		pos[q.Row] = q.Col
	}
	return pos, true
}

// BlockDiagonal blocks diagonal k.
func (b *Board) BlockDiagonal(dir Direction, k int) { b.diagonals.Add(Square{int(dir), k}) }

// BlockedDiagonals yields the blocked diagonals, in order. Some of their squares may have been cleared.
func (b *Board) BlockedDiagonals(yield func(Direction, int) bool) {
	b.diagonals.All()(func(d Square) bool { return yield(Direction(d.Row), d.Col) })
}

// IsBlocked reports whether s is blocked, by itself or with its diagonal.
func (b *Board) IsBlocked(s Square) bool {
	if b.Blocks.Has(s) {
		return true
	}
	return b.isOnBlockedDiagonal(s) && !b.cleared.Has(s)
}

func (b *Board) isOnBlockedDiagonal(s Square) bool {
	return b.diagonals.Has(Square{int(Falling), b.Diagonal(Falling, s)}) || b.diagonals.Has(Square{int(Rising), b.Diagonal(Rising, s)})
}

// NumDiagonals returns the number of wholly blocked diagonals.
func (b *Board) NumDiagonals() int { return b.diagonals.Len() }

// HasBlocks reports whether any square is blocked.
func (b *Board) HasBlocks() bool {
	for dir, k := range b.BlockedDiagonals {
		top, bottom := b.Ends(dir, k)
		for s := top; s.Row <= bottom.Row; s = (Square{s.Row + 1, s.Col + dir.Slope()}) {
			if !b.cleared.Has(s) {
				return true
			}
		}
	}
	return b.Blocks.Len() > 0
}

// IsFree reports whether the board has no marks.
func (b *Board) IsFree() bool { return b.Queens.Len() == 0 && !b.HasBlocks() }

// wholeDiagonals returns the blocked diagonals that have no cleared square.
func (b *Board) wholeDiagonals(watch *halt.Watch) Set {
	whole := b.diagonals
	for s := range halt.Each(watch, b.cleared.All()) {
		whole.Remove(Square{int(Falling), b.Diagonal(Falling, s)})
		whole.Remove(Square{int(Rising), b.Diagonal(Rising, s)})
	}
	return whole
}

// AddWholeDiagonals adds those diagonals to lines, and reports whether there may be other blocked squares.
func (b *Board) AddWholeDiagonals(watch *halt.Watch, lines *Lines) (hasOthers bool) {
	whole := b.wholeDiagonals(watch)
	for d := range halt.Each(watch, whole.All()) {
		if Direction(d.Row) == Falling {
			lines.Falling.Add(d.Col)
		} else {
			lines.Rising.Add(d.Col)
		}
	}
	return b.Blocks.Len()+b.cleared.Len() > 0
}

// Whole returns the same board, with only those diagonals. The others are blocked square by square.
func (b *Board) Whole() *Board {
	if b.cleared.Len() == 0 {
		return b
	}
	whole := &Board{N: b.N, Queens: b.Queens, diagonals: b.wholeDiagonals(new(halt.Watch))}
	broken := *b
	for d := range whole.diagonals.All() {
		broken.diagonals.Remove(d)
	}
	for s := range broken.Blocked() {
		whole.Blocks.Add(s)
	}
	return whole
}

// Equal reports whether two boards have the same marks, given in the same way.
func (b *Board) Equal(other *Board) bool {
	return b.N == other.N && b.Queens.Equal(&other.Queens) && b.Blocks.Equal(&other.Blocks) &&
		b.diagonals.Equal(&other.diagonals) && b.cleared.Equal(&other.cleared)
}

// HasSameMarks is like Equal, but a square may be blocked by itself on one board, and with its diagonal on the other.
func (b *Board) HasSameMarks(other *Board) bool {
	if b.N != other.N || !b.Queens.Equal(&other.Queens) {
		return false
	}
	return b.Equal(other) || b.blocksAllOf(other) && other.blocksAllOf(b)
}

func (b *Board) blocksAllOf(other *Board) bool {
	for s := range other.Blocked() {
		if !b.IsBlocked(s) {
			return false
		}
	}
	return true
}

// Transposed returns the board with rows for columns.
func (b *Board) Transposed() *Board {
	t := &Board{N: b.N, Queens: b.Queens.Transposed(), Blocks: b.Blocks.Transposed(), cleared: b.cleared.Transposed()}
	for dir, k := range b.BlockedDiagonals {
		t.BlockDiagonal(dir, b.CSPLibNumber(dir, k)) // which also counts the falling ones from the other corner
	}
	return t
}
