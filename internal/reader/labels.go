package reader

import "slices"

// squared returns the grid that the first of some rows make, once their margin and their labels
// are dropped. It returns nil if they make none. Unless grids may touch, something must part it from a further row.
func squared(rows []gridRow, mayTouch bool) *grid {
	// A way drops so many cells on the left and on the right. The first 0 and 1 of a
	// matrix also run in sequence, so a tiny grid with labels is tried last.
	ways := []struct{ left, right, leastSize int }{{2, 0, leastList}, {1, 1, leastList}, {1, 0, leastList}, {0, 1, leastList}, {0, 0, 1}, {1, 0, 1}}
	width := len(rows[0].cells)
	for _, way := range ways {
		n := width - way.left - way.right
		if n < way.leastSize || n > len(rows) {
			continue
		}
		g := &grid{rows: rows[:n]}
		hasEnd := n == len(rows) || n > 1 && rows[n].isParted
		needsNoEnd := mayTouch && n >= leastSolved
		if g.drop(way.left, way.right) && (hasEnd || needsNoEnd) {
			return g
		}
	}
	return nil
}

// drop drops so many cells at each end of the rows, and reports whether they were labels or a margin.
func (g *grid) drop(left, right int) bool {
	width := len(g.rows[0].cells)
	for col := range width {
		switch {
		case col >= left && col < width-right:
		case isSequence(len(g.rows), func(row int) int32 { return g.rows[row].cells[col].label }):
			g.isLabelled = true
		case !g.isMargin(col):
			return false
		}
	}
	g.rows = slices.Clone(g.rows)
	for i := range g.rows {
		g.rows[i].cells = g.rows[i].cells[left : width-right]
	}
	return true
}

// isSequence reports whether n labels count up or down, from 0, 1 or A.
func isSequence(n int, label func(i int) int32) bool {
	first, last := label(0), label(n-1)
	if least := min(first, last); least != 0 && least != 1 {
		return false
	}
	step := int32(1)
	if last < first {
		step = -1
	}
	for i := range n {
		if label(i) != first+step*int32(i) {
			return false
		}
	}
	return true
}

// isMargin reports whether a column has the same sign on every line, and no square has that.
func (g *grid) isMargin(col int) bool {
	sign := g.rows[0].cells[col]
	isSign := func(c cell) bool { return c == sign }
	for _, row := range g.rows {
		if !sign.isMargin || !isSign(row.cells[col]) {
			return false
		}
		if slices.ContainsFunc(row.cells[:col], isSign) || slices.ContainsFunc(row.cells[col+1:], isSign) {
			return false
		}
	}
	return true
}

// mayBeLabels reports whether a run may be the labels of a grid's columns. It is a quick test.
func mayBeLabels(r *run) bool {
	if r.bracket != "" || r.shape == sizeShape || r.shape == fenShape || len(r.entries) == 0 {
		return false
	}
	entries := trimmed(r.entries, isBlank)
	last, before := at(entries, len(entries)-1), at(entries, len(entries)-2)
	if isNumber(last) && isNumber(before) {
		return last.value == before.value+1 || last.value == before.value-1
	}
	return last.kind == number || last.kind == letter || last.kind == square
}

// labelsColumns reports whether a run has the labels of a grid's columns, after a margin and a corner
// at most. It could be a list too, so it must be a bare line that touches the grid, unless the rows have labels.
func (p *parser) labelsColumns(r *run, g *grid, between parting) bool {
	const mostBefore = 2
	var labels []int32
	for _, t := range trimmed(r.entries, isBlank) {
		labels = append(labels, cellOf(t, p.marks).label)
	}
	n := len(g.rows)
	if len(labels) == 1 && n > 1 && r.entries[0].isDigits() {
		labels = digitsOf(r.entries[0].text)
	}
	if len(labels) < n || len(labels) > n+mostBefore || between == lineOfWords {
		return false
	}
	before, labels := labels[:len(labels)-n], labels[len(labels)-n:]
	if r.shape == listShape && len(before) > 0 && len(r.numbers) > n {
		return false
	}
	touches := between == nothing && !r.hasWords && r.key == noKey && n > 1
	return (g.isLabelled || touches) && isSequence(n, func(i int) int32 { return labels[i] })
}

// takeFooter takes the labels below a grid, if it has some, and the rule above them.
func (p *parser) takeFooter(g *grid) {
	i := 0
	if r := p.peek(0); r != nil && r.shape == ruleShape && r.above == nothing {
		i++
	}
	if r := p.peek(i); r != nil && len(g.rows) > 1 && mayBeLabels(r) && p.labelsColumns(r, g, r.above) {
		for range i + 1 {
			p.takeBorder()
		}
	}
}
