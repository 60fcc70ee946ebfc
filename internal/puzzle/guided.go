package puzzle

import (
	"math/rand/v2"

	"github.com/go-nqueen/nqueen/internal/halt"
)

// A guided is a complete search that deduces much at each node. It draws what follows
// from the spread of the diagonals and from the relaxation, and then tries a queen on
// the cell with the greatest share. If that fails, it strikes the cell out and deduces
// again. When few cells are left, it hands over to a compact search.
type guided struct {
	node
	verdict verdict
	credit  int64 // the steps that it has been given and not yet taken
	pace    int64 // the steps that it gets for each one of the local search

	decisions    []decision
	hasJustTried bool      // whether the present node is the first below the last decision
	saved        []float64 // the weights as they were at some of the decisions, one list after another
	scaledAt     int       // the rows that were open when the weights were last scaled, or 0
	isSaved      bool      // whether saved ends with the present weights
	failures     []int32   // by line: how often a queen on it has lately failed at once
	numFailures  int32     // all such queens
	attempt      attempt
	src          rand.PCG // varies the decisions after the first attempt

	small        compact
	smallCells   int // the most cells for which to try it
	stepsPerCell int // how long to try it
}

// A verdict is what a search has found out.
type verdict int

const (
	undecided verdict = iota
	solvable
	unsolvable
)

// A decision is a queen that was tried, with what it takes to go on without her.
type decision struct{ cells, queens, saved, sets int }

// nodeSweeps is how often the weights are rescaled at a node. More sweeps make the tree
// smaller, but no more so than they cost.
const nodeSweeps = 4

// newGuided tunes the search to the problem's size. A small one may have to be exhausted,
// which takes sharp proofs. A large one can't be, so it gets the best guide, and more
// time to finish a descent that has nearly succeeded.
func newGuided(watch *halt.Watch, p problem) *guided {
	const (
		large                            = 128 // rows
		fewestSmallCells, mostSmallCells = 64, 160
		mostStepsPerCell                 = 384
	)
	size := min(p.open, large)
	g := &guided{node: newNode(watch, p), src: *rand.NewPCG(1, 2)}
	g.smallCells = fewestSmallCells + (mostSmallCells-fewestSmallCells)*size/large
	g.stepsPerCell = mostStepsPerCell * size / large
	if p.isExact { // a compact search then knows nearly as much
		g.smallCells, g.stepsPerCell = 300, 3000
	}
	g.failures = make([]int32, len(p.offsets))
	g.vacancy = float64(size) / large
	g.pace = g.choosePace()
	return g
}

// choosePace judges how the search will do against the others.
func (g *guided) choosePace() int64 {
	const (
		fewRows, manyRows = 22, 64
		dense             = 32 // cells for each row
		// A direct search has the pace localRatio.
		leading, level, following = 12 * localRatio, localRatio, localRatio / 8
	)
	switch {
	case g.hasScarceDiagonals(): // a direct search knows nothing of that
		return leading
	case g.open > manyRows && len(g.cells) > dense*g.open: // the local search is likely to end first
		return level
	case g.open > manyRows:
		return leading
	case g.open <= fewRows || g.isSparse(): // looking ahead is better
		return following
	}
	return leading
}

// run searches for about so many steps.
func (g *guided) run(steps int64) verdict {
	g.credit += steps
	for g.verdict == undecided && g.credit > 0 && g.Err == nil {
		start := g.Steps
		switch g.visit() {
		case solvable:
			g.verdict = solvable
		case unsolvable:
			g.noteFailure()
			g.backtrack()
		case undecided:
			g.try(g.bestCell())
		}
		g.credit -= g.Steps - start
		g.attempt.spent += g.Steps - start
	}
	return g.verdict
}

// visit finds out what it can about the present node without trying a queen.
func (g *guided) visit() verdict {
	const rowsPerQueen = 48 // one queen changes little for so many open rows
	v := g.deduce()
	isStale := g.scaledAt == 0 || g.scaledAt-g.open > g.open/rowsPerQueen
	if v == undecided && isStale {
		g.scaledAt, g.isSaved = g.open, false
		v = g.relax(nodeSweeps)
	}
	if v == undecided && len(g.cells) <= g.smallCells && g.open <= maxCompact {
		v = g.handOver()
	}
	return v
}

