package puzzle

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

// withoutDiagonals returns a board with so many diagonals blocked at random.
func withoutDiagonals(r *rand.Rand, n, count int) *board.Board {
	b := &board.Board{N: n}
	for _, k := range r.Perm(4*n - 2)[:count] {
		b.BlockDiagonal(board.Direction(k%2), k/2)
	}
	return b
}

// sparse returns a board with about so many free squares in each row.
func sparse(r *rand.Rand, n, free int) *board.Board {
	b := &board.Board{N: n}
	for i := range n * n {
		if r.IntN(n) >= free {
			b.Blocks.Add(board.Square{Row: i / n, Col: i % n})
		}
	}
	return b
}

// No deduction may lose a solution, whatever the weights are.
func TestDeductionsKeepEverySolution(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	var struck, bySpread, byWeights int
	for i := range 1500 {
		size := 6 + r.IntN(5)
		b := withoutDiagonals(r, size, size/2+r.IntN(size/2))
		if i%2 == 0 {
			b = sparse(r, size, 5)
		}
		p := newPuzzle(t, b)
		want := oracle.Within(p.Masks())
		p.listCells()
		n := newNode(p.Watch, p.listed)
		v := n.deduce()
		if v == unsolvable {
			bySpread++
		}
		for line := range n.weights {
			n.weights[line] = math.Ldexp(1, i%3*(r.IntN(9)-4))
		}
		for round := 0; round < 20 && v == undecided; round++ {
			v = n.relax(round % 3)
			if v == unsolvable {
				byWeights++
			}
		}
		if v == unsolvable && len(want) > 0 {
			t.Fatalf("masks %b: ruled out %v", p.Masks(), want[0])
		}
		left := make([]uint64, size)
		for _, c := range slices.Concat(n.cells, n.queens) {
			left[n.offsets[c[rows]]] |= 1 << n.offsets[c[columns]]
		}
		if got := oracle.Within(left); v != unsolvable && len(got) != len(want) {
			t.Fatalf("masks %b: %d solutions are left of %d", p.Masks(), len(got), len(want))
		}
		if len(want) > 0 {
			struck += len(p.listed.cells) - len(n.cells)
		}
	}
	if struck < 200 || bySpread < 20 || byWeights < 20 {
		t.Errorf("only %d cells were struck, and %d and %d boards decided", struck, bySpread, byWeights)
	}
}

// On boards that are too large for the oracle, the guided search must agree with the
// compact one, also when it begins afresh at every chance.
func TestGuidedAgreesWithCompact(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	verdicts := map[verdict]int{}
	for i := range 60 {
		b := withoutDiagonals(r, 16, 12)
		if i%2 == 0 {
			b = sparse(r, 24, 7)
		}
		p := newPuzzle(t, b)
		p.listCells()
		want := unsolvable
		if new(compact).reset(p.Watch, p.listed).solve(func(int) bool { return true }) != nil {
			want = solvable
		}
		g := newGuided(p.Watch, p.listed)
		for range 5 {
			if g.run(20_000) == undecided && len(g.decisions) > 0 {
				g.beginAfresh()
			}
		}
		if got := g.run(math.MaxInt32); got != want {
			t.Fatalf("masks %b: got verdict %d, want %d", p.Masks(), got, want)
		}
		verdicts[want]++
	}
	if min(verdicts[solvable], verdicts[unsolvable]) < 10 {
		t.Errorf("the verdicts were %v, want many of each", verdicts)
	}
}

// sparseAround returns a sparse board that is known to have a solution.
func sparseAround(r *rand.Rand, n, free int) *board.Board {
	b := &board.Board{N: n}
	for row, kept := range oracle.Plant(r, n) {
		for _, col := range r.Perm(n)[free:] {
			if col != kept {
				b.Blocks.Add(board.Square{Row: row, Col: col})
			}
		}
	}
	return b
}

// checkColumns fails unless cols is a solution of a board without queens.
func checkColumns(t *testing.T, b *board.Board, cols []int32) {
	t.Helper()
	solved := *b
	for row, col := range cols {
		if err := solved.Place(square(int32(row), col)); err != nil {
			t.Fatal(err)
		}
	}
	if err := solved.Validate(); err != nil {
		t.Fatal(err)
	}
}

