package verdict

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/symmetry"
)

// MostListed is the largest size whose solutions are all listed. That takes a few hundredths of a second.
const MostListed = 13

// A Goal is what a search is meant to find.
type Goal int

// The goals, with the values of the public ones.
const (
	EverySolution Goal = iota
	EveryClass
	OneSolution
)

// A Survey is what a search has reached and missed of a board's solutions.
type Survey struct {
	NumClasses          int // that it has reached
	Total, TotalClasses int // or −1, if the board is too large to list

	// Missed has a finding for each position that is the deepest on the way to a missed solution,
	// in the order in which the search left them for good.
	Missed []Finding
}

// A surveyor finds the solutions that a search has missed.
type surveyor struct {
	*Judge
	watch   *halt.Watch
	allowed []uint64 // the columns, for each row
	goal    Goal
	classes map[string]bool // that have been reached
	missed  map[*node][]int // a solution, for some of the positions that are the deepest on the way to one
}

// Survey is rule 1. It is given the columns that each row's queen may have, once the search has ended.
// It means nothing if watch is cancelled.
func (j *Judge) Survey(watch *halt.Watch, allowed []uint64, goal Goal) Survey {
	s := surveyor{j, watch, allowed, goal, map[string]bool{}, map[*node][]int{}}
	for key := range j.reached {
		solution := make([]int, j.n)
		for row := range solution {
			solution[row] = int(key[row])
		}
		s.classes[classOf(solution)] = true
	}
	result := Survey{NumClasses: len(s.classes), Total: -1, TotalClasses: -1}
	if j.n <= MostListed {
		result.Total, result.TotalClasses = s.list()
	} else {
		s.seek()
	}
	positions := slices.SortedFunc(maps.Keys(s.missed), compareLeaving)
	for _, n := range positions[:min(len(positions), MostFindings)] {
		f := n.finding()
		f.Square, f.Solution = j.wayOn(n, f.Queens, s.missed[n]), s.missed[n]
		result.Missed = append(result.Missed, f)
	}
	return result
}

func classOf(solution []int) string {
	least, _ := symmetry.Least(solution) // a solution has one
	return keyOf(least)
}

func compareLeaving(a, b *node) int { return cmp.Compare(a.left, b.left) }

// list goes through all the solutions, and returns their number and that of their classes.
func (s *surveyor) list() (total, totalClasses int) {
	classes := map[string]bool{}
	puzzle.List(s.watch, s.allowed, func(solution []int) bool {
		total++
		classes[classOf(solution)] = true
		if n := s.lostAt(solution); n != nil && s.missed[n] == nil {
			s.missed[n] = slices.Clone(solution)
		}
		return true
	})
	return total, len(classes)
}

// lostAt returns the deepest position on the way to a solution, or nil if that isn't missed.
func (s *surveyor) lostAt(solution []int) *node {
	if s.reached[keyOf(solution)] || s.goal == EveryClass && s.classes[classOf(solution)] {
		return nil
	}
	n := s.nodes[0].deepest(func(q board.Square) bool { return solution[q.Row] == q.Col })
	if !s.isLeftInTime(n) {
		return nil
	}
	return n
}

// isLeftInTime reports whether the search left a position before it had met its goal.
func (s *surveyor) isLeftInTime(n *node) bool {
	return !s.hasItsOne() || n.left <= s.atFirstSolution.numLeft
}

// hasItsOne reports whether the search was to reach one solution, and has.
func (s *surveyor) hasItsOne() bool { return s.goal == OneSolution && len(s.reached) > 0 }

// wayOn returns the square that leads on from a position to a solution. It is in the row, or the
// column, in which the search tried its next queen from there, or else from another position as deep.
func (j *Judge) wayOn(n *node, queens []board.Square, solution []int) board.Square {
	tried, hasTried := j.Latest(len(queens))
	if n.child != nil {
		tried = n.child.queen()
	}
	lineOf := func(q board.Square) int { return q.Row }
	if j.IsByColumns() {
		lineOf = func(q board.Square) int { return q.Col }
	}
	var lacking []board.Square
	for row, col := range solution {
		if q := (board.Square{Row: row, Col: col}); !slices.Contains(queens, q) {
			lacking = append(lacking, q)
		}
	}
	for _, q := range lacking {
		if hasTried && lineOf(q) == lineOf(tried) {
			return q
		}
	}
	return slices.MinFunc(lacking, func(a, b board.Square) int { return cmp.Compare(lineOf(a), lineOf(b)) })
}
