package puzzle

import (
	"iter"
	"math"
	"math/bits"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A wide is a complete search that stores no squares, only how many are free in
// each line. Placing a queen, or taking her back, is one pass over the open rows
// and columns. It branches on the line with the fewest free squares for the
// number of dead ends that the line has caused.
//
// Lines are numbered: the open rows, and then the open columns.
type wide struct {
	*Puzzle

	taken    *board.Lines
	colLines []int32 // by column of the board: its line, or 0 if it has a given queen
	filled   board.Bits
	counts   []int32
	failures []int32
	stack    []fork
	chosen   []int32 // by open row: its column, if it is filled
}

// A fork is a line, and the index along it of the square being tried.
type fork struct{ line, at int }

// solveWide is like [compact.solve], by a wide search.
func (p *Puzzle) solveWide(keepGoing func(steps int) bool) []int32 {
	m := len(p.rows)
	w := &wide{
		Puzzle: p, taken: p.barredDiagonals(), colLines: make([]int32, p.board.N),
		filled: board.NewBits(2 * m), counts: make([]int32, 2*m), failures: make([]int32, 2*m), chosen: make([]int32, m),
	}
	for i := 0; i < m && keepGoing(m/localRatio); i++ {
		w.colLines[w.cols[i]] = int32(m + i)
		for j := 0; j < m && !w.CancelledAfter(1); j++ {
			if w.isFree(w.taken, w.rows[i], w.cols[j]) {
				w.counts[i]++
				w.counts[m+j]++
			}
		}
	}
	const rowsPerStep = 4 // a node earns the local search a step for so many rows
	for keepGoing(m / rowsPerStep) {
		if len(w.stack) == m {
			return w.chosen
		}
		w.stack = append(w.stack, fork{w.tightest(), -1})
		for !w.advance(&w.stack[len(w.stack)-1]) {
			w.stack = w.stack[:len(w.stack)-1]
			if len(w.stack) == 0 || w.Err != nil {
				return nil
			}
			w.takeBack(w.square(w.stack[len(w.stack)-1]))
		}
	}
	return nil
}

// openLines yields, in order, the lines from one number up to another that have no
// queen. It ends early if it is cancelled.
func (w *wide) openLines(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for base := from &^ 63; base < to && !w.CancelledAfter(64); base += 64 {
			beforeFrom, beforeTo := uint64(1)<<max(from-base, 0)-1, uint64(1)<<(to-base)-1
			for open := beforeTo &^ beforeFrom &^ w.filled[base/64]; open != 0; open &= open - 1 {
				if !yield(base + bits.TrailingZeros64(open)) {
					return
				}
			}
		}
	}
}

// tightest returns the open line to branch on.
func (w *wide) tightest() int {
	const maxFailures = 1 << 30
	best, least := 0, float32(math.MaxFloat32)
	for line := range w.openLines(0, len(w.counts)) {
		count := w.counts[line]
		if count == 0 {
			w.failures[line] = min(w.failures[line]+1, maxFailures)
			return line
		}
		if score := float32(count-1) / float32(w.failures[line]+1); score < least {
			best, least = line, score
		}
	}
	return best
}

// advance places a queen on the next free square of a line, if there is one.
func (w *wide) advance(c *fork) bool {
	m, across := len(w.rows), 0 // the first of the lines that cross this one
	if c.line < m {
		across = m
	}
	if w.counts[c.line] == 0 {
		return false
	}
	for line := range w.openLines(across+c.at+1, across+m) {
		c.at = line - across
		if i, j := w.square(*c); w.isFree(w.taken, w.rows[i], w.cols[j]) {
			w.chosen[i] = w.cols[j]
			w.filled.Add(i)
			w.countAttacked(i, j, -1)
			w.filled.Add(m + j)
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
	m, row, col := len(w.rows), w.rows[i], w.cols[j]
	for line := range w.openLines(m, 2*m) {
		across := w.cols[line-m]
		if !w.isInBitmap(row, across) && w.isFree(w.taken, row, across) {
			w.counts[line] += delta
		}
	}
	n := uint32(len(w.colLines))
	for k := range w.openLines(0, m) {
		other := w.rows[k]
		onRising, onFalling := col-(other-row), col+(other-row)
		if !w.isInBitmap(other, col) {
			w.count(k, col, delta)
		}
		if uint32(onRising) < n && !w.isInBitmap(other, onRising) {
			w.count(k, onRising, delta)
		}
		if uint32(onFalling) < n && !w.isInBitmap(other, onFalling) {
			w.count(k, onFalling, delta)
		}
	}
}

// count adds delta to the counts of a square's lines, if the square is free. It is given
// by an index in rows, which must be open, and by a column of the board.
func (w *wide) count(i int, col, delta int32) {
	line := w.colLines[col]
	if line > 0 && !w.filled.Has(int(line)) && w.isFree(w.taken, w.rows[i], col) {
		w.counts[i] += delta
		w.counts[line] += delta
	}
}

// square returns the indices in rows and cols of a fork.
func (w *wide) square(c fork) (i, j int) {
	if m := len(w.rows); c.line >= m {
		return c.at, c.line - m
	}
	return c.line, c.at
}
