package picture

import (
	"fmt"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// A Search is the one account of some steps from which every drawing is made. It is the tree
// that they explore, so it assumes no order of rows or of columns. The zero value has no steps.
//
// A search that fills columns is kept transposed once it has ended. So all that is worked out here
// is about rows, and a [Style] turns it back as it draws.
type Search struct {
	steps     []step
	roots     []*node // one for each board
	path      []*node // from the empty board to where the search is
	mostRows  int     // of any board
	numNodes  int
	solutions map[solution]int // the number of each
	isCut     bool             // the search had more steps than were to be drawn

	course      trail.Course
	isByColumns bool
}

// A solution is the column of each row's queen, on the board that is searched.
type solution struct {
	start *board.Board
	cols  string
}

// mostSteps bounds the memory that an endless search can take.
const mostSteps = 1 << 20

// A step is a move within its search.
type step struct {
	kind     trail.Kind
	number   int   // from 1
	*node          // where it leaves the search
	moved    *node // whose queen it placed or took back
	numTried int   // of the node's children, so far
	line     int   // of a log, or 0
}

// Len returns the number of steps.
func (s *Search) Len() int { return len(s.steps) }

// IsCut reports whether the search has more steps than the account.
func (s *Search) IsCut() bool { return s.isCut }

// Start returns the board that the first step searches.
func (s *Search) Start() *board.Board { return s.roots[0].start }

// Moves yields the moves that have been added.
func (s *Search) Moves(yield func(trail.Move) bool) {
	for _, st := range s.steps {
		queens := st.queens()
		for i := range queens {
			queens[i] = s.flip(queens[i])
		}
		if !yield(trail.Move{Kind: st.kind, Queens: queens, Square: s.flip(st.moved.queen), Line: st.line}) {
			return
		}
	}
}

// Add adds a move on a board, unless there are too many or the board has no rows.
func (s *Search) Add(start *board.Board, m trail.Move) error {
	if start.N == 0 {
		return noRowsError()
	}
	if len(s.steps) == mostSteps {
		return fmt.Errorf("%w: there are over %d steps to draw", limit.ErrSize, mostSteps)
	}
	s.mostRows = max(s.mostRows, start.N)
	if len(s.path) == 0 || s.path[0].start != start {
		s.numNodes++
		s.path = []*node{{start: start, visit: s.numNodes}}
		s.roots = append(s.roots, s.path[0])
	}
	moved := s.follow(m)
	at := s.path[len(s.path)-1]
	if m.Kind == trail.Solved && at.solution == 0 && !at.hasAttack {
		s.numberSolution(at, m.Position())
	}
	s.steps = append(s.steps, step{kind: m.Kind, number: len(s.steps) + 1, node: at, moved: moved, numTried: len(at.children), line: m.Line})
	return nil
}

// numberSolution gives a node the number of its solution. One that is reached twice counts once.
func (s *Search) numberSolution(n *node, position []int) {
	if s.solutions == nil {
		s.solutions = map[solution]int{}
	}
	key := solution{n.start, fmt.Sprint(position)}
	n.solution, n.isRepeat = s.solutions[key]
	if !n.isRepeat {
		n.solution = len(s.solutions) + 1
		s.solutions[key] = n.solution
	}
}

// CutBefore ends the account before a move, which only tells how the search goes on.
func (s *Search) CutBefore(next trail.Move) {
	numNodes := s.numNodes
	s.follow(next)
	s.numNodes, s.isCut = numNodes, true
	for _, n := range s.path {
		n.isOpen = true
	}
}

// SeemsByColumns reports whether the steps so far fill columns.
func (s *Search) SeemsByColumns() bool { return s.course.IsByColumns() }

// End makes the account ready to be drawn, given whether the search fills columns. That of a puzzle is drawn as it is given.
func (s *Search) End(isByColumns bool) {
	isPuzzle := func(root *node) bool { return !root.start.IsFree() }
	s.isByColumns = isByColumns && !slices.ContainsFunc(s.roots, isPuzzle)
	if !s.isByColumns {
		return
	}
	for _, root := range s.roots {
		root.transpose()
	}
}

// flip converts between a square of the account and one of the board that was searched, either way.
func (s *Search) flip(sq board.Square) board.Square {
	if s.isByColumns {
		return sq.Transposed()
	}
	return sq
}

// follow moves along the tree, and returns the node of the queen that moved.
func (s *Search) follow(m trail.Move) *node {
	queens := m.Queens
	if m.Kind == trail.TakenBack {
		queens = append(slices.Clip(queens), m.Square)
	}
	for depth, q := range queens {
		if depth+1 < len(s.path) && s.path[depth+1].queen == q {
			continue
		}
		s.course.Note(depth, q)
		s.numNodes++
		s.path = append(s.path[:depth+1], s.path[depth].newChild(q, s.numNodes))
	}
	moved := s.path[len(queens)]
	moved.isPlaced = moved.isPlaced || m.Kind == trail.Placed
	s.path = s.path[:len(m.Queens)+1]
	return moved
}
