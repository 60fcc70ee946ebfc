package reader

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A shape is what a run looks like.
type shape uint8

const (
	noShape shape = iota // the run is too slight to matter

	// These may be skipped.
	figuresShape // one number, or []
	ruleShape    // ----- or . . . or a row without a queen that could be such a line
	sizeShape

	// These are data.
	listShape
	pairShape
	squaresShape
	rowShape
	fenShape
	csplibShape // stands for all the rest of the text
	mixedShape  // entries that no notation has together
)

const (
	leastList   = 3 // the fewest loose entries that are data
	leastSolved = 4 // the fewest rows, but for one, of a board that has a solution
)

func (r *run) isData() bool { return r.shape >= listShape }

// shapeOf is rule 2.
func (c *cutter) shapeOf(r *run) shape {
	switch at(r.entries, 0).kind {
	case end:
		return shapeIf(r.isAlone, figuresShape)
	case size:
		return sizeShape
	case fen:
		return fenShape
	}
	if r.key != noKey && isOneAndFullStop(r.entries) {
		r.entries = r.entries[:1]
	}
	r.numbers = c.numbersOf(r.entries)
	if r.numbers != nil {
		r.mayBeRow = isMatrixRow(r)
		return shapeOfNumbers(r)
	}
	if squaresOf(r.entries, c.lexer.marks) != nil {
		return squaresShape
	}
	if isRowOfMarks(r.entries) {
		return c.shapeOfMarks(r)
	}
	numEntries := len(trimmed(r.entries, isBlank))
	isData := numEntries > leastList || numEntries == leastList && r.bracket != ""
	return shapeIf(isData || slices.ContainsFunc(r.entries, isSquare), mixedShape)
}

func shapeIf(condition bool, s shape) shape {
	if condition {
		return s
	}
	return noShape
}

// numbersOf returns the entries without a sign at each end, if they are all numbers and gaps.
func (c *cutter) numbersOf(entries []token) []token {
	entries = trimmed(entries, isBlank)
	isLong := len(entries) > leastList
	if len(entries) > 1 && c.isOrnament(entries[0], isLong) {
		entries = entries[1:]
	}
	if last := len(entries) - 1; last > 0 && c.isOrnament(entries[last], isLong) {
		entries = entries[:last]
	}
	hasNumber := false
	for _, t := range entries {
		switch {
		case t.kind == number, t.kind == null:
			hasNumber = true
		case t.isDash(), t.kind == blank:
		default:
			return nil
		}
	}
	if !hasNumber {
		return nil
	}
	return entries
}

// isOneAndFullStop reports whether one entry has only a comma and a full stop after it, as at the end of "…, 3-2, .".
func isOneAndFullStop(entries []token) bool {
	return len(entries) == 2 && entries[1].text == "." && entries[1].after == comma
}

// isOrnament reports whether a token beside some numbers is no entry. A sign that may stand for a
// column, as _ or ? may, is one. So is the mark of a square, unless the numbers are a long list.
func (c *cutter) isOrnament(t token, isLong bool) bool {
	m := c.lexer.marks
	switch {
	case t.kind != marks:
		return t.kind == truth && isLong
	case strings.ContainsAny(t.text, "._-?xX"+digits), m.hasQueen(t):
		return false
	}
	return isLong || m.areStrokes(t) || m.meaning(firstRune(t.text)) == unknown
}

func shapeOfNumbers(r *run) shape {
	numNumbers := count(r.numbers, isNumber)
	numEntries := len(r.numbers) - count(r.numbers, isBlank)
	isBracketed := r.bracket != "" || r.isClosed
	switch {
	case isThousands(r):
		return noShape
	case numNumbers >= leastList, numEntries > leastList:
		return listShape
	case numNumbers == 2 && len(r.numbers) == 2:
		return pairShape
	case numEntries >= 2 && isBracketed:
		return listShape
	case numNumbers == 2 && r.isAlone && !r.mayBeRow && delimiterOf(r.entries) != tab: // as "1, 3, -" is
		return listShape
	case numNumbers == 1 && r.key != noKey && r.bracket == "":
		return pairShape
	case r.isAlone && r.mayBeRow && len(r.entries) > leastList: // as ,,1, is
		return rowShape
	case r.isAlone, r.mayBeRow, r.bracket == "[", slices.ContainsFunc(r.numbers, mayBeDigits):
		return figuresShape
	}
	return noShape
}

// isThousands reports whether a run is one number, such as 14,772,512.
func isThousands(r *run) bool {
	const mostGroups = 7
	if len(r.numbers) < leastList || len(r.numbers) > mostGroups || r.bracket != "" {
		return false
	}
	return all(r.numbers[1:], func(t token) bool { return len(t.text) == 3 && t.isDigits() && isAfterBareComma(t) })
}

