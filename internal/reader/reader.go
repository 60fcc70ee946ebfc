// Package reader reads boards from text. It never asks what was meant, since a wrong guess
// could pass a wrong answer. It follows five rules:
//
//  1. Words cut a line into runs (runs.go). Only the few in words.go have a meaning.
//  2. A run is data by its shape alone (shape.go). One or two loose numbers are figures. What looks
//     like a figure but may be a board is data if it suits the boards around it (doubts.go).
//  3. All data ends in a board, or the text is refused ([parser.skip]).
//  4. Rows of one length make a grid, once their labels and their margin are dropped (grid.go).
//  5. Two fair readings are refused, with both, and the setting that decides ([ambiguous]).
//
// Two properties hold over all five. Shape decides, so no code here asks whether a reading is a
// solution. And like lines are read alike: a line in the form of a board is never skipped (alike.go).
//
// The text flows one way:
//
//	lines    Solution 2: [2, 0, 3, 1] in 0.5 ms    lines.go
//	tokens   word number joint opener number …     lexer.go, field.go, words.go
//	runs     2, 0, 3, 1   with the key 2           runs.go, split.go
//	data     a list                                shape.go
//	boards   4×4, with queens on …                 parser.go, and a file for each notation
//
// CSPLib's parameter files are a formal language, and have an exact parser of their own in
// csplib.go. The log of a search is read from the data alone (data.go). The repository's
// docs/formats.md gives all this as users see it.
package reader

import (
	"errors"
	"io"

	"github.com/go-nqueen/nqueen/internal/board"
)

// MaxText is the most text that one board may take.
const MaxText = 1 << 30

// Unstated stands for a size or a base that nobody has given.
const Unstated = -1

// Settings say what a text leaves open.
type Settings struct {
	Size, Base            int // or Unstated
	Queen, Blocked, Empty string
	IsLong                bool // one board may take more than MaxText

	// Explain, if not nil, is called for each line in turn.
	Explain func(line int, text, takenFor string, notes []*Problem)
}

// A Result is a board, or the refusal of one.
type Result struct {
	Line  int // on which it begins, or 0 if the reading ends with Err
	Board *board.Board
	Notes []*Problem // the defaults that decided how it was read
	Err   error
}

// errStopped ends the reading when the caller wants no more boards.
var errStopped = errors.New("stopped")

// Read calls yield with each board of a text, of which there is at least one, or
// with a refusal. Only a refusal that matches ErrNotSolution can be followed by more.
func Read(r io.Reader, s Settings, yield func(Result) bool) {
	p, err := newParser(r, s, yield)
	if err == nil {
		err = p.parse()
	}
	if err != nil && !errors.Is(err, errStopped) {
		yield(Result{Err: err})
	}
}
