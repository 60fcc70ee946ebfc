package board

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func sorted(squares map[Square]bool) []Square { return slices.SortedFunc(maps.Keys(squares), compare) }

// A set and all its earlier copies must each agree with a map, whatever is then done to the others.
func TestSetsAreValues(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	sets, models := []Set{{}}, []map[Square]bool{{}}
	for step := range 3000 {
		i := r.IntN(len(sets))
		s := Square{step/100 + r.IntN(3), r.IntN(40)} // near the end, so that some are appended
		switch chance := r.IntN(100); {
		case chance == 0:
			sets, models = append(sets, sets[i]), append(models, maps.Clone(models[i]))
		case chance < 20:
			sets[i].Remove(s)
			delete(models[i], s)
		default:
			sets[i].Add(s)
			models[i][s] = true
		}
		if j := r.IntN(len(sets)); sets[j].Has(s) != models[j][s] {
			t.Fatalf("step %d: set %d is wrong about %v", step, j, s)
		}
	}
	for i := range sets {
		if got := slices.Collect(sets[i].All()); !slices.Equal(got, sorted(models[i])) || sets[i].Len() != len(got) {
			t.Errorf("set %d has %v, and a length of %d; want %v", i, got, sets[i].Len(), sorted(models[i]))
		}
	}
}

// randomBoard returns a board with every kind of mark, and its blocked squares.
func randomBoard(r *rand.Rand) (*Board, map[Square]bool) {
	b, blocked := &Board{N: 1 + r.IntN(9)}, map[Square]bool{}
	for range r.IntN(5) {
		dir, k := Direction(r.IntN(2)), r.IntN(2*b.N-1)
		b.BlockDiagonal(dir, k)
		for i := range b.N * b.N {
			if row, col := i/b.N, i%b.N; k == [...]int{Falling: col - row + b.N - 1, Rising: col + row}[dir] {
				blocked[Square{row, col}] = true
			}
		}
	}
	for range r.IntN(12) {
		switch s := (Square{r.IntN(b.N), r.IntN(b.N)}); r.IntN(3) {
		case 0:
			_ = b.Place(s) // fails on a blocked square
		case 1:
			if b.Block(s) == nil {
				blocked[s] = true
			}
		default:
			_ = b.Clear(s)
			delete(blocked, s)
		}
	}
	return b, blocked
}

func TestBlocked(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		b, blocked := randomBoard(r)
		transposed := map[Square]bool{}
		for s := range blocked {
			transposed[Square{s.Col, s.Row}] = true
		}
		for b, want := range map[*Board][]Square{b: sorted(blocked), b.Whole(): sorted(blocked), b.Transposed(): sorted(transposed)} {
			if got := slices.Collect(b.Blocked()); !slices.Equal(got, want) || b.HasBlocks() != (len(want) > 0) {
				t.Fatalf("%+v: got %v, want %v", b, got, want)
			}
		}
	}
}

func TestClashing(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		b, _ := randomBoard(r)
		want := map[Square]bool{}
		for p := range b.Queens.All() {
			for q := range b.Queens.All() {
				if rows, cols := p.Row-q.Row, p.Col-q.Col; p != q && (rows*cols == 0 || rows*rows == cols*cols) {
					want[p] = true
				}
			}
		}
		if got := slices.Collect(b.Clashing().All()); !slices.Equal(got, sorted(want)) {
			t.Fatalf("queens %v: got %v, want %v", slices.Collect(b.Queens.All()), got, sorted(want))
		}
	}
}

func TestFileNames(t *testing.T) {
	for col, name := range map[int]string{0: "a", 25: "z", 26: "aa", 51: "az", 52: "ba", 701: "zz", 702: "aaa"} {
		if FileName(col) != name || FileIndex(name) != col {
			t.Errorf("%d is %s, and %s is %d", col, FileName(col), name, FileIndex(name))
		}
	}
}

func TestEqualSeesClearedSquares(t *testing.T) {
	b := Board{N: 4}
	b.BlockDiagonal(Rising, 3)
	other := b
	if err := other.Clear(Square{0, 3}); err != nil || other.Equal(&b) {
		t.Errorf("clearing a square of a blocked diagonal gives %v, and leaves the board equal", err)
	}
}
