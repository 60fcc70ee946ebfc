package reader

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen/internal/oracle"
)

var numDamaged = flag.Int("damaged", 150, "the number of texts of each notation to damage")

// A style writes boards in one notation. It shares no code with the reader.
type style struct {
	name    string
	entries func(cols []int) [][]string // of each row of the text
	entry   [3]string                   // what stands before, between and after the entries of a row
	row     [3]string                   // the same for the rows of a board
	board   [3]string                   // and for the boards of a text
	garbage []string                    // that an entry may become
	isOfAll bool                        // it has only boards of 8 rows
}

// each writes a format for each queen, all in one row of the text or one in each. Its arguments
// are the row and the column from 0, the same from 1, the file and the rank.
func each(format string, isOneRow bool) func([]int) [][]string {
	return func(cols []int) (rows [][]string) {
		for row, col := range cols {
			entry := fmt.Sprintf(format, row, col, row+1, col+1, 'a'+col, len(cols)-row)
			rows = append(rows, strings.Split(entry, "~"))
		}
		if isOneRow {
			return [][]string{slices.Concat(rows...)}
		}
		return rows
	}
}

func drawn(queen, empty string) func([]int) [][]string {
	return func(cols []int) (rows [][]string) {
		for _, col := range cols {
			rows = append(rows, slices.Repeat([]string{empty}, len(cols)))
			rows[len(rows)-1][col] = queen
		}
		return rows
	}
}

func fenRows(cols []int) [][]string {
	var rows []string
	for _, col := range cols {
		rows = append(rows, strings.ReplaceAll(fmt.Sprint(col, "Q", len(cols)-1-col), "0", ""))
	}
	return [][]string{rows}
}

func styles() (all []style) {
	type around = [3]string
	lines, paragraphs, array := around{"", "\n", "\n"}, around{"", "\n\n", "\n"}, around{"[", ",", "]\n"}
	titled, headed := around{"Solution 7: ", "\nSolution 7: ", "\n"}, around{"Solution 7:\n", "\nSolution 7:\n", "\n"}
	add := func(entries func([]int) [][]string, entry, row around, garbage string, boards ...around) {
		for _, board := range boards {
			s := style{entries: entries, entry: entry, row: row, board: board, garbage: strings.Fields(garbage)}
			s.name = s.write([][][]string{entries([]int{1, 3, 0, 2})})
			s.isOfAll = strings.Contains(s.name, "b4")
			all = append(all, s)
		}
	}
	const words = "l x ? None two - 2.5 99"
	spaced, packed, bracketed, stacked := around{"", " ", ""}, around{}, around{"[", ", ", "]"}, around{"", "\n", ""}
	for _, format := range []string{"%[2]d", "%[4]d"} {
		add(each(format, true), spaced, packed, words, lines, titled, headed)
		add(each(format, true), around{"", ",", ""}, packed, words, lines)
		add(each(format, true), around{"", "-", ""}, packed, words, lines)
		add(each(format, true), bracketed, packed, words, lines, titled, array, around{"[\n  ", ",\n  ", "\n]\n"}, around{`{"boards": [`, ", ", "]}\n"})
		add(each(format, true), around{"  [\n    ", ",\n    ", "\n  ]"}, packed, words, around{"[\n", ",\n", "\n]\n"})
		add(each(format, true), around{"(", " ", ")"}, packed, words, lines, around{"(", " ", ")\n"})
		add(each(format, false), spaced, stacked, words, paragraphs, headed)
	}
	add(each("%[4]d", true), packed, packed, "l x ? - 9", lines, titled, headed)
	add(each("%[2]d.0", true), around{"", ",", ""}, packed, words, lines)
	add(each("(%[1]d,%[2]d)", true), spaced, packed, "(4,x) (4) (1,99) x", lines, titled)
	add(each("[%[1]d, %[2]d]", true), bracketed, packed, "[4,x] [4] [] x", lines, array)
	add(each("%[1]d: %[2]d", true), around{"{", ", ", "}"}, packed, "4:x 4: x", lines)
	add(each("%[3]d/%[4]d", true), bracketed, packed, "4/x 4 x", lines)
	add(each("queen(%[3]d,%[4]d)", true), spaced, packed, "queen(4,x) queen(4)", lines, headed)
	add(each("%[1]d~%[2]d", false), spaced, stacked, words, paragraphs, headed)
	add(each("%[1]d~%[2]d", false), around{"", ": ", ""}, stacked, words, paragraphs, headed)
	add(each("row %[3]d, column %[4]d", false), spaced, stacked, "row:4,column:x row:x,column:4 row:4", paragraphs, headed)
	add(each("%[5]c%[6]d", true), spaced, packed, "4b z9 b x", lines, titled)
	add(fenRows, around{"", "/", ""}, packed, "3X x 9 ?", lines, titled)
	for _, marks := range [][2]string{{"Q", "."}, {"1", "0"}, {"Q", "_"}, {"♛", "□"}} {
		const garbage = "Z 7 ?"
		grid := drawn(marks[0], marks[1])
		add(grid, spaced, stacked, garbage, lines, paragraphs, headed)
		add(grid, packed, stacked, garbage, paragraphs, headed)
		add(grid, around{"| ", " | ", " |"}, stacked, garbage, paragraphs)
		add(grid, around{`"`, "", `"`}, bracketed, garbage, lines, array)
		add(grid, bracketed, around{"[", ",\n ", "]"}, garbage, paragraphs, array)
	}
	add(drawn("1", ""), around{"", ",", ""}, stacked, "Z 3", lines, paragraphs)
	add(drawn("Q", " "), around{"|", "|", "|"}, stacked, "Z 7", paragraphs)
	return all
}

