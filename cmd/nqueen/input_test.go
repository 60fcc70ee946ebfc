package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestSeveralBoards(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"good": "2413\n3142\n", "bad": "n = 4\n\nb4 c4 d1 a2\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		line, stdin string
		want        result
	}{
		{"check good", "", result{exitDone, "all 2 boards are solutions for n = 4\n", ""}},
		{"check good bad", "", result{exitNo, "good: all 2 boards are solutions for n = 4\nbad: line 3: not a solution: queens b4 and c4 attack each other along a row\n1 of 2 files passed\n", ""}},
		{"check -", "1 3 0 2\n0 1 2 3\n1 3 0 9\n2 0 3 1", result{exitNo, "line 2: not a solution: queens (0,0) and (1,1) attack each other along a diagonal\n" +
			"line 3: not a solution: column 9 is off a board of 4 rows; write a column for each row\n2 of 4 boards are not solutions for n = 4\n", ""}},
		{"count - 5", "n = 4: b4\nn = 8: b4 d5", result{exitDone, "n = 4, count = 1\nn = 8, count = 2\nn = 5, count = 10\n", ""}},
		{"solve - -format list", "n = 4: a1\nn = 4: b4", result{exitNo, "[1 3 0 2]\n", "nqueen: line 1: no solution\n"}},
		{"show good -format json -base 1", "", result{exitDone, "[2,4,1,3]\n[3,1,4,2]\n", ""}},
		{"list 4 -format list -base 1", "", result{exitDone, "[2 4 1 3]\n[3 1 4 2]\n", ""}},
		{"trace 4 -limit 1 -base 1", "", result{exitDone, "placed [1]\n", ""}},
		{"list good", "", result{exitError, "", "nqueen: good: line 2: the text has several boards, and another begins here; this command takes one\n"}},
		{"count good -checkpoint x", "", result{exitError, "", "nqueen: -checkpoint takes one board, since its file holds one count\n"}},
	} {
		if got := run(t, c.line, c.stdin); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.line, got, c.want)
		}
	}
}

// A note or a refusal names a flag, and with that flag there is neither.
func TestSettings(t *testing.T) {
	for _, c := range []struct{ text, flag, value, want string }{
		{"b4 d3 a2 c1", "-n", "4", "n = 4, count = 1\n"},
		{"3 0 0 0", "-base", "1", "n = 4, count = 1\n"},
		{"#Q##\n####\n####\n####", "-empty", "#", "n = 4, count = 1\n"},
		{".x..\n...x\nx...\n..x.", "-queen", "x", "n = 4, count = 1\n"},
		{".*..\n....\n....\n....", "-blocked", "*", "n = 4, count = 1\n"},
	} {
		if got := run(t, "count -", c.text); !strings.Contains(got.stderr, " "+c.flag) || strings.Contains(got.stderr, "Parser") {
			t.Errorf("%q: got %+v, want word of %s", c.text, got, c.flag)
		}
		if got := run(t, fmt.Sprint("count - ", c.flag, " ", c.value), c.text); got != (result{exitDone, c.want, ""}) {
			t.Errorf("%q with %s: got %+v, want %q", c.text, c.flag, got, c.want)
		}
	}
}

func TestListedBoardsCheck(t *testing.T) {
	for n, count := range map[int]int{4: 2, 5: 10, 8: 92, 11: 5, 28: 2} {
		for _, format := range []string{"text", "unicode", "list", "json", "fen"} {
			for _, flags := range []string{"", "-coords chess", "-coords index", "-attacked -highlight 1,1", "-base 1"} {
				if n == 28 && flags != "-coords chess" { // for the files after z
					continue
				}
				line := fmt.Sprintf("list %d -limit %d -format %s %s", n, count, format, flags)
				want := result{exitDone, fmt.Sprintf("all %d boards are solutions for n = %d\n", count, n), ""}
				if got := run(t, "check -", run(t, line, "").stdout); got != want {
					t.Errorf("%s: got %+v", line, got)
				}
			}
		}
	}
}
