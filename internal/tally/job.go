package tally

import (
	"context"
	"sync"
	"time"
)

const (
	saveEvery = 2 * time.Second       // while a job runs
	grace     = 20 * time.Millisecond // for the workers to end once a job is cancelled
)

// A Worker counts one unit at a time. It fails only when ctx is done.
type Worker interface {
	Count(ctx context.Context, unit int) (uint64, error)
}

// A Job counts the units that its record lacks.
type Job struct {
	Record    Record
	Workers   int
	NewWorker func() Worker
	Progress  func(share float64) // may be nil
	Save      func(Record) error  // may be nil

	mu     sync.Mutex // guards Record, the fields below and calls of Progress
	next   int        // units before this one are done or being counted
	closed bool       // the record takes no more units
}

// Run returns the sum of the shard's units.
func (j *Job) Run(ctx context.Context) (uint64, error) {
	if err := j.save(); err != nil { // finds a bad place before any work is at stake
		return 0, err
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	j.report()
	j.next = j.Record.span()[0]

	workCtx, stop := context.WithCancel(ctx)
	defer stop()
	var saver sync.WaitGroup
	var saveErr error
	if j.Save != nil {
		saver.Go(func() {
			saveErr = j.keepSaving(workCtx)
			stop()
		})
	}
	j.workUntil(workCtx)
	stop()
	saver.Wait()

	if saveErr == nil {
		saveErr = j.save()
	}
	switch {
	case saveErr != nil:
		return 0, saveErr
	case j.Record.left() > 0:
		return 0, ctx.Err()
	}
	return j.Record.Sum, nil
}

// workUntil runs the workers until the units are done, or ctx is. The record
// doesn't change after it returns.
func (j *Job) workUntil(ctx context.Context) {
	workers := min(j.Workers, j.Record.left())
	ended := make(chan struct{}, workers)
	for range workers {
		go func() {
			j.work(ctx)
			ended <- struct{}{}
		}()
	}
	// A worker that is clearing a large buffer can't look at ctx. It is left to
	// end by itself, so that cancelling stays prompt.
	cancelled, late := ctx.Done(), (<-chan time.Time)(nil)
	for workers > 0 {
		select {
		case <-ended:
			workers--
		case <-cancelled:
			cancelled, late = nil, time.After(grace)
		case <-late:
			workers = 0
		}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.closed = true
}

func (j *Job) work(ctx context.Context) {
	worker := j.NewWorker()
	for unit, ok := j.claim(); ok; unit, ok = j.claim() {
		count, err := worker.Count(ctx, unit)
		if err != nil {
			return
		}
		j.finish(unit, count)
	}
}

func (j *Job) claim() (unit int, ok bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	unit = j.Record.nextToDo(j.next)
	j.next = unit + 1
	return unit, unit < j.Record.span()[1]
}

func (j *Job) finish(unit int, count uint64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.closed {
		j.Record.add(unit, count)
		j.report()
	}
}

func (j *Job) report() {
	if j.Progress != nil {
		j.Progress(j.Record.share())
	}
}

func (j *Job) keepSaving(ctx context.Context) error {
	ticker := time.NewTicker(saveEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			if err := j.save(); err != nil {
				return err
			}
		}
	}
}

func (j *Job) save() error {
	if j.Save == nil {
		return nil
	}
	j.mu.Lock()
	snapshot := j.Record.clone()
	j.mu.Unlock()
	return j.Save(snapshot)
}
