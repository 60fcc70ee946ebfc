package reader

import (
	"strconv"
	"strings"
)

// A lexer turns lines into items. A line is data, or words, or labels that each
// have some data after them.
type lexer struct {
	marks *marks
	emit  func(*item) error
	item  item // the latest, kept here so that it needn't be allocated

	number   int // of the line
	brackets brackets
}

// beginsSyntax has all that can make a line more than one row of data.
var beginsSyntax = newCharSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPRSTUVWXYZ%$#`/:=)")

var nonBits = newCharSet("23456789")

func (l *lexer) take(ln line) error {
	l.number = ln.number
	text := ln.text
	if l.asPlainNumber(ln) {
		return l.emit(&l.item)
	}
	if strings.TrimSpace(text) == "" && !strings.Contains(text, "\t") {
		return l.send(item{kind: blankItem})
	}
	if index, ok := strings.CutPrefix(text, "[["); ok { // R numbers the lists of a list
		if _, rest, ok := cutNumber(index); ok && rest == "]]" {
			return l.send(item{kind: figureItem, line: line{text: strings.TrimSuffix(index, rest)}, label: label{role: queensRole}})
		}
	}
	if !beginsSyntax.hasAny(text) && !strings.ContainsFunc(text, func(r rune) bool { return r >= 128 }) && !isNumbered(text) {
		return l.takeData(text)
	}
	text = l.withoutComment(text)
	trimmed := strings.TrimSpace(text)
	switch first, rest := separatesData.cut(trimmed); {
	case trimmed == "":
		return nil
	case first == "v" && l.marks.weigh(rest).numbers > 0 && strings.Contains(rest, " -"):
		return ln.errorf("this is a SAT solver's model, whose variables may stand for any squares; write the queens as pairs or as a grid")
	case strings.HasPrefix(trimmed, "#("): // a vector in Lisp
		return l.takeData(trimmed[1:])
	case isHeader(trimmed):
		return l.takeData(text)
	case isNumbered(trimmed):
		end := strings.IndexAny(trimmed, ".:)") + 1
		if err := l.send(item{kind: labelItem, line: line{text: trimmed[:end]}}); err != nil {
			return err
		}
		text = trimmed[end:]
	}
	return l.takeWords(text)
}

// asPlainNumber sets l.item if a line is one number that can only be a column or a size.
// Huge lists are made of such lines, and the general way comes to the same more slowly.
func (l *lexer) asPlainNumber(ln line) bool {
	b, opener := &l.brackets, byte(0)
	if b.depth == 1 {
		ln.text, opener = strings.TrimSuffix(strings.TrimLeft(ln.text, " "), ","), b.opener
	}
	value, ok := number(ln.text)
	if !ok || b.depth > 1 || ln.text[0] == '0' || !nonBits.hasAny(ln.text) || b.row.Len() > 0 {
		return false
	}
	l.item = item{line: ln, kind: numbersRow, opener: opener, depth: b.depth, dip: b.dip}
	l.item.tally.note(value)
	b.dip = b.depth
	return true
}

// isNumbered reports whether s is a list with its number before it, as in "1. [1 3 0 2]".
func isNumbered(s string) bool {
	_, rest, ok := cutNumber(strings.TrimLeft(s, " \t#"))
	if !ok || rest == "" || !only(rest[:1], ".:)") {
		return false
	}
	list := strings.TrimLeft(rest[1:], " \t")
	return strings.HasPrefix(list, "[") || rest[0] != '.' && only(list, "0123456789 ,") && len(strings.Fields(list)) > 2
}

// withoutComment removes a comment that follows //, % or $, or # and a space.
func (l *lexer) withoutComment(text string) string {
	for _, sign := range []string{"//", "%", "$", "```"} {
		code, comment, _ := strings.Cut(text, sign)
		if isShading := sign == "//" && strings.Contains(code, "|") && strings.Contains(comment, "|"); !isShading && !l.marks.isCustom(rune(sign[0])) {
			text = code
		}
	}
	i := strings.LastIndex(text, "# ")
	if i < 0 || strings.Contains(text[i:], "[") {
		return text
	}
	p := l.marks.nextPhrase(text, i)
	if p.kind == noPhrase {
		return text
	}
	for ; p.kind != noPhrase && strings.TrimSpace(text[:i]) == ""; p = l.marks.nextPhrase(text, p.end) {
		if p.kind == sizePhrase { // a heading in Markdown, or a comment that gives the size
			return text
		}
	}
	return text[:i]
}

// takeWords takes a line that may have phrases. What lies between them is data if a
// label leads up to it, or if it can't be anything else. The rest is a title.
func (l *lexer) takeWords(text string) error {
	var words wordRun
	for at := 0; ; {
		next := l.marks.nextPhrase(text, at)
		between := text[at:next.start]
		if at == 0 && next.kind == noPhrase {
			return l.takeData(text)
		}
		if err := l.takeBetween(&words, between, at == 0, next.kind); err != nil {
			return err
		}
		at = next.end
		var err error
		switch next.kind {
		case noPhrase:
			return l.sendTitle(&words)
		case wordPhrase:
			words.text += text[next.start:next.end]
			words.count++
			words.isAfterSize = false
		case sizePhrase:
			words.isAfterSize = true
			words.text += " "
			err = l.send(item{kind: sizeItem, value: next.numbers[0]})
		case pairPhrase:
			words = wordRun{isAfterData: true}
			err = l.sendRow(strconv.Itoa(next.numbers[0])+"="+strconv.Itoa(next.numbers[1]), 0)
		}
		if err != nil {
			return err
		}
	}
}

