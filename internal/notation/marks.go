package notation

import "github.com/go-nqueen/nqueen/internal/board"

// A meaning is what a mark in a grid stands for.
type meaning int

const (
	unknown meaning = iota
	queen
	empty
	blocked
	cross // empty if the only other mark is a queen, and otherwise blocked
	star  // empty if the only other mark is a queen, and otherwise ambiguous
	dark  // empty if these squares are checkered, and otherwise ambiguous
	numMeanings
)

func meaningOf(mark rune) meaning {
	switch mark {
	case 'Q', 'q', '♛', '♕', '👑', '1':
		return queen
	case blank, '.', '_', '-', '+', '0', '·', '•', '∙', '・', '□', '◻', '⬜', '░':
		return empty
	case '#', '×':
		return blocked
	case 'x', 'X':
		return cross
	case '*', 'o', 'O':
		return star
	case '■', '◼', '⬛', '▒', '▓', '█':
		return dark
	}
	return unknown
}

// A legend works out what the marks of one grid mean.
type legend struct {
	n          int
	counts     [numMeanings]int
	first      [numMeanings]line // where each first occurs, and the mark
	darkColour [2]bool           // by colour of square: whether a dark mark is on one
	loudRows   int               // rows with an X or a #, which people also use for queens
	lastLoud   int
	edgeHashes int // how many squares on the edge are #
	crossMeans meaning
}

func (l *legend) note(row line, s board.Square, mark rune) error {
	m := meaningOf(mark)
	switch {
	case m == unknown:
		return row.unknownMark(mark)
	case m == dark:
		l.darkColour[(s.Row+s.Col)%2] = true
	case (mark == 'X' || mark == '#') && l.lastLoud != s.Row+1:
		l.loudRows, l.lastLoud = l.loudRows+1, s.Row+1
	}
	if mark == '#' && (min(s.Row, s.Col) == 0 || max(s.Row, s.Col) == l.n-1) {
		l.edgeHashes++
	}
	if l.counts[m]++; l.counts[m] == 1 {
		l.first[m] = line{row.number, string(mark)}
	}
	return nil
}

// settle decides the marks that depend on the others, or says which it can't.
func (l *legend) settle() error {
	besideQueensAlone := func(m meaning) bool {
		others := 0
		for _, count := range l.counts {
			others += count
		}
		return l.counts[queen] > 0 && others == l.counts[queen]+l.counts[m]
	}
	ambiguous := func(m meaning) error {
		return l.first[m].errorf("%s may mean a queen or a blocked square; write Q for a queen, x for a blocked square and a dot for an empty one", l.first[m].text)
	}
	if l.crossMeans = blocked; besideQueensAlone(cross) {
		l.crossMeans = empty
	}
	switch {
	case l.counts[star] > 0 && !besideQueensAlone(star):
		return ambiguous(star)
	case l.edgeHashes == 4*(l.n-1) && l.edgeHashes > 0 && l.counts[empty] > 0:
		return l.first[blocked].errorf("the ring of # may be a border or blocked squares; draw a border with + - and |, and block with x")
	case l.darkColour[0] && l.darkColour[1]:
		return ambiguous(dark)
	case l.counts[queen] == 0 && l.n >= 4 && l.loudRows == l.n && l.counts[cross] == l.n:
		return ambiguous(cross)
	case l.counts[queen] == 0 && l.n >= 4 && l.loudRows == l.n && l.counts[blocked] == l.n:
		return ambiguous(blocked)
	}
	return nil
}

// meaning returns queen or blocked if a mark is one of those.
func (l *legend) meaning(mark rune) meaning {
	if m := meaningOf(mark); m != cross {
		return m
	}
	return l.crossMeans
}

func (l line) unknownMark(mark rune) error {
	return l.errorf("%q is not a mark; write Q for a queen, a dot for an empty square and x for a blocked one", mark)
}
