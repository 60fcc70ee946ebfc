package colors

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen/internal/limit"
)

// eachKernel runs a test, which compares a kernel with its twin in Go or with the
// definition, for every kernel of this processor.
func eachKernel(t *testing.T, test func(t *testing.T, k *kernel, r *rand.Rand)) {
	for _, k := range kernels() {
		t.Run(k.name, func(t *testing.T) { test(t, k, rand.New(rand.NewPCG(3, 3))) })
	}
}

func (v *vector) has(pattern int) bool {
	lane, height := pattern%lanes, pattern/lanes
	return v[lane/8]>>(lane%8*8+height)&1 != 0
}

func (r *tableRow) set(lane uint, value uint16) {
	cells, shift := r.locate(lane)
	*cells = *cells&^(saturated<<shift) | uint64(value)<<shift
}

func TestLoad(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *kernel, r *rand.Rand) {
		for n := 1; n <= limit.Colors; n++ {
			l, words, squares := newLeaf(n, k), make([]uint64, layerSize), []square{nowhere}
			for i := range words {
				words[i] = r.Uint64()
			}
			for range r.IntN(len(layer{})) {
				squares = append(squares, square{uint8(r.IntN(2*n - 1)), uint8(r.IntN(2*n - 1))})
			}
			present := r.IntN(layerSize + 40)
			l.load(1, words, l.firstPlaces(present), squares)
			for i, s := range squares {
				for p, w := range words {
					if want := p < present && w&s.word() == 0; l.free[1][i].has(p) != want {
						t.Fatalf("n = %d: pattern %d, %b, leaves %v free: want %v", n, p, w, s, want)
					}
				}
			}
		}
	})
}

// randomLayers returns layers in which no lane has more than depth patterns, and
// the first square is nowhere. The rest has the given share of its bits set.
func randomLayers(r *rand.Rand, depth int, share float64) *[maxLayers]layer {
	free := new([maxLayers]layer)
	for height := range depth {
		for i := range len(layer{}) {
			for lane := range lanes {
				if i == 0 || r.Float64() < share {
					free[height/layerDepth][i][lane/8] |= 1 << (lane%8*8 + height%layerDepth)
				}
			}
		}
	}
	return free
}

func randomQueries(r *rand.Rand, numQueens, numRows int) []query {
	queries := make([]query, 1+r.IntN(findBatch), findBatch+queryLookAhead)
	for i := range queries {
		queries[i].row = uint16(r.IntN(numRows))
		for j := range numQueens {
			queries[i].squares[j] = uint8(r.Uint32())
		}
	}
	return queries
}

// Cells start on both sides of the top bit and just under saturation.
func TestMatch(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *kernel, r *rand.Rand) {
		const numRows = 20
		for depth := 1; depth <= maxLayers*layerDepth; depth++ {
			free := randomLayers(r, depth, 0.8)
			for numQueens := range maxLast + 1 {
				got, want := make([]tableRow, numRows), make([][lanes]int, numRows)
				for row := range got {
					for lane := range uint(lanes) {
						want[row][lane] = []int{60, 1 << 15, saturated}[r.IntN(3)] - r.IntN(60)
						got[row].set(lane, uint16(want[row][lane]))
					}
				}
				queries := randomQueries(r, numQueens, numRows)
				k.match(got, free, depth, numQueens, queries)
				for _, q := range queries {
					for p := range depth * lanes {
						isTaken := func(s uint8) bool { return !free[p/layerSize][s].has(p % layerSize) }
						if !slices.ContainsFunc(q.squares[:], isTaken) {
							want[q.row][p%lanes]++
						}
					}
				}
				for row := range got {
					for lane, want := range want[row] {
						if got := got[row].cell(uint(lane)); int(got) != min(want, saturated) {
							t.Fatalf("depth %d, %d queens, lane %d: got %d of %d", depth, numQueens, lane, got, want)
						}
					}
				}
			}
		}
	})
}

func TestIncrementSaturates(t *testing.T) {
	for lane := range uint(lanes) {
		var got, want tableRow
		want.set(lane, saturated)
		for range saturated + 2 {
			got.increment(lane)
		}
		if got != want {
			t.Errorf("lane %d: got %x, want %x", lane, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *kernel, r *rand.Rand) {
		for numLayers := 1; numLayers <= maxLayers; numLayers++ {
			for _, share := range []float64{0.1, 0.25, 0.9} {
				free, queries := randomLayers(r, numLayers*layerDepth, share), randomQueries(r, maxLast, maxTableRows)
				var got, want [findBatch * maxLayers]hit
				numGot, numWant := k.find(got[:], free, numLayers, queries), find(want[:], free, numLayers, queries)
				if !slices.Equal(got[:numGot], want[:numWant]) {
					t.Errorf("%d layers, share %v: got %x, want %x", numLayers, share, got[:numGot], want[:numWant])
				}
			}
		}
	})
}

func TestDot(t *testing.T) {
	eachKernel(t, func(t *testing.T, k *kernel, r *rand.Rand) {
		for _, numRows := range []int{1, 2, 7, 6435} {
			light, dark := make([]tableRow, numRows), make([]tableRow, numRows)
			var got, want [lanes]uint64
			for row := range light {
				for lane := range uint(lanes) {
					x, y := saturated-1-r.IntN(1<<r.IntN(16)), r.IntN(saturated)
					light[row].set(lane, uint16(x))
					dark[row].set(lane, uint16(y))
					want[lane] += uint64(x) * uint64(y)
				}
			}
			if isSaturated := k.dot(&got, light, dark); got != want || isSaturated {
				t.Errorf("%d rows: got %v, %v; want %v", numRows, got, isSaturated, want)
			}
			for lane := range uint(2 * lanes) {
				row := &[][]tableRow{light, dark}[lane/lanes][r.IntN(numRows)]
				before := *row
				row.set(lane%lanes, saturated)
				if !k.dot(&got, light, dark) {
					t.Errorf("%d rows: lane %d is saturated unnoticed", numRows, lane)
				}
				*row = before
			}
		}
	})
}
