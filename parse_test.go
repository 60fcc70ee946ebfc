package nqueen_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-nqueen/nqueen"
)

// describe returns a board as testdata/forms/expected.tsv does.
func describe(b *nqueen.Board) string {
	list := func(squares []nqueen.Square) string {
		var words []string
		for _, s := range squares {
			words = append(words, fmt.Sprintf("%d,%d", s.Row, s.Col))
		}
		return strings.Join(words, " ")
	}
	return fmt.Sprintf("%d\t%s\t%s", b.Size(), list(b.Queens()), list(b.Blocked()))
}

func checkParse(t *testing.T, text, want string) {
	t.Helper()
	if b, err := nqueen.ParseBoard(text); err != nil {
		t.Errorf("ParseBoard(%q): %v", text, err)
	} else if got := describe(b); got != want {
		t.Errorf("ParseBoard(%q) = %q, want %q", text, got, want)
	}
}

var helpfulError = regexp.MustCompile(`line \d+.*; \S`)

func checkRefused(t *testing.T, text, cause string) {
	t.Helper()
	if b, err := nqueen.ParseBoard(text); err == nil {
		t.Errorf("ParseBoard(%q) = %q, want an error about %q", text, describe(b), cause)
	} else if !strings.Contains(err.Error(), cause) || !helpfulError.MatchString(err.Error()) {
		t.Errorf("ParseBoard(%q): got %q, want the line, %q and a remedy", text, err, cause)
	}
}

