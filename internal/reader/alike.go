package reader

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file sees that like lines are read alike. Each line that is skipped is compared with the first
// lines of the boards before and after it, by form: that is the line with 9 for each number, 0 for
// each mark, and no spaces but those between entries or words. Beside [1, 3, 0, 2], these are damaged boards:
//
//	[9,9,9,9    the form of the board
//	[           [], which is a start of it
//	[9,l,9,9    [2, l, 1, 3], which differs in one place

// formOf returns the form that a line would have in the board's own text.
func (d *draft) formOf(text string) string {
	const longest = 4096
	text = text[:min(len(text), longest)]
	if d.notation == fenRole {
		text = strings.NewReplacer("Q", "1", "q", "1", ".", "1").Replace(text)
	}
	form := make([]rune, 0, 64)
	for isSpaced := false; text != ""; {
		symbol, length := d.symbolOf(text)
		text = text[length:]
		switch symbol {
		case ' ', '\t', '"', '\'', '`':
			isSpaced = len(form) > 0
			continue
		}
		if isSpaced && isLetterOrDigit(symbol) && isLetterOrDigit(form[len(form)-1]) {
			form = append(form, ' ')
		}
		form, isSpaced = append(form, symbol), false
	}
	return strings.TrimRight(string(form), "])},;.:")
}

// symbolOf returns what stands in a form for the start of a text, and the length of that start.
func (d *draft) symbolOf(text string) (symbol rune, length int) {
	_, length = leadingNumber(text)
	if length > 0 {
		rest := text[length:]
		if decimals, hasPoint := strings.CutPrefix(rest, "."); hasPoint && d.notation != gridRole {
			return '9', len(text) - len(strings.TrimLeft(decimals, digits))
		}
		if !only(text[:length], d.marks) || strings.ContainsRune(":)]", firstRune(rest)) { // a serial number is no mark
			return '9', length
		}
	}
	symbol, length = utf8.DecodeRuneInString(text)
	if symbol != ' ' && d.marks != "" && strings.ContainsRune(d.marks, symbol) {
		return '0', length
	}
	return symbol, length
}

// A likeness says how the form of a line compares with that of a board.
type likeness uint8

const (
	unlike  likeness = iota
	start            // it is the start of the board's
	same             // it is the board's, or begins with that
	garbled          // an entry is something else, or all in a bracket are
)

// ownForm returns the form with which lines are compared. It is worked out only if one is.
func (d *draft) ownForm() string {
	switch {
	case d.form != "":
	case d.notation == gridRole && d.bracket != "": // its first line may lack the bracket, or have just one cell
		d.form = d.bracket
	default:
		d.form = d.formOf(d.text)
	}
	return d.form
}

// likenessOf compares a line with the board.
func (d *draft) likenessOf(text string) likeness { return d.likeness(d.formOf(text)) }

func (d *draft) likeness(form string) likeness {
	model := d.ownForm()
	own, other := model, form
	for own != "" && other != "" && own[0] == other[0] {
		own, other = own[1:], other[1:]
	}
	hasSameBracket := strings.ContainsAny(form[:len(form)-len(other)], "[({|")
	isSheetRow := d.notation == gridRole && only(form, "09,;") && strings.Contains(form, "0") && strings.ContainsAny(form+model, ",;")
	switch {
	case form == "":
		return unlike
	case own == "" && (other == "" || len(model) >= leastList && d.notation != gridRole):
		return same
	case other == "", isSheetRow, form == d.bracket:
		return start
	case own == "":
		return unlike
	}
	for own != "" && other != "" && own[len(own)-1] == other[len(other)-1] {
		own, other = own[:len(own)-1], other[:len(other)-1]
	}
	numKept, numCommas := len(form)-len(other), strings.Count(form, ",")
	isOneEntry := len(own) <= len("(9,9)") && !only(other, "0") && !strings.ContainsAny(other, " ,")
	differsInOneEntry := isOneEntry && numKept >= min(len(other)+1, leastList)
	hasSameFrame := hasSameBracket && numCommas >= 2 && numCommas == strings.Count(model, ",")
	if differsInOneEntry || hasSameFrame {
		return garbled
	}
	return unlike
}

