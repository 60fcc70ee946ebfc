package tally

import (
	"cmp"
	"context"
	"sync"
	"time"
)

const (
	saveEvery    = 2 * time.Second
	collectEvery = 10 * time.Millisecond // since waking a goroutine for each result costs more than a small unit
	grace        = 20 * time.Millisecond // for the workers to end once a job is cancelled
)

// A Worker counts one unit at a time.
type Worker = func(ctx context.Context, unit int) (uint64, error)

// A Job counts the units that its record lacks. Only the goroutine that calls Run
// touches the record, and calls Progress and Save.
type Job struct {
	Record    Record
	Workers   int
	NewWorker func() Worker
	Progress  func(share float64) // may be nil
	Save      func(Record) error  // may be nil

	isSaved bool // the record hasn't changed since it was loaded or saved
}

// Resume takes over the work of a saved record, if it is of the same count.
func (j *Job) Resume(saved Record) error {
	if err := j.Record.CheckSameCount(&saved); err != nil {
		return err
	}
	j.Record = saved
	// Unless it is finished, it is saved again before any work is at stake, to
	// find out whether that can be done.
	j.isSaved = j.Record.Left() == 0
	return nil
}

// Run finishes the job's record, unless it returns an error.
func (j *Job) Run(ctx context.Context) error {
	if err := cmp.Or(j.save(), ctx.Err()); err != nil {
		return err
	}
	j.report()
	workErr := j.work(ctx)
	if err := j.save(); err != nil {
		return err
	}
	if workErr == nil && j.Record.Left() == 0 {
		return nil
	}
	return cmp.Or(ctx.Err(), workErr)
}

// work has the units counted, until there are no more, something fails or ctx is done.
// It stops the workers on every way out, also when Progress or Save panics.
func (j *Job) work(ctx context.Context) error {
	q := &queue{Record: j.Record, next: j.Record.span()[0]}
	numWorking := min(j.Workers, j.Record.Left())
	ended := make(chan error, numWorking)
	working, stop := context.WithCancel(ctx)
	defer func() {
		stop()
		await(ended, numWorking)
	}()
	for range numWorking {
		go func() { ended <- q.serve(working, j.NewWorker()) }()
	}

	ticks := time.Tick(collectEvery)
	lastSave := time.Now()
	for numWorking > 0 && ctx.Err() == nil {
		var err error
		select {
		case err = <-ended:
			numWorking--
		case <-ticks:
		case <-ctx.Done():
		}
		j.enter(ctx, q.collect())
		if err != nil {
			return err
		}
		if time.Since(lastSave) < saveEvery {
			continue
		}
		lastSave = time.Now()
		if err := j.save(); err != nil {
			return err
		}
	}
	return nil
}

// enter adds results to the record. It stops if that leads Progress to cancel ctx.
func (j *Job) enter(ctx context.Context, results []result) {
	wasCancelled := ctx.Err() != nil
	for _, r := range results {
		j.Record.add(r.unit, r.count)
		j.isSaved = false
		j.report()
		if !wasCancelled && ctx.Err() != nil {
			return
		}
	}
}

// await waits for workers that have been told to stop. One that is clearing a large buffer
// can't look at its context. It is left to end by itself, so that cancelling stays prompt.
func await(ended <-chan error, numWorking int) {
	for late := time.After(grace); numWorking > 0; numWorking-- {
		select {
		case <-ended: //nolint:errcheck // it says only that the worker was stopped
		case <-late:
			return
		}
	}
}

func (j *Job) report() {
	if j.Progress != nil {
		j.Progress(j.Record.Share())
	}
}

// save saves the record if it has changed.
func (j *Job) save() error {
	if j.Save == nil || j.isSaved {
		return nil
	}
	j.isSaved = true
	return j.Save(j.Record)
}

// A queue hands out the units that a record lacks, and keeps their results until they are
// collected. It is safe for concurrent use.
type queue struct {
	Record
	mu      sync.Mutex
	next    int
	results []result
}

type result struct {
	unit  int
	count uint64
}

// serve counts units, until there are no more or one fails.
func (q *queue) serve(ctx context.Context, w Worker) error {
	for unit := q.exchange(); unit < q.span()[1]; {
		count, err := w(ctx, unit)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		unit = q.exchange(result{unit, count})
	}
	return nil
}

// exchange takes a worker's result, if it has one, and returns its next unit.
func (q *queue) exchange(done ...result) (unit int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	unit = q.nextToDo(q.next)
	q.next, q.results = unit+1, append(q.results, done...)
	return unit
}

func (q *queue) collect() (results []result) {
	q.mu.Lock()
	defer q.mu.Unlock()
	results, q.results = q.results, nil
	return results
}
