package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/reader"
)

// A grade is the verdict on one file, as -format json writes it.
type grade struct {
	File    string `json:"file"`
	Pass    bool   `json:"pass"`
	Status  int    `json:"status"` // of a run on this file alone
	Verdict string `json:"verdict"`
	Sizes   []int  `json:"sizes"`
	Boards  int    `json:"boards"`
	Wrong   int    `json:"wrong"`
	*Completeness
	Fault string `json:"fault,omitempty"` // the first
	Line  int    `json:"line,omitempty"`  // of that fault
}

// String returns the file's line among those of several.
func (g grade) String() string {
	fault := g.Fault
	if g.Line > 0 {
		fault = fmt.Sprintf("line %d: %s", g.Line, fault)
	}
	switch g.Fault {
	case "":
		return g.File + ": " + g.Verdict
	case g.Verdict:
		return g.File + ": " + fault
	}
	return g.File + ": " + g.Verdict + "; " + fault
}

// A grading judges one file.
type grading struct {
	*checking
	grade
	details io.Writer // gets every fault, unless it is nil
	marking marking   // for -all
}

// judge completes the grade, or returns the reason why the file has none.
func (g *grading) judge(e *env) error {
	clear(g.in.notes)
	g.marking = marking{n: g.in.parser.Size, hasSize: g.in.parser.Size != 0, base: g.in.base()}
	err := g.in.each(e, []string{g.File}, func(en entry) error { return g.add(e, en) })
	switch {
	case err != nil:
	case g.wantsAll:
		err = g.sumUpAll(e)
	default:
		g.sumUp()
	}
	g.Pass = g.Fault == "" && err == nil
	if !g.Pass {
		g.Status = exitNo
	}
	return err
}

// refuse gives a file the grade of one that can't be judged.
func (g *grading) refuse(err error) {
	g.Status, g.Verdict, g.Line, g.Fault = exitError, "not judged", 0, err.Error()
	if refusal, ok := errors.AsType[*lineError](err); ok {
		g.Line, g.Fault = refusal.line, refusal.cause
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		g.Fault = pathErr.Err.Error()
	}
}

// noun returns what each board should be.
func (g *grading) noun() string {
	if g.isPartial {
		return "partial solution"
	}
	return "solution"
}

// add judges the next entry of the file.
func (g *grading) add(e *env, en entry) error {
	if g.isPartial && en.wrongList != nil && errors.Is(en.wrongList, reader.ErrMayBePartial) {
		return inFile(g.File, en.wrongList)
	}
	if en.board != nil {
		g.addSize(en.board.Size())
		g.marking.base = max(g.marking.base, en.board.Base())
	}
	if en.isJustSize {
		return nil
	}
	g.Boards++
	flaw := g.flawOf(en)
	switch {
	case flaw == "" && g.wantsAll:
		return g.mark(en)
	case flaw == "":
		return nil
	}
	g.Wrong++
	err := g.blame(en, "not a "+g.noun()+": "+flaw)
	if en.board != nil && g.listsConflicts {
		listConflicts(e, g.details, en.board)
	}
	return err
}

func (g *grading) addSize(n int) {
	if i, isKnown := slices.BinarySearch(g.Sizes, n); !isKnown {
		g.Sizes = slices.Insert(g.Sizes, i, n)
	}
	if !g.marking.hasSize { // until there is a right board
		g.marking.n, g.marking.hasSize = n, true
	}
}

// flawOf says why an entry is not what it should be, or returns "".
func (g *grading) flawOf(en entry) string {
	if en.wrongList != nil {
		return en.wrongList.Describe(flagFor)
	}
	err := en.board.Validate()
	if err == nil || g.isPartial && !hasConflict(en.board) {
		return ""
	}
	return errors.Unwrap(err).Error()
}

func hasConflict(b *nqueen.Board) bool {
	for range b.Conflicts() {
		return true
	}
	return false
}

// blame notes a fault of an entry, or of the whole file if the entry has no line.
func (g *grading) blame(en entry, fault string) error {
	if g.Fault == "" {
		g.Fault, g.Line = fault, en.line
	}
	if g.details == nil {
		return nil
	}
	if en.line > 0 && !en.isOnly {
		fault = printable(en.place()) + ": " + fault
	}
	_, err := fmt.Fprintln(g.details, fault)
	return err
}

// sumUp gives the verdict on boards that need not be all the solutions.
func (g *grading) sumUp() {
	noun, sizes := g.noun(), forSizes(g.Sizes)
	switch {
	case g.Boards == 1 && g.Wrong == 1:
		g.Verdict = g.Fault
	case g.Boards == 1:
		g.Verdict = "a " + noun + sizes
	case g.Wrong == 0:
		g.Verdict = fmt.Sprintf("all %d boards are %ss%s", g.Boards, noun, sizes)
	case g.Wrong == 1:
		g.Verdict = fmt.Sprintf("1 of %d boards is not a %s%s", g.Boards, noun, sizes)
	default:
		g.Verdict = fmt.Sprintf("%d of %d boards are not %ss%s", g.Wrong, g.Boards, noun, sizes)
	}
}

// forSizes returns a phrase such as " for n = 4, 7 and 8", or "" if there is no size.
func forSizes(sizes []int) string {
	var names []string
	for _, n := range sizes {
		names = append(names, strconv.Itoa(n))
	}
	switch last := len(names) - 1; last {
	case -1:
		return ""
	case 0:
		return " for n = " + names[0]
	default:
		return " for n = " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
}

// listConflicts writes a line for each pair of queens that attack each other.
func listConflicts(e *env, out io.Writer, b *nqueen.Board) {
	// Validating a board with just the pair names it as the board's text does.
	bare, count := b.Clone(), 0
	for _, q := range b.Queens() {
		_ = bare.Clear(q.Row, q.Col) // it is on the board
	}
	for first, second := range b.Conflicts() {
		pair := bare.Clone()
		_ = pair.Place(first.Row, first.Col) // both had a queen
		_ = pair.Place(second.Row, second.Col)
		if _, err := fmt.Fprintf(out, "  %v\n", errors.Unwrap(pair.Validate())); err != nil || e.ctx.Err() != nil {
			return
		}
		count++
	}
	fmt.Fprintf(out, "  attacking pairs: %d\n", count)
}