func readFile(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// savedAs returns text as other programs and other hands would save it.
func savedAs(text string) []string {
	var little, big []byte
	for _, u := range utf16.Encode([]rune("\ufeff" + text)) {
		little, big = append(little, byte(u), byte(u>>8)), append(big, byte(u>>8), byte(u))
	}
	each := func(with string) string { return strings.ReplaceAll(text, "\n", with) }
	return []string{
		text, string(little), string(big), "\ufeff" + text, strings.ToUpper(text), strings.ToLower(text),
		each("\r\n"), each("\r"), each("  \n"), each("\n\n"), "  " + each("\n  "), "\n\n" + text + "\n\n",
		strings.TrimRight(text, "\n"), strings.ReplaceAll(text, " ", "\u00a0"),
		"My board, saved 2026-01-02\n" + text, "```\n" + text + "\n```\n", "# a comment\n" + text + "\n// another\n",
	}
}

func TestParseForms(t *testing.T) {
	dir := filepath.Join("testdata", "forms")
	for _, row := range strings.Split(strings.TrimSuffix(readFile(t, filepath.Join(dir, "expected.tsv")), "\n"), "\n")[1:] {
		fields := strings.Split(row, "\t")
		text := readFile(t, filepath.Join(dir, fields[0]))
		switch want := strings.Join(fields[1:4], "\t"); {
		case fields[4] != "":
			checkRefused(t, text, fields[4])
		case strings.Contains(fields[0], "utf16"):
			checkParse(t, text, want)
		default:
			for _, variant := range savedAs(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r", "")) {
				checkParse(t, variant, want)
			}
		}
	}
}

// spellings are ways to write the solution [1 3 0 2].
var spellings = []string{
	"1 3 0 2", "2,4,1,3", "2;4;1;3", "1\t3\t0\t2\n", "1302", "2413", "2-4-1-3", "(1, 3, 0, 2)", "{1,3,0,2};", "#(1 3 0 2)",
	"1\n3\n0\n2\n", "[\n  1,\n  3,\n  0,\n  2\n]", "[1, 3,\n 0, 2]", "1, 3,\n0, 2", "[1; 3; 0; 2]", "[1. 3. 0. 2.]", `["1","3","0","2"]`,
	"[[1,3,0,2]]", "4\n2 4 1 3", "n = 4\n[1,3,0,2]", "n=4: 1 3 0 2", "Solution 1: 1 3 0 2", "Solution: 2413", "1. [1, 3, 0, 2]",
	"q = array([1, 3, 0, 2])", "int q[4] = {1, 3, 0, 2};", `{"n": 4, "queens": [1, 3, 0, 2]}`, "{\n \"queens\": [\n1,\n3,\n0,\n2\n]\n}",
	"q = [2, 4, 1, 3];\n----------\n==========", "[1, 3, 0, 2] # the first", "[1 3 0 2]\nSolutions found: 2\nTime: 0.01", "１，３，０，２", "Queens\n2\n4\n1\n3",
	".Q..\n...Q\nQ...\n..Q.", "4\n.Q..\n...Q\nQ...\n..Q.", "-Q--\n---Q\nQ---\n--Q-", "- Q - -\n- - - Q\nQ - - -\n- - Q -\n-------",
	"* Q * *\n* * * Q\nQ * * *\n* * Q *", "xQxx\nxxxQ\nQxxx\nxxQx", "o Q o o\no o o Q\nQ o o o\no o Q o", "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
	". 1 . .\n. . . 1\n1 . . .\n. . 1 .", "□♛□■\n■□■♛\n♛■□■\n■□♛□", "⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜", "· ♕ · ·\n· · · ♕\n♕ · · ·\n· · ♕ ·",
	"1.0e+00\n3.0e+00\n0.0e+00\n2.0e+00", "0e+00 1e+00 0e+00 0e+00\n0.0 0.0 0.0 1.0\n1.000 0 0 0\n0 0 1 0",
	"0100\n0001\n1000\n0010", "4\n0100\n0001\n1000\n0010", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]",
	"[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]", "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
	"[[false,true,false,false],[false,false,false,true],[true,false,false,false],[false,false,true,false]]",
	",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0", "   0  1  2  3\n0  0  1  0  0\n1  0  0  0  1\n2  1  0  0  0\n3  0  0  1  0",
	`[[".","Q",".","."],[".",".",".","Q"],["Q",".",".","."],[".",".","Q","."]]`, `[["","Q","",""],["","","","Q"],["Q","","",""],["","","Q",""]]`,
	"['.Q..', '...Q', 'Q...', '..Q.']", `[[".Q..","...Q","Q...","..Q."]]`, `{"board": [".Q..","...Q","Q...","..Q."]}`, `["0100","0001","1000","0010"]`,
	"[\x93.Q..\x94,\x93\x85Q\x94,\x93Q\x85\x94,\x93..Q.\x94]", "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
	",Q,,\n,,,Q\nQ,,,\n,,Q,", "\tQ\t\t\n\t\t\tQ\nQ\t\t\t\n\t\tQ\t", "\tQ\n\t\t\tQ\nQ\n\t\tQ", "\"\",\"Q\",\"\",\"\"\n\"\",\"\",\"\",\"Q\"\n\"Q\",\"\",\"\",\"\"\n\"\",\"\",\"Q\",\"\"",
	"sep=;\n;;;\nBoard;;;\n;;;\n;Q;;\n;;;Q\nQ;;;\n;;Q;\n;;;\nEnd;;;\n;;;", ",,Q,,,\n,,,,Q,\n,Q,,,,\n,,,Q,,", ",A,B,C,D\n1,,Q,,\n2,,,,Q\n3,Q,,,\n4,,,Q,", "V1,V2,V3,V4\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
	"4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d", "  abcd\n4 .Q.. 4\n3 ...Q 3\n2 Q... 2\n1 ..Q. 1\n  abcd", "A . Q . .\nB . . . Q\nC Q . . .\nD . . Q .",
	"Row 0: . Q . .\nRow 1: . . . Q\nRow 2: Q . . .\nRow 3: . . Q .", "1: . Q . .\n2: . . . Q\n3: Q . . .\n4: . . Q .", "4 | . Q . .\n3 | . . . Q\n2 | Q . . .\n1 | . . Q .\n  +--------\n    a b c d",
	"  +---+---+---+---+\n4 |   | Q |   |   |\n  +---+---+---+---+\n3 |   |   |   | Q |\n  +---+---+---+---+\n2 | Q |   |   |   |\n  +---+---+---+---+\n1 |   |   | Q |   |\n  +---+---+---+---+\n    a   b   c   d",
	"|   | a | b | c | d |\n|---|---|---|---|---|\n| 4 |   | Q |   |   |\n| 3 |   |   |   | Q |\n| 2 | Q |   |   |   |\n| 1 |   |   | Q |   |",
	"┌─┬─┬─┬─┐\n│ │♛│ │ │\n├─┼─┼─┼─┤\n│ │ │ │♛│\n├─┼─┼─┼─┤\n│♛│ │ │ │\n├─┼─┼─┼─┤\n│ │ │♛│ │\n└─┴─┴─┴─┘", " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|",
	"=========\nBoard (4x4)\n=========\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n=========", ". \x1b[1;31mQ\x1b[0m . .\n. . . Q\nQ . . .\n. . Q .", "解 1\n.Q..\n...Q\nQ...\n..Q.",
	"n = 4\nb4 d3 a2 c1", "4x4: Qb4, Qd3, Qa2, Qc1", "size: 4\n♛b4\n♛d3\n♛a2\n♛c1", "4\nB4;D3;A2;C1", "The 4-queens puzzle\nqueens: [\"b4\", \"d3\", \"a2\", \"c1\"]",
	"1Q2/3Q/Q3/2Q1", "1q2/3q/q3/2q1 b - - 0 1", `[FEN "1Q2/3Q/Q3/2Q1 w - - 0 1"]`, "FEN: 1Q2/3Q/Q3/2Q1", ".Q../...Q/Q.../..Q.",
	"language ESSENCE' 1.0\n$ four queens\nletting n be 4\nletting init be [[0,1],[1,3],[2,0],[3,2]]", "init = [[0,1],[1,3],[2,0],[3,2]]; n = 4;",
}

