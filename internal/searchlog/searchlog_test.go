package searchlog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen/internal/reader"
	"github.com/go-nqueen/nqueen/internal/student"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// placings returns the position that each line of a log ends in, if it places a queen.
func placings(text string, n, base int, markers ...string) (positions [][]student.Square, err error) {
	markers = append(markers, "", "")
	log, err := Read(strings.NewReader(text), Settings{reader.Settings{Size: n, Base: base}, markers[0], markers[1]})
	if err != nil {
		return nil, err
	}
	line := 0
	for m := range log.Moves {
		if m.Kind != trail.Placed {
			continue
		}
		if m.Line != line {
			positions, line = append(positions, nil), m.Line
		}
		var queens []student.Square
		for _, q := range m.Queens {
			queens = append(queens, student.Square{q.Row, q.Col})
		}
		positions[len(positions)-1] = queens
	}
	return positions, nil
}

func TestLogsOfStudentsReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(32, 1))
	for range 200 {
		s := student.Random(r)
		s.N, s.HasStack = min(s.N, 6), false
		run := s.Run()
		if len(run.Log) < 2*s.N { // too short to show how it is written
			continue
		}
		check := func(text string, markers ...string) {
			got, err := placings(text, s.N, 0, markers...)
			if err != nil || !slices.EqualFunc(got, run.Log, slices.Equal) {
				t.Fatalf("%+v with %q: got %v and %.200s, want %.200s", s, markers, err, fmt.Sprint(got), fmt.Sprint(run.Log))
			}
		}
		check(run.Pairs())
		check(run.Moves(), "put")
		check(run.Moves(), "put", "lift")
	}
}

func TestShapeDecides(t *testing.T) {
	for _, c := range []struct{ text, place, want string }{
		{"fila 0, columna 0\nfila 1, columna 1\nfila 2, columna 2\n", "fila", "[[[0 0]] [[0 0] [1 1]] [[0 0] [1 1] [2 2]]]"},
		{"fila 0-1\n", "fila", "[[[0 1]]]"},
		{"[1]\nFound 2 solutions in 16 steps\nn = 4: 2\n", "", "[[[0 1]]]"},
		{"[1]\n[2]\n[1, 3, 0]\n[2, 0, 3]\n[1, 3, 0, 2]\n[2, 0, 3, 1]\n", "", "[[0 1] [1 3] [2 0] [3 2]] [[0 2] [1 0] [2 3] [3 1]]]"},
	} {
		if got, err := placings(c.text, 4, 0, c.place); err != nil || !strings.HasSuffix(fmt.Sprint(got), c.want) {
			t.Errorf("%q: got %v and %v, want %s", c.text, got, err, c.want)
		}
	}
}

func TestNothingIsDropped(t *testing.T) {
	for _, c := range []struct {
		text, place, remove string
		line                int
		want                string
	}{
		{"fila 0, columna 0\nfila 1, columna -3\n", "fila", "", 2, "column -3 is off"},
		{"pon 0 y 0\nquita −1 y 0\n", "pon", "quita", 2, "row -1 is off"},
		{"pon 0 y 0\npon 1.5\n", "pon", "", 2, "no square"},
		{"on (0, 0)\non (1, 2)\non (1, 3)\non (2, 1)\noff\n", "on", "off", 3, "(1,3) is in the row of the queen on (1,2)"},
		{"on (0, 0)\non (0, 0)\noff\n", "on", "off", 2, "(0,0) gets a second queen"},
		{"on (70000, 0)\n", "on", "", 1, "is off"},
		{"[0]\n[0, 2]\ntry 1 3\n[0, 3]\n", "", "", 3, `"try 1 3" on line 3`},
		{"[0]\n[0, 2]\nq[1] = 3\n[0, 3]\n", "", "", 3, "may have a move"},
		{"[0]\n[0, -3]\n", "", "", 2, "column -3 is off"},
		{"[1, 3, 0, 2]\n[2, 0, 3, 1]\n", "", "", 2, "check -all"},
		{"Go (0, 0)\nGo (1, 2)\nDone\nBack (1, 2)\nBack (0, 0)\n", "", "", 1, `-place TEXT and -remove TEXT from the lines that have a square, such as "Go (0, 0)" on line 1, "Back (1, 2)" on line 4`},
		{"Setze: Zeile 1, Spalte 1\n", "", "", 1, `"Setze: Zeile 1, Spalte 1" on line 1`},
		{"+ (0, 0)\n+ (1, 2)\n- (1, 2)\n", "", "", 1, `"+ (0, 0)" on line 1, "- (1, 2)" on line 3`},
	} {
		_, err := placings(c.text, 4, 0, c.place, c.remove)
		if problem, ok := err.(*reader.Problem); !ok || problem.Line != c.line || !strings.Contains(problem.Error(), c.want) { //nolint:errorlint // it isn't wrapped
			t.Errorf("%q: got %v, want a refusal of line %d with %q", c.text, err, c.line, c.want)
		}
	}
}
