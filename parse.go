package nqueen

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/reader"
)

// ParseBoard reads one board, written in any of the usual ways:
//
//	[1, 3, 0, 2]          a column for each row, from 0 or from 1
//	2413                  the same without separators
//	. Q . .  (and so on)  a grid, with or without borders and labels
//	["..Q.", "Q...", …]   a grid or a 0/1 matrix in JSON, or from a spreadsheet
//	b4 d5                 algebraic squares; 8×8 unless they need more or "n = 10" is given
//	(0,1) (1,3) …         pairs of a row and a column, one for every row
//	1Q2/3Q/Q3/2Q1         FEN, of any size
//	letting n = 4 …       CSPLib's init, blocks and diags
//
// Words, figures such as a timing, and comments are skipped; [Parser.Explain] tells what
// was. Anything that has the shape of a board is read as one. For a damaged board, an ambiguous
// text or several boards, the error is a [*ParseError]. It matches [ErrSize] for a text over 1 GiB
// or a board over [MaxSize]. Time and memory are linear in the text.
// The repository's docs/formats.md has the full rules.
func ParseBoard(text string) (*Board, error) { return parseOne(text, false) }

func parseOne(text string, isLong bool) (b *Board, err error) {
	count := 0
	settings := reader.Settings{Size: reader.Unstated, Base: reader.Unstated, IsLong: isLong}
	reader.Read(strings.NewReader(text), settings, func(result reader.Result) bool {
		count++
		switch {
		case count > 1 && result.Line > 0:
			b, err = nil, reader.Problemf(result.Line, "the text has several boards, and another begins here; give one at a time, or use Parser.Boards")
		case result.Err != nil:
			b, err = nil, result.Err
		default:
			b = &Board{*result.Board}
		}
		return count == 1
	})
	return b, readError(err)
}

// Base returns the number from which the text that b was read from counts rows and
// columns, and so from which its errors count them. That is 1 for a list or pairs that
// count from 1, and otherwise 0. The methods of Board always count from 0.
func (b *Board) Base() int {
	if b.marks.Naming == board.FromOne {
		return 1
	}
	return 0
}

// A ParseError says why a text or a setting of a [Parser] is refused, or what the Parser
// has assumed about a line. It gives the cause and, after a semicolon, the remedy.
// It may match [ErrSize], [ErrNotSolution] or [ErrNoBoard].
type ParseError struct {
	Line    int // counted from 1; or 0, for a bad setting
	problem reader.Problem
}

func (e *ParseError) Error() string {
	if e.Line == 0 {
		return e.Describe(reader.InGo)
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Describe(reader.InGo))
}

// Describe returns the cause and the remedy, without the line. Where they speak of a
// field of Parser, such as "Base", it has what name returns for it: a program's own flag, say.
func (e *ParseError) Describe(name func(field string) string) string { return e.problem.Describe(name) }

// Unwrap returns the error that e matches, or nil.
func (e *ParseError) Unwrap() error { return fault.Public(e.problem.Kind) }

// readError returns an error of package reader, or of its source, as a caller sees it.
func readError(err error) error {
	if p, ok := errors.AsType[*reader.Problem](err); ok {
		err = &ParseError{p.Line, *p}
	}
	return fault.Public(err)
}

// A Parser reads any number of boards. Its fields settle what their text leaves open.
// The zero value reads each board as [ParseBoard] does.
type Parser struct {
	// Size, if not 0, is the number of rows of every board.
	Size int

	// Base, if not nil, points to the number from which lists and pairs count, as
	// in Base: new(1). It is 0 or 1. In a list from 1, a 0 is a row without a queen.
	Base *int

	// Each character of Queen, Blocked and Empty is a mark that has that meaning
	// in a grid. The other marks keep their usual ones.
	Queen, Blocked, Empty string

	// Found, if not nil, is called just before a board is yielded, with the line on
	// which the board begins. Where a default has decided how it was read, a note
	// says what was assumed and which of these settings would change it.
	Found func(line int, notes []string)

	// Note, if not nil, is called just before Found with each of those notes, as a value that
	// [ParseError.Describe] can put in a program's own terms.
	Note func(*ParseError)

	// Explain, if not nil, is called for each line in turn; for those of a board, before
	// that is yielded. takenFor names in words what the parts of the line were taken for,
	// such as "size" or "serial number, list". The notes, which are no reason to stop, are those that
	// Found gets. Of a line over 64 KiB, text may be only the start.
	Explain func(line int, text, takenFor string, notes []*ParseError)
}

