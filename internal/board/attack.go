package board

import (
	"fmt"
	"iter"
)

// Validate returns nil if the queens are a solution. Otherwise the error names two
// that attack each other or, if none do, a row without a queen.
func (b *Board) Validate() error {
	if err := b.Attack(b.Queens.Len(), b.Queens.All()); err != nil || b.Queens.Len() == b.N {
		return err
	}
	row := 0
	for q := range b.Queens.All() {
		if q.Row > row {
			break
		}
		row++
	}
	return fmt.Errorf("%s has no queen; the board has %d of %d", b.rowName(row), b.Queens.Len(), b.N)
}

// SharedLine names the line on which two squares lie, or returns "".
func SharedLine(a, b Square) string {
	switch {
	case a.Row == b.Row:
		return "row"
	case a.Col == b.Col:
		return "column"
	case a.Col-a.Row == b.Col-b.Row || a.Row+a.Col == b.Row+b.Col:
		return "diagonal"
	}
	return ""
}

// A lineSet is a set of rows, columns and diagonals.
type lineSet interface {
	Add(s Square)
	Cross(s Square) bool
}

// newLineSet returns an empty set for the lines of so many queens.
func (b *Board) newLineSet(numQueens int) lineSet {
	if numQueens < b.N/1024 { // bits would take more memory than the queens
		return sparseLines{}
	}
	return NewLines(b.N)
}

// A LineID is one of the four kinds of line, and its number.
type LineID struct{ kind, number int }

// LinesThrough returns the row, the column and the two diagonals of a square.
func LinesThrough(s Square) [4]LineID {
	return [4]LineID{{0, s.Row}, {1, s.Col}, {2, s.Col - s.Row}, {3, s.Row + s.Col}}
}

type sparseLines map[LineID]bool

func (l sparseLines) Add(s Square) {
	for _, id := range LinesThrough(s) {
		l[id] = true
	}
}

func (l sparseLines) Cross(s Square) bool {
	ids := LinesThrough(s)
	return l[ids[0]] || l[ids[1]] || l[ids[2]] || l[ids[3]]
}

// Attack returns an error that names the first of count queens to be attacked by
// an earlier one, and that one. It returns nil if no queens attack each other.
func (b *Board) Attack(count int, queens iter.Seq[Square]) error {
	taken := b.newLineSet(count)
	for q := range queens {
		if taken.Cross(q) {
			return b.AttackOn(q, queens)
		}
		taken.Add(q)
	}
	return nil
}

// AttackOn returns an error that names the first of queens to attack q.
func (b *Board) AttackOn(q Square, queens iter.Seq[Square]) error {
	for other := range queens {
		if line := SharedLine(other, q); line != "" {
			return fmt.Errorf("queens %s and %s attack each other along a %s", b.Name(other), b.Name(q), line)
		}
	}
	return nil
}
