package notation

import (
	"iter"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// FileName returns the letters for a column: a to z, then aa, ab and so on.
func FileName(col int) string {
	name := string(rune('a' + col%26))
	if col >= 26 {
		return FileName(col/26-1) + name
	}
	return name
}

// fileIndex is the inverse of FileName, for letters in either case.
func fileIndex(letters string) int {
	var index int64
	for _, r := range letters {
		index = min(index*26+int64(r|0x20-'a')+1, tooBig)
	}
	return int(index) - 1
}

var separatesSquares = oneOf(" \t,;.-|[](){}\"'")

// cutSquare splits a word such as b4, Qb4 or ♛b4 into its letters and its rank.
func cutSquare(word string) (letters string, rank int, ok bool) {
	word = strings.TrimLeft(word, "♛♕")
	digits := strings.TrimLeftFunc(word, isLetter)
	rank, ok = number(digits)
	return word[:len(word)-len(digits)], rank, ok && len(digits) < len(word)
}

// isAlgebraic reports whether lines begin with the name of a square, and that
// isn't the header of a grid.
func isAlgebraic(lines []line) bool {
	for i, l := range lines {
		for word := range strings.FieldsFuncSeq(l.text, separatesSquares) {
			letters, rank, ok := cutSquare(word)
			if !ok || rank == 0 && only(letters, "Qq") {
				return false
			}
			return i+1 == len(lines) || !isHeader(l.text) || isAlgebraic(lines[i+1:i+2])
		}
	}
	return false
}

// A namedSquare is a square as written, with its file and its rank from 0.
type namedSquare struct {
	line
	file, rank int
}

// squares yields the squares named in lines, and then perhaps an error.
func (s *sheet) squares(lines []line) iter.Seq2[namedSquare, error] {
	return func(yield func(namedSquare, error) bool) {
		for _, l := range lines {
			for word := range strings.FieldsFuncSeq(l.text, separatesSquares) {
				sq, err := s.square(line{l.number, word})
				if !yield(sq, err) || err != nil {
					return
				}
			}
		}
	}
}

func (s *sheet) square(word line) (namedSquare, error) {
	letters, rank, ok := cutSquare(word.text)
	if !ok || rank == 0 {
		return namedSquare{}, word.errorf("%s is not a square; write a letter and a rank from 1, as in b4", quote(word.text))
	}
	if len(letters) > 1 {
		capitalised := letters[0] < 'a' && letters[1] >= 'a'
		isFile := fileIndex(letters) < s.size.n && !capitalised
		switch first := letters[0] | 0x20; {
		case first == 'q' && isFile:
			return namedSquare{}, word.errorf("in %s, q may be the queen or a part of the file; write Q before the file, in lower case", quote(word.text))
		case first == 'q':
			letters = letters[1:]
		case s.size.n == unstated && (capitalised || first == 'x' || len(letters) > 2):
			return namedSquare{}, word.errorf("%s is not a queen's square; write b4 or Qb4, and for a very wide board give \"n = …\"", quote(word.text))
		}
	}
	return namedSquare{word, fileIndex(letters), rank - 1}, nil
}

func (s *sheet) readAlgebraic(lines []line) (*board.Board, error) {
	for _, title := range s.titles {
		for word := range strings.FieldsFuncSeq(title.text, separatesSquares) {
			if letters, _, ok := cutSquare(word); ok && len(letters) <= 2 {
				return nil, title.errorf("%s stands among other words; list the squares alone, or after a colon", quote(word))
			}
		}
	}
	if len(lines) > 1 && s.fillsBoard(lines[0]) && s.fillsBoard(lines[1]) {
		return nil, lines[1].secondBoard()
	}
	extent := size{lines[0], 8}
	if s.size.n != unstated {
		extent = s.size
	}
	for sq, err := range s.squares(lines) {
		switch need := max(sq.file, sq.rank) + 1; {
		case err != nil:
			return nil, err
		case need > extent.n && s.size.n != unstated:
			return nil, sq.errorf("%s is off the %d×%d board; correct the square or the size", quote(sq.text), extent.n, extent.n)
		case need > extent.n:
			extent = size{sq.line, need}
		}
	}
	b, err := extent.newBoard(extent.n)
	if err != nil {
		return nil, err
	}
	for sq, err := range s.squares(lines) {
		if err != nil {
			return nil, err
		}
		mark := b.Place
		if s.blocked[sq.number] {
			if mark = b.Block; s.blockedAt.number == 0 {
				return nil, sq.errorf("these squares may be queens or blocked; begin the line with \"queens:\" or \"blocked:\"")
			}
		}
		if mark(board.Square{Row: b.N - 1 - sq.rank, Col: sq.file}) != nil {
			return nil, sq.errorf("%s both has a queen and is blocked; remove one", quote(sq.text))
		}
	}
	return b, nil
}

// fillsBoard reports whether a line alone has a queen for every file and rank
// of a board, of the stated size if there is one.
func (s *sheet) fillsBoard(l line) bool {
	files, ranks, extent := map[int]bool{}, map[int]bool{}, max(s.size.n, 4)
	for sq, err := range s.squares([]line{l}) {
		if err != nil || s.blocked[l.number] {
			return false
		}
		files[sq.file], ranks[sq.rank], extent = true, true, max(extent, sq.file+1, sq.rank+1)
	}
	return len(files) == extent && len(ranks) == extent
}
