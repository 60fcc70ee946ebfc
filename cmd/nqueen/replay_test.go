package main

import (
	"fmt"
	"image/color"
	"image/png"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen"
)

func TestReplayReadsLogs(t *testing.T) {
	const want = "placed [0]\nplaced [0 2]\ntaken back [0]\ntaken back []\nplaced [1]\n"
	const summary = "nqueen: the search placed 3 queens and reached none of 2 solutions\n"
	for log, flags := range map[string]string{
		"[]\n[0]\n[0, 2]\n[1]\n":                          "",
		"()\r\n(0,)\r\n(0, 2)\r\n(1,)":                    "",
		"\n0\n0 2\n1\ncount = 2\n":                        "",
		"pos: 0\npos: 0 2\npos: 1\n":                      "",
		"step 1: [0]\nstep 2: [0, 2]\nstep 3: [1]\n2\n":   "",
		"[0,-1,-1,-1]\n[0,2,-1,-1]\n[1,None,None,None]\n": "",
		"[0,0,0,0]\n[1,0,0,0]\n[1,3,0,0]\n[2,0,0,0]\n":    "-base 1",
		"[]\n[(0, 0)]\n[(0, 0), (1, 2)]\n[(0, 1)]\n":      "",
		"{}\n{0: 0}\n{0: 0, 1: 2}\n{0: 1}\n":              "",
		"a4\na4 c3\nb4\n":                                 "",
		"1 0 0 0\n0 0 1 0\n0 0 0 0\n0 0 0 0\n\n[1]\n":     "",
	} {
		got := run(t, "replay - -n 4 "+flags, log)
		if flags != "" {
			got.stdout = strings.NewReplacer("1", "0", "2", "1", "3", "2").Replace(got.stdout)
		}
		if got.status != exitNo || got.stdout != want || !strings.HasPrefix(got.stderr, summary) {
			t.Errorf("%q: got %+v", log, got)
		}
	}
	for _, format := range []string{"list", "json", "text", "fen"} {
		if got, want := run(t, "replay - -n 6", run(t, "trace 6 -format "+format, "").stdout), run(t, "trace 6", ""); got.stdout != want.stdout || got.status != exitDone {
			t.Errorf("a trace as %s replays with status %d: %s", format, got.status, got.stderr)
		}
	}
}

// This search prints its first solution as a grid, and then goes no deeper.
func TestReplayOfUmetanisLog(t *testing.T) {
	const log = "()\n(0)\n(0 2)\n(0 3)\n(0 3 1)\n(1)\n(1 3)\n(1 3 0)\n(1 3 0 2)\n. Q . . \n. . . Q \nQ . . . \n. . Q . \n \n(2)\n(3)\n"
	got := run(t, "replay - -n 4 -tree -first", log)
	if got.status != exitDone || !strings.Contains(got.stderr, "1 of 2 solutions") || !strings.Contains(got.stdout, "<desc>n = 4: 11 nodes, 2 dead ends and 1 solution.</desc>") {
		t.Errorf("got %.300q, %q", got.stdout, got.stderr)
	}
}

func TestReplayNamesIllegalMoves(t *testing.T) {
	file := filepath.Join(t.TempDir(), "x.svg")
	got := run(t, "replay - -n 4 -o "+file, "[]\n[0]\n[0, 2]\n[0, 2, 1]\n[0, 2, 1, 3]\n")
	svg, _ := os.ReadFile(file)
	const want = "nqueen: 1 position has an attack, on line 4: queens (1,2) and (2,1) attack each other along a diagonal\n"
	if got.status != exitNo || !strings.Contains(got.stderr, want) || !strings.Contains(string(svg), `class="attack"`) {
		t.Errorf("got %+v and %d bytes", got, len(svg))
	}
	late := strings.Repeat("[0]\n[1]\n", 100) + "[1, 1]\n[1, 1, 3]\n"
	for _, flags := range []string{"-format svg -size 32", "-limit 1", "-limit 1 -format html"} {
		if got := run(t, "replay - -n 4 "+flags, late); got.status != exitNo || !strings.Contains(got.stderr, "line 201: queens") {
			t.Errorf("a move past the steps that %s draws: got %d, %q", flags, got.status, got.stderr)
		}
	}
}

