// Package searchlog reads what a student's search has printed.
//
// A log has a position on each line, or a grid (positions.go), unless the settings give the words of
// its moves (moves.go). Only its shape decides how it is read, and never which queens attack each
// other. Whatever could be something else is refused, since a move that is taken for a position
// shows attacks that never happened. The refusal shows the lines that may be moves (wordings.go).
package searchlog

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/reader"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// Settings say how to read a log. They must give its size, from 1 to 64, and its base.
type Settings struct {
	reader.Settings
	Place, Remove string // the texts that mark a line as a move, or ""
}

// A Log is the positions that a search has visited.
type Log struct {
	N      int          // the rows of its board
	Naming board.Naming // of its squares

	changes []change
	added   [][2]uint8     // the row and the column of the queens that the changes add
	queens  []board.Square // of the latest position
}

// A change leads to the position of a line: it keeps the first queens of the one before, and adds some.
type change struct {
	line              int32
	numKept, numAdded uint8
}

// Read reads a log.
func Read(r io.Reader, s Settings) (*Log, error) {
	if s.Place != "" {
		return readMoves(r, s)
	}
	buffered := bufio.NewReaderSize(r, sampleSize)
	sample, err := buffered.Peek(sampleSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	sample = slices.Clone(sample)
	log, err := readPositions(buffered, s.Settings)
	if problem, ok := errors.AsType[*reader.Problem](err); ok {
		return nil, withWordings(problem, sample, s.Settings)
	}
	return log, err
}

// IsInChess reports whether the log names its squares as chess does.
func (l *Log) IsInChess() bool { return l.Naming == board.Algebraic }

func newLog(s reader.Settings) *Log { return &Log{Naming: board.Naming(s.Base), N: s.Size} }

// add adds the position of a line, unless it is none of the log's board.
func (l *Log) add(line int, queens []board.Square) error {
	kept := trail.NumShared(l.queens, queens)
	for i := kept; i < len(queens); i++ {
		if err := l.checkSquare(line, queens[i]); err != nil {
			return err
		}
		if slices.Contains(queens[:i], queens[i]) {
			return reader.Problemf(line, "%s gets a second queen; print each removal, and each queen once", l.name(queens[i]))
		}
		l.added = append(l.added, [2]uint8{uint8(queens[i].Row), uint8(queens[i].Col)})
	}
	if len(queens) > l.N {
		return reader.Problemf(line, "the board has %d queens, but {Size} is %d; print each removal, or correct that", len(queens), l.N)
	}
	l.changes = append(l.changes, change{int32(line), uint8(kept), uint8(len(queens) - kept)})
	l.queens = append(l.queens[:kept], queens[kept:]...)
	return nil
}

// AddEmptyBoard ends the log with a position that has no queen, on its last line.
func (l *Log) AddEmptyBoard() {
	l.changes = append(l.changes, change{line: l.changes[len(l.changes)-1].line})
}

// Moves yields the moves that lead through the positions.
func (l *Log) Moves(yield func(trail.Move) bool) {
	t, added := trail.Trail{N: l.N}, l.added
	var queens []board.Square
	for _, c := range l.changes {
		queens = queens[:c.numKept]
		for _, q := range added[:c.numAdded] {
			queens = append(queens, board.Square{Row: int(q[0]), Col: int(q[1])})
		}
		added = added[c.numAdded:]
		if !t.GoTo(queens, int(c.line), yield) {
			return
		}
	}
}

func (l *Log) name(s board.Square) string {
	b := board.Board{N: l.N, Naming: l.Naming}
	return b.Name(s)
}

// checkSquare returns an error if a square that a line gives is off the board.
func (l *Log) checkSquare(line int, s board.Square) error {
	b := board.Board{N: l.N}
	if b.Contains(s) {
		return nil
	}
	if l.Naming == board.Algebraic {
		return reader.Problemf(line, "a square is off a board of %d rows; correct it, or {Size}", l.N)
	}
	base := int(l.Naming)
	what, number := "column", s.Col+base
	if s.Row < 0 || s.Row >= l.N {
		what, number = "row", s.Row+base
	}
	remedy := "correct it, or {Size}"
	if number == 0 || number == l.N {
		remedy = fmt.Sprintf("if the log counts from %d, set {Base}", 1-base)
	}
	return reader.Problemf(line, "%s %d is off a board of %d rows; "+remedy, what, number, l.N)
}

// narrowed returns a number in less room. One that doesn't fit stays off every board.
func narrowed(number int) int16 { return int16(max(-1<<14, min(number, 1<<14))) }
