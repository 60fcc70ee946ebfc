package notation

import (
	"errors"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// FEN returns the placement field of b's FEN.
func FEN(b *board.Board) (string, error) {
	switch {
	case b.HasBlocks() || b.N == 0:
		return "", errors.New("FEN can't express blocked squares, or a board of no rows")
	case b.N == 1 && b.Queens.Len() == 0:
		return "1 w - - 0 1", nil // the field alone would read as a list
	}
	// The text of a large board takes a gigabyte, so it is measured before it is made.
	length := 0
	writeFEN(b, func(piece []byte) { length += len(piece) })
	var fen strings.Builder
	fen.Grow(length)
	writeFEN(b, func(piece []byte) { fen.Write(piece) })
	return fen.String()[:length-1], nil
}

// writeFEN writes each row, with a slash after it.
func writeFEN(b *board.Board, write func(piece []byte)) {
	var at board.Square
	var piece []byte
	skipTo := func(col int, sign byte) {
		piece = piece[:0]
		if col > at.Col {
			piece = strconv.AppendInt(piece, int64(col-at.Col), 10)
		}
		piece = append(piece, sign)
		write(piece)
	}
	emptyRow := append(strconv.AppendInt(nil, int64(b.N), 10), '/')
	downTo := func(row int) {
		for ; at.Row < row; at = (board.Square{Row: at.Row + 1}) {
			if at.Col == 0 {
				write(emptyRow)
			} else {
				skipTo(b.N, '/')
			}
		}
	}
	for q := range b.Queens.All() {
		downTo(q.Row)
		skipTo(q.Col, 'Q')
		at.Col = q.Col + 1
	}
	downTo(b.N)
}
