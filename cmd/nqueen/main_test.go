package main

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-nqueen/nqueen/internal/tally"
)

type result struct {
	status         int
	stdout, stderr string
}

// run runs a command line in this process.
func run(t *testing.T, line, stdin string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	e := &env{ctx: t.Context(), stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr}
	return result{e.run(strings.Fields(line)), stdout.String(), stderr.String()}
}

func TestResults(t *testing.T) {
	const four = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n"
	for _, c := range []struct{ line, stdin, want string }{
		{"count 12", "", "n = 12, count = 14200\n"},
		{"count -workers 1 12 -unique", "", "n = 12, count = 1787\n"},
		{"count 8 --solver=Arrays", "", "n = 8, count = 92\n"},
		{"count 8 -solver list -unique", "", "n = 8, count = 12\n"},
		{"count 12 -method halves", "", "n = 12, count = 14200\n"},
		{"count 12 -method colors -unique", "", "n = 12, count = 1787\n"},
		{"count 4..6 -unique", "", "n = 4, count = 1\nn = 5, count = 2\nn = 6, count = 1\n"},
		{"count - -method colors", "b4 d5", "n = 8, count = 2\n"},
		{"count 12 -symmetric", "", "n = 12, half-turn = 80, quarter-turn = 8\n"},
		{"count 3", "", "n = 3, count = 0\n"},
		{"count - -workers 1", "b4 d5", "n = 8, count = 2\n"},
		{"count -unique -", "n = 9", "n = 9, count = 46\n"},
		{"count -unique -", "n = 5: c3", "n = 5, count = 1\n"},
		{"list 4", "", four + "\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n"},
		{"list 0", "", "[]\n"},
		{"list -limit 1 -- 4", "", four},
		{"list 4 -format json", "", "[1,3,0,2]\n[2,0,3,1]\n"},
		{"list 4 -format fen -unique -solver bitmask", "", "1Q2/3Q/Q3/2Q1\n"},
		{"list - -format list", "n = 4: c4", "[2 0 3 1]\n"},
		{"solve 4", "", four},
		{"solve -", "n = 4: b4", four},
		{"check -", "2413", "a solution for n = 4\n"},
		{"show -", "2413", four},
		{"show - -format json", "Q.\n.x", `["Q.",".x"]` + "\n"},
		{"show 2 -format matrix", "", "(0,0)(0,1)\n(1,0)(1,1)\n"},
		{"show - -conflicts -coords chess -highlight 1,0", "Q.\n.Q", "2 Q!.\n1 .<Q!\n  a b\n"},
		{"trace 1", "", "placed [0]\nsolved [0]\ntaken back []\n"},
		{"trace 4 -limit 1 -format json", "", `{"kind":"placed","position":[0]}` + "\n"},
		{"trace 2 -limit 2 -attacked", "", "placed [0]\nQ +\n+ +\n\ntaken back []\n. .\n. .\n"},
		{"trace 2 -limit 1 -arrays", "", "placed [0]\nQ .    q_row F T\n. .    q_se  T F T\n       q_sw  F T T\n       q_pos 0\n\n"},
		{"trace 0 -arrays", "", "solved []\n    q_row\n    q_se\n    q_sw\n    q_pos\n\n"},
		{"trace - -limit 1 -arrays -format unicode", ". x\n. .", "placed [0]\n♛ ■    q_row F T\n× □    q_se  T F T\n       q_sw  F T T\n       q_pos 0\n\n"},
		{"trace 1 -base 1 -format json", "", `{"kind":"placed","position":[1]}` + "\n" + `{"kind":"solved","position":[1]}` + "\n" + `{"kind":"taken back","position":[]}` + "\n"},
		{"trace 1 -format fen", "", "Q\nQ\n1 w - - 0 1\n"},
	} {
		if got := run(t, c.line, c.stdin); got != (result{exitDone, c.want, ""}) {
			t.Errorf("%s: got %+v, want %q", c.line, got, c.want)
		}
	}
}

