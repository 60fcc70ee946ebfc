// Package puzzle completes boards that have given queens and blocked squares.
//
// The given queens are first taken out of the problem. What remains is to match
// the open rows with the open columns, on free squares, with no diagonal twice:
//
//	. Q . . . .              columns 0 2 3 5
//	. . . . . .        row 1         - - . x
//	. . . . . x   →    row 2         . . - x     - attacked
//	…                  …
//
// Each open row and column, a line, needs exactly one queen. Three methods then
// work together:
//
//   - swaps.go is a local search. It fills large, loose boards in linear time,
//     but can never show that there is no solution.
//   - bounds.go has quick proofs that there is none, of kinds that backtracking
//     would take exponential time to find.
//   - A complete search branches on the line with the fewest free squares.
//     compact.go is the fast one, with bit sets over the free squares; wide.go
//     takes any size, in linear memory.
//
// The complete search gives the local search a turn now and then, and whichever
// ends first decides. Turns are measured in steps and the random numbers are
// seeded, so a board always gets the same answer.
package puzzle

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/preempt"
)

// A Puzzle is what is left to do on one board. It serves one search.
type Puzzle struct {
	ctx   context.Context
	board *board.Board

	rows, cols []int32      // the open ones, in order
	barred     *board.Lines // the lines of given queens, and blocked diagonals
	blocks     board.Bits   // by row and column, if the board is small enough
	work       int          // steps since the context was last consulted
	err        error        // the context's, once seen
}

// A ConflictError says that two given queens attack each other.
type ConflictError struct{ error }

// maxBitmap is the largest board whose blocked squares are copied to a bitmap.
const maxBitmap = 4096

// New returns the puzzle that b poses. It fails with a ConflictError, with
// board.ErrSize if more than maxOpen rows have no queen, or with ctx's error.
func New(ctx context.Context, b *board.Board, maxOpen int) (*Puzzle, error) {
	b = b.Whole()
	p := &Puzzle{ctx: ctx, board: b, barred: board.NewLines(b.N), err: ctx.Err()}
	for q := range b.Queens.All() {
		if p.cancelled(1) {
			return nil, p.err
		}
		if p.barred.Cross(q) {
			return nil, ConflictError{b.AttackOn(q, b.Queens.All())}
		}
		p.barred.Add(q)
	}
	open := b.N - b.Queens.Len()
	if open > maxOpen {
		return nil, fmt.Errorf("%w: %d rows have no queen, want at most %d", board.ErrSize, open, maxOpen)
	}
	for dir, k := range b.BlockedDiagonals() {
		[2]board.Bits{board.Falling: p.barred.Falling, board.Rising: p.barred.Rising}[dir].Add(k)
	}
	if b.Blocks.Len() > 0 && b.N <= maxBitmap {
		p.blocks = board.NewBits(b.N * b.N)
		for s := range b.Blocks.All() {
			p.blocks.Add(s.Row*b.N + s.Col)
		}
	}
	p.rows, p.cols = make([]int32, 0, open), make([]int32, 0, open)
	for i := 0; i < b.N && !p.cancelled(1); i++ {
		if !p.barred.Rows.Has(i) {
			p.rows = append(p.rows, int32(i))
		}
		if !p.barred.Cols.Has(i) {
			p.cols = append(p.cols, int32(i))
		}
	}
	return p, p.err
}

// OpenRows returns the number of rows that have no queen.
func (p *Puzzle) OpenRows() int { return len(p.rows) }

// Masks returns the columns that the queen of each row may have, for a board of
// at most 64 rows.
func (p *Puzzle) Masks() []uint64 {
	masks := make([]uint64, p.board.N)
	for q := range p.board.Queens.All() {
		masks[q.Row] = 1 << q.Col
	}
	for _, row := range p.rows {
		for _, col := range p.cols {
			if p.isFree(p.barred, row, col) {
				masks[row] |= 1 << col
			}
		}
	}
	return masks
}

