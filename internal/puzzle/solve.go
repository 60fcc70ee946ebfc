package puzzle

import (
	"cmp"
	"math/rand/v2"
)

// Solve returns a solution, or ErrNoSolution, or the error of the watch.
//
// The local search goes first. Then a direct search leads, which is compact or wide. Now and
// then it lets the others have their turns, and the first of all to reach a verdict ends it.
func (p *Puzzle) Solve() ([]int, error) {
	others := sideSearches{local: newSwapper(p, rand.NewPCG(1, 2))}
	if others.local.run(firstTurn(len(p.rows))) {
		return p.position(others.local.cols)
	}
	if p.IsDisproved() || p.Err != nil {
		return nil, cmp.Or(p.Err, ErrNoSolution)
	}
	direct := p.solveWide
	if p.listCells() {
		others.team = newTeam(p.Watch, p.listed, solvingDebt)
		if len(p.rows) <= maxCompact {
			direct = new(compact).reset(p.Watch, p.listed).solve
		}
	}
	cols := direct(others.takeTurns)
	if cols == nil {
		cols = others.solution
	}
	if cols == nil {
		return nil, cmp.Or(p.Err, ErrNoSolution)
	}
	return p.position(cols)
}

// The sideSearches are those that take turns with a direct one.
type sideSearches struct {
	local    *swapper
	team     *team   // nil if the free squares aren't listed
	isOver   bool    // one of them has reached a verdict
	solution []int32 // the column of each open row, if it has found one
}

// takeTurns gives the local search so many steps, and the team its share. It reports whether to go on.
func (s *sideSearches) takeTurns(steps int) bool {
	if s.isOver {
		return false
	}
	if s.local.run(steps) {
		s.isOver, s.solution = true, s.local.cols
		return false
	}
	if s.team != nil {
		verdict := s.team.takeTurn(steps)
		s.isOver = verdict != undecided
		if verdict == solvable {
			s.solution = s.team.columnsOf(s.team.queens)
		}
	}
	return !s.isOver && s.local.Err == nil
}

// firstTurn returns the steps that the local search has to itself. That is enough for nearly every
// loose board, and then as many again as it would take to list the free squares for the other searches.
func firstTurn(open int) int {
	const stepsPerRow, mostListed = 32, 1 << 10
	side := min(open, mostListed)
	return stepsPerRow*open + side*side
}
