package reader

import (
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// dropLabels removes the labels of a grid's columns, above and below, and those of
// its rows, on either side. It returns the way in which they name squares.
func (g *grid) dropLabels() (board.Naming, error) {
	// Labels such as 0 1 look like a row of a matrix, and are one if that makes it square.
	areLabels := func(l line) bool {
		n := len(g.lines)
		return n > 1 && isHeader(l.text) && (!only(l.text, "01 \t,;|") || len(strings.FieldsFunc(l.text, separatesLabels.has)) != n && n <= 4)
	}
	switch last := len(g.lines) - 1; {
	case last > 1 && areLabels(g.lines[0]) && areLabels(g.lines[last]):
		g.lines = g.lines[1:last]
	case areLabels(g.lines[0]):
		g.lines = g.lines[1:]
	case areLabels(g.lines[last]):
		g.lines = g.lines[:last]
	}
	naming := board.FromZero
	for _, cut := range []func(string) (string, string){cutLeftLabel, cutRightLabel} {
		values := g.rowLabels(cut)
		for i, value := range values {
			if step := values[min(1, len(values)-1)] - values[0]; i > 0 && (value-values[i-1] != step || step*step != 1) {
				return 0, g.lines[i].errorf("the row's label is out of sequence, or is an unknown mark; number the rows in order, use Q and dots, and part several boards with a blank line")
			}
			_, g.lines[i].text = cut(g.lines[i].text)
		}
		switch {
		case len(values) > 0 && values[0] == len(values) && g.hasLetters:
			naming = board.Algebraic
		case len(values) > 0 && values[0] == 1 && values[len(values)-1] == len(values):
			naming = board.FromOne
		}
	}
	return naming, nil
}

// rowLabels returns the values of the labels on one side of the rows, or nil if a
// row has none, or if they are all marks.
func (g *grid) rowLabels(cut func(string) (label, rest string)) []int {
	values, areMarks := make([]int, len(g.lines)), true
	for i, row := range g.lines {
		label, rest := cut(row.text)
		if label == "" || only(rest, " ") {
			return nil
		}
		var isNumber bool
		values[i], isNumber = number(label)
		if !isNumber {
			values[i] = fileIndex(label)
		}
		areMarks = areMarks && g.marks.areMarks(label)
		if areMarks && i == len(g.lines)-1 && len(g.lines) <= 2 && only(label, "01") {
			areMarks = len(g.row(row)) <= len(g.lines)
		}
	}
	if areMarks || len(values) == 1 && values[0] > 1 {
		return nil
	}
	return values
}

// cutLeftLabel removes a number or a letter from the start of a row, with the
// separator after it.
func cutLeftLabel(s string) (label, rest string) {
	s = strings.TrimLeft(s, "| ")
	rest = strings.TrimLeftFunc(s, isDigit)
	if len(rest) == len(s) && len(s) > 1 && isLetter(rune(s[0])) && separatesLabels[s[1]] {
		rest = s[1:]
	}
	label = s[:len(s)-len(rest)]
	if after := strings.TrimLeft(rest, " "); after != "" && only(after[:1], ",;\t:") {
		return label, after[1:]
	} else if strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ")") {
		return label, rest[1:]
	}
	return label, rest
}

// cutRightLabel removes a number from the end of a row.
func cutRightLabel(s string) (label, rest string) {
	s = strings.TrimRight(s, " ")
	rest = strings.TrimRightFunc(s, isDigit)
	return s[len(rest):], rest
}
