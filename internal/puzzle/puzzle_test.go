package puzzle

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

func newPuzzle(t *testing.T, b *board.Board) *Puzzle {
	t.Helper()
	p, err := New(new(halt.Watch), b, b.N)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// completeSearches returns what each complete search finds by itself.
func completeSearches(p *Puzzle) map[string][]int32 {
	always := func(int) bool { return true }
	p.listCells()
	found := map[string][]int32{"wide": p.solveWide(always), "compact": new(compact).reset(p.Watch, p.listed).solve(always)}
	for method, handsOver := range map[string]bool{"guided": true, "guided to the end": false} {
		g := newGuided(p.Watch, p.listed)
		if !handsOver {
			g.smallCells = 0
		}
		found[method] = nil
		if g.run(math.MaxInt64) == solvable {
			found[method] = g.columnsOf(g.queens)
		}
	}
	return found
}

// Through the public API, small boards reach neither the wide search nor a
// bound's failure to prove anything, so each method meets the oracle alone here.
func TestMethodsAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var byDiagonals, byMatching int
	for range 3000 {
		b := &board.Board{N: 1 + r.IntN(8)}
		for range r.IntN(b.N) {
			b.BlockDiagonal(board.Direction(r.IntN(2)), r.IntN(2*b.N-1))
		}
		_ = b.Place(board.Square{Row: r.IntN(2 * b.N), Col: r.IntN(b.N)}) // often fails, which leaves no queen
		for range r.IntN(b.N*b.N/2 + 1) {
			_ = b.Block(board.Square{Row: r.IntN(b.N), Col: r.IntN(b.N)})
		}
		p := newPuzzle(t, b)
		want := oracle.Within(p.Masks())
		check := func(method string, cols []int32) {
			pos, _ := p.position(cols)
			if !slices.ContainsFunc(want, func(s []int) bool { return slices.Equal(s, pos) }) {
				t.Fatalf("%s, masks %b: %v is no solution", method, p.Masks(), pos)
			}
		}
		for method, cols := range completeSearches(p) {
			if cols != nil {
				check(method, cols)
			} else if len(want) > 0 {
				t.Fatalf("%s, masks %b: missed %v", method, p.Masks(), want[0])
			}
		}
		if s := newSwapper(p, rand.NewPCG(1, 1)); s.run(500) {
			check("swaps", s.cols)
		}
		if !p.diagonalsSuffice() {
			byDiagonals++
			if len(want) > 0 {
				t.Fatalf("diagonals, masks %b: ruled out %v", p.Masks(), want[0])
			}
		}
		if got := p.hasMatching(); got != rooksFit(p.Masks(), 0) {
			t.Fatalf("matching, masks %b: got %v", p.Masks(), got)
		} else if !got {
			byMatching++
		}
	}
	if byDiagonals < 10 || byMatching < 10 {
		t.Errorf("the bounds decided only %d and %d boards", byDiagonals, byMatching)
	}
}

func rooksFit(masks []uint64, taken uint64) bool {
	if len(masks) == 0 {
		return true
	}
	for free := masks[0] &^ taken; free != 0; free &= free - 1 {
		if rooksFit(masks[1:], taken|free&-free) {
			return true
		}
	}
	return false
}

// Looking ahead starts at 18 open rows. Striking out squares must lose no solution.
func TestLookAhead(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 10 {
		b := sparseAround(r, 20+r.IntN(2), 5)
		want := oracle.Within(newPuzzle(t, b).Masks())
		var got [][]int
		err := newPuzzle(t, b).All(func(pos []int) bool { got = append(got, pos); return true })
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("All: got %v, %v; want %v", got, err, want)
		}
		got = nil
		p := newPuzzle(t, b)
		p.listCells()
		p.listInOrder(func(pos []int) bool { got = append(got, pos); return true })
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("listInOrder: got %v, want %v", got, want)
		}
		if count, finished, err := newPuzzle(t, b).Count(1 << 40); count != uint64(len(want)) || !finished || err != nil {
			t.Fatalf("Count: got %d, %v, %v; want %d", count, finished, err, len(want))
		}
	}
}

// By Hall's theorem, there is a matching unless some rows have fewer free columns than they are.
func TestMatching(t *testing.T) {
	const n = 10
	r, numMatched := rand.New(rand.NewPCG(2, 2)), 0
	for range 1000 {
		p := newPuzzle(t, sparse(r, n, 3))
		masks, want := p.Masks(), true
		colsOf := make([]uint64, 1<<n) // by set of rows
		for rows := uint(1); rows < 1<<n; rows++ {
			colsOf[rows] = colsOf[rows&(rows-1)] | masks[bits.TrailingZeros(rows)]
			want = want && bits.OnesCount64(colsOf[rows]) >= bits.OnesCount(rows)
		}
		if p.hasMatching() != want {
			t.Fatalf("masks %b: want %v", masks, want)
		}
		if want {
			numMatched++
		}
	}
	if numMatched < 100 || numMatched > 900 {
		t.Errorf("%d of the boards have a matching, so one answer is hardly tested", numMatched)
	}
}

// The direct search would take far more steps than the guided one, whose word Solve must take.
func TestSolveAnswersWhenItKnows(t *testing.T) {
	p := newPuzzle(t, sparse(rand.New(rand.NewPCG(1, 1)), 128, 14))
	if _, err := p.Solve(); err != nil || p.Steps > 3_000_000 {
		t.Errorf("got %v after %d steps", err, p.Steps)
	}
	p = newPuzzle(t, sparse(rand.New(rand.NewPCG(1, 1)), 30, 2))
	p.listCells()
	others := sideSearches{local: newSwapper(p, rand.NewPCG(1, 2)), team: newTeam(p.Watch, p.listed, 0)}
	if others.takeTurns(1000) || others.solution != nil {
		t.Error("the turns go on after a proof that there is no solution")
	}
}

// Cancellation must take effect within 100 ms, which is ten million steps. A tenth of that leaves room for slow machines.
func TestLooksAreFrequent(t *testing.T) {
	const mostBetween, enough = 1_000_000, 40_000_000
	r := rand.New(rand.NewPCG(11, 11))
	for name, b := range map[string]*board.Board{"free": {N: 62}, "tight": withoutDiagonals(r, 64, 60), "large": withoutDiagonals(r, 150, 140), "sparse": sparse(r, 60, 7)} {
		for _, isListing := range []bool{false, b.N <= 64} {
			var watch *halt.Watch
			var latest, longest int64
			watch = halt.On(func() error {
				latest, longest = watch.Steps, max(longest, watch.Steps-latest)
				if latest > enough {
					return context.Canceled
				}
				return nil
			})
			p, _ := New(watch, b, b.N)
			if isListing {
				_ = p.All(func([]int) bool { return false })
			} else {
				_, _ = p.Solve()
			}
			if longest = max(longest, watch.Steps-latest); longest > mostBetween {
				t.Errorf("%s: %d steps passed between two looks", name, longest)
			}
		}
	}
}
