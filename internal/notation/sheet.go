package notation

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A sheet is a text sorted into the board itself and what is said about it.
type sheet struct {
	lines  []line // of the board, without their names; lines of tabs alone are kept
	titles []line // those that have digits, and so might hold a part of the board
	size   size

	blocked   map[int]bool // the numbers of the lines whose name speaks of blocking
	blockedAt line         // the first of them
	breakAt   int          // the index in lines of the first to follow an inner title, or 0
	breaker   line         // that title
}

// A size is a stated number of rows.
type size struct {
	line
	n int
}

const unstated = -1

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for text := range strings.SplitSeq(text, "\n") {
			if number++; !yield(line{number, text}) {
				return
			}
		}
	}
}

func readSheet(text string) (*sheet, error) {
	s := &sheet{size: size{n: unstated}, blocked: map[int]bool{}}
	var title line     // the latest since the board began
	var figures []line // named numbers that could be lists of digits
	begun, blocking := false, false
	for l := range lines(text) {
		if l.isBlank() {
			if strings.Contains(l.text, "\t") {
				s.lines = append(s.lines, l)
			}
			continue
		}
		uncommented := withoutComment(l.text)
		said, body := splitLine(uncommented)
		if err := s.noteSize(line{l.number, said}); err != nil {
			return nil, err
		}
		if said != "" {
			blocking = mentions(said, "block", "forbid", "exclu")
		}
		if said != "" && isFigure(body) {
			digits := strings.TrimSpace(body)
			if len(digits) >= 4 && only(digits, "0123456789") && !mentions(said, "count", "total", "found", "number", "time", "solutions") {
				figures = append(figures, line{l.number, digits})
			}
			body = ""
		}
		if body == "" {
			if _, rest, _ := cutSize(uncommented); strings.ContainsFunc(rest, isDigit) {
				s.titles = append(s.titles, l)
			}
			if begun && said != "" {
				title = l
			} else if said != "" {
				s.lines = s.lines[:0] // they were only the title's surroundings
			}
			continue
		}
		if blocking {
			s.blocked[l.number] = true
			if said != "" && s.blockedAt.number == 0 {
				s.blockedAt = l
			}
		}
		bare := isRule(body) || only(body, " \t,;\"") // a divider, or a spreadsheet's empty row
		if bare && title.number > 0 {
			continue
		}
		if title.number > 0 && s.breakAt == 0 && !blocking {
			s.breakAt, s.breaker = len(s.lines), title
		}
		s.lines, begun, title = append(s.lines, line{l.number, body}), begun || !bare, line{}
	}
	if !begun && len(figures) > 0 { // as in "Solution: 15863724"
		s.lines = figures
	}
	s.takeBareSize()
	return s, nil
}

func mentions(s string, words ...string) bool {
	s = strings.ToLower(s)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

// withoutComment removes a comment that follows //, % or $, or # and a space.
func withoutComment(text string) string {
	for _, mark := range []string{"//", "%", "$", "```"} {
		text, _, _ = strings.Cut(text, mark)
	}
	if i := strings.LastIndex(text, "# "); i >= 0 && hasWord(text[i:]) && !strings.Contains(text[i:], "[") {
		if _, sized := findSize(text[i:]); !sized || strings.TrimSpace(text[:i]) != "" {
			return text[:i]
		}
	}
	return text
}

// splitLine separates what a line says from its part of the board. What it says
// is a title, a size, or a name such as "Solution 1:" or "q =".
func splitLine(text string) (said, body string) {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" {
		return "", ""
	}
	if strings.HasPrefix(trimmed, "#(") { // a vector in Lisp
		return "", trimmed[1:]
	}
	if isFEN(trimmed) || isHeader(trimmed) {
		return "", text
	}
	at := 0
	if _, rest, ok := cutSize(text); ok {
		at = len(text) - len(strings.TrimLeft(rest, " \t,;:.\"'"))
	}
	rest := text[at:]
	bracket := strings.IndexByte(rest, '[')
	if i := strings.IndexByte(rest, '='); bracket < i && strings.Count(rest[:i], "[") == 1 && strings.HasSuffix(strings.TrimSpace(rest[:i]), "]") && strings.ContainsFunc(rest[:bracket], isLetter) {
		at += i + 1 // as in q[4] = {…}
	} else if i := strings.LastIndexAny(rest, "=:"); bracket >= 0 && isName(rest[:bracket]) {
		at += bracket
	} else if bracket < 0 && i >= 0 && (hasWord(rest[:i]) || rest[i] == '=' && strings.ContainsFunc(rest[:i], isLetter)) {
		at += i + 1
	} else if i := strings.IndexAny(rest, "({"); i >= 0 && hasWord(rest[:i]) {
		at += i
	}
	said, body = text[:at], text[at:]
	if hasWord(body) && !looksLikeData(body) && !isFEN(body) {
		return text, ""
	}
	if said != "" && only(body, " \t,;=-*#{}") {
		return text, ""
	}
	return said, body
}