func (s style) write(boards [][][]string) string {
	join := func(parts []string, around [3]string) string {
		return around[0] + strings.Join(parts, around[1]) + around[2]
	}
	var texts []string
	for _, rows := range boards {
		var lines []string
		for _, row := range rows {
			lines = append(lines, join(row, s.entry))
		}
		texts = append(texts, join(lines, s.row))
	}
	return join(texts, s.board)
}

func (s style) entriesOf(boards [][]int) (all [][][]string) {
	for _, cols := range boards {
		all = append(all, s.entries(cols))
	}
	return all
}

// damaged returns the text of some boards with one fault.
func (s style) damaged(boards [][]int, r *rand.Rand) string {
	all := s.entriesOf(boards)
	text := s.write(all)
	lines := strings.SplitAfter(text, "\n")
	rows := &all[r.IntN(len(all))]
	i, line := r.IntN(len(*rows)), r.IntN(len(lines))
	row := &(*rows)[i]
	j := r.IntN(len(*row))
	switch r.IntN(11) {
	case 0:
		*row = slices.Delete(*row, j, j+1)
	case 1:
		*row = slices.Insert(*row, r.IntN(len(*row)+1), (*row)[j])
	case 2, 3:
		(*row)[j] = s.garbage[r.IntN(len(s.garbage))]
	case 4:
		*rows = slices.Delete(*rows, i, i+1)
	case 5:
		*rows = slices.Insert(*rows, r.IntN(len(*rows)+1), *row)
	case 6:
		return strings.Join(slices.Delete(lines, line, line+1), "")
	case 7:
		return strings.Join(slices.Insert(lines, line, lines[line]), "")
	default:
		return text[:r.IntN(len(text))]
	}
	return s.write(all)
}

// read returns the lines on which the boards of a text begin, or nil if it is refused. It returns
// the boards too, if all are solutions.
func read(text string) (lines []int, solutions [][]int) {
	isRight := true
	Read(strings.NewReader(text), unstated, func(r Result) bool {
		lines = append(lines, r.Line)
		if r.Line == 0 {
			lines = nil
		}
		if r.Err != nil || r.Board.Validate() != nil {
			isRight = false
		} else {
			cols, _ := r.Board.Position()
			solutions = append(solutions, cols)
		}
		return true
	})
	if !isRight {
		return lines, nil
	}
	return lines, solutions
}

func someBoards(s style, solutions map[int][][]int, r *rand.Rand) (boards [][]int) {
	n := 4 + r.IntN(5)
	if s.isOfAll {
		n = 8
	}
	if solutions[n] == nil {
		solutions[n] = oracle.Solutions(n, nil)
	}
	for range 1 + r.IntN(3) {
		boards = append(boards, solutions[n][r.IntN(len(solutions[n]))])
	}
	return slices.CompactFunc(boards, slices.Equal) // since one that is repeated in another notation counts once
}

var (
	title       = regexp.MustCompile(`Solution 7:|S[a-z]* ?7?$|boards|row|column`)
	punctuation = regexp.MustCompile(`[^\pL\d♛□._]`)
	point       = regexp.MustCompile(`(\d)\.0?`)
)

// isWhole reports whether a text has just the entries of some boards. Their count, their size or a word may follow them.
func (s style) isWhole(text string, boards [][]int) bool {
	bare := func(text string) string {
		text = point.ReplaceAllString(title.ReplaceAllString(text, ""), "$1")
		return punctuation.ReplaceAllString(text, "")
	}
	rest, hasAll := strings.CutPrefix(bare(text), bare(s.write(s.entriesOf(boards))))
	rest = strings.TrimPrefix(rest, fmt.Sprint(len(boards[0])))
	isWordOrCount := rest == fmt.Sprint(len(boards)) || !strings.ContainsAny(rest, digits+"Q♛□._")
	return hasAll && isWordOrCount
}

func TestDamagedTextNeverPasses(t *testing.T) {
	r, solutions := rand.New(rand.NewPCG(27, 0)), map[int][][]int{}
	for _, s := range styles() {
		numFaults := 0
		for range *numDamaged {
			boards := someBoards(s, solutions, r)
			whole := s.write(s.entriesOf(boards))
			if _, got := read(whole); !slices.EqualFunc(got, boards, slices.Equal) {
				if lines, _ := read(whole); lines != nil || !strings.Contains(whole, "\n") {
					t.Fatalf("%q is read as %v", whole, got)
				}
				continue
			}
			text := s.damaged(boards, r)
			_, got := read(text)
			isSmaller := len(got) == 1 && len(got[0]) < len(boards[0]) // and no board beside it shows that
			if got != nil && !isSmaller && !s.isWhole(text, got) && numFaults < 2 {
				numFaults++
				t.Errorf("%q passes as %v", text, got)
			}
		}
	}
}

func TestColumnsNeverMoveBoards(t *testing.T) {
	r, solutions := rand.New(rand.NewPCG(28, 0)), map[int][][]int{}
	for _, s := range styles() {
		for range *numDamaged / 2 {
			boards := someBoards(s, solutions, r)
			want, _ := read(s.write(s.entriesOf(boards)))
			i := r.IntN(len(boards))
			n := len(boards[i])
			boards[i] = slices.Clone(boards[i])
			boards[i][r.IntN(n)] = r.IntN(n)
			text := s.write(s.entriesOf(boards))
			if got, _ := read(text); got != nil && want != nil && !slices.Equal(got, want) {
				t.Errorf("the boards of %q begin on lines %v, not %v", text, got, want)
				break
			}
		}
	}
}