// A wordRun is the words of a line since its start, or since its last data.
type wordRun struct {
	text        string // without sizes
	count       int
	numSquares  int  // of a chessboard
	hasFigure   bool // there are digits or squares among the words
	mayHoldData bool
	isAfterSize bool // the last phrase is a size
	isAfterData bool
}

// takeBetween takes the text between two phrases, or between one and an end of the line.
func (l *lexer) takeBetween(words *wordRun, between string, isFirst bool, next phraseKind) error {
	end := labelEnd(between)
	switch {
	case isFirst:
		end = 0
	case words.isAfterSize:
		end = len(between) - len(strings.TrimLeft(between, " \t,;:.\"')"))
	}
	w := l.marks.weigh(between[max(end, 0):])
	if next != noPhrase && end > 0 { // the label may have squares of its own
		w.squares = l.marks.weigh(between).squares
	}
	if next != noPhrase && !w.isData() && !w.mayBeData() && !strings.Contains(between, "[]") { // the words go on
		return l.passOver(words, between, w)
	}
	label := readLabel(words.text)
	if end < 0 && (w.isFEN || w.squares > 0 && label.role != noRole && label.role != unknownRole) {
		end = 0 // as in "Queens on b4 d5"
	}
	head, data := between[:max(end, 0)], between[max(end, 0):]
	inHead := l.marks.weigh(head).squares
	words.mayHoldData = words.mayHoldData || inHead > 0
	isStatistic := label.isStatistic && !label.namesBoard && !w.hasBracket && w.squares+w.marks == 0
	isNamed := label.role != noRole && label.role != unknownRole
	opensLine := isFirst && w.hasBracket
	isAside := next != noPhrase && !w.isData() && !isNamed && !opensLine
	hasOneStrayWord := words.count == 1 && w.numbers > 0 && w.numbers+w.marks >= 3 // as in "NaN,1,0,0"
	followsSize := words.isAfterSize && words.count == 0 && w.numbers > 0
	switch {
	case inHead > 1, end < 0 && (w.isData() && !isStatistic || hasOneStrayWord) && !isHeader(between):
		return l.strayData(between)
	case end < 0, isStatistic && !isFigure(data), isAside:
		return l.passOver(words, between, w)
	case isFigure(data) && !isFirst && !followsSize && !w.isFEN:
		return l.takeFigure(words, label, between, data)
	}
	if next == wordPhrase && w.numbers > 0 && strings.Count(data, "[") > strings.Count(data, "]") {
		return l.strayData(data)
	}
	if words.count > 0 {
		if err := l.send(item{kind: labelItem, line: line{text: words.text}, label: label, mayHoldData: words.mayHoldData}); err != nil {
			return err
		}
	}
	*words = wordRun{isAfterData: true}
	if next != noPhrase { // a bracket or a quote may belong to the words that follow
		if aside := strings.LastIndexByte(data, '('); aside > strings.LastIndexByte(data, ')') {
			data, words.isAfterData = data[:aside], false
		}
		data = strings.TrimRight(data, " \t{")
		if strings.Count(data, `"`)%2 == 1 {
			data = strings.TrimSuffix(data, `"`)
		}
	}
	return l.takeData(data)
}

// passOver adds to a run of words what lies between two of them.
func (l *lexer) passOver(words *wordRun, between string, w weight) error {
	const longestTitle = 200 // of which no more is kept, so that time stays linear
	words.text = words.text[max(len(words.text)-longestTitle, 0):] + between
	words.hasFigure = words.hasFigure || strings.ContainsFunc(between, isDigit)
	words.mayHoldData = words.mayHoldData || w.mayBeData()
	words.numSquares += l.marks.weigh(between).chessSquares
	if words.numSquares > 1 && !isHeader(between) {
		return l.strayData(words.text)
	}
	l.brackets.passOver(between)
	return nil
}

// takeFigure takes a label that has one number after it, or nothing.
func (l *lexer) takeFigure(words *wordRun, label label, between, figure string) error {
	digits := strings.Trim(figure, " \t,;.\"'")
	value, isNumber := number(digits)
	switch {
	case isNumber && label.isNumDiags:
		*words = wordRun{}
		return l.send(item{kind: numDiagsItem, value: value})
	case isNumber && len(digits) >= 4 && !label.isStatistic && !strings.Contains(strings.ToLower(words.text), "found"):
		*words = wordRun{}
		return l.send(item{kind: figureItem, line: line{text: digits}, label: label})
	}
	return l.passOver(words, between, weight{})
}

func (l *lexer) strayData(data string) error {
	return line{number: l.number}.errorf("%s stands among other words; give the board's data alone, or after a label and a colon", quote(data))
}

// sendTitle sends the words that end a line.
func (l *lexer) sendTitle(words *wordRun) error {
	switch {
	case words.count == 0 && !words.hasFigure:
		return nil
	case words.isAfterData && (!words.hasFigure || words.mayHoldData) && !strings.ContainsAny(words.text, ":="):
		return line{number: l.number}.errorf("%s follows the board's data; remove it, or make it a comment after //", quote(words.text))
	}
	it := item{kind: titleItem, line: line{text: words.text}, label: readLabel(words.text), hasFigure: words.hasFigure, mayHoldData: words.mayHoldData}
	// A title has a role only if it is sure to be meant as a label.
	const mostWords = 2
	isLabel := strings.HasSuffix(strings.TrimSpace(words.text), ":") && it.label.numWords <= mostWords
	isLegend := strings.Contains(words.text, "=")
	if it.label.role == unknownRole && (!it.label.isWary || isLegend) && !isLabel {
		it.label.role = noRole
	}
	return l.send(it)
}

func (l *lexer) send(it item) error {
	l.item = it
	l.item.number = l.number
	return l.emit(&l.item)
}
