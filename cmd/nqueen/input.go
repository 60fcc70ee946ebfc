package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/reader"
)

// An input reads the boards of a command's operands, as its flags say.
type input struct {
	parser nqueen.Parser
	// largestSize is the largest number that stands for an empty board, or noSizes.
	largestSize int
	explains    bool
	mayHaveNone bool            // a text may have just its size or, if -n gives that, no board
	notes       map[string]bool // those that have been given
}

// noSizes makes every operand the name of a file.
const noSizes = -1

// leastSolvable is the size from which every board has a solution.
const leastSolvable = 4

func inputFlags(flags *flag.FlagSet, largestSize int) *input {
	in := &input{largestSize: largestSize, notes: map[string]bool{}}
	p := &in.parser
	valueFlag(flags, &p.Size, "n", "the `size` of the boards that are read, where their text leaves it open", fmt.Sprint("a size from 1 to ", nqueen.MaxSize), within(1, nqueen.MaxSize))
	valueFlag(flags, &p.Base, "base", "lists and pairs count from `0|1`; in a list from 1, a 0 is a row without a queen", "0 or 1", oneOf(map[string]*int{"0": new(0), "1": new(1)}))
	flags.StringVar(&p.Queen, "queen", "", "in a grid, these `marks` are queens")
	flags.StringVar(&p.Blocked, "blocked", "", "in a grid, these `marks` are blocked squares")
	flags.StringVar(&p.Empty, "empty", "", "in a grid, these `marks` are empty squares")
	flags.BoolVar(&in.explains, "explain", false, "print each line that is read beside what it was taken for, on standard error")
	return in
}

// checkFlags returns an error if the flags would make every text be refused.
func (in *input) checkFlags() error {
	for _, err := range in.parser.Boards(strings.NewReader("")) {
		if !errors.Is(err, nqueen.ErrNoBoard) {
			return inFile("-", err)
		}
	}
	return nil
}

// base returns the number from which lists are written.
func (in *input) base() int { return *cmp.Or(in.parser.Base, new(0)) }

// flagFor returns the flag that sets a field of Parser.
func flagFor(field string) string {
	if field == "Size" {
		return "-n"
	}
	return "-" + strings.ToLower(field)
}

// An entry is a board of the input, or a list that is no solution and so no board.
type entry struct {
	board      *nqueen.Board
	wrongList  *nqueen.ParseError
	operand    string
	line       int  // 0 if the operand is a size
	isOnly     bool // there is no other entry
	isJustSize bool // the text gives no board but its size, and may do so
}

// place says where an entry stands.
func (en entry) place() string {
	if en.line == 0 {
		return "n = " + en.operand
	}
	return placeOf(en.operand, en.line)
}

// placeOf names a line of a file, or of standard input.
func placeOf(name string, line int) string {
	if name == "-" {
		return fmt.Sprint("line ", line)
	}
	return fmt.Sprintf("%s: line %d", name, line)
}

// each calls visit with the entries of all operands, until there is an error. It reads one
// ahead of the first, so that a text which is refused as a whole gives no result.
func (in *input) each(e *env, operands []string, visit func(entry) error) error {
	var first entry
	count := 0
	for _, operand := range operands {
		for en, err := range in.read(e, operand) {
			err = cmp.Or(err, e.ctx.Err())
			count++
			isFirstSound := err == nil || operand != first.operand
			if count == 2 && isFirstSound {
				err = cmp.Or(visit(first), err)
			}
			if count == 1 {
				first = en
			} else if err == nil {
				err = visit(en)
			}
			if err != nil {
				return err
			}
		}
	}
	if count != 1 {
		return nil
	}
	first.isOnly = true
	return visit(first)
}

// eachBoard is like each, but a wrong list is an error.
func (in *input) eachBoard(e *env, operands []string, visit func(entry) error) error {
	return in.each(e, operands, func(en entry) error {
		if en.wrongList != nil {
			return inFile(en.operand, en.wrongList)
		}
		return visit(en)
	})
}

// board returns the board of an operand that must have just one.
func (in *input) board(e *env, operand string) (b *nqueen.Board, err error) {
	err = in.eachBoard(e, []string{operand}, func(en entry) error {
		if b != nil {
			return fmt.Errorf("%s: the text has several boards, and another begins here; this command takes one", en.place())
		}
		b = en.board
		return nil
	})
	return b, err
}

