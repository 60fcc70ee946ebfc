package puzzle

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// IsDisproved tries the quick proofs that there is no solution. Each is of a kind that
// backtracking would take exponential time to find. It returns false if it is cancelled first.
func (p *Puzzle) IsDisproved() bool {
	mayBeSolvable := p.diagonalsSuffice() && p.hasMatching() && p.fractionsFit()
	return !mayBeSolvable && p.Err == nil
}

// HasNoChoice reports whether choosing the diagonals soon proves that there is no solution. That takes
// some milliseconds, and at most a fraction of a second, so it pays only before a long count.
func (p *Puzzle) HasNoChoice() bool {
	const fewRows, mostSteps = 22, 1 << 25
	if len(p.rows) <= fewRows || !p.listCells() {
		return false
	}
	c := chooserIfPromising(p.Watch, p.listed)
	for end := p.Steps + mostSteps; c.goesOn() && p.Steps < end; {
		c.advance()
	}
	return c.verdict == unsolvable && p.Err == nil
}

// diagonalsSuffice tests the spread of the diagonals that aren't barred. Unlike the
// test of a node, it needs no list of the free squares.
func (p *Puzzle) diagonalsSuffice() bool {
	n := p.board.N
	if len(p.rows) == 0 || n > maxSpread {
		return true
	}
	unbarred := func(barred board.Bits, first int) (offsets []int32) {
		for k := range 2*n - 1 {
			if !barred.Has(k) {
				offsets = append(offsets, int32(first+k))
			}
		}
		return offsets
	}
	offsets := [directions][]int32{p.rows, p.cols, unbarred(p.barred.Falling, 1-n), unbarred(p.barred.Rising, 0)}
	return newSpread(&offsets).spare >= 0
}

// fractionsFit reports whether the puzzle survives what a node can deduce, with the
// weights rescaled until they settle.
//
// If only one queen is too many, the weights drift apart so slowly that they take very
// long to become a proof. The drift itself is one much sooner, so it is tried too.
func (p *Puzzle) fractionsFit() bool {
	const (
		fewRows        = 12 // so few are searched sooner than they are scaled
		rounds, sweeps = 64, 4
		mostSteps      = 1 << 24
	)
	if len(p.rows) < fewRows || !p.listCells() {
		return true
	}
	n, end := newNode(p.Watch, p.listed), p.Steps+mostSteps
	drift := make([]float64, len(n.weights))
	v := n.deduce()
	for range rounds {
		if v != undecided || p.Steps >= end || p.Err != nil {
			break
		}
		copy(drift, n.weights)
		v = n.relax(sweeps)
		if v != undecided {
			break
		}
		for line, old := range drift {
			drift[line] = n.weights[line] / old
		}
		if n.findSlack(n.cells, &n.lines, drift) < 0 {
			return false
		}
		// A queen too many among k rows would add about a k-th to their weights in each sweep.
		if slices.Max(drift) < 1+sweeps/float64(2*n.open) {
			break
		}
	}
	return v != unsolvable
}
