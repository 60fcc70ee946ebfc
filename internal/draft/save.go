package draft

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Save replaces a file such that even after a crash it holds either the old data or the new. If
// the file exists, keepsOld is called at the last moment, and the file stays unless that returns
// false and no error. Of several processes that find no file, just one makes it.
//
// If the system fails, Save tries again for a third of a second at most. That outlasts a program
// that only reads the file, which on Windows keeps it from being replaced.
func Save(name string, data []byte, keepsOld func() (bool, error)) error {
	const firstWait, lastWait = 5 * time.Millisecond, 160 * time.Millisecond
	if err := checkRegular(name); err != nil {
		return err
	}
	for wait := firstWait; ; wait *= 2 {
		err := saveOnce(name, data, keepsOld)
		if !mayPass(err) || wait > lastWait {
			return err
		}
		time.Sleep(wait)
	}
}

// mayPass reports whether an error is one of the system's that waiting may cure.
func mayPass(err error) bool {
	_, isOfOpening := errors.AsType[*fs.PathError](err)
	_, isOfRenaming := errors.AsType[*os.LinkError](err)
	return (isOfOpening || isOfRenaming) && !errors.Is(err, fs.ErrNotExist)
}

func saveOnce(name string, data []byte, keepsOld func() (bool, error)) error {
	d, err := beside(name)
	if err != nil {
		return err
	}
	defer d.Discard()
	if _, err := d.Write(data); err != nil {
		return err
	}
	if err := d.Sync(); err != nil {
		return err
	}
	defer syncFolder(filepath.Dir(d.target))
	// Unlike renaming, linking never replaces a file. It also fails where there are no hard links.
	if os.Link(d.Name(), d.target) == nil {
		return nil
	}
	if keeps, err := keepsOld(); keeps || err != nil {
		return err
	}
	return d.Commit()
}

// syncFolder makes a renaming last. Some systems can't, and a crash there may bring back the old data.
func syncFolder(name string) {
	if dir, err := os.Open(name); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
}

// Open opens a file that Save could replace.
func Open(name string) (*os.File, error) {
	if err := checkRegular(name); err != nil {
		return nil, err
	}
	return os.Open(name)
}

// checkRegular refuses a pipe, a device or a folder without opening it, since that may wait for ever.
func checkRegular(name string) error {
	if name == "" {
		return ErrNoName
	}
	info, err := os.Stat(name)
	if isDescriptor(linkedFile(name)) || err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	return nil
}
