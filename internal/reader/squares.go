package reader

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// usualSize is that of a board whose squares are named, unless they need more.
const usualSize = 8

// A namedSquare is a square as chess names it.
type namedSquare struct {
	col, rank int // from 0, and from 1
	isQueen   bool
}

// parseSquare reads a name such as b4 or Qb4, on a board whose size may be Unstated.
func parseSquare(name string, size int) (s namedSquare) {
	const numLetters = 26
	letters := strings.TrimRight(name, digits)
	s.rank, _ = leadingNumber(name[len(letters):])
	file := strings.TrimLeft(letters, "♛♕")
	s.isQueen = file != letters
	if !s.isQueen && len(file) > 1 {
		// On a wide board qa is a file too, and only its case tells Qa from that.
		isCapitalised := file[0] == 'Q' && file[1] >= 'a'
		s.isQueen = isCapitalised || size <= numLetters && strings.EqualFold(file[:1], "q")
		if s.isQueen {
			file = file[1:]
		}
	}
	s.col = board.FileIndex(file)
	return s
}

func (s namedSquare) isWithin(n int) bool { return s.col < n && s.rank <= n }

var otherPiece = pattern{expr: `^[KRBNP][a-z]\d`}

// boardOfSquares returns the draft of a set of squares.
func (p *parser) boardOfSquares(s *placeSet) *draft {
	d := p.newDraft(&s.first, squaresRole)
	if next := p.peek(0); d.size == Unstated && next != nil && next.shape == sizeShape && p.peek(1) == nil {
		d.size = int(next.entries[0].value) // the size ends the text
	}
	n, isFull := s.fullSize()
	isSmallBoard := n >= leastSolved && n == s.greatest
	switch {
	case d.size != Unstated:
		n = d.size
	case isFull:
	case s.numberAbove >= s.greatest:
		n = s.numberAbove
	case isSmallBoard:
		s.err = cmp.Or[error](s.err, ambiguous(d.Line, "the squares", fmt.Sprintf("all of a %d×%[1]d board", n), "a part of an 8×8 one", "set {Size}"))
	default:
		n = max(s.greatest, usualSize)
		if n > usualSize {
			d.notef("took the board for %d×%[1]d, the least that has its squares; set {Size} if it is larger", n)
		}
	}
	for _, pl := range s.places {
		if otherPiece.matches(pl.text) {
			s.err = cmp.Or[error](s.err, Problemf(int(pl.line), "%s is not a queen's square; write Q or nothing before a square", pl.text))
		}
	}
	return s.fill(d, n, board.Algebraic, func(pl place) board.Square {
		return board.Square{Row: n - int(pl.row), Col: int(pl.col) - 1}
	})
}
