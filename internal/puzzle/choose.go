package puzzle

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/go-nqueen/nqueen/internal/halt"
)

// This file chooses the diagonals before the queens. A queen on row y and column x has the falling
// diagonal f = x − y and the rising one r = x + y. However the queens fill the open rows and columns,
//
//	Σf = Σx − Σy      Σr = Σx + Σy      Σf² + Σr² = 2Σx² + 2Σy²      as many f are odd as r
//
// and the right sides are known beforehand. A set is the diagonals of one slope for all the queens,
// with the right sum. A choice is a falling set and a rising one that satisfy all four equations.
// On the 4×4 board the sums are 0 and 12, and the squares must add up to 56:
//
//	falling set     squares        rising set    squares
//	−2 −1  1  2       10           1  2  4  5      46
//	−3  0  1  2       14           0  3  4  5      50
//	−2 −1  0  3       14           1  2  3  6      50
//	−3 −1  1  3       20           0  2  4  6      56
//	−3 −2  2  3       26           0  1  5  6      62
//
// Only 10 + 46 will do, so there is one choice, and its eight squares are those of the two solutions. The
// 3×3 board has no choice, which proves that it has no solution. On a tight board, backtracking finds such
// things out only in its last rows, again and again.
//
// A large board has far too many sets, so cut.go finds a budget that every solution keeps and few sets
// do, and sets.go lists those. Then one of these follows:
//
//   - A slope has no set, or the slopes have no choice. The board has no solution.
//   - The choices are listed. Each is a problem in which every line needs a queen (choices.go).
//   - Only one slope's sets are listed. The guided search keeps to them (table.go).
//   - Some choices are drawn at random, and the likeliest are tried. That can find a solution, but prove nothing.

// A chooser is a search that chooses the diagonals first. It works in rounds, each with twice the effort of
// the last. In a round it lists or sifts what it can under sharper cuts, guesses if it must, and tries choices.
type chooser struct {
	node    // its table has the leading slope's sets, once they are listed
	verdict verdict
	isOver  bool // it has given way to the other searches

	lead, trail int     // the slope that has fewer sets, and the other
	likely      *cutter // says how likely each diagonal is to be used
	cutters     [directions]*cutter
	leadSets    map[kind][]lineSet // all of them, or nil
	choices     choiceQueue
	isAll       bool // no choice but those has a solution

	effort  int   // the steps for each listing of the present round
	placing int64 // the steps that are left for trying choices in it
	src     rand.PCG
}

const (
	// maxChosen is the most open rows for which diagonals are chosen, and maxOffset bounds their lines.
	// The lines of a choice then suit a compact search, and an int32 holds their squares.
	maxChosen, maxOffset = 64, 2048
	// These bound the lists, and so a chooser's memory to under 64 MB.
	mostParts, mostSets, mostChoices = 1 << 18, 1 << 16, 1 << 15
	// The first effort is about a millisecond, and the last is enough to fill the lists.
	firstEffort, lastEffort = 1 << 17, 1 << 24
)

// newChooser returns a chooser, which is over at once if the problem doesn't suit it.
func newChooser(watch *halt.Watch, p problem) *chooser {
	if len(p.cells) == 0 || p.open > maxChosen || slices.Max(p.offsets) >= maxOffset {
		return &chooser{node: node{Watch: watch}, isOver: true}
	}
	c := &chooser{node: newNode(watch, p), src: *rand.NewPCG(1, 2)}
	if c.findSpread().spare < 0 {
		c.verdict = unsolvable
		return c
	}
	for _, offsets := range c.lineOffsets[falling:] {
		c.isOver = c.isOver || offsets[len(offsets)-1]-offsets[0] >= maxLineSet
	}
	return c
}

// chooserIfPromising returns a chooser that has no work to do, unless the problem is promising.
func chooserIfPromising(watch *halt.Watch, p problem) *chooser {
	c := newChooser(watch, p)
	c.isOver = !c.isPromising()
	return c
}

// isPromising reports whether it is the diagonals that make the problem hard. Few choices of a sparse one have a solution.
func (c *chooser) isPromising() bool { return c.goesOn() && (!c.isSparse() || c.hasScarceDiagonals()) }

// goesOn reports whether the chooser has work to do.
func (c *chooser) goesOn() bool { return c.verdict == undecided && !c.isOver && c.Err == nil }

// advance does a piece of the work.
func (c *chooser) advance() {
	switch start := c.Steps; {
	case c.isAll && len(c.choices.waiting) == 0:
		c.verdict = unsolvable
	case c.placing > 0 && len(c.choices.waiting) > 0:
		c.queens = c.choices.try(&c.node)
		c.placing -= c.Steps - start
		if c.queens != nil {
			c.verdict = solvable
		}
	case c.likely == nil:
		c.survey()
	default:
		c.beginRound()
	}
}

