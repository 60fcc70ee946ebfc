package reader

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-nqueen/nqueen/internal/fault"
)

// A meaning is what a mark in a grid stands for.
type meaning uint8

const (
	unknown meaning = iota
	queen
	empty
	blocked
	// The others depend on the rest of the grid; legend.go decides them.
	cross // x
	hash  // #
	star  // *
	dark  // ■
	numMeanings
)

const (
	// blank is the mark of a cell that holds nothing.
	blank = ' '
	// shaded is the mark of a cell that is filled with #, which is no blocked square.
	shaded = '▓'
)

// marks knows the marks of a grid: those that the settings give, and the usual ones.
type marks struct{ custom map[rune]meaning }

func newMarks(s Settings) (*marks, error) {
	m := &marks{custom: map[rune]meaning{}}
	for i, list := range []string{s.Queen, s.Empty, s.Blocked} {
		means, setting := queen+meaning(i), []string{"Queen", "Empty", "Blocked"}[i]
		for _, mark := range plainText(list) {
			switch {
			case unicode.IsSpace(mark) && means == empty:
			case !unicode.IsGraphic(mark) || strings.ContainsRune(" ,;|[](){}\"'", mark):
				return nil, fault.Prefix(fmt.Errorf("the setting Parser.%s has %q, which parts squares and can't mark one", setting, mark))
			case m.custom[mark] != unknown && m.custom[mark] != means:
				return nil, fault.Prefix(fmt.Errorf("the setting Parser.%s has %q, which is given another meaning too", setting, mark))
			default:
				m.custom[mark] = means
			}
		}
	}
	return m, nil
}

func (m *marks) isCustom(mark rune) bool { return len(m.custom) > 0 && m.custom[mark] != unknown }

func (m *marks) meaning(mark rune) meaning {
	if m.isCustom(mark) {
		return m.custom[mark]
	}
	switch mark {
	case 'Q', 'q', '♛', '♕', '👑', '1':
		return queen
	case blank, '.', '_', '-', '+', '0', '·', '•', '∙', '・', '□', '◻', '⬜', '░':
		return empty
	case '×':
		return blocked
	case 'x', 'X':
		return cross
	case '#':
		return hash
	case '*', 'o', 'O':
		return star
	case '■', '◼', '⬛', '▒', '▓', '█', '/':
		return dark
	}
	return unknown
}

// areMarks reports whether a word is nothing but marks.
func (m *marks) areMarks(word string) bool {
	return !strings.ContainsFunc(word, func(mark rune) bool { return m.meaning(mark) == unknown })
}

// literal returns the mark for a value as a program prints it.
func literal(word string) (mark rune, ok bool) {
	if value, ok := decimal(word); ok && value <= 1 {
		return '0' + rune(value), true
	}
	if len(word) >= 3 && isAny(word, "false", "null", "none", "nil") || word == "NA" {
		return '0', true
	}
	return '1', isAny(word, "true")
}

// markOf returns the mark in a cell, if it has at most one. A wide cell may be filled
// with shading, around its mark or in place of one.
func (m *marks) markOf(cell string) (mark rune, ok bool) {
	cell = strings.TrimSpace(cell)
	mark, size := utf8.DecodeRuneInString(cell)
	if size == len(cell) && cell != "" {
		return mark, true
	}
	if mark, ok := literal(cell); ok {
		return mark, true
	}
	if cell == "" || only(cell, "_") {
		return blank, true
	}
	const widestCell = 5
	inner := strings.Trim(cell, string(mark)+" ")
	if !strings.ContainsRune("#/░▒▓█", mark) || utf8.RuneCountInString(cell) > widestCell {
		return 0, false
	}
	if inner == "" {
		if mark == '#' && !m.isCustom(mark) {
			mark = shaded
		}
		return mark, !strings.Contains(cell, " ")
	}
	piece, size := utf8.DecodeRuneInString(inner)
	return piece, size == len(inner) && m.meaning(piece) == queen && strings.HasSuffix(cell, string(mark))
}

// findDelimiter returns the character that stands between all the squares of some
// rows, or 0 if there is none but spaces.
func (m *marks) findDelimiter(rows ...line) rune {
	for _, d := range "|;,\t" {
		isFound, cuts := false, true
		for i := 0; i < len(rows) && cuts; i++ {
			isFound = isFound || strings.ContainsRune(rows[i].text, d)
			if !isFound && i == len(rows)-1 {
				break
			}
			for cell := range strings.SplitSeq(rows[i].text, string(d)) {
				_, cuts = m.markOf(cell)
				if !cuts {
					break
				}
			}
		}
		// Bars around a row of several marks are a border, even if they look like shading.
		if isFound && cuts && (d != '|' || strings.Count(rows[0].text, "|") != 2 || len(rows) > 1 && len(m.appendMarks(nil, rows[0].text, 0)) <= 1) {
			return d
		}
	}
	return 0
}

// separatesMarks includes the signs with which a drawing points at a square.
var separatesMarks = newCharSet(" \t|;,!<")

// appendMarks appends the marks of a row.
func (m *marks) appendMarks(list []rune, text string, delimiter rune) []rune {
	if delimiter == '|' { // the outer ones are the border
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	if delimiter != 0 {
		for cell := range strings.SplitSeq(text, string(delimiter)) {
			mark, _ := m.markOf(cell)
			list = append(list, mark)
		}
		return list
	}
	separates := func(r rune) bool { return separatesMarks.has(r) && !m.isCustom(r) }
	hasSeveral := strings.ContainsFunc(strings.TrimFunc(text, separates), separates)
	for word := range strings.FieldsFuncSeq(text, separates) {
		if len(word) > 1 && (hasSeveral || isLetter(rune(word[0]))) {
			if mark, ok := literal(word); ok {
				list = append(list, mark)
				continue
			}
		}
		for _, mark := range word {
			list = append(list, mark)
		}
	}
	return list
}

// width returns how many squares a row has. It leaves out the labels that it can tell
// from marks, so it may be too great by one or two.
func (m *marks) width(it *item) int {
	text := it.text
	if it.isHeader && !it.isBits {
		if labels := strings.FieldsFunc(text, separatesLabels.has); len(labels) > 1 {
			return len(labels)
		}
		return len(strings.TrimFunc(text, separatesLabels.has))
	}
	if it.opener == '"' && strings.HasPrefix(text+" ", " ") || it.opener == '"' && strings.HasSuffix(text, "  ") {
		return utf8.RuneCountInString(text)
	}
	isLabel := func(label, rest string) bool {
		return label != "" && rest != "" && (!m.areMarks(label) || it.kind == marksRow && isDigit(rune(label[0])) && !strings.ContainsAny(rest, "01") && strings.ContainsAny(rest, "Qq♛♕"))
	}
	if label, rest := cutLeftLabel(text); isLabel(label, rest) {
		text = rest
	}
	if label, rest := cutRightLabel(text); isLabel(label, rest) {
		text = rest
	}
	var buffer [64]rune
	return len(m.appendMarks(buffer[:0], text, m.findDelimiter(line{text: text})))
}
