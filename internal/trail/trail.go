// Package trail follows a search from one position to the next.
//
// A backtracking search keeps its queens on a stack: it places one on top, or takes the top one
// back. Whoever knows only its positions gets those moves from a [Trail]. The judge and the
// pictures both take a search as a series of [Move] values, and neither assumes an order of rows.
package trail

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A Kind says what happened in a move.
type Kind int

// The kinds of move, with the values of the public kinds of step.
const (
	Placed Kind = iota
	Solved
	TakenBack
)

// A Move is a step of a search. Whatever lies between its queens and those of the move before is implied.
type Move struct {
	Kind   Kind
	Queens []board.Square // after the move, in the order in which they were placed; only lent
	Square board.Square   // of the queen that moved; zero for Solved
	Line   int            // of a log, or 0
}

// NoQueen is the column of a row that has none.
const NoQueen = -1

// Position returns the column of each row's queen, down to the lowest. Of two in a row, it has the earlier.
func (m Move) Position() []int {
	numRows := 0
	for _, q := range m.Queens {
		numRows = max(numRows, q.Row+1)
	}
	pos := slices.Repeat([]int{NoQueen}, numRows)
	for _, q := range slices.Backward(m.Queens) {
		pos[q.Row] = q.Col
	}
	return pos
}

// A Trail is the queens of a search on a board of N rows.
type Trail struct {
	N        int
	queens   []board.Square // in the order in which they were placed
	isSolved bool           // they have been reported as a solution
}

// GoTo yields the moves that lead to the position of a line, and reports whether yield wants more.
// It takes back the latest queens until the position has all the rest, and then places its others in their order.
func (t *Trail) GoTo(queens []board.Square, line int, yield func(Move) bool) bool {
	report := func(kind Kind, s board.Square) bool {
		t.isSolved = kind == Solved
		return yield(Move{kind, t.queens, s, line})
	}
	shared := NumShared(t.queens, queens)
	rest := queens[shared:]
	kept := shared
	for kept < len(t.queens) && slices.Contains(rest, t.queens[kept]) {
		kept++
	}
	for len(t.queens) > kept {
		latest := t.queens[len(t.queens)-1]
		t.queens = t.queens[:len(t.queens)-1]
		if !report(TakenBack, latest) {
			return false
		}
	}
	for _, q := range rest {
		if slices.Contains(t.queens[shared:kept], q) {
			continue
		}
		t.queens = append(t.queens, q)
		if !report(Placed, q) {
			return false
		}
	}
	if t.isSolved || !t.isSolution() {
		return true
	}
	return report(Solved, board.Square{})
}

func (t *Trail) isSolution() bool {
	if len(t.queens) != t.N {
		return false
	}
	b := board.Board{N: t.N}
	for i, q := range t.queens {
		if !b.Contains(q) || slices.ContainsFunc(t.queens[:i], q.Attacks) {
			return false
		}
	}
	return true
}

// NumShared returns the number of queens with which two positions both begin.
func NumShared(a, b []board.Square) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}
