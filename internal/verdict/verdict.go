// Package verdict judges a search by what it reached, and never asks how it works.
//
//  1. A solution that the search never reaches is missed (missed.go).
//  2. An attack is a fault if the search builds on it, or has a full board with it. A queen who is
//     placed under attack and lifted at once was only tried ([Judge.Attacks]).
//  3. The goal is every solution, unless another is given or the search ends on its first. The
//     public package applies that rule, and puts the findings into words.
//
// A [Judge] keeps the tree of the search, with one node for a position however often it is visited.
package verdict

import (
	"fmt"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// MostFindings is the number of findings of one kind that are kept.
const MostFindings = 100

// These bound the memory and the time that an endless search can take. The whole search for n = 14 is within them.
const (
	mostNodes = 1 << 25
	mostMoves = 1 << 30
)

// A Finding is something to say about one position.
type Finding struct {
	Step, Line int            // at which the search first had it
	Queens     []board.Square // in the order in which they were placed
	Square     board.Square   // that leads on to a missed solution, or of a queen who is attacked
	Solution   []int          // that is missed or repeated
}

// A Judge follows a search.
type Judge struct {
	trail.Course
	NumPlaced  int
	NumRepeats int       // the times that a solution was reached again
	Repeats    []Finding // the first of those

	n       int
	nodes   []*node        // in the order of their first visits, from the empty board
	queens  []board.Square // in the order in which they were placed
	top     *node          // the present position, or its first attack
	reached map[string]bool

	step, line int   // of the latest move
	hasPlaced  bool  // on that line
	topLine    int   // on which top last got deeper
	numLeft    int32 // the times that a position has been left

	atFirstSolution struct {
		numPlaced int
		numLeft   int32
	}
}

// NewJudge returns the judge of a search on a board of up to 64 rows.
func NewJudge(n int) *Judge {
	root := &node{isShown: true}
	j := &Judge{n: n, nodes: []*node{root}, top: root, reached: map[string]bool{}}
	j.hasPlaced = n == 0 // the empty board is its solution
	return j
}

// Add follows a move, whose queens must be on the board and no more than its rows.
func (j *Judge) Add(m trail.Move) error {
	if len(j.nodes) > mostNodes || max(j.step, j.NumPlaced) > mostMoves {
		return fmt.Errorf("%w: the search has over %d positions or %d moves to judge", limit.ErrSize, mostNodes, mostMoves)
	}
	if m.Line == 0 || m.Line != j.line {
		j.endLine()
	}
	j.step++
	j.line = m.Line
	shared := trail.NumShared(j.queens, m.Queens)
	j.takeBackTo(shared)
	for _, q := range m.Queens[shared:] {
		j.place(q)
	}
	return nil
}

// End ends the search, and returns the number of queens that it leaves on the board.
func (j *Judge) End() (numStanding int) {
	j.endLine()
	numStanding = len(j.queens)
	j.takeBackTo(0)
	j.top.left = j.numLeft + 1
	return numStanding
}

func (j *Judge) place(q board.Square) {
	j.Note(len(j.queens), q)
	j.NumPlaced++
	j.hasPlaced = true
	if !j.top.isAttacked {
		top, isNew := j.top.childOn(q)
		if isNew {
			top.isAttacked = slices.ContainsFunc(j.queens, q.Attacks)
			j.nodes = append(j.nodes, top)
		}
		if !top.isShown {
			top.step, top.line = int32(j.step), j.line
		}
		j.top, j.topLine = top, j.line
	}
	j.queens = append(j.queens, q)
}

func (j *Judge) takeBackTo(numQueens int) {
	j.queens = j.queens[:numQueens]
	for ; int(j.top.depth) > numQueens; j.top = j.top.parent {
		j.numLeft++
		j.top.left = j.numLeft
	}
}

// endLine notes the position that a line shows. Those on the way to it were only implied.
func (j *Judge) endLine() {
	top, isFull := j.top, len(j.queens) == j.n
	top.isShown = true
	if !j.hasPlaced {
		return
	}
	j.hasPlaced = false
	switch {
	case !top.isAttacked && isFull:
		j.noteSolution()
	case !top.isAttacked:
	case !j.isTry():
		top.isBuiltOn = true
	case isFull:
		top.isTriedOnFullBoard = true
	default:
		top.isTried = true
	}
}

// isTry reports whether the present position, which has an attack, is one queen more than a sound one.
//
// She is the latest, unless the search has leapt here and its moves are only implied. So it is
// with one that logs a position when it pushes it on a stack.
func (j *Judge) isTry() bool {
	if len(j.queens) == int(j.top.depth) {
		return true
	}
	mayHaveLeapt := j.topLine == j.line
	isThere := func(q board.Square) bool { return slices.Contains(j.queens, q) }
	return mayHaveLeapt && int(j.nodes[0].deepest(isThere).depth) == len(j.queens)-1
}

func (j *Judge) noteSolution() {
	solution := trail.Move{Queens: j.queens}.Position()
	if len(j.reached) == 0 {
		j.atFirstSolution.numPlaced, j.atFirstSolution.numLeft = j.NumPlaced, j.numLeft
	}
	if key := keyOf(solution); !j.reached[key] {
		j.reached[key] = true
		return
	}
	j.NumRepeats++
	isListed := slices.ContainsFunc(j.Repeats, func(f Finding) bool { return slices.Equal(f.Solution, solution) })
	if !isListed && len(j.Repeats) < MostFindings {
		j.Repeats = append(j.Repeats, Finding{Step: j.step, Line: j.line, Queens: slices.Clone(j.queens), Solution: solution})
	}
}

func keyOf(solution []int) string {
	key := make([]byte, len(solution))
	for row, col := range solution {
		key[row] = byte(col)
	}
	return string(key)
}

// NumSolutions returns the number of different solutions that the search has reached.
func (j *Judge) NumSolutions() int { return len(j.reached) }

// HasStoppedAtFirst reports whether the search has reached a solution, and placed no queen since.
func (j *Judge) HasStoppedAtFirst() bool {
	return len(j.reached) == 1 && j.NumPlaced == j.atFirstSolution.numPlaced
}

// Attacks are what became of the queens that were placed under attack. Each counts once for her position.
type Attacks struct {
	NumFaults, NumTries int
	Faults              []Finding // the first of them
	HasFullTries        bool      // some of the tries are full boards
}

// Attacks is rule 2. If a search tries queens on boards that aren't full, and never builds on one,
// then its full boards are tries too.
func (j *Judge) Attacks() (a Attacks) {
	tries := slices.ContainsFunc(j.nodes, func(n *node) bool { return n.isTried })
	builds := slices.ContainsFunc(j.nodes, func(n *node) bool { return n.isBuiltOn })
	testsAfterPlacing := tries && !builds
	for _, n := range j.nodes {
		isWrongBoard := n.isTriedOnFullBoard && !testsAfterPlacing
		switch {
		case n.isBuiltOn || isWrongBoard:
			a.NumFaults++
			if len(a.Faults) < MostFindings {
				a.Faults = append(a.Faults, n.finding())
			}
		case n.isTried || n.isTriedOnFullBoard:
			a.NumTries++
			a.HasFullTries = a.HasFullTries || n.isTriedOnFullBoard
		}
	}
	return a
}
