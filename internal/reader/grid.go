package reader

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A grid is some rows of one length that lie ahead.
type grid struct {
	rows          []gridRow
	isLabelled    bool // its rows had labels
	isSizeAssumed bool // it was cut from a spreadsheet
}

type gridRow struct {
	cells    []cell
	index    int // of its run, among those ahead
	line     int
	isParted bool // from the row above
}

// mostRules bounds the rules that are looked past for each row, so that endless ones take no memory.
const mostRules = 8

// grid is rule 4. It takes a grid with its labels and its borders, and reports whether one lay ahead.
func (p *parser) grid() (isGrid bool, _ error) {
	r := p.peek(0)
	if p.isFlat(r) {
		return true, p.flatGrid(r)
	}
	if mayBeLabels(r) {
		if g, _ := p.findGrid(1); g != nil && p.labelsColumns(r, g, p.peek(1).above) {
			return true, p.takeGrid(g)
		}
	}
	g, err := p.findGrid(0)
	switch {
	case err != nil:
		return true, err
	case g != nil:
		return true, p.takeGrid(g)
	case r.shape == ruleShape:
		return true, p.skipRules()
	}
	return false, nil
}

// findGrid returns the grid that begins at a run ahead, or after the rules there. It returns nil
// if no row is there, and an error if there are rows that make no grid.
func (p *parser) findGrid(start int) (*grid, error) {
	model := p.modelRow(start)
	if model == nil {
		return nil, nil
	}
	rows, next := p.rowsLike(model, start)
	g := squared(rows, false)
	if g == nil {
		g = cmp.Or(p.sheet(start), squared(rows, true))
	}
	isRightSize := g != nil && (p.size == Unstated || len(g.rows) == p.size)
	if model.shape == listShape && p.Base != Unstated && !isRightSize { // lists of few queens look like a matrix
		return nil, nil
	}
	if g != nil {
		g.isLabelled = g.isLabelled || model.key != noKey
		return g, nil
	}
	return nil, p.misshapen(rows, next)
}

// modelRow returns the first run from an index on that is surely a row. Rules may come before it.
// Rules that are as many as they are long are rows too.
func (p *parser) modelRow(start int) *run {
	var numLike map[rowStyle]int
	widest := 1
	for i := start; i-start <= mostRules*(widest+mostRules); i++ {
		r := p.peek(i)
		switch {
		case r == nil, i > start && r.above >= outerBracket:
			return nil
		case r.shape == rowShape, r.mayBeRow && p.beginsMatrix(i):
			return r
		case r.shape != ruleShape:
			return nil
		case r.hasWords && r.bracket == "", p.latest != nil && p.isBlankSheetRow(r):
			continue
		}
		if numLike == nil {
			numLike = map[rowStyle]int{}
		}
		style := p.styleOf(r)
		style.isRuler = hasRuler(r.cells)
		numLike[style]++
		widest = max(widest, style.width)
		isTooSmall := style.width < 2 || style.width < leastList && style.isRuler
		if numLike[style] == style.width && !isTooSmall {
			return r
		}
	}
	return nil
}

// isBlankSheetRow reports whether a run is one of the blank rows that a spreadsheet has below a board.
func (p *parser) isBlankSheetRow(r *run) bool {
	return all(r.entries, isBlank) && delimiterOf(r.entries) != bar && p.peek(0).above != blankLine
}

// beginsMatrix reports whether a run of numbers ahead is a row, because a row follows it.
func (p *parser) beginsMatrix(i int) bool {
	r, j := p.peek(i), i+1
	isBorder := func(other *run) bool { return other != nil && other.shape == ruleShape && !p.isLike(other, r) }
	for isBorder(p.peek(j)) && j <= i+2 {
		j++
	}
	next := p.peek(j)
	if next == nil || next.above >= outerBracket {
		return false
	}
	switch width := len(cellsOf(r, p.marks)); {
	case r.shape == listShape:
		isEmptyRow := next.shape == ruleShape && p.isLike(next, r)
		return next.mayBeRow || next.shape == rowShape || isEmptyRow
	case !p.isLike(next, r):
		return false
	case width == 2: // two pairs of 0 and 1
		after := p.peek(j + 1)
		isMorePairs := after != nil && after.shape == pairShape && after.above == nothing
		return !r.label.isKnown() && !isMorePairs && (p.size == Unstated || p.size == 2)
	}
	return true
}

