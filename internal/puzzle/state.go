package puzzle

import (
	"encoding/binary"
	"math/bits"

	"github.com/go-nqueen/nqueen/internal/engine"
)

// A state is a node of a compact search.
type state struct {
	counts   [256]uint8 // by line: its free cells
	suspects uint32     // a bit for each eight lines, of which one may have fewer than two
	free     []uint64
	open     int   // rows to fill
	branches []int // scratch space for search
}

// push copies the state at depth to the next depth, and returns the copy.
func (c *compact) push(depth int) *state {
	s, next := &c.stack[depth], &c.stack[depth+1]
	next.counts, next.suspects, next.open = s.counts, s.suspects, s.open
	copy(next.free, s.free)
	return next
}

// place puts a queen on cell q.
func (c *compact) place(s *state, q int) {
	row, col := c.lines[q][0], c.lines[q][1]
	c.chosen[row], s.counts[row], s.counts[col] = q, filled, filled
	s.open--
	c.unpaid += c.stepsPerQueen()
	// The attacked cells are gathered first, so that one loop takes them all. A loop for
	// each word would end in a mispredicted branch.
	free, hit, end := s.free[:c.words], c.hit, 0
	for i, attacked := range c.set(c.attacks, q) {
		attacked &= free[i]
		free[i] ^= attacked
		hit[end] = hitWord{attacked, 64 * i}
		end += engine.One(attacked != 0)
	}
	lines, suspects := c.lines, s.suspects
	for i := 0; i < end; i++ {
		h := hit[i]
		l := &lines[h.first+bits.TrailingZeros64(h.cells)]
		suspects |= s.decrease(l[0]) | s.decrease(l[1])
		h.cells &= h.cells - 1
		hit[end] = h
		end += engine.One(h.cells != 0)
	}
	s.suspects = suspects
}

// decrease takes one from a line's count, and returns its bit of suspects if that leaves fewer than two.
func (s *state) decrease(line uint8) uint32 {
	count := s.counts[line] - 1
	s.counts[line] = count
	return (uint32(count) - 2) >> 31 << (line / 8)
}

// A hitWord is a word of a set of cells, and the number of its first cell.
type hitWord struct {
	cells uint64
	first int
}

// propagate places forced queens, and reports whether every line still has hope.
func (c *compact) propagate(s *state) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for {
		var empty, few uint64
		last := 0 // the last eight lines among which one is forced
		for rest := s.suspects; rest != 0; rest &= rest - 1 {
			group := bits.TrailingZeros32(rest)
			counts := binary.LittleEndian.Uint64(s.counts[8*group%256:])
			empty |= (counts - ones) &^ counts
			if here := (counts - 2*ones) &^ counts & tops; here != 0 {
				last, few = group, here
			} else {
				s.suspects &^= 1 << group
			}
		}
		if empty&tops != 0 {
			return false
		}
		if few == 0 {
			return true
		}
		c.place(s, c.onlyCell(s, 8*last+bits.TrailingZeros64(few)/8))
	}
}

// onlyCell returns the free cell of a line that has one.
func (c *compact) onlyCell(s *state, line int) int {
	var word uint64
	index, free := 0, s.free[:c.words]
	for i, on := range c.set(c.onLine, line) {
		index += engine.One(word != 0)
		word |= on & free[i]
	}
	return 64*(c.words-1-index) + bits.TrailingZeros64(word)
}

// cellsOf appends the free cells of a line to list, in order.
func (c *compact) cellsOf(s *state, line int, list []int) []int {
	for i, on := range c.set(c.onLine, line) {
		for on &= s.free[i]; on != 0; on &= on - 1 {
			list = append(list, i*64+bits.TrailingZeros64(on))
		}
	}
	return list
}
