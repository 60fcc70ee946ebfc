package reader

import (
	"cmp"
	"math"

	"github.com/go-nqueen/nqueen/internal/board"
)

// isKeyed reports whether a pair is a key and one number, as in 1: 2 and Q_1 = 2.
func isKeyed(r *run) bool { return count(r.numbers, isNumber) == 1 }

// isLoose reports whether a pair looks like figures, as a keyed one does, and one among words.
func isLoose(r *run) bool {
	return r.shape == pairShape && r.bracket == "" && (isKeyed(r) || r.hasWords)
}

// pairs hands over the board of a set of pairs, unless they prove to be figures.
func (p *parser) pairs(s *placeSet) error {
	first := &s.first
	isBesidePairs := p.latest != nil && p.latest.notation == pairsRole && p.latest.lastLine == first.line.number
	switch {
	case s.err != nil:
		return s.err
	case isBesidePairs && (isKeyed(first) || !first.hasWords):
	case isLoose(first) && !p.areSure(s):
		return p.loosePairs(s)
	case len(s.places) > 1, isKeyed(first):
	case first.bracket == "" && !p.areSure(s):
		p.pass(first.line)
		return p.consider(p.shortList(first))
	case first.bracket == "[" && (p.size == Unstated || p.size == 2):
		return p.emit(p.shortList(first))
	}
	return p.emit(p.boardOfPairs(s))
}

// areSure reports whether loose pairs are data: if they are several and about fill
// a board, or if the settings leave nothing open and they are on that board.
func (p *parser) areSure(s *placeSet) bool {
	if len(s.places) >= leastList {
		return s.greatest <= max(len(s.places)+1, p.size)
	}
	return p.Base != Unstated && s.greatest <= p.size && !s.first.hasWords
}

// loosePairs considers pairs that may be serial numbers, counts or lists of digits.
func (p *parser) loosePairs(s *placeSet) error {
	first := &s.first
	p.pass(first.line)
	switch {
	case len(s.places) > 1 && s.cols.greatest < leastInDigits:
		return p.consider(p.boardOfPairs(s))
	case len(s.places) == 1 && !isKeyed(first):
		return cmp.Or(p.consider(p.shortList(first)), p.considerEach(first))
	}
	for i, pl := range s.places {
		if i > 0 {
			p.pass(*s.lines[i])
		}
		if err := p.considerDigits(pl.text, *s.lines[i], companyOf(first)); err != nil {
			return err
		}
	}
	return nil
}

// boardOfPairs returns the draft of a set of pairs. If there is one for every row or column,
// they give their own size and base.
func (p *parser) boardOfPairs(s *placeSet) *draft {
	d := p.newDraft(&s.first, pairsRole)
	d.n, d.lastLine = len(s.places), s.lastLine
	if n := sizeOfAllSquares(s.places); n > 1 {
		d.n, d.Board = n, &board.Board{N: n}
		return d
	}
	n, base := d.size, p.Base
	least := min(s.rows.least, s.cols.least)
	numQueens, isFull := s.fullSize()
	if isFull && n == Unstated {
		n = numQueens
	}
	if isFull && base == Unstated {
		base = max(0, min(least, 1))
	}
	const unlessFull = " unless there is one for every row; set "
	switch {
	case n == Unstated && base == Unstated:
		d.Err = Problemf(d.Line, "pairs give neither the size nor the base"+unlessFull+"{Size} and {Base} or, "+ifNoBoard)
	case n == Unstated:
		d.Err = Problemf(d.Line, "pairs don't give the size"+unlessFull+"{Size}")
	case base == Unstated:
		d.Err = Problemf(d.Line, "pairs may count from 0 or from 1"+unlessFull+"{Base}")
	case s.mayBeginWithHeader():
		d.Err = ambiguous(d.Line, quote(s.first.line.text), "a queen", "the size and the number of queens", `remove it or write "queens:" before it`)
	default:
		return s.fill(d, n, board.Naming(base), func(pl place) board.Square {
			return board.Square{Row: int(pl.row) - base, Col: int(pl.col) - base}
		})
	}
	return d
}

// mayBeginWithHeader reports whether the first pair is a bare line with the size and the number of the others.
func (s *placeSet) mayBeginWithHeader() bool {
	first, numOthers := s.places[0], len(s.places)-1
	isSize := int(first.row) == s.size || int(first.row) == numOthers
	isBare := s.first.isAlone && s.first.bracket == ""
	return isBare && numOthers > 0 && isSize && int(first.col) == numOthers
}

// sizeOfAllSquares returns the size of the empty board whose squares are all listed in order,
// as Board.Matrix lists them. Or else it returns 0.
func sizeOfAllSquares(places []place) int {
	n := int(math.Sqrt(float64(len(places))))
	for i, pl := range places {
		if n*n != len(places) || pl.isBlocked || int(pl.row) != i/n || int(pl.col) != i%n {
			return 0
		}
	}
	return n
}
