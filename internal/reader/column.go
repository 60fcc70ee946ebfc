package reader

import (
	"slices"
	"strconv"

	"github.com/go-nqueen/nqueen/internal/limit"
)

// entryOfColumn returns the column that a run gives, if it is a line with one number or one gap.
func entryOfColumn(r *run) (col int32, ok bool) {
	switch {
	case r == nil || !r.isAlone || r.bracket != "" || r.key != noKey:
		return 0, false
	case r.shape == ruleShape:
		return noQueen, len(r.entries) == 1 && r.entries[0].isDash()
	case r.shape != figuresShape || len(r.numbers) != 1:
		return 0, false
	}
	t := r.numbers[0]
	if t.kind == null {
		return noQueen, true
	}
	_, isPlain := plainColumn(t.text)
	return t.value, isPlain || !t.isDigits()
}

// plainColumn returns the number of a text that is just digits, unless they are too many for a column, or are a row such as 0100.
func plainColumn(text string) (col int32, ok bool) {
	const mostDigits = 9
	value, length := leadingNumber(text)
	if length == 0 || length < len(text) {
		return 0, false
	}
	return int32(value), length < leastList || length <= mostDigits && text[0] != '0'
}

// isColumn reports whether a list with a number on each line lies ahead.
func (p *parser) isColumn() bool {
	least := leastList
	if p.size == 2 {
		least = 2
	}
	for i := range least {
		if _, ok := entryOfColumn(p.peek(i)); !ok || i > 0 && p.peek(i).above == lineOfWords {
			return false
		}
	}
	if !p.peek(0).mayBeRow {
		return true
	}
	g, _ := p.findGrid(0) // a spreadsheet may have just a 1 in each row
	return g == nil
}

// A column is the entries of a list with a number on each line.
type column struct {
	cols, lines []int32
	span
}

func (c *column) add(col int32, line int) {
	if c.n == cap(c.cols) { // append alone would leave more garbage
		c.cols, c.lines = slices.Grow(c.cols, c.n+1), slices.Grow(c.lines, c.n+1)
	}
	c.cols, c.lines = append(c.cols, col), append(c.lines, int32(line))
	c.span.add(col)
}

// endsBefore reports whether words part a column from a run or, once it is long enough, a wider gap than its first.
func (c *column) endsBefore(r *run) bool {
	if c.n > 0 && r.above == lineOfWords {
		return true
	}
	return c.n >= leastList && int32(r.line.number)-c.lines[c.n-1] > c.lines[1]-c.lines[0]
}

// column takes a list with a number on each line.
func (p *parser) column() error {
	c := &column{span: spanOf(nil)}
	for c.n <= limit.Board {
		if col, ok := p.nextColumn(); ok {
			c.add(col, p.line.number)
			continue
		}
		r := p.peek(0)
		col, ok := entryOfColumn(r)
		if !ok || c.endsBefore(r) {
			break
		}
		c.add(col, r.line.number)
		p.take(noRole)
	}
	if err := checkSize(int(c.lines[0]), c.n); err != nil {
		return err
	}
	if c.greatest < leastInDigits || c.greatest <= c.n {
		return p.considerColumn(c.cols, c.lines)
	}
	for i, col := range c.cols { // each line is a list of its own, or a figure
		l := line{number: int(c.lines[i]), text: strconv.Itoa(int(col))}
		l.isCut = l.number == p.lines.latest.number && p.lines.latest.isCut
		p.pass(l)
		if err := p.considerDigits(l.text, l, alone); err != nil {
			return err
		}
	}
	return nil
}

// considerColumn considers the lists of a column. Its first number may be their size.
func (p *parser) considerColumn(cols, lines []int32) error {
	start, n, head := 0, len(cols), int(cols[0])
	countsRest := head == n-1
	mayBeSize := countsRest && p.size == Unstated && head >= leastSolved
	switch {
	case countsRest && p.size == head:
		start, n = 1, head
	case mayBeSize && n != p.numInColumn && spanOf(cols[1:]).fits():
		return ambiguous(int(lines[0]), strconv.Itoa(head), "the size", "the first column", `write "n = " before it, or set {Size}`)
	case p.size > 0 && n%p.size == 0:
		n = p.size
	}
	p.numInColumn = n
	for ; start < len(cols); start += n {
		first := line{number: int(lines[start]), text: strconv.Itoa(int(cols[start]))}
		p.pass(first)
		d := &draft{Result: Result{Line: first.number}, notation: columnRole, size: p.size, lastLine: int(lines[start+n-1]), text: first.text}
		if err := p.consider(d.ofList(cols[start:start+n], p.Base)); err != nil {
			return err
		}
	}
	return nil
}
