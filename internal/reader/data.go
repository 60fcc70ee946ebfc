package reader

import (
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// This file gives out data before they are boards. In the log of a search, a list may be short, and a pair may be a move.

// A Datum is one run of a line, or a grid. Only one of its first three fields is set, unless it is empty brackets.
type Datum struct {
	Numbers []int          // as they are written, with Gap for a dash or a null
	Squares []board.Square // that are named as in chess, on a board of the settings' size
	Board   *board.Board   // a grid or a FEN

	Key       int    // the number that is set off before it, as in {0: 1}; or −1
	Bracket   string // that opens it, or ""
	IsNested  bool   // it is the first within an outer bracket, as in [(0, 1)] and {0: 1}
	IsInWords bool   // it is a row and a column that words give
	HasLabel  bool   // words stand before it
}

// Gap stands for a row without a queen.
const Gap = noQueen

// A Line is a line of a text, and its data.
type Line struct {
	Number int
	Text   string
	Data   []Datum
}

// Lines yields the lines of a text without their data, and then perhaps an error.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		lines := newLineReader(r)
		for {
			l, err := lines.next()
			if errors.Is(err, io.EOF) || !yield(Line{Number: l.number, Text: l.text}, err) || err != nil {
				return
			}
		}
	}
}

// DataOfLine returns the numbers and the squares of one line, on a board of n rows.
func DataOfLine(text string, n int) (data []Datum) {
	c := newCutter(linesOf([]line{{number: 1, text: text}}), new(markSet), n)
	c.keepsFigures, c.hasNoComments = true, true
	for r := c.peek(0); r != nil; r = c.peek(0) {
		if r.numbers != nil || r.shape == squaresShape {
			data = append(data, datumOf(r, n, c.lexer.marks))
		}
		c.drop()
	}
	return data
}

// ReadData calls visit with each line that has data or figures, until that returns an error. A grid
// belongs to its first line. The settings must give the size.
func ReadData(r io.Reader, s Settings, visit func(Line) error) error {
	var visitErr error
	p, err := newParser(r, s, func(grid Result) bool {
		visitErr = visit(Line{Number: grid.Line, Data: []Datum{{Board: grid.Board}}})
		return visitErr == nil
	})
	if err != nil {
		return err
	}
	p.keepsFigures, p.hasText, p.lines.mayBreak = true, true, false
	for r := p.peek(0); r != nil && err == nil; r = p.peek(0) {
		p.lines.used = 0
		err = p.stepThroughData(r, visit)
	}
	p.explainer.flush(p.lines.latest.number, nil)
	if visitErr != nil {
		return visitErr
	}
	return p.firstCause(err)
}

// stepThroughData takes a grid, or else the data of the next line.
func (p *parser) stepThroughData(r *run, visit func(Line) error) error {
	if isGrid, err := p.grid(); isGrid || err != nil {
		return err
	}
	switch {
	case r.shape == fenShape:
		return p.fen(r)
	case r.shape == sizeShape && int(r.entries[0].value) != p.Size && !p.hasMoreOnLine():
		return Problemf(r.line.number, "the text gives the size as %d, but {Size} is %d; correct one of them", r.entries[0].value, p.Size)
	case !isDatum(r):
		return p.skip()
	}
	l := Line{Number: r.line.number, Text: r.line.text}
	for first := r.line; isDatum(r) && r.line == first; r = p.peek(0) {
		if r.shape == listShape || r.shape == pairShape {
			if err := checkList(r); err != nil {
				return err
			}
		}
		l.Data = append(l.Data, datumOf(r, p.Size, p.marks))
		switch r.shape {
		case squaresShape:
			p.take(squaresRole)
		case figuresShape:
			p.take(noRole)
		default:
			p.take(listRole)
		}
	}
	p.explainer.flush(l.Number, nil)
	return visit(l)
}

func (p *parser) hasMoreOnLine() bool {
	return p.peek(1) != nil && p.peek(1).line.number == p.peek(0).line.number
}

func isDatum(r *run) bool {
	return r != nil && slices.Contains([]shape{figuresShape, listShape, pairShape, squaresShape}, r.shape)
}

func datumOf(r *run, n int, m *markSet) Datum {
	d := Datum{Key: int(r.key), Bracket: r.bracket, IsNested: r.isNested, IsInWords: r.bracket == inWords}
	d.HasLabel = !r.label.isEmpty() && !r.label.isHeading
	for _, col := range columnsOf(r.numbers) {
		d.Numbers = append(d.Numbers, int(col))
	}
	for _, t := range squaresOf(r.entries, m) {
		s := parseSquare(t.text, n)
		d.Squares = append(d.Squares, board.Square{Row: n - s.rank, Col: s.col})
	}
	return d
}