// looksLikeData reports whether a line is a list or a row with a stray word in
// it. That is an error to report, not a title to skip.
func looksLikeData(s string) bool {
	inner := strings.TrimLeft(s, "[ \t\"'")
	if first, _ := utf8.DecodeRuneInString(inner); strings.HasPrefix(strings.TrimSpace(s), "[") && !unicode.IsLetter(first) {
		return true
	}
	marks, words := 0, 0
	for word := range strings.FieldsFuncSeq(s, separatesNumbers) {
		if only(word, "0123456789") || len(word) == 1 && only(word, ".Qqx_") {
			marks++
		} else {
			words++
		}
	}
	return marks >= 3*words
}

// isName reports whether the text before a bracket names what follows.
func isName(s string) bool {
	s = strings.TrimSpace(s)
	_, numbered := number(strings.Trim(s, "#.)"))
	return hasWord(s) || strings.ContainsAny(s, "=:") || numbered && !only(s, "0123456789")
}

// isFigure reports whether s is one number, date or time.
func isFigure(s string) bool {
	s = strings.Trim(s, " \t(),;\"")
	return s != "" && isDigit(rune(s[0])) && only(s, "0123456789.-/:") && (!isFEN(s) || strings.Count(s, "/") <= 2)
}

// hasWord reports whether s has letters that no notation accounts for.
func hasWord(s string) bool {
	for rest := s; ; {
		start := strings.IndexFunc(rest, unicode.IsLetter)
		if start < 0 {
			return false
		}
		afterDigit := start > 0 && isDigit(rune(rest[start-1]))
		rest = rest[start:]
		after := strings.TrimLeftFunc(rest, unicode.IsLetter)
		word := rest[:len(rest)-len(after)]
		_, _, beforeDigit := cutNumber(after)
		_, isLiteral := literal(word)
		switch {
		case afterDigit && beforeDigit && strings.EqualFold(word, "x"): // 8x8
			return true
		case len(word) == 1, isLiteral, only(word, "QqXxOo"), beforeDigit && len(strings.TrimPrefix(word, "Q")) <= 3:
			rest = after
		default:
			return true
		}
	}
}

// cutSize removes from the start of s a size, written "n = 8", "size: 8" or "8x8".
func cutSize(s string) (n int, rest string, ok bool) {
	rest = strings.TrimLeft(s, " \t{(\"'")
	if n, after, ok := cutNumber(rest); ok {
		for _, times := range []string{"x", "X", "×"} {
			after, found := strings.CutPrefix(strings.TrimLeft(after, " "), times)
			if m, after, _ := cutNumber(strings.TrimLeft(after, " ")); found && m == n && n > 0 && (n > 1 || after == "") {
				return n, after, true
			}
		}
		if after, ok := cutWord(after, "-queens"); ok {
			return n, after, true
		}
		return 0, s, false
	}
	rest, _ = cutWord(rest, "letting")
	rest, _ = cutWord(rest, "board")
	rest, isSize := cutWord(rest, "size")
	named, isN := cutWord(rest, "n")
	value, _ := cutWord(strings.TrimLeft(named, " \t\"'=:,;"), "be")
	if n, after, ok := cutNumber(value); ok && (isSize || isN && len(rest)-len(value) > 1) { // n5 is a square
		return n, after, true
	}
	return 0, s, false
}

// findSize is like cutSize for a size anywhere among the words of a title.
func findSize(s string) (n int, ok bool) {
	const longestTitle = 200
	for i := range min(len(s), longestTitle) {
		if i == 0 || strings.IndexByte(" \t({,", s[i-1]) >= 0 {
			if n, _, ok := cutSize(s[i:min(i+longestTitle, len(s))]); ok {
				return n, true
			}
		}
	}
	return 0, false
}

func (s *sheet) noteSize(l line) error {
	n, ok := findSize(l.text)
	if !ok {
		return nil
	}
	if s.size.n != unstated && s.size.n != n {
		return l.secondBoard()
	}
	s.size = size{l, n}
	_, err := l.newBoard(n)
	return err
}

// takeBareSize takes a number on a line of its own, before the board, as its size.
func (s *sheet) takeBareSize() {
	if len(s.lines) < 2 || s.size.n != unstated || s.breakAt > 0 {
		return
	}
	first, next := strings.TrimSpace(s.lines[0].text), strings.TrimSpace(s.lines[1].text)
	n, ok := number(first)
	if _, digits := number(strings.TrimRight(next, ",;")); ok && first[0] != '0' && next != "" && (!digits || len(next) == n && len(first) < n) {
		s.size, s.lines = size{s.lines[0], n}, s.lines[1:]
	}
}

// readEmpty reads a text that has no squares: at most a size.
func (s *sheet) readEmpty() (*board.Board, error) {
	const remedy = "write a list such as [1, 3, 0, 2], a grid of Q and dots, squares such as b4, or \"n = 8\""
	switch {
	case len(s.titles) > 0:
		return nil, s.titles[0].errorf("%s is not a board; "+remedy, quote(s.titles[0].text))
	case s.size.n == unstated:
		return nil, line{number: 1}.errorf("the text has no board; " + remedy)
	}
	return s.size.newBoard(s.size.n)
}
