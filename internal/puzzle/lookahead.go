package puzzle

import (
	"math"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

const (
	// lookAheadRows is the fewest open rows for which looking ahead pays. An exact problem is searched without it.
	lookAheadRows = 18
	// lookAheadCells bounds the cells tried at one node.
	lookAheadCells = 64
)

// choose appends to best the cells to branch on, the most promising first. If
// it appends none, it has struck out cells and the state needs propagating.
func (c *compact) choose(depth int, best []int) []int {
	s := &c.stack[depth]
	counts := s.counts[:c.numLines]
	fewest := slices.Min(counts)
	if s.open < lookAheadRows || c.isExact {
		return c.cellsOf(s, slices.Index(counts, fewest), best)
	}
	buf, room := &c.buf, &c.rooms
	least, tried, struck := math.Inf(1), 0, false
	for line := 0; line < len(counts) && tried < lookAheadCells; line++ {
		if counts[line] != fewest {
			continue
		}
		cells, total := c.cellsOf(s, line, buf[:0]), 0.0
		for i, q := range cells {
			next := c.push(depth)
			c.place(next, q)
			tried++
			if c.propagate(next) {
				room[i] = c.room(next)
				total += room[i]
				if total >= least {
					break
				}
				continue
			}
			board.Bits(s.free).Remove(q)
			row, col := c.lines[q][0], c.lines[q][1]
			s.counts[row]--
			s.counts[col]--
			struck = true
			if min(s.counts[row], s.counts[col]) < 2 {
				return best[:0]
			}
		}
		if total < least {
			least, best = total, best[:0]
			for range cells {
				i := slices.Index(room[:], slices.Max(room[:len(cells)]))
				best = append(best, cells[i])
				room[i] = -1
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
	ofRows, ofColumns := 1.0, 1.0
	m := c.open
	for i, count := range s.counts[:m] {
		ofRows *= factors[count]
		ofColumns *= factors[s.counts[uint8(m+i)]]
	}
	return float64(math.Sqrt(math.Sqrt(ofRows)) * math.Sqrt(math.Sqrt(ofColumns)))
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
