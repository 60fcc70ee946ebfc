package notation

import (
	"iter"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

var separatesNumbers = oneOf(" \t,;|[](){}\"'")

// isNumeric reports whether lines hold numbers and nothing that marks a grid.
func isNumeric(lines []line) bool {
	digits := false
	for _, l := range lines {
		for word := range strings.FieldsFuncSeq(l.text, separatesNumbers) {
			// Dots and dashes are marks, unless they are in or right after a number.
			if word == "." && strings.HasSuffix(strings.TrimSpace(l.text), "].") {
				continue
			}
			if word = strings.TrimPrefix(word, "-"); word == "" || !isDigit(rune(word[0])) || !only(word, "0123456789.-eE+") {
				return false
			}
			digits = true
		}
	}
	return digits || !slices.ContainsFunc(lines, func(l line) bool { return !only(l.text, " \t[]()'.;") })
}

// numbers yields the words of lines, with a final full stop removed.
func numbers(lines []line) iter.Seq[line] {
	return func(yield func(line) bool) {
		for _, l := range lines {
			for word := range strings.FieldsFuncSeq(strings.TrimRight(l.text, ". \t"), separatesNumbers) {
				if !yield(line{l.number, word}) {
					return
				}
			}
		}
	}
}

func countNumbers(lines ...line) (count int) {
	for range numbers(lines) {
		count++
	}
	return count
}

// readNumbers reads a text of numbers alone: a list, or a matrix of 0 and 1.
// It is given the lines both with and without blank ones and rules.
func readNumbers(all, lines []line) (*board.Board, error) {
	rows, err := splitRows(lines)
	if err != nil {
		return nil, err
	}
	count, widest, binary := 0, 0, true
	for _, row := range rows {
		inRow := countNumbers(row)
		count, widest, binary = count+inRow, max(widest, inRow), binary && only(row.text, "01. \t,;|\"'")
	}
	first := strings.TrimSpace(lines[0].text)
	pairs := widest == 2 && count == 2*len(rows)
	if pairs && strings.HasPrefix(strings.TrimLeft(first, "[{"), "(") && strings.Contains(first, ",") {
		return readPairs(lines, len(rows))
	}
	// One bracketed list may be wrapped, and so may one whose lines end in commas.
	brackets := 0
	for _, l := range lines {
		brackets += strings.Count(l.text, "[") + strings.Count(l.text, "(") + strings.Count(l.text, "{")
	}
	wrapped := brackets == 1 || brackets == 0 && strings.HasSuffix(first, ",") && !strings.HasSuffix(strings.TrimSpace(lines[len(lines)-1].text), ",")
	if len(rows) > 1 {
		b, err := readGrid(all)
		switch {
		case err == nil || binary && count > 2:
			return b, err
		case wrapped:
		case pairs:
			return readPairs(lines, 0)
		case widest > 1 || brackets > 1 || isDigitList(rows[0].text, len(rows)):
			if isHeader(first) && len(rows) > 2 {
				return nil, err
			}
			return nil, rows[1].secondBoard()
		}
	}
	if count == 1 && brackets == 0 {
		for word := range numbers(lines) {
			return readDigits(word)
		}
	}
	return readList(lines, count)
}

// isDigitList reports whether s is a list of digits, and not one row's column
// in a list that has a line for each row.
func isDigitList(s string, rows int) bool {
	s = strings.Trim(s, " \t,;\"'")
	value, ok := number(s)
	return ok && len(s) > 3 && (value > rows || s[0] == '0')
}

// readPairs refuses coordinates, unless they are all count squares of Matrix.
func readPairs(lines []line, count int) (*board.Board, error) {
	n, i, isMatrix := 1, 0, count > 0
	for n*n < count {
		n++
	}
	for word := range numbers(lines) {
		value, _ := number(word.text)
		isMatrix, i = isMatrix && value == [2]int{i / 2 / n, i / 2 % n}[i%2], i+1
	}
	if isMatrix && n*n == count {
		return lines[0].newBoard(n)
	}
	return nil, lines[0].errorf("pairs give neither the size, the base nor which axis comes first; " +
		"write squares such as b4, a grid, or \"n = 8\" and \"init = [[row, col], …]\" counted from 0")
}

// readDigits reads a list without separators.
func readDigits(word line) (*board.Board, error) {
	digits := word.text
	switch {
	case strings.Contains(digits, "-"): // as in 2-4-1-3
		return readList([]line{{word.number, strings.ReplaceAll(digits, "-", " ")}}, strings.Count(digits, "-")+1)
	case len(digits) > 10:
		return nil, word.errorf("%s has too many digits for one to a column; separate the columns with spaces, or the rows with line ends", quote(digits))
	case len(digits) == 1 && digits > "1", len(digits) == 2 && digits[0] != '0', len(digits) > 2 && only(digits, "01"):
		return nil, word.errorf("%s may be a size or a list of columns; write \"n = %s\", or put the columns in brackets with commas", digits, digits)
	}
	return readList([]line{{word.number, strings.Join(strings.Split(digits, ""), " ")}}, len(digits))
}

// readList reads a column for each of n rows. The list counts from 0 if it has
// a 0, and from 1 if it has n. A −1 is a row without a queen, in a list from 0.
func readList(lines []line, n int) (*board.Board, error) {
	b, err := lines[0].newBoard(n)
	if err != nil {
		return nil, err
	}
	if strings.Contains(strings.ReplaceAll(strings.TrimRight(lines[0].text, ", \t"), " ", ""), ",,") && !strings.HasPrefix(lines[0].text, ",") {
		return nil, lines[0].errorf("the list has an empty entry; write -1 for a row without a queen")
	}
	cols := make([]int32, 0, n)
	var fromZero, fromOne line
	for word := range numbers(lines) {
		digits, negative := strings.CutPrefix(word.text, "-")
		col, ok := number(digits)
		if !ok {
			col, ok = decimal(digits)
		}
		if negative {
			col = -col
		}
		switch {
		case !ok:
			return nil, word.errorf("%s is not a column; write whole numbers", quote(word.text))
		case col < -1 || col > n:
			return nil, word.errorf("column %s is off a board of %d rows; write a column from 0 to %d for each row", quote(word.text), n, n-1)
		case col <= 0:
			fromZero = word
		case col == n:
			fromOne = word
		}
		cols = append(cols, int32(col))
	}
	base := min(fromOne.number, 1)
	switch {
	case len(cols) != n:
		return nil, lines[0].errorf("the list has an empty entry; separate the columns with spaces or commas")
	case n == 0:
	case fromZero.number > 0 && fromOne.number > 0:
		return nil, fromOne.errorf("the list has both %s and %d, which is off the board; write columns from 0 to %d, and -1 for a row without a queen", fromZero.text, n, n-1)
	case fromZero.number == 0 && fromOne.number == 0:
		return nil, lines[0].errorf("the list may count from 0 or from 1, since it has neither 0 nor %d; write the board as a grid, or as squares such as b4", n)
	case n >= 9 && slices.Min(cols) == 0 && slices.Max(cols) == 1:
		return nil, lines[0].errorf("a list of only 0 and 1 may be columns or a flattened matrix; write one row to a line")
	}
	for row, col := range cols {
		if col >= 0 {
			b.Queens.Add(board.Square{Row: row, Col: int(col) - base})
		}
	}
	return b, nil
}
