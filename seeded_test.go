package nqueen_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen"
)

func checksum(pos nqueen.Position) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, []int(pos))))
}

// sparseBoard returns a board with about so many free squares in each row.
func sparseBoard(tb testing.TB, seed uint64, n, free int) *nqueen.Board {
	r, b := rand.New(rand.NewPCG(seed, 0)), newBoard(tb, n)
	for i := range n * n {
		if r.IntN(n) >= free {
			_ = b.Block(i/n, i%n) // on the board, which has no queen
		}
	}
	return b
}

// withoutDiagonals returns a board with so many diagonals blocked at random.
func withoutDiagonals(tb testing.TB, seed uint64, n, count int) *nqueen.Board {
	var pairs []string
	for _, k := range rand.New(rand.NewPCG(seed, 0)).Perm(4*n - 2)[:count] {
		pairs = append(pairs, fmt.Sprintf("[%d,%d]", k/2, k%2))
	}
	return parse(tb, fmt.Sprintf("n = %d\ndiags = [%s]", n, strings.Join(pairs, ",")))
}

// CI runs this on other processors too. A change to the searches may change the values, once each solution has been checked.
func TestSolveIsTheSameEverywhere(t *testing.T) {
	for name, c := range map[string]struct {
		board *nqueen.Board
		want  string
	}{
		"free":                  {newBoard(t, 100), "e1325faa"},
		"half given":            {erased(t, rand.New(rand.NewPCG(1, 1)), 1000, 500), "c138c31e"},
		"nearly all given":      {erased(t, rand.New(rand.NewPCG(1, 1)), 2000, 60), "37a066b0"},
		"sparse, 30 rows":       {sparseBoard(t, 1, 30, 8), "3a1808cd"},
		"sparse, 60 rows":       {sparseBoard(t, 1, 60, 10), "8542ff5e"},
		"sparse, 127 rows":      {sparseBoard(t, 1, 127, 15), "d7d443f4"},
		"sparse, 128 rows":      {sparseBoard(t, 1, 128, 22), "87f6f1ac"},
		"sparse, 200 rows":      {sparseBoard(t, 2, 200, 32), "151fd116"},
		"diagonals of 24 rows":  {withoutDiagonals(t, 1, 24, 16), "7326da5c"},
		"diagonals of 40 rows":  {withoutDiagonals(t, 1, 40, 38), "e745f254"},
		"diagonals of 150 rows": {withoutDiagonals(t, 1, 150, 80), "83450326"},
	} {
		if got := checksum(checkSolved(t, c.board)); got != c.want {
			t.Errorf("%s: got a solution with checksum %s, want %s", name, got, c.want)
		}
	}
}

// These values are what the first release returned, and users rely on getting them in every release
// and on every platform. Past 65,536 rows, the columns are shuffled in runs.
func TestRandomIsFrozen(t *testing.T) {
	for n, want := range map[int]string{12: "b240a676", 1000: "7d230c82", 65_536: "8f05ef9e", 200_001: "95595dbb"} {
		pos, err := nqueen.Random(n, rand.New(rand.NewPCG(1, 2)))
		if got := checksum(pos); err != nil || got != want {
			t.Errorf("%d: got a solution with checksum %s, %v; want %s", n, got, err, want)
		}
	}
}
