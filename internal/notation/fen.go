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

// splitFEN returns the placement field of a line, and the other fields.
func splitFEN(text string) (placement, rest string) {
	text, _ = cutWord(strings.Trim(text, " \t\"'[],;"), "fen")
	placement, rest, _ = strings.Cut(strings.ReplaceAll(strings.TrimLeft(text, "\"'"), "\t", " "), " ")
	return placement, strings.TrimSpace(rest)
}

func isFEN(text string) bool {
	placement, rest := splitFEN(text)
	return only(placement, "0123456789/.QqKkRrBbNnPp") &&
		(strings.Contains(placement, "/") || len(placement) == 1 && strings.HasPrefix(strings.ToLower(rest), "w - -"))
}

func readFEN(lines []line) (*board.Board, error) {
	l := lines[0]
	placement, rest := splitFEN(l.text)
	switch {
	case len(lines) > 1:
		return nil, lines[1].secondBoard()
	case strings.Contains(rest, "/"):
		return nil, l.secondBoard()
	case rest != "" && !only(rest[:1], "wbWB"):
		return nil, l.errorf("%s follows the FEN's rows; only fields such as \"w - - 0 1\" may", quote(rest))
	}
	b, err := l.newBoard(strings.Count(placement, "/") + 1)
	if err != nil {
		return nil, err
	}
	var at board.Square
	for row := range strings.SplitSeq(placement, "/") {
		for at.Col = 0; row != "" && at.Col <= b.N; {
			run, rest, ok := cutNumber(row)
			if !ok {
				run, rest = 1, row[1:]
			}
			if row[0]|0x20 == 'q' {
				b.Queens.Add(at)
			} else if !ok && row[0] != '.' {
				return nil, l.errorf("the FEN has the piece %c; use only Q", row[0])
			}
			row, at.Col = rest, at.Col+run
		}
		if at.Row++; at.Col != b.N {
			return nil, l.errorf("row %d of the FEN doesn't have %d squares; give each row as many squares as there are rows", at.Row, b.N)
		}
	}
	return b, nil
}
