package puzzle

import "math"

// A table has every set of one slope that a solution may have. It knows what no relaxation does: that
// diagonals are whole. One that is in all the sets that are left needs a queen, and one that is in none gets none.
type table struct {
	dir  int       // or noTable
	sets []lineSet // like a node's cells, those that are ruled out lie behind these
}

// noTable is no slope, and so is the direction of the zero table.
const noTable = rows

// consult drops the sets that don't suit the node, notes the diagonals that are needed, and strikes
// out the cells that no set has. It reports whether there were any. The node's lines must be up to date.
func (n *node) consult() bool {
	dir, sets := n.table.dir, n.table.sets
	if dir == noTable {
		return false
	}
	var taken, free, inAny lineSet
	for _, q := range n.queens {
		taken.add(n.offsets[q[dir]])
	}
	for _, line := range n.lines[dir] {
		free.add(n.offsets[line])
	}
	inAll, numLeft := lineSet{math.MaxUint64, math.MaxUint64}, 0
	for i, s := range sets {
		if s.without(free) == taken {
			inAny, inAll = inAny.or(s), inAll.and(s)
			sets[numLeft], sets[i] = s, sets[numLeft]
			numLeft++
		}
	}
	n.table.sets = sets[:numLeft]
	n.Charge(len(sets)/4 + n.open)
	for _, line := range n.lines[dir] {
		n.isNeeded[line] = inAll.has(n.offsets[line])
	}
	return n.strike(func(c *cell) bool { return !inAny.has(n.offsets[c[dir]]) })
}
