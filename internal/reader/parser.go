package reader

import (
	"cmp"
	"errors"
	"io"
	"math"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A parser makes boards of runs. Each notation looks ahead, and takes the runs that it needs.
type parser struct {
	Settings
	*cutter
	lines     *lineReader
	marks     *markSet
	explainer *explainer
	yield     func(Result) bool

	size        int    // that holds for the next board, or Unstated
	isResized   bool   // a size has been stated since the latest board
	numberAbove int    // the lone number that was taken last, or Unstated
	latest      *draft // the latest board, or nil
	sample      *draft // the same, even if it only repeats the one before
	numBoards   int
	numInColumn int // the length of the latest list with a number on each line
	firsts      map[role]baseOfLine
	doubts      []*draft
}

// A draft is a board, or the refusal of one, that has not been handed over.
type draft struct {
	Result
	notation role
	n        int // its rows, even if it is refused
	size     int // that was stated for it, or Unstated
	lastLine int
	hasWords bool // its first line has
	isOpen   bool // it is squares or pairs to which more could be added

	text    string // of its first line
	bracket string // that opens its first run, if that takes several lines
	marks   string // that stand for its squares there, or its digits
	form    string // of that line, once it is known

	doubt doubt // if it looks like a figure
}

func newParser(r io.Reader, s Settings, yield func(Result) bool) (*parser, error) {
	marks, err := newMarkSet(s)
	if err != nil {
		return nil, err
	}
	p := &parser{Settings: s, marks: marks, explainer: newExplainer(s), yield: yield, size: s.Size, numberAbove: Unstated, firsts: map[role]baseOfLine{}}
	p.lines = newLineReader(r)
	p.lines.explainer, p.lines.isLong, p.lines.mayBreak = p.explainer, s.IsLong, true
	p.cutter = newCutter(p.nextLine, marks, s.Size)
	return p, nil
}

// parse reads the whole text. If that is all comments, it reads those.
func (p *parser) parse() error {
	err := p.parseRuns()
	if err == nil && p.latest == nil && !p.hasText {
		p.cutter = newCutter(linesOf(p.comments), p.marks, p.size)
		err = p.parseRuns()
	}
	if err == nil && p.latest == nil {
		const anyBoard = `write a list such as [1, 3, 0, 2], a grid of Q and dots, squares such as b4, or "n = 8"`
		p.explainer.flush(p.lines.latest.number, nil)
		return Problemf(1, "the text has no board; "+anyBoard).matching(ErrNoBoard)
	}
	if problem, ok := errors.AsType[*Problem](err); ok {
		p.explainer.flush(problem.Line-1, nil)
	} else if err == nil {
		p.explainer.flush(p.lines.latest.number, nil)
	}
	return err
}

func linesOf(lines []line) func() (line, error) {
	return func() (next line, _ error) {
		if len(lines) == 0 {
			return line{}, io.EOF
		}
		next, lines = lines[0], lines[1:]
		return next, nil
	}
}

func (p *parser) parseRuns() error {
	for r := p.peek(0); r != nil; r = p.peek(0) {
		if err := p.step(r); err != nil {
			return p.firstCause(err)
		}
	}
	if err := p.failure(); err != nil {
		return err
	}
	if err := p.settleLastDoubts(); err != nil {
		return err
	}
	return p.checkSkipped(math.MaxInt, nil)
}

// firstCause returns the error that has cut the text short, if there is one, since that may be why a board is damaged.
func (p *parser) firstCause(err error) error {
	if errors.Is(err, errStopped) {
		return err
	}
	return cmp.Or(p.failure(), err)
}

// step takes the next run, and those that belong with it.
func (p *parser) step(r *run) error {
	isPlaces := r.shape == pairShape || r.shape == squaresShape
	if r.isData() && !isPlaces && r.label.isKnown() && r.label.saysBlocked {
		return Problemf(r.line.number, "blocked squares can be given only by name or in a grid of x; write them as in \"blocked: c3 d4\"")
	}
	if p.isColumn() {
		return p.column()
	}
	if isGrid, err := p.grid(); isGrid || err != nil {
		return err
	}
	if p.areInDigits(r) {
		first := *r
		p.take(noRole)
		return p.considerEach(&first)
	}
	switch r.shape {
	case sizeShape:
		return p.resize(r)
	case figuresShape:
		return p.figures(r)
	case listShape:
		return p.list(r)
	case pairShape, squaresShape:
		return p.places(r)
	case fenShape:
		return p.fen(r)
	case csplibShape:
		return p.csplib(r)
	}
	return p.skip()
}

// take takes the next run, as a part of a board. It and skip are the only ways to get past a run.
func (p *parser) take(as role) {
	p.explainer.note(p.peek(0), as)
	p.numberAbove = Unstated
	p.drop()
}

// skip is rule 3: it passes over the next run, unless that is data.
func (p *parser) skip() error {
	r := p.peek(0)
	if r.isData() {
		return Problemf(r.line.number, "%s has data that is no list, row, pair or square of a board; correct it or, "+ifNoBoard, quote(r.line.text))
	}
	p.pass(r.line)
	if r.shape == ruleShape {
		p.take(borderRole)
	} else {
		p.take(noRole)
	}
	return nil
}

// resize takes a size.
func (p *parser) resize(r *run) error {
	n := int(r.entries[0].value)
	p.size, p.isResized = n, true
	d := p.newDraft(r, sizeRole)
	isAlone := r.isAlone && (p.peek(1) == nil || p.peek(1).line.number > r.line.number)
	p.take(sizeRole)
	if !isAlone {
		return nil
	}
	d.n, d.Board, d.Err = n, &board.Board{N: n}, checkSize(d.Line, n)
	return p.consider(d)
}

// newDraft returns the draft of a board that begins with a run.
func (p *parser) newDraft(r *run, notation role) *draft {
	d := &draft{Result: Result{Line: r.line.number}, notation: notation, size: p.size, lastLine: max(r.line.number, r.lastLine), hasWords: r.hasWords, text: r.line.text}
	if r.lastLine > r.line.number {
		d.bracket = r.bracket
	}
	return d
}

// notef says which default has decided how a board is read.
func (d *draft) notef(format string, args ...any) {
	d.Notes = append(d.Notes, Problemf(d.Line, format, args...))
}

// emit hands over a board, after those that it shows to be data.
func (p *parser) emit(d *draft) error {
	if err := p.settleDoubts(d); err != nil {
		return err
	}
	return p.handOver(d)
}

func (p *parser) handOver(d *draft) error {
	if d.Err != nil && !errors.Is(d.Err, ErrNotSolution) {
		return d.Err
	}
	if err := cmp.Or(p.checkAlike(d), p.checkSizeOf(d), p.failureWithin(d)); err != nil {
		return err
	}
	if p.bareLabel > 0 && (d.isOpen || d.notation == sizeRole || d.notation == squaresRole) {
		return Problemf(p.bareLabel, "a label is followed by something that is no square; write squares as in \"queens: b4 d5\" or, "+ifNoBoard)
	}
	p.checkBase(d)
	p.explainer.noteLines(d)
	before, isResized := p.latest, p.isResized
	p.sample, p.isResized, p.lines.used = d, false, 0
	if before != nil && d.repeats(before) {
		before.isOpen = false
		return nil
	}
	if before != nil && !isResized && (d.isOpen || before.isOpen) {
		return ambiguous(d.Line, "this", "a part of the board above", "another board", `write each board in one notation, and begin each with its size, as in "n = 8"`)
	}
	p.latest = d
	p.numBoards++
	p.explainer.flush(d.lastLine, d.Notes)
	if !p.yield(d.Result) {
		return errStopped
	}
	return nil
}

// checkSizeOf returns an error unless a board has the size that was given for it.
func (p *parser) checkSizeOf(d *draft) error {
	switch {
	case p.Size != Unstated && d.size != p.Size:
		return Problemf(d.Line, "the text gives the size as %d, but {Size} is %d; correct one of them", d.size, p.Size)
	case d.size != Unstated && d.n != d.size:
		return Problemf(d.Line, "the size is given as %d, but the board has %d rows; correct one of them or, "+ifNoBoard, d.size, d.n)
	}
	return nil
}

// failureWithin returns the error that has cut the text short, if a board is the last thing before it.
func (p *parser) failureWithin(d *draft) error {
	if p.taken < len(p.runs) || p.lines.latest.number > d.lastLine {
		return nil
	}
	return p.failure()
}

// repeats reports whether a board is the one before it, said again in another notation.
func (d *draft) repeats(before *draft) bool {
	return d.notation != before.notation && d.Err == nil && before.Err == nil && d.Board.Equal(before.Board)
}
