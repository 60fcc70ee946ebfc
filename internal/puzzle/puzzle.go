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
// Each open row and column needs exactly one queen. A free square is called a cell.
//
// Before any complete search, bounds.go tries its quick proofs that there is no solution.
// Then there are six searches:
//
//	search    what it is for              when it runs                  without it, these would suffer
//	swaps     a local search, which can   first in Solve, and then in   large, loose boards, which it
//	          prove nothing               turns; all of Random          fills in linear time
//	compact   a complete search in bit    up to 127 open rows; counts;  CSPLib's blocked boards, and
//	          sets, which looks ahead     the last cells of guided      whatever is small and tight
//	wide      a complete search in        in Solve, for more open rows  boards too large to list their
//	          linear memory               than that                     cells
//	guided    a complete search with a    in turns with compact or      large, sparse boards, and those
//	          relaxation at each node     wide, if cells are listed     that have too many choices to try
//	chooser   a search that chooses the   in turns with guided, up to   boards whose diagonals are scarce,
//	          diagonals first             64 open rows; before a count  and the first solutions from n = 30
//	in order  a listing that enters only  in All, where the frontier    listings of over 64 rows, or of
//	          branches with a solution    can't run or is slower        over 32 with many open
//
// The first five take turns in solve.go and team.go until one ends; choose.go explains the fifth. The last
// is in decider.go, which lets compact, guided and chooser decide each branch that a listing isn't sure of. Turns
// are measured in steps and the random numbers are seeded, so a board gets the same answer on
// every processor. Only that of Random must stay the same from release to release.
package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// A Puzzle is what is left to do on one board. It serves one search.
type Puzzle struct {
	*halt.Watch
	board *board.Board

	rows, cols []int32      // the open ones, in order
	barred     *board.Lines // the lines of given queens, and the diagonals that are wholly blocked
	hasBlocks  bool         // other squares are blocked too
	blocks     board.Bits   // by row and column, if the board is small enough

	isListed bool // whether listCells has been tried
	listed   problem
}

// ErrNoSolution reports that a board is proved to have none.
var ErrNoSolution = errors.New("no solution")

// maxBitmap is the largest board whose blocked squares are copied to a bitmap.
const maxBitmap = 4096

// New returns the puzzle that b poses. It fails with ErrNoSolution if two queens attack each other,
// with limit.ErrSize if more than maxOpen rows have no queen, or with the watch's error.
func New(watch *halt.Watch, b *board.Board, maxOpen int) (*Puzzle, error) {
	p := &Puzzle{Watch: watch, board: b, barred: board.NewLines(b.N)}
	queens := halt.Each(watch, b.Queens.All())
	for q := range queens {
		if p.barred.Cross(q) {
			conflict := fmt.Errorf("%w: %w", ErrNoSolution, b.AttackOn(q, queens))
			return nil, cmp.Or(p.Err, conflict)
		}
		p.barred.Add(q)
	}
	open := b.N - b.Queens.Len()
	if open > maxOpen && !p.CancelledNow() {
		return nil, fmt.Errorf("%w: %d rows have no queen, want at most %d", limit.ErrSize, open, maxOpen)
	}
	p.hasBlocks = b.AddWholeDiagonals(watch, p.barred)
	if p.hasBlocks && b.N <= maxBitmap {
		p.blocks = board.NewBits(b.N * b.N)
		for s := range b.BlockedUntil(watch) {
			p.blocks.Add(s.Row*b.N + s.Col)
		}
	}
	if p.CancelledNow() {
		return nil, p.Err
	}
	p.rows, p.cols = make([]int32, 0, open), make([]int32, 0, open)
	for i := 0; i < b.N && !p.CancelledAfter(1); i++ {
		if !p.barred.Rows.Has(i) {
			p.rows = append(p.rows, int32(i))
		}
		if !p.barred.Cols.Has(i) {
			p.cols = append(p.cols, int32(i))
		}
	}
	return p, p.Err
}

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

// Random returns a solution of the free n×n board, which must have one.
func Random(n int, src *rand.PCG) []int {
	p, _ := New(new(halt.Watch), &board.Board{N: n}, n) // no queens and no deadline, so no error
	local := newSwapper(p, src)
	local.run(math.MaxInt)
	pos, _ := p.position(local.cols)
	return pos
}

// Count returns the number of solutions, unless that takes more than budget
// steps of some ten nanoseconds. There must be at most 64 open rows.
func (p *Puzzle) Count(budget int64) (count uint64, finished bool, err error) {
	if !p.listCells() {
		return 0, true, p.Err
	}
	c, start := new(compact).reset(p.Watch, p.listed), p.Steps
	c.keepGoing = func(int) bool { return p.Steps-start < budget }
	finished = c.search(0, func() bool {
		count++
		return true
	})
	return count, finished, p.Err
}

// listCells sets p.listed, and reports whether it could. It fails if the free squares
// are too many to keep or to look for, and if it is cancelled.
func (p *Puzzle) listCells() bool {
	const maxCells, maxOpen = 1 << 20, 1 << 13
	if p.isListed || len(p.rows) > maxOpen {
		return p.listed.numbering != nil
	}
	p.isListed = true
	var cells []cell
	for _, row := range p.rows {
		for _, col := range p.cols {
			if p.isFree(p.barred, row, col) {
				cells = append(cells, offsetsOf(row, col))
			}
		}
		if p.CancelledAfter(len(p.cols)) || len(cells) > maxCells {
			return false
		}
	}
	p.listed = newProblem(cells, len(p.rows))
	return true
}

// isFree reports whether a square of an open row and an open column is neither
// blocked nor on one of the diagonals of taken.
func (p *Puzzle) isFree(taken *board.Lines, row, col int32) bool {
	s := square(row, col)
	if p.blocks != nil {
		return !p.isInBitmap(row, col) && !taken.OnDiagonal(s)
	}
	return !taken.OnDiagonal(s) && (!p.hasBlocks || !p.board.IsBlocked(s))
}

// isInBitmap reports whether p.blocks has a square. It is short enough to be inlined,
// so loops over boards that are mostly blocked ask it before they call isFree.
func (p *Puzzle) isInBitmap(row, col int32) bool {
	return p.blocks != nil && p.blocks.Has(int(row)*p.board.N+int(col))
}

// barredDiagonals returns a copy of the barred diagonals for a search to add to.
func (p *Puzzle) barredDiagonals() *board.Lines {
	return &board.Lines{N: p.board.N, Falling: slices.Clone(p.barred.Falling), Rising: slices.Clone(p.barred.Rising)}
}

// position returns the given queens together with a column for each open row.
func (p *Puzzle) position(cols []int32) ([]int, error) {
	pos := make([]int, p.board.N)
	for q := range halt.Each(p.Watch, p.board.Queens.All()) {
		pos[q.Row] = q.Col
	}
	for i := 0; i < len(p.rows) && !p.CancelledAfter(1); i++ {
		pos[p.rows[i]] = int(cols[i])
	}
	if p.Err != nil {
		return nil, p.Err
	}
	return pos, nil
}

func square(row, col int32) board.Square { return board.Square{Row: int(row), Col: int(col)} }
