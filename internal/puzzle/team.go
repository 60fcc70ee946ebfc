package puzzle

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/halt"
)

// A team is a guided search and a chooser of diagonals. They share their turns, and the chooser's table.
type team struct {
	*halt.Watch
	problem
	verdict verdict
	queens  []cell // a solution, once the verdict says so

	guided  *guided
	numSets int      // in the table with which that began
	chooser *chooser // nil until it has had a turn
	credit  int64    // the steps that it has been given and not yet taken
}

// newTeam returns a team whose chooser begins with a debt of so many steps.
func newTeam(watch *halt.Watch, p problem, debt int64) *team {
	return &team{Watch: watch, problem: p, guided: newGuided(watch, p), credit: -debt}
}

// Most problems are decided sooner than the chooser makes its first cut, so it waits. In a listing, where
// most branches that last are ones that only it can refute, it waits less.
const solvingDebt, listingDebt = 8 * firstEffort, firstEffort

// inherit tells a new team all the choices, and tries them for a while before it makes any cut.
func (t *team) inherit(choices []candidate) {
	t.chooser, t.credit = newChooser(t.Watch, t.problem), 2*firstEffort
	t.chooser.choices.waiting, t.chooser.isAll, t.chooser.placing = choices, true, t.credit
	t.choose()
}

// takeTurn searches for the team's share of a turn in which the local search has so many steps.
func (t *team) takeTurn(localSteps int) verdict {
	const leastPace, fewChoices, fewChoicesPace = 4 * localRatio, 200, 48 * localRatio
	t.verdict = t.guided.run(t.guided.pace * int64(localSteps))
	if t.verdict != undecided {
		t.queens = t.guided.queens
		return t.verdict
	}
	pace := max(2*t.guided.pace, leastPace)
	if c := t.chooser; c != nil && c.isAll && len(c.choices.waiting) < fewChoices {
		pace += fewChoicesPace
	}
	t.credit += pace * int64(localSteps)
	if t.credit > 0 && t.chooser == nil {
		t.chooser = chooserIfPromising(t.Watch, t.problem)
	}
	if t.chooser != nil {
		t.choose()
	}
	return t.verdict
}

// choose lets the chooser spend its credit. If its table is new, or half as long as it was, the guided search begins again with that.
func (t *team) choose() {
	c := t.chooser
	for t.credit > 0 && c.goesOn() {
		start := t.Steps
		c.advance()
		t.credit -= t.Steps - start
	}
	t.verdict, t.queens = c.verdict, c.queens
	isBetter := c.table.dir != noTable && (t.numSets == 0 || len(c.table.sets) <= t.numSets/2)
	if isBetter && t.verdict == undecided {
		t.guided, t.numSets = newGuided(t.Watch, c.problem), len(c.table.sets)
		t.guided.table = table{c.table.dir, slices.Clone(c.table.sets)}
	}
}
