package frontier

import (
	"math"
	"slices"

	"github.com/go-nqueen/nqueen/internal/engine"
)

// A Guide tells the walk which branches have no solution. It is given the columns of a node's queens, and
// the free columns of the rows that are left. It returns the columns of some way to fill those, or nil if there is none,
// and the steps that it took. It may also return nil once the search's watch is cancelled.
type Guide = func(path []int, free []uint64) (cols []int32, steps int64)

// guidedRows returns the number of rows that are worth a question. Below them, so few
// rows have a choice that walking always beats asking.
func guidedRows(allowed []uint64) int {
	const fewRows = 12
	rows := len(allowed)
	for choices := 0; rows > 0 && choices < fewRows; {
		rows--
		choices += engine.One(allowed[rows]&(allowed[rows]-1) != 0)
	}
	return rows
}

// A stretch is the part of the walk since its latest solution. Where solutions are
// dense, every question to the guide is a waste, and where they are rare, the walk may
// never come back. So the walk asks only once a stretch has more steps than its patience,
// and then about every node until the next solution.
//
// A node is named here by its depth, which is the number of its queens.
type stretch struct {
	start      int64   // the step at which it began
	found      int64   // the solutions before it
	asked      int64   // the steps that questions have taken in it
	saved      float64 // a guess at the steps that their answers have saved
	shallowest int     // the least depth that the walk came back to before it asked

	latest     int   // the depth of the latest node
	solvable   int   // the nodes of the path down to this depth have a solution
	unsolvable int   // the node of the path at this depth has none; 0 if no such node is known
	witness    []int // the latest solution that the guide has shown
}

// walkIfSolvable is like walk, but may learn from the guide that there is no need.
func (s *searcher) walkIfSolvable(depth int, cols, rising, falling uint64) bool {
	st := &s.stretch
	if st.unsolvable > 0 && st.unsolvable < depth {
		return true
	}
	st.unsolvable = 0
	st.solvable = min(st.solvable, depth-1)
	if s.found != st.found {
		s.adaptPatience()
		*st = stretch{start: s.steps, found: s.found, shallowest: s.guidedRows, solvable: depth - 1, witness: st.witness}
	}
	if st.asked == 0 && depth <= st.latest {
		st.shallowest = min(st.shallowest, depth)
	}
	st.latest = depth
	// The questions go from the top down, since the guide exhausts a branch much faster
	// as a whole than row by row.
	for s.steps-st.start > s.patience && st.solvable < depth {
		if !s.ask(st.solvable + 1) {
			st.unsolvable = st.solvable + 1
			// Within its patience the walk got through about one node at the depth to which it
			// came back, and each row above that is a few times as much.
			st.saved += math.Ldexp(float64(s.patience), 2*(st.shallowest-st.unsolvable))
			return s.poll()
		}
		st.solvable++
	}
	return s.walk(depth, cols, rising, falling)
}

// adaptPatience is called when a stretch ends. The walk will wait less if the questions
// took fewer steps than they saved, and otherwise longer.
func (s *searcher) adaptPatience() {
	const least, most = 1 << 8, 1 << 25
	switch st := &s.stretch; {
	case st.saved > float64(st.asked):
		s.patience = max(min(s.patience, st.asked)/2, least)
	case st.asked > 0:
		s.patience = min(2*s.patience, most)
	}
}

// ask reports whether the path's node at a depth has a solution below it.
func (s *searcher) ask(depth int) bool {
	st, path := &s.stretch, s.path[:depth]
	if st.witness != nil && slices.Equal(st.witness[:depth], path) {
		return true
	}
	var cols, rising, falling uint64
	for _, col := range path {
		cols, rising, falling = cols|1<<col, (rising|1<<col)>>1, (falling|1<<col)<<1
	}
	free := slices.Clone(s.allowed[depth:])
	for i := range free {
		free[i] &^= cols | rising>>i | falling<<i
	}
	solution, steps := s.guide(path, free)
	s.steps += steps
	st.asked += steps
	if solution == nil {
		return false
	}
	st.witness = append(st.witness[:0], path...)
	for _, col := range solution {
		st.witness = append(st.witness, int(col))
	}
	return true
}
