package notation

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// splitRows returns the rows of a grid, without brackets. A row is a line, an
// innermost bracket or a string of several squares, whichever the text uses.
func splitRows(lines []line) ([]line, error) {
	lines = slices.Clone(lines)
	depth, deepest, quoted := 0, 0, false
	for i, l := range lines {
		if strings.Contains(l.text, "][") && isBoxed(l.text) { // [ ][Q][ ]
			lines[i].text = strings.NewReplacer("][", "|", "[", "|", "]", "|").Replace(l.text)
			continue
		}
		for _, r := range l.text {
			switch r {
			case '[', '(', '{':
				depth++
				deepest = max(deepest, depth)
			case ']', ')', '}':
				depth = max(depth-1, 0) // its opening may have gone with a name
			case '"', '\'':
				quoted = true
			}
		}
	}
	if depth > 0 && !quoted || depth > 1 {
		return nil, lines[len(lines)-1].errorf("a bracket is never closed, so the text may be cut short; give the whole board")
	}
	if deepest == 0 && !quoted {
		return lines, nil
	}
	var rows []line
	var row strings.Builder
	start := 0 // the line on which row began
	semicolons, matlab := 0, false
	endRow := func() {
		if text := row.String(); !only(text, " \t,;") || deepest == 0 && strings.Contains(text, "\t") {
			rows = append(rows, line{start, text})
		}
		row.Reset()
	}
	for _, l := range lines {
		text, plainLine := l.text, deepest == 0
		if t := strings.TrimRight(text, " \t"); strings.HasSuffix(t, "].") || strings.HasSuffix(t, ").") {
			text = t[:len(t)-1]
		}
		for i := 0; i < len(text); i++ {
			if row.Len() == 0 {
				start = l.number
			}
			switch c := text[i]; c {
			case '[', '(', '{', ']', ')', '}':
				endRow()
			case '"', '\'':
				length := strings.IndexByte(text[i+1:], c)
				if length < 0 || strings.HasPrefix(text[i+1:], "(") { // Lisp's quote
					continue
				}
				inner := text[i+1 : i+1+length]
				i += length + 1
				if _, isNumber := number(inner); utf8.RuneCountInString(strings.TrimSpace(inner)) > 1 && (!isNumber || len(inner) > 2 && only(inner, "01")) {
					endRow()
					rows, plainLine = append(rows, line{l.number, inner}), false
				} else if only(inner, " ") && deepest > 0 {
					row.WriteByte('.')
				} else {
					row.WriteString(inner)
				}
			case ';':
				if semicolons++; semicolons == 1 { // MATLAB's end a row of several squares
					matlab = deepest == 1 && strings.ContainsAny(strings.TrimSpace(row.String()), " ,")
				}
				if matlab {
					endRow()
				} else {
					row.WriteByte(c)
				}
			default:
				row.WriteByte(c)
			}
		}
		switch {
		case plainLine:
			rows = append(rows, line{l.number, row.String()})
			row.Reset()
		case deepest <= 1:
			endRow()
		default:
			if row.Len() > 0 {
				row.WriteByte(' ')
			}
		}
	}
	endRow()
	return rows, nil
}

// isBoxed reports whether each bracket of s holds one square.
func isBoxed(s string) bool {
	for box := range strings.SplitSeq(s, "][") {
		if i := strings.IndexByte(box, '['); i >= 0 {
			box = box[i+1:]
		}
		box, _, _ = strings.Cut(box, "]")
		if utf8.RuneCountInString(strings.TrimSpace(box)) > 1 {
			return false
		}
	}
	return true
}

// isRule reports whether a line could be a border or a divider.
func isRule(s string) bool {
	return only(s, " \t-=+|_:*~#") && strings.ContainsAny(s, "-=+_*~#")
}

var separatesLabels = oneOf(" \t,;|\"'")

// isHeader reports whether a line labels columns: with letters from a, or with
// numbers from 0 or 1 that may share a prefix.
func isHeader(s string) bool {
	delimited := strings.ContainsAny(s, "\t,;|")
	if s = strings.TrimFunc(s, separatesLabels); len(s) > 2 && len(s) <= 26 {
		for _, run := range []string{"abcdefghijklmnopqrstuvwxyz", "0123456789", "123456789"} {
			if strings.HasPrefix(run, strings.ToLower(s)) {
				return true
			}
		}
	}
	count, first, prefix := 0, 0, ""
	for word := range strings.FieldsFuncSeq(s, separatesLabels) {
		digits := strings.TrimLeftFunc(word, isLetter)
		value, numbered := number(digits)
		if count == 0 {
			first, prefix = value, word[:len(word)-len(digits)]
		}
		if numbered && (first > 1 || value != first+count || word != prefix+digits) || !numbered && !strings.EqualFold(word, FileName(count)) {
			return false
		}
		count++
	}
	return count > 1 || count == 1 && !delimited // "1,,," is a row with its label
}

// withoutLabels removes the labels of columns, above and below, and those of
// rows, on either side.
func withoutLabels(rows []line) ([]line, error) {
	// Labels such as 0 1 look like a row of a matrix, and are one if that makes it square.
	isLabels := func(l line) bool {
		return len(rows) > 1 && isHeader(l.text) && (!only(l.text, "01 \t,;|") || countNumbers(l) != len(rows) && len(rows) <= 4)
	}
	if last := len(rows) - 1; last > 1 && isLabels(rows[0]) && isLabels(rows[last]) {
		rows = rows[1:last]
	} else if isLabels(rows[0]) {
		rows = rows[1:]
	} else if isLabels(rows[last]) {
		rows = rows[:last]
	}
	for _, cut := range []func(string) (string, string){cutLeftLabel, cutRightLabel} {
		values, marks := make([]int, len(rows)), true
		for i, row := range rows {
			label, rest := cut(row.text)
			value, numbered := number(label)
			if !numbered && label != "" {
				value = fileIndex(label)
			}
			if values[i] = value; label == "" || only(rest, " ") {
				marks = true
				break
			}
			marks = marks && only(label, "01QqXxOo")
			if marks && i == len(rows)-1 && len(rows) <= 2 && only(label, "01") {
				marks = len(cells(row.text, 0, nil)) <= len(rows)
			}
		}
		if marks {
			continue
		}
		for i, row := range rows {
			if step := values[min(1, len(rows)-1)] - values[0]; i > 0 && (values[i]-values[i-1] != step || step*step != 1) {
				if values[i] == values[0] && i > 1 {
					return nil, row.secondBoard()
				}
				return nil, row.errorf("the row's label is out of sequence, or is an unknown mark; number the rows in order, and use Q and dots")
			}
			_, rows[i].text = cut(row.text)
		}
	}
	return rows, nil
}

// cutLeftLabel removes a number or a letter from the start of a row, with the
// separator after it.
func cutLeftLabel(s string) (label, rest string) {
	s = strings.TrimLeft(s, " ")
	s = strings.TrimLeft(s, "| ")
	rest = strings.TrimLeftFunc(s, isDigit)
	if len(rest) == len(s) && len(s) > 1 && isLetter(rune(s[0])) && separatesLabels(rune(s[1])) {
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
