//go:build unix

package draft

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// openStream opens a device, a pipe or a descriptor for appending. A descriptor of this process is
// copied, since a file that is opened anew has its own offset, and the shell would write over the output.
func openStream(name string) (*os.File, error) {
	linked := linkedFile(name)
	dir, _ := filepath.EvalSymlinks(filepath.Dir(linked))
	fd, err := strconv.Atoi(filepath.Base(linked))
	if isOwn := dir == "/dev/fd" || dir == fmt.Sprintf("/proc/%d/fd", os.Getpid()); err != nil || !isOwn {
		return os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	}
	if _, err := syscall.Write(fd, nil); err != nil { // it may be open for reading, or be the runtime's
		return nil, &os.PathError{Op: "write", Path: name, Err: err}
	}
	copied, err := syscall.Dup(fd)
	if err != nil {
		return nil, &os.PathError{Op: "dup", Path: name, Err: err}
	}
	return os.NewFile(uintptr(copied), name), nil
}
