package reader

import (
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// An item is a row of data, or something that is said about the rows.
type item struct {
	line
	kind  kind
	value int // of a size, or R's index of a row

	label       label // of a label, a title or a figure
	hasFigure   bool  // a title has digits
	mayHoldData bool  // a title has what may be one square

	opener     byte // the bracket or the quote that a row is in, or 0
	depth, dip int  // of brackets: the row's, and the least since the row before
	tally      tally
	width      int  // the squares that it has as a row of a grid, without labels; or 0
	isBits     bool // its numbers could be a row of a matrix
	isHeader   bool // it could be the labels of a grid's columns
	packed     int  // the length of its last number, if that is all 0 and 1
}

type kind uint8

const (
	noItem kind = iota
	blankItem
	titleItem
	labelItem // comes just before its rows
	sizeItem
	numDiagsItem
	figureItem // a label with one long number, which may be a list of digits

	ruleRow // a border, a divider or a spreadsheet's empty row; or a row of dashes
	numbersRow
	pairsRow
	squaresRow
	fenRow
	marksRow
)

// A tally sums up the columns of a list, or the rows of some pairs or squares.
type tally struct {
	count    int
	sum      int64
	greatest int    // of all the numbers
	small    uint64 // the set of those under 64
}

func (t *tally) note(value int) {
	t.count++
	t.sum += int64(value)
	t.greatest = max(t.greatest, value)
	t.small |= 1 << uint(value) // nothing, from 64
}

func (t *tally) add(other tally) {
	*t = tally{t.count + other.count, t.sum + other.sum, max(t.greatest, other.greatest), t.small | other.small}
}

// leastFull is the smallest board that has a solution worth writing down.
const leastFull = 4

// fills reports whether there are enough for a queen in each row of a board that they fit.
func (t *tally) fills() bool { return t.count >= leastFull && t.greatest <= t.count }

// isFull reports whether they also add up as the numbers of all its rows do.
func (t *tally) isFull() bool {
	n := int64(t.count)
	return t.fills() && (t.sum == n*(n-1)/2 || t.sum == n*(n+1)/2)
}

func (it *item) classify(m *marks) {
	if index, rest, _ := cutNumber(it.text); strings.HasPrefix(rest, indexSign) {
		it.value, it.text = index, rest[len(indexSign):]
	}
	switch {
	case it.scanNumbers(m):
		it.kind = numbersRow
	case isFEN(it.text, false):
		it.kind = fenRow
	case it.scanPairs():
		it.kind = pairsRow
	case it.opener != '"' && (isRule(it.text) || only(it.text, " \t,;")):
		it.kind = ruleRow
	case it.scanSquares():
		it.kind = squaresRow
	default:
		it.kind = marksRow
	}
	if it.opener == 0 && (it.tally.count != 1 || it.tally.greatest <= 1) {
		it.isHeader = isHeader(it.text)
	}
	if it.kind == marksRow || it.kind == ruleRow || it.isBits || it.isHeader {
		it.width = m.width(it)
	}
}

var separatesNumbers = newCharSet(" \t,;|")

// noQueen is the column of a list's row that has no queen.
const noQueen = -1

// column returns the value of a list's entry.
func column(word string) (value int, ok bool) {
	if value, ok := number(word); ok {
		return value, true
	}
	if word == "-" || isAny(word, "null", "none", "nil", "na") {
		return noQueen, true
	}
	digits, isNegative := strings.CutPrefix(word, "-")
	if value, ok = number(digits); !ok {
		value, ok = decimal(digits)
	}
	if isNegative {
		return -value, ok
	}
	return value, ok
}

// scanNumbers reports whether a row holds numbers and gaps, and nothing that marks a grid.
func (it *item) scanNumbers(m *marks) bool {
	var t tally
	numDashes, numOthers, first, last := 0, 0, "", ""
	isBit := func(word string) bool {
		value, ok := column(word)
		return only(word, "01") || ok && value <= 1 || m.isCustom(rune(word[0])) && m.areMarks(word)
	}
	for word, rest := separatesNumbers.cut(it.text); word != ""; word, rest = separatesNumbers.cut(rest) {
		value, ok := column(word)
		if digits := strings.TrimPrefix(word, "-"); !ok && (!isDigit(rune(digits[0])) || !only(digits, "0123456789.-eE+") || strings.Contains(digits, "..")) {
			return false
		}
		if word == "-" {
			numDashes++
		}
		if numOthers <= 2 && (value > 1 || !ok) && !isBit(word) {
			numOthers++
		}
		if t.count == 0 {
			first = word
		}
		last = word
		t.note(value)
	}
	if t.count == numDashes && (t.count > 0 || it.opener == 0 || it.opener == '"') {
		return false
	}
	it.tally = t
	if t.count == 0 || numOthers > 2 {
		return true
	}
	// A row of a matrix may have its label on either side.
	if t.count > 1 && !isBit(first) {
		numOthers--
	}
	if t.count > 1 && !isBit(last) && (last == first || t.count > leastFull && isBit(first)) {
		numOthers--
	}
	it.isBits = numOthers == 0
	if it.isBits && only(last, "01") {
		it.packed = len(last)
	}
	return true
}

// cutLinkedPair removes from s a pair such as 1/4, 1: 4 or 1 => 4, and what follows
// it up to the next.
func cutLinkedPair(s string) (row, col int, rest string, ok bool) {
	row, rest, hasRow := cutNumber(s)
	value := strings.TrimLeft(rest, " \t/:=->")
	isLinked := strings.ContainsAny(rest[:len(rest)-len(value)], "/:=>")
	col, rest, hasCol := cutNumber(value)
	return row, col, strings.TrimLeft(rest, " \t,;."), hasRow && isLinked && hasCol
}

// isPackedRow reports whether s is a row of a matrix without separators, as in "3: 0010",
// and not a pair's column.
func isPackedRow(s string) bool {
	s = strings.TrimSpace(s)
	return len(s) > 2 && only(s, "01")
}

func (it *item) scanPairs() bool {
	var t tally
	for rest := strings.TrimLeft(it.text, " \t,;"); rest != ""; {
		row, col, after, ok := cutLinkedPair(rest)
		if _, value, _ := strings.Cut(rest, ":"); !ok || it.opener == 0 && t.count == 0 && isPackedRow(value) {
			return false
		}
		t.note(row)
		t.greatest = max(t.greatest, col)
		rest = after
	}
	it.tally = t
	return t.count > 0
}

// scanSquares reports whether a row begins with the name of a square.
func (it *item) scanSquares() bool {
	it.tally = tally{}
	for word, rest := separatesSquares.cut(it.text); word != ""; word, rest = separatesSquares.cut(rest) {
		letters, rank, ok := cutSquare(word)
		if !ok || rank == 0 && only(letters, "Qq") {
			break
		}
		if len(letters) > 1 {
			letters = strings.TrimLeft(letters[:1], "Qq") + letters[1:]
		}
		it.tally.note(rank)
		it.tally.greatest = max(it.tally.greatest, fileIndex(letters)+1)
	}
	return it.tally.count > 0
}

// isRule reports whether a line could be a border or a divider.
func isRule(s string) bool {
	return only(s, " \t-=+|_:*~#") && strings.ContainsAny(s, "-=+_*~#")
}

// isHeader reports whether a line labels columns: with letters from a, or with
// numbers from 0 or 1 that may share a prefix.
func isHeader(s string) bool {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	isDelimited := strings.ContainsAny(s, "\t,;|")
	s = strings.TrimFunc(s, separatesLabels.has)
	if len(s) > 2 && len(s) <= len(alphabet) {
		for _, run := range []string{alphabet, "0123456789", "123456789"} {
			if len(s) <= len(run) && strings.EqualFold(run[:len(s)], s) {
				return true
			}
		}
	}
	count, first, prefix := 0, 0, ""
	for word, rest := separatesLabels.cut(s); word != ""; word, rest = separatesLabels.cut(rest) {
		digits := strings.TrimLeftFunc(word, isLetter)
		letters := word[:len(word)-len(digits)]
		value, isNumbered := number(digits)
		if count == 0 {
			first, prefix = value, letters
		}
		if isNumbered && (first > 1 || value != first+count || letters != prefix) || !isNumbered && !strings.EqualFold(word, board.FileName(count)) {
			return false
		}
		count++
	}
	return count > 1 || count == 1 && !isDelimited // "1,,," is a row with its label
}

var separatesLabels = newCharSet(" \t,;|\"'")
