package reader

import (
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// maxFENStart is how much of a line is enough to tell that a FEN begins in it.
const maxFENStart = 256

// splitFEN returns the placement field of a row, and the other fields.
func splitFEN(text string) (placement, rest string) {
	text = strings.Trim(text, " \t\"'[],;")
	end := strings.IndexAny(text, " \t")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.ReplaceAll(strings.TrimSpace(text[end:]), "\t", " ")
}

// isFEN reports whether a text is meant as a FEN, and not as a date, a pair such as
// 1/4 or a row with shaded squares. The text may be only the start of a longer one.
func isFEN(text string, isCut bool) bool {
	placement, rest := splitFEN(text)
	if !only(placement, "0123456789/.QqKkRrBbNnPp") {
		return false
	}
	first, _, _ := strings.Cut(placement, "/")
	switch numRows := strings.Count(placement, "/") + 1; {
	case numRows == 1:
		return len(placement) == 1 && len(rest) >= 5 && strings.EqualFold(rest[:5], "w - -")
	case only(placement, "0123456789/"): // an empty board
		n, _ := number(first)
		return isCut && rest == "" || n == numRows && strings.Count(placement, first) == n && !strings.Contains(rest, "/")
	case !strings.ContainsFunc(placement, isDigit) && only(placement, "/.Qq"):
		return isCut || len(first) == numRows
	}
	return true
}

func (r *reading) readFEN() (*board.Board, error) {
	at := r.start()
	placement, rest := splitFEN(strings.TrimSpace(string(r.rows.text)))
	switch {
	case strings.Contains(rest, "/"):
		return nil, at.errorf("the line has several boards; give each FEN a line of its own")
	case rest != "" && (!only(rest[:1], "wbWB") || len(rest) > 1 && rest[1] != ' '):
		return nil, at.errorf("%s follows the FEN's rows; only fields such as \"w - - 0 1\" may", quote(rest))
	}
	b := &board.Board{N: strings.Count(placement, "/") + 1, Naming: board.Algebraic}
	if err := at.checkSize(b.N); err != nil {
		return nil, err
	}
	var s board.Square
	for row := range strings.SplitSeq(placement, "/") {
		for s.Col = 0; row != "" && s.Col <= b.N; {
			run, rest, ok := cutNumber(row)
			if !ok {
				run, rest = 1, row[1:]
			}
			if row[0]|0x20 == 'q' {
				b.Queens.Add(s)
			} else if !ok && row[0] != '.' {
				return nil, at.errorf("the FEN has the piece %c; use only Q", row[0])
			}
			row, s.Col = rest, s.Col+run
		}
		s.Row++
		if s.Col != b.N {
			return nil, at.errorf("row %d of the FEN doesn't have %d squares; give each row as many squares as there are rows", s.Row, b.N)
		}
	}
	return b, nil
}
