package reader

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A grid is rows of text, and the way to cut them into squares.
type grid struct {
	*reading
	lines     []line
	delimiter rune // between cells, which may then be blank; or 0
	skip      int  // cells of padding at the start of each row
	n         int  // once it is known; shorter rows end in blank cells
	buffer    []rune
}

func (r *reading) readGrid() (*board.Board, error) {
	g := grid{reading: r}
	for _, list := range []*rows{&r.above, &r.rows} {
		for _, row := range list.all() {
			g.lines = append(g.lines, row)
		}
	}
	g.fillStrings()
	g.dropRules()
	if len(g.lines) == 0 {
		return nil, r.start().errorf("the text has no squares; write a grid of Q and dots")
	}
	naming, err := g.dropLabels()
	if err != nil {
		return nil, err
	}
	g.delimiter = g.marks.findDelimiter(g.lines...)
	if g.delimiter != 0 {
		g.dropPadding()
	}
	if g.n == 0 {
		if err := g.checkShape(); err != nil {
			return nil, err
		}
	}
	b := &board.Board{N: g.n, Naming: naming}
	return b, g.place(b)
}

// fillStrings writes a dot for each space, if the rows are strings with a character
// for each square.
func (g *grid) fillStrings() {
	isSquare := !slices.ContainsFunc(g.lines, func(l line) bool { return utf8.RuneCountInString(l.text) != len(g.lines) })
	for i := 0; i < len(g.lines) && g.areQuoted && isSquare; i++ {
		g.lines[i].text = strings.ReplaceAll(g.lines[i].text, " ", "·")
	}
}

// row returns the marks of a row. They are valid until the next call.
func (g *grid) row(l line) []rune {
	g.buffer = g.marks.appendMarks(g.buffer[:0], l.text, g.delimiter)
	return g.buffer[min(g.skip, len(g.buffer)):]
}

func isBlank(l line) bool { return strings.TrimSpace(l.text) == "" }

// dropRules removes borders, dividers and blank lines. A line of dashes or the
// like is a row only if it is as wide as the others, they use its marks, and they
// aren't a square without it.
func (g *grid) dropRules() {
	used, width, numSure, hasTabs := map[rune]bool{'#': true, '+': true}, -1, 0, false
	for _, l := range g.lines {
		if !isRule(l.text) && !isBlank(l) && (!isHeader(l.text) || only(l.text, "01 ")) {
			marks := g.row(l)
			for _, mark := range marks {
				if strings.ContainsRune("-=_:*~", mark) {
					used[mark] = true
				}
			}
			width, hasTabs = len(marks), hasTabs || strings.Contains(l.text, "\t")
			numSure++
		}
	}
	isUnused := func(mark rune) bool { return !used[mark] && !g.marks.isCustom(mark) }
	// Between bars, a row of shading or of underscores has as many cells as the others.
	numBars := strings.Count(g.lines[len(g.lines)/2].text, "|")
	g.lines = slices.DeleteFunc(g.lines, func(l line) bool {
		switch {
		case isBlank(l):
			return !hasTabs
		case !isRule(l.text), numBars > 2 && only(l.text, " |#") || numBars > 2 && numSure < numBars-1 && only(l.text, " |_") && strings.Contains(l.text, "|"):
			return false
		case width < 0:
			return strings.ContainsAny(l.text, "=~") || strings.Contains(l.text, "+-")
		}
		marks := g.row(l)
		return len(marks) != width || numSure == width && !slices.Contains(marks, '#') || slices.ContainsFunc(marks, isUnused)
	})
	if g.marks.findDelimiter(g.lines...) != '\t' && !slices.ContainsFunc(g.lines, func(l line) bool { return isHeader(l.text) }) {
		g.lines = slices.DeleteFunc(g.lines, isBlank)
	}
}

