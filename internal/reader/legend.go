package reader

import (
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A use is how one mark occurs in a grid.
type use struct {
	mark     rune
	means    meaning
	line     int // of its first square
	count    int
	numRows  int    // that have it
	lastRow  int    // that has it, from 1
	byColour [2]int // its squares on each colour of a checkerboard
}

// A legend says what each mark of one grid means.
type legend struct {
	n     int
	uses  []*use
	marks *markSet
}

// boardOfGrid completes the draft of a grid.
func (p *parser) boardOfGrid(d *draft, g *grid) *draft {
	d.n = len(g.rows)
	l := &legend{n: d.n, marks: p.marks}
	d.Err = l.read(d, g)
	if d.Err != nil {
		return d
	}
	if g.isSizeAssumed {
		d.notef("took the board for the %d×%[1]d squares that its queens fill; set {Size} if it is larger", d.n)
	}
	for _, u := range l.uses {
		d.marks += string(u.mark)
	}
	d.Board = &board.Board{N: d.n}
	for row := range g.rows {
		for col, c := range g.rows[row].cells {
			switch l.useOf(c.mark).means {
			case queen:
				d.Board.Queens.Add(board.Square{Row: row, Col: col})
			case blocked:
				d.Board.Blocks.Add(board.Square{Row: row, Col: col})
			}
		}
	}
	return d
}

// read finds the marks of a grid, and their meanings.
func (l *legend) read(d *draft, g *grid) error {
	if err := l.count(g); err != nil {
		return err
	}
	if err := l.decide(d); err != nil {
		return err
	}
	if l.isFramed(g) {
		return ambiguous(d.Line, "the outer #", "a border", "blocked squares", "remove them, or set {Blocked}")
	}
	return nil
}

// useOf returns the use of a mark, or nil.
func (l *legend) useOf(mark rune) *use {
	for _, u := range l.uses {
		if u.mark == mark {
			return u
		}
	}
	return nil
}

// count finds the uses of a grid's marks.
func (l *legend) count(g *grid) error {
	const mostMarks = 64
	for row, r := range g.rows {
		if len(r.cells) < l.n && l.useOf(' ') == nil { // a spreadsheet has left out blank cells
			l.uses = append(l.uses, &use{mark: ' ', means: empty, byColour: [2]int{1, 1}})
		}
		for col, c := range r.cells {
			u := l.useOf(c.mark)
			if c.mark == unreadable || u == nil && len(l.uses) == mostMarks {
				return Problemf(r.line, "square %d of the row is not one mark; write Q for a queen and a dot for an empty square, and one board to a line", col+1)
			}
			if u == nil {
				u = &use{mark: c.mark, means: l.marks.meaning(c.mark), line: r.line}
				l.uses = append(l.uses, u)
			}
			u.count++
			u.byColour[(row+col)%2]++
			if u.lastRow != row+1 {
				u.lastRow = row + 1
				u.numRows++
			}
		}
	}
	return nil
}

// having returns the uses that have one meaning.
func (l *legend) having(means meaning) []*use {
	return slices.DeleteFunc(slices.Clone(l.uses), func(u *use) bool { return u.means != means })
}

// decide gives each mark one of the three meanings, or refuses one that may have two.
func (l *legend) decide(d *draft) error {
	if len(l.having(queen)) == 0 {
		if err := l.findQueens(d); err != nil {
			return err
		}
	}
	numOthers := len(l.uses) - len(l.having(queen))
	isOnlyOther := numOthers == 1 && len(l.uses) > 1
	for _, u := range l.uses {
		if u.means == queen || u.means == empty || l.marks.isCustom(u.mark) {
			continue
		}
		switch {
		case u.means == blocked:
			mayBeShade := l.shades(u) && l.n > 2
			if u.mark == '#' && (isOnlyOther || mayBeShade) {
				d.notef("took each # for a blocked square; if it is an empty one, set {Empty}")
			}
		case isOnlyOther, u.means == dark && l.shades(u):
			u.means = empty
		case u.means == cross:
			u.means = blocked
		default:
			return mayMean(u)
		}
	}
	return nil
}

func mayMean(u *use) error {
	return Problemf(u.line, "%c may mean a queen or a blocked square, or an empty one; set {Queen}, {Blocked} or {Empty}", u.mark)
}

// findQueens looks for the queens of a grid that has no usual ones. An unknown mark that
// occurs n times can be nothing else. A known one that is once in each row may be, and so may any X.
func (l *legend) findQueens(d *draft) error {
	for _, u := range l.uses {
		if u.mark == 'X' && !l.marks.isCustom('X') {
			return mayMean(u)
		}
		if u.count != l.n || l.n < leastSolved || l.marks.isCustom(u.mark) {
			continue
		}
		if u.means == unknown {
			u.means = queen
			d.notef("took %c for a queen; set {Queen} to say so, or {Blocked} if it is a blocked square", u.mark)
			return nil
		}
		if u.numRows != l.n || strings.ContainsRune(".×□■", u.mark) { // nobody draws a queen with these
			continue
		}
		if u.mark != 'x' { // which is how the library writes a blocked square
			return mayMean(u)
		}
		d.notef("took each x for a blocked square; if it is a queen, set {Queen}")
	}
	return nil
}

// shades reports whether a mark is on one colour of a checkerboard, and no plain empty square is on that.
func (l *legend) shades(shade *use) bool {
	colour := 0
	if shade.byColour[0] == 0 {
		colour = 1
	}
	isOnColour := func(u *use) bool { return u.byColour[colour] > 0 && u.mark != '•' } // which is an attacked square
	return shade.byColour[1-colour] == 0 && !slices.ContainsFunc(l.having(empty), isOnColour)
}

// isFramed reports whether a grid that has empty squares has # all round it.
func (l *legend) isFramed(g *grid) bool {
	if l.useOf('#') == nil || l.marks.isCustom('#') || len(l.having(empty)) == 0 {
		return false
	}
	for i, row := range g.rows {
		if len(row.cells) < l.n || len(g.rows[l.n-1].cells) < l.n {
			return false
		}
		edges := [...]cell{row.cells[0], row.cells[l.n-1], g.rows[0].cells[i], g.rows[l.n-1].cells[i]}
		if slices.ContainsFunc(edges[:], func(c cell) bool { return c.mark != '#' }) {
			return false
		}
	}
	return true
}
