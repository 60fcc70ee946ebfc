package searchlog

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/reader"
)

// A growth checks that a log shows where its full boards come from. One may follow another, as in a
// breadth-first search, if it is one queen more than an earlier position.
type growth struct {
	n       int
	parents map[string]bool // the positions that lack one queen
	latest  string          // the position before, if it is full
}

func newGrowth(n int) *growth { return &growth{n: n, parents: map[string]bool{}} }

func (g *growth) check(line int, queens []board.Square) error {
	before := g.latest
	g.latest = ""
	if len(queens) == g.n-1 {
		g.parents[keyOf(queens)] = true
	}
	if len(queens) != g.n {
		return nil
	}
	g.latest = keyOf(queens)
	if before == "" || before == g.latest {
		return nil
	}
	for i := range queens {
		if g.parents[keyOf(slices.Concat(queens[:i], queens[i+1:]))] {
			return nil
		}
	}
	return reader.Problemf(line, "one full board follows another, and no line before has all its queens but one, so it can't be shown as a search; "+
		"print the queens that are placed so far, set {Base} to 1 if 0 is a row without a queen, or let check -all judge the results")
}

// keyOf returns the same text for the same queens in any order.
func keyOf(queens []board.Square) string {
	squares := make([]rune, len(queens))
	for i, q := range queens {
		squares[i] = rune(q.Row<<6 | q.Col)
	}
	slices.Sort(squares)
	return string(squares)
}
