// Package count chooses how to count the solutions of a board, and has it done.
//
// There are two kinds of choice. A count that is cut into shards, or that keeps a record,
// must be cut into the same units by every release on every machine, so its choice is frozen
// (frozen.go). Any other takes whichever way proves fastest as it runs: race.go lets
// those of contestants.go compete, in the turns of turns.go.
package count

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/colors"
	"github.com/go-nqueen/nqueen/internal/frontier"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/join"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/symmetry"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// Settings are those of the public Counter, checked.
type Settings struct {
	Workers  int    // or 0, for all cores
	Scheme   string // of the method that is asked for, or ""
	Shard    tally.Shard
	Progress func(done float64) // may be nil

	// These are nil unless there is a checkpoint. Load returns nil if it holds no record.
	Load func() (*tally.Record, error)
	Save func(tally.Record) error
}

// A task is a board that is to be counted.
type task struct {
	*board.Board
	puzzle      *puzzle.Puzzle // nil if the board is free, or its queens attack each other
	hasConflict bool
}

func newTask(ctx context.Context, b *board.Board) (task, error) {
	if b.IsFree() {
		return task{Board: b}, ctx.Err()
	}
	p, err := puzzle.New(halt.On(ctx.Err), b, limit.Listing)
	if errors.Is(err, puzzle.ErrNoSolution) {
		return task{Board: b, hasConflict: true}, nil
	}
	return task{Board: b, puzzle: p}, err
}

// hasNone reports whether there is a quick proof that the board has no solution.
func (t task) hasNone() bool {
	if t.puzzle == nil {
		return t.hasConflict
	}
	return t.puzzle.IsDisproved() || t.puzzle.HasNoChoice()
}

// Total returns the number of solutions of a board, or of the settings' shard of it.
func (s Settings) Total(ctx context.Context, b *board.Board) (uint64, error) {
	const fasterByColors = 15 // from this n on
	if s.Save != nil {
		return sumOf(s.Record(ctx, b))
	}
	t, err := newTask(ctx, b)
	if err != nil {
		return 0, err
	}
	if t.hasNone() {
		return s.known(0), nil
	}
	switch {
	case s.Scheme != "" || s.Shard.Of > 1:
		return sumOf(s.run(ctx, b.N, t.plan(ctx.Err, t.frozenScheme(s.Scheme, nil)), nil))
	case t.puzzle != nil:
		return s.countPuzzle(ctx, t)
	case b.N <= frontier.MaxSmall: // setting up a method would take longer than searching
		var count uint64
		frontier.Small(b.N, func([]int) bool {
			count++
			return true
		})
		return s.known(count), nil
	case b.N < fasterByColors:
		return sumOf(s.run(ctx, b.N, t.plan(ctx.Err, join.Scheme), nil))
	}
	return sumOf(s.run(ctx, b.N, t.plan(ctx.Err, colors.Scheme), nil))
}

// countPuzzle returns the number of solutions of a puzzle, by a race unless a short search finds them all.
func (s Settings) countPuzzle(ctx context.Context, t task) (uint64, error) {
	const quickSteps = 1 << 14 // about what it takes to begin a race
	count, isFinished, err := t.puzzle.Count(quickSteps)
	if err != nil {
		return 0, err
	}
	if isFinished {
		return s.known(count), nil
	}
	return s.race(ctx, t.contestants(s.numWorkers()))
}

// known reports the progress of a count that took no time, and returns it.
func (s Settings) known(count uint64) uint64 {
	if s.Progress != nil {
		s.Progress(0)
		s.Progress(1)
	}
	return count
}

// Symmetric returns the numbers of the solutions of a free board that a half turn leaves
// unchanged, and a quarter turn.
func (s Settings) Symmetric(ctx context.Context, n int) (halfTurn, quarterTurn uint64, err error) {
	if err := limit.Check(n, limit.Symmetric); err != nil {
		return 0, 0, err
	}
	p := symmetry.NewPlan(n)
	halfTurn, err = sumOf(s.run(ctx, n, plan{units: p.Units(), newWorker: func() worker { return p.Count }}, nil))
	if err != nil {
		return 0, 0, err
	}
	return halfTurn, p.QuarterTurns(), nil
}

