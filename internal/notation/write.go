// Package notation writes boards as text. Package reader reads all of it back.
package notation

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// Write writes a text that the reader reads back as b, unless b has no rows.
func Write(w *strings.Builder, b *board.Board) {
	switch {
	case b.N <= limit.Grid:
		writeGrid(w, b)
	case isPermutation(b):
		writeList(w, b)
	default:
		writeCSPLib(w, b.Whole())
	}
}

// Marks returns the mark of each square in reading order: Q, x or a dot. Where
// the reader would take x for an empty square, it is #.
func Marks(b *board.Board) []byte {
	marks := slices.Repeat([]byte{'.'}, b.N*b.N)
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

func writeGrid(w *strings.Builder, b *board.Board) {
	w.Grow(2 * b.N * b.N)
	for i, mark := range Marks(b) {
		w.WriteByte(mark)
		if (i+1)%b.N == 0 {
			w.WriteByte('\n')
		} else {
			w.WriteByte(' ')
		}
	}
}

// isPermutation reports whether b is nothing but a queen in each row and column.
func isPermutation(b *board.Board) bool {
	if b.HasBlocks() || b.Queens.Len() != b.N {
		return false
	}
	row, cols := 0, board.NewBits(b.N)
	for q := range b.Queens.All() {
		if q.Row != row || cols.Has(q.Col) {
			return false
		}
		cols.Add(q.Col)
		row++
	}
	return true
}

func writeList(w *strings.Builder, b *board.Board) {
	var buf [20]byte
	before := byte('[')
	for q := range b.Queens.All() {
		w.Write(strconv.AppendInt(append(buf[:0], before), int64(q.Col), 10))
		before = ' '
	}
	w.WriteString("]\n")
}

func writeCSPLib(w *strings.Builder, b *board.Board) {
	fmt.Fprintf(w, "letting n = %d\n", b.N)
	write := func(name string, pairs iter.Seq2[int, int]) {
		fmt.Fprintf(w, "letting %s = [", name)
		before := ""
		for x, y := range pairs {
			fmt.Fprintf(w, "%s[%d,%d]", before, x, y)
			before = ", "
		}
		w.WriteString("]\n")
	}
	squares := func(set *board.Set, base int) iter.Seq2[int, int] {
		return func(yield func(int, int) bool) {
			for s := range set.All() {
				if !yield(s.Row+base, s.Col+base) {
					return
				}
			}
		}
	}
	write("init", squares(&b.Queens, 0))
	if b.Blocks.Len() > 0 {
		write("blocks", squares(&b.Blocks, 1))
	}
	if count := b.NumDiagonals(); count > 0 {
		fmt.Fprintf(w, "letting numdiags = %d\n", count)
		write("diags", func(yield func(int, int) bool) {
			for _, dir := range []board.Direction{board.Falling, board.Rising} {
				for _, k := range csplibNumbers(b, dir) {
					if !yield(k, int(dir)) {
						return
					}
				}
			}
		})
	}
}

// csplibNumbers returns, in order, CSPLib's numbers for the blocked diagonals of one direction.
func csplibNumbers(b *board.Board, wanted board.Direction) (numbers []int) {
	for dir, k := range b.BlockedDiagonals() {
		if dir == wanted {
			numbers = append(numbers, b.CSPLibNumber(dir, k))
		}
	}
	slices.Sort(numbers)
	return numbers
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
