package notation

import (
	"errors"
	"strconv"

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
	var fen []byte
	var at board.Square
	skipTo := func(col int) {
		if col > at.Col {
			fen = strconv.AppendInt(fen, int64(col-at.Col), 10)
		}
	}
	downTo := func(row int) {
		for ; at.Row < row; at = (board.Square{Row: at.Row + 1}) {
			skipTo(b.N)
			fen = append(fen, '/')
		}
	}
	for q := range b.Queens.All() {
		downTo(q.Row)
		skipTo(q.Col)
		fen, at.Col = append(fen, 'Q'), q.Col+1
	}
	downTo(b.N)
	return string(fen[:len(fen)-1]), nil
}
