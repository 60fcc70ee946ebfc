package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen"
)

func checkFolder(t *testing.T, want map[string]string) {
	t.Helper()
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if data, _ := os.ReadFile(entry.Name()); string(data) != want[entry.Name()] || len(entries) != len(want) {
			t.Errorf("%s, one of %d files, holds %.40q; want %q", entry.Name(), len(entries), data, want)
		}
	}
}

func TestOutputFileIsReplacedWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, "solve 4 -format list -o x", "")
	old := map[string]string{"x": "[1 3 0 2]\n"}
	for line, status := range map[string]int{
		"list 20 -o x -timeout 50ms": exitTimedOut,
		"show - -format list -o x":   exitError, "list 60 -o missing/x": exitError, // at once, or it would never end
	} {
		if got := run(t, line, "2413\n[0,0,-1,-1]"); got.status != status {
			t.Errorf("%s: got %+v, want status %d", line, got, status)
		}
		checkFolder(t, old)
	}
	if got := run(t, "solve 4 -format list -o "+os.DevNull, ""); got != (result{}) {
		t.Errorf("to the null device: got %+v", got)
	}
	if err := os.Symlink("x", "link"); err != nil {
		t.Skip(err)
	}
	run(t, "solve 1 -o link", "")
	checkFolder(t, map[string]string{"x": "Q\n", "link": "Q\n"})
}

func TestFailedSaveIsOnlyAWarning(t *testing.T) {
	var stderr strings.Builder
	dir := filepath.Join(t.TempDir(), "folder")
	f := &patientFile{CheckpointFile: nqueen.CheckpointFile(filepath.Join(dir, "x.json")), env: &env{stderr: &stderr}}
	r, _ := nqueen.Counter{}.Record(context.Background(), 8)
	if f.Save(r) == nil {
		t.Error("a place that can't be written wasn't refused at the start")
	}
	begun, _ := nqueen.CheckpointFile("../../testdata/records/v1-n16-half.json").Load()
	err := errors.Join(os.Mkdir(dir, 0o700), f.Save(r), os.RemoveAll(dir), f.Save(begun), f.Save(begun), os.Mkdir(dir, 0o700), f.Save(r))
	saved, _ := f.Load()
	if said := stderr.String(); err != nil || saved == nil || strings.Count(said, "counting on") != 1 || !strings.HasSuffix(said, "x.json again\n") {
		t.Errorf("got %v, with %v saved, and said %q", err, saved, said)
	}
}

func TestMergeTakesPowerShellsFiles(t *testing.T) {
	first, second := run(t, "count - -shard 0/2", "b4").stdout, run(t, "count - -shard 1/2", "b4").stdout
	inUTF16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	for _, text := range []string{"\ufeff" + first + "\ufeff" + second, inUTF16(first + second), inUTF16(first) + inUTF16(second)} {
		if got, want := run(t, "merge -", text), run(t, "count -", "b4"); got != want {
			t.Errorf("%.20q: got %+v, want %+v", text, got, want)
		}
	}
	if got := run(t, "merge -", strings.Repeat("y\n", maxRecord)); !strings.Contains(got.stderr, "doesn't end") {
		t.Errorf("endless input: got %+v", got)
	}
}

func TestControlCharactersAreEscaped(t *testing.T) {
	for _, line := range []string{"check a\x1b[2Jb", "merge a\x1b[2Jb", "count 8 -a\x1b[2Jb", "solve 4 -o a\x1b[2Jb/x", "count 8 -checkpoint a\x1b[2Jb/x"} {
		if got := run(t, line, ""); strings.Contains(got.stderr, "\x1b") || !strings.Contains(got.stderr, `a\x1b[2Jb`) {
			t.Errorf("%q: got %q", line, got.stderr)
		}
	}
}

// runOn is like run, on another system and without input.
func runOn(t *testing.T, system, line string) result {
	var stdout, stderr strings.Builder
	e := &env{ctx: t.Context(), stdout: &stdout, stderr: &stderr, os: system}
	return result{e.run(strings.Fields(line)), stdout.String(), stderr.String()}
}

