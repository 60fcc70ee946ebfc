package board

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/go-nqueen/nqueen/internal/fault"
)

// ErrNotSolution is what the errors of Validate and Attack match.
var ErrNotSolution = errors.New("not a solution")

// Validate returns nil if the queens are a solution. Otherwise the error names two
// that attack each other or, if none do, a row without a queen.
func (b *Board) Validate() error {
	if b.isSmallSolution() {
		return nil
	}
	if err := b.Attack(b.Queens.Len(), b.Queens.All()); err != nil {
		return err
	}
	if b.Queens.Len() == b.N {
		return nil
	}
	row := 0
	for q := range b.Queens.All() {
		if q.Row > row {
			break
		}
		row++
	}
	name := fmt.Sprint("row ", row+int(b.Naming))
	if b.Naming == Algebraic {
		name = fmt.Sprint("rank ", b.N-row)
	}
	return fault.OfKind(ErrNotSolution, fmt.Errorf("%s has no queen; the board has %d of %d", name, b.Queens.Len(), b.N))
}

// isSmallSolution reports whether the queens are a solution whose diagonals fit a word. It allocates nothing.
func (b *Board) isSmallSolution() bool {
	const mostRows = 32
	if b.N > mostRows || b.Queens.Len() != b.N {
		return false
	}
	var rows, cols, falling, rising uint64
	for q := range b.Queens.All() {
		rows |= 1 << q.Row
		cols |= 1 << q.Col
		falling |= 1 << b.Diagonal(Falling, q)
		rising |= 1 << b.Diagonal(Rising, q)
	}
	return min(bits.OnesCount64(rows), bits.OnesCount64(cols), bits.OnesCount64(falling), bits.OnesCount64(rising)) == b.N
}

// Attacker returns the first of queens that attacks q, and names their line. That is "" if there is none.
func Attacker(q Square, queens iter.Seq[Square]) (_ Square, line string) {
	for other := range queens {
		for i, id := range LinesThrough(other) {
			if id == LinesThrough(q)[i] && other != q {
				return other, [...]string{"row", "column", "diagonal", "diagonal"}[i]
			}
		}
	}
	return Square{}, ""
}

// Attack returns an error that names the first of count queens to be attacked by
// an earlier one, and that one. It returns nil if no queens attack each other.
func (b *Board) Attack(count int, queens iter.Seq[Square]) error {
	taken := b.newLineSet(count)
	for q := range queens {
		if taken.Cross(q) {
			return fault.OfKind(ErrNotSolution, b.AttackOn(q, queens))
		}
		taken.Add(q)
	}
	return nil
}

// AttackOn returns an error that names q and her attacker.
func (b *Board) AttackOn(q Square, queens iter.Seq[Square]) error {
	other, line := Attacker(q, queens)
	return fmt.Errorf("queens %s and %s attack each other along a %s", b.Name(other), b.Name(q), line)
}

// Clashing returns the queens that share a line with another. They are those on the lines of
// a queen that an earlier one attacks.
func (b *Board) Clashing() *Set {
	taken, ofAttacked, set := b.newLineSet(b.Queens.Len()), b.newLineSet(b.Queens.Len()), new(Set)
	for q := range b.Queens.All() {
		if taken.Cross(q) {
			ofAttacked.Add(q)
		}
		taken.Add(q)
	}
	for q := range b.Queens.All() {
		if ofAttacked.Cross(q) {
			set.Add(q)
		}
	}
	return set
}

// Safe yields in reading order the squares that are not blocked, and that no queen
// has or attacks. It works on a copy, since yield may change the board.
func (b Board) Safe(yield func(Square) bool) {
	taken := b.newLineSet(b.Queens.Len())
	rows, cols := make([]int, 0, b.Queens.Len()+2), make([]int, 0, b.Queens.Len()+2) // with room for lacking
	for q := range b.Queens.All() {
		taken.Add(q)
		rows, cols = append(rows, q.Row), append(cols, q.Col)
	}
	openCols := lacking(cols, b.N)
	for row := range lacking(rows, b.N) {
		for col := range openCols {
			s := Square{row, col}
			isSafe := !taken.Cross(s) && !b.IsBlocked(s)
			if isSafe && !yield(s) {
				return
			}
		}
	}
}

// lacking yields in order the numbers below n that a list lacks, in a time that follows their count.
func lacking(list []int, n int) iter.Seq[int] {
	var gaps [][2]int
	list = append(list, -1, n)
	slices.Sort(list)
	for i, end := range list[1:] {
		if list[i]+1 < end {
			gaps = append(gaps, [2]int{list[i] + 1, end})
		}
	}
	return func(yield func(int) bool) {
		for _, gap := range gaps {
			for i := gap[0]; i < gap[1]; i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}

// Conflicts yields each pair of queens on one line, in reading order of the first and
// then of the second. Yield may change the board here too.
func (b *Board) Conflicts(yield func(Square, Square) bool) {
	clashing, later := b.Clashing(), map[LineID][]Square{}
	for q := range clashing.All() {
		for _, id := range LinesThrough(q) {
			later[id] = append(later[id], q)
		}
	}
	var others []Square
	for q := range clashing.All() {
		others = others[:0]
		for _, id := range LinesThrough(q) {
			later[id] = later[id][1:] // the first was q
			others = append(others, later[id]...)
		}
		slices.SortFunc(others, compare)
		for _, other := range others {
			if !yield(q, other) {
				return
			}
		}
	}
}
