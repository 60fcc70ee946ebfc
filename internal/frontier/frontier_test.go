package frontier

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

func freeBoard(n int) []uint64 { return slices.Repeat([]uint64{1<<n - 1}, n) }

// runnable returns the vector kernels of this processor.
func runnable() []kernel {
	all := vectorKernels()
	return slices.DeleteFunc(all[:], func(k kernel) bool { return k.wide == nil })
}

func kernels() []kernel { return append(runnable(), kernel{name: "none"}) }

func check(t *testing.T, allowed []uint64) {
	t.Helper()
	want := oracle.Within(allowed)
	for _, k := range kernels() {
		for _, warmUp := range []int64{0, 20, endingsWarmUp} {
			var got [][]int
			s := newSearcher(allowed, func(pos []int) bool { got = append(got, pos); return true })
			s.kernel, s.warmUp, s.nextPoll = k, warmUp, warmUp
			s.run()
			if !slices.EqualFunc(want, got, slices.Equal) {
				t.Fatalf("kernel %s, warm-up %d, allowed %b (-want +got):\n%s", k.name, warmUp, allowed, cmp.Diff(want, got))
			}
		}
	}
}

func TestFreeBoards(t *testing.T) {
	for n := range 13 {
		check(t, freeBoard(n))
	}
}

func TestMasks(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 120 {
		allowed := freeBoard(r.IntN(14))
		for row := range allowed {
			allowed[row] &= r.Uint64() | r.Uint64()&r.Uint64()
		}
		check(t, allowed)
	}
}

// Boards as wide as a lane or a word lose no queen to a shift.
func TestWideBoards(t *testing.T) {
	for _, n := range []int{16, 17, 31, 32, 33, 63, 64} {
		allowed := freeBoard(n)
		for row, col := range oracle.Plant(rand.New(rand.NewPCG(6, 6)), n)[:n-12] {
			allowed[row] = 1 << col
		}
		check(t, allowed)
	}
}

// Roots with so many children overflow a level unless it is filled in parts.
func TestFullBatch(t *testing.T) {
	want := oracle.Solutions(12, nil)
	for _, k := range runnable() {
		var got [][]int
		s := newSearcher(freeBoard(12), func(pos []int) bool { got = append(got, pos); return true })
		b := newBatch(&wideBatches, k.wide, k.sort, s.allowed, &s.output)
		b.extraRoots = maxRoots - 1
		s.finisher, s.finishRow = b, 12-batchRows
		if !s.run() || !slices.EqualFunc(want, got, slices.Equal) {
			t.Errorf("kernel %s (-want +got):\n%s", k.name, cmp.Diff(want, got))
		}
	}
}

// A small board gives the same solutions wherever its caller stops, and with other searches in between.
func TestSmall(t *testing.T) {
	for _, k := range kernels() {
		for n := range MaxSmall + 1 {
			all := oracle.Solutions(n, nil)
			for _, limit := range []int{1, 2, len(all)/2 + 1, len(all) + 1} {
				var got [][]int
				searchSmall(k, n, func(pos []int) bool {
					searchSmall(k, leastBatched, func([]int) bool { return len(got) == 1 })
					got = append(got, pos)
					return len(got) < limit
				})
				if want := all[:min(limit, len(all))]; !slices.EqualFunc(want, got, slices.Equal) {
					t.Errorf("kernel %s, n = %d (-want +got):\n%s", k.name, n, cmp.Diff(want, got))
				}
			}
		}
	}
}

// Whenever the walk asks its guide, it loses no solution and repeats none.
func TestGuide(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	var cuts, witnesses int
	solve := func(_ []int, free []uint64) (cols []int32, steps int64) {
		first := firstWithin(free)
		if first == nil {
			cuts++
		} else {
			witnesses++
		}
		return first, r.Int64N(1000)
	}
	for range 36 {
		allowed := make([]uint64, 15+r.IntN(4))
		for row, col := range oracle.Plant(r, len(allowed)) {
			allowed[row] = 1 << col
			for range 6 {
				allowed[row] |= 1 << r.IntN(len(allowed))
			}
		}
		var got [][]int
		Search(new(halt.Watch), allowed, func(pos []int) bool { got = append(got, pos); return true }, solve, r.Int64N(300))
		if diff := cmp.Diff(oracle.Within(allowed), got); diff != "" {
			t.Fatalf("allowed %b (-want +got):\n%s", allowed, diff)
		}
	}
	if cuts < 100 || witnesses < 100 {
		t.Errorf("the guide said no only %d times, and yes %d times", cuts, witnesses)
	}
}

// firstWithin returns the first way to fill rows that have the given free columns, or nil.
func firstWithin(free []uint64) []int32 {
	if len(free) == 0 {
		return []int32{}
	}
	for rest := free[0]; rest != 0; rest &= rest - 1 {
		queen, below := rest&-rest, slices.Clone(free[1:])
		for i := range below {
			below[i] &^= queen | queen<<(i+1) | queen>>(i+1)
		}
		if cols := firstWithin(below); cols != nil {
			return slices.Insert(cols, 0, int32(bits.TrailingZeros64(queen)))
		}
	}
	return nil
}

func BenchmarkSearch(b *testing.B) {
	for _, k := range kernels() {
		for _, n := range []int{12, 14} {
			b.Run(fmt.Sprintf("kernel=%s/n=%d", k.name, n), func(b *testing.B) {
				for b.Loop() {
					s := newSearcher(freeBoard(n), func([]int) bool { return true })
					s.kernel = k
					s.run()
				}
			})
		}
	}
}