// A rowStyle is how a row is written.
type rowStyle struct {
	width     int
	isPacked  bool
	delimiter delimiter
	isRuler   bool
}

func (p *parser) styleOf(r *run) rowStyle {
	width := len(cellsOf(r, p.marks))
	return rowStyle{width: width, isPacked: r.isPacked, delimiter: delimiterOf(r.entries)}
}

// rulers are the marks that draw lines more often than they are squares.
const rulers = `-_=~*\<>^!%?`

func hasRuler(cells []cell) bool {
	return slices.ContainsFunc(cells, func(c cell) bool { return strings.ContainsRune(rulers, c.mark) })
}

// isLike reports whether a run is a row of the same grid as a model. A rule is one only if
// it is written as the model is, and has no ruler or blank that the model lacks.
func (p *parser) isLike(r, model *run) bool {
	if r.shape != rowShape && r.shape != ruleShape && !r.mayBeRow {
		return false
	}
	style, modelStyle := p.styleOf(r), p.styleOf(model)
	if r.shape != ruleShape {
		return style.width == modelStyle.width
	}
	isForeign := func(c cell) bool {
		return (isBlankCell(c) || strings.ContainsRune(rulers, c.mark)) && !hasMark(model.cells, c.mark)
	}
	return style == modelStyle && !slices.ContainsFunc(r.cells, isForeign)
}

func hasMark(cells []cell, mark rune) bool {
	return slices.ContainsFunc(cells, func(c cell) bool { return c.mark == mark })
}

// rowsLike returns the rows like a model from an index on, up to one more than they are long,
// and the run that ends them, if nothing parts it from them.
func (p *parser) rowsLike(model *run, start int) (rows []gridRow, next *run) {
	isParted := false
	width := len(cellsOf(model, p.marks))
	for i := start; len(rows) <= width; i++ {
		r := p.peek(i)
		if r == nil {
			break
		}
		if len(rows) > 0 && (r.above >= outerBracket || i > rows[len(rows)-1].index+mostRules) {
			break
		}
		isParted = isParted || r.above > nothing
		switch {
		case p.isLike(r, model):
			rows = append(rows, gridRow{r.cells, i, r.line.number, isParted})
			isParted = false
		case r.shape != ruleShape:
			return rows, r
		case r.hasWords && len(rows) > 0: // a title
			return rows, nil
		default:
			isParted = true
		}
	}
	return rows, nil
}

// misshapen returns the refusal of rows that make no grid.
func (p *parser) misshapen(rows []gridRow, next *run) error {
	first, last, width := rows[0], rows[len(rows)-1], len(rows[0].cells)
	isNumber := func(c cell) bool { return c.mark == unreadable || '2' <= c.mark && c.mark <= '9' }
	switch {
	case slices.ContainsFunc(first.cells, isBlankCell) && delimiterOf(p.peek(first.index).entries) != bar:
		return Problemf(first.line, "the spreadsheet's rows are not as many as their cells; set {Size}")
	case slices.ContainsFunc(first.cells[1:], isUnreadable):
		return Problemf(first.line, "%s has squares of several marks; write one mark for each, and one board to a line or, "+ifNoBoard, quote(p.peek(first.index).line.text))
	case len(rows) > width:
		return Problemf(last.line, "the grid has more than %d rows of %[1]d squares; if these are several boards, put a line of words between them", width)
	case next != nil && (next.shape == rowShape || next.mayBeRow):
		return Problemf(next.line.number, "the row has %d squares, not %d; write every square, with a dot for an empty one", len(cellsOf(next, p.marks)), width)
	case len(rows) == width-1 && slices.ContainsFunc(rows, func(r gridRow) bool { return isNumber(r.cells[0]) }):
		return Problemf(first.line, "the labels of the rows don't run in sequence; correct them, or remove them")
	case len(rows) == 1:
		return Problemf(first.line, "%s is a row of %d squares without a grid; write one row to a line, set {Size} if it is a whole board or, "+ifNoBoard, quote(p.peek(first.index).line.text), width)
	}
	return Problemf(last.line, "the grid is %d high and %d wide; give it as many rows as columns, and put several boards one below another", len(rows), width)
}

