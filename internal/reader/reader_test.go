package reader

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/go-nqueen/nqueen/internal/board"
)

var unstated = Settings{Size: Unstated, Base: Unstated}

// A reading is all that comes of a text.
type reading struct {
	results []string // a board as describe writes it, or "refused: " or "no solution: " and the message
	notes   []string
	roles   []string // of each line
}

func readAll(r io.Reader, s Settings) (all reading) {
	s.Explain = func(_ int, _, takenFor string, notes []*Problem) {
		all.roles = append(all.roles, takenFor)
		for _, note := range notes {
			all.notes = append(all.notes, message(note))
		}
	}
	Read(r, s, func(result Result) bool {
		switch {
		case errors.Is(result.Err, ErrNotSolution):
			all.results = append(all.results, "no solution: "+message(result.Err))
		case result.Err != nil:
			all.results = append(all.results, "refused: "+message(result.Err))
		default:
			all.results = append(all.results, describe(result.Board))
		}
		return true
	})
	return all
}

func message(err error) string {
	if p, ok := errors.AsType[*Problem](err); ok {
		return fmt.Sprintf("line %d: %v", p.Line, p)
	}
	return err.Error()
}

// describe returns the size of a board, its queens and, after a slash, its blocked squares.
func describe(b *board.Board) string {
	list := func(squares iter.Seq[board.Square]) string {
		var text []byte
		for s := range squares {
			text = fmt.Appendf(text, " %d,%d", s.Row, s.Col)
		}
		return string(text)
	}
	return strings.TrimSuffix(fmt.Sprint(b.N, ":", list(b.Queens.All()), " /", list(b.Blocked())), " /")
}

var hasLineAndRemedy = regexp.MustCompile(`line [1-9]\d*: .*; \S`)

// isResult reports whether a result is a wanted board, or a helpful refusal that has the wanted cause.
func isResult(got, want string) bool {
	kind, cause, _ := strings.Cut(want, ": ")
	if kind != "refused" && kind != "no solution" {
		return got == want
	}
	return strings.HasPrefix(got, kind) && strings.Contains(got, cause) && hasLineAndRemedy.MatchString(got)
}

