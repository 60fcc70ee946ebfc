package puzzle

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/frontier"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// List calls yield with each solution, in order, of a board that has a mask of allowed
// columns for each row and is all but free. It reports whether it ran to the end: it
// stops when yield returns false, and soon after watch is cancelled.
func List(watch *halt.Watch, allowed []uint64, yield func([]int) bool) bool {
	const smallBoard = 29 // up to which the walk finds solutions sooner by itself
	patience := int64(puzzlePatience)
	if len(allowed) <= smallBoard {
		patience = 1 << 25
	}
	return frontier.Search(watch, allowed, yield, newGuide(watch), patience)
}

// ListFree is like List for a free board.
func ListFree(watch *halt.Watch, n int, yield func([]int) bool) {
	if n <= frontier.MaxSmall {
		frontier.Small(n, yield)
	} else {
		List(watch, slices.Repeat([]uint64{1<<n - 1}, n), yield)
	}
}

// puzzlePatience is the steps that a listing walks before it first asks for guidance.
const puzzlePatience = 1 << 12

// All calls yield with each solution in order, until it returns false.
// There must be at most 64 open rows.
func (p *Puzzle) All(yield func([]int) bool) error {
	if p.board.IsFree() {
		ListFree(p.Watch, p.board.N, yield)
		return p.Err
	}
	if p.IsDisproved() || p.Err != nil {
		return p.Err
	}
	if p.suitsFrontier() {
		frontier.Search(p.Watch, p.Masks(), yield, newGuide(p.Watch), puzzlePatience)
	} else if p.listCells() {
		p.listInOrder(yield)
	}
	return p.Err
}

// listInOrder is All by a compact search. The cells must be listed.
func (p *Puzzle) listInOrder(yield func([]int) bool) {
	d := new(decider)
	d.reset(p.Watch, p.listed)
	cols := make([]int32, len(p.rows))
	d.inOrder(0, false, func() bool {
		for row, q := range d.chosen {
			cols[row] = d.offsets[d.cells[q][columns]]
		}
		pos, err := p.position(cols)
		return err == nil && yield(pos)
	})
}

// suitsFrontier reports whether the frontier lists the puzzle faster than inOrder. Both ask
// the same searches, so near the line between them they differ by less than a factor of two.
func (p *Puzzle) suitsFrontier() bool {
	const fewRows = 20 // without vectors, forced queens save more than they cost only above this
	if p.board.N <= frontier.MaxLaneWidth {
		return true
	}
	return p.board.N <= limit.Listing && len(p.rows) <= fewRows
}
