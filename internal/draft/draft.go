// Package draft replaces a file wholly or not at all. The new content goes to a draft, which
// takes the file's place only when it is complete, so a failure or an interrupt leaves the old one alone.
package draft

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A File is a draft.
type File struct {
	*os.File
	target string // the file to be replaced, or "" if File is a stream
}

// Create returns a draft for a program's output, or fails at once if the file can't be replaced.
// A device, a pipe or an open descriptor is a stream, to which the output is appended.
func Create(name string) (*File, error) {
	old, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return beside(name)
	}
	if old == nil || !old.Mode().IsRegular() || isDescriptor(linkedFile(name)) {
		f, err := openStream(name)
		if err != nil {
			return nil, err
		}
		return &File{File: f}, nil
	}
	f, err := os.OpenFile(name, os.O_WRONLY, 0) // a file that is read-only must stay
	if err != nil {
		return nil, err
	}
	f.Close()
	return beside(name)
}

// beside returns a draft in the folder of a file. Its name is random, because processes on
// several machines may share that.
func beside(name string) (*File, error) {
	if name == "" {
		return nil, ErrNoName
	}
	target := linkedFile(name)
	dir, _ := filepath.Split(target)
	f, err := os.OpenFile(fmt.Sprintf("%s.nqueen.%016x.tmp", dir, rand.Uint64()), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, fmt.Errorf("can't make a draft beside %s: %w", name, errors.Unwrap(err))
	}
	if old, err := os.Stat(target); err == nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	return &File{f, target}, nil
}

// ErrNoName reports that the name of a file is empty.
var ErrNoName = errors.New("the file has no name")

// linkedFile follows symbolic links, also to a file that isn't there yet, so that it
// is the file that is replaced and not the link. It stops at a descriptor.
func linkedFile(name string) string {
	const maxLinks = 40
	for range maxLinks {
		next, err := os.Readlink(name)
		if err != nil || isDescriptor(name) {
			break
		}
		if dir, _ := filepath.Split(name); !filepath.IsAbs(next) {
			next = dir + next
		}
		name = next
	}
	return name
}

// isDescriptor reports whether a name, such as /dev/fd/3, stands for a file that a process has open.
func isDescriptor(name string) bool {
	dir, _ := filepath.EvalSymlinks(filepath.Dir(name)) // "" if there is no such folder
	return dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/")
}

// Commit makes what was written the file's content.
func (d *File) Commit() error {
	if err := d.Close(); err != nil || d.target == "" {
		return err
	}
	return os.Rename(d.Name(), d.target)
}

// Discard removes the draft, if it is still there.
func (d *File) Discard() {
	d.Close()
	if d.target != "" {
		_ = os.Remove(d.Name())
	}
}
