package puzzle

import "github.com/go-nqueen/nqueen/internal/board"

// A wide is a complete search that stores no squares, only how many are free in
// each line. Placing a queen, or taking her back, is one pass over the open rows
// and columns. It branches on the line with the fewest free squares for the
// number of dead ends that the line has caused.
//
// Lines are numbered: the open rows, and then the open columns.
type wide struct {
	*Puzzle
	keepGoing func(steps int) bool // asked at each node, with the steps that another search may take

	taken    *board.Lines
	colIndex []int32 // by column of the board: 1 + its index in cols, or 0
	filled   board.Bits
	counts   []int32
	failures []int32
	stack    []choice
}

// A choice is a line, and the index along it of the square being tried.
type choice struct{ line, at int }

func newWide(p *Puzzle, keepGoing func(int) bool) *wide {
	m := len(p.rows)
	w := &wide{
		Puzzle: p, keepGoing: keepGoing, taken: p.barredDiagonals(), colIndex: make([]int32, p.board.N),
		filled: board.NewBits(2 * m), counts: make([]int32, 2*m), failures: make([]int32, 2*m),
	}
	for i := 0; i < m && keepGoing(m/turnShare); i++ {
		w.colIndex[p.cols[i]] = int32(i + 1)
		for j := 0; j < m && !p.cancelled(1); j++ {
			w.count(i, j, 1)
		}
	}
	return w
}

// search reports whether it found a solution.
func (w *wide) search() bool {
	m := len(w.rows)
	for w.keepGoing(m / 4) {
		if len(w.stack) == m {
			return true
		}
		w.stack = append(w.stack, choice{w.tightest(), -1})
		for !w.advance(&w.stack[len(w.stack)-1]) {
			if w.stack = w.stack[:len(w.stack)-1]; len(w.stack) == 0 || w.err != nil {
				return false
			}
			w.takeBack(w.square(w.stack[len(w.stack)-1]))
		}
	}
	return false
}

// tightest returns the open line to branch on.
func (w *wide) tightest() int {
	best, least := -1, float32(0)
	for line, count := range w.counts {
		if w.filled.Has(line) {
			continue
		}
		if count == 0 || w.cancelled(1) {
			w.failures[line] = min(w.failures[line]+1, 1<<30)
			return line
		}
		if score := float32(count-1) / float32(w.failures[line]+1); best < 0 || score < least {
			best, least = line, score
		}
	}
	return best
}

// advance places a queen on the next free square of a line, if there is one.
func (w *wide) advance(c *choice) bool {
	for c.at++; c.at < len(w.rows) && !w.cancelled(1); c.at++ {
		if i, j := w.square(*c); w.isOpen(i, j) {
			w.filled.Add(i)
			w.countAttacked(i, j, -1)
			w.filled.Add(len(w.rows) + j)
			w.taken.AddDiagonals(square(w.rows[i], w.cols[j]))
			return true
		}
	}
	return false
}

func (w *wide) takeBack(i, j int) {
	w.taken.RemoveDiagonals(square(w.rows[i], w.cols[j]))
	w.filled.Remove(len(w.rows) + j)
	w.countAttacked(i, j, 1)
	w.filled.Remove(i)
}

// countAttacked adds delta to the counts for each free square in line with
// (i, j). Row i is marked as filled, and the queen's other lines are not yet.
func (w *wide) countAttacked(i, j int, delta int32) {
	m := len(w.rows)
	for k := 0; k < m && !w.cancelled(1); k++ {
		if !w.filled.Has(m+k) && w.isFree(w.taken, w.rows[i], w.cols[k]) {
			w.counts[m+k] += delta
		}
		if w.filled.Has(k) {
			continue
		}
		d := w.rows[k] - w.rows[i]
		for _, col := range [3]int32{w.cols[j], w.cols[j] - d, w.cols[j] + d} {
			if col >= 0 && int(col) < len(w.colIndex) && w.colIndex[col] > 0 {
				w.count(k, int(w.colIndex[col]-1), delta)
			}
		}
	}
}

// count adds delta to the counts of the lines of (i, j), if that square is free.
func (w *wide) count(i, j int, delta int32) {
	if w.isOpen(i, j) {
		w.counts[i] += delta
		w.counts[len(w.rows)+j] += delta
	}
}

func (w *wide) isOpen(i, j int) bool {
	return !w.filled.Has(i) && !w.filled.Has(len(w.rows)+j) && w.isFree(w.taken, w.rows[i], w.cols[j])
}

// square returns the indices in rows and cols of a choice.
func (w *wide) square(c choice) (i, j int) {
	if m := len(w.rows); c.line >= m {
		return c.at, c.line - m
	}
	return c.line, c.at
}

// columns returns the column of each open row, once all are filled.
func (w *wide) columns() []int32 {
	cols := make([]int32, len(w.rows))
	for _, c := range w.stack {
		i, j := w.square(c)
		cols[i] = w.cols[j]
	}
	return cols
}
