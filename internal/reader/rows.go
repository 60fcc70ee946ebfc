package reader

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// brackets follows the brackets of a text from line to line.
type brackets struct {
	depth   int
	dip     int             // the least depth since the last row
	opener  byte            // of the latest bracket
	row     strings.Builder // the row so far
	rowLine int             // where it began
}

func (b *brackets) close() {
	b.depth = max(b.depth-1, 0) // its opening may have gone with a label
	b.dip = min(b.dip, b.depth)
}

// passOver notes the brackets that a title closes.
func (b *brackets) passOver(text string) {
	for range strings.Count(text, "}") + strings.Count(text, "]") - strings.Count(text, "{") - strings.Count(text, "[") {
		b.close()
	}
}

var structuresRows = newCharSet("[](){}\"'")

// takeData sends the rows of a line's data. A row is a line, an innermost bracket or
// a string of several squares, whichever the text uses.
func (l *lexer) takeData(text string) error {
	b := &l.brackets
	if b.depth == 0 && !structuresRows.hasAny(text) {
		return l.sendRow(text, 0)
	}
	if closer := strings.IndexAny(text, ")]}"); b.depth == 0 && !strings.ContainsAny(text, "[({\"'") && !only(text[closer:], ")]} \t,;.") {
		return l.sendRow(text, 0) // the bracket ends the label of a row, as in "1) . Q", or is a fault
	}
	if row, ok := asPlainRow(text); ok {
		return l.sendRow(row, 0)
	}
	if t := strings.TrimRight(text, " \t"); strings.HasSuffix(t, "].") || strings.HasSuffix(t, ").") {
		text = t[:len(t)-1] // the end of a term in Prolog
	}
	isPlainLine := b.depth == 0
	for text != "" {
		end := 0
		for end < len(text) && !structuresRows[text[end]] && text[end] != ';' {
			end++
		}
		l.addToRow(text[:end])
		if end == len(text) {
			break
		}
		sign, before := text[end], text[:end]
		text = text[end+1:]
		var err error
		switch sign {
		case '[', '(', '{':
			err = l.endRow()
			b.depth++
			b.opener, isPlainLine = sign, false
			if sign == '[' && strings.HasPrefix(strings.TrimLeft(text, " "), "]") || sign == '(' && strings.HasPrefix(text, ")") {
				err = cmp.Or(err, l.sendRow("", sign)) // an empty list
			}
		case ']', ')', '}':
			err = l.endRow()
			b.close()
		case ';':
			if b.depth == 1 && strings.ContainsAny(strings.TrimSpace(before), " ,") { // MATLAB's ends a row of several squares
				err = l.endRow()
				b.dip = 0
			} else {
				l.addToRow(";")
			}
		default:
			inner, after, isClosed := strings.Cut(text, string(sign))
			if !isClosed || strings.HasPrefix(text, "(") { // Lisp's quote
				continue
			}
			text = after
			switch {
			case isRowOfSquares(inner):
				isPlainLine = false
				err = l.sendString(inner)
			case only(inner, " ") && b.depth > 0:
				l.addToRow(".")
			default:
				l.addToRow(inner)
			}
		}
		if err != nil {
			return err
		}
	}
	switch {
	case isPlainLine && strings.TrimSpace(b.row.String()) != "":
		defer b.row.Reset()
		return l.sendRow(b.row.String(), 0)
	case b.depth <= 1:
		return l.endRow()
	}
	l.addToRow(" ") // programs wrap the long rows of a matrix
	return nil
}

// asPlainRow returns a row whose brackets are not those of a list: boxes as in
// [ ][Q][ ], and the indices that R prints.
func asPlainRow(text string) (row string, ok bool) {
	if inner, ok := strings.CutPrefix(strings.TrimLeft(text, " "), "["); ok {
		_, rest, isIndex := cutNumber(inner)
		if after, ok := strings.CutPrefix(rest, ",]"); ok && isIndex && strings.TrimSpace(after) != "" {
			return after, true
		}
		if after, ok := strings.CutPrefix(rest, "] "); ok && isIndex && strings.ContainsFunc(after, isDigit) && !structuresRows.hasAny(after) {
			return inner[:len(inner)-len(rest)] + indexSign + after, true
		}
		if strings.HasPrefix(inner, ",1]") {
			return "=", true // a matrix's labels say no more than a rule does
		}
	}
	if !strings.Contains(text, "][") {
		return "", false
	}
	for box := range strings.SplitSeq(text, "][") {
		box, _, _ = strings.Cut(box[strings.IndexByte(box, '[')+1:], "]")
		if utf8.RuneCountInString(strings.TrimSpace(box)) > 1 {
			return "", false
		}
	}
	return strings.NewReplacer("][", "|", "[", "|", "]", "|").Replace(text), true
}

// indexSign parts R's index from the numbers of its row. No text has it.
const indexSign = "\x00"

// isRowOfSquares reports whether a string holds more than one square or number.
func isRowOfSquares(s string) bool {
	const widestCell = 3 // as in " Q "
	if _, ok := number(s); ok {
		return isPackedRow(s)
	}
	_, isLiteral := literal(s)
	return !isLiteral && (utf8.RuneCountInString(strings.TrimSpace(s)) > 1 || utf8.RuneCountInString(s) > widestCell)
}

func (l *lexer) addToRow(text string) {
	if b := &l.brackets; b.row.Len() > 0 || strings.TrimLeft(text, " ") != "" {
		if b.row.Len() == 0 {
			b.rowLine = l.number
		}
		b.row.WriteString(text)
	}
}

// endRow sends the row so far, unless it has only what stands between rows.
func (l *lexer) endRow() error {
	b := &l.brackets
	text := b.row.String()
	b.row.Reset()
	if only(text, " \t,;") {
		return nil
	}
	opener := b.opener
	if b.depth == 0 {
		opener = 0
	}
	now := l.number
	l.number = b.rowLine
	err := l.sendRow(text, opener)
	l.number = now
	return err
}

// sendString sends a string as a row. Its quotes count as brackets.
func (l *lexer) sendString(text string) error {
	if err := l.endRow(); err != nil {
		return err
	}
	l.brackets.depth++
	defer l.brackets.close()
	return l.sendRow(text, '"')
}

func (l *lexer) sendRow(text string, opener byte) error {
	b := &l.brackets
	l.item = item{line: line{l.number, text}, opener: opener, depth: b.depth, dip: b.dip}
	b.dip = b.depth
	l.item.classify(l.marks)
	return l.emit(&l.item)
}

func (l *lexer) finish() error {
	if l.brackets.depth > 0 {
		return line{number: l.number}.errorf("a bracket is never closed, so the text may be cut short; give the whole board")
	}
	return nil
}
