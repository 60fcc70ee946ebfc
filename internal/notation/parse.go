// Package notation reads and writes boards as text. docs/formats.md gives the
// rules as users see them.
//
// Reading goes in stages, none of which keeps more than a few words for a line:
//
//   - clean.go undoes encodings, line ends and typography.
//   - sheet.go sets aside titles, comments and names, and notes a stated size.
//   - What is left goes to the reader for its kind: fen.go, algebraic.go, list.go
//     or grid.go. CSPLib's files, in csplib.go, have a syntax of their own.
//
// The kinds are told apart by their characters, and a reader that could take its
// text in two ways refuses it.
package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// MaxText is the length of the longest text that Parse takes.
const MaxText = 1 << 30

// Parse returns the board that text describes.
func Parse(text string) (*board.Board, error) {
	if len(text) > MaxText {
		return nil, fmt.Errorf("%w: the text has %d bytes, want at most 1 GiB", board.ErrSize, len(text))
	}
	return ParseLong(text)
}

// ParseLong is Parse for a text of any length.
func ParseLong(text string) (*board.Board, error) {
	text = clean(text)
	if isCSPLib(text) {
		return readCSPLib(text)
	}
	s, err := readSheet(text)
	if err != nil {
		return nil, err
	}
	if s.breakAt > 0 {
		if s.sizeOf(s.lines[:s.breakAt]) > 0 {
			return nil, s.lines[s.breakAt].secondBoard()
		}
		return nil, s.breaker.errorf("%s stands in the middle of the board; remove it, and give one board only", quote(s.breaker.text))
	}
	b, err := s.read()
	if err != nil && len(s.lines) > 1 {
		// Two boards in different notations fail as one, for a misleading reason.
		for _, cut := range []int{1, len(s.lines) / 2, len(s.lines) - 1} {
			if n := s.sizeOf(s.lines[:cut]); n >= 4 && n == s.sizeOf(s.lines[cut:]) && !isAlgebraic(s.lines) {
				return nil, s.lines[cut].secondBoard()
			}
		}
	}
	if err == nil && s.size.n != unstated && s.size.n != b.N {
		return nil, s.size.errorf("the size is given as %d, but the board is %d×%d; correct one of them", s.size.n, b.N, b.N)
	}
	return b, err
}

// sizeOf returns the size of the board that some of the lines make, or 0.
func (s sheet) sizeOf(lines []line) int {
	s.lines = lines
	if b, err := s.read(); err == nil {
		return b.N
	}
	return 0
}

// read hands the sheet's lines to the reader for their kind.
func (s *sheet) read() (*board.Board, error) {
	filled := slices.DeleteFunc(slices.Clone(s.lines), func(l line) bool { return l.isBlank() || isRule(l.text) })
	switch {
	case len(filled) == 0 && slices.ContainsFunc(s.lines, func(l line) bool { return !l.isBlank() }):
		return readGrid(s.lines) // an empty board may be drawn in dashes
	case len(filled) == 0:
		return s.readEmpty()
	case isFEN(filled[0].text):
		return readFEN(filled)
	case isAlgebraic(filled):
		return s.readAlgebraic(filled)
	case s.blockedAt.number > 0:
		return nil, s.blockedAt.errorf("blocked squares can be listed only by name, as in \"blocked: c3 d4\"; or mark them with x in a grid")
	case isNumeric(filled):
		return readNumbers(s.lines, filled)
	}
	return readGrid(s.lines)
}

// A line is a piece of the text, with the number of the line that it begins on.
type line struct {
	number int
	text   string
}

func (l line) isBlank() bool { return strings.TrimSpace(l.text) == "" }

// errorf returns an error about l. Each gives the cause and, after a semicolon,
// the remedy.
func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("nqueen: line %d: %w", l.number, fmt.Errorf(format, args...))
}

func (l line) secondBoard() error {
	return l.errorf("the text has several boards, and another begins here; give one at a time")
}

// newBoard returns an empty board of a size that l gives or implies.
func (l line) newBoard(n int) (*board.Board, error) {
	if n > board.MaxSize {
		return nil, fmt.Errorf("%w: line %d: the board has more than %d rows", board.ErrSize, l.number, board.MaxSize)
	}
	return &board.Board{N: n}, nil
}

// quote returns the start of s, quoted for a message.
func quote(s string) string {
	const most = 30
	s = strings.TrimSpace(s)
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "…"
	}
	return strconv.Quote(s)
}

// tooBig stands for every number that is larger than any in a valid board.
const tooBig = 2*board.MaxSize + 1

// cutNumber returns the value of the digits that begin s, and the rest.
func cutNumber(s string) (value int, rest string, ok bool) {
	i := 0
	for ; i < len(s) && isDigit(rune(s[i])); i++ {
		value = min(value*10+int(s[i]-'0'), tooBig)
	}
	return value, s[i:], i > 0
}

// number returns the value of s, if it is all digits.
func number(s string) (value int, ok bool) {
	value, rest, ok := cutNumber(s)
	return value, ok && rest == ""
}

// decimal returns the value of a whole number that is written as a float, such
// as 3. or 3.0e+00.
func decimal(s string) (value int, ok bool) {
	if _, rest, ok := cutNumber(s); !ok || rest == "" || !only(rest, "0123456789.eE+") {
		return 0, false
	}
	f, err := strconv.ParseFloat(s, 64)
	value = int(min(f, tooBig))
	return value, err == nil && float64(value) == f
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// only reports whether s has no characters but those of set.
func only(s, set string) bool { return strings.Trim(s, set) == "" }

// oneOf returns a test for the characters of set, which are ASCII.
func oneOf(set string) func(rune) bool {
	var in [128]bool
	for _, r := range set {
		in[r] = true
	}
	return func(r rune) bool { return r < 128 && in[r] }
}

// cutWord removes from s a leading word, in any case, and the spaces after it.
func cutWord(s, word string) (rest string, ok bool) {
	if len(s) < len(word) || !strings.EqualFold(s[:len(word)], word) || len(s) > len(word) && isLetter(rune(s[len(word)])) {
		return s, false
	}
	return strings.TrimLeft(s[len(word):], " \t"), true
}