// Classes returns the number of classes among the solutions of a free board, from their total.
// It is an error if that can't be the board's. Package symmetry explains the formula.
func (s Settings) Classes(ctx context.Context, n int, total *big.Int) (*big.Int, error) {
	halfTurn, quarterTurn, err := s.Symmetric(ctx, n)
	if err != nil || n < 2 {
		return total, err
	}
	sum := new(big.Int).SetUint64(halfTurn + 2*quarterTurn)
	sum.Add(sum, total)
	classes, rest := new(big.Int).QuoRem(sum, big.NewInt(8), new(big.Int))
	if rest.Sign() != 0 {
		return nil, fmt.Errorf("%v can't be the total for n = %d: with %d half-turn and twice %d quarter-turn symmetric solutions, it must make a multiple of 8", total, n, halfTurn, quarterTurn)
	}
	return classes, nil
}

// A plan is a count that has been cut into units.
type plan struct {
	scheme    string
	units     int
	newWorker func() worker
}

// A worker returns the number of solutions of a unit, or look's error.
type worker func(look halt.Look, unit int) (uint64, error)

// plan returns the plan of a scheme that takes the board. It is of no use once look has returned an error.
func (t task) plan(look halt.Look, scheme string) plan {
	var allowed []uint64 // nil for a free board
	if t.puzzle != nil && scheme != puzzle.Scheme {
		allowed = t.puzzle.Masks()
	}
	switch {
	case t.hasConflict:
		return plan{scheme: scheme}
	case scheme == join.Scheme:
		p := join.NewPlan(t.N, allowed)
		return plan{scheme, p.Units(), func() worker { return p.NewWorker().Count }}
	case scheme == colors.Scheme:
		p := colors.NewPlan(look, t.N, allowed)
		return plan{scheme, p.Units(), func() worker { return p.NewWorker().Count }}
	}
	return t.searchPlan(look, puzzle.SchemePieces, false)
}

// searchPlan returns the plan of a search of the puzzle, as [puzzle.Puzzle.Split] cuts it.
func (t task) searchPlan(look halt.Look, numPieces int, isInOrder bool) plan {
	p := t.puzzle.Split(halt.On(look), numPieces, isInOrder)
	return plan{puzzle.Scheme, p.Units(), func() worker { return p.NewWorker().Count }}
}

func (s Settings) numWorkers() int { return min(cmp.Or(s.Workers, math.MaxInt), runtime.GOMAXPROCS(0)) }

// run counts the units of a plan that a saved record, which may be nil, lacks.
func (s Settings) run(ctx context.Context, n int, p plan, saved *tally.Record) (tally.Record, error) {
	if err := ctx.Err(); err != nil { // the plan may be incomplete
		return tally.Record{}, err
	}
	if p.units == 0 { // a record needs one
		p.units, p.newWorker = 1, newIdler
	}
	job := tally.Job{
		Record:   tally.New(n, p.scheme, p.units, tally.Shard{Index: s.Shard.Index, Of: max(s.Shard.Of, 1)}),
		Workers:  s.numWorkers(),
		Progress: s.Progress,
		Save:     s.Save,
		NewWorker: func() tally.Worker {
			count := p.newWorker()
			return func(ctx context.Context, unit int) (uint64, error) { return count(ctx.Err, unit) }
		},
	}
	if saved != nil {
		if err := job.Resume(*saved); err != nil {
			return tally.Record{}, err
		}
	}
	err := job.Run(ctx)
	return job.Record, err
}

// newIdler returns the worker for a board that is known to have no solution.
func newIdler() worker { return func(halt.Look, int) (uint64, error) { return 0, nil } }

// sumOf returns the sum of a finished record, if it fits.
func sumOf(r tally.Record, err error) (uint64, error) {
	if err != nil {
		return 0, err
	}
	if !r.Sum.IsUint64() {
		return 0, fmt.Errorf("the count, %v, outgrows a uint64", r.Sum)
	}
	return r.Sum.Uint64(), nil
}