func TestParseSpellings(t *testing.T) {
	for _, text := range spellings {
		checkParse(t, text, "4\t0,1 1,3 2,0 3,2\t")
	}
}

func TestParseEdges(t *testing.T) {
	for text, want := range map[string]string{
		"[]": "0\t\t", "n = 0": "0\t\t", "n = 5": "5\t\t", "[0]": "1\t0,0\t", "[1]": "1\t0,0\t", "Q": "1\t0,0\t", ".": "1\t\t", "x": "1\t\t0,0",
		"[-1, 2, -1, 1]":                     "4\t1,2 3,1\t",
		"[[0,1],[1,0]]":                      "2\t0,1 1,0\t",
		"_ _ _\n_ Q _\n_ _ _":                "3\t1,1\t",
		"---\n---\n---":                      "3\t\t",
		"| | |\n| | |":                       "2\t\t",
		",a,b\n2,Q,\n1,,":                    "2\t0,0\t",
		",,\n,Q,\n,,":                        "3\t1,1\t",
		"\t\t\n\tQ\t\n\t\t":                  "3\t1,1\t",
		"Q . .\n# # #\n. . .":                "3\t0,0\t1,0 1,1 1,2",
		"x . . .\n. . x .\n. . . x\n. x . .": "4\t\t0,0 1,2 2,3 3,1",
		"q5":                                 "17\t12,16\t",
		"n5":                                 "14\t9,13\t",
		"aa27":                               "27\t0,26\t",
		"a1 a2 a3":                           "8\t5,0 6,0 7,0\t",
		"a1\nb3":                             "8\t5,1 7,0\t",
		"queens: b4\nblocked: c3 d4":         "8\t4,1\t4,3 5,2",
		"(0,0)(0,1)\n(1,0)(1,1)\n":           "2\t\t",
	} {
		checkParse(t, text, want)
	}
}

func TestParseRefuses(t *testing.T) {
	const several, grid = "several boards", ".Q..\n...Q\nQ...\n..Q.\n"
	for text, cause := range map[string]string{
		"": "no board", " \n": "no board", "hello": "no board", "8": "size or a list", "12": "size or a list", "n = 12, count = 14200": "not a board", "count = 14200": "not a board",
		grid + grid: several, grid + "\n" + grid: several, "One:\n" + grid + "Two:\n" + grid: several, grid + "\nQ..\n..Q\n...": several,
		grid + "----\n" + grid: several, "1 .Q\n2 Q.\n1 .Q\n2 Q.": several, ".Q.. ..Q.\n...Q Q...\nQ... ...Q\n..Q. .Q..": several,
		" abcd\n" + grid + " abcd\n" + grid: several, "[1,3,0,2]\n" + grid: several, grid + "[1,3,0,2]": several,
		"[1,3,0,2]\n[2,0,3,1]": several, "[[1,3,0,2],[2,0,3,1]]": several, "[1,3,0,2] [2,0,3,1]": several, "1 3 0 2\n2 0 3 1": several, "2413\n3142": several,
		"Solution 1: 1 3 0 2\nSolution 2: 2 0 3 1": several, "Solution 1: 2413\nSolution 2: 3142": several, "a2 b4 c1 d3\na3 b1 c4 d2": several,
		"0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100":              several,
		`[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]`: several, "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2": several,
		"n = 4\ninit = []\nn = 5": several, "n = 4\nb1\nn = 5\nc1": several, "n = 4\nb1\nn = 4\nc1": several,
		"[1,3,0,4]": "both 0 and 4", "[1,3,0,7]": "off a board", "[1,3,0,-2]": "off a board", "[1.5,3,0,2]": "whole numbers", "[1,,0,2]": "empty entry",
		"[1,3,0": "never closed", "[1, 3, two, 0]": "line 1", "n = 5\n[1,3,0,2]": "size is given as 5", "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0": "flattened",
		"[[0,1],[1,3],[2,0],[3,2]]": "pairs", "(1,2)": "pairs", "1 2\n2 4\n3 1\n4 3": "pairs", "12345678901": "too many digits",
		".Q..\n...Q\nQ...": "3 high and 4 wide", "####\n#Q.#\n#..#\n####": "border", ".Q..\n..Z.\nQ...\n....": "line 2: 'Z'", ".Q..\n...Q\noops\nQ...\n..Q.": "middle", "0 1 0\n0 0\n1 0 0": "line 2 has 2",
		"NaN,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0": "line 1: 'N'",
		". X . .\n. . . X\nX . . .\n. . X .":   "X may mean", "Q . *\n. . .\n. . .": "* may mean", "■□\n■□": "■ may mean", "1 . .\n3 . .\n4 . .": "sequence",
		"b4 d": `"d" is not a square`, "b0": "not a square", "Kb4": "not a queen's", "n = 4\ne1": "off the 4×4", "b4\nand also d5": "among other words",
		"n = 8\nqueens on b4 and d5": "not a board", "blocked: [1,3,0,2]": "only by name", "queens: b4\nblocked: b4": "both",
		"1Q2/3Q/Q3/2Q": "row 4", "1K2/4/4/4": "piece K", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1": "piece r",
		"init = [[0,1]]": "size is missing", "n = 4\nblocks = [[0,1]]": "from 1 to 4", "n = 4\ninit = [[0,4]]": "from 0 to 3", "n = 4\ninit = [[0,1": "ends too soon",
		"n = 4\ndiags = [[7,1]]": "no diagonal", "n = 4\nnumdiags = 2\ndiags = [[1,1]]": "numdiags is 2", "n = 4\ninit = [[0,0]]\nblocks = [[1,1]]": "blocked square",
		"n = 4\ninit = []\nwalls = [[1,1]]": "out of place",
	} {
		checkRefused(t, text, cause)
	}
}

