package reader

import (
	"slices"
	"strings"
	"unicode"
)

// This file has all the words that mean something, and the phrases that they begin.
// It also tells which letters, dashes and squares are only words.

func isOneOf(t token, words ...string) bool {
	return (t.kind == word || t.kind == letter) && slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(t.text, w) })
}

// A label is the words before some squares or pairs.
type label struct {
	numWords                int
	last                    string
	saysQueens, saysBlocked bool
	isHeading               bool // it is the line above
}

func (l *label) add(t token) {
	l.numWords++
	l.last = t.text
	l.saysQueens = l.saysQueens || isOneOf(t, "queen", "queens")
	l.saysBlocked = l.saysBlocked || isOneOf(t, "block", "blocked")
}

func (l label) isEmpty() bool { return l.numWords == 0 }

// isKnown reports whether the label says what its squares are. No word may qualify it, as in "not blocked".
func (l label) isKnown() bool { return l.numWords == 1 && (l.saysQueens || l.saysBlocked) }

// asTitle returns what is left of a label that may be only a title. One that speaks of blocked squares stays.
func (l label) asTitle() label {
	if l.isKnown() || l.saysBlocked {
		return l
	}
	return label{}
}

// followLabels notes a label such as "queens:" that has a word in place of its squares, or a garbled one among them.
func (c *cutter) followLabels(tokens []token) {
	isAmongSquares := false
	for i, t := range tokens {
		switch {
		case t.kind == word && at(tokens, i+1).kind == joint:
			c.openLabel, isAmongSquares = 0, false
			var l label
			if l.add(t); l.isKnown() && (at(tokens, i-1).kind != word || t.after != space) {
				c.openLabel = c.line.number
			}
		case t.kind == word:
			if c.openLabel > 0 || isAmongSquares && strings.ContainsAny(t.text, digits) {
				c.bareLabel = c.line.number
			}
			c.openLabel, isAmongSquares = 0, false
		case t.isEntry() && !isBlank(t), t.kind == closer:
			c.openLabel, isAmongSquares = 0, isSquare(t) && (isAmongSquares || c.openLabel > 0)
		}
	}
}

// valueAfter returns the number that follows the token at an index, with or without a joint, and
// the index after it. It returns 0 for that if there is no number.
func valueAfter(tokens []token, i int) (value token, next int) {
	if at(tokens, i+1).kind == joint {
		i++
	}
	value = at(tokens, i+1)
	if value.kind != number || value.value < 0 {
		return token{}, 0
	}
	return value, i + 2
}

// joinSizes makes one token of each "n = 8", "size: 8" and "8 x 8".
func joinSizes(tokens []token) []token {
	hasWords := slices.ContainsFunc(tokens, isWord)
	joined := tokens[:0]
	for i := 0; i < len(tokens); {
		t := tokens[i]
		value, next := valueAfter(tokens, i)
		if next == 0 || isNumber(t) {
			joined = append(joined, t)
			i++
			continue
		}
		isNamed := isOneOf(t, "size") || isOneOf(t, "n") && at(tokens, i+1).kind == joint
		isTimes := slices.Contains([]string{"x", "X", "×"}, t.text) && t.after == space && at(joined, len(joined)-1).text == value.text
		mayBeRow := value.value <= 1 && !hasWords // as 0 x 0 may
		switch {
		case isNamed:
			joined = append(joined, token{text: value.text, value: value.value, kind: size})
			i = next
		case isTimes && !mayBeRow:
			joined[len(joined)-1].kind = size
			i = next
		default:
			joined = append(joined, t)
			i++
		}
	}
	return joined
}

// An axis is a row or a column that words have given, as in "row 3".
type axis struct {
	isRow bool
	value token
	line  int
}

// inWords is the text of the brackets that joinAxes puts round a pair.
const inWords = "row and col"

var axisWord = pattern{expr: `(?i)^(\w+_)?((row)|col|column)$`}

