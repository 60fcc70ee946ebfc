package puzzle

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

const (
	// maxCompact is the most open rows for which a line's count fits seven bits.
	maxCompact = 127
	// filled is the count of a line that has its queen. Whatever is then taken
	// from it, the top bit stays set.
	filled = 0xff
	// turnShare is the work of a complete search for each step of the local one.
	turnShare = 16
)

// A compact is a complete search over a numbered list of the free squares.
// Lines are numbered too: the open rows, and then the open columns.
//
// A line with one free square gets its queen at once, and one with none ends the
// branch. Otherwise the search looks ahead: it tries every square of the lines
// that have fewest, strikes out those that fail, and branches on the line whose
// squares leave the least to explore.
type compact struct {
	*Puzzle
	keepGoing func(steps int) bool // asked now and then, with the steps that another search may take

	words   int        // in a set of squares
	lines   [][2]uint8 // by square: its row and its column
	attacks []uint64   // by square: the set of squares in line with it, itself included
	onLine  []uint64   // by line: the set of its squares
	stack   []state    // by depth
	chosen  []int      // by row: its square, if the row is filled
	witness []int      // a solution, for inOrder
	steps   int
}

// A state is a node of the search.
type state struct {
	counts [256]uint8 // by line: its free squares
	free   []uint64
	open   int // rows to fill
}

func newCompact(p *Puzzle, keepGoing func(int) bool) *compact {
	m := len(p.rows)
	c := &compact{Puzzle: p, keepGoing: keepGoing, stack: make([]state, m+2), chosen: make([]int, m)}
	for i, row := range p.rows {
		for j, col := range p.cols {
			if p.isFree(p.barred, row, col) {
				c.lines = append(c.lines, [2]uint8{uint8(i), uint8(m + j)})
			}
		}
	}
	c.words = len(c.lines)/64 + 1
	c.attacks, c.onLine = make([]uint64, len(c.lines)*c.words), make([]uint64, 2*m*c.words)
	sets := make([]uint64, len(c.stack)*c.words)
	for depth := range c.stack {
		c.stack[depth].free = c.set(sets, depth)
	}
	root := &c.stack[0]
	root.open = m
	for line := 2 * m; line < len(root.counts); line++ {
		root.counts[line] = filled
	}
	for q, lines := range c.lines {
		board.Bits(root.free).Add(q)
		for _, line := range lines {
			root.counts[line]++
			board.Bits(c.set(c.onLine, int(line))).Add(q)
		}
	}
	c.findAttacks()
	return c
}

func (c *compact) findAttacks() {
	for q, lines := range c.lines {
		row, col := c.set(c.onLine, int(lines[0])), c.set(c.onLine, int(lines[1]))
		for i := range row {
			c.attacks[q*c.words+i] = row[i] | col[i]
		}
	}
	for _, dir := range []board.Direction{board.Falling, board.Rising} {
		above := map[int][]int{} // by diagonal: its squares so far
		for q, lines := range c.lines {
			k := c.board.Diagonal(dir, square(c.rows[lines[0]], c.cols[int(lines[1])-len(c.rows)]))
			for _, other := range above[k] {
				board.Bits(c.set(c.attacks, q)).Add(other)
				board.Bits(c.set(c.attacks, other)).Add(q)
			}
			above[k] = append(above[k], q)
		}
	}
}

// set returns the i-th of several sets of squares.
func (c *compact) set(sets []uint64, i int) []uint64 { return sets[i*c.words:][:c.words] }

// columns returns the column of each open row, once all are filled.
func (c *compact) columns() []int32 {
	cols := make([]int32, len(c.rows))
	for row, q := range c.chosen {
		cols[row] = c.cols[int(c.lines[q][1])-len(c.rows)]
	}
	return cols
}

// search calls found at each solution below the state at depth, which it spoils.
// It reports whether it ran to the end.
func (c *compact) search(depth int, found func() bool) bool {
	s := &c.stack[depth]
	var buf [maxCompact]int
	squares := buf[:0]
	for len(squares) == 0 {
		if !c.turn() {
			return false
		}
		if !c.propagate(s) {
			return true
		}
		if s.open == 0 {
			return found()
		}
		squares = c.choose(depth, squares)
	}
	for _, q := range squares {
		c.place(c.push(depth), q)
		if !c.search(depth+1, found) {
			return false
		}
	}
	return true
}

// inOrder is like search, but goes row by row so that solutions come in order.
// It enters a branch only when search has found a solution there. If witnessed,
// c.witness is a solution below this state.
func (c *compact) inOrder(depth int, witnessed bool, found func() bool) bool {
	s := &c.stack[depth]
	if !c.propagate(s) {
		return true
	}
	if s.open == 0 {
		return c.turn() && found()
	}
	row := slices.IndexFunc(s.counts[:], func(count uint8) bool { return count <= maxCompact })
	for _, q := range c.squares(s, row, nil) {
		solvable := witnessed && c.witness[row] == q
		if !solvable {
			c.place(c.push(depth), q)
			ended := c.search(depth+1, func() bool {
				c.witness, solvable = append(c.witness[:0], c.chosen...), true
				return false
			})
			if ended {
				continue
			}
		}
		c.place(c.push(depth), q)
		if !solvable || !c.inOrder(depth+1, true, found) {
			return false
		}
		witnessed = false
	}
	return true
}

