package nqueen_test

import (
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

func replayOf(n int, visited ...nqueen.Position) iter.Seq[nqueen.Step] {
	return nqueen.Replay(n, slices.Values(visited))
}

// ownSearch yields, in one slice, the positions of a search that fills the row that it
// chooses, and tries its columns in the order that it chooses.
func ownSearch(n int, choose func(pos nqueen.Position) (row int, cols []int)) iter.Seq[nqueen.Position] {
	return func(yield func(nqueen.Position) bool) {
		pos := slices.Repeat(nqueen.Position{-1}, n)
		var search func() bool
		search = func() bool {
			if goesOn := yield(pos); !goesOn || !slices.Contains(pos, -1) {
				return goesOn
			}
			row, cols := choose(pos)
			defer func() { pos[row] = -1 }()
			return !slices.ContainsFunc(cols, func(col int) bool {
				pos[row] = col
				return !search()
			})
		}
		search()
	}
}

func safeCols(pos nqueen.Position, row int) (cols []int) {
	for s := range pos.Board().Safe() {
		if s.Row == row {
			cols = append(cols, s.Col)
		}
	}
	return cols
}

func rightToLeft(pos nqueen.Position) (row int, cols []int) {
	row = slices.Index(pos, -1)
	cols = safeCols(pos, row)
	slices.Reverse(cols)
	return row, cols
}

func halfOfFirstRow(pos nqueen.Position) (row int, cols []int) {
	row = slices.Index(pos, -1)
	if row == 0 {
		return row, safeCols(pos, row)[:len(pos)/2]
	}
	return row, safeCols(pos, row)
}

func fewestFirst(pos nqueen.Position) (best int, cols []int) {
	best = slices.Index(pos, -1)
	for row, col := range pos {
		if col < 0 && len(safeCols(pos, row)) <= len(safeCols(pos, best)) {
			best = row
		}
	}
	return best, safeCols(pos, best)
}

func TestReplayOfTrace(t *testing.T) {
	for n := range 8 {
		var visited []nqueen.Position
		for step := range nqueen.Trace(n) {
			if step.Kind == nqueen.Placed {
				visited = append(visited, step.Position)
			}
		}
		steps := replayOf(n, append(visited, nil)...)
		for range 2 {
			if !reflect.DeepEqual(slices.Collect(steps), slices.Collect(nqueen.Trace(n))) {
				t.Errorf("n = %d: got %v", n, slices.Collect(steps))
			}
		}
	}
}

func TestReplayOfAnyRows(t *testing.T) {
	for n := 4; n <= 7; n++ {
		var solutions []nqueen.Position
		for step := range nqueen.Replay(n, ownSearch(n, fewestFirst)) {
			if step.Kind == nqueen.Solved {
				solutions = append(solutions, step.Position)
			}
		}
		slices.SortFunc(solutions, slices.Compare)
		checkSolutions(t, "solved steps", oracle.Solutions(n, nil), solutions)
	}
	got := fmt.Sprint(slices.Collect(replayOf(4, nqueen.Position{-1, -1, 0, -1}, nqueen.Position{1, -1, 0}, nqueen.Position{1, -1, 0}, nqueen.Position{1, 3})))
	if want := "[placed [-1 -1 0] placed [1 -1 0] taken back [-1 -1 0] taken back [] placed [1] placed [1 3]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each step of any list of positions moves one queen, and every drawing takes them.
func TestReplayOfRandomPositions(t *testing.T) {
	r := rand.New(rand.NewPCG(19, 0))
	for range samples(5) {
		n := 1 + r.IntN(5)
		visited := []nqueen.Position{{0}}
		for range 5 {
			pos := make(nqueen.Position, r.IntN(n+1))
			for row := range pos {
				pos[row] = r.IntN(n+1) - 1
			}
			visited = append(visited, pos)
		}
		b := newBoard(t, n)
		for step := range replayOf(n, visited...) {
			move := map[nqueen.StepKind]func(row, col int) error{nqueen.Placed: b.Place, nqueen.TakenBack: b.Clear}[step.Kind]
			if move != nil {
				checkError(t, "move", move(step.Square.Row, step.Square.Col), "")
			}
			if b.String() != step.Board().String() {
				t.Fatalf("%v: %v at %v doesn't follow from the steps before", visited, step, step.Square)
			}
		}
		for _, draw := range stepDrawers(nqueen.Style{Size: 48, Arrays: n%2 == 0}) {
			written(t, draw, replayOf(n, visited...), 1+r.IntN(20))
		}
	}
}

// candidateCols returns the columns of the outlined squares of a step, from the left.
func candidateCols(t *testing.T, steps iter.Seq[nqueen.Step], number, limit int) (cols []int) {
	t.Helper()
	const n, width = 4, 400
	centres, _ := decode(t, written(t, nqueen.Style{OnlyStep: number, Size: width}.StepsSVG, steps, limit)).centres(t, "highlight")
	for _, centre := range centres {
		cols = append(cols, centre.X*n/width)
	}
	return cols
}

func TestCandidatesFollowTheSteps(t *testing.T) {
	for _, c := range []struct {
		why           string
		choose        func(nqueen.Position) (int, []int)
		number, limit int
		want          []int
	}{
		{"after b3 is taken back, a3 is left", rightToLeft, 3, 99, []int{0}},
		{"after d4, the squares to its left", rightToLeft, 8, 99, []int{0, 1, 2}},
		{"the same, where the limit hides them", rightToLeft, 8, 8, []int{0, 1, 2}},
		{"after a4, only the rest of the half", halfOfFirstRow, 8, 99, []int{1}},
	} {
		if got := candidateCols(t, nqueen.Replay(4, ownSearch(4, c.choose)), c.number, c.limit); !slices.Equal(got, c.want) {
			t.Errorf("%s: got the columns %v, want %v", c.why, got, c.want)
		}
	}
}

func TestOnlyTheLimitCutsOff(t *testing.T) {
	steps := nqueen.Replay(4, ownSearch(4, halfOfFirstRow))
	count := len(slices.Collect(steps))
	for limit, want := range map[int]bool{count - 1: true, count: false, count + 1: false} {
		tree, page := written(t, simple.Tree, steps, limit), written(t, simple.HTML, steps, limit)
		if strings.Contains(tree, "Cut off after") != want || strings.Contains(page, "Cut off after") != want {
			t.Errorf("with %d of %d steps, want the search to be cut off: %v", limit, count, want)
		}
	}
}

func TestCaptionsSayWhy(t *testing.T) {
	steps := replayOf(4, []nqueen.Position{{0, 2}, {0, 2, 1}, {0, 3, 1}, {1, 3, 0, 2}, {2}, {3, 0}, {}}...)
	doc := decode(t, written(t, simple.StepsSVG, steps, 99))
	for _, want := range []string{
		"Step 3: place b2: c3 attacks it.", "take back b2, which is attacked.", "take back b2 after a dead end.",
		"take back c1 after a solution.", "take back a2 as the row below has run out of squares.",
		"take back c4 without going further.", "take back d4 though the row below has squares left.",
	} {
		if !strings.Contains(doc.Desc, want) {
			t.Errorf("%q lacks %q", doc.Desc, want)
		}
	}
	if rings, _ := doc.centres(t, "conflict"); len(rings) != 2 {
		t.Errorf("%d queens are ringed, want the two of step 3", len(rings))
	}
}

func TestReplayOffTheBoard(t *testing.T) {
	for name, draw := range stepDrawers(nqueen.Style{Size: 32}) {
		checkError(t, name, draw(io.Discard, replayOf(4, nqueen.Position{0, 4}), 9), "(1,4) is off the 4×4 board, in step 2")
		checkError(t, name, draw(io.Discard, replayOf(4, nqueen.Position{-2}), 9), "(0,-2) is off")
		checkError(t, name, draw(io.Discard, replayOf(1, nqueen.Position{-1, 0}), 9), "(1,0) is off")
	}
}

// A student's recursive search seldom passes on the result of yield.
func TestReplayOfASearchThatIgnoresYield(t *testing.T) {
	visited := func(yield func(nqueen.Position) bool) {
		for col := range 4 {
			yield(nqueen.Position{col})
		}
	}
	var got []string
	for step := range nqueen.Replay(4, visited) {
		got = append(got, step.String())
		if len(got) == 2 {
			break
		}
	}
	if want := []string{"placed [0]", "taken back []"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
