package draft

import (
	"errors"
	"io/fs"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func checkOnlyFile(t *testing.T, name, want string) {
	t.Helper()
	entries, _ := os.ReadDir(".")
	if data, err := os.ReadFile(name); err != nil || string(data) != want || len(entries) != 1 {
		t.Errorf("got %q, %v, among %v; want %q alone", data, err, entries, want)
	}
}

func TestOnlyCommitReplaces(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("x", []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat("x")
	for _, want := range []string{"old", "new"} {
		d, err := Create("x")
		if err != nil {
			t.Fatal(err)
		}
		if _, err = d.WriteString("new"); err == nil && want == "new" {
			err = d.Commit()
		}
		d.Discard()
		checkOnlyFile(t, "x", want)
		if after, _ := os.Stat("x"); err != nil || after.Mode() != before.Mode() {
			t.Errorf("got %v, and mode %v for %v", err, after.Mode(), before.Mode())
		}
	}
}

// The clock is a fake one.
func TestSaveTriesAgainBriefly(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		if err := Save("missing/x", nil, keepsNothing); !errors.Is(err, fs.ErrNotExist) || time.Since(start) > 0 {
			t.Errorf("without its folder: got %v after %v", err, time.Since(start))
		}
		if err := os.WriteFile("x", []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		inUseFor := func(d time.Duration) func() (bool, error) {
			return func() (bool, error) {
				if time.Since(start) < d {
					return false, &fs.PathError{Op: "open", Path: "x", Err: fs.ErrPermission}
				}
				return false, nil
			}
		}
		if err := Save("x", nil, inUseFor(time.Hour)); err == nil || time.Since(start) > time.Second/2 {
			t.Errorf("while in use: got %v after %v", err, time.Since(start))
		}
		if err := Save("x", []byte("new"), inUseFor(time.Since(start)+100*time.Millisecond)); err != nil {
			t.Errorf("once free: got %v", err)
		}
	})
	checkOnlyFile(t, "x", "new")
}

func keepsNothing() (bool, error) { return false, nil }

func TestNoName(t *testing.T) {
	t.Chdir(t.TempDir())
	_, err := Create("")
	if entries, _ := os.ReadDir("."); !errors.Is(err, ErrNoName) || !errors.Is(Save("", nil, keepsNothing), ErrNoName) || len(entries) > 0 {
		t.Errorf("got %v, and the files %v", err, entries)
	}
}
