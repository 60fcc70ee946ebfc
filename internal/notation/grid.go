package notation

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-nqueen/nqueen/internal/board"
)

// blank is the mark of a cell that holds nothing.
const blank = ' '

// A grid is rows of text, and the way to cut them into squares.
type grid struct {
	rows      []line
	delimiter rune // between cells, which may then be blank; or 0
	skip      int  // cells of padding at the start of each row
	width     int  // cells after those, once it is known
}

func readGrid(lines []line) (*board.Board, error) {
	rows, err := splitRows(lines)
	if err != nil {
		return nil, err
	}
	g := grid{rows: rows}
	if g.dropRules(); len(g.rows) == 0 {
		return nil, lines[0].errorf("the text has no squares; write a grid of Q and dots")
	}
	if g.rows, err = withoutLabels(g.rows); err != nil {
		return nil, err
	}
	if g.delimiter = findDelimiter(g.rows); g.delimiter != 0 {
		g.dropPadding()
	}
	if err := g.checkShape(); err != nil {
		return nil, err
	}
	return g.place()
}

// findDelimiter returns the character that stands between all squares, or 0 if
// there is none but spaces.
func findDelimiter(rows []line) rune {
	for _, d := range "|;,\t" {
		found, cuts := false, true
		for _, row := range rows {
			found = found || strings.ContainsRune(row.text, d)
			for cell := range strings.SplitSeq(row.text, string(d)) {
				_, single := markOf(cell)
				cuts = cuts && single
			}
		}
		if found && cuts {
			return d
		}
	}
	return 0
}

// markOf returns the mark in a cell, if it has at most one.
func markOf(cell string) (mark rune, ok bool) {
	cell = strings.TrimSpace(cell)
	if mark, ok := literal(cell); ok {
		return mark, true
	}
	mark, size := utf8.DecodeRuneInString(cell)
	if cell == "" || only(cell, "_") && len(cell) > 1 {
		return blank, true
	}
	return mark, size == len(cell)
}

// literal returns the mark for a value as a program prints it.
func literal(word string) (mark rune, ok bool) {
	if value, ok := decimal(word); ok && value <= 1 {
		return '0' + rune(value), true
	}
	if len(word) < 3 || len(word) > 5 {
		return 0, false
	}
	switch strings.ToLower(word) {
	case "true":
		return '1', true
	case "false", "null", "none", "nil":
		return '0', true
	}
	return 0, false
}

// separatesMarks includes the signs with which a drawing points at a square.
var separatesMarks = oneOf(" \t|;,!<")