func TestPatternsOnWindows(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("run[1]", 0o700); err != nil {
		t.Fatal(err)
	}
	run(t, "count 8 -shard 0/2 -checkpoint run[1]/0.json", "")
	run(t, "count 8 -shard 1/2 -checkpoint run[1]/1.json", "")
	for _, operands := range []string{"run[1]/*.json", "*/?.json", "run[1]/0.json run[1]/1.*"} {
		if got := runOn(t, "windows", "merge "+operands); got != (result{exitDone, "n = 8, count = 92\n", ""}) {
			t.Errorf("%s: got %+v", operands, got)
		}
	}
	for system, pattern := range map[string]string{"windows": "*.txt", "linux": "*/*.json"} {
		if got := runOn(t, system, "check "+pattern); got.status != exitError || !strings.Contains(got.stderr, pattern) {
			t.Errorf("%s on %s: got %+v, want it to be named as missing", pattern, system, got)
		}
	}
}

func TestTimeoutInWebAssembly(t *testing.T) {
	for line, isRefused := range map[string]bool{
		"count 20 -solver list -timeout 1s": true, "count 20 -unique -solver arrays -timeout 1s": true,
		"list 40 -solver bitmask -timeout 1s": true, "compare 20 -timeout 1s": true,
		"count 8 -solver list": false, "count 8 -solver fast -timeout 1h": false,
	} {
		for _, system := range []string{"js", "wasip1"} {
			if got := runOn(t, system, line); (got.status == exitError) != isRefused || strings.Contains(got.stderr, "WebAssembly") != isRefused {
				t.Errorf("%s on %s: got %+v", line, system, got)
			}
		}
	}
}

// A saboteur is a standard error that does something once a count is under way.
type saboteur struct {
	strings.Builder
	act func()
}

func (s *saboteur) Write(p []byte) (int, error) {
	s.act()
	return s.Builder.Write(p)
}

func TestFailedLastSaveFails(t *testing.T) {
	other := run(t, "count 8 -shard 1/2", "").stdout
	for cause, act := range map[string]func(){
		"can't make a draft":    func() { _ = os.RemoveAll("folder") },
		"the checkpoint is for": func() { _ = os.WriteFile("folder/x.json", []byte(other), 0o600) },
	} {
		t.Chdir(t.TempDir())
		if err := os.Mkdir("folder", 0o700); err != nil {
			t.Fatal(err)
		}
		var stdout strings.Builder
		stderr := &saboteur{act: act}
		e := &env{ctx: t.Context(), stdout: &stdout, stderr: stderr}
		status := e.run(strings.Fields("count 10 -progress -checkpoint folder/x.json"))
		_, said, _ := strings.Cut(stderr.String(), "the result is not saved")
		if status != exitError || stdout.String() != "n = 10, count = 724\n" || !strings.Contains(said, cause) {
			t.Errorf("%s: got status %d, %q and %q", cause, status, &stdout, stderr)
		}
	}
}

// A shell that runs several commands into one log gives them all the same open file.
func TestOutputToItsOwnStreams(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	for _, e := range []*env{{stdout: log, stderr: io.Discard}, {stdout: io.Discard, stderr: log}} {
		e.ctx = t.Context()
		e.run(strings.Fields("solve 1 -o log"))
		fmt.Fprintln(log, "next")
	}
	checkFolder(t, map[string]string{"log": "Q\nnext\nQ\nnext\n"})
}

func TestInterruptAfterWritingKeepsTheOldFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "old.txt")
	if err := os.WriteFile(name, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	o := &output{file: name}
	err := o.with(&env{ctx: ctx}, func() error {
		defer interrupt()
		return o.text("new", nil)
	})
	if data, _ := os.ReadFile(name); string(data) != "old" || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, and the file has %q", err, data)
	}
}
