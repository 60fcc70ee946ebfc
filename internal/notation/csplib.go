package notation

import (
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// The lists of pairs in the parameter files of CSPLib's problems 079 and 080, in
// the order in which they are applied.
const (
	diagsList  = iota // [k, direction], from 0
	blocksList        // [row, col], from 1
	initList          // [row, col], from 0
)

var listNames = [...]string{diagsList: "diags", blocksList: "blocks", initList: "init"}

// isCSPLib reports whether text assigns a list of pairs to one of the names.
func isCSPLib(text string) bool {
	if !strings.Contains(text, "[") {
		return false
	}
	for l := range lines(text) {
		for rest := l.text; ; {
			at := strings.IndexFunc(rest, isLetter)
			if at < 0 {
				break
			}
			for _, name := range listNames {
				if after, ok := cutWord(rest[at:], name); ok {
					if _, be := cutWord(after, "be"); be || strings.HasPrefix(after, "=") {
						return true
					}
				}
			}
			rest = strings.TrimLeftFunc(rest[at:], isLetter)
		}
	}
	return false
}

// A scanner yields words, numbers and single signs, and skips comments.
type scanner struct {
	line // the latest token
	rest string
}

// next moves to the next token, which is empty at the end.
func (s *scanner) next() string {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\n':
			s.number, s.rest = s.number+1, s.rest[1:]
		case c == ' ' || c == '\t' || c == ',' || c == ';':
			s.rest = s.rest[1:]
		case c == '$' || c == '%' || c == '#' || c == '`' || strings.HasPrefix(s.rest, "//"):
			s.skipLine()
		default:
			after := s.rest[1:]
			if isLetter(rune(c)) {
				after = strings.TrimLeftFunc(after, isLetter)
			} else if isDigit(rune(c)) || c == '-' {
				after = strings.TrimLeftFunc(after, isDigit)
			}
			s.text, s.rest = s.rest[:len(s.rest)-len(after)], after
			return s.text
		}
	}
	s.text = ""
	return ""
}

// skipLine returns the rest of the line, and moves past it.
func (s *scanner) skipLine() (skipped string) {
	skipped, _, _ = strings.Cut(s.rest, "\n")
	s.rest = s.rest[len(skipped):]
	return skipped
}

func (s *scanner) unexpected(want string) error {
	if s.text == "" {
		return s.errorf("the text ends too soon; write %s", want)
	}
	return s.errorf("%s is out of place; write %s", quote(s.text), want)
}

// A pair is an element of a list, and the line that it is on.
type pair struct{ line, a, b int32 }

// pairs reads a list of pairs.
func (s *scanner) pairs() ([]pair, error) {
	const want = "a list of pairs of numbers, as in [[1, 2], [3, 4]]"
	if s.next() != "[" {
		return nil, s.unexpected(want)
	}
	list := []pair{}
	for s.next() == "[" || s.text == "(" {
		var values [2]int
		for i := range values {
			var ok bool
			if values[i], ok = number(s.next()); !ok {
				return nil, s.unexpected(want)
			}
		}
		if s.next() != "]" && s.text != ")" {
			return nil, s.unexpected(want)
		}
		list = append(list, pair{int32(s.number), int32(values[0]), int32(values[1])})
	}
	if s.text != "]" {
		return nil, s.unexpected(want)
	}
	return list, nil
}

// A paramFile is the statements of a parameter file.
type paramFile struct {
	sizes map[string]size // n and numdiags
	lists map[string][]pair
}

func readCSPLib(text string) (*board.Board, error) {
	f := paramFile{map[string]size{}, map[string][]pair{}}
	s := &scanner{line{number: 1}, text}
	for s.next() != "" {
		if err := f.readStatement(s); err != nil {
			return nil, err
		}
	}
	n, ok := f.sizes["n"]
	if !ok {
		return nil, line{number: 1}.errorf("the size is missing; add a line such as \"n = 8\"")
	}
	if stated, ok := f.sizes["numdiags"]; ok && stated.n != len(f.lists["diags"]) {
		return nil, stated.errorf("numdiags is %d, but diags has %d pairs; correct one of them", stated.n, len(f.lists["diags"]))
	}
	b := &board.Board{N: n.n}
	for list, name := range listNames {
		for _, p := range f.lists[name] {
			if err := apply(b, list, p); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

func (f *paramFile) readStatement(s *scanner) (err error) {
	name := strings.ToLower(s.text)
	_, isSize := f.sizes[name]
	_, isList := f.lists[name]
	switch name {
	case "letting":
		return nil
	case "n", "numdiags", "diags", "blocks", "init":
		if probe := *s; probe.next() == "=" || strings.EqualFold(probe.text, "be") {
			s.next()
			break
		}
		fallthrough
	default: // a title, unless it assigns something
		if rest := s.skipLine(); strings.ContainsAny(name+rest, "[]") || strings.HasPrefix(strings.TrimSpace(rest), "=") && name != "=" {
			return s.unexpected("only n, init, blocks, numdiags and diags, each followed by = and its value")
		}
		return nil
	}
	switch {
	case isSize || isList:
		return s.secondBoard()
	case name[0] != 'n':
		f.lists[name], err = s.pairs()
		return err
	}
	value, ok := number(s.next())
	if !ok {
		return s.unexpected("a number from 0")
	}
	if f.sizes[name] = (size{s.line, value}); name == "n" {
		_, err = s.newBoard(value)
	}
	return err
}

// apply adds one pair of a list to the board.
func apply(b *board.Board, list int, p pair) error {
	at, x, y := line{number: int(p.line)}, int(p.a), int(p.b)
	if list == diagsList {
		if x > 2*b.N-2 || y > 1 {
			return at.errorf("[%d, %d] is no diagonal; write a number from 0 to %d, and then 0 or 1", x, y, 2*b.N-2)
		}
		b.BlockDiagonal(board.Direction(y), x)
		return nil
	}
	base, mark := 0, b.Place
	if list == blocksList {
		base, mark = 1, b.Block
	}
	s := board.Square{Row: x - base, Col: y - base}
	if b.Check(s) != nil {
		return at.errorf("[%d, %d] is off the board; in %s, write numbers from %d to %d", x, y, listNames[list], base, b.N-1+base)
	}
	if mark(s) != nil {
		return at.errorf("the queen [%d, %d] stands on a blocked square; remove one of them", x, y)
	}
	return nil
}
