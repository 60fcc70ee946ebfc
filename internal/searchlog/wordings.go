package searchlog

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-nqueen/nqueen/internal/reader"
)

const (
	sampleSize   = 1 << 16 // the bytes at the start of a log in which a refusal looks for moves
	mostWordings = 6
)

// withWordings adds to a refusal the first line of each wording that has a square, if the log may be one of moves.
func withWordings(problem *reader.Problem, sample []byte, s reader.Settings) *reader.Problem {
	mayBeMoves := errors.Is(problem, errMayBeMoves)
	var wordings, examples []string
	for l, err := range reader.Lines(bytes.NewReader(sample)) {
		if err != nil || len(examples) == mostWordings {
			break
		}
		wording := wordingOf(l.Text)
		if slices.Contains(wordings, wording) {
			continue
		}
		squares, areSure := squaresOfLine(l.Text, "", s)
		if len(squares) == 0 {
			continue
		}
		mayBeMoves = mayBeMoves || areSure && wordsOf(l.Text) != ""
		wordings = append(wordings, wording)
		examples = append(examples, fmt.Sprintf("%.60q on line %d", strings.TrimSpace(l.Text), l.Number))
	}
	const remedy = "replay its moves, with -place TEXT and -remove TEXT"
	switch {
	case !mayBeMoves:
		return problem
	case examples == nil:
		return problem.Or(remedy)
	}
	return problem.Or(remedy + " from the lines that have a square, such as " + strings.Join(examples, ", "))
}

// wordingOf returns the words of a line or, if it has none, its signs.
func wordingOf(text string) string {
	if words := wordsOf(text); words != "" {
		return words
	}
	isNoSign := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.White_Space) }
	return strings.Join(strings.FieldsFunc(text, isNoSign), "")
}

// wordsOf returns the words of a line. One letter alone may be a square's file, so it is none.
func wordsOf(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return len(word) == 1 }), " ")
}