func TestReplayCountsWhatTheLogShows(t *testing.T) {
	whole := run(t, "trace 5", "").stdout
	for _, c := range []struct{ flags, log, want string }{
		{"-n 4", "[0]\n[0, 0, 0, 0]\n", "1 position has an attack, on line 2: queens (0,0) and (1,0) attack each other along a column"},
		{"-n 5", strings.Replace(whole, "placed [0]\n", "[0]\n[0 0]\n[0 0 3]\n", 1), "1 position has an attack, on line 2: queens (0,0) and (1,0) attack each other along a column"},
		{"-n 5", "[0 4 1]\n[]\n" + whole, "placed 56 queens and reached 10 of 10 solutions"},
		{"-n 4 -place on -remove off", "Queen Q1 on (0, 1)\non (1, 3)\noff (0, 1)\non (0, 2)\non (2, 0)\n", "on line 4: queens (1,3) and (0,2) attack each other along a diagonal"},
	} {
		if got := run(t, "replay - "+c.flags, c.log); !strings.Contains(got.stderr, c.want+"\n") {
			t.Errorf("%.40q: got %q, want a line that ends in %q", c.log, got.stderr, c.want)
		}
	}
}

func TestPageOfALog(t *testing.T) {
	const log = "[1, -, -, -]\n[1, -, -, 2]\n[2]\n[2, 2]\n[2, 2, 4]\n"
	whole, cut := run(t, "replay - -n 4 -base 1 -format html", log).stdout, run(t, "replay - -n 4 -base 1 -format html -limit 2", log).stdout
	for _, want := range []string{"Take back (1,1) though row 4 has squares left", `"lines":[1,2,3,3,3,4,5]`} {
		if !strings.Contains(whole, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if !strings.Contains(cut, `{"kind":"Attack","step":6,"line":4,"queens":[1,5]`) || !strings.Contains(cut, "1 position has an attack, on line 4") {
		t.Error("a page that is cut off must lead to a later fault")
	}
}

func TestFullBoardWithAnAttackIsNoSolution(t *testing.T) {
	for _, flags := range []string{"-format svg", "-tree"} {
		got := run(t, "replay - -n 4 "+flags, "[1]\n[1, 1]\n[1, 1, 3]\n[1, 1, 3, 0]\n[1, 1, 3]\n").stdout
		if !strings.Contains(strings.ReplaceAll(got, "-", " "), "no solution") || strings.Contains(got, "a dead end") || strings.Contains(got, "1 dead end") {
			t.Errorf("%s: got %.500q", flags, got)
		}
	}
}

func TestRepeatedSolutionCountsOnce(t *testing.T) {
	got := run(t, "replay - -n 4 -format svg", "[1, 3, 0, 2]\n[1]\n[1, 3, 0, 2]\n")
	if !strings.Contains(got.stdout, "solution 1 again") || !strings.Contains(got.stderr, "reached 1 of 2") || !strings.Contains(got.stderr, "reached again, on line 3: [1 3 0 2]") {
		t.Errorf("got %.500q and %q", got.stdout, got.stderr)
	}
}

// logOfMoves returns the moves of a plain search, with a format for each kind that takes the row, the column and the square's name.
func logOfMoves(n, base int, placing, removal string) string {
	var log strings.Builder
	for step := range nqueen.Trace(n) {
		format := map[nqueen.StepKind]string{nqueen.Placed: placing, nqueen.Solved: "Found [1, 3, 0, 2] at (9, 9)", nqueen.TakenBack: removal}[step.Kind]
		name := fmt.Sprintf("%c%d", 'a'+step.Square.Col, n-step.Square.Row)
		fields := strings.NewReplacer("<r>", fmt.Sprint(step.Square.Row+base), "<c>", fmt.Sprint(step.Square.Col+base), "<s>", name, "<i>", fmt.Sprint(log.Len()))
		log.WriteString(fields.Replace(format) + "\r\n")
	}
	return log.String()
}

func TestMovesReplayAsTracePrintsThem(t *testing.T) {
	for _, c := range []struct{ placing, removal, flags string }{
		{"Placing queen at (<r>, <c>)", "Backtracking from (<r>, <c>)", "-place Placing -remove Backtracking"},
		{"Placing queen at (<r>, <c>)", "Backtracking from (<r>, <c>)", "-place Placing"},
		{"Step <i>: Q<r> Placed in column <c>, row <r>.", "Step <i>: Backtrack from row <r>", "-place Placed -remove Backtrack"},
		{"queen (<r>,<c>) board=[0, 2]", "undo the queen on (<r>,<c>)", "-place queen -remove undo"},
		{"queen+ <r> <c>", "queen <r> <c>", "-place queen+ -remove queen"},
		{"\x1b[32m→ [<r>, <c>]\x1b[0m", "← back", "-place → -remove ←"},
		{"# Dame auf <s>", "# weg von <s>", "-place auf -remove weg"},
		{"Paso <i>: Colocando reina en fila <r>, columna <c>", "Paso <i>: Quitando de fila <r>, columna <c>", "-place Colocando -remove Quitando"},
		{"在第<r>行第<c>列放置皇后", "回溯", "-place 放置 -remove 回溯"},
	} {
		for base := range 2 {
			flags := fmt.Sprint(" -base ", base)
			got, want := run(t, "replay - -n 6 "+c.flags+flags, logOfMoves(6, base, c.placing, c.removal)), run(t, "trace 6"+flags, "")
			want.stderr = "nqueen: the search placed 152 queens and reached 4 of 4 solutions\n"
			if got != want {
				t.Errorf("%q with %s: got %d, %.60q, %q", c.placing, c.flags+flags, got.status, got.stdout, got.stderr)
			}
		}
	}
	byColumns := logOfMoves(6, 0, "put (<c>, <r>)", "lift (<c>, <r>)")
	for _, flags := range []string{"-place put", "-place put -remove lift"} {
		if got := run(t, "replay - -n 6 "+flags, byColumns); got.status != exitDone || !strings.Contains(got.stderr, "152 queens and reached 4") {
			t.Errorf("column by column, with %s: got %d, %q", flags, got.status, got.stderr)
		}
	}
}

func TestReplayErrors(t *testing.T) {
	for _, c := range []struct{ flags, log, want string }{
		{"", "[0]", "-n 4"},
		{"-n 65", "[0]", "0 to 64"},
		{"-n 4", "[]", "places no queen"},
		{"-n 4", "[1]\n[1, 4]", "line 2: column 4 is off a board of 4 rows; if the log counts from 1, set -base"},
		{"-n 4", "[0]\n[0, x]", "line 2: "},
		{"-n 4", "[0, 1, 2, 3, 0]", "has 5 rows"},
		{"-n 4", "[0, 0, 0, 0]\n[1, 0, 0, 0]", "line 2: one full board follows another"},
		{"-n 4 -remove Off", "On (0, 0)", "needs -place"},
		{"-n 4 -place On -remove On", "On (0, 0)", "different texts"},
		{"-n 4 -place on", "On (0, 0)", `no line of the log has "on"`},
		{"-n 4 -place On", "On (0, 0)\nOn we go", `line 2: the line has "On", but no square`},
		{"-n 4 -first -unique", "[0]", "can't be combined"},
		{"-n 4", "Move 1, to (0, 2)\n. . Q .\n. . . .\n. . . .\n. . . .\n", `"Move 1, to (0, 2)" on line 1`},
		{"-n 4", "path=[1] sums={1}\npath=[1, 3] sums={1, 4}\n", "line 1: the line has several lists"},
		{"-n 4 -place On", "On (0, 0)\nOn (1, 2), from row 1, col 1", `line 2: the line has "On" and several squares`},
		{"-n 4 -place On", "On (4, 1)", "line 1: row 4 is off a board of 4 rows; if the log counts from 1, set -base"},
		{"-n 4 -place On -remove Off", "On a4\nOff b4", "line 2: the line lifts a queen from b4, but none is there"},
		{"-n 4 -place On -remove Off", "On a4\nOff\nOff", "line 3: the line has \"Off\", but no queen"},
		{"-n 4 -place On -remove Off", "On a4\nOn b4", "line 2: b4 is in the row of the queen on a4"},
		{"-n 2", "QQ\nQ.", "has 3 queens"},
	} {
		if got := run(t, "replay - -format svg "+c.flags, c.log); got.status != exitError || got.stdout != "" || !strings.Contains(got.stderr, c.want) {
			t.Errorf("%q with %q: got %+v, want an error with %q", c.log, c.flags, got, c.want)
		}
	}
}

func TestSeries(t *testing.T) {
	for line, want := range map[string]int{"trace 2 -size 99": 4, "trace 4 -arrays -limit 3 -size 99": 3, "list 4 -size 99": 2, "show 4 20": 2} {
		dir := t.TempDir()
		got := run(t, line+" -o "+filepath.Join(dir, "a%20d%02d.png"), "")
		files, _ := os.ReadDir(dir)
		sizes := map[[2]int]bool{}
		for i := range files {
			data, _ := os.ReadFile(filepath.Join(dir, fmt.Sprintf("a%%20d%02d.png", i+1)))
			config, err := png.DecodeConfig(strings.NewReader(string(data)))
			if err != nil {
				t.Fatalf("%s: file %d: %v", line, i+1, err)
			}
			sizes[[2]int{config.Width, config.Height}] = true
		}
		if got != (result{}) || len(files) != want || len(sizes) != 1 {
			t.Errorf("%s: got %+v and %d files of the sizes %v, want %d of one size", line, got, len(files), sizes, want)
		}
	}
}

func TestDrawingsAreTheLibrarys(t *testing.T) {
	const puzzle = ".....\n...Q.\n.....\nx....\n.....\n"
	b, err := nqueen.ParseBoard(puzzle)
	if err != nil {
		t.Fatal(err)
	}
	var steps []nqueen.Step
	for step, err := range b.Trace(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		steps = append(steps, step)
	}
	style := nqueen.Style{Coordinates: nqueen.ChessCoordinates, Highlight: []nqueen.Square{{Row: 1, Col: 2}}, Size: 99, Title: "T", Light: color.White}
	for flags, draw := range map[string]func(io.Writer, iter.Seq[nqueen.Step], int) error{
		"-format svg": style.StepsSVG, "-format gif": style.GIF, "-format html": style.HTML, "-tree": style.Tree,
	} {
		var want strings.Builder
		err := draw(&want, slices.Values(steps), 9)
		if got := run(t, "trace - -limit 9 -coords chess -highlight 1,2 -size 99 -title T -colors ffffff "+flags, puzzle); err != nil || got != (result{exitDone, want.String(), ""}) {
			t.Errorf("%s: got %d, %q and %d bytes, want %d; %v", flags, got.status, got.stderr, len(got.stdout), want.Len(), err)
		}
	}
}

// FuzzReplay checks that every log ends in a verdict or in a refusal with its line.
func FuzzReplay(f *testing.F) {
	f.Add(logOfMoves(4, 0, "on (<r>, <c>)", "off <s>"), uint8(1))
	f.Add(logOfMoves(4, 0, "on <c> y <r>", "off"), uint8(2))
	f.Add("[]\n[0]\n[0, 2]\n[-1, 3, 3]\n{0: 1}\n. Q . .\n. . . Q\nQ . . .\n. . Q .\na4 c3\n", uint8(0))
	f.Fuzz(func(t *testing.T, log string, mode uint8) {
		flags := []string{"", "-place on -remove off", "-place on"}[mode%3]
		got := run(t, "replay - -n 4 -format html "+flags, log)
		hasVerdict := got.status != exitError && strings.Contains(got.stderr, "the search placed")
		if !hasVerdict && !strings.HasPrefix(got.stderr, "nqueen: line ") {
			t.Errorf("got status %d and %q", got.status, got.stderr)
		}
	})
}
