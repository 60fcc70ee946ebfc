package puzzle

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fpmode"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

// smallBoards yields so many boards of several kinds that the oracle can solve.
func smallBoards(r *rand.Rand, count int) func(yield func(*board.Board) bool) {
	return func(yield func(*board.Board) bool) {
		for i := range count {
			n := 4 + r.IntN(8)
			b := &board.Board{N: n}
			switch i % 4 {
			case 0:
				b = withoutDiagonals(r, n, r.IntN(n+1))
			case 1:
				b = sparse(r, n, 3+r.IntN(n))
			case 2:
				for row, col := range oracle.Plant(r, n)[:r.IntN(n/2)] {
					b.Queens.Add(board.Square{Row: row, Col: col})
				}
			default:
				side, parity := 1+r.IntN(n/2), r.IntN(3)
				for k := range n * n {
					if row, col := k/n, k%n; (row/side+col/side)%3 == parity {
						b.Blocks.Add(board.Square{Row: row, Col: col})
					}
				}
			}
			if !yield(b) {
				return
			}
		}
	}
}

// choiceOf returns the diagonals of a solution's queens that aren't given.
func choiceOf(b *board.Board, pos []int) (ch choice) {
	for row, col := range pos {
		if !b.Queens.Has(board.Square{Row: row, Col: col}) {
			ch[0].add(int32(col - row))
			ch[1].add(int32(col + row))
		}
	}
	return ch
}

// No round may lose a solution, whether its weights have settled or are nonsense. No other search runs here.
func TestChoicesKeepEverySolution(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	var numKept, numRefuted int
	for b := range smallBoards(r, 400) {
		p := newPuzzle(t, b)
		solutions := oracle.Within(p.Masks())
		p.listCells()
		c := newChooser(p.Watch, p.listed)
		if c.goesOn() {
			c.survey()
		}
		for round := 0; round < 3 && c.goesOn(); round++ {
			if cutter := c.cutters[falling+r.IntN(2)]; cutter != nil && r.IntN(2) == 0 {
				for line := range cutter.logs {
					cutter.logs[line] = r.Int64N(2000*logUnit) - 1000*logUnit
				}
			}
			c.beginRound()
		}
		if c.verdict == unsolvable || c.isAll && len(c.choices.waiting) == 0 {
			numRefuted++
		} else if !c.isAll {
			continue
		}
		for _, pos := range solutions {
			isPos := func(other candidate) bool { return other.choice == choiceOf(b, pos) }
			if c.verdict == unsolvable || !slices.ContainsFunc(c.choices.waiting, isPos) {
				t.Fatalf("masks %b: lost %v", p.Masks(), pos)
			}
			numKept++
		}
	}
	if numKept < 1000 || numRefuted < 50 {
		t.Errorf("only %d solutions were kept, and %d boards refuted", numKept, numRefuted)
	}
}

func TestWorkedExample(t *testing.T) {
	for n, want := range map[int][]choice{3: nil, 4: {choiceOf(new(board.Board), []int{1, 3, 0, 2})}} {
		c := newChooser(new(halt.Watch), problemOf(0, slices.Repeat([]uint64{1<<n - 1}, n)))
		c.survey()
		c.beginRound()
		var got []choice
		for _, waiting := range c.choices.waiting {
			got = append(got, waiting.choice)
		}
		if !slices.Equal(got, want) || !c.isAll && c.verdict != unsolvable {
			t.Errorf("n = %d: got the choices %x, want %x", n, got, want)
		}
	}
}

func choose(p *Puzzle) *chooser {
	p.listCells()
	c := newChooser(p.Watch, p.listed)
	for c.goesOn() {
		c.advance()
	}
	return c
}

// The chooser alone must agree with the compact search, and so must a guided search that has its table.
func TestChooserAgreesWithCompact(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	verdicts, numTables := map[verdict]int{}, 0
	for range 150 {
		n := 12 + r.IntN(6)
		b := withoutDiagonals(r, n, n-r.IntN(5))
		p := newPuzzle(t, b)
		c, want := choose(p), unsolvable
		if new(compact).reset(p.Watch, p.listed).solve(func(int) bool { return true }) != nil {
			want = solvable
		}
		if c.verdict != want {
			t.Fatalf("masks %b: got verdict %d, want %d", p.Masks(), c.verdict, want)
		}
		verdicts[want]++
		if want == solvable {
			checkColumns(t, b, c.columnsOf(c.queens))
		}
		if len(c.table.sets) > 0 {
			numTables++
			g := newGuided(p.Watch, p.listed)
			g.table, g.smallCells = c.table, 0
			if got := g.run(math.MaxInt32); got != want {
				t.Fatalf("masks %b: with the table, got verdict %d, want %d", p.Masks(), got, want)
			}
		}
	}
	if min(verdicts[solvable], verdicts[unsolvable], numTables) < 30 {
		t.Errorf("the verdicts were %v, with %d tables; want many of each", verdicts, numTables)
	}
}

// Here every branch is decided by the choices that it inherits.
func TestLessonsKeepEverySolution(t *testing.T) {
	numListed := 0
	for b := range smallBoards(rand.New(rand.NewPCG(9, 9)), 200) {
		p := newPuzzle(t, b)
		p.listCells()
		c, d := newChooser(p.Watch, p.listed), new(decider)
		for c.goesOn() && !c.isAll {
			c.advance()
		}
		d.lessons.learn(nil, c)
		d.reset(p.Watch, p.listed)
		count := 0
		d.inOrder(0, false, func() bool {
			count++
			return true
		})
		if want := len(oracle.Within(p.Masks())); count != want {
			t.Fatalf("masks %b: listed %d solutions, want %d", p.Masks(), count, want)
		}
		if len(d.lessons) > 0 {
			numListed += count
		}
	}
	if numListed < 500 {
		t.Errorf("only %d solutions were listed with a lesson", numListed)
	}
}

func TestChooserKeepsOutOfTheWay(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 10))
	for name, b := range map[string]*board.Board{"free": {N: 64}, "too large": withoutDiagonals(r, 65, 60), "sparse": sparse(r, 56, 7)} {
		p := newPuzzle(t, b)
		if p.HasNoChoice() || p.Steps > firstEffort {
			t.Errorf("%s: it took %d steps", name, p.Steps)
		}
	}
}

// Like the guided search, the chooser must take the same steps everywhere. One board has its choices listed, and one has them drawn.
func TestChooserIsTheSameEverywhere(t *testing.T) {
	fpmode.Each(t, func(t *testing.T) {
		var got []string
		for _, b := range []*board.Board{withoutDiagonals(rand.New(rand.NewPCG(1, 0)), 30, 28), withoutDiagonals(rand.New(rand.NewPCG(1, 0)), 50, 44)} {
			c := choose(newPuzzle(t, b))
			got = append(got, fmt.Sprint(c.verdict, c.isAll, c.Steps, c.likely.logs[0], c.cutters[c.lead].logs[0]))
		}
		if want := []string{"1 true 174003 241753681 22122793912", "1 false 757299 219546789 18104214877"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestWholePower(t *testing.T) {
	for x := -120.0; x < 120; x += 0.37 {
		if got, want := wholePower(int64(x*logUnit)), math.Exp2(max(-100, min(x, 100))); math.Abs(got/want-1) > 1e-5 {
			t.Fatalf("wholePower of %g bits = %g, want %g", x, got, want)
		}
	}
}
