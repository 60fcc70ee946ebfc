package nqueen_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen"
)

// The boards in this file are easy, but plain backtracking takes hours or years over
// them. No test measures time: one that meets such a cliff doesn't end.

// blockedWhere returns a board on which the squares that meet a condition are blocked.
func blockedWhere(tb testing.TB, n int, isBlocked func(row, col int) bool) *nqueen.Board {
	b := newBoard(tb, n)
	for i := range n * n {
		if isBlocked(i/n, i%n) {
			_ = b.Block(i/n, i%n) // on the board, which has no queen
		}
	}
	return b
}

func hopelessBoards(tb testing.TB) map[string]*nqueen.Board {
	boards := map[string]*nqueen.Board{}
	add := func(kind string, n int, isBlocked func(row, col int) bool) {
		boards[fmt.Sprintf("kind=%s/n=%d", kind, n)] = blockedWhere(tb, n, isBlocked)
	}
	for _, n := range []int{18, 20, 21} {
		add("row", n, func(row, _ int) bool { return row == n-1 })
		add("column", n, func(_, col int) bool { return col == n/2 })
		add("two-rows", n, func(row, col int) bool { return row >= n-2 && col != row-9 })
	}
	for _, n := range []int{30, 31, 50, 64, 127, 128, 200} {
		add("light", n, func(row, col int) bool { return (row+col)%2 == 0 })
		add("dark", n, func(row, col int) bool { return (row+col)%2 == 1 })
		add("quadrant", n, func(row, col int) bool { return row < n/2 && col < (n+1)/2 })
		// A third of the rows share one diagonal too few.
		add("band", n, func(row, col int) bool { return row < n/3 && (row+col < n/2 || row+col >= n/2+n/3-1) })
	}
	return boards
}

func TestHopelessBoards(t *testing.T) {
	for name, b := range hopelessBoards(t) {
		if _, err := b.Solve(t.Context()); !errors.Is(err, nqueen.ErrNoSolution) {
			t.Errorf("%s: Solve returned %v, want ErrNoSolution", name, err)
		}
		if b.Size() > nqueen.MaxAll {
			continue
		}
		if all, unique := collect(t, b.All(t.Context())), collect(t, b.Unique(t.Context())); len(all)+len(unique) > 0 {
			t.Errorf("%s: All yielded %v, and Unique %v", name, all, unique)
		}
		for _, c := range []nqueen.Counter{{}, {Progress: func(float64) {}}, {Shard: nqueen.Shard{Index: 1, Of: 2}}} {
			if count, err := c.CountBoard(t.Context(), b); count != 0 || err != nil {
				t.Errorf("%s: CountBoard returned %d, %v", name, count, err)
			}
		}
	}
}

func BenchmarkHopeless(b *testing.B) {
	for name, board := range hopelessBoards(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := board.Solve(b.Context()); !errors.Is(err, nqueen.ErrNoSolution) {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestSparseBoard(t *testing.T) {
	checkSolved(t, sparseBoard(t, 1, 300, 18))
	checkSolved(t, sparseBoard(t, 1, 500, 25))
}

func BenchmarkSparse(b *testing.B) {
	for _, c := range [][2]int{{127, 14}, {128, 14}, {300, 18}, {500, 25}} {
		b.Run(fmt.Sprintf("n=%d/free=%d", c[0], c[1]), func(b *testing.B) {
			board := sparseBoard(b, 1, c[0], c[1])
			for b.Loop() {
				checkSolved(b, board)
			}
		})
	}
}

func TestScarceDiagonals(t *testing.T) {
	b := parse(t, `n = 26
		diags = [[33,0], [18,0], [19,0], [32,1], [16,1], [45,1], [17,1], [36,1], [26,1], [26,0], [49,0], [2,1],
		[30,1], [37,0], [42,0], [16,0], [10,0], [9,1], [35,1], [28,0], [48,1], [27,1], [18,1], [5,0]]`)
	_, err := b.Solve(t.Context())
	checkError(t, "Solve", err, "no solution")
}

// Each of these has a pattern that leaves few sets of diagonals, or none.
func patternedBoards(tb testing.TB) map[string]*nqueen.Board {
	checkered := func(n, side, parity int) *nqueen.Board {
		return blockedWhere(tb, n, func(row, col int) bool { return (row/side+col/side)%2 == parity })
	}
	return map[string]*nqueen.Board{
		"kind=corner":    blockedWhere(tb, 30, func(row, col int) bool { return row < 14 && col < 14 }),
		"kind=threes":    checkered(30, 3, 0),
		"kind=fives":     checkered(30, 5, 1),
		"kind=diagonals": withoutDiagonals(tb, 1, 50, 48),
	}
}

func TestPatternedBoards(t *testing.T) {
	for name, b := range patternedBoards(t) {
		_, solveErr := b.Solve(t.Context())
		if solveErr == nil {
			checkSolved(t, b)
		} else if count, err := b.Count(t.Context()); !errors.Is(solveErr, nqueen.ErrNoSolution) || count != 0 || err != nil {
			t.Errorf("%s: Solve returned %v, and Count %d, %v", name, solveErr, count, err)
		}
	}
}

func BenchmarkPatterned(b *testing.B) {
	for name, board := range patternedBoards(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = board.Solve(b.Context()) // TestPatternedBoards looks at the result
			}
		})
	}
}

func TestFirstOfLargeBoards(t *testing.T) {
	for n, want := range firstSolutions {
		if got := fmt.Sprint(first(nqueen.All(n))); got != "["+want+"]" {
			t.Errorf("n = %d: got %s, want %s", n, got, want)
		}
	}
}

// OEIS publishes the first solutions up to n = 61 as the b-file of A141843. It counts from 1, and has zeros for no solution.
func TestFirstSolutionsAreThoseOfOEIS(t *testing.T) {
	if !*isLong {
		t.Skip("needs -long")
	}
	const published = "883c716b48815b2f8f9edcd10d033d7d4800267083f60bffd3b837be03fe4d2c"
	file, index := sha256.New(), 0
	for n := 1; n <= 61; n++ {
		pos := slices.Repeat(nqueen.Position{-1}, n)
		copy(pos, first(nqueen.All(n)))
		for _, col := range pos {
			index++
			fmt.Fprintln(file, index, col+1)
		}
	}
	if got := fmt.Sprintf("%x", file.Sum(nil)); got != published {
		t.Errorf("the b-file has the SHA-256 %s, want %s", got, published)
	}
}
