// Package reader reads boards from text. docs/formats.md gives the rules as users
// see them.
//
// The text flows one way, and no stage looks back at an earlier one:
//
//	bytes   decode.go undoes encodings, line ends and typography
//	lines   lexer.go and prose.go part words from data; words.go says what labels mean
//	items   rows.go cuts the data into rows, and item.go classifies each row once
//	passage cutter.go gathers the rows of one board, by the rules of joins.go, and chooses one grammar
//	board   list.go, pairs.go, squares.go, fen.go and grid.go are the grammars
//
// A grammar uses every row of its passage or refuses it, and words that hold data
// are refused before they get that far. So nothing is dropped in silence.
package reader

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// MaxText is the most text that one board may take.
const MaxText = 1 << 30

// Unstated stands for a size or a base that nobody has given.
const Unstated = -1

// ErrNotSolution is what the refusal of a list matches if no base makes it a solution.
var ErrNotSolution = fault.Prefix(errors.New("not a solution"))

// Settings say what a text leaves open.
type Settings struct {
	Size, Base            int // or Unstated
	Queen, Blocked, Empty string
	IsLong                bool // there is no limit on the text's length
}

// A Result is a board, or the refusal of one.
type Result struct {
	Line  int // on which it begins
	Board *board.Board
	Notes []string // the defaults that decided how it was read
	Err   error
}

// errStopped ends the reading when the caller wants no more boards.
var errStopped = errors.New("stopped")

// Read calls yield with each board of a text, of which there is at least one, or
// with a refusal. Only a refusal that matches ErrNotSolution can be followed by more.
func Read(r io.Reader, s Settings, yield func(Result) bool) {
	if err := read(r, s, yield); err != nil && !errors.Is(err, errStopped) {
		yield(Result{Err: err})
	}
}

func read(r io.Reader, s Settings, yield func(Result) bool) error {
	marks, err := newMarks(s)
	if err != nil {
		return err
	}
	c := newCutter(s, marks, yield)
	l := &lexer{marks: marks, emit: c.take}
	d := &decoder{limit: MaxText, emit: l.take}
	if s.IsLong {
		d.limit = math.MaxInt
	}
	c.onBoard = d.renewLimit
	if err := d.decode(r); err != nil {
		return err
	}
	if err := l.finish(); err != nil {
		return err
	}
	return c.finish()
}

// One returns the board of a text that has exactly one.
func One(text string, s Settings) (b *board.Board, err error) {
	if len(text) > MaxText && !s.IsLong {
		return nil, errTooLong
	}
	isFirst := true
	Read(strings.NewReader(text), s, func(r Result) bool {
		switch {
		case isFirst:
			b, err = r.Board, r.Err
		case r.Line == 0:
			b, err = nil, r.Err
		default:
			b, err = nil, line{number: r.Line}.errorf("the text has several boards, and another begins here; give one at a time, or use Parser.Boards")
		}
		more := isFirst
		isFirst = false
		return more
	})
	return b, err
}

// A line is a piece of the text, with the number of the line that it is on.
type line struct {
	number int
	text   string
}

// errorf returns an error about l. Each gives the cause and, after a semicolon,
// the remedy.
func (l line) errorf(format string, args ...any) error {
	return fault.Prefix(fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...)))
}

// checkSize returns an error if a size that l gives or implies is too large.
func (l line) checkSize(n int) error {
	if n > limit.Board {
		return fmt.Errorf("%w: line %d: the board has more than %d rows", limit.ErrSize, l.number, limit.Board)
	}
	return nil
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
