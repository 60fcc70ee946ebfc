package puzzle

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-nqueen/nqueen/internal/halt"
)

// This file lists the sets of one slope. The even diagonals and the odd ones are its two colours. For
// each number of odd ones, the parts of each colour are listed, and two make a set if they have the right sum.

// A set is some diagonals of one slope, and their totals.
type set struct {
	lines        lineSet
	weight       int64
	sum, squares int32 // of their offsets
}

// plus returns the union with a set that has other diagonals.
func (s set) plus(t set) set {
	return set{s.lines.or(t.lines), s.weight + t.weight, s.sum + t.sum, s.squares + t.squares}
}

// minus returns the set without a part of it.
func (s set) minus(t set) set {
	return set{s.lines.without(t.lines), s.weight - t.weight, s.sum - t.sum, s.squares - t.squares}
}

func byWeight(a, b set) int {
	if a.weight != b.weight {
		return cmp.Compare(a.weight, b.weight)
	}
	return compareLineSets(a.lines, b.lines)
}

// A kind is what decides whether a set matches one of the other slope.
type kind struct{ numOdd, squares int32 }

// equations returns the sum of each slope's offsets in every solution, and that of all their squares.
func (n *node) equations() (sums [directions]int32, squares int32) {
	for i, y := range n.lineOffsets[rows] { // it doesn't matter which column a row gets
		x := n.lineOffsets[columns][i]
		sums[falling] += x - y
		sums[rising] += x + y
		squares += 2 * (x*x + y*y)
	}
	return sums, squares
}

// single returns the set of one diagonal.
func single(offset int32, weight int64) set {
	s := set{weight: weight, sum: offset, squares: offset * offset}
	s.lines.add(offset)
	return s
}

// A listing calls visit with some sets, until that returns false. It reports whether it came to all.
type listing func(visit func(kind, lineSet) bool) (isAll bool)

// collect returns the sets of a listing, and whether those are all.
func collect(list listing) (sets map[kind][]lineSet, isAll bool) {
	sets, count := map[kind][]lineSet{}, 0
	return sets, list(func(k kind, s lineSet) bool {
		sets[k] = append(sets[k], s)
		count++
		return count < mostSets
	})
}

// stepsPerPart is what it takes to list a part and to join it.
const stepsPerPart = 6

// setsWithin lists the sets of a slope that keep a budget. It gives up after so many steps.
func (n *node) setsWithin(dir int, b budget, steps int) listing {
	var colours [2][]set
	for _, offset := range n.lineOffsets[dir] {
		colours[offset&1] = append(colours[offset&1], single(offset, b.scale[bitOf(offset)]))
	}
	evens, odds := colours[0], colours[1]
	slices.SortFunc(evens, byWeight)
	slices.SortFunc(odds, byWeight)
	return func(visit func(kind, lineSet) bool) bool {
		j := n.newJoiner(dir, b.most, steps, visit)
		var evenParts, oddParts []set
		for numOdd := int(j.sum & 1); numOdd <= min(n.open, len(odds)); numOdd += 2 {
			numEven := n.open - numOdd
			if numEven > len(evens) {
				continue
			}
			lightEven, lightOdd := union(evens[:numEven]), union(odds[:numOdd])
			if lightEven.weight+lightOdd.weight > b.most {
				continue
			}
			room := int(min((j.end-n.Steps)/stepsPerPart, mostParts))
			evenParts = appendParts(evenParts[:0], evens, lightEven, numEven, b.most-lightOdd.weight, room)
			oddParts = appendParts(oddParts[:0], odds, lightOdd, numOdd, b.most-lightEven.weight, room)
			n.Charge(len(evenParts) + len(oddParts))
			if max(len(evenParts), len(oddParts)) >= room || !j.join(numOdd, evenParts, oddParts) {
				return false
			}
		}
		return true
	}
}

func union(sets []set) (all set) {
	for _, s := range sets {
		all = all.plus(s)
	}
	return all
}

// appendParts appends a part that has the first count of some diagonals, which are in order of weight. Then it
// appends each that comes of moving the last few of those to later places, and weighs no more than most. It stops
// once there is no more room.
func appendParts(parts, diagonals []set, part set, count int, most int64, room int) []set {
	parts = append(parts, part)
	if count == 0 {
		return parts
	}
	rest := part.minus(diagonals[count-1])
	for i := count; i < len(diagonals) && rest.weight+diagonals[i].weight <= most && len(parts) < room; i++ {
		parts = appendParts(parts, diagonals[:i], rest.plus(diagonals[i]), count-1, most, room)
	}
	return parts
}

// setsDrawn lists the sets that come of drawing so many parts of each colour, with each diagonal by its chance.
func (n *node) setsDrawn(dir int, c *cutter, src *rand.PCG, numDrawn int) listing {
	var parts [2][maxChosen + 1][]set // by colour and count
	var singles []set
	var chances []uint64 // out of 2³²
	for _, line := range n.lines[dir] {
		singles, chances = append(singles, single(n.offsets[line], 0)), append(chances, uint64(c.chance(line)*(1<<32)))
	}
	for i := 0; i < numDrawn && !n.CancelledAfter(len(singles)/2); i++ {
		var drawn [2]set
		var counts [2]int
		for k, s := range singles {
			if colour := s.sum & 1; src.Uint64()>>32 < chances[k] {
				drawn[colour] = drawn[colour].plus(s)
				counts[colour]++
			}
		}
		for colour, count := range counts {
			parts[colour][count] = append(parts[colour][count], drawn[colour])
		}
	}
	return func(visit func(kind, lineSet) bool) bool {
		j := n.newJoiner(dir, 0, math.MaxInt32, visit)
		for numOdd := int(j.sum & 1); numOdd <= n.open; numOdd += 2 {
			if !j.join(numOdd, parts[0][n.open-numOdd], parts[1][numOdd]) {
				return false
			}
		}
		return true
	}
}

// A joiner makes the sets of a slope from their parts.
type joiner struct {
	*halt.Watch
	sum   int32 // that a set must have
	most  int64 // that it may weigh
	end   int64 // the step at which to give up
	visit func(kind, lineSet) bool
}

func (n *node) newJoiner(dir int, most int64, steps int, visit func(kind, lineSet) bool) *joiner {
	sums, _ := n.equations()
	return &joiner{n.Watch, sums[dir], most, n.Steps + int64(steps), visit}
}

func (j *joiner) goesOnAfter(steps int) bool { return !j.CancelledAfter(steps) && j.Steps < j.end }

// join visits the sets that are a part from each of two lists, and reports whether it came to all.
func (j *joiner) join(numOdd int, many, few []set) bool {
	if len(few) > len(many) {
		many, few = few, many
	}
	bySum := map[int32][]set{}
	for _, s := range few {
		bySum[s.sum] = append(bySum[s.sum], s)
	}
	for sum, parts := range bySum {
		if j.CancelledAfter(2 * stepsPerPart * len(parts)) {
			return false
		}
		slices.SortFunc(parts, byWeight)
		bySum[sum] = slices.Compact(parts) // since a part may be drawn twice
	}
	for _, a := range many {
		for _, b := range bySum[j.sum-a.sum] {
			if a.weight+b.weight > j.most {
				break
			}
			if s := a.plus(b); !j.visit(kind{int32(numOdd), s.squares}, s.lines) || !j.goesOnAfter(2) {
				return false
			}
		}
		if !j.goesOnAfter(2) {
			return false
		}
	}
	return true
}
