package reader

import (
	"fmt"
	"iter"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// rows is a list of rows, in little more memory than their text.
type rows struct {
	text  []byte  // each row, and a newline
	first int     // the line of the first
	after []int32 // by row: how many lines after that it is
}

func (r *rows) len() int { return len(r.after) }

func (r *rows) add(l line) {
	if r.len() == 0 {
		r.first = l.number
	}
	if need := len(r.text) + len(l.text) + 1; need > cap(r.text) { // doubling leaves less garbage than append
		r.text = append(make([]byte, 0, max(need, 2*cap(r.text))), r.text...)
	}
	r.text = append(append(r.text, l.text...), '\n')
	r.after = append(r.after, int32(l.number-r.first))
}

func (r *rows) all() iter.Seq2[int, line] {
	return func(yield func(int, line) bool) {
		rest := string(r.text)
		for i, after := range r.after {
			end := strings.IndexByte(rest, '\n')
			text := rest[:end]
			rest = rest[end+1:]
			if !yield(i, line{r.first + int(after), text}) {
				return
			}
		}
	}
}

// A size is a number that a line states, or Unstated.
type size struct {
	line
	n int
}

var noSize = size{n: Unstated}

// A section is the rows of a passage that one label speaks of.
type section struct {
	firstRow int
	role     role
	label    line
}

// A passage is the rows of one board, and all that is said about them.
type passage struct {
	kind       kind // its grammar
	rows       rows
	above      rows  // the rules before its first row
	roles      uint8 // the set of the sections' roles
	sections   []section
	size       size
	hasOwnSize bool // it doesn't have the size from an earlier board
	numDiags   size // or the number of pairs
	stray      line // a title beside it that has what may be a square

	// What the rows have in common, for cutting and for choosing the grammar.
	first        item // without its text
	last         item
	tally        tally
	pairs        tally // of the first numbers, while every row has two
	widest       int   // the most numbers in a row
	width        int   // the most squares in a row
	height       int   // the rows that are surely a grid's
	dashes       int   // the rules that are likely to be a grid's rows too
	areBits      bool
	arePacked    bool // all rows end in as many digits 0 and 1
	areQuoted    bool
	isTight      bool // it has two rows with nothing between them
	hasFooter    bool
	endsInComma  bool
	isWrapped    bool // a bracket or a comma joins its rows into one list
	isLabelAbove bool // the latest label has a line of its own
	hasLetters   bool // a header names the columns as chess does
}

func (p *passage) start() line { return line{number: p.rows.first} }

// isLoose reports whether a passage names some squares, and leaves the others to be
// given in the same way.
func (p *passage) isLoose() bool {
	return (p.kind == squaresRow || p.kind == pairsRow) && (!p.tally.fills() || p.hasCSPLib() || p.hasRole(blockedRole))
}

func (p *passage) hasCSPLib() bool { return !p.isAll(noRole, queensRole, blockedRole, unknownRole) }

// isAll reports whether every section has one of some roles.
func (p *passage) isAll(roles ...role) bool {
	others := p.roles
	for _, r := range roles {
		others &^= 1 << r
	}
	return others == 0
}

func (p *passage) hasRole(r role) bool { return p.roles>>r&1 != 0 }

// labelled yields each row with its section.
func (p *passage) labelled() iter.Seq2[section, line] {
	return func(yield func(section, line) bool) {
		var current section
		rest := p.sections
		for i, row := range p.rows.all() {
			for len(rest) > 0 && rest[0].firstRow <= i {
				current, rest = rest[0], rest[1:]
			}
			if !yield(current, row) {
				return
			}
		}
	}
}

// A reading is a passage on its way to becoming a board.
type reading struct {
	*passage
	marks      *marks
	base       int
	notes      []string
	isBareSize bool // the board came from a number alone
}

func (r *reading) notef(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

// read applies the passage's grammar, and checks what was said about the board.
func (r *reading) read() (b *board.Board, err error) {
	switch r.kind {
	case numbersRow:
		b, err = r.readList()
	case pairsRow:
		b, err = r.readPairs()
	case squaresRow:
		b, err = r.readSquares()
	case fenRow:
		b, err = r.readFEN()
	case marksRow:
		b, err = r.readGrid()
	default: // nothing but a size
		b = &board.Board{N: r.size.n}
	}
	if err != nil {
		return nil, err
	}
	hasSquares := r.kind == squaresRow || r.kind == pairsRow
	switch {
	case r.size.n != Unstated && r.size.n != b.N:
		return nil, r.start().errorf("the size is given as %d, but the board is %d×%d; correct one of them", r.size.n, b.N, b.N)
	case r.stray.number > 0 && (r.kind == squaresRow || r.isLoose() && !r.hasCSPLib() || r.isBareSize):
		return nil, r.stray.errorf("%s has a square among other words; list the squares alone, or after a label and a colon", quote(r.stray.text))
	case !hasSquares && !r.isAll(noRole, queensRole, unknownRole, initRole) && b.Queens.Len() > 0 && !b.HasBlocks():
		return nil, r.sections[0].label.errorf("blocked squares can be listed only by name or as pairs, as in \"blocked: c3 d4\"; or mark them with x in a grid")
	}
	return b, nil
}

// mark puts a queen on a square of a list, or blocks it, as its section says.
// Where the label doesn't say, the square is a queen only if something else does.
func (r *reading) mark(b *board.Board, s board.Square, in section, at line, isSurelyQueen bool) error {
	mark := b.Place
	switch {
	case in.role == unknownRole && !isSurelyQueen && in.label.text == "":
		return at.errorf("%s may be a queen, or blocked like the squares above it; begin the line with \"queens:\" or \"blocked:\"", quote(at.text))
	case in.role == unknownRole && !isSurelyQueen:
		return in.label.errorf("the label %s doesn't say what its squares are; write \"queens:\" or \"blocked:\"", quote(in.label.text))
	case in.role == blockedRole || in.role == blocksRole:
		mark = b.Block
	}
	if mark(s) != nil {
		return at.errorf("%s is both a queen and a blocked square; remove one of them", quote(at.text))
	}
	return nil
}
