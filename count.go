package nqueen

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/symmetry"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// Count returns the number of solutions for an n×n board. It uses every core,
// and doesn't visit the solutions one by one. Still, each step of n multiplies the
// time by about six: on one core, n = 18 takes a second and n = 22 some ten minutes.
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
// board on every core. Progress and Checkpoint are called on the caller's goroutine.
type Counter struct {
	// Workers is the most goroutines that count at once. It never exceeds
	// GOMAXPROCS, which is what 0 means.
	Workers int

	// Progress, if not nil, is called with the share that is done: first with
	// what the checkpoint held, then with ever greater shares, and with exactly 1
	// at the end. A slow call holds up the workers.
	Progress func(done float64)

	// Checkpoint, if not nil, is where the count resumes from, and where it is
	// saved: before the work starts, and then, if there is more to save, every two
	// seconds and when the count ends or is cancelled. Workers and the processor
	// may differ from run to run.
	Checkpoint Checkpoint

	// Shard is the part of the work to do. The result for a part is only a term
	// of the total; give the parts' records to [Merge].
	Shard Shard

	// Method is how to count. All shards of a count need the same one.
	Method Method
}

// A Shard is part Index, from 0, of a count cut into Of parts of about equal
// work. The zero value is the whole count.
type Shard struct{ Index, Of int }

// Count returns the number of solutions for an n×n board, or for c.Shard of it.
//
// The error matches [ErrSize] unless 0 ≤ n ≤ [MaxCount]. Any other error is ctx's, or it
// reports a bad setting, or a checkpoint that fails or belongs to another count.
func (c Counter) Count(ctx context.Context, n int) (uint64, error) {
	const smallest = 11 // below this, setting up a method takes longer than searching
	if err := limit.Check(n, MaxCount); err != nil {
		return 0, err
	}
	if err := c.check(n); err != nil {
		return 0, err
	}
	if n >= smallest || !c.isPlain() {
		return sumOf(c.Record(ctx, n))
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return symmetry.CountMirrored(n), nil
}

// Record is like [Counter.Count], but returns the finished record of c.Shard, and
// takes n ≤ [MaxBig]. Give the records of all shards, or the one record of a whole
// count, to [Merge] or [MergeBig].
func (c Counter) Record(ctx context.Context, n int) (*Record, error) {
	if err := c.check(n); err != nil {
		return nil, err
	}
	saved, err := c.load()
	if err != nil {
		return nil, err
	}
	return c.run(ctx, n, c.Method.choose(n, saved).plan(ctx, n), saved)
}

// CountUnique is like [Counter.Count], but counts the solutions that [Unique]
// yields. It shares its checkpoints with Count, so either can resume the other's. It
// returns an error if it is asked for a shard.
func (c Counter) CountUnique(ctx context.Context, n int) (uint64, error) {
	if c.Shard.Of > 1 {
		return 0, fault.Prefix(errors.New("a count of unique solutions can't be sharded"))
	}
	total, err := c.Count(ctx, n)
	if err != nil {
		return 0, err
	}
	return symmetry.Classes(ctx, n, total)
}

// check returns an error unless c's settings are good, and its method takes n.
func (c Counter) check(n int) error {
	if err := c.Method.check(n); err != nil {
		return err
	}
	if c.Workers < 0 {
		return fault.Prefix(fmt.Errorf("workers is %d, want 0 or more", c.Workers))
	}
	if c.Shard != (Shard{}) {
		return fault.Prefix(tally.Shard(c.Shard).Check())
	}
	return nil
}

// isPlain reports whether c asks for nothing that needs a plan.
func (c Counter) isPlain() bool {
	return c.Method == 0 && c.Progress == nil && c.Checkpoint == nil && c.Shard.Of <= 1
}

// load returns the checkpoint's record, or nil if there is none.
func (c Counter) load() (*Record, error) {
	if c.Checkpoint == nil {
		return nil, nil
	}
	return c.Checkpoint.Load()
}

// run counts the units of a plan that a saved record, which may be nil, lacks.
func (c Counter) run(ctx context.Context, n int, p plan, saved *Record) (*Record, error) {
	if err := ctx.Err(); err != nil { // the plan may be incomplete
		return nil, err
	}
	job := tally.Job{
		Record:    tally.New(n, p.scheme, p.units, tally.Shard{Index: c.Shard.Index, Of: max(c.Shard.Of, 1)}),
		Workers:   runtime.GOMAXPROCS(0),
		NewWorker: p.newWorker,
		Progress:  c.Progress,
	}
	if c.Workers > 0 {
		job.Workers = min(job.Workers, c.Workers)
	}
	if c.Checkpoint != nil {
		job.Save = func(r tally.Record) error { return c.Checkpoint.Save(&Record{r}) }
	}
	if saved != nil {
		if err := job.Resume(saved.tally); err != nil {
			return nil, fault.Prefix(err)
		}
	}
	if err := job.Run(ctx); err != nil {
		return nil, err
	}
	return &Record{job.Record}, nil
}

// sumOf returns the sum of a finished record, if it fits.
func sumOf(r *Record, err error) (uint64, error) {
	if err != nil {
		return 0, err
	}
	if r.tally.Sum.High != 0 {
		return 0, fault.Prefix(fmt.Errorf("the count, %v, outgrows a uint64", r.tally.Sum))
	}
	return r.tally.Sum.Low, nil
}