func TestNo(t *testing.T) {
	for _, c := range []struct{ line, stdin, want string }{
		{"solve 3", "", "no solution"}, {"solve 2 -random", "", "no solution"}, {"list 3", "", "no solution"},
		{"solve -", "n = 4: a1", "no solution"}, {"solve -", "a1 h8", "attack each other"},
		{"check -", "1234", "not a solution: queens (1,1) and (2,2)"}, {"check -", "a8", "not a solution: rank 7"},
		{"check -", "0 1 2 3", "not a solution: queens (0,0) and (1,1)"}, {"solve -", "a1 c3", "queens c3 and a1 attack"},
		{"check -", "[3 1 4 1 2]", "not a solution: the list may count from 0 or from 1"},
	} {
		if got := run(t, c.line, c.stdin); got.status != exitNo || !strings.Contains(got.stdout+got.stderr, c.want) {
			t.Errorf("%s: got %+v, want status 1 and %q", c.line, got, c.want)
		}
	}
}

func TestBadUsage(t *testing.T) {
	for line, want := range map[string]string{
		"frobnicate": "unknown command", "help frobnicate": "unknown command", "count": "takes N", "list 8 9": "got 2",
		"count -3": "n is -3", "count 31": "0 to 30", "list 65": "0 to 64", "count 99999999999999999999": "n is 99999999999999999999",
		"count 29 -unique": "0 to 28", "count 29 -method halves": "0 to 28, to count by halves", "count 8 -method x": "want halves or colors",
		"count 8 -method colors -solver list": "fast solver",
		"count 33 -symmetric":                 "0 to 32", "count 8 -symmetric -shard 0/2": "can't be combined",
		"count eight": "neither a size", "compare x": "n is x", "trace 65": "0 to 64", "solve 100000001": "0 to 100000000",
		"count 8 -x": "not defined", "count 8 -solver x": "want list", "count 8 -workers": "needs an argument", "count 8 -workers -1": "from 0",
		"list 8 -limit x": "whole number", "list 8 -format gif": "want one of", "list 8 -o x.bmp": "no format", "list - -solver list": "take a size",
		"count 8 -shard 2/2": "want i/k", "count 8 -shard 0/2 -unique": "combined", "count 8 -shard 0/2 -solver list": "fast solver",
		"count - -unique -checkpoint x": "can't be combined", "count 9..4": "is empty", "count 4..31": "0 to 30",
		"count 8 -timeout 5": "want a duration", "version 1": "no operands",
		"count 28 -checkpoint missing/x": "can't save", "solve - -seed 1": "take a size",
		"check missing": "missing", "merge -": "damaged", "count 8 -queen x -empty x": "-empty has", "show - -base 2": "want 0 or 1", "show - -n 0": "want a size", "show - -queen x -empty x": "-empty has", "show - -format list": "can't express", "show 0 -format svg": "no rows",
		"trace 4 -size 20 -o a.svg": "-size", "list 3 -size 20 -format png": "-size", "solve 2 -size 9000": "-size", "replay - -n 8 -size 1 -o a%d.svg": "-size",
		"list 3 -highlight 3,0": "-highlight", "solve 3 -highlight 0,-1": "-highlight", "trace 4 -arrays -highlight 9,9": "-highlight", "replay - -n 8 -highlight 8,8": "-highlight",
		"show - -size 9 -format png": "32 to 8192", "show - -highlight 9,9": "off the", "show - -colors red": "four colours", "solve 4 -o missing/x.svg": "missing",
	} {
		got := run(t, line, "b4")
		if got.status != exitError || got.stdout != "" || !strings.Contains(got.stderr, want) || strings.Count(got.stderr, "\n") != 1 {
			t.Errorf("%s: got %+v, want status 2 and one line with %q", line, got, want)
		}
	}
}

