package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestCheckAllAndPartial(t *testing.T) {
	const noneOfThree = "every solution for n = 3, once each: 0 in all\n"
	const tooMany = "nqueen: n is 17, which has too many solutions to list; -all and -unique take n up to 16\n"
	for _, c := range []struct {
		line, stdin string
		want        result
	}{
		{"check -all -", "[2,0,3,1]\n[1,3,0,2]", result{exitDone, "every solution for n = 4, once each: 2 in all\n", ""}},
		{"check -all -", "1234\n2413\n2413", result{exitNo, "line 1: not a solution: queens (1,1) and (2,2) attack each other along a diagonal\n" +
			"line 3: repeated from line 2\nmissing: [3 1 4 2]\n1 of the 2 solutions for n = 4: 1 wrong, 1 repeated, 1 missing\n", ""}},
		{"check -all -", "[1,3,0,2]\n[3,1,4,2]", result{exitNo, "line 2: not a solution: it counts from 1, but the board on line 1 counts from 0; count from the same number in all of a text\n" +
			"missing: [2 0 3 1]\n1 of the 2 solutions for n = 4: 1 wrong, 0 repeated, 1 missing\n", ""}},
		{"check -unique -", "3142", result{exitDone, "one solution of each class for n = 4: 1 in all\n", ""}},
		{"check -all -unique -", "0 2 4 1 3\n4 2 0 3 1", result{exitNo, "line 2: in the same class as line 1\nmissing: [1 4 2 0 3]\n1 of the 2 classes for n = 5: 0 wrong, 1 repeated, 1 missing\n", ""}},
		{"check -", "[5,1,6,0,2,4,7,3]\n[1,3,0,6,4,2,5]", result{exitDone, "all 2 boards are solutions for n = 7 and 8\n", ""}},
		{"check -", "[]\n[]", result{exitDone, "all 2 boards are solutions for n = 0\n", ""}},
		{"check -all -", "2413\n3142\n13524", result{exitNo, "line 3: a solution for n = 5, not 4\n2 of the 2 solutions for n = 4: 1 wrong, 0 repeated, 0 missing, with boards for n = 5\n", ""}},
		{"check -all -", "0 2 4 1 3", result{exitNo, "missing: [0 3 1 4 2]\nmissing: [1 3 0 2 4]\nmissing: [1 4 2 0 3]\nmissing: [2 0 3 1 4]\nmissing: [2 4 1 3 0]\n" +
			"missing: 4 more\n1 of the 10 solutions for n = 5: 0 wrong, 0 repeated, 9 missing\n", ""}},
		{"check -all -", "1 3 0 9", result{exitNo, "not a solution: column 9 is off a board of 4 rows; write a column for each row\nnone of the solutions: 1 wrong\n", ""}},
		{"check -all -", run(t, "solve 17", "").stdout, result{exitError, "", tooMany}},
		{"check -all -", "n = 17", result{exitError, "", tooMany}},
		{"check -all -", "n = 3\nNo solution", result{exitDone, noneOfThree, ""}},
		{"check -all -", "No solution", result{exitError, "", "nqueen: line 1: the text has no board; write a list such as [1, 3, 0, 2], a grid of Q and dots, squares such as b4, or \"n = 8\"\n"}},
		{"check -all -n 3 -", "", result{exitDone, noneOfThree, ""}},
		{"check -all -n 3 -", "N = 3\nNo solution exists.\n", result{exitDone, noneOfThree, ""}},
		{"check -all -n 3 -", "[]\ncount: 0\n", result{exitDone, noneOfThree, ""}},
		{"check -all -n 3 -", "n = 3\n...\n...\n...\n", result{exitNo, "not a solution: row 0 has no queen; the board has 0 of 3\n0 of the 0 solutions for n = 3: 1 wrong, 0 repeated, 0 missing\n", ""}},
		{"check -all -n 4 -", "none", result{exitNo, "missing: [1 3 0 2]\nmissing: [2 0 3 1]\n0 of the 2 solutions for n = 4: 0 wrong, 0 repeated, 2 missing\n", ""}},
		{"check -all -partial -", "2413", result{exitError, "", "nqueen: -partial can't be combined with -all or -unique\n"}},
		{"check -partial -", "b4 d5", result{exitDone, "a partial solution for n = 8\n", ""}},
		{"check -partial -", "a1 c3", result{exitNo, "not a partial solution: queens c3 and a1 attack each other along a diagonal\n", ""}},
		{"check -partial -", "1 3 -1 -1\n2 0 3 1", result{exitDone, "all 2 boards are partial solutions for n = 4\n", ""}},
		{"check -partial -", "1 3 - -", result{exitError, "", "nqueen: line 1: the list may count from 0 or from 1, since it has neither 0 nor 4, and either way a row has no queen; set -base\n"}},
	} {
		if got := run(t, c.line, c.stdin); got != c.want {
			t.Errorf("%s of %q: got %+v, want %+v", c.line, c.stdin, got, c.want)
		}
	}
}

func TestEachFileIsJudgedAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"right": "2413\n3142\n", "half": "2413\n", "rest": "3142\n", "cut": "[1,3,0,2]\n[2,", "wrong": "0 1 2 3\n", "words": "Traceback\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const right = "right: every solution for n = 4, once each: 2 in all\n"
	const attack = "not a solution: queens (0,0) and (1,1) attack each other along a diagonal"
	for line, want := range map[string]result{
		"check -all right right": {exitDone, right + right + "2 of 2 files passed\n", ""},
		"check -all half rest": {exitNo, "half: 1 of the 2 solutions for n = 4: 0 wrong, 0 repeated, 1 missing; missing: [3 1 4 2]\n" +
			"rest: 1 of the 2 solutions for n = 4: 0 wrong, 0 repeated, 1 missing; missing: [2 4 1 3]\n0 of 2 files passed\n", ""},
		"check wrong half": {exitNo, "wrong: line 1: " + attack + "\nhalf: a solution for n = 4\n1 of 2 files passed\n", ""},
		"check -format json -all right wrong": {exitNo, `{"file":"right","pass":true,"status":0,"verdict":"every solution for n = 4, once each: 2 in all","sizes":[4],"boards":2,"wrong":0,"found":2,"expected":2,"repeated":0,"missing":0}
{"file":"wrong","pass":false,"status":1,"verdict":"0 of the 2 solutions for n = 4: 1 wrong, 0 repeated, 2 missing","sizes":[4],"boards":1,"wrong":1,"found":0,"expected":2,"repeated":0,"missing":2,"fault":"` + attack + `","line":1}
`, ""},
	} {
		if got := run(t, line, ""); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
	got := run(t, "check -all cut absent words right", "")
	want := regexp.MustCompile(`^cut: not judged; line 2: a bracket .*\nabsent: not judged; .*\nwords: not judged; line 1: the text has no board.*\n` + right + `1 of 4 files passed\n$`)
	if got.status != exitError || !want.MatchString(got.stdout) || got.stderr != "nqueen: 3 of 4 files could not be judged\n" {
		t.Errorf("files that can't be read: got %+v", got)
	}
}

func TestExplain(t *testing.T) {
	const text = "Solutions:\n1. 3 1 4 2\n5 5\n"
	const explained = "line 1: surroundings | Solutions: line 2: serial number, list | 1. 3 1 4 2 line 3: surroundings | 5 5"
	for _, command := range []string{"check", "show", "solve", "count", "list", "trace"} {
		got := run(t, command+" - -explain", text)
		if got.status != exitDone || strings.Join(strings.Fields(got.stderr), " ") != explained {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}

func TestNotesAreFew(t *testing.T) {
	var text strings.Builder
	for mark := range 100 {
		text.WriteString(strings.ReplaceAll(".Q..\n...Q\nQ...\n..Q.\n\n", "Q", string(rune('☀'+mark%64))))
	}
	if got := run(t, "check -", text.String()).stderr; strings.Count(got, "\n") != 21 || !strings.Contains(got, "-explain gives them all") {
		t.Errorf("100 notes were given as %q", got)
	}
}
