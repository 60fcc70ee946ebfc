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
	// warmUp is how many steps are walked before a finisher is set up. A caller that
	// wants only the first solutions of a small board never pays for one.
	warmUp = 16000
	// pollEvery is how many steps are taken between looks at done.
	pollEvery = 1 << 12
)

// Search calls yield with each solution in which the queen of every row stands
// in one of the columns of allowed[row]. The solutions are yield's to keep.
// Search reports whether it ran to the end: it stops when yield returns false,
// and soon after done, which may be nil, is closed.
func Search(done <-chan struct{}, allowed []uint64, yield func([]int) bool) bool {
	return search(bestKernel, warmUp, done, allowed, yield)
}

func search(k func() kernel, warmUp int64, done <-chan struct{}, allowed []uint64, yield func([]int) bool) bool {
	s := searcher{allowed: allowed, done: done, kernel: k, warmUp: warmUp, finishRow: -1}
	s.output = output{size: len(allowed), yield: yield}
	return s.walk(0, 0, 0, 0) && (s.finisher == nil || s.finisher.flush())
}

// A finisher fills the last rows faster than the walk can. Its methods report
// whether to go on.
type finisher interface {
	// add takes a node, and yields the solutions below it now or later.
	add(path *[MaxSize]int, cols, left, right uint64) bool
	// flush yields the solutions that are still owed.
	flush() bool
}

type searcher struct {
	output
	allowed []uint64
	done    <-chan struct{}
	kernel  func() kernel
	warmUp  int64

	path      [MaxSize]int // the columns of the queens walked so far
	nextPoll  int64
	finisher  finisher
	finishRow int // the row at which nodes go to the finisher, or -1
}

// walk searches below a node, and reports whether to go on.
func (s *searcher) walk(row int, cols, left, right uint64) bool {
	if row == len(s.allowed) {
		pos := s.newSolution()
		copy(pos, s.path[:])
		return s.yield(pos)
	}
	s.work++
	if s.work > s.nextPoll && !s.poll() {
		return false
	}
	for free := s.allowed[row] &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		c, l, r := cols|queen, (left|queen)>>1, (right|queen)<<1
		if row+1 < len(s.allowed) && s.allowed[row+1]&^(c|l|r) == 0 {
			continue
		}
		s.path[row] = bits.TrailingZeros64(queen)
		if row+1 == s.finishRow {
			s.work += 2
			if !s.finisher.add(&s.path, c, l, r) {
				return false
			}
			continue
		}
		if !s.walk(row+1, c, l, r) {
			return false
		}
	}
	return true
}

func (s *searcher) poll() bool {
	s.nextPoll = s.work + pollEvery
	if n := len(s.allowed); s.finisher == nil && s.work > s.warmUp {
		switch k := s.kernel(); {
		case n <= endRows:
		case n <= batchRows || n > maxWidth || k.wide == nil:
			s.finisher, s.finishRow = newEndings(s.allowed, &s.output), n-endRows
		case n <= 16 && k.narrow != nil:
			s.finisher, s.finishRow = newBatch(k.narrow, k.sort, s.allowed, &s.output), n-batchRows
		default:
			s.finisher, s.finishRow = newBatch(k.wide, k.sort, s.allowed, &s.output), n-batchRows
		}
	}
	if s.done != nil {
		preempt.Point()
	}
	select {
	case <-s.done:
		return false
	default:
		return true
	}
}