func TestConflicts(t *testing.T) {
	const want = `not a solution: queens c3 and b2 attack each other along a diagonal
  queens c3 and b2 attack each other along a diagonal
  queens c3 and a1 attack each other along a diagonal
  queens b2 and a1 attack each other along a diagonal
  attacking pairs: 3
`
	if got := run(t, "check - -conflicts", "a1 b2 c3"); got != (result{exitNo, want, ""}) {
		t.Errorf("got %+v", got)
	}
}

func TestTimeout(t *testing.T) {
	file := filepath.Join(t.TempDir(), "count.json")
	for _, line := range []string{"count 24", "count 24 -checkpoint " + file, "list 60", "trace 30 -o " + os.DevNull + " -format list"} {
		if got := run(t, line+" -timeout 20ms", ""); got.status != exitTimedOut || !strings.Contains(got.stderr, "time is up") {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestVersion(t *testing.T) {
	if got := run(t, "version", ""); !regexp.MustCompile(`^nqueen \S+ go.* \w+/\w+\n$`).MatchString(got.stdout) {
		t.Errorf("got %+v", got)
	}
}

func TestHelp(t *testing.T) {
	overview := run(t, "help", "")
	for _, c := range commands {
		got := run(t, "help "+c.name, "")
		if got != run(t, c.name+" -h", "") || got.status != exitDone || !strings.Contains(got.stdout, "Examples:") || !strings.Contains(overview.stdout, c.summary) {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
	if got := run(t, "", ""); got != (result{exitError, "", overview.stdout}) {
		t.Errorf("no arguments: got %+v", got)
	}
}

func TestCompare(t *testing.T) {
	got := run(t, "compare 8", "")
	if rows := regexp.MustCompile(`(?m)^\w+ +92 +[\d.]+\S*s +[\d.]+ KiB$`).FindAllString(got.stdout, -1); len(rows) != len(solvers) {
		t.Errorf("got %+v", got)
	}
}

func TestOutputReadsBack(t *testing.T) {
	for _, n := range []int{1, 8, 30, 65, 1001} {
		for _, format := range []string{"", "-format text", "-format unicode -coords chess", "-format list", "-format json", "-format fen"} {
			line := fmt.Sprintf("solve %d -seed 7 %s", n, format)
			out := run(t, line, "")
			if got := run(t, "check -", out.stdout); got.stdout != fmt.Sprintf("a solution for n = %d\n", n) || out != run(t, line, "") {
				t.Errorf("%s: check says %+v, or a second run differs", line, got)
			}
			if other := run(t, strings.Replace(line, "-seed 7", "-seed 8", 1), ""); n >= 30 && other == out {
				t.Errorf("%s: another seed gives the same solution", line)
			}
			if isList := strings.HasPrefix(out.stdout, "["); format == "" && isList != (n > maxReadable) {
				t.Errorf("%s: is a list: %v", line, isList)
			}
		}
	}
}

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, line := range map[string]string{"png": "list 8 -unique -size 64 -o x.PNG", "gif": "trace 4 -size 64 -o x.gif"} {
		got := run(t, line, "")
		data, _ := os.ReadFile(line[strings.LastIndex(line, " ")+1:])
		if _, format, err := image.Decode(bytes.NewReader(data)); got != (result{}) || format != name {
			t.Errorf("%s: got %+v, format %q, %v", line, got, format, err)
		}
	}
	run(t, "solve 4 -o x.svg", "")
	run(t, "solve 3 -o x.svg", "") // fails, and must leave the file alone
	if data, _ := os.ReadFile("x.svg"); !bytes.HasPrefix(data, []byte("<svg")) {
		t.Errorf("x.svg holds %q", data)
	}
	run(t, "solve 4 -colors 123456,#abcdef -o x.svg", "")
	if data, _ := os.ReadFile("x.svg"); !bytes.Contains(data, []byte(`"light" fill="#123456"`)) || !bytes.Contains(data, []byte(`"dark" fill="#abcdef"`)) {
		t.Errorf("with -colors, x.svg holds %q", data)
	}
	run(t, "solve 4 -o x.jsonl", "")
	if data, _ := os.ReadFile("x.jsonl"); string(data) != "[1,3,0,2]\n" {
		t.Errorf("x.jsonl holds %q", data)
	}
	if got := run(t, "trace 6 -size 32 -o x.gif", ""); !strings.Contains(got.stderr, "first 200 steps") {
		t.Errorf("got %+v", got)
	}
}

func TestTraceDrawings(t *testing.T) {
	for line, want := range map[string]string{
		"trace 4 -tree":                        "n = 4: 17 nodes, 4 dead ends and 2 solutions.",
		"trace 8 -tree -limit 9":               "Cut off after 9 steps",
		"trace 4 -format svg":                  "Step 34: take back d4 as the row below has run out of squares.",
		"trace 5 -arrays -limit 1 -format svg": "The next candidates are A, B and C.",
		"trace 4 -arrays -limit 1 -format png": "\x89PNG",
		"trace 4 -arrays -limit 2 -format gif": "GIF89a",
		"trace 8 -format html -title a<b":      "<h1>a&lt;b</h1>",
	} {
		if got := run(t, line, ""); got.stderr != "" || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %.200q, %s; want it to hold %q", line, got.stdout, got.stderr, want)
		}
	}
	for line, want := range map[string]string{
		"trace 5 -arrays -format svg":  "first 36 steps",
		"trace 4 -tree -format png":    "-tree needs the format svg",
		"trace 4 -tree -arrays":        "can't be combined",
		"trace 4 -arrays -format json": "can't be written as json",
	} {
		if got := run(t, line, ""); !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %q, want it to say %q", line, got.stderr, want)
		}
	}
}

func TestShards(t *testing.T) {
	file := filepath.Join(t.TempDir(), "1.json")
	first, second := run(t, "count 13 -shard 0/2", ""), run(t, "count 13 -shard 1/2 -checkpoint "+file, "")
	for _, got := range []result{run(t, "merge - "+file, first.stdout), run(t, "merge -", first.stdout+second.stdout)} {
		if got != (result{exitDone, "n = 13, count = 73712\n", ""}) || strings.Contains(first.stdout, "count =") {
			t.Errorf("got %+v from %q", got, first.stdout)
		}
	}
	if got := run(t, "merge "+file, ""); got.status != exitError || got.stdout != "" || !strings.Contains(got.stderr, "missing: 0/2") {
		t.Errorf("got %+v", got)
	}
}

func TestMixedSchemes(t *testing.T) {
	byHalves, byColors := run(t, "count 13 -shard 0/2 -method halves", ""), run(t, "count 13 -shard 1/2 -method colors", "")
	got := run(t, "merge -", byHalves.stdout+byColors.stdout)
	if got.status != exitError || !strings.Contains(got.stderr, `"colors-1" for 1/2 and "halves-1" for 0/2`) || !strings.Contains(got.stderr, "-method halves") {
		t.Errorf("got %+v", got)
	}
}

func TestAuditAndUnique(t *testing.T) {
	shards := func(board string, names ...string) (records string) {
		for _, name := range names {
			records += run(t, "count - -shard "+name, board).stdout
		}
		return records
	}
	quarters := shards("n = 14", "0/4", "1/4", "2/4", "3/4")
	// withSum returns a record that has another sum, and the checksum to go with it.
	withSum := func(text string, more int64) string {
		r, _ := tally.Decode([]byte(text))
		r.Sum.Add(r.Sum, big.NewInt(more))
		data, _ := r.Encode()
		return string(data)
	}
	for _, c := range []struct {
		flags, records string
		status         int
		want           string
	}{
		{"-audit", quarters + shards("n = 14", "6/8", "7/8"), exitDone, "n = 14, count = 365596\n25% of the work was counted twice and agrees\n"},
		{"-audit", quarters + shards("n = 14", "6/8") + withSum(shards("n = 14", "7/8"), 8), exitError, "in disagreement: 3/4, 6/8 to 7/8"},
		{"-audit", quarters + quarters, exitDone, "\n0% of the work was counted twice and agrees\nnqueen: shards given twice"},
		{"", quarters + shards("n = 14", "6/8", "7/8"), exitError, "more than once"},
		{"-unique", quarters, exitDone, "n = 14, count = 45752\n"},
		{"-unique", shards("n = 1", "0/1"), exitDone, "n = 1, count = 1\n"},
		{"-unique", withSum(shards("n = 14", "0/1"), 4), exitError, "multiple of 8"},
		{"", withSum(shards("n = 14", "0/1"), 1), exitError, "odd"},
		{"-unique", shards("b4 d5", "0/1"), exitError, "of a puzzle"},
		{"", shards("b4", "0/2") + run(t, "count - -shard 1/2 -method colors", "b4").stdout, exitError, "afresh with -method colors (ByColors in Go) or without -method"},
	} {
		got := run(t, "merge - "+c.flags, c.records)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.want) || (got.stdout == "") != (c.status == exitError) {
			t.Errorf("merge %s: got %+v, want %q", c.flags, got, c.want)
		}
	}
	want := result{exitError, "25% of the work was counted twice and agrees\n", "nqueen: no total for n = 14: shards missing: 1/4 to 3/4\n"}
	if got := run(t, "merge -audit -", shards("n = 14", "0/4", "0/8", "1/8")); got != want {
		t.Errorf("before the count is whole: got %+v, want %+v", got, want)
	}
}

// The shard has no units, since a whole one takes a minute.
func TestLargestShards(t *testing.T) {
	for _, n := range []string{"29", "30"} {
		got := run(t, "count "+n+" -shard 0/1000000000", "")
		if got.status != exitDone || !strings.Contains(got.stdout, `"n":`+n+`,"scheme":"colors-1"`) {
			t.Errorf("n = %s: got %+v", n, got)
		}
	}
	const want = "n = 29, count = 28898919943828158328\n"
	if got := run(t, "merge ../../testdata/records/made-up-n29.json", ""); got.stdout != want {
		t.Errorf("got %+v, want %q", got, want)
	}
}

func TestFailedWrite(t *testing.T) {
	_, closed := io.Pipe()
	_ = closed.Close()
	for _, line := range []string{"list 20", "count 4", "compare 4", "trace 20", "solve 4 -format png", "check -", "help"} {
		e := &env{ctx: t.Context(), stdin: strings.NewReader("1234"), stdout: closed, stderr: io.Discard}
		if status := e.run(strings.Fields(line)); status != exitError {
			t.Errorf("%s: status %d, want 2", line, status)
		}
	}
}

func TestBar(t *testing.T) {
	var text strings.Builder
	now := time.Unix(1, 0)
	b := &bar{w: &text, now: func() time.Time { return now }}
	for _, done := range []float64{0.5, 0.6, 1} { // resumed half way
		b.update(done)
		now = now.Add(time.Minute)
	}
	const want = "[###############---------------]  50.0%\n[##################------------]  60.0%, 4m0s left\n[##############################] 100.0%\n"
	if text.String() != want {
		t.Errorf("got\n%swant\n%s", &text, want)
	}
	text.Reset()
	b = &bar{w: &text, terminal: true, now: b.now}
	for _, done := range []float64{0, 0.0001, 0.99} {
		b.update(done)
		now = now.Add(time.Minute)
	}
	b.finish()
	lines := []string{
		"", "[------------------------------]   0.0%", "[------------------------------]   0.0%, 7 days left",
		"[#############################-]  99.0%, 1.2s left  ", strings.Repeat(" ", 50), "",
	}
	if got := strings.Split(text.String(), "\r"); !slices.Equal(got, lines) {
		t.Errorf("on a terminal, got %q, want %q", got, lines)
	}
	for _, line := range []string{"count 12 -progress", "count - -progress"} {
		if got := run(t, line, "b4"); !strings.HasSuffix(got.stderr, "100.0%\n") {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestPercentageIsNeverRoundedToNoneOrAll(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.001: "under 1%", 0.5: "50%", 0.999: "over 99%", 1: "100%"} {
		if got := percentage(share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}