// turn asks keepGoing when enough work has been done since it last did.
func (c *compact) turn() bool {
	const steps = 1 << 9
	if c.steps < steps*turnShare {
		return true
	}
	earned := c.steps / turnShare
	c.steps = 0
	return c.keepGoing(earned)
}

// push copies the state at depth to the next depth, and returns the copy.
func (c *compact) push(depth int) *state {
	s, next := &c.stack[depth], &c.stack[depth+1]
	next.counts, next.open = s.counts, s.open
	copy(next.free, s.free)
	return next
}

// place puts a queen on square q.
func (c *compact) place(s *state, q int) {
	row, col := c.lines[q][0], c.lines[q][1]
	c.chosen[row], s.counts[row], s.counts[col] = q, filled, filled
	s.open--
	c.steps += 8 + c.words
	lines, free := c.lines, s.free[:c.words]
	for i, attacked := range c.set(c.attacks, q) {
		attacked &= free[i]
		free[i] ^= attacked
		for ; attacked != 0; attacked &= attacked - 1 {
			l := lines[i*64+bits.TrailingZeros64(attacked)]
			s.counts[l[0]]--
			s.counts[l[1]]--
		}
	}
}

// propagate places forced queens, and reports whether every line still has hope.
func (c *compact) propagate(s *state) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for {
		forced := -1
		var empty uint64
		for line := 0; line < 2*len(c.rows); line += 8 { // eight counts at a time
			counts := binary.LittleEndian.Uint64(s.counts[line:])
			empty |= (counts - ones) &^ counts
			if few := (counts - 2*ones) &^ counts & tops; few != 0 {
				forced = line + bits.TrailingZeros64(few)/8
			}
		}
		if empty&tops != 0 {
			return false
		}
		if forced < 0 {
			return true
		}
		for i, on := range c.set(c.onLine, forced) {
			if on &= s.free[i]; on != 0 {
				c.place(s, i*64+bits.TrailingZeros64(on))
				break
			}
		}
	}
}

// squares appends the free squares of a line to list, in order.
func (c *compact) squares(s *state, line int, list []int) []int {
	for i, on := range c.set(c.onLine, line) {
		for on &= s.free[i]; on != 0; on &= on - 1 {
			list = append(list, i*64+bits.TrailingZeros64(on))
		}
	}
	return list
}

const (
	// lookAheadRows is the fewest open rows for which looking ahead pays.
	lookAheadRows = 18
	// lookAheadSquares bounds the squares tried at one node.
	lookAheadSquares = 64
)

// choose appends to best the squares to branch on, the most promising first. If
// it appends none, it has struck out squares and the state needs propagating.
func (c *compact) choose(depth int, best []int) []int {
	s := &c.stack[depth]
	counts := s.counts[:2*len(c.rows)]
	fewest := slices.Min(counts)
	if s.open < lookAheadRows {
		return c.squares(s, slices.Index(counts, fewest), best)
	}
	var buf [maxCompact]int
	var room [maxCompact]float64
	least, tried, struck := math.Inf(1), 0, false
	for line := 0; line < len(counts) && tried < lookAheadSquares; line++ {
		if counts[line] != fewest {
			continue
		}
		squares, total := c.squares(s, line, buf[:0]), 0.0
		for i, q := range squares {
			next := c.push(depth)
			c.place(next, q)
			if tried++; c.propagate(next) {
				room[i] = c.room(next)
				if total += room[i]; total >= least {
					break
				}
				continue
			}
			board.Bits(s.free).Remove(q)
			s.counts[c.lines[q][0]]--
			s.counts[c.lines[q][1]]--
			if struck = true; min(s.counts[c.lines[q][0]], s.counts[c.lines[q][1]]) < 2 {
				return best[:0]
			}
		}
		if total < least {
			least, best = total, best[:0]
			for range squares {
				i := slices.Index(room[:], slices.Max(room[:len(squares)]))
				best, room[i] = append(best, squares[i]), -1
			}
		}
	}
	if struck {
		return best[:0]
	}
	return best
}

// room estimates the size of the search below a state, as the fourth root of the
// product of the open lines' counts. It uses only operations that every
// processor rounds alike, so that all of them find the same solution.
func (c *compact) room(s *state) float64 {
	rows, cols := 1.0, 1.0
	m := len(c.rows)
	for i, count := range s.counts[:m] {
		rows *= factors[count]
		cols *= factors[s.counts[uint8(m+i)]]
	}
	return float64(math.Sqrt(math.Sqrt(rows)) * math.Sqrt(math.Sqrt(cols)))
}

// factors maps the count of an open line to itself, and of a filled one to 1.
var factors = func() (f [256]float64) {
	for count := range f {
		f[count] = 1
		if count <= maxCompact {
			f[count] = float64(count)
		}
	}
	return f
}()
