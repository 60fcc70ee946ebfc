package reader

import (
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// chessSize is the size of a board of squares, unless they need more.
const chessSize = 8

var separatesSquares = newCharSet(" \t,;.-|")

// fileIndex is the inverse of board.FileName, for letters in either case.
func fileIndex(letters string) int {
	var index int64
	for _, r := range letters {
		index = min(index*26+int64(r|0x20-'a')+1, tooBig)
	}
	return int(index) - 1
}

// cutSquare splits a word such as b4, Qb4 or ♛b4 into its letters and its rank.
func cutSquare(word string) (letters string, rank int, ok bool) {
	word = strings.TrimLeft(word, "♛♕")
	digits := strings.TrimLeftFunc(word, isLetter)
	rank, ok = number(digits)
	return word[:len(word)-len(digits)], rank, ok && len(digits) < len(word)
}

// A namedSquare is a square as written, with its file and its rank from 0.
type namedSquare struct {
	line
	in         section
	file, rank int
	isQueen    bool // it says so, as Qb4 does
}

// readSquares reads squares as chess names them. It goes over them twice, since
// ranks count from the bottom of a board whose size they may decide.
func (r *reading) readSquares() (*board.Board, error) {
	extent, count := 0, 0
	var files, ranks tally
	err := r.eachSquare(func(s namedSquare) error {
		extent = max(extent, s.file+1, s.rank+1)
		count++
		files.note(s.file)
		ranks.note(s.rank)
		if r.size.n != Unstated && extent > r.size.n {
			return s.errorf("%s is off the %d×%[2]d board; correct the square or the size", quote(s.text), r.size.n)
		}
		return s.checkSize(extent)
	})
	if err != nil {
		return nil, err
	}
	isFull := !r.isLoose() && count == extent
	b := &board.Board{N: r.size.n, Naming: board.Algebraic}
	if b.N == Unstated {
		b.N = max(extent, chessSize)
		if isFull && extent < chessSize {
			r.notef("took the board for 8×8, though the squares fill one of %d×%[1]d; if that is meant, set Parser.Size to %[1]d", extent)
		} else if !isFull && extent > chessSize {
			r.notef("took the board for %d×%[1]d, the least that has these squares; if it is larger, set Parser.Size", extent)
		}
	}
	return b, r.eachSquare(func(s namedSquare) error {
		if s.isQueen && (s.in.role == blockedRole || s.in.role == blocksRole) {
			if s.number == s.in.label.number {
				return s.errorf("%s is both a queen and a blocked square; remove its Q, or its label", quote(s.text))
			}
			s.in.role = queensRole
		}
		return r.mark(b, board.Square{Row: b.N - 1 - s.rank, Col: s.file}, s.in, s.line, s.isQueen || isFull && files.isFull() && ranks.isFull() && len(r.sections) == 1)
	})
}

func (r *reading) eachSquare(visit func(namedSquare) error) error {
	for in, row := range r.labelled() {
		for word, rest := separatesSquares.cut(row.text); word != ""; word, rest = separatesSquares.cut(rest) {
			s, err := r.square(line{row.number, word})
			if err != nil {
				return err
			}
			s.in = in
			if err := visit(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reading) square(word line) (namedSquare, error) {
	letters, rank, ok := cutSquare(word.text)
	if !ok || rank == 0 {
		return namedSquare{}, word.errorf("%s is not a square; write a letter and a rank from 1, as in b4", quote(word.text))
	}
	isQueen := !isLetter(rune(word.text[0]))
	if len(letters) > 1 {
		isCapitalised := letters[0] < 'a' && letters[1] >= 'a'
		isFile := fileIndex(letters) < r.size.n && !isCapitalised
		switch first := letters[0] | 0x20; {
		case first == 'q' && isFile:
			return namedSquare{}, word.errorf("in %s, q may be the queen or a part of the file; write Q before the file, in lower case", quote(word.text))
		case first == 'q':
			letters, isQueen = letters[1:], true
		case r.size.n == Unstated && (isCapitalised || first == 'x' || len(letters) > 2):
			return namedSquare{}, word.errorf("%s is not a queen's square; write b4 or Qb4, and for a very wide board give \"n = …\"", quote(word.text))
		}
	}
	return namedSquare{line: word, file: fileIndex(letters), rank: rank - 1, isQueen: isQueen}, nil
}