// Boards returns an iterator over the boards in r, each the caller's to keep. It
// reads as it goes, in memory that follows one board, and can be ranged over once. Only
// boards that look like figures, such as 2413, may wait for a later one or for the end.
//
// An error is yielded with a nil board. It is r's, or it reports a bad setting, a text that
// [ParseBoard] would refuse, or a text without a board. The reading ends there, unless the
// error matches [ErrNotSolution]: then it goes on, so that every answer in a file can be
// checked. Found is called for such a list just as for a board.
func (p Parser) Boards(r io.Reader) iter.Seq2[*Board, error] {
	return func(yield func(*Board, error) bool) {
		settings, err := p.settings()
		if err == nil && r == nil {
			err = errors.New("the reader is nil")
		}
		if err != nil {
			yield(nil, fault.Public(err))
			return
		}
		reader.Read(r, settings, func(result reader.Result) bool {
			if result.Line > 0 {
				p.announce(result)
			}
			if result.Err != nil {
				return yield(nil, readError(result.Err))
			}
			return yield(&Board{*result.Board}, nil)
		})
	}
}

// announce calls Note and Found for a board.
func (p Parser) announce(result reader.Result) {
	var notes []string
	for _, note := range result.Notes {
		notes = append(notes, note.Describe(reader.InGo))
		if p.Note != nil {
			p.Note(&ParseError{note.Line, *note})
		}
	}
	if p.Found != nil {
		p.Found(result.Line, notes)
	}
}

func (p Parser) settings() (reader.Settings, error) {
	s := reader.Settings{Size: cmp.Or(p.Size, reader.Unstated), Base: reader.Unstated, Queen: p.Queen, Blocked: p.Blocked, Empty: p.Empty}
	if p.Explain != nil {
		s.Explain = func(line int, text, takenFor string, problems []*reader.Problem) {
			var notes []*ParseError
			for _, problem := range problems {
				notes = append(notes, &ParseError{problem.Line, *problem})
			}
			p.Explain(line, text, takenFor, notes)
		}
	}
	if p.Base != nil {
		s.Base = *p.Base
		if s.Base != 0 && s.Base != 1 {
			return s, fmt.Errorf("Parser.Base is %d, want 0 or 1", s.Base)
		}
	}
	return s, limit.Check(p.Size, MaxSize)
}

// MarshalText implements [encoding.TextMarshaler]. The text is that of
// [Board.String], or "n = 0" for the 0×0 board.
func (b Board) MarshalText() ([]byte, error) {
	if b.Size() == 0 {
		return []byte("n = 0\n"), nil
	}
	return []byte(b.String()), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. It reads what [ParseBoard]
// does, without the limit on length, and leaves b as it was if it fails.
func (b *Board) UnmarshalText(text []byte) error {
	parsed, err := parseOne(string(text), true)
	if err == nil {
		*b = *parsed
	}
	return err
}

// UnmarshalJSON implements [encoding/json.Unmarshaler]. It reads a string as
// [Board.UnmarshalText] does, and any other JSON as [ParseBoard] would, such as a list
// of columns or an array of rows. It leaves b as it was for null, or if it fails.
func (b *Board) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	var text string
	err := json.Unmarshal(data, &text)
	if err == nil {
		return b.UnmarshalText([]byte(text))
	}
	if !json.Valid(data) {
		return fault.Public(err)
	}
	return b.UnmarshalText(data)
}

func isNull(data []byte) bool { return string(bytes.TrimSpace(data)) == "null" }
