package puzzle

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/engine"
	"github.com/go-nqueen/nqueen/internal/halt"
)

// A node is a problem with some queens placed, and the means to deduce more about it.
//
// Its free cells come first in problem.cells and the others lie behind them, so going
// back to an earlier node only lengthens the list.
type node struct {
	*halt.Watch
	problem
	relaxation
	queens []cell

	// findSpread keeps these up to date.
	counts      []int32             // by line: its cells
	lines       [directions][]int32 // those that have a cell
	lineOffsets [directions][]int32 // their offsets

	excesses []int64 // by diagonal: see spread.excess
	table    table
}

func newNode(watch *halt.Watch, p problem) node {
	p.cells = slices.Clone(p.cells)
	lines := len(p.offsets)
	n := node{Watch: watch, problem: p, relaxation: newRelaxation(p), counts: make([]int32, lines), excesses: make([]int64, lines)}
	for line := range n.isNeeded {
		n.isNeeded[line] = p.isExact
	}
	return n
}

// deduce places the queens that are forced, and strikes out the cells that the spread
// or the table rules out, until there are no more.
func (n *node) deduce() verdict {
	for n.open > 0 {
		s := n.findSpread()
		if s.spare < 0 {
			return unsolvable
		}
		if n.Err != nil {
			return undecided
		}
		hasChanged := n.placeForced(&s) || n.strikeCostly(&s) || n.consult()
		if !hasChanged {
			return undecided
		}
	}
	return solvable
}

// findSpread counts the cells of a node that has an open row, and returns their spread.
// Its spare is negative too if an open row or column has no cell.
func (n *node) findSpread() spread {
	n.Charge(len(n.cells)/2 + len(n.counts)/4)
	counts := n.counts
	clear(counts)
	for i := range n.cells {
		c := &n.cells[i]
		counts[c[rows]]++
		counts[c[columns]]++
		counts[c[falling]]++
		counts[c[rising]]++
	}
	for dir := range directions {
		most := int(n.first[dir+1] - n.first[dir])
		lines, offsets, size := resized(n.lines[dir], most), resized(n.lineOffsets[dir], most), 0
		for line := n.first[dir]; line < n.first[dir+1]; line++ {
			lines[size], offsets[size] = line, n.offsets[line]
			size += engine.One(counts[line] > 0)
		}
		n.lines[dir], n.lineOffsets[dir] = lines[:size], offsets[:size]
	}
	if len(n.lines[rows]) < n.open || len(n.lines[columns]) < n.open {
		return spread{spare: -1}
	}
	return newSpread(&n.lineOffsets)
}

// hasScarceDiagonals reports whether the spread leaves so little to spare that many
// diagonals must be used.
func (n *node) hasScarceDiagonals() bool {
	if n.open == 0 {
		return false
	}
	s := n.findSpread()
	return s.spare < (s.last[falling]+s.last[rising])/2
}

// placeForced gives a queen to a line that needs one and has only one cell.
// It reports whether there was such a line.
func (n *node) placeForced(s *spread) bool {
	for dir := range n.lines {
		for _, line := range n.lines[dir] {
			if n.counts[line] == 1 && (dir < falling || s.needs(dir, n.offsets[line])) {
				n.place(n.cells[slices.IndexFunc(n.cells, func(c cell) bool { return c[dir] == line })])
				return true
			}
		}
	}
	return false
}

// strikeCostly strikes out the cells whose diagonals cost too much, and reports whether there were any.
func (n *node) strikeCostly(s *spread) bool {
	var most [directions]int64
	for dir := falling; dir < directions; dir++ {
		for _, line := range n.lines[dir] {
			n.excesses[line] = s.excess(dir, n.offsets[line])
			most[dir] = max(most[dir], n.excesses[line])
		}
	}
	if most[falling]+most[rising] <= s.spare {
		return false
	}
	return n.strike(func(c *cell) bool { return n.excesses[c[falling]]+n.excesses[c[rising]] > s.spare })
}

// relax rescales the weights of a node that deduce has left undecided, and deduces what it can from them.
func (n *node) relax(sweeps int) verdict {
	n.setShares(n.cells)
	for range sweeps {
		n.sweep(n.cells, &n.lines, n.rescale)
		if n.CancelledAfter(2 * (len(n.cells) + 2*n.open)) {
			return undecided
		}
	}
	n.slack = n.findSlack(n.cells, &n.lines, n.weights)
	if n.slack < 0 {
		return unsolvable
	}
	if n.strike(n.isRuledOut) {
		return n.deduce()
	}
	return undecided
}

// strike moves the cells that are ruled out behind the free ones, and reports whether there were any.
func (n *node) strike(isRuledOut func(*cell) bool) bool {
	cells, free := n.cells, 0
	for i := range cells {
		if !isRuledOut(&cells[i]) {
			cells[free], cells[i] = cells[i], cells[free]
			free++
		}
	}
	n.cells = cells[:free]
	n.Charge(len(cells) / 2)
	return free < len(cells)
}

func (n *node) place(queen cell) {
	n.queens = append(n.queens, queen)
	n.open--
	n.strike(queen.sharesLine)
}