// A skipped is a line that has been passed over.
type skipped struct {
	line
	size int // that is stated for it
}

// isDamaged reports whether a skipped line is a damaged one of the board's kind. It is not if it
// may be a title, a size, a count or an ellipsis, unless the text breaks off there.
func (d *draft) isDamaged(s skipped, numBoards int) bool {
	form := d.formOf(s.text)
	like, text := d.likeness(form), strings.TrimSpace(s.text)
	first, length := leadingNumber(strings.TrimLeft(text, ","))
	isRowOfSheet := d.notation == gridRole && strings.TrimLeft(form, ",") == "9" && strings.Contains(text, ",,")
	if isRowOfSheet && first != numBoards {
		form, like = "9", same
	}
	if hasNoSolution := (s.size == 2 || s.size == 3) && s.size != d.n; like == unlike || hasNoSolution {
		return false
	}
	last, _ := leadingNumber(text[len(strings.TrimRight(text, digits)):])
	isFigures := form[0] == '9' && (form == "9" || like != garbled && form != d.ownForm())
	switch {
	case isFigures && max(first, last) > d.n:
		return false
	case s.isCut:
		return text != strconv.Itoa(numBoards)
	case isFigures && first == d.n, !strings.ContainsAny(form, "09[({|"):
		return false
	case only(form, "09") && like == start:
		return length > 1 && len(form) == len(d.ownForm())-1
	}
	return true
}

func (d *draft) damagedError(line int, text string) *Problem {
	return Problemf(line, "%s is written like the board on line %d, but is cut off or damaged; correct it or, "+ifNoBoard, quote(text), d.Line)
}

// checkSkipped returns an error if a line that was skipped before another is like the latest board or the next, which may be nil.
func (p *parser) checkSkipped(before int, next *draft) error {
	for ; len(p.skipped) > 0 && p.skipped[0].number < before; p.skipped = p.skipped[1:] {
		s := p.skipped[0]
		if p.sample.has(s.line) {
			continue
		}
		for _, d := range [...]*draft{p.sample, next} {
			if d != nil && d.isDamaged(s, p.numBoards) {
				return d.damagedError(s.number, s.text)
			}
		}
	}
	return nil
}

// has reports whether a board, which may be nil, has proved to have a line that was skipped. A grid has none between its rows.
func (d *draft) has(l line) bool {
	if d == nil {
		return false
	}
	isBetweenRows := d.notation == gridRole && d.Line < l.number && l.number < d.lastLine
	return l.number <= d.lastLine && !isBetweenRows
}

// checkAlike returns an error if the lines before a board are damaged ones. So is the smaller of it and the
// board above, if that is a single square or lacks one row, although it is written as if it had them all.
func (p *parser) checkAlike(d *draft) error {
	if p.sample != nil && p.sample.n != d.n && !p.isResized {
		small, large := d, p.sample
		if small.n > large.n {
			small, large = large, small
		}
		like := large.likenessOf(small.text)
		lacksRow := small.n == large.n-1 && like >= same && strings.Contains(large.ownForm(), "9") && small.bracket == ""
		isScrap := small.n == 1 && (small == d || small.notation == gridRole && large.notation != gridRole)
		if lacksRow || isScrap && like == start {
			return large.damagedError(small.Line, small.text).Or("begin each board with its size")
		}
	}
	return p.checkSkipped(d.Line, d)
}

// pass notes that a line is skipped, unless a board proves to have it.
func (c *cutter) pass(l line) {
	if c.keepsFigures {
		return
	}
	i := len(c.skipped)
	for i > 0 && c.skipped[i-1].number > l.number { // the cutter is ahead of the parser
		i--
	}
	c.skipped = slices.Insert(c.skipped, i, skipped{l, c.size})
}

// nextLine returns the next line of the text. Only so many skipped lines wait for a board below them.
func (p *parser) nextLine() (line, error) {
	mostWaiting := 1<<10 + 8*len(p.doubts)
	if len(p.skipped) > mostWaiting {
		if err := p.checkSkipped(p.skipped[len(p.skipped)-mostWaiting].number, nil); err != nil {
			return line{}, err
		}
	}
	return p.lines.next()
}
