package reader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// readList reads a column for each row.
func (r *reading) readList() (*board.Board, error) {
	cols := make([]int32, 0, r.tally.count)
	for _, rule := range r.above.all() {
		if r.isColumn() && strings.Trim(rule.text, " \t,") == "-" {
			cols = append(cols, noQueen)
		}
	}
	for _, row := range r.rows.all() {
		if col, ok := number(row.text); ok && r.tally.count > 1 {
			cols = append(cols, int32(col))
			continue
		}
		if r.tally.count+len(cols) == 1 && r.first.opener != '[' && r.first.opener != '(' && r.first.opener != '{' {
			word, _ := separatesNumbers.cut(row.text)
			return r.readDigits(line{row.number, strings.TrimRight(word, ".")})
		}
		if r.widest > 1 && hasEmptyEntry(row.text) {
			return nil, row.errorf("the list has an empty entry; write - for a row without a queen")
		}
		for word, rest := separatesNumbers.cut(row.text); word != ""; word, rest = separatesNumbers.cut(rest) {
			col, ok := column(word)
			if !ok {
				return nil, row.errorf("%s is not a column; write whole numbers", quote(word))
			}
			cols = append(cols, int32(col))
		}
	}
	if !r.isColumn() || int(cols[0]) != len(cols)-1 || r.size.n == len(cols) {
		return r.place(cols)
	}
	// The first of the lines may be the size, or the first column.
	numNotes := len(r.notes)
	longer, err := r.place(cols)
	switch {
	case r.size.n == Unstated && err == nil && longer.Validate() == nil:
		return longer, nil
	case r.size.n == Unstated && err == nil:
		return nil, r.start().errorf("%d may be the size, or the first of %d columns; write \"n = %[1]d\" in its place, or set Parser.Size", cols[0], len(cols))
	}
	r.notes = r.notes[:numNotes]
	return r.place(cols[1:])
}

// hasEmptyEntry reports whether a list has two commas with nothing between them.
func hasEmptyEntry(text string) bool {
	for rest := strings.Trim(text, ", \t"); ; {
		_, after, ok := strings.Cut(rest, ",")
		rest = strings.TrimLeft(after, " ")
		if !ok || strings.HasPrefix(rest, ",") {
			return ok
		}
	}
}

// canBeDigitList reports whether some base puts all the digits on their board.
func canBeDigitList(digits string) bool {
	greatest := int(slices.Max([]byte(digits)) - '0')
	return greatest < len(digits) || greatest == len(digits) && !strings.Contains(digits, "0")
}

// readDigits reads a list without separators, or a size that can't be one.
func (r *reading) readDigits(word line) (*board.Board, error) {
	const mostDigits, longestSize = 10, 3
	digits := word.text
	var cols []int32
	if strings.Contains(digits[1:], "-") { // as in 2-4-1-3
		for entry := range strings.SplitSeq(digits, "-") {
			col, ok := number(entry)
			if !ok {
				return nil, word.errorf("the list has an empty entry; separate the columns with spaces or commas")
			}
			cols = append(cols, int32(col))
		}
		return r.place(cols)
	}
	n, ok := number(digits)
	isList := r.size.n == len(digits)
	switch {
	case !ok:
		return nil, word.errorf("%s is not a board; "+anyBoard, quote(digits))
	case !isList && (!canBeDigitList(digits) || r.size.n == n) && digits[0] != '0' && (len(digits) <= longestSize || strings.HasSuffix(digits, "00")):
		r.isBareSize = true
		return &board.Board{N: n}, word.checkSize(n)
	case len(digits) > mostDigits:
		return nil, word.errorf("%s has too many digits for one to a column; separate the columns with spaces, or the rows with line ends", quote(digits))
	case !isList && (len(digits) == 2 && digits[0] != '0' || len(digits) > 2 && only(digits, "01")):
		return nil, word.errorf("%s may be a size or a list of columns; write \"n = %[1]s\", or put the columns in brackets with commas", digits)
	}
	for _, digit := range digits {
		cols = append(cols, digit-'0')
	}
	return r.place(cols)
}

// A wrongList is the refusal of a list that no base makes a solution.
type wrongList struct{ error }

func (wrongList) Is(target error) bool { return target == ErrNotSolution }

// place returns the board of a list. Unless the base is given, the list counts from
// 0 if it has a 0 or a −1, and from 1 if it has n.
func (r *reading) place(cols []int32) (*board.Board, error) {
	n, at := len(cols), r.start()
	if err := at.checkSize(n); err != nil {
		return nil, err
	}
	wrong := func(format string, args ...any) (*board.Board, error) {
		return nil, wrongList{at.errorf(format, args...)}
	}
	numZeros, numGaps, least, greatest := 0, 0, 0, noQueen
	for _, col := range cols {
		least, greatest = min(least, int(col)), max(greatest, int(col))
		switch col {
		case 0:
			numZeros++
		case noQueen:
			numGaps++
		}
	}
	const leastFlattened = 9
	base, hasMinusOne := r.base, numGaps > 0 && strings.Contains(string(r.rows.text), "-1")
	switch {
	case r.size.n != Unstated && r.size.n != n:
		return nil, at.errorf("the size is given as %d, but the list has %d columns; correct one of them", r.size.n, n)
	case least < noQueen:
		return wrong("column %d is off a board of %d rows; write - for a row without a queen", least, n)
	case greatest > n || greatest == n && base == 0:
		return wrong("column %s is off a board of %d rows; write a column for each row", describeNumber(greatest), n)
	case base != Unstated:
	case greatest == n && (numZeros > 0 || hasMinusOne):
		return wrong("the list has both %d and %d, so one of them is off the board; if 0 is a row without a queen, set Parser.Base to 1", least, n)
	case greatest == n:
		base = 1
	case n >= leastFlattened && least == 0 && greatest == 1:
		return nil, at.errorf("a list of only 0 and 1 may be columns or a flattened matrix; write one row to a line, or set Parser.Base")
	case numZeros > 0 || hasMinusOne || numGaps == n:
		base = 0
		if numZeros > 1 && !hasMinusOne {
			r.notef("took each 0 for a queen in the first column; if 0 is a row without a queen, set Parser.Base to 1")
		}
	default:
		return wrong("the list may count from 0 or from 1, since it has neither 0 nor %d, and either way %s; set Parser.Base", n, faultOf(cols))
	}
	b := &board.Board{N: n, Naming: board.Naming(base)}
	b.Queens.Grow(n)
	for row, col := range cols {
		if int(col) >= base {
			b.Queens.Add(board.Square{Row: row, Col: int(col) - base})
		}
	}
	return b, nil
}

func describeNumber(n int) string {
	if n == tooBig {
		return fmt.Sprint("over ", tooBig-1)
	}
	return fmt.Sprint(n)
}

// faultOf says why a list that has neither 0 nor n is no solution.
func faultOf(cols []int32) string {
	isSeen := board.NewBits(len(cols))
	for _, col := range cols {
		if col == noQueen {
			break
		}
		if isSeen.Has(int(col)) {
			return fmt.Sprintf("it has column %d twice", col)
		}
		isSeen.Add(int(col))
	}
	return "a row has no queen"
}
