package picture

import (
	_ "embed"
	"strconv"
	"strings"
)

//go:generate go run -C ../fontgen .

// letterLines has a line for each printable ASCII character, the minus sign and the
// ellipsis: its code, its advance and its outline.
//
//go:embed letters.txt
var letterLines string

// A letter is a glyph of the Go font, and its width in hundredths of its box.
type letter struct {
	shape
	advance int
}

// An alphabet reads letters as they are needed. The zero value is ready to use.
type alphabet struct{ letters map[rune]letter }

func (a *alphabet) letter(r rune) letter {
	if l, ok := a.letters[r]; ok {
		return l
	}
	if a.letters == nil {
		a.letters = map[rune]letter{}
	}
	code := strconv.Itoa(int(r))
	_, line, _ := strings.Cut(letterLines, "\n"+code+" ")
	line, _, _ = strings.Cut(line, "\n")
	number, path, _ := strings.Cut(strings.TrimSpace(line), " ")
	advance, _ := strconv.Atoi(number) // a character that has no line takes no room
	a.letters[r] = letter{shape{"letter" + code, path}, advance}
	return a.letters[r]
}
