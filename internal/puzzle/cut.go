package puzzle

import (
	"math"
	"slices"
)

// A budget says that the weights of the queens' diagonals of one slope add up to no more than most.
type budget struct {
	*scale
	most int64
}

func (b budget) isExceededBy(s lineSet) bool { return b.weigh(s) > b.most }

// A cutter finds budgets. Any numbers on the lines give a true one (see cut), and it seeks those
// that leave the fewest sets.
//
// It is a relaxation with another rule for the diagonals: the odds that one stays empty are a root of
// its weight. With the first root, the loads say how likely each diagonal is to be used. With ever
// higher roots for one slope, that slope's loads become as uncertain as the board allows, and its
// weights become the best cut. Those weights outgrow a float64, so the relaxation holds only how
// they have changed in the latest few sweeps, and its logs hold the weights.
type cutter struct {
	relaxation
	of        *node
	stiffness [directions]int // the binary logarithm of the root
	odds      []float64       // by diagonal
}

func newCutter(n *node) *cutter {
	return &cutter{relaxation: newRelaxation(n.problem), of: n, odds: make([]float64, len(n.offsets))}
}

// clone returns a cutter with the same weights, of which no slope is stiff yet.
func (c *cutter) clone() *cutter {
	other := newCutter(c.of)
	copy(other.logs, c.logs)
	return other
}

// stiffen doubles the root of a slope, up to a limit, and lets the weights settle again.
func (c *cutter) stiffen(dir int) {
	const stiffest, sweeps = 8, 32
	if c.stiffness[dir] < stiffest {
		c.stiffness[dir]++
		for line := range c.logs {
			c.logs[line] *= 2 // which keeps the slope's odds
		}
	}
	c.settle(sweeps)
}

// settle rescales the weights so many times.
func (c *cutter) settle(sweeps int) {
	// Shares begin within 2^±100, and a sweep changes a weight by less than 2¹⁴, so in
	// these sweeps no share overflows, nor becomes a denormal, which some threads take for 0.
	const sweepsPerFold = 16
	n := c.of
	for ; sweeps > 0 && !n.CancelledAfter(sweepsPerFold*(len(n.cells)/2+2*n.open)); sweeps -= sweepsPerFold {
		c.unfold()
		for range sweepsPerFold {
			c.sweep(n.cells, &n.lines, c.rescaleByOdds)
		}
		for line, change := range c.weights {
			c.logs[line] += wholeLog(change)
			c.weights[line] = 1
		}
	}
}

// unfold works out the shares and the odds from the logs.
func (c *cutter) unfold() {
	n := c.of
	c.findBest(n.cells, n.lines[rows])
	for _, row := range n.lines[rows] {
		if best := c.best[row]; best > 0 || best < -8*logUnit { // scaling would take many sweeps to mend it
			c.logs[row] -= best
		}
	}
	for i := range n.cells {
		c.shares[i] = wholePower(c.value(&n.cells[i]))
	}
	for dir := falling; dir < directions; dir++ {
		for _, line := range n.lines[dir] {
			c.odds[line] = wholePower(c.logs[line] >> c.stiffness[dir])
		}
	}
}

// rescaleByOdds moves the load of each line towards 1, or towards what its odds say if it may stay empty.
func (c *cutter) rescaleByOdds(lines []int32, dir int) {
	const overshoot = 1.8
	softness := 1 / float64(int(1)<<c.stiffness[dir])
	for _, line := range lines {
		odds := 0.0
		if dir >= falling && !c.of.isNeeded[line] {
			odds = c.odds[line]
		}
		// This is a quarter of Newton's step for the logarithm of the weight, with 2(x−1)/(x+1) for log x.
		excess := float64(c.loads[line] * (1 + odds))
		step := overshoot / 2 * (1 - excess) * (1 + odds) / ((1 + excess) * (1 + odds + float64(odds*softness)))
		c.factors[line] = fourth(1 + step)
		c.weights[line] *= c.factors[line]
		c.odds[line] = float64(odds * fourth(1+float64(step*softness)))
	}
}

func fourth(x float64) float64 { return (x * x) * (x * x) }

// chance returns how likely a diagonal is to have a queen.
func (c *cutter) chance(line int32) float64 { return 1 / (1 + c.odds[line]) }

// doubt returns the variance of the number of a slope's diagonals that are used, if each were so
// by its own chance. The logarithm of the number of its sets is in proportion to that.
func (c *cutter) doubt(dir int) (variance float64) {
	for _, line := range c.of.lines[dir] {
		variance += float64(c.chance(line) * (1 - c.chance(line)))
	}
	return variance
}

// cut returns a budget for a slope that every solution keeps.
//
// Let each queen gather the logs of her other three lines. Together they gather those of all rows and
// columns, and at least the lightest set of the other slope. But none gathers more than the best cell of
// her own diagonal does. So those bests must add up to enough, and a diagonal weighs the negative of its
// best. All this is in whole numbers, which the floats only suggest, so rounding can't lose a solution.
func (c *cutter) cut(dir int) budget {
	n, other := c.of, falling+rising-dir
	weights := slices.Repeat([]int64{math.MaxInt64}, len(c.logs))
	for i := range n.cells {
		line := n.cells[i][dir]
		weights[line] = min(weights[line], c.logs[line]-c.value(&n.cells[i]))
	}
	most := -n.lightest(other, c.logs)
	for i, row := range n.lines[rows] {
		most -= c.logs[row] + c.logs[n.lines[columns][i]]
	}
	return budget{n.scaleOf(dir, weights), most}
}

// lightest returns the least that the queens' diagonals of a slope can weigh.
func (n *node) lightest(dir int, weights []int64) (least int64) {
	if n.table.dir == dir {
		least = math.MaxInt64
		scale := n.scaleOf(dir, weights)
		for _, s := range n.table.sets {
			least = min(least, scale.weigh(s))
		}
		n.Charge(len(n.table.sets) * n.open / 8)
		return least
	}
	var inOrder []int64
	for _, line := range n.lines[dir] {
		inOrder = append(inOrder, weights[line])
	}
	slices.Sort(inOrder)
	for _, weight := range inOrder[:n.open] {
		least += weight
	}
	return least
}
