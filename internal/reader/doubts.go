package reader

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A doubt is what is known of a board that looks like a figure: a list of digits such as 2413, a
// list with a number on each line, pairs such as 1: 2, and boards too small to have a shape. It is
// data if it is as long as the stated size or a board beside it, or if the text has no other board.
type doubt struct {
	fits    bool // its queens are on its own board
	company company
	number  string // its text, if it is one number
}

// A company is what stands beside a doubtful board on its line.
type company uint8

const (
	alone      company = iota
	afterKey           // Solution 1: 2413
	afterWords         // Solution: 2413
	beforeWord         // Took 4121 ns
)

func companyOf(r *run) company {
	switch {
	case r.isBeforeWord:
		return beforeWord
	case r.key != noKey:
		return afterKey
	case r.isAlone:
		return alone
	}
	return afterWords
}

const (
	mostDigits    = 10   // that a list of digits has
	leastInDigits = 1000 // the least number that may be a solution in digits
	mostDoubts    = 1 << 20
)

func mayBeDigits(t token) bool { return len(t.text) >= leastList && t.isDigits() }

// figures takes a number or two, or empty brackets.
func (p *parser) figures(r *run) error {
	first := *r
	if err := p.skip(); err != nil {
		return err
	}
	if first.isAlone && len(first.numbers) == 1 && first.bracket == "" {
		p.numberAbove = int(first.numbers[0].value)
	}
	if first.bracket != "[" || slices.ContainsFunc(first.numbers, mayBeDigits) {
		return p.considerEach(&first)
	}
	d := p.shortList(&first)
	if first.isAlone && at(first.numbers, 0).text == strconv.Itoa(max(p.Base, 0)) { // as the library writes a board of one row
		return p.emit(d)
	}
	return p.consider(d)
}

// shortList returns the draft of a list of up to two rows.
func (p *parser) shortList(r *run) *draft {
	d := p.newDraft(r, shortListRole).ofList(columnsOf(r.numbers), p.Base)
	d.doubt.company = companyOf(r)
	return d
}

// considerEach considers each number of a run as a list of digits.
func (p *parser) considerEach(r *run) error {
	for _, t := range r.numbers {
		if err := p.considerDigits(t.text, r.line, companyOf(r)); err != nil {
			return err
		}
	}
	return nil
}

// considerDigits considers a number as a list of digits.
func (p *parser) considerDigits(text string, l line, c company) error {
	text = strings.TrimSuffix(text, ".")
	if !only(text, digits) || len(text) < leastList && c != alone {
		p.hasFigures = true
		return nil
	}
	d := &draft{Result: Result{Line: l.number}, notation: digitsRole, size: p.size, lastLine: l.number, text: l.text, marks: text}
	d.doubt.company, d.doubt.number = c, text
	if len(text) > mostDigits {
		d.n, d.Err = len(text), Problemf(d.Line, "%s has too many digits for a list; put spaces between its columns", quote(text))
		return p.consider(d)
	}
	d.ofList(digitsOf(text), p.Base)
	if !d.doubt.fits && c >= afterWords {
		d.Err = ambiguous(d.Line, quote(text), "a list of columns", "a figure", "put spaces between its columns or, "+ifNoBoard)
	}
	return p.consider(d)
}

// consider hands over a doubtful board if it is data by what has come before, and otherwise keeps it.
func (p *parser) consider(d *draft) error {
	if d.isDataBeside(p.latest) {
		return p.emit(d)
	}
	if len(p.doubts) == mostDoubts {
		return Problemf(p.doubts[0].Line, "from here on, too many numbers may be boards or figures; set {Size}")
	}
	p.doubts = append(p.doubts, d)
	return nil
}

