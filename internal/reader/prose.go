package reader

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A phrase is a piece of a line that is not plain data.
type phrase struct {
	start, end int
	kind       phraseKind
	numbers    [2]int
}

type phraseKind uint8

const (
	noPhrase   phraseKind = iota // the line has no more
	wordPhrase                   // a word, a date or a time
	sizePhrase                   // n = 8
	pairPhrase                   // Q_3 = 8
)

// nextPhrase returns the first phrase of s that starts at from or later.
func (m *marks) nextPhrase(s string, from int) phrase {
	for i := from; i < len(s); {
		r, width := utf8.DecodeRuneInString(s[i:])
		if !isDigit(r) && !unicode.IsLetter(r) {
			i += width
			continue
		}
		if (i == 0 || strings.IndexByte(" \t\"':=[", s[i-1]) >= 0) && isFEN(s[i:min(i+maxFENStart, len(s))], len(s)-i > maxFENStart) {
			break
		}
		p := phrase{start: i}
		var rest string
		if isDigit(r) {
			rest = p.cutDigits(s[i:])
		} else {
			rest = p.cutLetters(m, s[:i], s[i:])
		}
		if p.kind == sizePhrase && i > 0 && strings.IndexByte(" \t({[,;:#*\"'", s[i-1]) < 0 { // it is the end of a word
			p.kind = wordPhrase
		}
		i = len(s) - len(rest)
		if p.kind != noPhrase {
			p.end = i
			return p
		}
	}
	return phrase{start: len(s), end: len(s)}
}

// cutDigits removes a number from s, or a phrase that begins with one, whose kind it sets.
func (p *phrase) cutDigits(s string) (rest string) {
	n, rest, _ := cutNumber(s)
	for _, times := range []string{"x", "X", "×"} {
		if after, ok := strings.CutPrefix(strings.TrimLeft(rest, " "), times); ok {
			if m, after, _ := cutNumber(strings.TrimLeft(after, " ")); m == n && (n > 1 || n == 1 && after == "") {
				p.kind, p.numbers[0] = sizePhrase, n
				return after
			}
		}
	}
	if after, ok := cutWord(rest, "-queens"); ok {
		p.kind, p.numbers[0] = sizePhrase, n
		return after
	}
	for _, form := range []string{"0000-00-00", "0000/00/00", "00/00/0000", "00:00:00", "0:00:00"} {
		if hasForm(s, form) {
			p.kind = wordPhrase
			return s[len(form):]
		}
	}
	if strings.HasPrefix(rest, ".") { // the digits of a fraction begin no phrase
		_, rest, _ = cutNumber(rest[1:])
	}
	return rest
}

// hasForm reports whether s begins with a form, in which 0 stands for any digit,
// and doesn't go on in the same way.
func hasForm(s, form string) bool {
	for i := range len(form) {
		if i == len(s) || s[i] != form[i] && (form[i] != '0' || !isDigit(rune(s[i]))) {
			return false
		}
	}
	return len(s) == len(form) || !only(s[len(form):len(form)+1], "0123456789-/")
}

// cutLetters removes a word from s, or a phrase that begins with one. It sets the
// kind unless the word is data, such as the name of a square or a run of marks.
func (p *phrase) cutLetters(m *marks, before, s string) (rest string) {
	rest = strings.TrimLeftFunc(s, unicode.IsLetter)
	word := s[:len(s)-len(rest)]
	if n, after, ok := cutSize(word, rest); ok {
		p.kind, p.numbers[0] = sizePhrase, n
		return after
	}
	if row, col, after, ok := cutPair(word, rest); ok {
		p.kind, p.numbers = pairPhrase, [2]int{row, col}
		return after
	}
	_, _, isBeforeDigit := cutNumber(rest)
	_, isLiteral := literal(word)
	next := strings.TrimLeft(rest, " \t\"'")
	isName := strings.HasPrefix(next, "=") || strings.HasPrefix(next, ":") || strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "[")
	before = strings.TrimRight(before, " ")
	isUnit := word == "s" && before != "" && isDigit(rune(before[len(before)-1]))
	switch {
	case isName, isUnit:
		p.kind = wordPhrase
	case len(word) == 1, isLiteral, m.areMarks(word), isBeforeDigit && len(strings.TrimPrefix(word, "Q")) <= 3:
	default:
		p.kind = wordPhrase
	}
	return rest
}

