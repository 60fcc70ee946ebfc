package puzzle

import (
	"math"
	"slices"
)

// A relaxation lets queens be fractions. It gives each line a weight, and each cell a
// share that is the product of its four lines' weights. The weights of one direction
// at a time are rescaled so that the shares along each line add up to 1, except that a
// diagonal that may stay empty never weighs more than 1. This is Sinkhorn's scaling.
//
// A share is then near the fraction of solutions that use the cell, which guides a
// search. And where not even fractions of queens fit, the weights grow apart until
// they prove it: see findSlack.
//
// Products are converted to float64 before they are added. That keeps a processor from
// fusing the two operations, so that all processors get the same numbers.
type relaxation struct {
	// vacancy, from 0 to 1, is the share that stands for a diagonal's staying empty, as a
	// multiple of its weight. More of it makes a better guide and a slower proof.
	vacancy float64
	slack   int64 // see findSlack

	isNeeded []bool    // by diagonal: it can't stay empty
	weights  []float64 // by line
	loads    []float64 // by line: the sum of its shares, as of the last sweep
	factors  []float64 // by line: what its weight was last multiplied by
	shares   []float64 // by cell
	logs     []int64   // by line: about the logarithm of its weight
	best     []int64   // by row: the greatest value of its cells
}

func newRelaxation(p problem) relaxation {
	lines := len(p.offsets)
	return relaxation{
		weights: slices.Repeat([]float64{1}, lines), loads: make([]float64, lines), factors: make([]float64, lines),
		shares: make([]float64, len(p.cells)), logs: make([]int64, lines), isNeeded: make([]bool, lines), best: make([]int64, p.first[columns]),
	}
}

// setShares works out the shares of the cells from the weights.
func (r *relaxation) setShares(cells []cell) {
	w, shares := r.weights, r.shares[:len(cells)]
	for i := range cells {
		c := &cells[i]
		shares[i] = (w[c[rows]] * w[c[columns]]) * (w[c[falling]] * w[c[rising]])
	}
}

// sweep rescales the weights of the lines, which are those that have a cell. The rule for that sets
// their factors from their loads.
func (r *relaxation) sweep(cells []cell, lines *[directions][]int32, rescale func(lines []int32, dir int)) {
	for dir := range lines {
		for _, line := range lines[dir] {
			r.loads[line] = 0
		}
	}
	shares, loads, factors := r.shares[:len(cells)], r.loads, r.factors
	for i := range cells {
		loads[cells[i][rows]] += shares[i]
	}
	for dir := range lines {
		rescale(lines[dir], dir)
		if dir == rising {
			break
		}
		for i := range cells {
			c := &cells[i]
			shares[i] = float64(shares[i] * factors[c[dir%directions]])
			loads[c[(dir+1)%directions]] += shares[i]
		}
	}
	for i := range cells {
		shares[i] *= factors[cells[i][rising]]
	}
}

// rescale moves the weights of one direction's lines towards a load of 1.
func (r *relaxation) rescale(lines []int32, dir int) {
	// Within these bounds, no product of four weights leaves the range of a float64.
	const lightest, heaviest = 0x1p-200, 0x1p200
	const overshoot = 0.3 // going a little too far gets there in fewer sweeps
	for _, line := range lines {
		limit, vacancy := heaviest, 0.0
		if dir >= falling && !r.isNeeded[line] {
			limit, vacancy = 1, r.vacancy
		}
		old, load := r.weights[line], r.loads[line]
		factor := 1 / (load + float64(vacancy*old))
		if factor > 0.5 && factor < 2 {
			factor += float64(overshoot * (factor - 1))
		}
		weight := old * factor
		if weight > limit {
			weight, factor = limit, limit/old
		} else if weight < lightest {
			weight, factor = lightest, lightest/old
		}
		r.weights[line], r.factors[line], r.loads[line] = weight, factor, load*factor
	}
}

// findSlack returns a number that is negative only if there is no solution.
//
// Give each line any whole number, but no positive one to a diagonal that may stay empty, and let a cell's value
// be the sum for its four lines. A solution takes every row and column and some of the
// diagonals, so its values add up to at least the total of all lines. They also add up
// to at most the sum of each row's best value. The slack is how far the second sum
// exceeds the first. The numbers are the logarithms of the given weights, which
// only suggest them, so rounding can't make the proof wrong.
func (r *relaxation) findSlack(cells []cell, lines *[directions][]int32, weights []float64) (slack int64) {
	for dir := range lines {
		for _, line := range lines[dir] {
			log := wholeLog(weights[line])
			if dir >= falling && !r.isNeeded[line] {
				log = min(log, 0)
			}
			r.logs[line] = log
			slack -= log
		}
	}
	r.findBest(cells, lines[rows])
	for _, row := range lines[rows] {
		slack += r.best[row]
	}
	return slack
}

// findBest finds the greatest value of each open row's cells.
func (r *relaxation) findBest(cells []cell, openRows []int32) {
	for _, row := range openRows {
		r.best[row] = math.MinInt64
	}
	for i := range cells {
		c := &cells[i]
		r.best[c[rows]] = max(r.best[c[rows]], r.value(c))
	}
}

func (r *relaxation) value(c *cell) int64 {
	return r.logs[c[rows]] + r.logs[c[columns]] + r.logs[c[falling]] + r.logs[c[rising]]
}

// isRuledOut reports whether a queen on a cell would use up more than the slack.
func (r *relaxation) isRuledOut(c *cell) bool { return r.best[c[rows]]-r.value(c) > r.slack }

// logUnit is what wholeLog returns for 2.
const logUnit = 1 << 24

// wholeLog returns the binary logarithm of a positive number, to within a hundred units.
// Unlike math.Log2, it gives the same result on every processor.
func wholeLog(x float64) int64 {
	const fractionBits = 52
	// x is 2 to the exponent, times a number between √½ and √2, for which the series is short.
	exponent := int64(math.Float64bits(x)-math.Float64bits(math.Sqrt2/2)) >> fractionBits
	x = math.Float64frombits(math.Float64bits(x) - uint64(exponent<<fractionBits))
	z := (x - 1) / (x + 1)
	square := float64(z * z)
	series := 1 + float64(square*(1.0/3+float64(square/5)))
	return exponent*logUnit + int64(z*series*(2*logUnit/math.Ln2))
}

// wholePower undoes wholeLog, to within a hundred-thousandth, for numbers between 2⁻¹⁰⁰ and 2¹⁰⁰. It returns the nearer of those for others.
func wholePower(log int64) float64 {
	const fractionBits, most = 52, 100 * logUnit
	log = max(-most, min(log, most))
	exponent := (log+most+logUnit/2)/logUnit - most/logUnit
	x := float64(float64(log-exponent*logUnit) * (math.Ln2 / logUnit))
	even, odd := 12+float64(x*x), float64(6*x)
	return math.Float64frombits(math.Float64bits((even+odd)/(even-odd)) + uint64(exponent<<fractionBits))
}
