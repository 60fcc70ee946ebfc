package main

import "github.com/go-nqueen/nqueen"

// A patientFile is a checkpoint that lets a count go on when a save fails, unless that
// is the first, which shows that the place is wrong.
type patientFile struct {
	nqueen.CheckpointFile
	env                 *env
	hasSaved, isFailing bool
}

func (f *patientFile) Save(r *nqueen.Record) error {
	err := f.CheckpointFile.Save(r)
	switch {
	case !f.hasSaved && err != nil:
		return err
	case err != nil && !f.isFailing:
		f.env.notef("%v; counting on, and will save when that is possible again", err)
	case err == nil && f.isFailing:
		f.env.notef("saved %s again", f.CheckpointFile)
	}
	f.hasSaved, f.isFailing = true, err != nil
	return nil
}

// A recorder keeps the last record of a puzzle's shard, which CountBoard hands only to
// its checkpoint. The checkpoint behind it may be nil.
type recorder struct {
	behind nqueen.Checkpoint
	last   *nqueen.Record
}

func (k *recorder) Load() (_ *nqueen.Record, err error) {
	if k.behind != nil {
		k.last, err = k.behind.Load()
	}
	return k.last, err
}

func (k *recorder) Save(r *nqueen.Record) error {
	k.last = r
	if k.behind == nil {
		return nil
	}
	return k.behind.Save(r)
}
