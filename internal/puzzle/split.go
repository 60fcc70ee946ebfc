package puzzle

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/engine"
)

// Scheme names the way in which Split cuts a search into units. Saved counts refer
// to units by number, so a change to what any unit counts needs a new name.
//
// The open rows are taken in order of their number of free squares, and then from the
// top. A piece is one way to put queens in the first of them, with as many rows as
// give minPieces or more. Pieces are in order of their columns, and a unit is a piece,
// numbered by [engine.Order].
const Scheme = "search-1"

const minPieces = 512

// A Plan divides the search for a puzzle's solutions into independent units.
// It is safe for concurrent use.
type Plan struct {
	board  *board.Board
	pieces [][]board.Square
	order  engine.Order
}

// Split returns the plan for the puzzle, which must have at most 64 open rows.
func (p *Puzzle) Split() *Plan {
	free := make([][]board.Square, len(p.rows))
	for i, row := range p.rows {
		for _, col := range p.cols {
			if p.isFree(p.barred, row, col) {
				free[i] = append(free[i], square(row, col))
			}
		}
	}
	slices.SortStableFunc(free, func(a, b []board.Square) int { return cmp.Compare(len(a), len(b)) })
	pieces := [][]board.Square{nil}
	for ; len(free) > 0 && len(pieces) < minPieces; free = free[1:] {
		var longer [][]board.Square
		for _, piece := range pieces {
			for _, s := range free[0] {
				if !slices.ContainsFunc(piece, func(q board.Square) bool { return board.SharedLine(q, s) != "" }) {
					longer = append(longer, append(slices.Clip(piece), s))
				}
			}
		}
		pieces = longer
	}
	return &Plan{p.board, pieces, engine.NewOrder(len(pieces))}
}

// Units returns the number of units, which may be 0. They are numbered from 0.
func (p *Plan) Units() int { return p.order.Units() }

// Count returns the number of a unit's solutions. The error is ctx's.
func (p *Plan) Count(ctx context.Context, unit int) (uint64, error) {
	b := *p.board
	for _, q := range p.pieces[p.order.Piece(unit)] {
		b.Queens.Add(q)
	}
	rest, err := New(ctx, &b, math.MaxInt)
	if err != nil {
		return 0, err
	}
	count, _, err := rest.Count(math.MaxInt64)
	return count, err
}

// Nodes estimates the size of the tree of a search that always takes the row with the
// fewest free squares, for a board that has a mask of allowed columns for each row.
//
// It is Knuth's estimate, from seeded random descents. Its result chooses the scheme
// of a puzzle's records, so it must not change.
func Nodes(allowed []uint64) float64 {
	const descents = 256
	src, total := rand.NewPCG(1, 2), 0.0
	for range descents {
		free, open, nodes := slices.Clone(allowed), uint64(1)<<len(allowed)-1, 1.0
		for open != 0 && nodes > 0 {
			row := bits.TrailingZeros64(open)
			for rest := open; rest != 0; rest &= rest - 1 {
				if other := bits.TrailingZeros64(rest); bits.OnesCount64(free[other]) < bits.OnesCount64(free[row]) {
					row = other
				}
			}
			choices := bits.OnesCount64(free[row])
			nodes = float64(nodes * float64(choices)) // the conversion prevents a fused operation
			total += nodes
			cols := free[row]
			for range src.Uint64() % uint64(max(choices, 1)) {
				cols &= cols - 1
			}
			queen := cols & -cols
			for other := range free {
				apart := max(other-row, row-other)
				free[other] &^= queen | queen<<apart | queen>>apart
			}
			open &^= 1 << row
		}
	}
	return total / descents
}
