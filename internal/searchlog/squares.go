package searchlog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/reader"
)

// A mention is a square that a line gives.
type mention struct {
	board.Square
	spelling spelling
}

// A spelling is a way to give a square.
type spelling uint8

const (
	noSquare     spelling = iota
	pair                  // (1, 2), or row 1, col 2
	chessName             // b4
	looseNumbers          // fila 1, columna 2
)

// squaresOfLine returns the squares that a line gives as pairs, in words, by name, or else as loose numbers.
// Beside one that can be nothing else, [0, 2] is a list, and a name that is off the board is a word.
func squaresOfLine(text, marker string, s reader.Settings) (_ []mention, areSure bool) {
	var sure, possible []mention
	add := func(m mention, isSure bool) {
		possible = append(possible, m)
		if isSure {
			sure = append(sure, m)
		}
	}
	b := board.Board{N: s.Size}
	for _, d := range reader.DataOfLine(text, s.Size) {
		for _, square := range d.Squares {
			add(mention{square, chessName}, b.Contains(square))
		}
		if len(d.Numbers) == 2 && !slices.Contains(d.Numbers, reader.Gap) {
			square := board.Square{Row: d.Numbers[0] - s.Base, Col: d.Numbers[1] - s.Base}
			add(mention{square, pair}, d.IsInWords || d.Bracket == "(")
		}
	}
	switch {
	case sure != nil:
		return sure, true
	case possible != nil:
		return possible, false
	}
	return looseSquare(text, marker, s.Base), false
}

// looseNumber matches a number with its sign and its fraction. A dash right after a number parts it from the next.
var looseNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(-?\d+(?:\.\d+)?)-?`) })

// looseSquare returns the square of a line whose words for a row and a column are of another
// language: its two numbers after the marker, or else its only two. If those words stand the other
// way round, the whole search is transposed, and is as right as before.
func looseSquare(text, marker string, base int) []mention {
	_, after, _ := strings.Cut(text, marker)
	for _, part := range []string{after, text} {
		numbers := looseNumber().FindAllStringSubmatch(part, 3)
		if len(numbers) != 2 {
			continue
		}
		row, rowErr := strconv.Atoi(numbers[0][1])
		col, colErr := strconv.Atoi(numbers[1][1])
		if rowErr == nil && colErr == nil {
			return []mention{{board.Square{Row: row - base, Col: col - base}, looseNumbers}}
		}
	}
	return nil
}
