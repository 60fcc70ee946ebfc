package tally

import (
	"context"
	"time"
)

const (
	saveEvery = 2 * time.Second       // while a job runs
	grace     = 20 * time.Millisecond // for the workers to end once a job is cancelled
)

// A Worker counts one unit at a time.
type Worker interface {
	Count(ctx context.Context, unit int) (uint64, error)
}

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

// A result is what a worker hands in for a unit.
type result struct {
	unit  int
	count uint64
	err   error
}

// Resume takes over the work of a saved record, if it is of the same count.
func (j *Job) Resume(saved Record) error {
	if err := j.Record.resume(saved); err != nil {
		return err
	}
	// Unless it is finished, it is saved again before any work is at stake, to
	// find out whether that can be done.
	j.isSaved = j.Record.left() == 0
	return nil
}

// Run finishes the job's record, unless it returns an error.
func (j *Job) Run(ctx context.Context) error {
	if err := j.save(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	j.report()
	return j.work(ctx)
}

// work hands out units and enters their counts, until all are done or one fails.
func (j *Job) work(ctx context.Context) error {
	numWorkers := min(j.Workers, j.Record.left())
	// Each worker has a unit in reserve, so that it needn't wait for a save.
	units, results := make(chan int, 2*numWorkers), make(chan result, 2*numWorkers)
	defer j.startWorkers(ctx, numWorkers, units, results)()
	next := j.Record.span()[0]
	handOut := func() {
		if unit := j.Record.nextToDo(next); unit < j.Record.span()[1] {
			units <- unit
			next = unit + 1
		}
	}
	for range cap(units) {
		handOut()
	}

	ticker := time.NewTicker(saveEvery)
	defer ticker.Stop()
	var err error
	for err == nil && j.Record.left() > 0 {
		select {
		case r := <-results:
			if err = r.err; err == nil {
				j.Record.add(r.unit, r.count)
				j.isSaved = false
				j.report()
				handOut()
				err = ctx.Err()
			}
		case <-ticker.C:
			if err := j.save(); err != nil {
				return err
			}
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if saveErr := j.save(); saveErr != nil || j.Record.left() == 0 {
		return saveErr
	}
	return err
}

// startWorkers starts goroutines that turn units into results, which must have room
// for all that are handed out. It returns the function that stops them.
func (j *Job) startWorkers(ctx context.Context, n int, units <-chan int, results chan<- result) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan struct{}, n)
	for range n {
		go func() {
			serve(ctx, j.NewWorker(), units, results)
			ended <- struct{}{}
		}()
	}
	return func() {
		cancel()
		// A worker that is clearing a large buffer can't look at ctx. It is left to
		// end by itself, so that cancelling stays prompt.
		late := time.After(grace)
		for range n {
			select {
			case <-ended:
			case <-late:
				return
			}
		}
	}
}

func serve(ctx context.Context, w Worker, units <-chan int, results chan<- result) {
	for ctx.Err() == nil {
		select {
		case unit := <-units:
			count, err := w.Count(ctx, unit)
			results <- result{unit, count, err}
		case <-ctx.Done():
		}
	}
}

func (j *Job) report() {
	if j.Progress != nil {
		j.Progress(j.Record.share())
	}
}

// save saves the record if it has changed.
func (j *Job) save() error {
	if j.Save == nil || j.isSaved {
		return nil
	}
	j.isSaved = true
	return j.Save(j.Record.clone())
}
