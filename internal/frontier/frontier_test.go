package frontier

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen/internal/oracle"
	"github.com/google/go-cmp/cmp"
)

func freeBoard(n int) []uint64 { return slices.Repeat([]uint64{1<<n - 1}, n) }

func kernels() []kernel { return append(vectorKernels(), kernel{name: "none"}) }

func check(t *testing.T, allowed []uint64) {
	t.Helper()
	want := oracle.Within(allowed)
	for _, k := range kernels() {
		for _, warmUp := range []int64{0, 20, warmUp} {
			var got [][]int
			search(func() kernel { return k }, warmUp, nil, allowed, func(pos []int) bool { got = append(got, pos); return true })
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
	for range 300 {
		allowed := freeBoard(r.IntN(14))
		for row := range allowed {
			allowed[row] &= r.Uint64() | r.Uint64()&r.Uint64()
		}
		check(t, allowed)
	}
}

// Boards as wide as a lane or a word lose no queen to a shift.
func TestWideBoards(t *testing.T) {
	for _, n := range []int{31, 32, 33, 63, 64} {
		allowed := freeBoard(n)
		for row, col := range oracle.Plant(rand.New(rand.NewPCG(6, 6)), n)[:n-14] {
			allowed[row] = 1 << col
		}
		check(t, allowed)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, k := range kernels() {
		for _, n := range []int{12, 15} {
			b.Run(fmt.Sprintf("kernel=%s/n=%d", k.name, n), func(b *testing.B) {
				for b.Loop() {
					search(func() kernel { return k }, warmUp, nil, freeBoard(n), func([]int) bool { return true })
				}
			})
		}
	}
}
