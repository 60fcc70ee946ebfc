package puzzle

import (
	"cmp"
	"slices"
)

// A choice is the falling and the rising diagonals of all the queens.
type choice [2]lineSet

func (ch choice) of(dir int) lineSet { return ch[dir-falling] }

// A candidate is a choice that may have a solution.
type candidate struct {
	choice
	weight   int64 // less for one that is likely to have more solutions
	numTries int   // that have run out of steps
}

func likelierFirst(a, b candidate) int {
	if order := cmp.Or(cmp.Compare(a.numTries, b.numTries), cmp.Compare(a.weight, b.weight)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.choice[:], b.choice[:], compareLineSets)
}

// A choiceQueue places the queens of some choices, one after another.
type choiceQueue struct {
	waiting []candidate     // those that have not been refuted, of which the first is being tried
	isKnown map[choice]bool // each that is waiting, and some that were

	direct compact
	guided *guided // of the first, if a short direct search has not settled it
	spent  int64   // by that
}

// add adds some choices, and puts all but the one that is being tried in order.
func (q *choiceQueue) add(found []candidate) {
	if q.isKnown == nil || len(q.isKnown) > 2*mostChoices {
		q.isKnown = map[choice]bool{}
		for _, c := range q.waiting {
			q.isKnown[c.choice] = true
		}
	}
	for _, c := range found {
		if !q.isKnown[c.choice] {
			q.isKnown[c.choice] = true
			q.waiting = append(q.waiting, c)
		}
	}
	if q.guided == nil {
		slices.SortFunc(q.waiting, likelierFirst)
	} else {
		slices.SortFunc(q.waiting[1:], likelierFirst)
	}
}

// sift drops the choices that exceed a budget for one slope.
func (q *choiceQueue) sift(dir int, b budget) {
	exceeds := func(c candidate) bool { return b.isExceededBy(c.of(dir)) }
	if q.guided != nil && exceeds(q.waiting[0]) {
		q.guided = nil
	}
	q.waiting = slices.DeleteFunc(q.waiting, exceeds)
}

// try works for a while on the first choice, with the cells of a node. It returns a solution, or nil.
// A choice that takes long goes to the back, and gets twice the steps next time.
func (q *choiceQueue) try(n *node) (queens []cell) {
	const directSteps, turn, stepsPerSquare, mostDoublings = 1 << 17, 1 << 12, 1000, 30
	first, start := q.waiting[0], n.Steps
	if q.guided == nil {
		p := n.exactProblem(first.choice)
		queens, isRefuted := q.direct.reset(n.Watch, p).findOne(0, func(int) bool { return n.Steps-start < directSteps })
		if isRefuted {
			q.waiting = q.waiting[1:]
		} else if queens == nil {
			q.guided, q.spent = newGuided(n.Watch, p), 0
		}
		return queens
	}
	verdict := q.guided.run(turn)
	q.spent += n.Steps - start
	allowed := int64(stepsPerSquare*n.open*n.open) << min(first.numTries, mostDoublings)
	switch {
	case verdict == solvable:
		return q.guided.queens
	case verdict == unsolvable:
		q.guided, q.waiting = nil, q.waiting[1:]
	case q.spent > allowed && len(q.waiting) > 1:
		first.numTries++
		q.guided, q.waiting = nil, append(q.waiting[1:], first)
	}
	return nil
}

// exactProblem returns the problem of placing the queens on the diagonals of a choice.
func (n *node) exactProblem(ch choice) problem {
	p := problem{numbering: n.numbering, open: n.open, isExact: true}
	for _, c := range n.cells {
		if ch.of(falling).has(n.offsets[c[falling]]) && ch.of(rising).has(n.offsets[c[rising]]) {
			p.cells = append(p.cells, c)
		}
	}
	n.Charge(len(n.cells))
	return p
}
