// Package notation writes boards as text. Package reader reads all of it back.
package notation

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// Write writes a text that the reader reads back as b, unless b has no rows.
func Write(w *strings.Builder, b *board.Board) {
	if b.N <= limit.Grid {
		grid := bytes.Repeat([]byte{' '}, 2*b.N*b.N)
		for i, mark := range Marks(b) {
			grid[2*i] = mark
		}
		for row := range b.N {
			grid[2*b.N*(row+1)-1] = '\n'
		}
		w.Write(grid)
		return
	}
	if b.Queens.Len() == b.N { // so that a position takes no more memory than the queens
		if pos, ok := b.Position(); ok && IsList(pos) {
			w.Grow(b.N * (len(strconv.Itoa(b.N)) + 1))
			_, _ = WriteList(w, nil, pos, 0, ' ') // a Builder never fails
			return
		}
	}
	writeCSPLib(w, b.Whole())
}

// Marks returns the mark of each square in reading order: Q, x or a dot. Where
// the reader would take x for an empty square, it is #.
func Marks(b *board.Board) []byte {
	marks := bytes.Repeat([]byte{'.'}, b.N*b.N)
	for q := range b.Queens.All() {
		marks[q.Row*b.N+q.Col] = 'Q'
	}
	if !b.HasBlocks() {
		return marks
	}
	blocked, mark := slices.Collect(b.Blocked()), byte('x')
	if b.Queens.Len() > 0 && b.Queens.Len()+len(blocked) == len(marks) {
		mark = '#'
	}
	for _, s := range blocked {
		marks[s.Row*b.N+s.Col] = mark
	}
	return marks
}

// IsList reports whether a position has each column once, and so reads back from a list whatever its base.
func IsList(pos []int) bool {
	isUsed := board.NewBits(len(pos))
	for _, col := range pos {
		if col < 0 || isUsed.Has(col) {
			return false
		}
		isUsed.Add(col)
	}
	return true
}

// AppendList appends a line with a position in brackets, whose columns count from base.
func AppendList(text []byte, pos []int, base int, separator byte) []byte {
	return append(appendColumns(append(text, '['), pos, base, separator), "]\n"...)
}

// WriteList writes the line of AppendList, a piece at a time. It uses a buffer, and returns it for the next call.
func WriteList(w io.Writer, buffer []byte, pos []int, base int, separator byte) ([]byte, error) {
	const piece = 1 << 12
	buffer = append(buffer[:0], '[')
	for ; len(pos) > piece; pos, buffer = pos[piece:], buffer[:0] {
		buffer = append(appendColumns(buffer, pos[:piece], base, separator), separator)
		if _, err := w.Write(buffer); err != nil {
			return buffer, err
		}
	}
	buffer = append(appendColumns(buffer, pos, base, separator), "]\n"...)
	_, err := w.Write(buffer)
	return buffer, err
}

func appendColumns(text []byte, cols []int, base int, separator byte) []byte {
	for i, col := range cols {
		if i > 0 {
			text = append(text, separator)
		}
		text = strconv.AppendInt(text, int64(col+base), 10)
	}
	return text
}

func writeCSPLib(w *strings.Builder, b *board.Board) {
	write := func(name, pair string, pairs *board.Set, base int) {
		fmt.Fprintf(w, "letting %s = [", name)
		before := ""
		for s := range pairs.All() {
			fmt.Fprintf(w, before+pair, s.Row+base, s.Col+base)
			before = ", "
		}
		w.WriteString("]\n")
	}
	fmt.Fprintf(w, "letting n = %d\n", b.N)
	write("init", "[%d,%d]", &b.Queens, 0)
	if b.Blocks.Len() > 0 {
		write("blocks", "[%d,%d]", &b.Blocks, 1)
	}
	var diagonals board.Set // in order of their direction, and then of CSPLib's number
	for dir, k := range b.BlockedDiagonals {
		diagonals.Add(board.Square{Row: int(dir), Col: b.CSPLibNumber(dir, k)})
	}
	if diagonals.Len() > 0 {
		fmt.Fprintf(w, "letting numdiags = %d\n", diagonals.Len())
		write("diags", "[%[2]d,%[1]d]", &diagonals, 0)
	}
}

// Matrix returns the coordinates of every square of an n×n board.
func Matrix(n int) string {
	var w strings.Builder
	for row := range n {
		for col := range n {
			w.WriteString(board.Square{Row: row, Col: col}.String())
		}
		w.WriteByte('\n')
	}
	return w.String()
}

// Counted returns a number with its noun, in the plural unless it is 1.
func Counted(count int, noun string) string {
	switch {
	case count == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
