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

func check(t *testing.T, allowed []uint64) {
	t.Helper()
	want := oracle.Within(allowed)
	for _, k := range kernels {
		for _, warmUp := range []int{0, 20, warmUp} {
			var got [][]int
			search(k, warmUp, nil, allowed, func(pos []int) bool { got = append(got, pos); return true })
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

func TestKernelsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for size := range 70 {
		row, next, after := r.Uint32(), r.Uint32()&r.Uint32(), r.Uint32()&r.Uint32()
		var src, dst level
		src.reserve(size)
		dst.reserve(size * laneBits)
		for i := range src.cols {
			src.cols[i], src.left[i], src.right[i] = r.Uint32(), r.Uint32()&r.Uint32(), r.Uint32()&r.Uint32()
			src.trail[i], src.older[i] = r.Uint32(), r.Uint32()
		}
		children := func(k kernel) (all [][5]uint32) {
			for i := range k.expand(&dst, &src, size, row, next, after, size%3 != 0) {
				all = append(all, [5]uint32{dst.older[i], dst.trail[i], dst.cols[i], dst.left[i], dst.right[i]})
			}
			slices.SortFunc(all, func(a, b [5]uint32) int { return slices.Compare(a[:], b[:]) })
			return all
		}
		for _, k := range kernels[:len(kernels)-1] {
			if diff := cmp.Diff(children(kernel{expand: expand}), children(k)); diff != "" {
				t.Errorf("kernel %s, %d nodes (-want +got):\n%s", k.name, size, diff)
			}
		}
	}
}

func TestSort(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for size := range 40 {
		keys := make([]uint64, size+lanes)
		for i := range keys {
			keys[i] = r.Uint64() >> 1
		}
		for _, k := range kernels {
			got := make([]uint64, size)
			k.sort(got, keys[:size])
			if want := slices.Sorted(slices.Values(keys[:size])); !slices.Equal(got, want) {
				t.Errorf("kernel %s: got %v, want %v", k.name, got, want)
			}
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, k := range kernels {
		for _, n := range []int{12, 14} {
			b.Run(fmt.Sprintf("kernel=%s/n=%d", k.name, n), func(b *testing.B) {
				for b.Loop() {
					search(k, warmUp, nil, freeBoard(n), func([]int) bool { return true })
				}
			})
		}
	}
}
