package nqueen_test

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

func judged(t *testing.T, steps iter.Seq[nqueen.Step], goal nqueen.Goal) *nqueen.Verdict {
	t.Helper()
	v, err := nqueen.Judge(t.Context(), steps, goal)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestTraceIsRight(t *testing.T) {
	for n := range 9 {
		for goal := range nqueen.OneSolution + 1 {
			v := judged(t, nqueen.Trace(n), goal)
			got, want := [...]int{v.NumSolutions, v.Total, v.NumClasses, v.NumPlaced}, [...]int{int(oracle.Total[n]), int(oracle.Total[n]), int(oracle.Classes[n]), numNodes[n] - 1}
			if !v.IsRight || got != want || v.Missed != nil || v.Attacks != nil || v.Repeats != nil {
				t.Errorf("n = %d, goal %d: got %#v", n, goal, v)
			}
		}
	}
}

func TestJudgeOfAPuzzle(t *testing.T) {
	steps := collect(t, parse(t, "b4 d5").Trace(t.Context()))
	if v := judged(t, slices.Values(steps), nqueen.EverySolution); !v.IsRight || v.Total != 2 {
		t.Errorf("got %v", v)
	}
	if v := judged(t, slices.Values(steps[:3]), nqueen.EverySolution); v.IsRight || v.Missed[0].Solution[4] != 1 {
		t.Errorf("the first three steps: got %v", v)
	}
	steps[0].Position[0] = 1
	_, err := nqueen.Judge(t.Context(), slices.Values(steps), nqueen.EverySolution)
	checkError(t, "Judge", err, "allow no queen on (0,1), in step 1")
}

func TestSummary(t *testing.T) {
	type pos = nqueen.Position
	half := nqueen.Replay(6, ownSearch(6, halfOfFirstRow))
	for _, c := range []struct {
		steps   iter.Seq[nqueen.Step]
		goal    nqueen.Goal
		isRight bool
		want    string
	}{
		{nqueen.Trace(3), nqueen.OneSolution, true, "the search placed 5 queens and reached no solution, as there is none"},
		{half, nqueen.EveryClass, true, "the search placed 76 queens and reached 2 of 4 solutions, in 1 of 1 class"},
		{half, nqueen.EverySolution, false, "each missed solution is a turn or a reflection of one that it reached; if that is meant, give -unique"},
		{replayOf(4, pos{1, 3, 0, 2}), nqueen.EverySolution, true, "the search placed 4 queens and reached a solution, where it stopped"},
		{replayOf(4, pos{1, 3, 0, 2}, pos{}), nqueen.EverySolution, false, "if that is meant, give -first"},
		{replayOf(4, pos{2}, pos{1, 3, 0, 2}, pos{}), nqueen.OneSolution, true, "without fault, it passed the solution [2 0 3 1]: the deepest position on the way to it is [2], at step 1, from which the safe square (1,0) leads on"},
		{replayOf(4, pos{0}, pos{}), nqueen.OneSolution, false, "is the empty board, from which the safe square (0,1) leads on"},
		{replayOf(4, pos{-1, -1, -1, 1}), nqueen.EverySolution, false, "is (3,1), at step 1, from which the safe square (0,2) leads on\nthe log ends with 1 queen on the board"},
		{replayOf(4, pos{-1, 0}, pos{}), nqueen.EverySolution, false, "the solution (1,0) (3,1) (0,2) (2,3): the deepest position on the way to it is (1,0), at step 1, from which the safe square (3,1) leads on"},
		{replayOf(20, pos{0}), nqueen.EverySolution, false, "the search placed 1 queen and reached 0 solutions\nit misses"},
		{replayOf(4, pos{1, 1}, pos{1, 3, 0, 0}, pos{1, 3, 0, 2}), nqueen.EverySolution, true, "it tried 2 queens under attack, and built on none; a log can't show which full boards it counted as solutions, but check -all can"},
		{replayOf(4, pos{1, 3, 0, 0}, pos{1, 3, 0, 2}), nqueen.EverySolution, false, "1 position has an attack, at step 4: queens (2,0) and (3,0) attack each other along a column"},
		{replayOf(1, pos{0}, pos{}, pos{0}), nqueen.EverySolution, true, "1 solution was reached again, at step 4: [0]"},
	} {
		if v := judged(t, c.steps, c.goal); v.IsRight != c.isRight || !strings.Contains(v.String(), c.want) {
			t.Errorf("got %v and %q, want %v and %q", v.IsRight, v, c.isRight, c.want)
		}
	}
}

func TestJudgeErrors(t *testing.T) {
	for cause, steps := range map[string]iter.Seq[nqueen.Step]{
		"nil":              nil,
		"no steps":         replayOf(4),
		"(0,4) is off":     replayOf(4, nqueen.Position{4}),
		"different boards": slices.Values(append(slices.Collect(nqueen.Trace(1)), slices.Collect(nqueen.Trace(4))...)),
	} {
		_, err := nqueen.Judge(t.Context(), steps, nqueen.EverySolution)
		checkError(t, "Judge", err, cause)
	}
	_, err := nqueen.Judge(t.Context(), nqueen.Trace(4), 3)
	checkError(t, "Judge", err, "goal is 3")

	ctx, cancel := context.WithCancel(t.Context())
	endless := func(yield func(nqueen.Step) bool) {
		for step := range nqueen.Trace(64) {
			if !yield(step) {
				return
			}
			cancel()
		}
	}
	if _, err := nqueen.Judge(ctx, endless, nqueen.EverySolution); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestPageHasTheVerdict(t *testing.T) {
	style := nqueen.Style{Coordinates: nqueen.IndexCoordinates}
	half := nqueen.Replay(6, ownSearch(6, halfOfFirstRow))
	hasSummary := func(page string, v *nqueen.Verdict) bool {
		return !slices.ContainsFunc(strings.Split(v.String(), "\n"), func(line string) bool { return !strings.Contains(page, line[1:]) })
	}
	if !hasSummary(written(t, style.HTML, half, 1000), judged(t, half, nqueen.EverySolution)) {
		t.Error("the page of a whole search lacks its verdict")
	}
	if strings.Contains(written(t, style.HTML, half, 10), "misses") {
		t.Error("the page blames the search for its own limit")
	}
	style.Verdict = judged(t, half, nqueen.EveryClass)
	if !hasSummary(written(t, style.HTML, half, 10), style.Verdict) {
		t.Error("the page lacks the verdict that it was given")
	}
	checkError(t, "HTML", style.HTML(io.Discard, nqueen.Trace(4), 10), "the verdict is of a board of 6 rows")
	style.Verdict.Missed = []nqueen.Finding{{Square: nqueen.Square{Row: 6}}}
	checkError(t, "HTML", style.HTML(io.Discard, half, 10), "(6,0) is off")
}
