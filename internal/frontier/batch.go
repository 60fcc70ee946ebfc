package frontier

import (
	"math/bits"
	"slices"
)

const (
	batchRows = 10   // rows expanded breadth first
	colBits   = 5    // bits of a column in a trail
	trailRows = 5    // rows in a trail, which leaves six bits for a root's number
	maxRoots  = 64   // roots in a batch
	fewNodes  = 1024 // a batch with fewer nodes than this leaves lanes idle
	lanes     = 16   // in the widest vector
)

// A batch is a few subtrees that are expanded together.
type batch struct {
	kernel     kernel
	level      level                       // the roots, until solve is called
	next       level                       // where its children go
	paths      [][laneBits - batchRows]int // by root: the queens above it
	extraRoots int                         // how many roots to wait for after the first
	keys       []uint64
}

// A level is the nodes of one row, with a slice for each field.
// The assembly relies on the order of the fields.
type level struct {
	cols  []uint32 // columns taken
	left  []uint32 // squares attacked along a diagonal that runs down to the left
	right []uint32 // and down to the right
	trail []uint32 // the latest queens' columns, the last in the low bits
	older []uint32 // the trail as it was when it became full
}

// reserve makes room for n nodes, and for a vector that reaches past them.
// It keeps the nodes only if there is room already.
func (l *level) reserve(n int) {
	if n += lanes; n > len(l.cols) {
		n = max(n+n/2, fewNodes) | lanes // not a multiple of a page, or the fields would compete for cache sets
		all := make([]uint32, 5*n)
		*l = level{all[:n], all[n : 2*n], all[2*n : 3*n], all[3*n : 4*n], all[4*n:]}
	}
}

// addRoot adds a root, and reports whether the batch is full.
func (b *batch) addRoot(path *[MaxSize]int, cols, left, right uint64) bool {
	i, l := len(b.paths), &b.level
	b.paths = append(b.paths, [laneBits - batchRows]int(path[:]))
	l.reserve(maxRoots)
	l.cols[i], l.left[i], l.right[i] = uint32(cols), uint32(left), uint32(right)
	l.trail[i], l.older[i] = uint32(i), 0
	return i >= b.extraRoots
}

// solve returns the keys of the batch's solutions, in order. A key is the
// number of the root followed by the columns of the rows below it, of which
// allowed holds the masks.
func (b *batch) solve(allowed []uint64) []uint64 {
	const last = batchRows - 1
	l, next := &b.level, &b.next
	size, nodes := len(b.paths), 0
	for row := range last {
		if row == trailRows {
			l.trail, l.older = l.older, l.trail
		}
		next.reserve(size * (batchRows - row))
		after := uint32(allowed[min(row+2, last)])
		size = b.kernel.expand(next, l, size, uint32(allowed[row]), uint32(allowed[row+1]), after, row+2 <= last)
		l, next, nodes = next, l, nodes+size
	}
	// Subtrees shrink as boards grow, so the number of roots has to adapt.
	if nodes < fewNodes {
		b.extraRoots = min(b.extraRoots+1+b.extraRoots/2, maxRoots-1)
	} else if nodes > 2*fewNodes {
		b.extraRoots /= 2
	}

	b.keys = slices.Grow(b.keys[:0], 2*size+lanes)
	keys, sorted := b.keys[:size], b.keys[size:2*size]
	for i := range keys {
		lastCol := uint64(bits.TrailingZeros32(^l.cols[i]))
		keys[i] = uint64(l.older[i])<<(trailRows*colBits) | uint64(l.trail[i])<<colBits | lastCol
	}
	b.kernel.sort(sorted, keys)
	return sorted
}

// unpack writes the solution that a key stands for.
func (b *batch) unpack(key uint64, pos []int) {
	above := len(pos) - batchRows
	copy(pos, b.paths[key>>(batchRows*colBits)][:above])
	// Written out, because this is a good part of the cost of a solution.
	p := (*[batchRows]int)(pos[above:])
	col := func(row uint) int { return int(key >> ((batchRows - 1 - row) * colBits) % (1 << colBits)) }
	p[0], p[1], p[2], p[3], p[4] = col(0), col(1), col(2), col(3), col(4)
	p[5], p[6], p[7], p[8], p[9] = col(5), col(6), col(7), col(8), col(9)
}
