package reader

import (
	"slices"
	"strings"
	"unicode"
)

// A lexer cuts lines into tokens. It finds their punctuation, and field.go names what lies between.
type lexer struct {
	marks *markSet

	tokens    []token
	kinds     uint16 // the set of those of the line's tokens
	gap              // since the latest token
	blankAt   string // the delimiters that would now end a blank cell
	isGarbled bool   // the line has bytes that are not UTF-8, outside its words
}

// bracketedCells are those of a row such as [ ][Q][ ][ ].
var bracketedCells = pattern{expr: `(^|[\s:])([\[(] *(\d*|[^\[\]()]) *[\])] ?){2,}`}

// lex returns the tokens of a line.
func (x *lexer) lex(text string) []token {
	text = strings.TrimSuffix(strings.TrimPrefix(text, "/*"), "*/")
	x.makeRoom(text)
	x.kinds, x.after, x.blankAt = 0, space, ",;\t"
	if hasAdjacentBrackets(text) {
		bars := strings.NewReplacer("] [", "|", "][", "|", ") (", "|", ")(", "|", "[", "|", "]", "|", "(", "|", ")", "|")
		text = bracketedCells.regexp().ReplaceAllStringFunc(text, bars.Replace)
	}
	x.scan(text)
	if x.after != space && x.after != bar {
		x.add(blank, "", 0)
	}
	return x.tokens[:len(x.tokens):len(x.tokens)]
}

func hasAdjacentBrackets(text string) bool {
	return slices.ContainsFunc([]string{"][", "] [", ")(", ") ("}, func(pair string) bool { return strings.Contains(text, pair) })
}

// makeRoom finds room for the tokens of a line. Short lines share it, to save allocations.
func (x *lexer) makeRoom(text string) {
	const shared = 512
	wanted := len(text) + 1
	if wanted > shared {
		wanted = max(strings.Count(text, " "), strings.Count(text, ","), strings.Count(text, "\t")) + shared
	}
	x.tokens = x.tokens[len(x.tokens):]
	if cap(x.tokens) < wanted {
		x.tokens = make([]token, 0, max(wanted, shared))
	}
}

func (x *lexer) add(k kind, text string, value int) {
	x.tokens = append(x.tokens, token{text, int32(value), k, x.gap})
	x.kinds |= 1 << k
	x.gap, x.blankAt = gap{}, ""
}

// has reports whether the line has a token of a kind.
func (x *lexer) has(k kind) bool { return x.kinds&(1<<k) != 0 }

func (x *lexer) scan(text string) {
	for text != "" {
		length := 1
		switch text[0] {
		case ' ':
			x.isSpaced = true
		case ',':
			x.delimit(comma, ",")
		case '\t':
			x.delimit(tab, "\t")
		case ';':
			x.delimit(semicolon, ";")
		case '|':
			x.delimit(bar, "|")
			length = len(text) - len(strings.TrimLeft(text, "|")) // two boxes side by side have two
		case '[', '(', '{':
			x.add(opener, text[:1], 0)
		case ']', ')', '}':
			x.add(closer, text[:1], 0)
		case ':', '=':
			length = len(text) - len(strings.TrimLeft(text, ":=>"))
			x.add(joint, text[:length], 0)
		case '"', '\'', '`':
			length = x.scanString(text)
		default:
			length = x.scanField(text)
		}
		text = text[length:]
	}
}

func (x *lexer) delimit(d delimiter, text string) {
	if strings.Contains(x.blankAt, text) {
		x.add(blank, "", 0)
	}
	x.after, x.blankAt = max(x.after, d), text
}

// scanString scans the string with which a text begins, and returns its length.
func (x *lexer) scanString(text string) int {
	content, _, isClosed := strings.Cut(text[1:], text[:1])
	isSpaceOrQueen := func(r rune) bool { return r == ' ' || x.marks.isQueen(r) }
	switch {
	case !isClosed:
		return 1
	case content == "":
		x.add(marks, " ", 0)
	case strings.TrimFunc(content, isSpaceOrQueen) == "": // each space is an empty square
		x.add(marks, content, 0)
	case strings.ContainsAny(strings.TrimSpace(content), " ,;|\t"):
		x.add(opener, text[:1], 0)
		x.scan(content)
		x.add(closer, text[:1], 0)
	default:
		x.scan(content)
	}
	return len(content) + 2
}

var (
	timeOfDay = pattern{expr: `^(\d+:\d\d|\d\d):\d\d([.,]\d+)?\b`}
	fenFields = pattern{expr: `^ +[wbWB] +\S+ +[-a-h1-8]+( +\d+ +\d+)?`} // those after the rows
)

// scanField scans what stands before the next punctuation, and returns its length.
func (x *lexer) scanField(text string) int {
	value, length := leadingNumber(text)
	if length > 0 && endsNumber(text[length:]) && !x.marks.areCustom(text[:length]) { // the usual case
		x.add(number, text[:length], value)
		return length
	}
	if strings.HasPrefix(text, "->") {
		x.add(joint, "->", 0)
		return len("->")
	}
	length = 1
	for length < len(text) && !endsField(text, length) {
		length++
	}
	field, rest := text[:length], text[length:]
	if strings.HasPrefix(rest, ":") {
		if time := timeOfDay.parts(text); time != nil {
			x.add(figure, time[0], 0)
			return len(time[0])
		}
	}
	if isName := strings.ContainsRune("([", firstRune(rest)) && only(field, "Qqx"); isName { // as in q(1,2)
		x.add(word, field, 0)
		return length
	}
	isWholeLine := rest == "" && len(x.tokens) == 0
	mayBePair := field == "2/2" && !isWholeLine
	if isFEN(field, rest) && !mayBePair {
		x.add(fen, field, 0)
		return length + len(fenFields.regexp().FindString(rest))
	}
	x.addField(field)
	return length
}

// endsNumber reports whether digits before some text are surely a number, and not the start of a time or a FEN.
func endsNumber(rest string) bool {
	if rest == "" || rest[0] == ',' || rest[0] == ']' {
		return true
	}
	return rest[0] == ' ' && !strings.HasPrefix(rest, " w")
}

// endsField reports whether a field ends before an index of a text.
func endsField(text string, i int) bool {
	switch text[i] {
	case ' ', ',', '\t', ';', '|', '[', '(', '{', ']', ')', '}', ':', '=', '"', '`':
		return true
	case '-':
		return strings.HasPrefix(text[i:], "->")
	case '<': // a tag, such as <br>
		return len(text) > i+2 && unicode.IsLetter(rune(text[i+2])) && strings.Contains(text[i:min(i+9, len(text))], ">")
	case '\'': // unless it is an apostrophe
		return i+1 == len(text) || !unicode.IsLetter(rune(text[i+1]))
	}
	return false
}
