package draft

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
)

// The folder's path leaves room for the file's name but not for a draft's, which stops root too.
func TestNoDraftLeavesTheFileAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	name := strings.Repeat("./", 2040) + "x"
	if err := os.WriteFile(name, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Create(name); err == nil || !strings.Contains(err.Error(), "can't make a draft") {
		t.Errorf("got %.40v, want a refusal", err)
	}
	checkOnlyFile(t, "x", "old")
}

func TestDescriptorIsAppendedTo(t *testing.T) {
	link := t.TempDir() + "/link"
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if err := os.Symlink(fmt.Sprint("/dev/fd/", log.Fd()), link); err != nil {
		t.Fatal(err)
	}
	for i, name := range []string{fmt.Sprint("/dev/fd/", log.Fd()), fmt.Sprint("/proc/self/fd/", log.Fd()), link} {
		d, err := Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, err = fmt.Fprint(d, i)
		if err := cmp.Or(err, d.Commit()); err != nil {
			t.Error(err)
		}
		d.Discard()
		fmt.Fprint(log, ",") // as a shell goes on
	}
	checkOnlyFile(t, "log", "0,1,2,")
}

func TestOneSaverMakesTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	errTaken := errors.New("taken")
	for range 50 {
		_ = os.Remove("x")
		var wg sync.WaitGroup
		var winners atomic.Int64
		for number := range int64(8) {
			wg.Go(func() {
				err := Save("x", fmt.Append(nil, 1<<number), func() (bool, error) { return true, errTaken })
				if err == nil {
					winners.Add(1 << number)
				}
			})
		}
		wg.Wait()
		checkOnlyFile(t, "x", fmt.Sprint(winners.Load()))
	}
}

func TestOnlyRegularFilesAreSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := syscall.Mkfifo("fifo", 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"fifo", ".", "/dev/null", "/dev/stdout", "/dev/fd/99"} {
		_, openErr := Open(name)
		for _, err := range []error{openErr, Save(name, nil, keepsNothing)} {
			if err == nil || !strings.Contains(err.Error(), "not a regular file") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}
