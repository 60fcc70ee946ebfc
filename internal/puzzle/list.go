package puzzle

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/frontier"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// List calls yield with each solution, in order, of a board that has a mask of allowed
// columns for each row and is all but free. It reports whether it ran to the end: it
// stops when yield returns false, and soon after watch is done.
func List(watch Watch, allowed []uint64, yield func([]int) bool) bool {
	return frontier.Search(watch.Done, allowed, yield, watch.newGuide, freePatience(len(allowed)))
}

// freePatience returns the steps that the listing of a free board walks before it first
// asks for guidance. Up to 32 rows, the walk mostly finds the first solution sooner by itself.
func freePatience(n int) int64 {
	const walkable, long = 32, 1 << 25
	if n <= walkable {
		return long
	}
	return puzzlePatience
}

// puzzlePatience is the same for any other board.
const puzzlePatience = 1 << 12

// newGuide returns a guide for the frontier.
func (w Watch) newGuide() frontier.Guide { return &decider{compact: compact{clock: &clock{watch: w}}} }

// Solve implements [frontier.Guide].
func (d *decider) Solve(free []uint64) (cols []int32, steps int64) {
	start := d.steps
	d.reset(d.clock, problemOf(free))
	if queens := d.decide(0); queens != nil {
		cols = d.columnsOf(queens)
	}
	return cols, d.steps - start
}

// All calls yield with each solution in order, until it returns false.
// There must be at most 64 open rows.
func (p *Puzzle) All(yield func([]int) bool) error {
	isFree := len(p.rows) == p.board.N && !p.board.HasBlocks()
	switch {
	case isFree:
		return p.errUnless(List(p.watch, p.Masks(), yield))
	case p.IsDisproved() || p.err != nil:
	case p.board.N <= limit.Listing:
		return p.errUnless(frontier.Search(p.watch.Done, p.Masks(), yield, p.watch.newGuide, puzzlePatience))
	case p.listCells():
		d := &decider{witness: make([]cell, len(p.rows))}
		d.reset(p.clock, p.listed)
		d.inOrder(0, false, func() bool {
			pos, err := p.position(d.columnsOf(d.queens()))
			return err == nil && yield(pos)
		})
	}
	return p.err
}

// errUnless returns the context's error, unless a search ran to its end.
func (p *Puzzle) errUnless(ended bool) error {
	if ended {
		return nil
	}
	return p.watch.Err()
}

// A decider tells a listing whether a branch has a solution. It runs a compact search and
// a guided one in turns.
type decider struct {
	compact
	free    board.Bits // the cells of the branch
	witness []cell     // by row: a solution, for inOrder
}

// decide returns a solution below the state at depth, which it spoils. It returns nil if
// there is none, or if the context is done. The solution may lack the rows that were filled.
func (d *decider) decide(depth int) []cell {
	d.free = append(d.free[:0], d.stack[depth].free...)
	open := d.stack[depth].open
	var g *guided // most branches are decided before its first turn
	queens, _ := d.findOne(depth, func(steps int) bool {
		if g == nil {
			g = newGuided(d.clock, problem{d.numbering, d.freeCells(), open})
		}
		return g.run(g.allowance.toSolve*int64(steps)) == undecided
	})
	if g != nil && g.verdict == solvable {
		return g.queens
	}
	return queens
}

func (d *decider) freeCells() (cells []cell) {
	for q, c := range d.cells {
		if d.free.Has(q) {
			cells = append(cells, c)
		}
	}
	return cells
}

// inOrder lists the solutions of a board that is too wide for the frontier. It goes row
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
		isSolvable := witnessed && d.witness[row] == d.cells[q] || d.findWitness(depth, q)
		if d.err != nil {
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
