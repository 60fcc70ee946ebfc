package puzzle

import "slices"

// A lesson is all the choices that may have a solution once some queens are placed. With more queens, only
// those are left that have the new queens' diagonals, so a listing need not find them again for each branch.
type lesson struct {
	placed  []cell // with offsets in place of numbers
	choices []candidate
}

// lessons are those of the branches that lead to the latest one, from the top down.
type lessons []lesson

// learn keeps what a chooser, which may be nil, knows of a branch, if that is all its choices and they are not too many.
func (l *lessons) learn(placed []cell, c *chooser) {
	const mostKept = 1 << 13
	if c != nil && c.isAll && len(c.choices.waiting) <= mostKept {
		*l = append(*l, lesson{slices.Clone(placed), slices.Clone(c.choices.waiting)})
	}
}

// recall returns the choices of a branch, if a lesson tells them. It forgets the lessons of other branches.
func (l *lessons) recall(placed []cell) (choices []candidate, ok bool) {
	isGone := func(queen cell) bool { return !slices.Contains(placed, queen) }
	for len(*l) > 0 && slices.ContainsFunc((*l)[len(*l)-1].placed, isGone) {
		*l = (*l)[:len(*l)-1]
	}
	if len(*l) == 0 {
		return nil, false
	}
	latest := (*l)[len(*l)-1]
	var taken choice // by the new queens
	for _, queen := range placed {
		if !slices.Contains(latest.placed, queen) {
			taken[0].add(queen[falling])
			taken[1].add(queen[rising])
		}
	}
	for _, c := range latest.choices {
		if c.choice[0].and(taken[0]) == taken[0] && c.choice[1].and(taken[1]) == taken[1] {
			rest := choice{c.choice[0].without(taken[0]), c.choice[1].without(taken[1])}
			choices = append(choices, candidate{choice: rest, weight: c.weight})
		}
	}
	return choices, true
}
