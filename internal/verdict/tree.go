package verdict

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A node is a position that a search has visited: that of its parent, and one more queen. The tree
// has the sound positions, and as leaves those with a first attack.
type node struct {
	parent, child, sibling *node

	line int   // at which she was placed
	step int32 // the same
	left int32 // when the search last left it, counted in the positions that it has left

	row, col, depth uint8

	isShown    bool // a line has it, so that it is not only implied
	isAttacked bool

	// These say what the search did with a queen who is attacked.
	isTried, isTriedOnFullBoard, isBuiltOn bool
}

func (n *node) queen() board.Square { return board.Square{Row: int(n.row), Col: int(n.col)} }

// childOn returns the child whose queen is on a square, which it adds if there is none.
func (n *node) childOn(q board.Square) (_ *node, isNew bool) {
	for c := n.child; c != nil; c = c.sibling {
		if c.queen() == q {
			return c, false
		}
	}
	n.child = &node{parent: n, sibling: n.child, row: uint8(q.Row), col: uint8(q.Col), depth: n.depth + 1}
	return n.child, true
}

// finding returns a finding about the position.
func (n *node) finding() Finding {
	f := Finding{Step: int(n.step), Line: n.line, Square: n.queen()}
	for ; n.parent != nil; n = n.parent {
		f.Queens = append(f.Queens, n.queen())
	}
	slices.Reverse(f.Queens)
	return f
}

// deepest returns the deepest position from a node down that is sound, is shown, and adds only
// queens that pass a test, or else nil. Of several, it is the one that was left last.
func (n *node) deepest(isWanted func(board.Square) bool) (best *node) {
	if n.isShown {
		best = n
	}
	for c := n.child; c != nil; c = c.sibling {
		if c.isAttacked || !isWanted(c.queen()) {
			continue
		}
		if other := c.deepest(isWanted); best == nil || other != nil && other.isBeyond(best) {
			best = other
		}
	}
	return best
}

func (n *node) isBeyond(other *node) bool {
	if n.depth == other.depth {
		return n.left > other.left
	}
	return n.depth > other.depth
}
