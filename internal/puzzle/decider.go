package puzzle

import (
	"slices"
	"sync"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/frontier"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// A decider tells a listing whether a branch has a solution. It runs a compact search and
// a guided one in turns.
type decider struct {
	compact
	free    board.Bits          // the cells of the branch
	witness [limit.Listing]cell // by row: a solution, for inOrder
}

// newGuide returns a guide for the frontier.
func newGuide(watch *halt.Watch) frontier.Guide {
	decider := sync.OnceValue(func() *decider { return new(decider) }) // most listings never ask
	return func(free []uint64) (cols []int32, steps int64) {
		d, start := decider(), watch.Steps
		d.reset(watch, problemOf(free))
		if queens := d.decide(0); queens != nil {
			cols = d.columnsOf(queens)
		}
		return cols, watch.Steps - start
	}
}

// Complete returns some solution of a board that has a mask of free columns for each row. It returns
// nil if there is none, or if watch is cancelled.
func Complete(watch *halt.Watch, free []uint64) (pos []int) {
	cols, _ := newGuide(watch)(free)
	for _, col := range cols {
		pos = append(pos, int(col))
	}
	return pos
}

// decide returns a solution below the state at depth, which it spoils. It returns nil if
// there is none, or if it is cancelled. The solution may lack the rows that were filled.
func (d *decider) decide(depth int) []cell {
	d.free = append(d.free[:0], d.stack[depth].free...)
	open := d.stack[depth].open
	var g *guided // most branches are decided before its first turn
	queens, _ := d.findOne(depth, func(steps int) bool {
		if g == nil {
			left := problem{numbering: d.numbering, open: open}
			for q, c := range d.cells {
				if d.free.Has(q) {
					left.cells = append(left.cells, c)
				}
			}
			g = newGuided(d.Watch, left)
		}
		return g.takeTurn(steps) == undecided
	})
	if g != nil && g.verdict == solvable {
		return g.queens
	}
	return queens
}

// inOrder lists the solutions of a puzzle that doesn't suit the frontier. It goes row
// by row, calls found at each solution, and reports whether it ran to the end. It enters a
// branch only when that has a solution. If witnessed, d.witness is one below this state.
func (d *decider) inOrder(depth int, witnessed bool, found func() bool) bool {
	s := &d.stack[depth]
	if !d.propagate(s) {
		return true
	}
	if s.open == 0 {
		return found()
	}
	row := slices.IndexFunc(s.counts[:], func(count uint8) bool { return count <= maxCompact })
	for _, q := range d.cellsOf(s, row, nil) {
		isWitnessed := witnessed && d.witness[row] == d.cells[q]
		isSolvable := isWitnessed || d.findWitness(depth, q)
		if d.Err != nil {
			return false
		}
		if !isSolvable {
			continue
		}
		d.place(d.push(depth), q)
		if !d.inOrder(depth+1, true, found) {
			return false
		}
		witnessed = false
	}
	return true
}

// findWitness reports whether the state at depth has a solution with a queen on cell q.
func (d *decider) findWitness(depth, q int) bool {
	d.place(d.push(depth), q)
	queens := d.decide(depth + 1)
	for _, queen := range queens {
		d.witness[d.indices[queen[rows]]] = queen
	}
	return queens != nil
}
