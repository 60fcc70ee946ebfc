package board

import (
	"fmt"
	"iter"
)

// Bits is a set of small numbers.
type Bits []uint64

// NewBits returns an empty set for the numbers below n.
func NewBits(n int) Bits { return make(Bits, n/64+1) }

// Bit returns 1 if i is in the set, and 0 if not.
func (b Bits) Bit(i int) uint64 { return b[uint(i)/64] >> (uint(i) % 64) & 1 }

// Has reports whether i is in the set.
func (b Bits) Has(i int) bool { return b.Bit(i) != 0 }

// Add adds i.
func (b Bits) Add(i int) { b[uint(i)/64] |= 1 << (uint(i) % 64) }

// Remove removes i.
func (b Bits) Remove(i int) { b[uint(i)/64] &^= 1 << (uint(i) % 64) }

// Lines is a set of rows, columns and diagonals, such as those that queens occupy.
type Lines struct {
	N                           int
	Rows, Cols, Falling, Rising Bits
}

// NewLines returns an empty set for an n×n board.
func NewLines(n int) *Lines {
	return &Lines{n, NewBits(n), NewBits(n), NewBits(2 * n), NewBits(2 * n)}
}

// Add adds the four lines through s.
func (l *Lines) Add(s Square) {
	l.Rows.Add(s.Row)
	l.Cols.Add(s.Col)
	l.AddDiagonals(s)
}

// AddShared adds those lines through s that are in other.
func (l *Lines) AddShared(other *Lines, s Square) {
	add := func(to, from Bits, i int) {
		if from.Has(i) {
			to.Add(i)
		}
	}
	add(l.Rows, other.Rows, s.Row)
	add(l.Cols, other.Cols, s.Col)
	add(l.Falling, other.Falling, s.Row-s.Col+l.N-1)
	add(l.Rising, other.Rising, s.Row+s.Col)
}

// AddDiagonals adds the two diagonals through s.
func (l *Lines) AddDiagonals(s Square) {
	l.Falling.Add(s.Row - s.Col + l.N - 1)
	l.Rising.Add(s.Row + s.Col)
}

// RemoveDiagonals removes the two diagonals through s.
func (l *Lines) RemoveDiagonals(s Square) {
	l.Falling.Remove(s.Row - s.Col + l.N - 1)
	l.Rising.Remove(s.Row + s.Col)
}

// OnDiagonal reports whether s lies on one of the diagonals.
func (l *Lines) OnDiagonal(s Square) bool {
	return l.Falling.Bit(s.Row-s.Col+l.N-1)|l.Rising.Bit(s.Row+s.Col) != 0
}

// Cross reports whether s lies on any of the lines.
func (l *Lines) Cross(s Square) bool {
	return l.Rows.Has(s.Row) || l.Cols.Has(s.Col) || l.OnDiagonal(s)
}

// SharedLine names the line on which two squares lie, or returns "".
func SharedLine(a, b Square) string {
	switch {
	case a.Row == b.Row:
		return "row"
	case a.Col == b.Col:
		return "column"
	case a.Row-a.Col == b.Row-b.Col || a.Row+a.Col == b.Row+b.Col:
		return "diagonal"
	}
	return ""
}

// Attack returns an error that names the first of count queens to be attacked by
// an earlier one, and that one. It returns nil if no queens attack each other.
func Attack(n, count int, queens iter.Seq[Square]) error {
	var clashes func(q Square) bool // also notes q's lines
	if count < n/1024 {             // bit sets would take more memory than the queens
		taken := map[[2]int]bool{}
		clashes = func(q Square) bool {
			before := len(taken)
			for kind, line := range [4]int{q.Row, q.Col, q.Row - q.Col, q.Row + q.Col} {
				taken[[2]int{kind, line}] = true
			}
			return len(taken) < before+4
		}
	} else {
		taken := NewLines(n)
		clashes = func(q Square) bool {
			crossed := taken.Cross(q)
			taken.Add(q)
			return crossed
		}
	}
	for q := range queens {
		if clashes(q) {
			return AttackOn(q, queens)
		}
	}
	return nil
}

// AttackOn returns an error that names the first of queens to attack q.
func AttackOn(q Square, queens iter.Seq[Square]) error {
	for other := range queens {
		if line := SharedLine(other, q); line != "" {
			return fmt.Errorf("queens %v and %v attack each other along a %s", other, q, line)
		}
	}
	return nil
}