func isUnreadable(c cell) bool { return c.mark == unreadable }
func isBlankCell(c cell) bool  { return c.mark == ' ' }

// takeGrid takes a grid that has been found, with whatever lies before it and the labels below it.
func (p *parser) takeGrid(g *grid) error {
	d := p.newDraft(p.peek(g.rows[0].index), gridRole)
	taken := 0
	for _, row := range g.rows {
		for ; taken < row.index; taken++ {
			p.takeBorder()
		}
		d.lastLine = p.peek(0).lastLine
		if g.isLabelled {
			p.take(gridRole | labelRole)
		} else {
			p.take(gridRole)
		}
		taken++
	}
	p.takeFooter(g)
	return p.emit(p.boardOfGrid(d, g))
}

// takeBorder takes the labels or a rule above a row.
func (p *parser) takeBorder() {
	if p.peek(0).shape == ruleShape {
		p.pass(p.peek(0).line)
		p.take(borderRole)
	} else {
		p.take(labelRole)
	}
}

// skipRules skips the rules ahead, which are no grid. One square alone may still be a board.
func (p *parser) skipRules() error {
	if r := p.peek(0); r.isAlone && len(cellsOf(r, p.marks)) == 1 && !r.cells[0].isMargin && r.cells[0].mark != ' ' {
		d := p.boardOfGrid(p.newDraft(r, gridRole), &grid{rows: []gridRow{{cells: r.cells, line: r.line.number}}})
		d.doubt = doubt{fits: d.Err == nil}
		if err := p.consider(d); err != nil {
			return err
		}
	}
	for {
		if err := p.skip(); err != nil {
			return err
		}
		r := p.peek(0)
		isMore := r != nil && r.shape == ruleShape && r.above < outerBracket
		if !isMore || p.isColumn() {
			return nil
		}
	}
}

// isFlat reports whether a run has as many cells as a board of the stated size, as judges print them.
func (p *parser) isFlat(r *run) bool {
	isEmptySquares := r.shape == ruleShape && r.isAlone && !hasRuler(r.cells)
	if r.shape != rowShape && !r.mayBeRow && !isEmptySquares {
		return false
	}
	numCells := len(cellsOf(r, p.marks))
	if p.size != Unstated {
		return p.size > 1 && int64(numCells) == int64(p.size)*int64(p.size)
	}
	// Without a size, a lone list of 0 and 1 may be a flat board too.
	n := int(math.Sqrt(float64(numCells)))
	isSquareList := r.shape == listShape && n >= leastList && n*n == numCells
	return isSquareList && p.Base == Unstated && !p.beginsMatrix(0)
}

func (p *parser) flatGrid(r *run) error {
	if p.size == Unstated {
		return ambiguous(r.line.number, "a list of only 0 and 1", "columns", "a flattened matrix", "set {Size}")
	}
	d, g := p.newDraft(r, gridRole), new(grid)
	for cells := range slices.Chunk(r.cells, p.size) {
		g.rows = append(g.rows, gridRow{cells: cells, line: r.line.number})
	}
	p.take(gridRole)
	return p.emit(p.boardOfGrid(d, g))
}
