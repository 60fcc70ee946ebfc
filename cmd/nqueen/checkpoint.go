package main

import (
	"errors"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/fault"
)

// A patientFile is a checkpoint that lets a count go on when a save fails, unless that
// is the first, which shows that the place is wrong.
type patientFile struct {
	nqueen.CheckpointFile
	env      *env
	hasSaved bool
	err      error // of the latest save
}

func (f *patientFile) Save(r *nqueen.Record) error {
	err := f.CheckpointFile.Save(r)
	switch {
	case err != nil && !f.hasSaved:
		return err
	case err != nil && f.err == nil && r.Done() < 1:
		f.env.notef("%v; counting on, and will save when that is possible again", errors.Unwrap(err))
	case err == nil && f.err != nil:
		f.env.notef("saved %s again", f.CheckpointFile)
	}
	f.hasSaved, f.err = true, err
	return nil
}

// sumUp says what the file holds after a count that has ended, with or without an error.
// It returns the error with which the command is to end.
func (f *patientFile) sumUp(countErr error) error {
	if countErr == nil && f.err != nil {
		return fault.In("the result is not saved", f.err)
	}
	if f.err != nil {
		f.env.report(fault.In("the latest work is not saved", f.err))
	}
	isInterrupted := countErr != nil && errors.Is(countErr, f.env.ctx.Err())
	if saved, _ := f.Load(); saved != nil && isInterrupted {
		f.env.notef("interrupted; %s holds %v", f.CheckpointFile, saved)
	}
	return countErr
}
