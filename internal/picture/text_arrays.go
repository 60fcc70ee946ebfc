package picture

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// besideArrays writes a board as it is filled column by column, with Tomii's arrays to its right. T is true, which means free.
func (s Style) besideArrays(out io.Writer, b *board.Board, a symbolSet) error {
	if err := limit.Check(b.N, limit.Grid); err != nil {
		return fmt.Errorf("%w, to draw the arrays", err)
	}
	if !s.IsByColumns {
		b, s.Highlight = b.Transposed(), s.Highlight.Transposed()
	}
	var left []string
	if b.N > 0 {
		left = strings.Split(strings.TrimSuffix(string(s.grid(b, a)), "\n"), "\n")
	}
	width := 0
	for _, line := range left {
		width = max(width, utf8.RuneCountInString(line))
	}
	right := s.arrayLines(b)
	left = append(left, make([]string, max(len(right)-len(left), 0))...)
	for i, line := range right {
		left[i] = fmt.Sprintf("%-*s    %s", width, left[i], line)
	}
	_, err := fmt.Fprintln(out, strings.Join(left, "\n"))
	return err
}

// arrayLines returns a line for each array. q_pos ends with the last column that has a queen.
func (s Style) arrayLines(b *board.Board) (lines []string) {
	numDiagonals := max(2*b.N-1, 0)
	for i, length := range [...]int{b.N, numDiagonals, numDiagonals} {
		a := arrays()[i]
		name, _, _ := strings.Cut(a.name, "[")
		values := slices.Repeat([]string{a.free}, length)
		for q := range b.Queens.All() {
			values[a.index(q, b.N)] = a.taken
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%-5s %s", name, strings.Join(values, " "))))
	}
	qPos := []string{"q_pos"}
	for q := range b.Transposed().Queens.All() {
		for len(qPos) <= 1+q.Row {
			qPos = append(qPos, fmt.Sprint(s.Base-1))
		}
		qPos[1+q.Row] = fmt.Sprint(s.Base + q.Col)
	}
	return append(lines, strings.Join(qPos, " "))
}
