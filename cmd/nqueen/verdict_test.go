package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen/internal/oracle"
	"github.com/go-nqueen/nqueen/internal/student"
)

// leastImage returns the same text for a full board and for its turns and reflections.
func leastImage(queens []student.Square) string {
	n, least := len(queens), "~"
	for image := range 8 {
		cols := make([]int, n)
		for _, q := range queens {
			if image&1 != 0 {
				q[0] = n - 1 - q[0]
			}
			if image&2 != 0 {
				q[1] = n - 1 - q[1]
			}
			cols[q[image/4]] = q[1-image/4]
		}
		least = min(least, fmt.Sprint(cols))
	}
	return least
}

// meetsGoal reports whether the solutions among some boards are those that a search is meant to find.
func meetsGoal(s student.Search, boards [][]student.Square) (numSolutions int, ok bool) {
	classes := map[string]bool{}
	for _, queens := range boards {
		if len(queens) == s.N && student.IsSound(queens) {
			numSolutions++
			classes[leastImage(queens)] = true
		}
	}
	switch {
	case s.StopsAtFirst:
		return numSolutions, numSolutions > 0
	case s.Mirrors:
		return numSolutions, len(classes) == int(oracle.Classes[s.N])
	}
	return numSolutions, numSolutions == int(oracle.Total[s.N])
}

func TestVerdictsAgreeWithWhatSearchesFound(t *testing.T) {
	r := rand.New(rand.NewPCG(32, 2))
	numJudged := 0
	for range 300 {
		s := student.Random(r)
		did := s.Run()
		numFound, isEnough := meetsGoal(s, did.Found)
		numReached, _ := meetsGoal(s, did.Log)
		isLax := slices.ContainsFunc(did.Accepted, func(queens []student.Square) bool { return !student.IsSound(queens) })
		isBuiltOn := slices.ContainsFunc(did.Log, func(queens []student.Square) bool { return !student.IsSound(queens[:len(queens)-1]) })
		endsOnItsFirst := numReached == 1 && len(did.Log[len(did.Log)-1]) == s.N && !s.StopsAtFirst
		if len(did.Log) < 2 || numFound != numReached && !s.StopsAtFirst || isLax && !isBuiltOn || endsOnItsFirst || numFound == 0 && numReached > 0 {
			continue // the log doesn't show what the search did
		}
		numJudged++
		flags, want := fmt.Sprint("-limit 1 -n ", s.N), exitNo
		if s.StopsAtFirst {
			flags += " -first"
		} else if s.Mirrors {
			flags += " -unique"
		}
		if isEnough && !isLax {
			want = exitDone
		}
		logs := map[string]string{flags: did.Pairs()}
		mayLackRemovals := s.Bug == "no columns" && s.ByColumns && s.StopsAtFirst // it fills one row
		if !s.HasStack && !mayLackRemovals {
			logs[flags+" -place put -remove lift"] = did.Moves()
		}
		for flags, log := range logs {
			got := run(t, "replay - "+flags, log)
			hasFigure := s.StopsAtFirst || strings.Contains(strings.Replace(got.stderr, "none", "0", 1), fmt.Sprint("reached ", numFound, " of ", oracle.Total[s.N]))
			if got.status != want || !hasFigure {
				t.Errorf("%+v found %d; with %s, got status %d, want %d\n%s", s, numFound, flags, got.status, want, got.stderr)
			}
		}
	}
	if numJudged < 250 {
		t.Errorf("only %d searches were judged", numJudged)
	}
}

func TestSearchByColumnsIsToldInColumns(t *testing.T) {
	log := student.Search{N: 4, ByColumns: true}.Run().Moves()
	for flags, want := range map[string]string{
		"-format svg":         "Step 2: place (2,1): a dead end. Step 3: take back (2,1) after a dead end. Step 4: place (3,1). Step 5: place (1,2): a dead end. Step 6: take back (1,2) after a dead end. Step 7: take back (3,1) as column 2 has run out of squares.",
		"-format svg -arrays": "Step 2: place q_pos[1] = 2: a dead end.",
		"-arrays -limit 2":    "Q . . .    q_row F T F T\n. . . .    q_se  T T F F T T T\n. Q . .    q_sw  F T T F T T T\n. . . .    q_pos 0 2\n",
	} {
		if got := run(t, "replay - -n 4 -place put -remove lift "+flags, log); got.status != exitDone || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %.900q, want %q", flags, got.stdout, want)
		}
	}
}

func TestSecondQueenInARowIsWritten(t *testing.T) {
	for format, want := range map[string]string{
		"list": "placed [0] and (0,1)\ntaken back [0]\n", "json": `"position":[0],"and":[[0,1]]}`, "text": "Q Q\n. .\n", "svg": "place (0,1): no solution, as (0,0) attacks it",
	} {
		if got := run(t, "replay - -n 2 -place put -remove lift -format "+format, "put (0, 0)\nput (0, 1)\nlift\n"); !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %.600q, want %q", format, got.stdout, want)
		}
	}
}

func TestDrawingsFollowTheBase(t *testing.T) {
	for flags, want := range map[string]string{
		"-format svg":         "Step 2: place (2,3)",
		"-format svg -arrays": "Step 2: place q_pos[2] = 3",
		"-arrays":             "placed [1 3]\nQ . . .    q_row F T F T\n. . . .    q_se  T T F F T T T\n. Q . .    q_sw  F T T F T T T\n. . . .    q_pos 1 3\n",
		"-coords index":       "  1 2 3 4\n1 Q",
	} {
		if got := run(t, "trace 4 -limit 2 -base 1 "+flags, ""); !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %.600q, want %q", flags, got.stdout, want)
		}
	}
	for _, flags := range []string{"-tree", "-format gif -coords index"} {
		if run(t, "trace 4 -limit 2 -base 1 "+flags, "") == run(t, "trace 4 -limit 2 -base 0 "+flags, "") {
			t.Errorf("%s: the base makes no difference", flags)
		}
	}
}
