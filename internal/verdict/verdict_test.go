package verdict

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/oracle"
	"github.com/go-nqueen/nqueen/internal/student"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// judged returns the judge of a log, whose lines count from 1.
func judged(t *testing.T, n int, log [][]student.Square) *Judge {
	t.Helper()
	j, path := NewJudge(n), trail.Trail{N: n}
	for i, position := range log {
		var queens []board.Square
		for _, q := range position {
			queens = append(queens, board.Square{Row: q[0], Col: q[1]})
		}
		if !path.GoTo(queens, i+1, func(m trail.Move) bool { return j.Add(m) == nil }) {
			t.Fatalf("line %d is refused", i+1)
		}
	}
	j.End()
	return j
}

func free(n int) []uint64 { return slices.Repeat([]uint64{1<<n - 1}, n) }

func isOnTheWay(queens []student.Square, solution []int) bool {
	return !slices.ContainsFunc(queens, func(q student.Square) bool { return solution[q[0]] != q[1] })
}

// A loss is the deepest position of a log on the way to a solution that it lacks.
type loss struct{ line, depth, lastLine int }

func lossOf(log [][]student.Square, solution []int) loss {
	l := loss{lastLine: len(log) + 1}
	for i, queens := range log {
		if len(queens) > l.depth && isOnTheWay(queens, solution) {
			l.line, l.depth = i+1, len(queens)
		}
	}
	for i := 0; i < len(log) && l.line > 0; i++ {
		if len(log[i]) >= l.depth && slices.Equal(log[i][:l.depth], log[l.line-1]) {
			l.lastLine = i + 1
		}
	}
	return l
}

func TestFindingsOfStudents(t *testing.T) {
	r := rand.New(rand.NewPCG(32, 0))
	for range 400 {
		s := student.Random(r)
		s.N = min(s.N, 7)
		log := s.Run().Log
		j := judged(t, s.N, log)
		survey := j.Survey(new(halt.Watch), free(s.N), EverySolution)

		lines, soonest := map[int]bool{}, len(log)+2
		for _, solution := range oracle.Solutions(s.N, nil) {
			if l := lossOf(log, solution); l.depth < s.N {
				lines[l.line], soonest = true, min(soonest, l.lastLine)
			}
		}
		if len(survey.Missed) != len(lines) || survey.Total != int(oracle.Total[s.N]) {
			t.Fatalf("%+v: got %d findings and a total of %d, want %d findings", s, len(survey.Missed), survey.Total, len(lines))
		}
		for i, f := range survey.Missed {
			l := lossOf(log, f.Solution)
			leadsOn := f.Solution[f.Square.Row] == f.Square.Col && !slices.Contains(f.Queens, f.Square)
			if l.line != f.Line || l.depth != len(f.Queens) || !leadsOn {
				t.Fatalf("%+v: got %+v, want %+v", s, f, l)
			}
			if i == 0 && l.lastLine != soonest && !s.HasStack { // the leaps of a stack imply more than its lines show
				t.Fatalf("%+v: the first finding is left after line %d, and another after line %d", s, l.lastLine, soonest)
			}
		}

		// The way that serves large boards must come to the same positions.
		seeker := surveyor{j, new(halt.Watch), free(s.N), EverySolution, nil, map[*node][]int{}}
		seeker.seek()
		for n, solution := range seeker.missed {
			if line := n.line; lossOf(log, solution).line != line || !lines[line] {
				t.Fatalf("%+v: seeking found %v from line %d", s, solution, line)
			}
		}
		if len(seeker.missed) != len(lines) {
			t.Fatalf("%+v: seeking found %d positions, want %d", s, len(seeker.missed), len(lines))
		}
	}
}

// lists returns a log of lists of columns.
func lists(positions ...[]int) (log [][]student.Square) {
	for _, cols := range positions {
		var queens []student.Square
		for row, col := range cols {
			if col >= 0 {
				queens = append(queens, student.Square{row, col})
			}
		}
		log = append(log, queens)
	}
	return log
}

func TestAttacks(t *testing.T) {
	for _, c := range []struct {
		why        string
		log        [][]int
		faultLines []int
		numTries   int
	}{
		{"lifted at once", [][]int{{0}, {0, 1}, {0, 2}}, nil, 1},
		{"built on, which counts once", [][]int{{0}, {0, 1}, {0, 1, 3}, {0, 1, 3, 2}, {0}, {0, 1}, {0, 1, 3}}, []int{2}, 0},
		{"built on, though the other two are a known position", [][]int{{0}, {0, -1, 3}, {0}, {0, 1}, {0, 1, 3}}, []int{4}, 0},
		{"a leap to two attacks", [][]int{{0}, {0, 0, 0}}, []int{2}, 0},
		{"a full board", [][]int{{1}, {1, 3}, {1, 3, 0}, {1, 3, 0, 0}}, []int{4}, 0},
		{"a full board after a try", [][]int{{1}, {1, 0}, {1, 3}, {1, 3, 0}, {1, 3, 0, 0}}, nil, 2},
		{"the same, by a search that builds on another", [][]int{{1}, {1, 0}, {1, 1}, {1, 1, 3}, {1, 3}, {1, 3, 0}, {1, 3, 0, 0}}, []int{3, 7}, 1},
		{"a leap that implies the wrong order", [][]int{{-1, -1, 0}, {-1, -1, 0, 3}, {1}, {0, -1, 0, 3}}, nil, 1},
	} {
		got := judged(t, 4, lists(c.log...)).Attacks()
		var lines []int
		for _, f := range got.Faults {
			lines = append(lines, f.Line)
		}
		if !slices.Equal(lines, c.faultLines) || got.NumFaults != len(lines) || got.NumTries != c.numTries {
			t.Errorf("%s: got %+v, want faults on the lines %v and %d tries", c.why, got, c.faultLines, c.numTries)
		}
	}
}

// A search that is cut off deep in a large board leaves positions that take hours to decide.
func TestLargeBoardsTakeBoundedEffort(t *testing.T) {
	for _, n := range []int{14, 30, 64} {
		var log [][]student.Square
		var queens []student.Square
		for col := 0; col < n; col++ { // each row's first safe square, until there is none
			if next := append(slices.Clip(queens), student.Square{len(queens), col}); student.IsSound(next) {
				log, queens, col = append(log, next), next, -1
			}
		}
		survey := judged(t, n, log).Survey(new(halt.Watch), free(n), EverySolution)
		if len(survey.Missed) == 0 || survey.Total != -1 {
			t.Fatalf("n = %d: got %+v", n, survey)
		}
		for _, f := range survey.Missed {
			if !student.IsSound(lists(f.Solution)[0]) || len(f.Solution) != n || lossOf(log, f.Solution).line != f.Line {
				t.Errorf("n = %d: got %+v", n, f)
			}
		}
	}
}

func TestLoopsTakeNoMemory(t *testing.T) {
	j := judged(t, 4, slices.Repeat(lists([]int{1}, []int{1, 3, 0, 2}), 1000))
	if got := fmt.Sprint(len(j.nodes), j.NumSolutions(), j.NumRepeats, len(j.Repeats)); got != "5 1 999 1" {
		t.Errorf("got %s nodes, solutions, repeats and findings", got)
	}
}
