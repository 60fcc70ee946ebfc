package tally

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// maxFile is far more than a record needs: it has two spans for each worker at most.
const maxFile = 1 << 24

// ReadFile returns the record in a file. Errors don't repeat its name.
func ReadFile(name string) (Record, error) {
	f, err := os.Open(name)
	if err != nil {
		return Record{}, withoutPath(err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFile))
	if err != nil {
		return Record{}, withoutPath(err)
	}
	return Decode(data)
}

// WriteFile replaces a file with a record, such that after a crash the file holds
// either the old record or the new one. Errors don't repeat its name.
func WriteFile(name string, r Record) error {
	data, err := r.Encode()
	if err != nil {
		return err
	}
	return retry(func() error { return replace(linkedFile(name), append(data, '\n')) })
}

// retry calls try until it succeeds, for a third of a second at most. That outlasts a
// program that only reads the file, which on Windows keeps it from being replaced.
func retry(try func() error) error {
	const firstWait, lastWait = 5 * time.Millisecond, 160 * time.Millisecond
	err := try()
	for wait := firstWait; err != nil && !errors.Is(err, fs.ErrNotExist) && wait <= lastWait; wait *= 2 {
		time.Sleep(wait)
		err = try()
	}
	return err
}

// linkedFile follows symbolic links, also to a file that isn't there yet, so that it
// is the file that is replaced and not the link.
func linkedFile(name string) string {
	const maxLinks = 40
	for range maxLinks {
		next, err := os.Readlink(name)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(name); !filepath.IsAbs(next) {
			next = dir + next
		}
		name = next
	}
	return name
}

func replace(name string, data []byte) error {
	// The name is random because processes on several machines may share the folder.
	dir, base := filepath.Split(name)
	temp := fmt.Sprintf("%s.%s.%016x.tmp", dir, base, rand.Uint64())
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return withoutPath(err)
	}
	if old, err := os.Stat(name); err == nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	_, err = f.Write(data)
	for _, step := range []error{f.Sync(), f.Close()} {
		if err == nil {
			err = step
		}
	}
	if err == nil {
		err = os.Rename(temp, name)
	}
	if err != nil {
		_ = os.Remove(temp) // the first error is the one to report
		return withoutPath(err)
	}
	// Some systems can't sync a folder. A crash there may bring back the old
	// record, which is still a true one.
	if d, err := os.Open(dir + "."); err == nil {
		_, _ = d.Sync(), d.Close()
	}
	return nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