func checkText(t *testing.T, text string, want ...string) {
	t.Helper()
	if got := readAll(strings.NewReader(text), unstated).results; !slices.EqualFunc(got, want, isResult) {
		t.Errorf("%q: got %q, want %q", text, got, want)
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

// A textCase is one case of a file in testdata/texts. A file opens with its reason.
// Each case is a line between two pairs of dashes, and then its text:
//
//	-- 4: 0,1 1,3 / 2,2 | refused: cause; Size=4 Base=1; note Parser.Size --
//
// The line has the results, parted by bars. Settings may follow, and a part of the notes if there are any.
type textCase struct {
	name, text, note string
	want             []string
	settings         Settings
}

func textCases(tb testing.TB) (cases []textCase) {
	files, _ := filepath.Glob(filepath.Join("testdata", "texts", "*.txt"))
	for _, file := range files {
		for i, part := range strings.Split(readFile(tb, file), "\n\n-- ")[1:] {
			header, text, _ := strings.Cut(part, " --\n")
			fields := strings.Split(header, "; ")
			c := textCase{name: fmt.Sprint(filepath.Base(file), "/", i+1), text: text, want: strings.Split(fields[0], " | "), settings: unstated}
			for _, field := range fields[1:] {
				if note, ok := strings.CutPrefix(field, "note "); ok {
					c.note = note
				} else {
					c.settings = settingsOf(field)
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

func settingsOf(text string) (s Settings) {
	values := map[string]string{"Size": "-1", "Base": "-1"}
	for setting := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(setting, "=")
		values[name] = value
	}
	s.Size, _ = strconv.Atoi(values["Size"])
	s.Base, _ = strconv.Atoi(values["Base"])
	s.Queen, s.Blocked, s.Empty = values["Queen"], values["Blocked"], values["Empty"]
	return s
}

func TestTexts(t *testing.T) {
	for _, c := range textCases(t) {
		t.Run(c.name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
				got := readAll(r, c.settings)
				notes := strings.Join(got.notes, "\n")
				isRefused := strings.HasPrefix(c.want[len(c.want)-1], "refused")
				if !slices.EqualFunc(got.results, c.want, isResult) || !strings.Contains(notes, c.note) || notes != "" && c.note == "" && !isRefused {
					t.Fatalf("%q:\n   got %q %q\n  want %q %q", c.text, got.results, notes, c.want, c.note)
				}
			}
		})
	}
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
		each("\r\n"), each("\r\r\n"), each("\r"), each("  \n"), each("\n\n"), "  " + each("\n  "), "\n\n" + text + "\n\n",
		strings.TrimRight(text, "\n"), strings.ReplaceAll(text, " ", "\u00a0"),
		"My board, saved 2026-01-02\n" + text, "```\n" + text + "\n```\n", "# a comment\n" + text + "\n// another\n",
	}
}

func TestForms(t *testing.T) {
	dir := filepath.Join("testdata", "forms")
	for _, row := range strings.Split(strings.TrimSuffix(readFile(t, filepath.Join(dir, "expected.tsv")), "\n"), "\n")[1:] {
		fields := strings.Split(row, "\t")
		text := readFile(t, filepath.Join(dir, fields[0]))
		want := strings.TrimSuffix(strings.Join(strings.Fields(fields[1]+": "+fields[2]+" / "+fields[3]), " "), " /")
		switch {
		case fields[4] != "":
			if got := readAll(strings.NewReader(text), unstated).results[0]; !strings.Contains(got, fields[4]) || !hasLineAndRemedy.MatchString(got) {
				t.Errorf("%s: got %q, want a refusal with %q", fields[0], got, fields[4])
			}
		case strings.Contains(fields[0], "utf16"):
			checkText(t, text, want)
		default:
			for _, variant := range savedAs(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r", "")) {
				if isFramed := strings.Contains(variant, "```") || strings.Contains(variant, "//"); isFramed && strings.HasSuffix(fields[0], ".param") {
					checkText(t, variant, "refused: CSPLib's format")
				} else {
					checkText(t, variant, want)
				}
			}
		}
	}
}

// These have bytes that a file of cases would hide.
func TestOddBytes(t *testing.T) {
	for _, text := range []string{
		"L\xf6sung 1\n.Q..\n...Q\nQ...\n..Q.", // Windows-1252
		"\x1b]0;1 2 3\a. \x1b[38:5:196mQ\x1b[m\x0f . .\n. . . Q\x1b[K\nQ . . .\n\x1b7. . Q .",
		". \x1b[1;31mQ\x1b[0m . .\n. . . Q\nQ . . .\n. . Q .", // a terminal's colours
		"\x1b[2J\x1b[?25l.Q..\x1b(B\x1b[m\n...Q\nQ...\n..Q.\x1a",
		"\t. Q . .\n\t. . . Q\n\t\n\tQ . . .\n\t. . Q .",
	} {
		checkText(t, text, "4: 0,1 1,3 2,0 3,2")
	}
	checkText(t, "", "refused: no board")
	checkText(t, "[\x93.Q..\x94,\x93\x85Q\x94,\x93Q\x85\x94,\x93..Q.\x94]", "refused: not UTF-8")
	checkText(t, "1\xa03\xa00\xa03", "refused: not UTF-8")
	checkText(t, "2\x004\x001\x003\x00", "refused: UTF-16 without")
	checkText(t, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "refused: not text")
}

func TestRoles(t *testing.T) {
	const text = "$ queens\nn = 4\n\n1. [1, 3, 0, 2] in 2 ms\nSolution 2:\n  a b c d\n  -------\n4 . . Q .\n3 Q . . .\n2 . . . Q\n1 . Q . .\n[8]\nqueens: b4\n"
	want := []string{
		"surroundings", "size", "blank", "serial number, list, surroundings", "surroundings", "surroundings", "border",
		"label, grid", "label, grid", "label, grid", "label, grid", "surroundings",
	}
	if diff := cmp.Diff(want, readAll(strings.NewReader(text), unstated).roles); diff != "" {
		t.Errorf("up to the refusal of the last line (-want +got):\n%s", diff)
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
	for _, text := range []string{"Q\n", ". Q .\n", "\x00", "0 1 0\n"} {
		r := &endlessText{text: text}
		if got := readAll(r, unstated).results; !strings.HasPrefix(got[0], "refused") || r.read > 1<<16 {
			t.Errorf("%q: got %q after %d bytes", text, got, r.read)
		}
	}
	const numBoards = 1000
	r, count := &endlessText{text: "[1 3 0 2]\n"}, 0
	Read(r, unstated, func(result Result) bool {
		count++
		return result.Err == nil && count < numBoards
	})
	if count != numBoards || r.read > 1<<17 {
		t.Errorf("got %d boards from %d bytes", count, r.read)
	}
}

// Boards that are longer than the reader looks ahead are taken as they go.
func TestLongBoards(t *testing.T) {
	const n = 3*2048 + 1
	cols := make([]int, n)
	for row := range cols {
		cols[row] = (2*row + 1) % n
	}
	want := fmt.Sprint(n, ": ", joined(cols, " ", func(row, col int) string { return fmt.Sprint(row, ",", col) }))
	for _, form := range []struct{ before, each, between, after string }{
		{"", "%[2]d", "\n", ""}, {fmt.Sprint("n = ", n, "\n"), "%[2]d", "\n", "\n\ndone"}, {"[\n", "  %[2]d", ",\n", "\n]"}, {"[", "%[2]d", ", ", "]"},
		{"", "%d %d", "\n", ""}, {"[", "[%d,%d]", ",", "]"}, {"", "%d: %d", "\n", ""},
		{fmt.Sprint("n = ", n, "\ninit = ["), "[%d,%d]", ",\n", "]"}, {strings.Repeat("[8] noise\n", 100), "%[2]d", " ", ""},
	} {
		text := form.before + joined(cols, form.between, func(row, col int) string { return fmt.Sprintf(form.each, row, col) }) + form.after
		if got := readAll(strings.NewReader(text), unstated); !slices.Equal(got.results, []string{want}) || len(got.roles) != strings.Count(text, "\n")+1 {
			t.Errorf("%.60q: got %.100q and %d roles", form, got.results, len(got.roles))
		}
	}
}

// On a large board, some numbers look like a packed row or a list of digits.
func TestLargeNumbers(t *testing.T) {
	const n = 2500
	alike := []int{100, 101, 110, 111, 1000, 1001, 1010, 1011, 1100, 1111, 1234, 2413}
	for seed := range uint64(2) {
		r := rand.New(rand.NewPCG(seed, 0))
		cols := r.Perm(n)
		for i, k := range r.Perm(len(alike)) {
			row := alike[i]
			if seed%2 == 1 { // side by side, at the end
				row = n - 1 - i
			}
			from := slices.Index(cols, alike[k])
			cols[row], cols[from] = cols[from], cols[row]
		}
		want := fmt.Sprint(n, ": ", joined(cols, " ", func(row, col int) string { return fmt.Sprint(row, ",", col) }))
		for _, form := range []struct{ before, each, between, after string }{
			{"n = 2500\n", "%[2]d", " ", ""}, {"", "%[2]d", "\n", ""}, {"[", "%[2]d", ", ", "]"}, {"[", "%[2]d", ",\n", "]"},
			{"", "%d %d", "\n", ""}, {"", "%d,%d", "\n", ""}, {"", "%d,%d", " ", ""}, {"", "%d\t%d", "\n", ""}, {"", "(%d,%d)", " ", ""}, {"", "(%d, %d)", "\n", ""},
			{"[", "[%d,%d]", ", ", "]"}, {"{", "%d: %d", ", ", "}"}, {"", "%d: %d", "\n", ""}, {"", "queen(%d,%d)", " ", ""}, {"", "Q_%d = %d", "\n", ""}, {"", "%d/%d", " ", ""},
		} {
			for _, perLine := range []int{n, 4} {
				text := form.before + joined(cols, form.between, func(row, col int) string {
					if isColumn := form.before == "" && form.each == "%[2]d"; row > 0 && row%perLine == 0 && !isColumn {
						return "\n" + fmt.Sprintf(form.each, row, col)
					}
					return fmt.Sprintf(form.each, row, col)
				}) + form.after
				if got := readAll(strings.NewReader(text), unstated).results; !slices.Equal(got, []string{want}) {
					t.Errorf("seed %d, %q, %d to a line: got %.150q", seed, form, perLine, got[:min(len(got), 2)])
				}
			}
		}
	}
}

var plainASCII = regexp.MustCompile(`^[ -\[\]-~\n]*$`)

// FuzzRead checks, over texts of one board and of many, that none makes a panic or an unhelpful
// error, that every line is explained, and that no line that is a row with a queen is skipped.
func FuzzRead(f *testing.F) {
	cases := textCases(f)
	for i, c := range cases {
		f.Add(c.text, uint8(0))
		f.Add(c.text+"\n\n"+cases[(7*i)%len(cases)].text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, settings uint8) {
		s, numLines, isRefused := unstated, 0, false
		if settings%2 == 1 {
			s.Size, s.Base = 1+int(settings/2%8), int(settings/16%3)-1
		}
		var skippedRow string
		s.Explain = func(line int, text, takenFor string, _ []*Problem) {
			numLines = line
			if only(text, ".Q ") && strings.Contains(text, "Q") && takenFor == surroundingsRole.String() {
				skippedRow = text
			}
		}
		Read(strings.NewReader(text), s, func(r Result) bool {
			if r.Err != nil && !hasLineAndRemedy.MatchString(message(r.Err)) {
				t.Errorf("no line or no remedy in %q", r.Err)
			}
			isRefused = r.Line == 0
			return true
		})
		want := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
		if !isRefused && plainASCII.MatchString(text) && (numLines != want || skippedRow != "") {
			t.Errorf("%d of %d lines are explained, and %q is skipped", numLines, want, skippedRow)
		}
		if s.Size != Unstated && s.Base != Unstated {
			_ = ReadData(strings.NewReader(text), s, func(Line) error { return nil })
			DataOfLine(text, s.Size)
		}
	})
}

// A long line is read in pieces, so its first board comes long before its end.
func TestManyBoardsOnOneLine(t *testing.T) {
	const numBoards = 20000
	for _, item := range []string{"[1,3,0,2],", `[".Q..", "...Q", "Q...", "..Q."], `, `"1Q2/3Q/Q3/2Q1",`, `{"cols": [1, 3, 0, 2]}, `, "[(0, 1), (1, 3), (2, 0), (3, 2)] ", "1,3,0,2 "} {
		r, count := &endlessText{text: item}, 0
		Read(io.LimitReader(r, 1<<22), unstated, func(result Result) bool {
			count++
			return result.Err == nil && result.Line == 1 && describe(result.Board) == "4: 0,1 1,3 2,0 3,2" && count < numBoards
		})
		if count != numBoards || r.read > numBoards*len(item)+1<<18 {
			t.Errorf("%q: got %d boards from %d bytes", item, count, r.read)
		}
	}
	checkText(t, "// "+strings.Repeat("[0,1,2,3], ", numBoards)+"\n[1,3,0,2]", "4: 0,1 1,3 2,0 3,2")
}

// Lists of digits wait until the text ends, and so must the lines between them.
func TestDamageAmidManyBoards(t *testing.T) {
	many := strings.Repeat("No. 1\n2413\n", 5000)
	got := readAll(strings.NewReader("2413\n24?3\n"+many), unstated).results
	if last := got[len(got)-1]; !isResult(last, "refused: line 2") {
		t.Errorf("the last of %d results is %q", len(got), last)
	}
}
