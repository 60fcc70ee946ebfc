package puzzle

import (
	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
)

const (
	// maxCompact is the most open rows for which a line's count fits seven bits.
	maxCompact = 127
	// filled is the count of a line that has its queen. Whatever is then taken
	// from it, the top bit stays set.
	filled = 0xff
	// localRatio is how many steps a direct search takes for each one of the local search.
	localRatio = 16
)

// A compact is a complete search that keeps its cells in bit sets. It has its own
// numbers for the lines that need a queen: the open rows, the open columns and, in an
// exact problem, the diagonals.
//
// A line with one free cell gets its queen at once, and one with none ends the
// branch. Otherwise the search looks ahead: it tries every cell of the lines
// that have fewest, strikes out those that fail, and branches on the line whose
// cells leave the least to explore.
type compact struct {
	*halt.Watch
	problem
	keepGoing func(steps int) bool // asked now and then, with the steps that the local search may take

	numLines int                 // that need a queen
	words    int                 // in a set of cells
	lines    [][directions]uint8 // by cell: its lines of the directions that are filled
	attacks  []uint64            // by cell: the set of cells in line with it, itself included
	onLine   []uint64            // by line: the set of its cells
	stack    []state             // by depth
	chosen   []int               // by row: its cell, if the row is filled
	unpaid   int                 // steps since keepGoing was last asked

	// These are scratch space.
	buf     [maxCompact]int
	rooms   [maxCompact]float64
	memory  []uint64
	indices []uint8
}

// reset prepares c for a problem with at most maxCompact open rows, and returns c.
func (c *compact) reset(watch *halt.Watch, p problem) *compact {
	c.Watch, c.problem, c.unpaid = watch, p, 0
	c.numLines = p.numFilled() * p.open
	c.words = len(p.cells)/64 + 1
	c.stack, c.chosen = resized(c.stack, p.open+2), resized(c.chosen, p.open)
	numDiagonals := len(p.offsets) - int(p.first[falling])
	c.memory = resized(c.memory, (len(c.stack)+c.numLines+len(p.cells)+numDiagonals)*c.words)
	clear(c.memory)
	rest := c.memory
	take := func(sets int) (taken []uint64) {
		taken, rest = rest[:sets*c.words], rest[sets*c.words:]
		return taken
	}
	for depth := range c.stack {
		c.stack[depth].free = take(1)
	}
	c.onLine, c.attacks = take(c.numLines), take(len(p.cells))
	c.numberLines()
	c.fillRoot()
	c.findAttacks(take(numDiagonals))
	c.Charge(len(p.cells) * (2 + c.words/4))
	return c
}

// numberLines gives the lines that need a queen, and have a cell, their numbers in this search.
func (c *compact) numberLines() {
	c.indices, c.lines = resized(c.indices, len(c.offsets)), resized(c.lines, len(c.cells))
	clear(c.indices)
	for dir := range c.numFilled() {
		for i := range c.cells {
			c.indices[c.cells[i][dir]] = 1
		}
		next := uint8(dir * c.open)
		for line := c.first[dir]; line < c.first[dir+1]; line++ {
			hasCell := c.indices[line]
			c.indices[line] = next
			next += hasCell
		}
		for i := range c.cells {
			c.lines[i][dir] = c.indices[c.cells[i][dir]]
		}
	}
}

func (c *compact) fillRoot() {
	root := &c.stack[0]
	root.open = c.open
	clear(root.counts[:])
	for line := c.numLines; line < len(root.counts); line++ {
		root.counts[line] = filled
	}
	for q, lines := range c.lines {
		board.Bits(root.free).Add(q)
		for _, line := range lines[:c.numFilled()] {
			root.counts[line]++
			board.Bits(c.set(c.onLine, int(line))).Add(q)
		}
	}
}

// findAttacks is given an empty set for each diagonal.
func (c *compact) findAttacks(onDiagonal []uint64) {
	diagonal := func(q, dir int) []uint64 { return c.set(onDiagonal, int(c.cells[q][dir]-c.first[falling])) }
	for q := range c.cells {
		board.Bits(diagonal(q, falling)).Add(q)
		board.Bits(diagonal(q, rising)).Add(q)
	}
	for q, lines := range c.lines {
		row, col := c.set(c.onLine, int(lines[0])), c.set(c.onLine, int(lines[1]))
		onFalling, onRising, attacks := diagonal(q, falling), diagonal(q, rising), c.set(c.attacks, q)
		for i := range attacks {
			attacks[i] = row[i] | col[i] | onFalling[i] | onRising[i]
		}
	}
}

// set returns the i-th of several sets of cells.
func (c *compact) set(sets []uint64, i int) []uint64 { return sets[i*c.words:][:c.words] }

// solve returns the column of each open row, or nil if there is no solution or keepGoing says to stop.
func (c *compact) solve(keepGoing func(int) bool) []int32 {
	if queens, _ := c.findOne(0, keepGoing); queens != nil {
		return c.columnsOf(queens)
	}
	return nil
}

// stepsPerQueen returns what placing a queen is counted as: eight steps, and one for each word.
func (c *compact) stepsPerQueen() int { return 8 + c.words }

// findOne returns a solution below the state at depth, which it spoils. If it returns
// nil, ended says whether that is because there is none.
func (c *compact) findOne(depth int, keepGoing func(steps int) bool) (queens []cell, ended bool) {
	c.keepGoing = keepGoing
	ended = c.search(depth, func() bool {
		queens = make([]cell, c.open)
		for row, q := range c.chosen {
			queens[row] = c.cells[q]
		}
		return false
	})
	c.Charge(c.unpaid)
	c.unpaid = 0
	return queens, ended
}

// search calls found at each solution below the state at depth, which it spoils.
// It reports whether it ran to the end.
func (c *compact) search(depth int, found func() bool) bool {
	s := &c.stack[depth]
	cells := s.branches[:0]
	for len(cells) == 0 {
		if !c.turn() {
			return false
		}
		if !c.propagate(s) {
			return true
		}
		if s.open == 0 {
			return found()
		}
		cells = c.choose(depth, cells)
	}
	s.branches = cells
	for _, q := range cells {
		c.place(c.push(depth), q)
		if !c.search(depth+1, found) {
			return false
		}
	}
	return true
}

// turn asks keepGoing when enough work has been done since it last did.
func (c *compact) turn() bool {
	const shortestTurn = 1 << 9
	if c.unpaid < shortestTurn*localRatio {
		return true
	}
	work := c.unpaid
	c.unpaid = 0
	return !c.CancelledAfter(work) && c.keepGoing(work/localRatio)
}