// cells appends the marks of a row to marks.
func cells(text string, delimiter rune, marks []rune) []rune {
	if delimiter == 0 {
		several := strings.ContainsFunc(strings.TrimFunc(text, separatesMarks), separatesMarks)
		for word := range strings.FieldsFuncSeq(text, separatesMarks) {
			if mark, ok := literal(word); ok && (several || isLetter(rune(word[0]))) {
				marks = append(marks, mark)
				continue
			}
			for _, mark := range word {
				marks = append(marks, mark)
			}
		}
		return marks
	}
	if delimiter == '|' { // the outer ones are the border
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	for cell := range strings.SplitSeq(text, string(delimiter)) {
		mark, _ := markOf(cell)
		marks = append(marks, mark)
	}
	return marks
}

// marks returns the marks of row i, in buf if they fit.
func (g *grid) marks(i int, buf []rune) []rune {
	marks := cells(g.rows[i].text, g.delimiter, buf[:0])
	return marks[min(g.skip, len(marks)):]
}

// dropRules removes borders, dividers and blank lines. A line of dashes or the
// like is a row only if it is as wide as the others, they use its marks, and they
// aren't a square without it.
func (g *grid) dropRules() {
	used, width, sure, tabs := map[rune]bool{'#': true, '+': true}, -1, 0, false
	var buf []rune
	for _, row := range g.rows {
		if !isRule(row.text) && !row.isBlank() && (!isHeader(row.text) || only(row.text, "01 ")) {
			buf = cells(row.text, 0, buf[:0])
			for _, mark := range buf {
				if mark < utf8.RuneSelf && !isDigit(mark) && mark != '.' {
					used[mark] = true
				}
			}
			width, sure, tabs = len(buf), sure+1, tabs || strings.Contains(row.text, "\t")
		}
	}
	g.rows = slices.DeleteFunc(g.rows, func(row line) bool {
		if row.isBlank() {
			return !tabs || !strings.Contains(row.text, "\t")
		}
		if !isRule(row.text) {
			return false
		}
		buf = cells(row.text, 0, buf[:0])
		if width < 0 {
			return strings.ContainsAny(row.text, "=~") || strings.Contains(row.text, "+-")
		}
		return len(buf) != width || sure == width && !slices.Contains(buf, '#') || slices.ContainsFunc(buf, func(mark rune) bool { return !used[mark] })
	})
	if findDelimiter(g.rows) != '\t' && !slices.ContainsFunc(g.rows, func(l line) bool { return isHeader(l.text) }) {
		g.rows = slices.DeleteFunc(g.rows, line.isBlank)
	}
}

// dropPadding removes the blank cells that a spreadsheet leaves around a board,
// where they can't be squares: because empty squares have a mark, or because the
// grid is not square and has a queen in each row and column without them.
func (g *grid) dropPadding() {
	var buf []rune
	var filled []line
	left, right, widest, marks, square := math.MaxInt, 0, 0, 0, true
	for i, row := range g.rows {
		buf = g.marks(i, buf)
		before := marks
		for col, mark := range buf {
			if mark != blank {
				left, right, marks = min(left, col), max(right, col+1), marks+1
			}
		}
		if marks > before {
			filled = append(filled, row)
		}
		widest, square = max(widest, len(buf)), square && len(buf) == len(g.rows)
	}
	n := len(filled)
	noBlanks := int64(marks) == int64(n)*int64(n) && n > 1
	switch {
	case n > 0 && right-left == n && !square && (noBlanks || marks == n && n >= 4):
		g.rows, g.skip, g.width = filled, left, n
	case g.delimiter == '\t' && widest == len(g.rows) && marks <= 2*widest: // editors strip trailing tabs
		g.width = widest
	}
}

// checkShape returns an error unless the grid is square.
func (g *grid) checkShape() error {
	if g.width > 0 {
		return nil
	}
	var buf []rune
	widths, votes := make([]int, len(g.rows)), map[int]int{}
	for i := range g.rows {
		buf = g.marks(i, buf)
		widths[i] = len(buf)
		votes[len(buf)]++
	}
	n, width := len(g.rows), widths[0]
	if 1 < width && width+1 < n && !slices.ContainsFunc(widths[:width], func(w int) bool { return w != width }) {
		if g.rows[width].number > g.rows[width-1].number+1 || n%width == 0 || widths[width] == n-width {
			return g.rows[width].secondBoard()
		}
	}
	if votes[n] >= votes[width] {
		width = n
	}
	for i, w := range widths {
		if w != width {
			buf = g.marks(i, buf)
			if at := slices.IndexFunc(buf, func(mark rune) bool { return meaningOf(mark) == unknown }); at >= 0 {
				return g.rows[i].unknownMark(buf[at])
			}
			return fmt.Errorf("nqueen: line %d has %d squares, not %d; write every square, with a dot for an empty one", g.rows[i].number, w, width)
		}
	}
	switch {
	case width > n && n > 1 && width%n == 0:
		return g.rows[0].errorf("%d rows of %d squares are no board, or several boards side by side; give one square grid", n, width)
	case width != n:
		return g.rows[n-1].errorf("the grid is %d high and %d wide; give it as many rows as columns", n, width)
	}
	g.width = n
	return nil
}

func (g *grid) place() (*board.Board, error) {
	b, err := g.rows[0].newBoard(len(g.rows))
	if err != nil {
		return nil, err
	}
	var buf []rune
	each := func(visit func(row line, s board.Square, mark rune) error) error {
		for i, row := range g.rows {
			buf = g.marks(i, buf)
			for col, mark := range buf[:min(len(buf), g.width)] {
				if err := visit(row, board.Square{Row: i, Col: col}, mark); err != nil {
					return err
				}
			}
		}
		return nil
	}
	key := legend{n: b.N}
	if err := each(key.note); err != nil {
		return nil, err
	}
	if err := key.settle(); err != nil {
		return nil, err
	}
	return b, each(func(_ line, s board.Square, mark rune) error {
		switch key.meaning(mark) {
		case queen:
			b.Queens.Add(s)
		case blocked:
			b.Blocks.Add(s)
		}
		return nil
	})
}
