// Package frontier lists solutions in lexicographic order, many nodes of the
// search tree at a time.
//
// Backtracking spends nearly all its time in the last ten rows, and most of that
// on branches that the processor can't predict. So only the first rows are
// walked depth first. The nodes reached there become the roots of a batch, whose
// subtrees are expanded breadth first, a whole level by one call of a kernel
// that holds a node in each lane of a vector:
//
//	depth first        o            walk, in this file
//	                 / | \
//	roots           o  o  o         level 0 of a batch
//	breadth first  ooo oo oooo      level 1
//	                oo ooo  o       …
//	solutions        o   o          one row left, and a free square in it
//
// A node is the three masks of the bitmask search and a trail of its queens. The
// invariant is that a node in a level has a free square in each of its next two
// rows; the kernel drops other children as it makes them. Children reach a level
// out of order, so the few solutions of a batch are sorted before they are
// yielded. A batch has some thousands of nodes, which keeps the search lazy and
// its memory constant.
package frontier

import (
	"math/bits"

	"github.com/go-nqueen/nqueen/internal/preempt"
)

const (
	// MaxSize is the largest board whose rows fit a word.
	MaxSize = 64
	// laneBits is the largest board whose rows fit a lane. Larger ones are
	// walked to the last row.
	laneBits = 32
	// warmUp is how many nodes are walked before batches begin. A caller that
	// wants only the first solutions of a small board never pays for one.
	warmUp = 16000
	// pollEvery is how many nodes are walked between looks at done.
	pollEvery = 1 << 10
)

// Search calls yield with each solution in which the queen of every row stands
// in one of the columns of allowed[row]. The solutions are yield's to keep.
// Search reports whether it ran to the end: it stops when yield returns false,
// and soon after done, which may be nil, is closed.
func Search[P ~[]int](done <-chan struct{}, allowed []uint64, yield func(P) bool) bool {
	return search(kernels[0], warmUp, done, allowed, yield)
}

func search[P ~[]int](k kernel, warmUp int, done <-chan struct{}, allowed []uint64, yield func(P) bool) bool {
	n := len(allowed)
	s := searcher[P]{allowed: allowed, done: done, yield: yield, warmUp: warmUp, rootRow: -1}
	if n > batchRows && n <= laneBits {
		s.batch.kernel, s.rootRow = k, n-batchRows
	}
	return s.walk(0, 0, 0, 0) && s.flush()
}

type searcher[P ~[]int] struct {
	allowed []uint64
	done    <-chan struct{}
	yield   func(P) bool

	path    [MaxSize]int // the columns of the queens walked so far
	walked  int64
	warmUp  int
	rootRow int // the row at which nodes go to the batch, or -1
	batch   batch

	slab     []int // memory for the next solutions
	slabSize int
}

// walk searches below a node, and reports whether to go on.
func (s *searcher[P]) walk(row int, cols, left, right uint64) bool {
	if row == len(s.allowed) {
		pos := s.newSolution()
		copy(pos, s.path[:])
		return s.yield(pos)
	}
	if s.walked++; s.walked%pollEvery == 0 && s.cancelled() {
		return false
	}
	if row == s.rootRow && s.walked > int64(s.warmUp) {
		return !s.batch.addRoot(&s.path, cols, left, right) || s.flush()
	}
	for free := s.allowed[row] &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		c, l, r := cols|queen, (left|queen)>>1, (right|queen)<<1
		if row+1 < len(s.allowed) && s.allowed[row+1]&^(c|l|r) == 0 {
			continue
		}
		s.path[row] = bits.TrailingZeros64(queen)
		if !s.walk(row+1, c, l, r) {
			return false
		}
	}
	return true
}

// flush yields the solutions below the roots gathered so far.
func (s *searcher[P]) flush() bool {
	if len(s.batch.paths) == 0 {
		return true
	}
	if s.cancelled() {
		return false
	}
	for _, key := range s.batch.solve(s.allowed[s.rootRow:]) {
		pos := s.newSolution()
		s.batch.unpack(key, pos)
		if !s.yield(pos) {
			return false
		}
	}
	s.batch.paths = s.batch.paths[:0]
	return true
}

func (s *searcher[P]) cancelled() bool {
	if s.done != nil {
		preempt.Point()
	}
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

// newSolution returns memory for one solution. Solutions are cut from slabs to
// save allocations, each with no spare capacity, so that appending to one can't
// reach the next. Slabs stop at 32 KiB, since a solution that is kept keeps its slab.
func (s *searcher[P]) newSolution() []int {
	const maxSlab = 4096
	n := len(s.allowed)
	if len(s.slab) < n || s.slab == nil {
		s.slabSize = min(2*s.slabSize+n, maxSlab)
		s.slab = make([]int, s.slabSize)
	}
	pos := s.slab[:n:n]
	s.slab = s.slab[n:]
	return pos
}
