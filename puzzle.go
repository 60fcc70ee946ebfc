package nqueen

import (
	"context"
	"errors"
	"iter"
	"math"

	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/symmetry"
)

// Solve returns a solution that keeps the board's queens and avoids its blocked
// squares. It is not the first in order, but a board gets the same one in every run and on
// every processor. The choice may change from one release to the next, so store a solution
// if you need it again.
//
// An error that matches [ErrNoSolution] is a proof that there is none; it names
// two given queens if they attack each other. The only other error is ctx's.
// Boards of any size are taken, and loose ones solved in about linear time, but
// the problem is NP-complete, so give untrusted boards a deadline.
func (b *Board) Solve(ctx context.Context) (Position, error) {
	const huge = 1 << 20
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if b.Size() < huge || ctx.Done() == nil {
		return b.solve(ctx)
	}
	// Clearing memory for a huge board takes long and can't be interrupted, so
	// it is done on a goroutine that a cancelled caller needn't wait for.
	var pos Position
	snapshot, result := *b, make(chan error, 1)
	go func() {
		var err error
		pos, err = snapshot.solve(ctx)
		result <- err
	}()
	select {
	case err := <-result:
		return pos, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (b *Board) solve(ctx context.Context) (Position, error) {
	p, err := puzzle.New(halt.On(ctx.Err), &b.marks, math.MaxInt)
	if err != nil {
		return nil, fault.Public(err)
	}
	pos, err := p.Solve()
	return pos, fault.Public(err)
}

// All returns an iterator over the board's solutions, in lexicographic order,
// each the caller's to keep. It yields nothing if there are none. Each range
// sees the board as it is when the range begins.
//
// An error is yielded last, with a nil Position. It is ctx's, or it matches
// [ErrSize] if more than [MaxAll] rows have no queen.
func (b *Board) All(ctx context.Context) iter.Seq2[Position, error] {
	return withError(ctx, func(watch *halt.Watch, yield func(Position) bool) error {
		return b.Clone().search(watch, yield) // the loop's body may change b
	})
}

// Unique is like [Board.All], but of the board's solutions that are rotations
// and reflections of one another it yields only the least.
func (b *Board) Unique(ctx context.Context) iter.Seq2[Position, error] {
	return withError(ctx, func(watch *halt.Watch, yield func(Position) bool) error {
		if b.marks.IsFree() && b.Size() <= MaxAll {
			searchUnique(watch, b.Size(), yield)
			return watch.Err
		}
		b := b.Clone()
		admits := func(pos []int) bool { return b.admits(watch, pos) }
		return b.search(watch, func(pos Position) bool {
			if !symmetry.IsLeast(watch, pos, admits) {
				return true
			}
			return yield(pos)
		})
	})
}

// Trace is like the function [Trace], but never tries a square that is blocked
// or that the board's queens attack. Those queens are placed again when their
// rows come up. There are no steps if they attack each other.
//
// An error is yielded last. It is ctx's, or it matches [ErrSize] if the board has
// more than [MaxAll] rows. To draw or to judge the steps, use [Board.Steps].
func (b *Board) Trace(ctx context.Context) iter.Seq2[Step, error] {
	return withError(ctx, func(watch *halt.Watch, yield func(Step) bool) error {
		if err := limit.Check(b.Size(), MaxAll); err != nil {
			return err
		}
		p, err := puzzle.New(watch, &b.marks, MaxAll)
		if err == nil {
			traceBoard(new(b.marks), p.Masks(), yield)
		}
		return err
	})
}

// Steps yields the steps of [Board.Trace] in the form that [Judge] and the drawings of [Style] take.
// It needs no context, since each step comes at once. It panics if the board has more than [MaxAll] rows.
func (b *Board) Steps() iter.Seq[Step] {
	mustFit(b.Size(), MaxAll)
	return func(yield func(Step) bool) {
		for step, err := range b.Trace(context.Background()) {
			if err != nil { // the board has been replaced by a larger one
				panic(err)
			}
			if !yield(step) {
				return
			}
		}
	}
}

// Count returns the number of the board's solutions, which is 0 if its queens
// attack each other. It may use every core; [Counter.CountBoard] has more settings.
//
// The error is ctx's, or it matches [ErrSize] if more than [MaxAll] rows have no
// queen, or if the board has no marks and more than [MaxCount] rows.
func (b *Board) Count(ctx context.Context) (uint64, error) { return Counter{}.CountBoard(ctx, b) }

// search calls yield with each solution in order.
func (b *Board) search(watch *halt.Watch, yield func(Position) bool) error {
	p, err := puzzle.New(watch, &b.marks, MaxAll)
	if err != nil {
		return err
	}
	return p.All(func(pos []int) bool { return yield(pos) })
}

// admits reports whether a solution of the free board is one of b's.
func (b *Board) admits(watch *halt.Watch, pos []int) bool {
	for q := range halt.Each(watch, b.marks.Queens.All()) {
		if pos[q.Row] != q.Col {
			return false
		}
	}
	for q := range halt.Each(watch, Position(pos).queens) {
		if b.marks.IsBlocked(q) {
			return false
		}
	}
	return true
}

// withError turns a search into an iterator that ends with the search's error,
// if it has one. It yields no value once ctx is done.
func withError[T Position | Step](ctx context.Context, search func(watch *halt.Watch, yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		const stepsPerValue = 16
		var zero T
		if err := ctx.Err(); err != nil {
			yield(zero, err)
			return
		}
		watch, goesOn := halt.On(ctx.Err), true
		err := search(watch, func(value T) bool {
			watch.Charge(stepsPerValue) // lets a deadline fire in WebAssembly
			if err := ctx.Err(); err != nil {
				yield(zero, err)
				goesOn = false
			} else {
				goesOn = yield(value, nil)
			}
			return goesOn
		})
		if goesOn && err != nil && !errors.Is(err, puzzle.ErrNoSolution) {
			yield(zero, fault.Public(err))
		}
	}
}
