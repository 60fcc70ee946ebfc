package reader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A pair is two numbers, and where they stand.
type pair struct {
	row, col int32
	line     int32 // after the passage's first
	role     role
}

// readPairs reads pairs of a row and a column, and the lists of CSPLib's files.
func (r *reading) readPairs() (*board.Board, error) {
	var plain, csplib []pair
	var unknown section
	for in, row := range r.labelled() {
		list := &plain
		if in.role.isCSPLib() {
			list = &csplib
		} else if in.role == unknownRole {
			unknown = in
		}
		before := len(*list)
		var ok bool
		if *list, ok = appendPairs(*list, row.text); !ok {
			return nil, row.errorf("%s is not a pair; write two whole numbers, as in [1, 2]", quote(row.text))
		}
		for i := before; i < len(*list); i++ {
			(*list)[i].line, (*list)[i].role = int32(row.number-r.rows.first), in.role
		}
	}
	if n, ok := matrixSize(plain); ok && r.first.opener == '(' && r.isAll(noRole, queensRole) && (n > 1 || r.size.n == Unstated) {
		return &board.Board{N: n}, nil // the text of Board.Matrix
	}
	n, base, err := r.sizeAndBase(plain)
	if err != nil {
		return nil, err
	}
	b := &board.Board{N: n, Naming: board.Naming(max(base, 0))}
	if err := r.addCSPLib(b, csplib); err != nil {
		return nil, err
	}
	_, isFull := fullBase(plain)
	for _, p := range plain {
		at := r.locate(p)
		s := board.Square{Row: int(p.row) - base, Col: int(p.col) - base}
		if b.Check(s) != nil {
			return nil, at.errorf("%s is off the %d×%[2]d board that counts from %d; correct the pair, Parser.Size or Parser.Base", at.text, n, base)
		}
		if err := r.mark(b, s, section{role: p.role, label: unknown.label}, at, isFull && len(r.sections) == 1); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (r *reading) locate(p pair) line {
	return line{r.rows.first + int(p.line), fmt.Sprintf("(%d,%d)", p.row, p.col)}
}

// appendPairs appends the pairs of a row: two numbers, or pairs that signs link.
func appendPairs(list []pair, text string) (_ []pair, ok bool) {
	if !strings.ContainsAny(text, "/:=>") {
		first, rest := separatesNumbers.cut(text)
		second, rest := separatesNumbers.cut(rest)
		if first == "" {
			return list, true
		}
		third, _ := separatesNumbers.cut(rest)
		row, hasRow := column(first)
		col, hasCol := column(second)
		return append(list, pair{row: int32(row), col: int32(col)}), hasRow && hasCol && third == "" && min(row, col) >= 0
	}
	for text = strings.TrimLeft(text, " \t,;"); text != ""; {
		row, col, rest, ok := cutLinkedPair(text)
		if !ok {
			return list, false
		}
		list, text = append(list, pair{row: int32(row), col: int32(col)}), rest
	}
	return list, true
}

// matrixSize returns the size of the board that has just these squares, in order.
func matrixSize(pairs []pair) (n int, ok bool) {
	for n*n < len(pairs) {
		n++
	}
	for i, p := range pairs {
		if int(p.row) != i/n || int(p.col) != i%n {
			return 0, false
		}
	}
	return n, n > 0 && n*n == len(pairs)
}

// fullBase returns the base from which pairs give one queen to each row of a board,
// or one to each column.
func fullBase(pairs []pair) (base int, ok bool) {
	n := len(pairs)
	if n < leastFull || slices.ContainsFunc(pairs, func(p pair) bool { return p.role == blockedRole }) {
		return 0, false
	}
	base = 1
	if slices.ContainsFunc(pairs, func(p pair) bool { return min(p.row, p.col) == 0 }) {
		base = 0
	}
	rows, cols, areRowsFull, areColsFull := board.NewBits(n), board.NewBits(n), true, true
	for _, p := range pairs {
		row, col := int(p.row)-base, int(p.col)-base
		if max(row, col) >= n {
			return 0, false
		}
		areRowsFull, areColsFull = areRowsFull && !rows.Has(row), areColsFull && !cols.Has(col)
		rows.Add(row)
		cols.Add(col)
	}
	return base, areRowsFull || areColsFull
}

// sizeAndBase returns those of a full set, or else those that were stated.
func (r *reading) sizeAndBase(plain []pair) (n, base int, err error) {
	n, base, at := r.size.n, r.base, r.start()
	own, isFull := fullBase(plain)
	switch hasCSPLib := r.hasCSPLib(); {
	case hasCSPLib && n == Unstated:
		return 0, 0, at.errorf("the size is missing; add a line such as \"n = 8\", or set Parser.Size")
	case r.numDiags.n != Unstated && !hasCSPLib && r.numDiags.n != len(plain):
		return 0, 0, r.numDiags.errorf("%d is neither the size nor the number of pairs, which is %d; correct it, or Parser.Size", r.numDiags.n, len(plain))
	case len(plain) == 0:
		return max(n, 0), Unstated, nil
	case isFull && (n == Unstated || n == len(plain)):
		if base == Unstated {
			base = own
		}
		return len(plain), base, nil
	case n == Unstated || n == len(plain) && base == Unstated:
		return 0, 0, at.errorf("pairs give neither the size nor the base unless there is one for every row; set Parser.Size and Parser.Base")
	case base == Unstated:
		return 0, 0, at.errorf("pairs may count from 0 or from 1 unless there is one for every row; set Parser.Base")
	case int(plain[0].row) == n && int(plain[0].col) == len(plain)-1 && r.first.opener == 0 && r.first.kind == numbersRow:
		return 0, 0, at.errorf("%d %d may be a queen, or the size and the number of queens; remove it, or put the pairs in brackets", n, len(plain)-1)
	}
	return n, base, nil
}

// addCSPLib adds CSPLib's lists, each of which counts in its own way.
func (r *reading) addCSPLib(b *board.Board, pairs []pair) error {
	numDiags := 0
	for _, p := range pairs { // diagonals come before queens
		if p.role != diagsRole {
			continue
		}
		if int(p.row) > 2*b.N-2 || p.col > 1 {
			return r.locate(p).errorf("[%d, %d] is no diagonal; write a number from 0 to %d, and then 0 or 1", p.row, p.col, 2*b.N-2)
		}
		dir := board.Direction(p.col)
		b.BlockDiagonal(dir, b.CSPLibNumber(dir, int(p.row)))
		numDiags++
	}
	if r.numDiags.n != Unstated && r.numDiags.n != numDiags && r.hasCSPLib() {
		return r.numDiags.errorf("numdiags is %d, but diags has %d pairs; correct one of them", r.numDiags.n, numDiags)
	}
	for _, p := range pairs {
		if p.role == diagsRole {
			continue
		}
		name, base, mark := "init", 0, b.Place
		if p.role == blocksRole {
			name, base, mark = "blocks", 1, b.Block
		}
		s := board.Square{Row: int(p.row) - base, Col: int(p.col) - base}
		if b.Check(s) != nil {
			return r.locate(p).errorf("[%d, %d] is off the board; in %s, write numbers from %d to %d", p.row, p.col, name, base, b.N-1+base)
		}
		if mark(s) != nil {
			return r.locate(p).errorf("[%d, %d] in %s puts a queen on a blocked square; remove one of them", p.row, p.col, name)
		}
	}
	return nil
}
