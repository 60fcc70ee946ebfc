// Package board stores the marks on a board, in memory that follows their
// number and not the board's area. The reader, the puzzle solver and the
// pictures all work on it.
package board

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// MaxSize is the largest board.
const MaxSize = 100_000_000

// ErrSize is what every error about a size wraps.
var ErrSize = errors.New("nqueen: size out of range")

// CheckSize returns an error unless 0 ≤ n ≤ limit.
func CheckSize(n, limit int) error {
	if n < 0 || n > limit {
		return fmt.Errorf("%w: n is %d, want 0 to %d", ErrSize, n, limit)
	}
	return nil
}

// A Square is a row and a column, both from 0.
type Square struct{ Row, Col int }

func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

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

// A Board is the marks on an N×N board. No queen stands on a blocked square.
// Methods that only read it are safe for concurrent use.
type Board struct {
	N      int
	Queens Set
	Blocks Set // squares blocked one by one
	// Diagonals holds the numbers of the wholly blocked diagonals, by direction.
	// They must be added before the queens are.
	Diagonals [2]map[int]bool
}

// Diagonal returns the number, from 0 to 2N−2, of a diagonal through s.
func (b *Board) Diagonal(dir Direction, s Square) int {
	if dir == Rising {
		return s.Row + s.Col
	}
	return s.Row - s.Col + b.N - 1
}

// Ends returns the top and the bottom square of diagonal k.
func (b *Board) Ends(dir Direction, k int) (top, bottom Square) {
	first, last := max(k-(b.N-1), 0), min(k, b.N-1)
	if dir == Rising {
		return Square{first, last}, Square{last, first}
	}
	return Square{first, b.N - 1 - last}, Square{last, b.N - 1 - first}
}

// Check returns an error if s is off the board.
func (b *Board) Check(s Square) error {
	if min(s.Row, s.Col) < 0 || max(s.Row, s.Col) >= b.N {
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
		return fmt.Errorf("square %v is blocked, so it can't take a queen", s)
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
		return fmt.Errorf("square %v has a queen, so it can't be blocked", s)
	}
	b.Blocks.Add(s)
	return nil
}

// BlockDiagonal blocks diagonal k.
func (b *Board) BlockDiagonal(dir Direction, k int) {
	if b.Diagonals[dir] == nil {
		b.Diagonals[dir] = map[int]bool{}
	}
	b.Diagonals[dir][k] = true
}

// BlockedDiagonals yields the wholly blocked diagonals, in order.
func (b *Board) BlockedDiagonals() iter.Seq2[Direction, int] {
	return func(yield func(Direction, int) bool) {
		for dir, set := range b.Diagonals {
			for _, k := range slices.Sorted(maps.Keys(set)) {
				if !yield(Direction(dir), k) {
					return
				}
			}
		}
	}
}

// IsBlocked reports whether s is blocked, by itself or with its diagonal.
func (b *Board) IsBlocked(s Square) bool {
	return b.Blocks.Has(s) || b.Diagonals[Falling][b.Diagonal(Falling, s)] || b.Diagonals[Rising][b.Diagonal(Rising, s)]
}

// NumDiagonals returns the number of wholly blocked diagonals.
func (b *Board) NumDiagonals() int { return len(b.Diagonals[Falling]) + len(b.Diagonals[Rising]) }

// HasBlocks reports whether any square is blocked.
func (b *Board) HasBlocks() bool { return b.Blocks.Len()+b.NumDiagonals() > 0 }

// Blocked yields every blocked square in reading order.
func (b *Board) Blocked() iter.Seq[Square] {
	all := Set{sorted: slices.Clone(b.Blocks.keys())}
	for dir, k := range b.BlockedDiagonals() {
		top, bottom := b.Ends(dir, k)
		for i := range bottom.Row - top.Row + 1 {
			all.sorted = append(all.sorted, key(Square{top.Row + i, top.Col + i*dir.Slope()}))
		}
	}
	slices.Sort(all.sorted)
	all.sorted = slices.Compact(all.sorted)
	return all.All()
}

// Clone returns a copy that is independent of b. It is cheap, because sets
// never overwrite their sorted keys and so can share them.
func (b *Board) Clone() *Board {
	return &Board{
		N:         b.N,
		Queens:    Set{sorted: slices.Clip(b.Queens.keys())},
		Blocks:    Set{sorted: slices.Clip(b.Blocks.keys())},
		Diagonals: [2]map[int]bool{maps.Clone(b.Diagonals[0]), maps.Clone(b.Diagonals[1])},
	}
}
