// Nqueen lists, counts, solves, checks and draws n-queens boards.
//
// Usage:
//
//	nqueen list 8             every solution
//	nqueen count 12           how many there are; or for each n, as in 4..12
//	nqueen compare 12         every solver's count, time and memory
//	nqueen trace 4            the search, step by step
//	nqueen replay FILE -n 4   the same for your own search, from its log, and its faults
//	nqueen solve 1000|FILE|-  one solution
//	nqueen check FILE|-       is it a solution, or are these all, and if not, why
//	nqueen show FILE|-        draw a board
//	nqueen merge FILE...      add up the shards of a count
//	nqueen version            the version
//
// Run "nqueen help COMMAND" for its flags and examples. Flags may stand before or
// after the operand. The exit status is 0 when done, 1 for no solution or not a
// solution, 2 for bad usage, bad input or a failed read or write, 124 when -timeout
// has passed, and 130 when interrupted. On a terminal, Ctrl-C ends the command by the
// signal itself once it has saved, so that it ends a shell's loop too.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/draft"
	"github.com/go-nqueen/nqueen/internal/fault"
)

const (
	exitDone        = 0
	exitNo          = 1
	exitError       = 2
	exitTimedOut    = 124
	exitInterrupted = 130
)

// grace is how long a command has to end by itself, once it is told to stop.
const grace = 200 * time.Millisecond

// errSaidNo ends a command that has already said why the answer is no.
var errSaidNo = errors.New("not a solution")

// An env is the world that a command runs in.
type env struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	os             string                     // as in runtime.GOOS
	mustSave       atomic.Bool                // an interrupt has to wait for the command to end
	target         atomic.Pointer[draft.File] // the file that is being written
}

// A command declares its flags, and returns the function that does its work.
type command struct {
	name, operands, summary, examples string
	declare                           func(*flag.FlagSet) func(e *env, operands []string) error
}

var commands = []command{listCommand, countCommand, compareCommand, traceCommand, replayCommand, solveCommand, checkCommand, showCommand, mergeCommand, versionCommand}

func main() {
	interrupted, _ := signal.NotifyContext(context.Background(), os.Interrupt)
	ctx, _ := signal.NotifyContext(interrupted, syscall.SIGTERM)
	ctx = untilHangUp(ctx)
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		signal.Reset(os.Interrupt, syscall.SIGTERM) // a second signal now ends the process
	})
	e := &env{ctx: ctx, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, os: runtime.GOOS}
	status := e.run(os.Args[1:])
	if status == exitInterrupted && interrupted.Err() != nil && slices.ContainsFunc([]io.Writer{os.Stdin, os.Stdout, os.Stderr}, isTerminal) {
		// The signal is raised again, so that a shell knows of it and ends its loop or script.
		// Windows has no way to, but there the shell gets Ctrl-C too.
		signal.Reset(os.Interrupt)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
			time.Sleep(time.Second) // another thread may get the signal
		}
	}
	os.Exit(status)
}

// run runs a command line, and returns the exit status.
func (e *env) run(args []string) int {
	if len(args) == 0 {
		fmt.Fprint(e.stderr, overview())
		return exitError
	}
	err := e.dispatch(args[0], args[1:])
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, context.DeadlineExceeded):
		e.notef("the time is up")
		return exitTimedOut
	case errors.Is(err, errSaidNo):
		return exitNo
	}
	e.report(err)
	if errors.Is(err, nqueen.ErrNoSolution) {
		return exitNo
	}
	return exitError
}

func (e *env) dispatch(name string, args []string) error {
	if name == "help" || name == "-h" || name == "-help" || name == "--help" {
		if len(args) == 0 {
			return e.printf("%s", overview())
		}
		name, args = args[0], []string{"-h"}
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if i < 0 {
		return fmt.Errorf("unknown command %q; see \"nqueen help\"", name)
	}
	c, flags := commands[i], flag.NewFlagSet(name, flag.ContinueOnError)
	work, timeout := c.declare(flags), time.Duration(0)
	if slices.Contains([]string{"list", "count", "compare", "trace", "replay", "solve"}, name) {
		valueFlag(flags, &timeout, "timeout", "give up after this `duration`, such as 90s or 2h, with exit status 124", "a duration such as 90s or 2h", func(text string) (time.Duration, bool) {
			d, err := time.ParseDuration(text)
			return d, err == nil && d >= 0
		})
	}
	operands, err := parseAnywhere(flags, args)
	if e.os == "windows" {
		operands = expandPatterns(operands)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		return e.printf("%s", c.help(flags))
	case err != nil:
		return fmt.Errorf("%w; see \"nqueen help %s\"", err, name)
	}
	if err := c.checkOperands(len(operands)); err != nil {
		return err
	}
	return e.await(timeout, func() error { return work(e, operands) })
}

// checkOperands returns an error unless the command takes so many.
func (c command) checkOperands(count int) error {
	if c.operands == "" {
		if count > 0 {
			return fmt.Errorf("%s takes no operands", c.name)
		}
		return nil
	}
	isTooMany := count > 1 && !strings.HasSuffix(c.operands, "...")
	if count == 0 || isTooMany {
		return fmt.Errorf("%s takes %s, but got %d operands; see \"nqueen help %[1]s\"", c.name, c.operands, count)
	}
	return nil
}

// await returns the result of work, or the reason to stop it. Reading input and the
// textbook solvers can't be cancelled, so they are left behind.
func (e *env) await(timeout time.Duration, work func() error) error {
	if timeout > 0 {
		var cancel func()
		e.ctx, cancel = context.WithTimeout(e.ctx, timeout)
		defer cancel()
	}
	result := make(chan error, 2)
	go func() { result <- work() }()
	stop := context.AfterFunc(e.ctx, func() {
		time.Sleep(grace)
		if !e.mustSave.Load() {
			result <- e.ctx.Err()
		}
	})
	defer stop()
	err := <-result
	if t := e.target.Load(); t != nil { // work that is left behind can't do this itself
		t.Discard()
	}
	return err
}

// report prints an error on standard error, as one line.
func (e *env) report(err error) { fmt.Fprintln(e.stderr, printable(fault.Public(err).Error())) }

// notef prints a note in the same way.
func (e *env) notef(format string, args ...any) { e.report(fmt.Errorf(format, args...)) }

// printable escapes what could command a terminal, in a text such as a file's name.
func printable(text string) string {
	quoted := strconv.QuoteToGraphic(text)
	return unescaper.Replace(quoted[1 : len(quoted)-1])
}

// unescaper undoes the escapes of the two characters that only a Go string needs escaped.
var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// printf prints a result.
func (e *env) printf(format string, args ...any) error {
	_, err := fmt.Fprintf(e.stdout, format, args...)
	return err
}
