//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-nqueen/nqueen"
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("NQUEEN_TEST_MAIN") != "" {
		main()
	}
	os.Exit(m.Run())
}

func start(t *testing.T, args ...string) (cmd *exec.Cmd, stdout, stderr io.ReadCloser) {
	t.Helper()
	return startWith(t, nil, args...)
}

func startWith(t *testing.T, stdin io.Reader, args ...string) (cmd *exec.Cmd, stdout, stderr io.ReadCloser) {
	t.Helper()
	cmd = exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "NQUEEN_TEST_MAIN=1")
	cmd.Stdin = stdin
	stdout, _ = cmd.StdoutPipe()
	stderr, _ = cmd.StderrPipe()
	if err := cmd.Start(); errors.Is(err, syscall.ENOEXEC) {
		t.Skip("an emulated binary can't start itself")
	} else if err != nil {
		t.Fatal(err)
	}
	return cmd, stdout, stderr
}

func readUntil(t *testing.T, r io.Reader, text string) {
	t.Helper()
	for lines := bufio.NewScanner(r); lines.Scan(); {
		if strings.Contains(lines.Text(), text) {
			return
		}
	}
	t.Fatalf("the output ended without %q", text)
}

func interrupt(t *testing.T, cmd *exec.Cmd, sig os.Signal) {
	t.Helper()
	if err := errors.Join(cmd.Process.Signal(sig), cmd.Wait()); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("%v after %v: %v, want status 130", cmd.Args[1:], sig, err)
	}
}

func TestSignalsSave(t *testing.T) {
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		file := filepath.Join(t.TempDir(), "count.json")
		cmd, _, stderr := start(t, "count", "21", "-workers", "1", "-checkpoint", file, "-progress")
		readUntil(t, stderr, "left")
		interrupt(t, cmd, sig)
		record, err := nqueen.CheckpointFile(file).Load()
		if err != nil || record == nil {
			t.Fatalf("no record: %v", err)
		}
		if data, _ := record.MarshalJSON(); strings.Contains(string(data), `"done":[]`) {
			t.Errorf("%v lost the work: %s", sig, data)
		}
	}
}

func TestInterruptTextbookSolver(t *testing.T) {
	cmd, stdout, _ := start(t, "compare", "20")
	readUntil(t, stdout, "solver")
	interrupt(t, cmd, os.Interrupt)
}

func TestInterruptLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "x")
	if err := os.WriteFile(file, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(sig) { // as under nohup
			continue
		}
		cmd, _, _ := start(t, "list", "60", "-solver", "list", "-o", file)
		for entries := []os.DirEntry{}; len(entries) < 2; entries, _ = os.ReadDir(dir) {
			time.Sleep(time.Millisecond)
		}
		interrupt(t, cmd, sig)
		entries, _ := os.ReadDir(dir)
		if data, _ := os.ReadFile(file); string(data) != "old" || len(entries) != 1 {
			t.Fatalf("after %v the file holds %q, in a folder of %v", sig, data, entries)
		}
	}
}

// A shell ends its loop only if the command dies of the signal.
func TestInterruptOnATerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || !isTerminal(terminal) {
		t.Skip("no terminal:", err)
	}
	defer terminal.Close()
	file := filepath.Join(t.TempDir(), "count.json")
	cmd, _, stderr := startWith(t, terminal, "count", "21", "-workers", "1", "-checkpoint", file, "-progress")
	readUntil(t, stderr, "left")
	_ = cmd.Process.Signal(os.Interrupt)
	readUntil(t, stderr, "holds n = 21")
	err = cmd.Wait()
	if status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGINT {
		t.Errorf("got %v, want death by SIGINT", err)
	}
}

func TestClosedPipeIsQuiet(t *testing.T) {
	cmd, stdout, stderr := start(t, "list", "20")
	readUntil(t, stdout, "Q")
	_ = stdout.Close()
	if said, _ := io.ReadAll(stderr); len(said) > 0 {
		t.Errorf("said %q", said)
	}
	_ = cmd.Wait() // it dies of SIGPIPE, as other filters do
}
