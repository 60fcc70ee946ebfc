package nqueen

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/join"
	"github.com/go-nqueen/nqueen/internal/symmetry"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// Count returns the number of solutions for an n×n board. It uses every core,
// and doesn't visit the solutions one by one. Still, each step of n multiplies the
// time by about eight: on one core, n = 18 takes a second and n = 22 an hour.
//
// Count panics unless 0 ≤ n ≤ [MaxCount]. [Counter.Count] takes a context and
// reports errors instead.
func Count(n int) uint64 {
	mustFit(n, MaxCount)
	count, _ := Counter{}.Count(context.Background(), n) // only n could be wrong
	return count
}

// CountUnique returns the number of solutions that [Unique] yields, in about the
// time of [Count].
//
// CountUnique panics unless 0 ≤ n ≤ [MaxCount]. [Counter.CountUnique] takes a
// context and reports errors instead.
func CountUnique(n int) uint64 {
	mustFit(n, MaxCount)
	count, _ := Counter{}.CountUnique(context.Background(), n) // only n could be wrong
	return count
}

// A Counter holds the settings for a long count. The zero value counts the whole
// board on every core.
type Counter struct {
	// Workers is the most goroutines that count at once. It never exceeds
	// GOMAXPROCS, which is what 0 means.
	Workers int

	// Progress, if not nil, is called with the share that is done, by one
	// goroutine at a time: first with what the checkpoint held, then with ever
	// greater shares, and with exactly 1 at the end. Workers wait while it runs.
	Progress func(done float64)

	// Checkpoint, if not nil, is where the count resumes from, and where it is
	// saved: before the work starts, every two seconds, and when it ends or is
	// cancelled. Workers and the processor may differ from run to run.
	Checkpoint Checkpoint

	// Shard is the part of the work to do. The result for a part is only a term
	// of the total; give the parts' records to [Merge].
	Shard Shard
}

// A Shard is part Index, from 0, of a count cut into Of parts of about equal
// work. The zero value is the whole count.
type Shard struct{ Index, Of int }

// Count returns the number of solutions for an n×n board, or for c.Shard of it.
//
// The error matches [ErrSize] unless 0 ≤ n ≤ [MaxCount]. Other errors are ctx's,
// a bad setting, or a checkpoint that fails or belongs to another count.
func (c Counter) Count(ctx context.Context, n int) (uint64, error) {
	const smallest = 11 // below this, setting up the join takes longer than searching
	if err := board.CheckSize(n, MaxCount); err != nil {
		return 0, err
	}
	if err := c.check(); err != nil {
		return 0, err
	}
	if n >= smallest || c.Progress != nil || c.Checkpoint != nil || c.Shard.Of > 1 {
		return c.run(ctx, join.NewPlan(n), n)
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return countMirrored(n), nil
}

// CountUnique is like [Counter.Count], but counts the solutions that [Unique]
// yields. The two can resume each other's checkpoints. It takes no shard.
func (c Counter) CountUnique(ctx context.Context, n int) (uint64, error) {
	if c.Shard.Of > 1 {
		return 0, errors.New("nqueen: a count of unique solutions can't be sharded")
	}
	total, err := c.Count(ctx, n)
	if err != nil {
		return 0, err
	}
	return symmetry.Classes(ctx, n, total)
}

func (c Counter) check() error {
	if c.Workers < 0 {
		return fmt.Errorf("nqueen: workers is %d, want 0 or more", c.Workers)
	}
	if c.Shard != (Shard{}) {
		return prefixed(tally.Shard(c.Shard).Check())
	}
	return nil
}

// run counts the units of a plan.
func (c Counter) run(ctx context.Context, plan *join.Plan, n int) (uint64, error) {
	job := tally.Job{
		Record:    tally.New(n, join.Scheme, plan.Units(), tally.Shard{Index: c.Shard.Index, Of: max(c.Shard.Of, 1)}),
		Workers:   runtime.GOMAXPROCS(0),
		NewWorker: func() tally.Worker { return plan.NewWorker() },
		Progress:  c.Progress,
	}
	if c.Workers > 0 {
		job.Workers = min(job.Workers, c.Workers)
	}
	if c.Checkpoint != nil {
		saved, err := c.Checkpoint.Load()
		if err != nil {
			return 0, err
		}
		if saved != nil {
			if err := job.Record.Resume(saved.tally); err != nil {
				return 0, prefixed(err)
			}
		}
		job.Save = func(r tally.Record) error { return c.Checkpoint.Save(&Record{r}) }
	}
	return job.Run(ctx)
}

// countMirrored searches with the first queen in the left half only, and doubles
// the result. The middle column of an odd board is its own mirror image.
func countMirrored(n int) (count uint64) {
	if n == 0 {
		return countBitmask(0, 0, 0)
	}
	for col := range (n + 1) / 2 {
		queen := uint64(1) << col
		below := countBitmask(allColumns(n)&^queen, queen>>1, queen<<1)
		if count += below; col != n-1-col {
			count += below
		}
	}
	return count
}
