package picture

import (
	"math/bits"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A node is a position that a search has visited.
type node struct {
	start     *board.Board
	parent    *node
	queen     board.Square // that it adds to its parent
	depth     int          // the number of queens that the search has placed
	children  []*node
	visit     int  // its number in the order of the search, from 1
	solution  int  // its number among the solutions, or 0
	isRepeat  bool // that solution had been reached before
	isPlaced  bool // a step placed its queen, so all that was tried from it is known
	isOpen    bool // the search was cut off before it left this node
	hasAttack bool
}

func (n *node) newChild(q board.Square, visit int) *node {
	child := &node{start: n.start, parent: n, queen: q, depth: n.depth + 1, visit: visit}
	_, isAttacked := child.attacker()
	child.hasAttack = n.hasAttack || isAttacked
	n.children = append(n.children, child)
	return child
}

// transpose transposes a node of an empty board, and all below it.
func (n *node) transpose() {
	n.queen = n.queen.Transposed()
	for _, child := range n.children {
		child.transpose()
	}
}

// queens returns the squares on which the search has put a queen, in that order.
func (n *node) queens() []board.Square {
	queens := make([]board.Square, n.depth)
	for ; n.parent != nil; n = n.parent {
		queens[n.depth-1] = n.queen
	}
	return queens
}

// allQueens yields the given queens, and then those of the search from the latest.
func (n *node) allQueens(yield func(board.Square) bool) {
	for q := range n.start.Queens.All() {
		if !yield(q) {
			return
		}
	}
	for n.parent != nil && yield(n.queen) {
		n = n.parent
	}
}

// board returns the whole board, with its given queens.
func (n *node) board() *board.Board {
	b := *n.start
	b.Queens.Grow(b.N)
	for _, q := range n.queens() {
		b.Queens.Add(q)
	}
	return &b
}

// attacker returns the highest queen that attacks the node's own, if any does.
func (n *node) attacker() (highest board.Square, ok bool) {
	for q := range n.allQueens {
		if q != n.queen && q.Attacks(n.queen) && (!ok || q.Row < highest.Row) {
			highest, ok = q, true
		}
	}
	return highest, ok
}

// isGiven reports whether the node's queen was on the board before the search.
func (n *node) isGiven() bool { return n.parent != nil && n.start.Queens.Has(n.queen) }

// candidates returns the squares that the search goes on to try from a node, after so many.
// If it was cut off, those that it never got to are taken to be the safe ones of the same row.
func (n *node) candidates(numTried int) (squares []board.Square) {
	for _, child := range n.children[numTried:min(numTried+n.start.N, len(n.children))] {
		if !child.isGiven() && !slices.Contains(squares, child.queen) {
			squares = append(squares, child.queen)
		}
	}
	if isNearEnd := numTried+n.start.N >= len(n.children); n.isOpen && isNearEnd {
		squares = append(squares, n.untried()...)
	}
	return squares
}

// untried returns the safe squares that the search left out of the row that it tried last.
func (n *node) untried() (squares []board.Square) {
	if len(n.children) == 0 {
		return nil
	}
	row := n.rowTried()
	cols := n.safeCols(row)
	for _, child := range n.children {
		if child.queen.Row == row {
			cols &^= 1 << child.queen.Col
		}
	}
	for ; cols != 0; cols &= cols - 1 {
		squares = append(squares, board.Square{Row: row, Col: bits.TrailingZeros64(cols)})
	}
	return squares
}

// rowTried returns the row of the last child's queen.
func (n *node) rowTried() int { return n.children[len(n.children)-1].queen.Row }

// safeCols returns the set of the columns in which a row can take a queen.
func (n *node) safeCols(row int) uint64 {
	cols := ^uint64(0) >> (64 - n.start.N)
	for q := range n.allQueens {
		if q.Row == row {
			return 0
		}
		cols &^= q.AttackedCols(row)
	}
	if !n.start.HasBlocks() {
		return cols
	}
	for col := range n.start.N {
		if n.start.IsBlocked(board.Square{Row: row, Col: col}) {
			cols &^= 1 << col
		}
	}
	return cols
}

// noRow stands for none.
const noRow = -1

// deadRow returns the first empty row that has no safe square, if the search goes no further.
func (n *node) deadRow() int {
	if len(n.children) > 0 {
		return noRow
	}
	var filled uint64
	for q := range n.allQueens {
		filled |= 1 << q.Row
	}
	for row := range n.start.N {
		if filled>>row&1 == 0 && n.safeCols(row) == 0 {
			return row
		}
	}
	return noRow
}

// isDeadEnd reports whether the search goes no further before the board is full, and could reach no solution if it did.
func (n *node) isDeadEnd() bool {
	return len(n.children) == 0 && !n.isFull() && (n.hasAttack || n.deadRow() != noRow)
}

// isNoSolution reports whether the board has all its queens, but two of them attack each other.
func (n *node) isNoSolution() bool { return n.isFull() && n.hasAttack }

func (n *node) isFull() bool { return n.depth == n.start.N }
