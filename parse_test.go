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

// These have bytes that a file of cases would hide.
func TestParseOddBytes(t *testing.T) {
	for _, text := range []string{
		"[\x93.Q..\x94,\x93\x85Q\x94,\x93Q\x85\x94,\x93..Q.\x94]", // Windows-1252
		". \x1b[1;31mQ\x1b[0m . .\n. . . Q\nQ . . .\n. . Q .",     // a terminal's colours
	} {
		checkParse(t, text, "4\t0,1 1,3 2,0 3,2\t")
	}
	checkRefused(t, "", "no board")
	checkRefused(t, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text")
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