// Solve returns a solution, or nil if there is none.
func (p *Puzzle) Solve() ([]int, error) {
	local := newSwapper(p, rand.NewPCG(1, 2))
	if local.run(32*len(p.rows) + 1<<min(len(p.rows)/8, 16)) {
		return p.position(local.cols)
	}
	if !p.diagonalsSuffice() || !p.hasMatching() {
		return nil, p.err
	}
	var cols []int32
	keepGoing := func(steps int) bool {
		if local.run(steps) {
			cols = local.cols
		}
		return cols == nil && p.err == nil
	}
	if len(p.rows) <= maxCompact {
		c := newCompact(p, keepGoing)
		c.search(0, func() bool { cols = c.columns(); return false })
	} else if w := newWide(p, keepGoing); w.search() {
		cols = w.columns()
	}
	if cols == nil {
		return nil, p.err
	}
	return p.position(cols)
}

// Random returns a solution of the free n×n board, which must have one.
func Random(n int, src *rand.PCG) []int {
	p, _ := New(context.Background(), &board.Board{N: n}, n) // no queens and no deadline, so no error
	local := newSwapper(p, src)
	for done := false; !done; {
		done = local.run(n)
	}
	pos, _ := p.position(local.cols)
	return pos
}

// All calls yield with each solution in order, until it returns false.
// There must be at most 64 open rows.
func (p *Puzzle) All(yield func([]int) bool) error {
	if p.diagonalsSuffice() && p.hasMatching() {
		c := newCompact(p, func(steps int) bool { return !p.cancelled(steps) })
		c.inOrder(0, false, func() bool {
			pos, err := p.position(c.columns())
			return err == nil && yield(pos)
		})
	}
	return p.err
}

// Count returns the number of solutions, unless that takes more than budget
// steps of some ten nanoseconds. There must be at most 64 open rows.
func (p *Puzzle) Count(budget int64) (count uint64, finished bool, err error) {
	if !p.diagonalsSuffice() || !p.hasMatching() {
		return 0, true, p.err
	}
	c := newCompact(p, func(steps int) bool {
		budget -= int64(steps) * turnShare
		return budget > 0 && !p.cancelled(steps)
	})
	finished = c.search(0, func() bool { count++; return true })
	return count, finished, p.err
}

// isFree reports whether a square of an open row and an open column is neither
// blocked nor on one of the diagonals of taken.
func (p *Puzzle) isFree(taken *board.Lines, row, col int32) bool {
	s := square(row, col)
	switch {
	case taken.OnDiagonal(s):
		return false
	case p.blocks != nil:
		return !p.blocks.Has(s.Row*p.board.N + s.Col)
	}
	return p.board.Blocks.Len() == 0 || !p.board.Blocks.Has(s)
}

// barredDiagonals returns a copy of the barred diagonals for a search to add to.
func (p *Puzzle) barredDiagonals() *board.Lines {
	l := board.NewLines(p.board.N)
	copy(l.Falling, p.barred.Falling)
	copy(l.Rising, p.barred.Rising)
	return l
}

// position returns the given queens together with a column for each open row.
func (p *Puzzle) position(cols []int32) ([]int, error) {
	pos := make([]int, p.board.N)
	for q := range p.board.Queens.All() {
		if pos[q.Row] = q.Col; p.cancelled(1) {
			return nil, p.err
		}
	}
	for i, row := range p.rows {
		if pos[row] = int(cols[i]); p.cancelled(1) {
			return nil, p.err
		}
	}
	return pos, p.err
}

// cancelled counts steps of work, and consults the context every few thousand.
func (p *Puzzle) cancelled(steps int) bool {
	if p.work += steps; p.work >= 1<<12 {
		preempt.Point()
		p.work, p.err = 0, p.ctx.Err()
	}
	return p.err != nil
}

func square(row, col int32) board.Square { return board.Square{Row: int(row), Col: int(col)} }
