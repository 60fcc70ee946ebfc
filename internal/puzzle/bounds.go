package puzzle

import "github.com/go-nqueen/nqueen/internal/board"

// diagonalsSuffice tests two things that hold of every solution. Each queen
// needs a diagonal of her own in each direction. And with a square's coordinates
// x and y taken from the centre, (x+y)² + (x−y)² = 2x² + 2y², so the open rows
// and columns fix the sum of the squared offsets of the diagonals used.
func (p *Puzzle) diagonalsSuffice() bool {
	n, m := p.board.N, len(p.rows)
	if n > 1<<20 { // the sums would overflow; the complete search does without
		return true
	}
	var want, least, most int64 // all doubled, to make the centre a whole number
	for i := range m {
		x, y := int64(2*int(p.rows[i])-(n-1)), int64(2*int(p.cols[i])-(n-1))
		want += x*x + y*y
	}
	for _, barred := range []board.Bits{p.barred.Falling, p.barred.Rising} {
		var squares []int64 // of the usable diagonals, from the centre outwards
		for offset := range n {
			for _, k := range []int{n - 1 - offset, n - 1 + offset}[:min(offset+1, 2)] {
				if !barred.Has(k) {
					squares = append(squares, 2*int64(offset)*int64(offset))
				}
			}
		}
		if len(squares) < m {
			return false
		}
		for i := range m {
			least += squares[i]
			most += squares[len(squares)-1-i]
		}
	}
	return least <= want && want <= most
}

// hasMatching reports whether every open row can have a free square in a column
// of its own, leaving aside the diagonals of these new queens. It matches one
// row at a time by a breadth-first search for an augmenting path, and returns
// false if it is cancelled.
func (p *Puzzle) hasMatching() bool {
	m := len(p.rows)
	colOf, rowOf, cameFrom := make([]int32, m), make([]int32, m), make([]int32, m)
	// order[:matched] are the matched columns, those that a search has reached first.
	order := make([]int32, m)
	for i := 0; i < m && !p.cancelled(1); i++ {
		order[i] = int32(i)
	}
	free := func(row, col int32) bool { return !p.cancelled(1) && p.isFree(p.barred, p.rows[row], p.cols[col]) }
	for matched := range m {
		row, reached := int32(matched), 0
		for next := 0; ; next++ {
			i := matched
			for i < m && p.err == nil && !free(row, order[i]) {
				i++
			}
			if p.err != nil {
				return false
			}
			if i < m {
				order[matched], order[i] = order[i], order[matched]
				break
			}
			for i := reached; i < matched && p.err == nil; i++ {
				if free(row, order[i]) {
					cameFrom[order[i]] = row
					order[reached], order[i] = order[i], order[reached]
					reached++
				}
			}
			if next == reached {
				return false
			}
			row = rowOf[order[next]]
		}
		for col := order[matched]; ; row = cameFrom[col] {
			rowOf[col] = row
			col, colOf[row] = colOf[row], col
			if int(row) == matched {
				break
			}
		}
	}
	return p.err == nil
}
