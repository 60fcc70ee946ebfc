package nqueen

import (
	"cmp"
	"errors"
	"io"
	"io/fs"

	"github.com/go-nqueen/nqueen/internal/draft"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// A Checkpoint is a place for a [Counter] to keep its record. Its methods are called on
// the goroutine that began the count, and the count stops at the first error.
type Checkpoint interface {
	// Load returns the record saved last, or nil and no error if there is none.
	Load() (*Record, error)
	// Save replaces the record, wholly or not at all. It may keep r. A place that
	// several processes share should keep the record whose [Record.Done] is greater.
	Save(r *Record) error
}

// A CheckpointFile is a [Checkpoint] in the regular file of that name. A save is synced
// and then renamed into place, so a crash loses only the work since the last one. Windows
// doesn't promise that renaming is atomic, so a power cut there may lose the file.
//
// It takes no lock, and so works on network file systems. Two processes that run one count
// on one file repeat each other's work, and the file always holds a whole record of one of them.
type CheckpointFile string

// Load reads the file. A file that doesn't exist holds no record.
func (f CheckpointFile) Load() (*Record, error) {
	r, err := f.load()
	if err != nil {
		return nil, fault.In("can't load "+f.name(), err)
	}
	return r, nil
}

// Save makes the file, or replaces a record in it that is of the same count: the same size,
// board, shard and method. If that record has more done, it stays. Anything else in the file is
// an error, and stays too. If the file is in use, as it is on Windows while another
// program reads it, Save tries again for a moment.
func (f CheckpointFile) Save(r *Record) error {
	record := &cmp.Or(r, new(Record)).tally
	isAhead := func() (bool, error) {
		saved, err := f.load()
		if saved == nil {
			return false, err
		}
		return saved.tally.Share() > record.Share(), record.CheckSameCount(&saved.tally)
	}
	data, err := record.Encode()
	if err == nil {
		err = draft.Save(string(f), append(data, '\n'), isAhead)
	}
	if err != nil {
		return fault.In("can't save "+f.name(), err)
	}
	return nil
}

func (f CheckpointFile) name() string { return cmp.Or(string(f), "the checkpoint") }

func (f CheckpointFile) load() (*Record, error) {
	const maxFile = 1 << 24 // far more than a record needs: it has two spans for each worker at most
	file, err := draft.Open(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile))
	if err != nil {
		return nil, err
	}
	r, err := tally.Decode(data)
	if err != nil {
		return nil, err
	}
	return &Record{r}, nil
}
