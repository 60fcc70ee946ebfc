package nqueen_test

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/go-nqueen/nqueen"
)

// A textCase is one case of a file in testdata/texts. A file opens with its reason.
// Each case is a line between two pairs of dashes, and then its text:
//
//	-- 4: 0,1 1,3 / 2,2 | refused: cause; Size=4 Base=1; note Parser.Size --
//
// The line has the results, parted by bars. A board is its size, its queens and, after
// a slash, its blocked squares. Settings and the one expected note may follow.
type textCase struct {
	name, text string
	want       []string
	parser     nqueen.Parser
	hasSetting bool
	note       string
}

func textCases(tb testing.TB) (cases []textCase) {
	files, _ := filepath.Glob(filepath.Join("testdata", "texts", "*.txt"))
	for _, file := range files {
		for i, part := range strings.Split(readFile(tb, file), "\n\n-- ")[1:] {
			header, text, _ := strings.Cut(part, " --\n")
			fields := strings.Split(header, "; ")
			c := textCase{name: fmt.Sprint(filepath.Base(file), "/", i+1), text: text, want: strings.Split(fields[0], " | ")}
			for _, field := range fields[1:] {
				if note, ok := strings.CutPrefix(field, "note "); ok {
					c.note = note
				} else {
					c.parser, c.hasSetting = parserWith(field), true
				}
			}
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		tb.Fatal("no cases")
	}
	return cases
}

func parserWith(settings string) (p nqueen.Parser) {
	values := map[string]string{}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		values[name] = value
	}
	p.Size, _ = strconv.Atoi(values["Size"])
	if base, err := strconv.Atoi(values["Base"]); err == nil {
		p.Base = &base
	}
	p.Queen, p.Blocked, p.Empty = values["Queen"], values["Blocked"], values["Empty"]
	return p
}

// isResult reports whether a board or an error is as a case's line says.
func isResult(b *nqueen.Board, err error, want string) bool {
	if err == nil {
		fields := strings.Split(describe(b), "\t")
		return want == strings.Join(strings.Fields(strings.TrimSuffix(fields[0]+": "+fields[1]+" / "+fields[2], " / ")), " ")
	}
	kind, cause, _ := strings.Cut(want, ": ")
	isKind := kind == "no solution" == errors.Is(err, nqueen.ErrNotSolution) && (kind == "refused" || kind == "no solution")
	return b == nil && isKind && strings.Contains(err.Error(), cause) && helpfulError.MatchString(err.Error())
}

func TestTexts(t *testing.T) {
	for _, c := range textCases(t) {
		t.Run(c.name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
				var notes []string
				c.parser.Found = func(_ int, found []string) { notes = append(notes, found...) }
				i := 0
				for b, err := range c.parser.Boards(r) {
					if i >= len(c.want) || !isResult(b, err, c.want[i]) {
						t.Fatalf("%q: result %d is\n%v(%v), want %q", c.text, i+1, b, err, c.want)
					}
					i++
				}
				if got := strings.Join(notes, "\n"); i != len(c.want) || !strings.Contains(got, c.note) || (got == "") != (c.note == "") {
					t.Fatalf("%q: got %d results and notes %q, want %q and %q", c.text, i, got, c.want, c.note)
				}
			}
			if b, err := nqueen.ParseBoard(c.text); !c.hasSetting && (len(c.want) == 1 && !isResult(b, err, c.want[0]) || len(c.want) > 1 && err == nil) {
				t.Errorf("ParseBoard(%q) = %v, %v; want %q", c.text, b, err, c.want)
			}
		})
	}
}

func TestFoundGivesLines(t *testing.T) {
	var lines []int
	p := nqueen.Parser{Found: func(line int, _ []string) { lines = append(lines, line) }}
	_ = lastBoardError(p, strings.NewReader("Two grids\r\n\r\n.Q\r\nQ.\r\n\r\nQ.\r\n.Q\r\n[1 1 2 3]\r\n"))
	if got := fmt.Sprint(lines); got != "[3 6 8]" {
		t.Errorf("got lines %s", got)
	}
}

func lastBoardError(p nqueen.Parser, r io.Reader) (last error) {
	for _, last = range p.Boards(r) {
		continue
	}
	return last
}