// isDataBeside reports whether a doubtful board is data, beside a board that may be nil.
func (d *draft) isDataBeside(other *draft) bool {
	n := d.size
	if n == Unstated && other != nil {
		n = other.n
	}
	isWrittenAlike := other != nil && other.notation == d.notation
	isBesideBrackets := other != nil && other.notation == listRole && other.bracket != ""
	switch {
	case d.notation == sizeRole, d.notation == digitsRole && d.n > mostDigits && !isWrittenAlike:
		return false
	case d.doubt.company == beforeWord && (other == nil || other.likenessOf(d.text) == unlike):
		return false
	case d.notation == columnRole && (isWrittenAlike || isBesideBrackets):
		return true
	case d.n == n:
		return d.n >= leastSolved || d.doubt.fits
	}
	isOfSameKind := isWrittenAlike && d.doubt.company == other.doubt.company
	isOneRowOff := d.n == n-1 || d.n == n+1
	return isOfSameKind && d.n >= leastSolved && (d.doubt.fits || isOneRowOff)
}

// settleDoubts hands over the doubtful boards that are data beside the next board, and forgets the others.
func (p *parser) settleDoubts(next *draft) error {
	doubts := p.doubts
	p.doubts = p.doubts[:0]
	for _, d := range doubts {
		if d != next && !d.isDataBeside(next) {
			continue
		}
		if err := p.handOver(d); err != nil {
			return err
		}
	}
	return nil
}

// settleLastDoubts hands over the doubtful boards of a text that has no other board.
func (p *parser) settleLastDoubts() error {
	doubts := p.doubts
	if p.latest != nil || len(doubts) == 0 {
		return nil
	}
	if len(doubts) == 1 && !p.hasFigures && doubts[0].mayBeSize() {
		return p.sizeOrDigits(doubts[0])
	}
	if likeliest := slices.MaxFunc(doubts, compareDoubts); likeliest.likelihood() > 0 {
		return p.settleDoubts(likeliest)
	}
	isFigure := func(d *draft) bool { return d.notation != sizeRole }
	if p.hasFigures || slices.ContainsFunc(doubts, isFigure) { // they may tell of queens in words that mean nothing here
		return nil
	}
	for _, d := range doubts {
		if err := p.handOver(d); err != nil {
			return err
		}
	}
	return nil
}

func compareDoubts(a, b *draft) int {
	return cmp.Or(cmp.Compare(a.likelihood(), b.likelihood()), cmp.Compare(a.n, b.n), cmp.Compare(b.doubt.company, a.doubt.company))
}

// likelihood is greater for a doubtful board that is more like a board, and 0 for one that is none.
func (d *draft) likelihood() int {
	isLong := d.n >= leastSolved || d.n == leastList && d.notation != digitsRole
	isUnsized := d.size == Unstated
	isTiny := d.n <= 1 && d.notation == digitsRole
	switch {
	case d.notation == sizeRole:
		return 0
	case isLong && d.doubt.fits:
		return 3
	case isLong && isUnsized:
		return 2
	case d.doubt.fits && d.doubt.company == alone && isUnsized && !isTiny:
		return 1
	}
	return 0
}

// mayBeSize reports whether a doubtful board is a lone number that is short or round, and that no size contradicts.
func (d *draft) mayBeSize() bool {
	text := d.doubt.number
	n, _ := leadingNumber(text)
	isShortOrRound := len(text) <= leastList || strings.HasSuffix(text, "00")
	hasLeadingZero := len(text) > 1 && text[0] == '0'
	isLoneNumber := text != "" && d.doubt.company == alone
	isContradicted := d.size != Unstated && d.size != n
	return isLoneNumber && isShortOrRound && !hasLeadingZero && !isContradicted
}

// sizeOrDigits hands over the board of a text that is just one number.
func (p *parser) sizeOrDigits(d *draft) error {
	text := d.doubt.number
	if d.doubt.fits && d.size == Unstated {
		return ambiguous(d.Line, text, "a size", "a list of columns", `write "n = `+text+`", or the list in brackets`)
	}
	d.n, _ = leadingNumber(text)
	d.Result = Result{Line: d.Line, Board: &board.Board{N: d.n}, Err: checkSize(d.Line, d.n)}
	d.notation = sizeRole
	return p.handOver(d)
}
