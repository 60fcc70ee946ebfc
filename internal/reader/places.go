package reader

import (
	"cmp"
	"unicode"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A place is a square or a pair, as the text numbers it. The row of a square is its rank.
type place struct {
	row, col  int32
	line      int32
	isBlocked bool
	text      string // of a square, or of a pair's second number
}

// A placeSet is the squares or the pairs of one board.
type placeSet struct {
	first       run
	size        int // that is stated, or Unstated
	numberAbove int // or Unstated
	places      []place
	lines       []*line // of the places, if they are loose pairs
	lastLine    int
	rows, cols  span // of the queens
	greatest    int  // of all numbers

	label        label // that holds for the next run
	labelLine    int
	unknownLabel line // the first that doesn't say what its squares are
	err          error
}

// places takes squares or pairs, until they fill a board or something else comes.
func (p *parser) places(r *run) error {
	s := &placeSet{first: *r, size: p.size, numberAbove: p.numberAbove, rows: spanOf(nil), cols: spanOf(nil)}
	if r.above == lineOfWords {
		s.numberAbove = Unstated
	}
	as := squaresRole
	if r.shape == pairShape { // they may prove to be figures
		as = noRole
	}
	for places := p.placesOf(r); len(s.places) == 0 || s.goesOn(r, places); places = p.placesOf(r) {
		s.add(r, places)
		p.take(as)
		r = p.peek(0)
	}
	if s.first.shape == squaresShape {
		return p.emit(p.boardOfSquares(s))
	}
	return p.pairs(s)
}

// placesOf returns the places of a run, which may be nil or have none.
func (p *parser) placesOf(r *run) (places []place) {
	switch {
	case r == nil:
	case r.shape == squaresShape:
		for _, t := range squaresOf(r.entries, p.marks) {
			s := parseSquare(t.text, p.size)
			places = append(places, place{row: int32(s.rank), col: int32(s.col + 1), line: int32(r.line.number), text: t.text})
		}
	case r.shape == pairShape:
		row, col := r.key, r.numbers[len(r.numbers)-1]
		if count(r.numbers, isNumber) == 2 {
			row = r.numbers[0].value
		}
		pl := place{row: row, col: col.value, line: int32(r.line.number), text: col.text}
		if r.isColFirst && r.bracket != inWords {
			pl.row, pl.col = pl.col, pl.row
		}
		places = append(places, pl)
	}
	return places
}

// goesOn reports whether a run and its places belong to the set.
func (s *placeSet) goesOn(r *run, places []place) bool {
	if places == nil || r.shape != s.first.shape {
		return false
	}
	if r.shape == pairShape && (r.bracket != s.first.bracket || isKeyed(r) != isKeyed(&s.first)) {
		return false
	}
	if r.label.isKnown() && r.label.saysBlocked {
		return true
	}
	if r.above == lineOfWords && !r.label.isKnown() {
		return false
	}
	n, isFull := s.fullSize()
	if !isFull || s.label.saysBlocked && r.label.isEmpty() {
		return true
	}
	// Unless the size is stated, a queen beyond the board shows that it is larger.
	isBeyond := int(max(places[0].row, places[0].col)) > s.greatest
	touches := r.above == nothing || r.above == outerBracket && r.bracket == inWords // as objects of JSON do
	return s.size == Unstated && isBeyond && n <= s.greatest+1 && touches
}

// fullSize returns the number of queens, and whether they are as many as the board has rows.
func (s *placeSet) fullSize() (n int, isFull bool) {
	n = s.rows.n
	switch {
	case s.size != Unstated:
		return n, n >= s.size
	case s.first.shape == squaresShape:
		return n, n == max(s.greatest, usualSize) || n == s.numberAbove && s.greatest <= n
	}
	base := min(s.rows.least, s.cols.least)
	isInOneRow := s.rows.least == s.rows.greatest
	return n, n >= leastSolved && s.greatest-base+1 == n && base <= 1 && !isInOneRow
}

func (s *placeSet) add(r *run, places []place) {
	if !r.label.isEmpty() {
		s.label, s.labelLine = r.label, r.line.number
	}
	if r.shape == pairShape && r.bracket != "" && !r.isClosed {
		s.err = cmp.Or(s.err, checkList(r))
	}
	for _, pl := range places {
		if r.shape == pairShape || !parseSquare(pl.text, s.size).isQueen {
			pl.isBlocked = s.readLabel(r)
		}
		if !pl.isBlocked {
			s.rows.add(pl.row)
			s.cols.add(pl.col)
		}
		s.greatest = max(s.greatest, int(pl.row), int(pl.col))
		s.places = append(s.places, pl)
	}
	if isLoose(&s.first) {
		s.addLine(r.line)
	}
	s.lastLine = r.lastLine
}

// addLine notes the line of a place. The places of one line share it.
func (s *placeSet) addLine(l line) {
	if last := len(s.lines) - 1; last >= 0 && s.lines[last].number == l.number {
		s.lines = append(s.lines, s.lines[last])
	} else {
		s.lines = append(s.lines, new(l))
	}
}

// readLabel reports whether the label makes the places of a run blocked, and notes it if it doesn't say.
func (s *placeSet) readLabel(r *run) (isBlocked bool) {
	if s.label.isEmpty() {
		return false
	}
	if !s.label.isKnown() {
		s.unknownLabel = cmp.Or(s.unknownLabel, r.line)
		if s.label.saysBlocked {
			s.err = cmp.Or(s.err, s.unknownLabelError())
		}
		return false
	}
	isIndented := unicode.IsSpace(firstRune(r.line.text))
	isOutOfReach := r.line.number > s.labelLine && !s.label.isHeading && !isIndented && r.bracket == ""
	if s.label.saysBlocked && isOutOfReach {
		s.err = cmp.Or[error](s.err, ambiguous(r.line.number, quote(r.line.text), "queens", "more blocked squares", `write "queens:" or "blocked:" before it`))
	}
	return s.label.saysBlocked
}

func (s *placeSet) unknownLabelError() error {
	return Problemf(s.unknownLabel.number, `%s doesn't say what its squares are; write just "queens:" or "blocked:" before them or, `+ifNoBoard, quote(s.unknownLabel.text))
}

// fill completes the draft of a board of n rows, on which a function finds each place.
func (s *placeSet) fill(d *draft, n int, naming board.Naming, squareOf func(place) board.Square) *draft {
	d.n, d.lastLine, d.isOpen = n, s.lastLine, s.rows.n < n
	d.Err = cmp.Or(checkSize(d.Line, n), s.err)
	if d.Err == nil && s.unknownLabel.number > 0 && s.rows.n != n {
		d.Err = s.unknownLabelError()
	}
	b := &board.Board{N: n, Naming: naming}
	for i := 0; i < len(s.places) && d.Err == nil; i++ {
		pl := s.places[i]
		d.Err = put(b, squareOf(pl), pl.isBlocked, int(pl.line))
	}
	if d.Err == nil {
		d.Board = b
	}
	return d
}

// put puts a queen or a block on a square that a line names.
func put(b *board.Board, s board.Square, isBlocked bool, line int) error {
	switch {
	case !b.Contains(s):
		return Problemf(line, "%s is off the %d×%[2]d board; correct it, or the size", b.Name(s), b.N)
	case isBlocked && b.Queens.Has(s), !isBlocked && b.IsBlocked(s):
		return Problemf(line, "%s is both a queen and a blocked square; remove one of them", b.Name(s))
	case isBlocked:
		b.Blocks.Add(s)
		return nil
	}
	before := b.Queens.Len()
	b.Queens.Add(s)
	if b.Queens.Len() == before {
		return Problemf(line, "the queen on %s is given twice; remove one, or begin each board with its size", b.Name(s))
	}
	return nil
}