// isBinary reports whether a token is a packed row of a matrix, such as 0100.
func isBinary(t token) bool { return isNumber(t) && len(t.text) >= 2 && only(t.text, "01") }

// isMatrixRow reports whether numbers are 0 and 1 after a label, are all 0 but one, or are all −1 but a 1.
func isMatrixRow(r *run) bool {
	if len(r.entries) == 1 {
		return isBinary(r.entries[0]) && (len(r.entries[0].text) >= leastList || r.isAlone)
	}
	if len(r.entries) == 2 && (r.bracket == "(" || r.bracket == inWords) {
		return false // it is a pair, even if it is (1, 10)
	}
	isCell := func(t token) bool { return t.kind != null && (t.value == 0 || t.value == 1 || isBinary(t)) }
	numWith := func(value int32) int {
		return count(r.numbers, func(t token) bool { return isNumber(t) && t.value == value })
	}
	if len(r.numbers) == 1 { // as in ,1,, and - 1 - -
		return len(r.entries) >= leastList && isCell(r.numbers[0]) || isBinary(r.numbers[0])
	}
	if all(r.numbers[1:], isCell) {
		return true
	}
	allButOne := len(r.numbers) - 1
	isEmptyButOne := numWith(0) == allButOne || numWith(-1) == allButOne && numWith(1) == 1
	return allButOne >= leastList && isEmptyButOne
}

// squaresOf returns the squares among some entries, if the others are only a serial number, a
// bullet, queens before the squares, dashes between them, and a sign after them.
func squaresOf(entries []token, m *markSet) (squares []token) {
	if !slices.ContainsFunc(entries, isSquare) {
		return nil
	}
	entries = trimmed(entries, isBlank)
	for i, t := range entries {
		isSerial := i == 0 && isNumber(t)
		isSign := (i == 0 || i == len(entries)-1) && m.areStrokes(t)
		isBeforeSquare := (t.isDash() || m.hasQueen(t)) && isSquare(at(entries, i+1))
		isOrnament := isBlank(t) || isSerial || isSign || isBeforeSquare
		if isSquare(t) {
			squares = append(squares, t)
		} else if !isOrnament {
			return nil
		}
	}
	return squares
}

// isRowOfMarks reports whether entries are cells, but for the labels at their ends.
func isRowOfMarks(entries []token) bool {
	const mostBefore = 2 // a margin and a label
	numCells := 0
	for i, t := range entries {
		isCell := t.kind == marks || t.kind == truth || t.kind == letter || t.kind == blank
		isBefore, isAfter := i < mostBefore && numCells == 0, i == len(entries)-1 && isNumber(t)
		isLabel := isBefore || isAfter
		switch {
		case isCell && (i > 0 || len(entries) == 1 || !only(t.text, strokes)):
			numCells++
		case isCell, isLabel, t.text == "0", t.text == "1":
		default:
			return false
		}
	}
	return slices.ContainsFunc(entries, func(t token) bool { return t.kind != number })
}

func (c *cutter) shapeOfMarks(r *run) shape {
	m := c.lexer.marks
	numCells := len(cellsOf(r, m))
	if slices.ContainsFunc(r.entries, m.hasQueen) {
		isTwoMarks := numCells == 2 && !slices.ContainsFunc(r.entries, isNumber) && !m.areStrokes(r.entries[0])
		return shapeIf(numCells >= leastList || isTwoMarks || r.isAlone || r.bracket == "[", rowShape)
	}
	switch {
	case len(r.entries) == 1 && r.entries[0].kind == truth:
		return noShape
	case r.isAlone:
	case numCells < 2, all(r.entries, isBlank) && r.entries[numCells-1].after != bar:
		return noShape
	case r.hasWords && (numCells <= leastList || r.isPacked):
		return ruleShape
	}
	if c.isRule(r) {
		return ruleShape
	}
	return rowShape
}

// isRule reports whether a run is one mark over and over, or strokes with at most a number amid them.
func (c *cutter) isRule(r *run) bool {
	entries, m := trimmed(r.entries, isBlank), c.lexer.marks
	if len(entries) == 0 {
		return true
	}
	if len(entries) > 1 && m.areStrokes(entries[0]) { // it may be a margin
		entries = entries[1:]
	}
	first := firstRune(entries[0].text)
	isRepeated := func(t token) bool { return strings.Count(t.text, string(first)) == utf8.RuneCountInString(t.text) }
	numOthers := len(entries) - count(entries, func(t token) bool { return m.areStrokes(t) || isBlank(t) })
	isNumbered := numOthers == 1 && (len(entries) < leastList || r.hasWords) && slices.ContainsFunc(entries, isNumber)
	return numOthers == 0 || isNumbered || all(entries, isRepeated)
}