// survey finds the slope that has fewer sets, and gives way if even that has far too many.
func (c *chooser) survey() {
	const sweeps, mostDoubt = 48, 11.5
	c.likely = newCutter(&c.node)
	c.likely.settle(sweeps)
	c.lead, c.trail = falling, rising
	if c.likely.doubt(rising) < c.likely.doubt(falling) {
		c.lead, c.trail = rising, falling
	}
	c.isOver = !c.isAll && c.likely.doubt(c.lead) > mostDoubt
}

// beginRound finds the choices for a round.
func (c *chooser) beginRound() {
	const forGuesses, forAll = 8, 32 // the steps for trying choices, as multiples of the effort
	wasLast := c.effort == lastEffort
	c.effort = max(firstEffort, min(2*c.effort, lastEffort))
	c.narrowLead()
	if c.verdict != undecided {
		return
	}
	if c.table.dir != noTable {
		c.narrowTrail()
	}
	if c.isAll {
		c.placing = forAll * int64(c.effort)
		return
	}
	if len(c.choices.waiting) <= 1 {
		c.guess()
	}
	c.placing = forGuesses * int64(c.effort)
	c.isOver = wasLast && len(c.choices.waiting) == 0
}

// budget returns a cut for a slope, which is sharper with each call.
func (c *chooser) budget(dir int) budget {
	const firstStiffness = 6
	if c.cutters[dir] == nil {
		c.cutters[dir] = c.likely.clone()
		for range firstStiffness {
			c.cutters[dir].stiffen(dir)
		}
	} else {
		c.cutters[dir].stiffen(dir)
		c.cutters[dir].settle(c.effort / 8 / len(c.cells))
	}
	return c.cutters[dir].cut(dir)
}

// narrowLead lists the leading slope's sets if they are few enough, or sifts those that it has.
// It makes them the table, and draws what follows from that.
func (c *chooser) narrowLead() {
	b := c.budget(c.lead)
	var sets []lineSet
	if c.isAll {
		c.choices.sift(c.lead, b)
		for _, ch := range c.choices.waiting {
			sets = append(sets, ch.of(c.lead))
		}
	} else {
		if c.leadSets == nil && !c.listLead(b) {
			return
		}
		for k, ofKind := range c.leadSets {
			c.leadSets[k] = slices.DeleteFunc(ofKind, b.isExceededBy)
		}
		sets = slices.Concat(slices.Collect(maps.Values(c.leadSets))...)
	}
	c.Charge(16 * len(sets))
	slices.SortFunc(sets, compareLineSets)
	c.table = table{c.lead, slices.Compact(sets)}
	c.consult()
	if c.findSpread().spare < 0 {
		c.verdict = unsolvable
	}
}

// listLead reports whether it could list all the leading sets that keep a budget.
func (c *chooser) listLead(b budget) (isAll bool) {
	sets, isAll := collect(c.setsWithin(c.lead, b, c.effort))
	if isAll {
		c.leadSets = sets
	}
	return isAll
}

// narrowTrail lists all the choices if they are few enough, or sifts those that it has.
func (c *chooser) narrowTrail() {
	b := c.budget(c.trail)
	if !c.isAll {
		c.isAll = c.match(c.leadSets, c.setsWithin(c.trail, b, c.effort))
	}
	c.Charge(4 * len(c.choices.waiting))
	c.choices.sift(c.trail, b)
}

// guess draws some choices at random, each as likely as the relaxation says.
func (c *chooser) guess() {
	const stepsPerDraw, mostDrawn = 128, 1 << 13
	numDrawn := min(c.effort/stepsPerDraw, mostDrawn)
	leads := c.leadSets
	if leads == nil {
		leads, _ = collect(c.setsDrawn(c.lead, c.likely, &c.src, numDrawn))
	}
	c.match(leads, c.setsDrawn(c.trail, c.likely, &c.src, numDrawn))
}

// match adds the choices that some leading sets make with some trailing ones. It reports whether it came to all.
func (c *chooser) match(leads map[kind][]lineSet, trails listing) (isAll bool) {
	_, squares := c.equations()
	ofLead, ofTrail := c.scaleOf(c.lead, c.likely.logs), c.scaleOf(c.trail, c.likely.logs)
	room := min(c.effort/c.open, mostChoices) - len(c.choices.waiting)
	var found []candidate
	isAll = trails(func(k kind, trail lineSet) bool {
		for _, lead := range leads[kind{k.numOdd, squares - k.squares}] {
			if len(found) >= room {
				return false
			}
			var ch choice
			ch[c.lead-falling], ch[c.trail-falling] = lead, trail
			if !c.choices.isKnown[ch] {
				found = append(found, candidate{choice: ch, weight: ofLead.weigh(lead) + ofTrail.weigh(trail)})
			}
			c.Charge(c.open / 2)
		}
		return true
	})
	c.choices.add(found)
	return isAll
}
