package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"iter"
	"runtime"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen"
)

var countCommand = command{"count", "N|FILE|-", "print the number of solutions", `
  nqueen count 12
  nqueen count 8 -unique
  nqueen count 21 -checkpoint n21.json     the same command resumes
  nqueen count 21 -shard 3/16 > 3.json     see "nqueen help merge"
  echo b4 d5 | nqueen count -`, func(flags *flag.FlagSet) func(*env, []string) error {
	c := &counting{flags: flags, textbook: solverFlag(flags)}
	flags.BoolVar(&c.unique, "unique", false, "leave out rotations and reflections")
	flags.BoolVar(&c.progress, "progress", false, "show progress on standard error (default true on a terminal)")
	countFlag(flags, &c.counter.Workers, "workers", "use at most `k` cores (default 0, for all)")
	flags.Func("checkpoint", "save to this `file` every two seconds, and resume from it", func(name string) error {
		if c.keeper.file = nqueen.CheckpointFile(name); name == "" {
			return errors.New("want the name of a file")
		}
		return nil
	})
	flags.Func("shard", "count part `i/k`, from 0, and print its record instead of a total", c.setShard)
	return c.run
}}

type counting struct {
	flags            *flag.FlagSet
	textbook         *nqueen.Solver
	unique, progress bool
	counter          nqueen.Counter
	keeper           keeper
}

func (c *counting) setShard(s string) error {
	i, k, _ := strings.Cut(s, "/")
	index, indexErr := strconv.Atoi(i)
	of, ofErr := strconv.Atoi(k)
	if indexErr != nil || ofErr != nil || index < 0 || index >= of {
		return errors.New("want i/k with 0 ≤ i < k, such as 3/16")
	}
	c.counter.Shard = nqueen.Shard{Index: index, Of: of}
	return nil
}

func (c *counting) run(e *env, operands []string) error {
	n, count, err := c.count(e, operands[0])
	switch {
	case err != nil:
		return err
	case c.counter.Shard.Of == 0:
		return e.printTotal(n, count)
	}
	return json.NewEncoder(e.stdout).Encode(c.keeper.last)
}

func (c *counting) count(e *env, operand string) (n int, count uint64, err error) {
	_, isSize := parseSize(operand)
	switch {
	case *c.textbook != nil:
		if name := firstSet(c.flags, "checkpoint", "shard"); name != "" {
			return 0, 0, fmt.Errorf("-%s needs the fast solver", name)
		}
		if n, err = sizeForTextbook(operand, nqueen.MaxCount); err != nil {
			return 0, 0, err
		}
		if !c.unique {
			return n, (*c.textbook).Count(n), nil
		}
		all, _ := e.solutions(operand, nqueen.MaxCount, *c.textbook, true) // the size has been checked
		count, err = length(all)
	case isSize:
		if n, err = checkSize(operand, nqueen.MaxCount); err == nil {
			count, err = c.countFree(e, n)
		}
	default:
		return c.countPuzzle(e, operand)
	}
	return n, count, err
}

func (c *counting) countFree(e *env, n int) (uint64, error) {
	if c.unique && c.counter.Shard.Of > 0 {
		return 0, errors.New("-unique can't be combined with -shard")
	}
	if c.keeper.file != "" || c.counter.Shard.Of > 0 {
		c.counter.Checkpoint = &c.keeper
		e.mustSave.Store(true)
	}
	finish := func() {}
	if c.progress || firstSet(c.flags, "progress") == "" && isTerminal(e.stderr) {
		bar := newBar(e.stderr)
		c.counter.Progress, finish = bar.update, bar.finish
	}
	count := c.counter.Count
	if c.unique {
		count = c.counter.CountUnique
	}
	total, err := count(e.ctx, n)
	finish()
	if errors.Is(err, context.Canceled) && c.keeper.file != "" {
		fmt.Fprintf(e.stderr, "nqueen: interrupted; %s holds %v\n", c.keeper.file, c.keeper.last)
	}
	return total, err
}

func (c *counting) countPuzzle(e *env, operand string) (n int, count uint64, err error) {
	if name := firstSet(c.flags, "checkpoint", "shard"); name != "" {
		return 0, 0, fmt.Errorf("-%s takes a size, not %q", name, operand)
	}
	b, err := e.board(operand, nqueen.MaxCount)
	if err != nil {
		return 0, 0, err
	}
	if c.counter.Workers > 0 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(min(c.counter.Workers, runtime.GOMAXPROCS(0))))
	}
	switch {
	case b.Size() <= nqueen.MaxCount && len(b.Queens())+len(b.Blocked()) == 0:
		count, err = c.countFree(e, b.Size())
	case c.unique:
		count, err = length(b.Unique(e.ctx))
	default:
		count, err = b.Count(e.ctx)
	}
	return b.Size(), count, err
}

func length(all iter.Seq2[nqueen.Position, error]) (count uint64, _ error) {
	for _, err := range all {
		if err != nil {
			return 0, err
		}
		count++
	}
	return count, nil
}

func (e *env) printTotal(n int, count uint64) error {
	return e.printf("n = %d, count = %d\n", n, count)
}

// A keeper is a checkpoint that remembers the last record, and has a file or not.
type keeper struct {
	file nqueen.CheckpointFile
	last *nqueen.Record
}

func (k *keeper) Load() (*nqueen.Record, error) {
	if k.file == "" {
		return nil, nil
	}
	return k.file.Load()
}

func (k *keeper) Save(r *nqueen.Record) error {
	if k.last = r; k.file == "" {
		return nil
	}
	return k.file.Save(r)
}