// readHeader notes which number of a pair comes first, if a line says so as "col,row" does.
func (c *cutter) readHeader(tokens []token) {
	for i := 1; i < len(tokens); i++ {
		if next := at(tokens, i+1); !isWord(tokens[i-1]) || !isWord(tokens[i]) || isWord(next) || isNumber(next) {
			continue
		}
		first, second := axisWord.parts(tokens[i-1].text), axisWord.parts(tokens[i].text)
		if first != nil && second != nil && (first[3] == "") != (second[3] == "") {
			c.isColFirst = first[3] == ""
		}
	}
}

// joinAxes makes a pair in brackets of each row and column that words give, in either order.
// They may stand on two lines.
func (c *cutter) joinAxes(tokens []token) []token {
	var joined []token
	from, to := 0, 0 // the tokens of c.axis, if they are on this line
	for i := 0; i < len(tokens); i++ {
		value, next := valueAfter(tokens, i)
		var name []string
		if next > 0 && tokens[i].kind == word && at(tokens, next).kind != number {
			name = axisWord.parts(tokens[i].text)
		}
		if name == nil {
			joined = append(joined, tokens[i])
			continue
		}
		first, second := c.axis, axis{name[3] != "", value, c.line.number}
		if first.line == 0 || first.line < second.line-1 || first.isRow == second.isRow {
			c.axis = second
			from, to = len(joined), len(joined)+next-i
			joined = append(joined, tokens[i:next]...)
		} else {
			if second.isRow {
				first, second = second, first
			}
			if to == 0 { // the line above had the first, and so was no title
				c.above = min(c.above, outerBracket)
			}
			c.axis = axis{}
			joined = slices.Replace(joined, from, to, token{text: inWords, kind: opener}, first.value, second.value, token{kind: closer})
		}
		i = next - 1
	}
	return joined
}

// findWords makes words of the letters, dashes and squares that are no entries.
func (c *cutter) findWords(tokens []token) {
	findLooseLetters(tokens)
	makeWords(tokens, func(i int) bool {
		t, isBeforeWord := tokens[i], isWord(at(tokens, i+1))
		isRemark := isBeforeWord && (t.text == "//" || t.text == "#" && t.after == comma)
		return isRemark || t.isDash() && (isBeforeWord || isWord(at(tokens, i-1)))
	})
	if c.lexer.has(square) {
		findNames(tokens, c.size)
	}
}

// findLooseLetters makes words of the single letters that stand in no row.
func findLooseLetters(tokens []token) {
	for start := 0; start < len(tokens); {
		stop := start + 1
		for stop < len(tokens) && tokens[start].isEntry() && tokens[stop].isEntry() {
			stop++
		}
		if entries := tokens[start:stop]; !areAmongMarks(entries) {
			makeWords(entries, func(i int) bool { return entries[i].kind == letter })
		}
		start = stop
	}
}

// findNames makes words of names such as Board1 and x86, which look like squares far off the board. A
// name is one with a long file, or one that stands among words which have nothing to do with squares.
func findNames(tokens []token, size int) {
	const firstOfThreeLetters = 26 + 26*26
	n := max(size, usualSize)
	makeWords(tokens, func(i int) bool {
		return isSquare(tokens[i]) && parseSquare(tokens[i].text, size).col >= max(n, firstOfThreeLetters)
	})
	var words label
	for _, t := range tokens {
		if isSquare(t) && parseSquare(t.text, size).isWithin(n) {
			return
		}
		if isWord(t) {
			words.add(t)
		}
	}
	if words.isEmpty() || words.saysQueens || words.saysBlocked {
		return
	}
	makeWords(tokens, func(i int) bool {
		return isSquare(tokens[i]) && !isSquare(at(tokens, i-1)) && !isSquare(at(tokens, i+1))
	})
}

// areAmongMarks reports whether the letters among some entries are marks or labels of a grid.
func areAmongMarks(entries []token) bool {
	isSign := func(t token) bool {
		return t.text == "0" || isBlank(t) || t.kind == marks && !unicode.IsLetter(firstRune(t.text))
	}
	return entries[len(entries)-1].after == bar || count(entries, isSign) >= 2
}

func makeWords(tokens []token, test func(i int) bool) {
	for i := range tokens {
		if test(i) {
			tokens[i].kind = word
		}
	}
}
