package puzzle

import (
	"encoding/binary"
	"math/bits"

	"github.com/go-nqueen/nqueen/internal/engine"
)

// A state is a node of a compact search.
type state struct {
	counts   [256]uint8 // by line: its free cells
	free     []uint64
	open     int   // rows to fill
	branches []int // scratch space for search
}

// push copies the state at depth to the next depth, and returns the copy.
func (c *compact) push(depth int) *state {
	s, next := &c.stack[depth], &c.stack[depth+1]
	next.counts, next.open = s.counts, s.open
	copy(next.free, s.free)
	return next
}

// place puts a queen on cell q.
func (c *compact) place(s *state, q int) {
	own, isExact := c.lines[q], c.isExact
	c.chosen[own[rows]], s.counts[own[rows]], s.counts[own[columns]] = q, filled, filled
	if isExact {
		s.counts[own[falling]], s.counts[own[rising]] = filled, filled
	}
	s.open--
	c.unpaid += c.stepsPerQueen()
	lines, free := c.lines, s.free[:c.words]
	for i, attacked := range c.set(c.attacks, q) {
		attacked &= free[i]
		free[i] ^= attacked
		for word := lines[64*i:]; attacked != 0; attacked &= attacked - 1 {
			l := &word[bits.TrailingZeros64(attacked)]
			s.counts[l[rows]]--
			s.counts[l[columns]]--
			if isExact {
				s.counts[l[falling]]--
				s.counts[l[rising]]--
			}
		}
	}
}

// propagate places forced queens, and reports whether every line still has hope.
func (c *compact) propagate(s *state) bool {
	for {
		var groups uint32 // a bit for each that has a count below two
		for i := uint(c.numLines+7) / 8; i > 0; i-- {
			groups = 2*groups + uint32(engine.One(below(s.group(i-1), 2) != 0))
		}
		if groups == 0 {
			return true
		}
		// The line to fill is the first in the last group.
		var counts uint64
		var group int
		for ; groups != 0; groups &= groups - 1 {
			group = bits.TrailingZeros32(groups)
			counts = s.group(uint(group))
			if below(counts, 1) != 0 {
				return false
			}
		}
		c.place(s, c.onlyCell(s, 8*group+bits.TrailingZeros64(below(counts, 2))/8))
	}
}

// group returns the counts of eight lines, the first in the lowest byte.
func (s *state) group(i uint) uint64 { return binary.LittleEndian.Uint64(s.counts[i%32*8:]) }

// below returns a word whose lowest set bit, if it has one, is in the first count that is below a limit.
func below(counts, limit uint64) uint64 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	return (counts - limit*ones) &^ counts & tops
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
