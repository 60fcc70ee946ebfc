package reader

import "slices"

// sheet returns the grid of a spreadsheet that begins at a run ahead, or nil. A spreadsheet has blank
// cells for empty squares. It pads a board with more of them, and leaves out those at its end.
//
// If the size is stated, the board lies in the top left corner. Otherwise it is the square that
// its marks span.
func (p *parser) sheet(start int) *grid {
	var rows []gridRow
	const mostBlankRows = 1000
	hasBlanks, widest := false, p.size
	for i := start; p.isRowOfSheet(p.peek(i), i == start); i++ {
		r := p.peek(i)
		rows = append(rows, gridRow{cells: r.cells, index: i, line: r.line.number})
		hasBlanks = hasBlanks || slices.ContainsFunc(r.cells, isBlankCell)
		widest = max(widest, len(r.cells))
		if len(rows) > widest+mostBlankRows {
			return nil
		}
	}
	marked := slices.DeleteFunc(slices.Clone(rows), func(row gridRow) bool { return !slices.ContainsFunc(row.cells, isMarked) })
	next := p.peek(start + len(rows))
	hasDamagedRow := next != nil && next.above == nothing && next.isAlone && slices.ContainsFunc(next.entries, isBlank)
	if !hasBlanks || len(marked) == 0 || hasDamagedRow {
		return nil
	}
	left, right := tooBig, 0
	for _, row := range marked {
		for col, c := range row.cells {
			if isMarked(c) {
				left, right = min(left, col), max(right, col+1)
			}
		}
	}
	n := len(marked)
	height := marked[n-1].index - marked[0].index + 1
	isFull := n >= leastSolved && height == n && right-left == n
	switch {
	case isFull && (p.size == Unstated || p.size == n):
		return cropped(marked, left, p.size == Unstated)
	case p.size <= len(rows) && right <= p.size && marked[n-1].index < start+p.size:
		return cropped(rows[:p.size], 0, false)
	}
	return nil
}

func isMarked(c cell) bool { return !isBlankCell(c) }

// isRowOfSheet reports whether a run, which may be nil, has only blank cells and single marks other than those of empty squares.
func (p *parser) isRowOfSheet(r *run, isFirst bool) bool {
	if r == nil || !isFirst && r.above >= outerBracket {
		return false
	}
	if r.shape != rowShape && r.shape != ruleShape && !r.mayBeRow {
		return false
	}
	isEmptyMark := func(c cell) bool { return isMarked(c) && p.marks.meaning(c.mark) == empty }
	return !slices.ContainsFunc(cellsOf(r, p.marks), isEmptyMark) && !r.isPacked && delimiterOf(r.entries) != bar
}

// cropped returns the grid of some rows from a column on, cut to be no wider than high.
func cropped(rows []gridRow, left int, isSizeAssumed bool) *grid {
	for i, row := range rows {
		rows[i].cells = row.cells[min(left, len(row.cells)):min(left+len(rows), len(row.cells))]
	}
	return &grid{rows: rows, isSizeAssumed: isSizeAssumed}
}