func TestParseSizeLimit(t *testing.T) {
	for _, text := range []string{"n = 100000001", "n = 99999999999999999999999\nb4", "a100000001", "letting n = 100000001\nletting init = []"} {
		if _, err := nqueen.ParseBoard(text); !errors.Is(err, nqueen.ErrSize) {
			t.Errorf("ParseBoard(%q): got %v, want ErrSize", text, err)
		}
	}
}

// A few bytes block 200 million squares.
func TestParseHugeDiagonals(t *testing.T) {
	const text = "letting n = 100000000\nletting init = [[0,1]]\nletting numdiags = 2\nletting diags = [[99999999,0], [99999999,1]]\n"
	used := allocated(func() {
		b := parse(t, text)
		if got := b.String(); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
		if b.Place(7, 7) == nil || b.Place(7, 8) != nil {
			t.Error("only the first of (7,7) and (7,8) should be blocked")
		}
	})
	if used > 1<<20 {
		t.Errorf("allocated %d bytes", used)
	}
}

func TestReadsBackWhatItPrints(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 {
		n := 1 + r.IntN(5)
		if i%20 == 0 {
			n = []int{10, 17, 27, 30}[r.IntN(4)]
		}
		b := randomBoard(t, r, n, r.IntN(n+1), r.IntN(3)*r.IntN(2*n*n))
		want := describe(b)
		checkParse(t, b.String(), want)
		if fen, err := b.FEN(); err == nil {
			checkParse(t, fen, want)
		}
		style := nqueen.Style{
			Coordinates: nqueen.Coordinates(r.IntN(3)), Attacked: r.IntN(2) == 0, Conflicts: r.IntN(2) == 0,
			Highlight: []nqueen.Square{{Row: r.IntN(n), Col: r.IntN(n)}}[:r.IntN(2)],
		}
		checkParse(t, drawn(t, style.Text, b), want)
		checkParse(t, drawn(t, style.Unicode, b), want)
	}
}

func TestMarshalText(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	solution, err := nqueen.Construct(2000)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range []*nqueen.Board{
		{}, solution.Board(), make(nqueen.Position, 2000).Board(), randomBoard(t, r, 1000, 9, 9), randomBoard(t, r, 1001, 9, 9), randomBoard(t, r, nqueen.MaxSize, 9, 9),
	} {
		data, err := json.Marshal(struct{ B nqueen.Board }{*b})
		var back struct{ B nqueen.Board }
		if err := errors.Join(err, json.Unmarshal(data, &back)); err != nil || describe(&back.B) != describe(b) {
			t.Errorf("n = %d doesn't come back: %v", b.Size(), err)
		}
	}
}

// FuzzParseBoard checks that no text makes a panic or an unhelpful error, and
// that whatever is read is written and read back unchanged.
func FuzzParseBoard(f *testing.F) {
	files, _ := filepath.Glob(filepath.Join("testdata", "forms", "*"))
	for _, name := range files {
		f.Add(readFile(f, name))
	}
	for _, text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := nqueen.ParseBoard(text)
		if err != nil {
			if !errors.Is(err, nqueen.ErrSize) && !helpfulError.MatchString(err.Error()) {
				t.Fatalf("no line or no remedy in %q", err)
			}
			return
		}
		if 40 < b.Size() && b.Size() <= 1000 {
			return // a large grid would slow the search and show nothing new
		}
		written, _ := b.MarshalText()
		if again := parse(t, string(written)); again.Size() != b.Size() || again.String() != b.String() {
			t.Fatalf("%q came back as %q", written, again)
		}
	})
}
