package searchlog

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/reader"
)

// A move is a line that places a queen, or lifts one.
type move struct {
	line      int32
	row, col  int16
	spelling  spelling // of the square
	isRemoval bool
}

func (m move) square() board.Square { return board.Square{Row: int(m.row), Col: int(m.col)} }

func readMoves(r io.Reader, s Settings) (*Log, error) {
	s.Place, s.Remove = reader.Plain(s.Place), reader.Plain(s.Remove)
	var moves []move
	known := map[string]move{} // a search prints the same few lines again and again
	for l, err := range reader.Lines(r) {
		if err != nil {
			return nil, err
		}
		marker, takenFor := s.markerOf(l.Text)
		if s.Explain != nil {
			s.Explain(l.Number, l.Text, takenFor, nil)
		}
		if marker == "" {
			continue
		}
		m, isKnown := known[l.Text]
		if !isKnown {
			if m, err = s.moveOf(l, marker); err != nil {
				return nil, err
			}
		}
		if len(known) < mostKnown {
			known[l.Text] = m
		}
		m.line = int32(l.Number)
		moves = append(moves, m)
	}
	return s.play(moves)
}

// mostKnown is enough for a placing and a removal on each square.
const mostKnown = 2 * 64 * 64

func (s Settings) moveOf(l reader.Line, marker string) (move, error) {
	m := move{isRemoval: marker != s.Place}
	switch squares, _ := squaresOfLine(l.Text, marker, s.Settings); len(squares) {
	case 0:
	case 1:
		m.row, m.col, m.spelling = narrowed(squares[0].Row), narrowed(squares[0].Col), squares[0].spelling
	default:
		return m, reader.Problemf(l.Number, "the line has %q and several squares; print one square for each move", marker)
	}
	return m, nil
}

// markerOf returns the text that makes a line a move, or "". A removal often speaks of a
// placing too, so a line with both texts is one, unless its text is just a part of the other.
func (s Settings) markerOf(text string) (marker, takenFor string) {
	isPlacing := strings.Contains(text, s.Place)
	isRemoval := s.Remove != "" && strings.Contains(text, s.Remove)
	if isPlacing && (!isRemoval || strings.Contains(s.Place, s.Remove)) {
		return s.Place, "a placing"
	}
	if isRemoval {
		return s.Remove, "a removal"
	}
	return "", "no move"
}

// A player makes moves, and logs the positions.
type player struct {
	Settings
	log    *Log
	queens []board.Square         // in the order in which they were placed
	lineOf func(board.Square) int // the row, or the column if the search fills those
}

// play returns the positions to which some moves lead.
func (s Settings) play(moves []move) (*Log, error) {
	const enough = 10_000 // to tell how the search fills the board
	var placings []move
	for _, m := range moves {
		if !m.isRemoval && len(placings) < enough {
			placings = append(placings, m)
		}
	}
	if len(placings) == 0 {
		return nil, reader.Problemf(1, "no line of the log has %q; give -place a text that is on each line that places a queen, in the same letter case", s.Place)
	}
	p := player{Settings: s, log: newLog(s.Settings), lineOf: rowOf}
	if areByColumns(placings) {
		p.lineOf = colOf
	}
	if placings[0].spelling == chessName {
		p.log.Naming = board.Algebraic
	}
	for i, m := range moves {
		if m.spelling == looseNumbers && placings[0].spelling != looseNumbers { // then they are figures
			m.spelling = noSquare
		}
		var err error
		if m.isRemoval {
			err = p.remove(m)
		} else {
			err = p.place(m, i+1 < len(moves) && moves[i+1].isRemoval)
		}
		if err != nil {
			return nil, err
		}
	}
	return p.log, nil
}

func rowOf(s board.Square) int { return s.Row }
func colOf(s board.Square) int { return s.Col }

// areByColumns reports whether some placings fill columns, and not rows. Read the wrong way, a search
// comes back to its positions again and again. A short one may not, and then the order of its lines tells.
func areByColumns(placings []move) bool {
	if byRows, byColumns := numPositions(placings, rowOf), numPositions(placings, colOf); byRows != byColumns {
		return byColumns > byRows
	}
	return fillsInTurn(placings, colOf) && !fillsInTurn(placings, rowOf)
}

// numPositions counts the different positions of some placings, if each lifts the queen in its line and all that came after her.
func numPositions(placings []move, lineOf func(board.Square) int) int {
	type position struct {
		parent int // its number
		queen  board.Square
	}
	numbers := map[position]int{}
	var path []position
	for _, m := range placings {
		if i := slices.IndexFunc(path, func(p position) bool { return lineOf(p.queen) == lineOf(m.square()) }); i >= 0 {
			path = path[:i]
		}
		next := position{queen: m.square()}
		if len(path) > 0 {
			next.parent = numbers[path[len(path)-1]]
		}
		numbers[next] = cmp.Or(numbers[next], len(numbers)+1)
		path = append(path, next)
	}
	return len(numbers)
}

// fillsInTurn reports whether some placings go through the rows, or the columns, one by one from either end.
func fillsInTurn(placings []move, lineOf func(board.Square) int) bool {
	first, depth := lineOf(placings[0].square()), 0
	for _, m := range placings[1:] {
		line := lineOf(m.square())
		distance := max(line-first, first-line)
		if distance > depth+1 {
			return false
		}
		depth = distance
	}
	return true
}

func (p *player) place(m move, isLiftedAtOnce bool) error {
	line, square := int(m.line), m.square()
	if m.spelling == noSquare {
		return reader.Problemf(line, `the line has %q, but no square; write one as (1, 2), "row 1, col 2" or b4, or give -place a text that this line lacks`, p.Place)
	}
	i := slices.IndexFunc(p.queens, func(q board.Square) bool { return p.lineOf(q) == p.lineOf(square) })
	switch {
	case i < 0:
	case p.Remove == "": // she replaces that queen, and all that came after her
		p.queens = p.queens[:i]
		if err := p.log.add(line, p.queens); err != nil {
			return err
		}
	case !isLiftedAtOnce && p.queens[i].Row == square.Row:
		return reader.Problemf(line, "%s is in the row of the queen on %s, whom no line has lifted; print each removal", p.log.name(square), p.log.name(p.queens[i]))
	}
	p.queens = append(p.queens, square)
	return p.log.add(line, p.queens)
}

func (p *player) remove(m move) error {
	const remedy = "give -remove a text that only the lines that lift a queen have"
	line, i := int(m.line), len(p.queens)-1
	if m.spelling != noSquare {
		if err := p.log.checkSquare(line, m.square()); err != nil {
			return err
		}
		i = slices.Index(p.queens, m.square())
		if i < 0 {
			return reader.Problemf(line, "the line lifts a queen from %s, but none is there; correct the search, or "+remedy, p.log.name(m.square()))
		}
	}
	if i < 0 {
		return reader.Problemf(line, "the line has %q, but no queen is on the board; "+remedy, p.Remove)
	}
	p.queens = slices.Delete(p.queens, i, i+1)
	return p.log.add(line, p.queens)
}