func TestBadParsers(t *testing.T) {
	for want, p := range map[string]nqueen.Parser{
		"n is -1": {Size: -1}, "Base is 2": {Base: new(2)}, "another meaning": {Queen: "x", Blocked: "#x"}, "parts squares": {Queen: "|"},
	} {
		checkError(t, "Boards", lastBoardError(p, strings.NewReader("Q")), want)
	}
	checkError(t, "Boards", lastBoardError(nqueen.Parser{}, nil), "nil")
	broken := errors.New("broken")
	if err := lastBoardError(nqueen.Parser{}, io.MultiReader(strings.NewReader("1 3 0 2\n2 0"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

// An endlessText repeats a text, and counts the bytes that are read.
type endlessText struct {
	text string
	read int
}

func (e *endlessText) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestEndlessInput(t *testing.T) {
	for _, text := range []string{"Q\n", ". Q . .\n", "y\n", "\x00", "0 1 0\n"} {
		r := &endlessText{text: text}
		if err := lastBoardError(nqueen.Parser{}, r); err == nil || r.read > 1<<16 {
			t.Errorf("%q: got %v after %d bytes", text, err, r.read)
		}
	}
	const numBoards = 1000
	r, count := &endlessText{text: "[1 3 0 2]\n"}, 0
	for _, err := range (nqueen.Parser{}).Boards(r) {
		count++
		if err != nil || count == numBoards {
			break
		}
	}
	if count != numBoards || r.read > 1<<17 {
		t.Errorf("got %d boards from %d bytes", count, r.read)
	}
}

// onePerLine returns a solution with a line for each column.
func onePerLine(tb testing.TB, n int) string {
	pos, err := nqueen.Construct(n)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(pos), "[]"), " ", "\n")
}

// Garbage is counted too.
func TestParseMemory(t *testing.T) {
	text := onePerLine(t, 300_000)
	if used := allocated(func() { parse(t, text) }); used > 12*uint64(len(text)) {
		t.Errorf("allocated %d bytes for a text of %d", used, len(text))
	}
}

func BenchmarkRead(b *testing.B) {
	var lists, grids strings.Builder
	for pos := range nqueen.All(12) {
		fmt.Fprintln(&lists, pos)
		fmt.Fprintln(&grids, pos.Board())
	}
	for name, text := range map[string]string{"lists": lists.String(), "grids": grids.String(), "column": onePerLine(b, 1_000_000)} {
		b.Run("text="+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			count := 0
			for b.Loop() {
				for board, err := range (nqueen.Parser{}).Boards(strings.NewReader(text)) {
					if err != nil || board.Validate() != nil {
						b.Fatal(err)
					}
					count++
				}
			}
			b.ReportMetric(float64(count)/b.Elapsed().Seconds(), "boards/s")
		})
	}
}

var (
	comment    = regexp.MustCompile("(?m)(//|[%$]|```|# ).*$")
	squareName = regexp.MustCompile(`(?:^|[ ,\n])(Q?[a-h][1-8])\b`)
	queenMark  = regexp.MustCompile(`(?m)^[.Q ]*$`)
	plainASCII = regexp.MustCompile(`^[ -~\n]*$`)
)

// FuzzParseBoard checks that no text makes a panic or an unhelpful error, that no
// square or queen of an accepted text is dropped, and that whatever is read is
// written and read back unchanged.
func FuzzParseBoard(f *testing.F) {
	files, _ := filepath.Glob(filepath.Join("testdata", "forms", "*"))
	for _, name := range files {
		f.Add(readFile(f, name))
	}
	for _, c := range textCases(f) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := nqueen.ParseBoard(text)
		if err != nil {
			if !errors.Is(err, nqueen.ErrSize) && !helpfulError.MatchString(err.Error()) {
				t.Fatalf("no line or no remedy in %q", err)
			}
			return
		}
		if b.Size() > 40 {
			return // a large board would slow the search and show nothing new
		}
		if plainASCII.MatchString(text) {
			checkNothingDropped(t, comment.ReplaceAllString(text, ""), b)
		}
		written, _ := b.MarshalText()
		if again := parse(t, string(written)); again.Size() != b.Size() || again.String() != b.String() {
			t.Fatalf("%q came back as %q", written, again)
		}
	})
}

// checkNothingDropped finds queens and squares in a text by other means than the reader's.
// A lone square may be a word in the title of a whole grid or list, as in "Run on an M1",
// and a run of them may be the header of a matrix.
func checkNothingDropped(t *testing.T, text string, b *nqueen.Board) {
	if inRows := strings.Count(strings.Join(queenMark.FindAllString(text, -1), ""), "Q"); inRows > len(b.Queens()) {
		t.Fatalf("the text has %d queens, but the board is\n%v", inRows, b)
	}
	marked := map[string]bool{}
	for _, s := range append(b.Queens(), b.Blocked()...) {
		marked[fmt.Sprintf("%c%d", 'a'+s.Col, b.Size()-s.Row)] = true
	}
	for line := range strings.Lines(text) {
		var dropped []string
		for _, match := range squareName.FindAllStringSubmatch(line, -1) {
			if !marked[strings.TrimPrefix(match[1], "Q")] {
				dropped = append(dropped, match[1])
			}
		}
		isHeader := len(dropped) >= b.Size() && len(dropped) > 1 && dropped[0][0] == dropped[1][0]
		isWhole := len(b.Queens()) >= b.Size() || strings.ContainsAny(text, "./_-+|#*x0,;[(") || strings.Count(text, "\n") > 1
		if len(dropped) > 1 && !isHeader || len(dropped) == 1 && !isWhole {
			t.Fatalf("%v are not on the board\n%v", dropped, b)
		}
	}
}
