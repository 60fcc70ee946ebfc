package reader

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// noQueen is the column of a row that has a dash or a null. Unlike −1, it says nothing of the base.
const noQueen = -tooBig - 1

// list takes a column for each row.
func (p *parser) list(r *run) error {
	if err := checkList(r); err != nil {
		return err
	}
	if p.isStrayRow(r) {
		return p.sample.damagedError(r.line.number, r.line.text)
	}
	d := p.newDraft(r, listRole)
	cols := columnsOf(r.numbers)
	if i := strayDash(r); i >= 0 && p.size != len(cols) {
		if p.size == Unstated {
			return ambiguous(d.Line, "the dash", "a row without a queen", "punctuation before the list", "put the list in brackets, or set {Size}")
		}
		cols = cols[i+1:]
	}
	numFurther := p.numWrapped(r, len(cols))
	mayBeWrapped := r.bracket == "" && p.latest == nil && p.size == Unstated && mayGoOn(p.peek(1))
	p.take(listRole)
	for range numFurther {
		cols, d.lastLine = append(cols, columnsOf(p.peek(0).numbers)...), p.peek(0).lastLine
		p.take(listRole)
	}
	d.ofList(cols, p.Base)
	if problem, ok := errors.AsType[*Problem](d.Err); ok && !d.doubt.fits && mayBeWrapped {
		d.Err = problem.Or("set {Size}, if the list goes on in the next line")
	}
	return p.emit(d)
}

// isStrayRow reports whether a list is written like a row of the grid above.
func (p *parser) isStrayRow(r *run) bool {
	isBelowGrid := p.sample != nil && p.sample.notation == gridRole
	return isBelowGrid && r.mayBeRow && p.sample.likenessOf(r.line.text) == same
}

// mayGoOn reports whether a run, which may be nil, is bare numbers that follow those above.
func mayGoOn(r *run) bool {
	if r == nil {
		return false
	}
	isBare := r.numbers != nil && r.bracket == "" && !r.hasWords
	return isBare && r.above <= blankLine
}

// numWrapped returns the number of further lines into which a program has wrapped a list. They
// make it as long as its size, which may be a number above it, or they are numbered as R does it.
func (p *parser) numWrapped(first *run, length int) (numLines int) {
	n := p.size
	if n == Unstated && p.latest == nil {
		n = p.numberAbove
	}
	if first.bracket != "" || length >= n && first.key == noKey {
		return 0
	}
	r, isNumbered := p.peek(1), false
	for mayGoOn(r) && r.line.number > p.peek(numLines).lastLine {
		if r.key == noKey && length >= n || r.key != noKey && int(r.key) != int(first.key)+length {
			break
		}
		isNumbered = r.key != noKey
		length += len(columnsOf(r.numbers))
		numLines++
		r = p.peek(numLines + 1)
	}
	mayBeCount := p.size == Unstated && mayGoOn(r) && r.shape == listShape
	if !isNumbered && (length != n || mayBeCount) {
		return 0
	}
	return numLines
}

// checkList returns an error unless a run of numbers is all of its list.
func checkList(r *run) error {
	line := r.line.number
	isEmptyEntry := func(t token) bool { return isBlank(t) && t.after != tab }
	isNegative := func(t token) bool { return t.value < -1 }
	switch {
	case r.bracket != "" && !r.isClosed, r.isClosed && r.bracket == "" && r.entries[0].after == comma:
		return Problemf(line, "the list in %s has something that is not a column, or is never closed; write only whole numbers between its brackets or, "+ifNoBoard, quote(r.line.text))
	case slices.ContainsFunc(r.numbers, isEmptyEntry):
		return Problemf(line, "the list has an empty entry; write - for a row without a queen")
	case count(r.numbers, isNegative) > 1:
		return Problemf(line, "negative numbers are no columns, and a SAT solver's variables may stand for any squares; write a column for each row")
	}
	return nil
}

// strayDash returns the index of a dash that may be a bullet, or part a serial number from its list. Or else it returns −1.
func strayDash(r *run) int {
	i := slices.IndexFunc(r.numbers, token.isDash)
	isBeforeList := i == 0 || i == 1 && r.hasWords
	if !isBeforeList || r.bracket != "" || count(r.numbers, isNumber) != len(r.numbers)-1 {
		return -1
	}
	return i
}

func columnsOf(numbers []token) []int32 {
	cols := make([]int32, 0, len(numbers))
	for _, t := range numbers {
		if isNumber(t) {
			cols = append(cols, t.value)
		} else if !isBlank(t) {
			cols = append(cols, noQueen)
		}
	}
	return cols
}

func digitsOf(text string) []int32 {
	cols := make([]int32, len(text))
	for i := range cols {
		cols[i] = int32(text[i] - '0')
	}
	return cols
}

