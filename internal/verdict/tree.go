package verdict

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A tree has the sound positions that a search has visited, and as leaves those with a first attack.
type tree struct{ nodes []node }

// An index is that of a node. The root is nobody's child or sibling, so there its index stands for none.
type index int32

const root index = 0

// mostNodes bounds the memory that an endless search can take. The whole search for n = 14 has fewer.
const mostNodes = 1 << 25

// A node is a position: that of its parent, and one more queen.
type node struct {
	step, line int // at which she was placed
	left       int // when the search last left it, counted in the positions that it has left

	parent, child, sibling index
	row, col, depth        uint8

	isShown    bool // a line has it, so that it is not only implied
	isAttacked bool

	// These say what the search did with a queen who is attacked.
	isTried, isTriedOnFullBoard, isBuiltOn bool
}

func newTree() tree { return tree{[]node{{isShown: true}}} }

func (n *node) queen() board.Square { return board.Square{Row: int(n.row), Col: int(n.col)} }

// childOn returns the child of a node whose queen is on a square, which it adds if there is none.
func (t *tree) childOn(parent index, q board.Square) index {
	p := t.nodes[parent]
	for i := p.child; i != root; i = t.nodes[i].sibling {
		if t.nodes[i].queen() == q {
			return i
		}
	}
	t.nodes[parent].child = index(len(t.nodes))
	t.nodes = append(t.nodes, node{parent: parent, sibling: p.child, row: uint8(q.Row), col: uint8(q.Col), depth: p.depth + 1})
	return t.nodes[parent].child
}

// queensOf returns the queens of a node, in the order in which they were placed.
func (t *tree) queensOf(i index) (queens []board.Square) {
	for ; i != root; i = t.nodes[i].parent {
		queens = append(queens, t.nodes[i].queen())
	}
	slices.Reverse(queens)
	return queens
}

// deepest returns the deepest position from a node down that is sound, is shown, and adds only
// queens that pass a test. Of several, it is the one that was left last. With none, it is the root.
func (t *tree) deepest(from index, isWanted func(board.Square) bool) index {
	best := root
	if t.nodes[from].isShown {
		best = from
	}
	for i := t.nodes[from].child; i != root; i = t.nodes[i].sibling {
		if t.nodes[i].isAttacked || !isWanted(t.nodes[i].queen()) {
			continue
		}
		if other := t.deepest(i, isWanted); t.nodes[other].isBeyond(&t.nodes[best]) {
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
