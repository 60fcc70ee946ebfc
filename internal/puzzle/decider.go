package puzzle

import (
	"slices"
	"sync"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/frontier"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// A decider tells a listing whether a branch has a solution. It runs a compact search and a team in turns.
type decider struct {
	compact
	above   []cell     // the queens that are no part of its problem, with offsets in place of numbers
	placed  []cell     // the same, and those of the branch
	free    board.Bits // the cells of the branch
	lessons lessons
	witness [limit.Listing]cell // by row: a solution, for inOrder
}

// newGuide returns a guide for the frontier.
func newGuide(watch *halt.Watch) frontier.Guide {
	decider := sync.OnceValue(func() *decider { return new(decider) }) // most listings never ask
	return func(path []int, free []uint64) (cols []int32, steps int64) {
		d, start := decider(), watch.Steps
		d.above = d.above[:0]
		for row, col := range path {
			d.above = append(d.above, offsetsOf(int32(row), int32(col)))
		}
		d.reset(watch, problemOf(len(path), free))
		if queens := d.decide(0); queens != nil {
			cols = d.columnsOf(queens)
		}
		return cols, watch.Steps - start
	}
}

// Complete returns some solution of a board that has a mask of free columns for each row. It returns
// nil if there is none, or if watch is cancelled.
func Complete(watch *halt.Watch, free []uint64) (pos []int) {
	cols, _ := newGuide(watch)(nil, free)
	for _, col := range cols {
		pos = append(pos, int(col))
	}
	return pos
}

// decide returns a solution below the state at depth, which it spoils. It returns nil if
// there is none, or if it is cancelled. The solution may lack the rows that were filled.
func (d *decider) decide(depth int) (queens []cell) {
	open := d.noteBranch(&d.stack[depth])
	var t *team // most branches are decided before its first turn
	if choices, ok := d.lessons.recall(d.placed); ok {
		if len(choices) == 0 {
			return nil
		}
		t = d.newTeam(open)
		t.inherit(choices)
	}
	if t == nil || t.verdict == undecided {
		queens, _ = d.findOne(depth, func(steps int) bool {
			if t == nil {
				t = d.newTeam(open)
			}
			return t.takeTurn(steps) == undecided
		})
	}
	if t != nil && t.verdict == solvable {
		queens = t.queens
	}
	if t != nil && queens != nil {
		d.lessons.learn(d.placed, t.chooser)
	}
	return queens
}

// noteBranch notes the cells and the queens of a state, and returns its open rows.
func (d *decider) noteBranch(s *state) (open int) {
	d.free = append(d.free[:0], s.free...)
	d.placed = append(d.placed[:0], d.above...)
	for row, q := range d.chosen {
		if s.counts[row] > maxCompact {
			d.placed = append(d.placed, offsetsOf(d.offsets[d.cells[q][rows]], d.offsets[d.cells[q][columns]]))
		}
	}
	return s.open
}

// newTeam returns a team for the branch.
func (d *decider) newTeam(open int) *team {
	left := problem{numbering: d.numbering, open: open}
	for q, c := range d.cells {
		if d.free.Has(q) {
			left.cells = append(left.cells, c)
		}
	}
	return newTeam(d.Watch, left, listingDebt)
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
