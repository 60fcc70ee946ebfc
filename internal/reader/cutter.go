package reader

import (
	"bytes"
	"errors"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A cutter gathers items into passages, and reads each when the next begins.
type cutter struct {
	settings Settings
	marks    *marks
	yield    func(Result) bool
	onBoard  func()

	current   *passage // nil before the first row
	storage   passage  // is used again for each, since a text may have millions
	gap       gap
	size      size // the latest that was stated; it holds until another is
	figures   rows // since the last row
	rules     rows // since the last row, unless they are the current grid's
	numBoards int
	isAtEnd   bool
	previous  struct {
		kind     kind
		width    int
		isLoose  bool
		board    board.Board // which a passage in another notation may say again
		hasBoard bool
	}
}

// A gap is what has come since the last row.
type gap struct {
	isBlank, isRule bool
	title           item // the latest
	label           item
	size            size
	numDiags        size
	stray           line // a title that has what may be a square
	figure          line // a title that has digits
}

var noGap = gap{size: noSize, numDiags: noSize}

func (g *gap) hasWords() bool { return g.title.kind != noItem || g.label.kind != noItem }

func (g *gap) isEmpty() bool {
	return !g.isBlank && !g.isRule && !g.hasWords() && g.size.n == Unstated
}

// said returns the label of the row after the gap, or else its title.
func (g *gap) said() *item {
	if g.label.kind != noItem {
		return &g.label
	}
	return &g.title
}

func newCutter(s Settings, m *marks, yield func(Result) bool) *cutter {
	return &cutter{settings: s, marks: m, yield: yield, gap: noGap, size: size{line{number: 1}, s.Size}}
}

func (c *cutter) take(it *item) error {
	g, p := &c.gap, c.current
	if it.mayHoldData {
		g.stray = it.line
	}
	switch it.kind {
	case blankItem:
		g.isBlank = true
	case titleItem:
		g.title, c.rules = *it, rows{} // they were only the title's surroundings
		if it.hasFigure {
			g.figure = it.line
		}
	case labelItem:
		g.label = *it
	case sizeItem:
		return c.takeSize(size{it.line, it.value})
	case numDiagsItem:
		g.numDiags = size{it.line, it.value}
	case figureItem:
		if p != nil && p.kind == marksRow && !p.isWholeGrid(g) || only(it.text, "01") && it.label.role == noRole { // as in "Row 2: 1000"
			g.label = item{kind: labelItem}
			it.classify(c.marks)
			return c.takeRow(it)
		}
		c.figures.add(it.line)
		g.title = *it
	case ruleRow:
		if p != nil && p.isColumn() && strings.Trim(it.text, " \t,") == "-" { // a row without a queen
			it.kind = numbersRow
			it.tally.note(noQueen)
			return c.takeRow(it)
		}
		c.takeRule(it)
	default:
		return c.takeRow(it)
	}
	return nil
}

// takeSize takes a size, which is the next board's, unless it stands on the same
// line as the last one or no other follows.
func (c *cutter) takeSize(s size) error {
	if err := s.checkSize(s.n); err != nil {
		return err
	}
	if c.settings.Size != Unstated && s.n != c.settings.Size {
		return s.errorf("the text gives the size as %d, but Parser.Size is %d; correct one of them", s.n, c.settings.Size)
	}
	p := c.current
	if p != nil && p.last.number == s.number && (p.size.number < p.rows.first || p.size.n == s.n) {
		p.size = s
		return nil
	}
	if c.gap.size.n != Unstated && c.gap.size.n != s.n {
		if err := c.finishGap(); err != nil {
			return err
		}
	}
	c.gap.size, c.size = s, s
	if title := &c.gap.title.label; title.role == unknownRole { // it heads the board, and is no label of squares
		title.role = noRole
	}
	return nil
}

func (c *cutter) takeRule(it *item) {
	p, g := c.current, &c.gap
	if p != nil && p.kind == numbersRow && p.areBits && p.rows.len() == 1 && it.width == p.width && p.tally.count < p.width {
		p.kind = marksRow // a spreadsheet with a 1 for a queen
	}
	if p == nil || p.kind != marksRow || g.title.kind != noItem || g.isBlank && p.isWholeGrid(g) {
		c.rules.add(it.line)
	} else {
		p.rows.add(it.line)
		if it.width == p.width && (strings.ContainsAny(strings.TrimSpace(it.text), " \t,;") || it.opener != 0) {
			p.dashes++
		}
		p.isTight = p.isTight || !g.isBlank
		g.isBlank = false
	}
	g.isRule = true
}

func (c *cutter) takeRow(it *item) error {
	g := &c.gap
	if p := c.current; p != nil && p.isLongColumnFor(it) && g.isEmpty() {
		p.rows.add(it.line) // nothing else that add does can change
		p.tally.add(it.tally)
		p.last.number = it.number
		return it.checkSize(p.tally.count - 1)
	}
	said := g.said()
	if role := said.label.role; it.kind == numbersRow && it.tally.count <= 2 && (role.isCSPLib() || role == blockedRole) {
		it.kind = pairsRow
	}
	if p := c.current; p != nil && p.isBareSize(it, g) {
		c.current, c.rules = nil, p.above
		bare, isPair := size{p.start(), p.tally.greatest}, it.kind == pairsRow || it.tally.count == 2
		switch isStated := p.hasOwnSize || c.settings.Size != Unstated; {
		case !isStated || bare.n == p.size.n:
			if err := c.takeSize(bare); err != nil {
				return err
			}
		case isPair: // judges give the number of pairs
			g.numDiags = bare
		default:
			return bare.errorf("%d stands where a size does, but the size is given as %d; correct one of them", bare.n, p.size.n)
		}
	}
	p := c.current
	switch {
	case p == nil || !p.takes(it, g):
		if p != nil && p.isInterrupted(it, g) {
			return g.title.errorf("%s stands in the middle of a board; remove it, or complete the board above it", quote(g.title.text))
		}
		if err := c.flush(); err != nil {
			return err
		}
		if g.size.n != Unstated || g.said().label.namesBoard {
			c.previous.isLoose, c.previous.kind = false, noItem
		}
		p = &c.storage
		emptied := rows{text: p.rows.text[:0], after: p.rows.after[:0]}
		*p = passage{rows: emptied, size: c.size, numDiags: noSize, above: c.rules, hasOwnSize: g.size.n != Unstated}
		c.current = p
	case g.size.n != Unstated:
		p.size = g.size
	}
	p.add(it, g)
	if !g.isEmpty() || g.numDiags.n != Unstated {
		*g, c.figures, c.rules = noGap, rows{}, rows{}
	}
	if (p.kind == marksRow || p.areBits && p.widest > 2) && p.height > p.width+maxPadding {
		return it.errorf("the grid has more rows than its %d columns, or is several boards with nothing between them; give square grids, with a blank line after each", p.width)
	}
	if p.kind == numbersRow && !p.arePairs() {
		return it.checkSize(p.tally.count - 1) // the first may be the size
	}
	return nil
}

// maxPadding is how many rows a grid may have beyond its width, for its labels.
const maxPadding = 2

// finishGap reads the current passage, and then what follows it as if no row did.
func (c *cutter) finishGap() error {
	g, p := c.gap, c.current
	if p != nil {
		if g.size.n != Unstated && p.size.n == Unstated { // the size follows the board
			p.size = g.size
		}
		if g.numDiags.n != Unstated {
			p.numDiags = g.numDiags
		}
		if g.stray.number > 0 {
			p.stray = g.stray
		}
		if err := c.flush(); err != nil {
			return err
		}
	}
	isOnlySize := g.size.n != Unstated && (p == nil || p.size.n != g.size.n)
	c.gap = noGap
	switch {
	case p == nil && c.figures.len() > 0: // as in "Solution: 15863724"
		return c.readEach(&c.figures)
	case p == nil && g.size.n != 0 && c.rules.len() >= max(g.size.n, 1) && bytes.ContainsAny(c.rules.text, "-_+*#,;\t"): // an empty board in dashes
		c.current = &passage{kind: marksRow, size: c.size, rows: c.rules}
		return c.flush()
	case (p == nil || isOnlySize) && g.figure.number > 0:
		return g.figure.errorf("%s is not a board; "+anyBoard, quote(g.figure.text))
	case isOnlySize:
		c.current = &passage{size: g.size, rows: rows{first: g.size.number}}
		return c.flush()
	case p == nil:
		return line{number: 1}.errorf("the text has no board; " + anyBoard)
	}
	return nil
}

const anyBoard = "write a list such as [1, 3, 0, 2], a grid of Q and dots, squares such as b4, or \"n = 8\""

func (c *cutter) finish() error {
	c.isAtEnd = true
	return c.finishGap()
}

// readEach reads lines that are each a list of digits.
func (c *cutter) readEach(lists *rows) error {
	for _, l := range lists.all() {
		it := item{line: l}
		it.classify(c.marks)
		c.current = &passage{size: c.size}
		c.current.add(&it, &noGap)
		if err := c.flush(); err != nil {
			return err
		}
	}
	return nil
}

// flush reads the current passage, if there is one, and yields its board.
func (c *cutter) flush() error {
	p, before := c.current, c.previous
	c.current = nil
	if p == nil || p.rows.len() == 1 && p.first.isHeader && before.kind == marksRow && p.first.width == before.width {
		return nil // the labels under a grid
	}
	p.chooseGrammar()
	if p.isDigitLists() {
		return c.readEach(&p.rows)
	}
	r := reading{passage: p, marks: c.marks, base: c.settings.Base}
	b, err := r.read()
	switch isOther := before.kind != noItem && p.kind != noItem && before.kind != p.kind; {
	case err != nil && !errors.Is(err, ErrNotSolution):
		return err
	case err == nil && isOther && before.hasBoard && before.board.Equal(b):
		c.previous.hasBoard = false
		return nil // the same board, said in another way
	case isOther && (before.isLoose || p.isLoose()):
		return p.start().errorf("these squares are in another notation than the board above them; write one board in one way, and begin another with its size")
	case r.isBareSize && (c.numBoards > 0 || !c.isAtEnd):
		return p.start().errorf("%d stands alone among boards, and may be a size or a count; remove it, or write \"n = %[1]d\"", b.N)
	}
	c.numBoards++
	c.previous.kind, c.previous.width, c.previous.isLoose, c.previous.hasBoard = p.kind, p.width, p.isLoose(), b != nil
	if b != nil {
		c.previous.board = *b
	}
	c.onBoard()
	if !c.yield(Result{p.rows.first, b, r.notes, err}) {
		return errStopped
	}
	return nil
}