// areInDigits reports whether each number of a run is a list of its own, as in 2413 3142.
func (p *parser) areInDigits(r *run) bool {
	n := len(at(r.numbers, 0).text)
	mayBeSize := n >= leastSolved && n <= mostDigits && (p.size == Unstated || p.size == n)
	if len(r.numbers) < 2 || !mayBeSize {
		return false
	}
	isPair := len(r.numbers) == 2 && (r.isNested || r.bracket == "(" || r.bracket == inWords)
	return !isPair && all(r.numbers, func(t token) bool { return len(t.text) == n && only(t.text, digits[:min(n+1, len(digits))]) })
}

// A span is the least and the greatest of some columns, and their number.
type span struct{ least, greatest, n int }

func spanOf(cols []int32) span {
	s := span{least: tooBig, greatest: -1}
	for _, col := range cols {
		s.add(col)
	}
	return s
}

func (s *span) add(col int32) {
	s.n++
	if col != noQueen {
		s.least, s.greatest = min(s.least, int(col)), max(s.greatest, int(col))
	}
}

// fits reports whether some base puts the columns on their own board.
func (s span) fits() bool { return s.greatest < s.n || s.greatest == s.n && s.least >= 1 }

// ofList completes the draft of a list, whose base may be Unstated.
func (d *draft) ofList(cols []int32, givenBase int) *draft {
	s := spanOf(cols)
	d.n, d.doubt.fits = s.n, s.fits()
	d.Err = checkSize(d.Line, s.n)
	if d.Err != nil {
		return d
	}
	base, problem := baseOf(cols, s, givenBase)
	if problem != nil {
		if d.hasWords && !s.fits() {
			problem.format += " or, " + ifNoBoard
		}
		problem.Line, d.Err = d.Line, problem
		return d
	}
	d.Board = &board.Board{N: s.n, Naming: board.Naming(base)}
	d.Board.Queens.Grow(s.n)
	numZeros := 0
	for row, col := range cols {
		if int(col) >= base {
			d.Board.Queens.Add(board.Square{Row: row, Col: int(col) - base})
		}
		if col == 0 {
			numZeros++
		}
	}
	if givenBase == Unstated && numZeros > 1 && s.least == 0 {
		d.notef("took each 0 for a queen in the first column; if 0 is a row without a queen, set {Base} to 1")
	}
	return d
}

// baseOf returns the number from which a list counts. Unless that is given, it is 0 if the list has
// a 0 or a −1, and 1 if it has n. With both or neither, the list is no solution from either base.
func baseOf(cols []int32, s span, given int) (base int, _ *Problem) {
	const eitherBase = "the list may count from 0 or from 1, since it has neither 0 nor %d, and either way "
	wrongf := func(kind error, format string, args ...any) (int, *Problem) {
		return 0, Problemf(0, format, args...).matching(kind)
	}
	switch {
	case s.least < -1:
		return wrongf(ErrNotSolution, "column %d is off a board of %d rows; write - for a row without a queen", s.least, s.n)
	case s.greatest > s.n, s.greatest == s.n && given == 0:
		over := strings.Repeat("over ", s.greatest/tooBig)
		return wrongf(ErrNotSolution, "column %s%d is off a board of %d rows; write a column for each row", over, min(s.greatest, tooBig-1), s.n)
	case given != Unstated:
		return given, nil
	case s.greatest == s.n && s.least < 1:
		return wrongf(ErrMayBePartial, "the list has both %d and %d, so one of them is off the board; if 0 is a row without a queen, set {Base} to 1", s.least, s.n)
	case s.greatest == s.n:
		return 1, nil
	case s.least < 1, s.greatest < 0:
		return 0, nil
	}
	if slices.Contains(cols, noQueen) {
		return wrongf(ErrMayBePartial, eitherBase+"a row has no queen; set {Base}", s.n)
	}
	sorted := slices.Sorted(slices.Values(cols)) // n of them lie between 1 and n − 1
	for sorted[0] != sorted[1] {
		sorted = sorted[1:]
	}
	return wrongf(ErrNotSolution, eitherBase+"it has column %d twice; set {Base}", s.n, sorted[0])
}

// checkBase refuses a list or some pairs that count from another base than the first of their kind.
func (p *parser) checkBase(d *draft) {
	if d.Board == nil || d.Board.Queens.Len() == 0 || d.notation&(anyList|digitsRole|pairsRole) == 0 {
		return
	}
	kind := d.notation &^ anyList
	first, ok := p.firsts[kind]
	if !ok {
		p.firsts[kind] = baseOfLine{d.Board.Naming, d.Line}
	} else if first.base != d.Board.Naming {
		const cause = "it counts from %d, but the board on line %d counts from %d; count from the same number in all of a text"
		d.Board, d.Err = nil, Problemf(d.Line, cause, d.Board.Naming, first.line, first.base).matching(ErrNotSolution)
	}
}

type baseOfLine struct {
	base board.Naming
	line int
}