// A long search begins afresh and forgets old failures, and must still find the solution that is there.
func TestGuidedBeginsAfresh(t *testing.T) {
	b := sparseAround(rand.New(rand.NewPCG(5, 9)), 80, 9)
	p := newPuzzle(t, b)
	p.listCells()
	g := newGuided(p.Watch, p.listed)
	g.numFailures = failuresKept - 5
	if v := g.run(math.MaxInt32); v != solvable {
		t.Fatalf("got verdict %d, want a solution", v)
	}
	checkColumns(t, b, g.columnsOf(g.queens))
	if g.attempt.number == 0 || g.numFailures >= failuresKept-5 {
		t.Errorf("after %d fresh starts, %d failures are kept; want a harder board", g.attempt.number, g.numFailures)
	}
}

// When a compact search runs out of steps, the node is neither lost nor handed over again.
func TestHandOverGivesUp(t *testing.T) {
	b := sparseAround(rand.New(rand.NewPCG(6, 6)), 50, 8)
	p := newPuzzle(t, b)
	p.listCells()
	g := newGuided(p.Watch, p.listed)
	g.smallCells, g.stepsPerCell = len(g.cells), 0
	if v := g.visit(); v != undecided || g.smallCells >= len(g.cells) {
		t.Fatalf("got verdict %d, and a limit of %d cells with %d left", v, g.smallCells, len(g.cells))
	}
	g.run(math.MaxInt32)
	checkColumns(t, b, g.columnsOf(g.queens))
}

// Where not even fractions of queens fit, weights grow apart for ever, and must stay usable numbers.
func TestWeightsStayInRange(t *testing.T) {
	p := problemOf(0, []uint64{0b00001, 0b11110, 0b00001, 0b11110, 0b00001}) // three rows have only one column
	n := newNode(new(halt.Watch), p)
	n.findSpread() // lists the lines
	for range 2000 {
		n.setShares(p.cells)
		n.sweep(p.cells, &n.lines, n.rescale)
	}
	if least, most := slices.Min(n.weights), slices.Max(n.weights); least != 0x1p-200 || most != 0x1p200 {
		t.Errorf("the weights go from %g to %g, want 2⁻²⁰⁰ to 2²⁰⁰", least, most)
	}
	if slack := n.findSlack(p.cells, &n.lines, n.weights); slack >= 0 {
		t.Errorf("the slack is %d, which proves nothing", slack)
	}
}

// The sums of a spread must not overflow on any board. A free one has solutions, but none without
// the middle two fifths of its diagonals, and that is proved unless the board is too large to tell.
func TestSpreadOfLargeBoards(t *testing.T) {
	for _, n := range []int32{1 << 16, 1<<16 + 1, maxSpread, maxSpread + 1} {
		offsets := [directions][]int32{falling: make([]int32, 2*n-1), rising: make([]int32, 2*n-1)}
		for i := range 2*n - 1 {
			offsets[falling][i], offsets[rising][i] = i-n+1, i
		}
		offsets[rows], offsets[columns] = offsets[rising][:n], offsets[rising][:n]
		if s := newSpread(&offsets); s.spare < 0 {
			t.Errorf("n = %d: the free board is ruled out", n)
		}
		for _, dir := range []int{falling, rising} {
			offsets[dir] = slices.Concat(offsets[dir][:3*n/5], offsets[dir][7*n/5:])
		}
		if s := newSpread(&offsets); (s.spare < 0) != (n <= maxSpread) {
			t.Errorf("n = %d: without the middle diagonals, %d is spare", n, s.spare)
		}
	}
}

// The guided search computes in floating point, and yet must take the same steps on every
// processor. Tuning it changes these values, which is allowed.
func TestGuidedIsTheSameEverywhere(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	var got []string
	for _, b := range []*board.Board{sparse(r, 150, 13), withoutDiagonals(r, 40, 28)} {
		p := newPuzzle(t, b)
		p.listCells()
		g := newGuided(new(halt.Watch), p.listed)
		v := g.run(2_000_000)
		got = append(got, fmt.Sprintf("%d %d %08x", v, g.Steps, crc32.ChecksumIEEE(fmt.Append(nil, g.queens, g.weights))))
	}
	if want := []string{"1 522251 c15ae38d", "1 132039 9f241b1a"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWholeLog(t *testing.T) {
	for x := 1e-60; x < 1e60; x *= 1.37 {
		if got, want := wholeLog(x), math.Log2(x)*logUnit; math.Abs(float64(got)-want) > 100 {
			t.Fatalf("wholeLog(%g) = %d, want %.0f", x, got, want)
		}
	}
}