// read yields the entries of one operand, or an error.
func (in *input) read(e *env, operand string) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		en := entry{operand: operand}
		if _, isSize := parseSize(operand); isSize && in.largestSize != noSizes {
			n, err := checkSize(operand, in.largestSize)
			err = cmp.Or(err, in.checkFlags())
			en.board, _ = nqueen.NewBoard(n) // n is in range
			yield(en, err)
			return
		}
		r, err := e.open(operand)
		if errors.Is(err, fs.ErrNotExist) && in.largestSize != noSizes {
			err = fmt.Errorf("%q is neither a size from 0 to %d nor a file", operand, in.largestSize)
		}
		if err != nil {
			yield(en, err)
			return
		}
		defer r.Close() //nolint:errcheck // it has only been read
		in.parse(e, operand, r)(yield)
	}
}

// parse yields the entries of an operand's text, or an error.
func (in *input) parse(e *env, operand string, r io.Reader) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		en := entry{operand: operand}
		parser := in.parser
		parser.Found = func(line int, _ []string) { en.line = line }
		parser.Note = func(note *nqueen.ParseError) { in.note(e, placeOf(operand, note.Line), note.Describe(flagFor)) }
		isSize := false // the latest line that was read is one
		if in.explains || in.mayHaveNone && in.parser.Size < leastSolvable {
			parser.Explain = func(line int, text, takenFor string, _ []*nqueen.ParseError) {
				isSize = takenFor == "size"
				if in.explains {
					e.explain(operand, line, text, takenFor)
				}
			}
		}
		for b, err := range parser.Boards(r) {
			en.board, en.wrongList = b, nil
			if errors.Is(err, nqueen.ErrNotSolution) {
				en.wrongList, _ = errors.AsType[*nqueen.ParseError](err)
				err = nil
			}
			if in.mayHaveNone && parser.Size != 0 && errors.Is(err, nqueen.ErrNoBoard) {
				return
			}
			en.isJustSize = in.mayHaveNone && isSize && b != nil && len(b.Queens()) == 0
			if !yield(en, inFile(operand, err)) {
				return
			}
		}
	}
}

// settings returns the flags as package reader takes them, for the log in a file.
func (in *input) settings(e *env, name string) reader.Settings {
	p := &in.parser
	s := reader.Settings{Size: p.Size, Base: in.base(), Queen: p.Queen, Blocked: p.Blocked, Empty: p.Empty}
	if in.explains {
		s.Explain = func(line int, text, takenFor string, _ []*reader.Problem) { e.explain(name, line, text, takenFor) }
	}
	return s
}

// explain prints a line of a file beside what it was taken for.
func (e *env) explain(name string, line int, text, takenFor string) {
	fmt.Fprintf(e.stderr, "%-9s %-26s | %s\n", printable(placeOf(name, line))+":", takenFor, printable(text))
}

// note prints a note about a line, unless it has been given, or too many have.
func (in *input) note(e *env, place, note string) {
	const mostNotes = 20
	if !in.explains {
		if in.notes[note] || len(in.notes) > mostNotes {
			return
		}
		in.notes[note] = true
	}
	if len(in.notes) > mostNotes {
		note = "there are more notes from here on; -explain gives them all"
	}
	e.notef("%s: %s", place, note)
}

// A lineError is the refusal of a line of a file.
type lineError struct {
	name  string
	line  int
	cause string
	err   error
}

func (e *lineError) Error() string { return placeOf(e.name, e.line) + ": " + e.cause }
func (e *lineError) Unwrap() error { return e.err }

// inFile says where an error of reading lies, and words it with the command's flags.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	line, cause := 0, ""
	if parseErr, ok := errors.AsType[*nqueen.ParseError](err); ok {
		line, cause = parseErr.Line, parseErr.Describe(flagFor)
	} else if problem, ok := errors.AsType[*reader.Problem](err); ok {
		line, cause = problem.Line, problem.Describe(flagFor)
	}
	switch {
	case cause != "" && line == 0: // it is about a flag
		return errors.New(cause)
	case cause != "":
		return &lineError{name, line, cause, err}
	case name == "-":
		return err
	}
	return fault.In(name, err)
}

// open opens a file, or standard input for "-".
func (e *env) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(e.stdin), nil
	}
	return os.Open(name)
}

// parseSize reports whether an operand is a number. One that overflows comes
// back as the nearest int, which is out of every range.
func parseSize(operand string) (n int, ok bool) {
	n, err := strconv.Atoi(operand)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// checkSize returns an error unless an operand is a size from 0 to most.
func checkSize(operand string, most int) (int, error) {
	n, ok := parseSize(operand)
	if !ok || n < 0 || n > most {
		return 0, fmt.Errorf("%w: n is %s, want 0 to %d", limit.ErrSize, operand, most)
	}
	return n, nil
}