// cutSize reads the rest of "n = 8", "size: 8" or "n be 8" after its first word.
func cutSize(word, s string) (n int, rest string, ok bool) {
	if !isAny(word, "n", "size") {
		return 0, s, false
	}
	value, _ := cutWord(strings.TrimLeft(s, " \t\"'=:,;"), "be")
	n, rest, ok = cutNumber(value)
	return n, rest, ok && (len(word) > 1 || len(value) < len(s)) // n5 is a square
}

// cutPair reads the rest of "Q_3 = 8", "q[3] = 8" or "row 3, col 8" after its first word.
func cutPair(word, s string) (row, col int, rest string, ok bool) {
	if !isAny(word, "q", "x", "queen", "queens", "row", "col", "cols", "column", "pos") {
		return 0, 0, s, false
	}
	row, rest, ok = cutNumber(strings.TrimLeft(s, " _[(\":="))
	value := strings.TrimLeft(rest, " ])")
	link := value[:len(value)-len(strings.TrimLeft(value, " :=->,\""))]
	value, isNamed := cutWord(value[len(link):], "col")
	if !isNamed {
		value, isNamed = cutWord(value, "column")
	}
	value = strings.TrimLeft(value, " \":=")
	col, rest, hasValue := cutNumber(value)
	digits := value[:len(value)-len(rest)]
	following := strings.TrimLeft(rest, " \t,;|")
	goesOn := !only(rest, ". ") && following != "" && only(following[:1], "0123456789.-_")
	isRowOfGrid := goesOn || isAny(word, "row") && !isNamed && isPackedRow(digits)
	isLinked := isNamed && isAny(word, "row") || !isNamed && strings.ContainsAny(link, ":=>") && !strings.ContainsAny(s[:1], "\":=")
	return row, col, rest, ok && hasValue && isLinked && !isRowOfGrid
}

// A weight is how much a piece of a line looks like data.
type weight struct {
	numbers, squares, marks, queens int
	chessSquares                    int // those of the squares that are on a chessboard, unlike i7 or M1
	hasBracket, isFEN               bool
}

var separatesData = newCharSet(" \t,;|[](){}\"'=")

func (m *marks) weigh(s string) (w weight) {
	w.hasBracket = strings.ContainsAny(s, "[({")
	w.isFEN = isFEN(s, false)
	for word, rest := separatesData.cut(s); word != ""; word, rest = separatesData.cut(rest) {
		word = strings.TrimRight(word, ":")
		_, isNumber := number(strings.TrimRight(word, "."))
		letters, rank, isSquare := cutSquare(strings.TrimRight(word, "."))
		switch {
		case isNumber:
			w.numbers++
		case isSquare && rank > 0 && len(strings.TrimPrefix(letters, "Q")) <= 2:
			w.squares++
			if rank <= chessSize && fileIndex(strings.TrimPrefix(letters, "Q")) < chessSize {
				w.chessSquares++
			}
		case m.areMarks(word) && !strings.ContainsFunc(word, isDigit):
			for _, mark := range word {
				w.marks++
				if m.meaning(mark) == queen {
					w.queens++
				}
			}
		}
	}
	return w
}

// isData reports whether the piece is surely more than a title's figures.
func (w weight) isData() bool {
	return w.numbers >= 4 || w.squares >= 2 || w.queens > 0 && w.marks >= 4 || w.isFEN
}

// mayBeData reports whether the piece could be one more square of a puzzle.
func (w weight) mayBeData() bool { return w.squares > 0 || w.hasBracket && w.numbers >= 2 }

// labelEnd returns where a label ends in the text that follows its last word, or −1
// if it has neither a sign nor a bracket to end at.
func labelEnd(s string) int {
	sign, bracket := strings.IndexAny(s, ":="), strings.IndexAny(s, "[({")
	isClosed := func() bool { return strings.ContainsAny(s[bracket:sign], "])") } // as in q[4] = …
	switch square := strings.IndexByte(s, '['); {
	case sign >= 0 && (bracket < 0 || sign < bracket || isClosed()):
		return sign + 1
	case square >= 0 && !strings.ContainsAny(s[:square], "])}"): // as in array1d(1..4, […])
		return square
	}
	return bracket
}

// isFigure reports whether s is at most one number, with whatever signs around it.
func isFigure(s string) bool {
	s = strings.Trim(s, " \t(),;\"'+*=#}")
	s = strings.TrimRight(s, "-]")
	if parts := strings.Split(s, ","); len(parts) > 1 && len(parts) < 4 && len(parts[len(parts)-1]) == 3 {
		s = strings.Join(parts, "") // thousands
	}
	return s == "" || s == "." || isDigit(rune(s[0])) && only(s, "0123456789.-/:eE+") && strings.Count(s, "/") <= 2 && strings.Count(s, "-") <= 2
}