// dropPadding settles the size of a spreadsheet that isn't square. A spreadsheet
// leaves blank cells around a board, and drops those at its end.
func (g *grid) dropPadding() {
	var filled []line
	left, right, widest, numMarks, lastFilled, isSquare := math.MaxInt, 0, 0, 0, 0, true
	for i, l := range g.lines {
		marks, before := g.row(l), numMarks
		for col, mark := range marks {
			if mark != blank {
				left, right = min(left, col), max(right, col+1)
				numMarks++
			}
		}
		if numMarks > before {
			filled, lastFilled = append(filled, l), i
		}
		widest, isSquare = max(widest, len(marks)), isSquare && len(marks) == len(g.lines)
	}
	n, stated := len(filled), g.size.n
	hasNoBlanks := int64(numMarks) == int64(n)*int64(n) && n > 1
	isPadded := n > 0 && right-left == n && (hasNoBlanks || numMarks == n && n >= leastFull)
	switch {
	case isSquare && (stated == Unstated || stated == widest):
	case isPadded && (stated == Unstated || stated == n):
		if !hasNoBlanks && stated == Unstated && (len(g.lines) > n || widest > n) {
			g.notef("dropped blank rows or columns from a spreadsheet of %d×%d, to make it %d×%[3]d; if they belong to the board, set Parser.Size", len(g.lines), widest, n)
		}
		g.lines, g.skip, g.n = filled, left, n
	case stated > 0 && !hasNoBlanks && g.delimiter != '|' && max(right, lastFilled+1) <= stated:
		g.lines, g.n = g.lines[:min(len(g.lines), stated)], stated
	case g.delimiter == '\t' && widest == len(g.lines) && numMarks <= 2*widest: // editors strip trailing tabs
		g.n = widest
	}
}

// checkShape returns an error unless the grid is square.
func (g *grid) checkShape() error {
	n, votes := len(g.lines), map[int]int{}
	for _, l := range g.lines {
		marks := g.row(l)
		if i := slices.IndexFunc(marks, func(mark rune) bool { return g.marks.meaning(mark) == unknown }); i >= 0 {
			return l.errorf("%q is not a mark; write Q for a queen, a dot for an empty square and x for a blocked one, "+
				"or set Parser.Queen, Parser.Empty or Parser.Blocked to it", marks[i])
		}
		votes[len(marks)]++
	}
	width, remedy := len(g.row(g.lines[0])), ""
	if votes[n] >= votes[width] {
		width = n
	}
	if g.delimiter != 0 && g.delimiter != '|' {
		remedy = ", or set Parser.Size if blank cells are missing"
	}
	for _, l := range g.lines {
		if got := len(g.row(l)); got != width {
			return l.errorf("the row has %d squares, not %d; write every square, with a dot for an empty one%s", got, width, remedy)
		}
	}
	switch {
	case width > n && n > 1 && width%n == 0, n > width && width > 1 && n%width == 0:
		return g.lines[0].errorf("%d rows of %d squares are no board, or several boards together; give square grids, with a blank line after each", n, width)
	case width != n:
		return g.lines[n-1].errorf("the grid is %d high and %d wide; give it as many rows as columns%s", n, width, remedy)
	}
	g.n = n
	return nil
}

func (g *grid) place(b *board.Board) error {
	each := func(visit func(l line, s board.Square, mark rune, m meaning)) {
		for i, l := range g.lines {
			marks := g.row(l)
			for col, mark := range marks[:min(len(marks), g.n)] {
				visit(l, board.Square{Row: i, Col: col}, mark, g.marks.meaning(mark))
			}
		}
	}
	key := legend{n: g.n}
	each(key.note)
	if at := key.first[unknown]; key.counts[unknown] > 0 {
		return at.errorf("'%s' is not a mark; write Q for a queen and x for a blocked square, or set Parser.Queen, Parser.Empty or Parser.Blocked to it", at.text)
	}
	if err := key.settle(g.reading); err != nil {
		return err
	}
	each(func(_ line, s board.Square, _ rune, m meaning) {
		switch key.means[m] {
		case queen:
			b.Queens.Add(s)
		case blocked:
			b.Blocks.Add(s)
		}
	})
	return nil
}