// bestCell returns the index of the cell to try. Among those with great shares it prefers
// the ones on crowded diagonals and on lines that have failed, where a dead end shows soonest.
func (g *guided) bestCell() (best int) {
	const failuresToDouble = failuresKept * 3 / 8 // a cell's score
	g.setShares(g.cells)
	g.Charge(len(g.cells) / 2)
	most := -1.0
	for i := range g.cells {
		c := &g.cells[i]
		crowding := (1 + g.loads[c[falling]]) * (1 + g.loads[c[rising]])
		failures := g.failures[c[rows]] + g.failures[c[columns]] + g.failures[c[falling]] + g.failures[c[rising]]
		score := g.shares[i] * crowding * float64(failuresToDouble+failures)
		if score > most && (i == 0 || !g.passesOver()) {
			best, most = i, score
		}
	}
	return best
}

// passesOver reports whether to do without a good cell, as later attempts do with one in four.
func (g *guided) passesOver() bool { return g.attempt.number > 0 && g.src.Uint64()%4 == 0 }

// try places a queen on the cell at an index.
func (g *guided) try(i int) {
	if !g.isSaved {
		g.saved = append(g.saved, g.weights...)
		g.isSaved = true
	}
	last := len(g.cells) - 1
	queen := g.cells[i]
	g.cells[i], g.cells[last] = g.cells[last], queen
	g.cells = g.cells[:last]
	g.decisions = append(g.decisions, decision{last, len(g.queens), len(g.saved), len(g.table.sets)})
	g.place(queen)
	g.hasJustTried = true
}

// failuresKept is the number of failures at which they are all halved, so that old ones fade.
const failuresKept = 1000

// noteFailure records a dead end, if it is the first node below a queen that was tried.
func (g *guided) noteFailure() {
	if !g.hasJustTried {
		return
	}
	for _, line := range g.queens[g.decisions[len(g.decisions)-1].queens] {
		g.failures[line]++
	}
	g.numFailures++
	if g.numFailures == failuresKept {
		g.numFailures /= 2
		for line := range g.failures {
			g.failures[line] /= 2
		}
	}
}

// backtrack strikes out the cell of the latest queen that was tried, or begins afresh.
func (g *guided) backtrack() {
	switch depth := len(g.decisions) - 1; {
	case depth < 0:
		g.verdict = unsolvable
	case g.attempt.isStuck(depth):
		g.beginAfresh()
	default:
		g.goBack(depth)
	}
}

// beginAfresh undoes every decision. What was deduced before the first still holds.
func (g *guided) beginAfresh() {
	g.attempt = attempt{number: g.attempt.number + 1}
	g.goBack(0)
	g.cells = g.cells[:len(g.cells)+1] // that cell wasn't ruled out
}

// goBack returns to the node of a decision, without the cell that was chosen there.
func (g *guided) goBack(depth int) {
	d := g.decisions[depth]
	g.table.sets = g.table.sets[:d.sets]
	g.open += len(g.queens) - d.queens
	g.cells, g.queens, g.decisions = g.cells[:d.cells], g.queens[:d.queens], g.decisions[:depth]
	copy(g.weights, g.saved[d.saved-len(g.weights):])
	g.saved = g.saved[:0]
	if depth > 0 {
		g.saved = g.saved[:g.decisions[depth-1].saved]
	}
	g.scaledAt, g.hasJustTried = 0, false
}

// handOver gives the node to a compact search for a while. It is tried on more cells
// after a quick success near the limit, and on fewer after a slow one or a failure.
func (g *guided) handOver() verdict {
	start, budget := g.Steps, int64(g.stepsPerCell*len(g.cells))
	quick, nearLimit := budget/3, g.smallCells*7/8
	g.small.reset(g.Watch, g.problem)
	queens, ended := g.small.findOne(0, func(int) bool { return g.Steps-start < budget })
	switch {
	case queens != nil:
		g.queens = append(g.queens, queens...)
		return solvable
	case !ended:
		g.smallCells = len(g.cells) - 1
		return undecided
	case g.Steps-start > quick:
		g.smallCells--
	case len(g.cells) > nearLimit:
		g.smallCells++
	}
	return unsolvable
}

// An attempt is the search since it last began afresh. One that has long been stuck far
// below its first decisions would never come back to mend them.
type attempt struct {
	number     int
	spent      int64 // steps
	allowed    int64 // or 0 before its first dead end
	shallowest int   // the least depth that it has gone back to
}

// isStuck is told the depth of each dead end, and reports whether to begin afresh.
// Attempts are allowed ever more steps, so the search stays complete.
func (a *attempt) isStuck(depth int) bool {
	const firstDescents, hopelessDepth = 3, 24
	if a.allowed == 0 {
		a.allowed, a.shallowest = a.spent*int64(firstDescents+a.number), depth
	}
	a.shallowest = min(a.shallowest, depth)
	return a.spent >= a.allowed && a.shallowest >= hopelessDepth
}
