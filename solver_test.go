package nqueen_test

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

// Every size from 0 is here, so neither the smallest boards nor the middle column
// of odd ones can be forgotten.
func TestSolvers(t *testing.T) {
	for n := range 12 {
		want := oracle.Solutions(n, nil)
		for _, s := range solvers {
			checkSolutions(t, fmt.Sprintf("%s.All(%d)", s.name, n), want, slices.Collect(s.All(n)))
			if got := s.Count(n); got != oracle.Total[n] {
				t.Errorf("%s.Count(%d) = %d, want %d", s.name, n, got, oracle.Total[n])
			}
		}
	}
}

func TestSolversKeepTheContracts(t *testing.T) {
	for _, s := range solvers {
		checkError(t, s.name, nqueen.CheckSolver(s, 9), "")
	}
}

func TestLimitsAreThoseOfTheEngines(t *testing.T) {
	if got, want := [...]int{nqueen.MaxAll, nqueen.MaxCount, nqueen.MaxBig, nqueen.MaxSize}, [...]int{limit.Listing, limit.Halves, limit.Colors, limit.Board}; got != want {
		t.Errorf("the limits are %v, want %v", got, want)
	}
}

func TestAllIsSortedAndComplete(t *testing.T) {
	const n = 13
	var count uint64
	var last nqueen.Position
	for pos := range nqueen.All(n) {
		if err := pos.Validate(); err != nil || slices.Compare(last, pos) >= 0 {
			t.Fatalf("%v after %v: %v", pos, last, err)
		}
		count, last = count+1, pos
	}
	if count != oracle.Total[n] {
		t.Errorf("got %d solutions, want %d", count, oracle.Total[n])
	}
}

func first(seq iter.Seq[nqueen.Position]) nqueen.Position {
	for pos := range seq {
		return pos
	}
	return nil
}

func TestFirstSolutions(t *testing.T) {
	for _, n := range []int{16, 19, 21, 23, 25} {
		if diff := cmp.Diff(first(nqueen.Bitmask{}.All(n)), first(nqueen.All(n))); diff != "" {
			t.Errorf("n = %d (-bitmask +fast):\n%s", n, diff)
		}
	}
}

func iterators(t *testing.T, n int) map[string]iter.Seq[nqueen.Position] {
	seqs := map[string]iter.Seq[nqueen.Position]{"unique": nqueen.Unique(n)}
	for _, s := range solvers {
		seqs[s.name] = s.All(n)
	}
	all := newBoard(t, n).All(t.Context())
	seqs["board"] = func(yield func(nqueen.Position) bool) {
		all(func(pos nqueen.Position, _ error) bool { return yield(pos) })
	}
	return seqs
}

func TestCallerOwnsSolutions(t *testing.T) {
	for name, seq := range iterators(t, 11) { // large enough for the vector frontier
		var want [][]int
		for pos := range seq {
			want = append(want, slices.Clone(pos))
			for i := range pos {
				pos[i] = -1 // must not reach the search
			}
		}
		got := slices.Collect(seq)
		for _, pos := range got {
			_ = append(pos, -1, -1) // must not reach the next solution
		}
		checkSolutions(t, name, want, got)
	}
}

func TestIteratorsRestartAndShare(t *testing.T) {
	for name, seq := range iterators(t, 9) {
		before := runtime.NumGoroutine()
		for range seq {
			if now := runtime.NumGoroutine(); now > before {
				t.Errorf("%s: %d goroutines, had %d", name, now, before)
			}
			break
		}
		var results [2][]nqueen.Position
		var wg sync.WaitGroup
		for i := range results {
			wg.Go(func() { results[i] = slices.Collect(seq) })
		}
		wg.Wait()
		if want := map[bool]int{false: 352, true: 46}[name == "unique"]; len(results[0]) != want || !cmp.Equal(results[0], results[1]) {
			t.Errorf("%s: two goroutines got %d and %d solutions, want the same %d", name, len(results[0]), len(results[1]), want)
		}
	}
}

// No search of 64 rows could end, and none of 18 could be held in memory.
func TestIteratorsAreLazy(t *testing.T) {
	if used := allocated(func() { iterators(t, nqueen.MaxAll) }); used > 1<<16 {
		t.Errorf("making the iterators allocated %d bytes", used)
	}
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before, left := live(), 30_000
	for range nqueen.All(18) {
		left--
		if left == 0 {
			if grown := live() - before; grown > 1<<20 {
				t.Errorf("the search holds %d bytes", grown)
			}
			break
		}
	}
}

func TestBadSizes(t *testing.T) {
	type call struct {
		limit int
		f     func(n int)
	}
	calls := map[string]call{
		"Unique":      {nqueen.MaxAll, func(n int) { nqueen.Unique(n) }},
		"Trace":       {nqueen.MaxAll, func(n int) { nqueen.Trace(n) }},
		"Replay":      {nqueen.MaxAll, func(n int) { replayOf(n) }},
		"CountUnique": {nqueen.MaxCount, func(n int) { nqueen.CountUnique(n) }},
	}
	for _, s := range solvers {
		calls[s.name+".All"] = call{nqueen.MaxAll, func(n int) { s.All(n) }}
		calls[s.name+".Count"] = call{nqueen.MaxCount, func(n int) { s.Count(n) }}
	}
	for name, c := range calls {
		for _, n := range []int{-1, c.limit + 1, math.MinInt, math.MaxInt} {
			func() {
				defer func() {
					if got, want := fmt.Sprint(recover()), fmt.Sprintf("n is %d, want 0 to %d", n, c.limit); !strings.Contains(got, want) {
						t.Errorf("%s(%d) panicked with %q, want %q", name, n, got, want)
					}
				}()
				c.f(n)
			}()
		}
	}
	for _, n := range []int{-1, nqueen.MaxSize + 1, math.MinInt, math.MaxInt} {
		_, newErr := nqueen.NewBoard(n)
		_, constructErr := nqueen.Construct(n)
		_, randomErr := nqueen.Random(n, nil)
		_, countErr := nqueen.Counter{}.Count(t.Context(), n)
		_, uniqueErr := nqueen.Counter{}.CountUnique(t.Context(), n)
		for i, err := range []error{newErr, constructErr, randomErr, countErr, uniqueErr} {
			if !errors.Is(err, nqueen.ErrSize) {
				t.Errorf("call %d with n = %d: got %v, want ErrSize", i, n, err)
			}
		}
	}
}

func TestUnique(t *testing.T) {
	for n, count := range oracle.Classes[:12] {
		var want [][]int
		for _, pos := range oracle.Solutions(n, nil) {
			if slices.Equal(pos, nqueen.Position(pos).Canonical()) {
				want = append(want, pos)
			}
		}
		if uint64(len(want)) != count {
			t.Errorf("n = %d: %d canonical solutions, want %d", n, len(want), count)
		}
		checkSolutions(t, fmt.Sprintf("Unique(%d)", n), want, slices.Collect(nqueen.Unique(n)))
		checkSolutions(t, fmt.Sprintf("Board.Unique, n = %d", n), want, collect(t, newBoard(t, n).Unique(t.Context())))
	}
}
