package verdict

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/puzzle"
)

// On a board that is too large to list, each position is a puzzle: is there a solution with its
// queens, and with none of those that the search went on to? Mostly a row is then left without a
// square. But the question can also take hours, so the effort is bounded, in steps of package halt.
const (
	effortForOne  = 1 << 21 // position
	effortForAll  = 1 << 26
	effortForEach = 1 << 10 // is added to that
)

var errTooHard = errors.New("too hard")

// seek finds missed solutions, from the position that was left first. It passes over those that are
// too hard, unless no other has a missed solution and so the verdict depends on them.
func (s *surveyor) seek() {
	var positions, passed []*node
	for _, n := range s.nodes {
		if n.isShown && !n.isAttacked && s.isLeftInTime(n) {
			positions = append(positions, n)
		}
	}
	slices.SortFunc(positions, compareLeaving)
	effortLeft := int64(effortForAll)
	for _, n := range positions {
		if len(s.missed) == MostFindings || s.watch.CancelledAfter(s.n) {
			return
		}
		effortLeft += effortForEach
		spent, isDecided := s.seekFrom(n, min(effortLeft, effortForOne))
		effortLeft -= spent
		if !isDecided {
			passed = append(passed, n)
		}
	}
	// The fewer queens a position has, the more solutions it has, and the sooner one is found.
	slices.SortStableFunc(passed, func(a, b *node) int { return cmp.Compare(a.depth, b.depth) })
	for _, n := range passed {
		if len(s.missed) > 0 || s.hasItsOne() || s.watch.Err != nil {
			return
		}
		s.seekFrom(n, math.MaxInt64)
	}
}

// seekFrom seeks a missed solution on the way to which a position is the deepest.
func (s *surveyor) seekFrom(n *node, effort int64) (spent int64, isDecided bool) {
	if effort <= 0 {
		return 0, false
	}
	var watch *halt.Watch
	watch = halt.On(func() error {
		if s.watch.CancelledNow() || watch.Steps > effort {
			return errTooHard
		}
		return nil
	})
	isWanted := func(solution []int) bool { return s.lostAt(solution) == n }
	if solution := find(watch, s.untried(n), isWanted); solution != nil {
		s.missed[n] = solution
	}
	return watch.Steps, watch.Err == nil
}

// untried returns the columns that each row's queen may have in a solution that goes through a position, and through none of its children.
func (s *surveyor) untried(n *node) []uint64 {
	free := slices.Clone(s.allowed)
	for c := n.child; c != nil; c = c.sibling {
		if c.isShown {
			free[c.row] &^= 1 << c.col
		}
	}
	for _, q := range n.finding().Queens {
		for row := range free {
			free[row] &^= q.AttackedCols(row)
		}
		free[q.Row] = 1 << q.Col
	}
	return free
}

// find returns a solution that passes a test, or nil. It changes free, the columns that each row's queen may have.
func find(watch *halt.Watch, free []uint64, isWanted func([]int) bool) []int {
	var cols uint64
	for _, mask := range free {
		cols |= mask
	}
	if slices.Contains(free, 0) || bits.OnesCount64(cols) < len(free) || watch.Err != nil {
		return nil
	}
	solution := puzzle.Complete(watch, free)
	if solution == nil || isWanted(solution) {
		return solution
	}
	// Any other solution first differs from this one in some row.
	for row, col := range solution {
		others := slices.Clone(free)
		others[row] &^= 1 << col
		if other := find(watch, others, isWanted); other != nil {
			return other
		}
		free[row] = 1 << col
	}
	return nil
}
