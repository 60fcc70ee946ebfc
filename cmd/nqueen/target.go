package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A target is the file that -o names. Output goes to a draft beside it, which takes
// its place only when it is complete, so a failure or an interrupt leaves the old file
// alone. A device or a pipe is written directly.
type target struct {
	*os.File
	name     string // to be replaced by File, or "" if File is the target itself
	isBeside bool   // the draft is in the target's folder
}

// openTarget fails at once if the file can't be written.
func openTarget(name string) (*target, error) {
	old, err := os.Stat(name)
	exists := err == nil
	if exists && !old.Mode().IsRegular() || strings.HasPrefix(name, "/dev/fd/") || name == "/dev/stdout" || name == "/dev/stderr" {
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_TRUNC, 0)
		return &target{File: f}, err
	}
	if exists {
		f, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		f.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	t := &target{name: linkedFile(name), isBeside: true}
	dir, _ := filepath.Split(t.name)
	t.File, err = os.OpenFile(fmt.Sprintf("%s.nqueen.%016x.tmp", dir, rand.Uint64()), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil && exists { // the file can be written, but not its folder
		t.isBeside = false
		t.File, err = os.CreateTemp("", "nqueen")
	}
	if err != nil {
		return nil, fmt.Errorf("can't write %s: %w", name, errors.Unwrap(err))
	}
	if exists && t.isBeside {
		_ = t.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	return t, nil
}

// linkedFile follows symbolic links, also to a file that isn't there yet.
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

// commit makes what was written the target's content.
func (t *target) commit() error {
	switch {
	case t.name == "":
		return t.Close()
	case t.isBeside:
		if err := t.Close(); err != nil {
			return err
		}
		return os.Rename(t.Name(), t.name)
	}
	f, err := os.Create(t.name)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, io.NewSectionReader(t, 0, 1<<62))
	return errors.Join(err, f.Close())
}

// discard removes the draft, if it is still there.
func (t *target) discard() {
	t.Close()
	if t.name != "" {
		_ = os.Remove(t.Name())
	}
}
