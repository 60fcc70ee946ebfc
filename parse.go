package nqueen

import "github.com/go-nqueen/nqueen/internal/notation"

// ParseBoard reads one board, written in any of the usual ways:
//
//	[1, 3, 0, 2]          a column for each row, from 0 or from 1
//	2413                  the same without separators
//	. Q . .  (and so on)  a grid; borders, labels and titles are skipped
//	["..Q.", "Q...", …]   a grid or a 0/1 matrix in JSON, or from a spreadsheet
//	b4 d5                 algebraic squares; 8×8 unless they need more or "n = 10" is given
//	1Q2/3Q/Q3/2Q1         FEN, of any size
//	letting n = 4 …       CSPLib's init, blocks and diags
//
// It never guesses. For ambiguous or malformed text, or several boards, the error
// gives the line, the cause and what to write instead. The error matches
// [ErrSize] for a text over 1 GiB or a board over [MaxSize]. Time and memory are
// linear in the text. The repository's docs/formats.md has the full rules.
func ParseBoard(text string) (*Board, error) {
	marks, err := notation.Parse(text)
	if err != nil {
		return nil, err
	}
	return &Board{*marks}, nil
}

// MarshalText implements [encoding.TextMarshaler]. The text is that of
// [Board.String], or "n = 0" for the 0×0 board.
func (b Board) MarshalText() ([]byte, error) {
	if b.Size() == 0 {
		return []byte("n = 0\n"), nil
	}
	return []byte(b.String()), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. It reads what [ParseBoard]
// does, without the limit on length, and leaves b as it was if it fails.
func (b *Board) UnmarshalText(text []byte) error {
	marks, err := notation.ParseLong(string(text))
	if err == nil {
		b.marks = *marks
	}
	return err
}
