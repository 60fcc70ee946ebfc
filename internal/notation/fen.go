package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// mostEmptyRows keeps the text of a FEN, which spells out every row, in proportion to the board's marks.
const mostEmptyRows = 1_000_000

// FEN returns the placement field of b's FEN.
func FEN(b *board.Board) (string, error) {
	switch {
	case b.HasBlocks() || b.N == 0:
		return "", errors.New("FEN can't express blocked squares, or a board of no rows")
	case b.N-b.Queens.Len() > mostEmptyRows:
		return "", fmt.Errorf("%w: FEN spells out every row, and takes no board with over %d more rows than queens", limit.ErrSize, mostEmptyRows)
	case b.N == 1 && b.Queens.Len() == 0:
		return "1 w - - 0 1", nil // the field alone would read as a list
	}
	// The text of a large board takes a gigabyte, so it gets its room at once: a number
	// and a sign for each row and each queen.
	var fen strings.Builder
	fen.Grow((b.N + b.Queens.Len()) * (len(strconv.Itoa(b.N)) + 1))
	var at board.Square
	skipTo := func(col int, sign byte) {
		if col > at.Col {
			var digits [20]byte
			fen.Write(strconv.AppendInt(digits[:0], int64(col-at.Col), 10))
		}
		fen.WriteByte(sign)
	}
	downTo := func(row int) {
		for ; at.Row < row; at = (board.Square{Row: at.Row + 1}) {
			skipTo(b.N, '/')
		}
	}
	for q := range b.Queens.All() {
		downTo(q.Row)
		skipTo(q.Col, 'Q')
		at.Col = q.Col + 1
	}
	downTo(b.N)
	return strings.TrimSuffix(fen.String(), "/"), nil
}
