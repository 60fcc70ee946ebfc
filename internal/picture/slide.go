package picture

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A slide shows a step as Takashi Tomii's lecture does:
//
//  3. q_pos[1] = 2. The next candidate is A.
//     col       q_row[row]     q_pos[col]
//     ┌─────────┐    q_se[col−row+N−1]
//     row │  board  │    q_sw[col+row]
//     └─────────┘    T: free …
//
// Above each entry of an array, a small board shows the line that it stands for.
type slide struct {
	Style
	*scene
	boardSide int
	entry     int // the width of an array's entry
}

// These measure a slide whose board is slideBoard pixels wide. They grow with the board.
const (
	slideBoard    = 420
	slideMargin   = 28
	headingRoom   = 76 // above the board, for the heading and the word "col"
	axisRoom      = 42 // to the left of the board, for the word "row"
	legendRoom    = 30 // below the board
	arraysWidth   = 560
	narrowEntry   = 30
	wideEntry     = 50
	valueHeight   = 32
	headingHeight = 30
	nameHeight    = 21
	noteHeight    = 17
)

// An array is one of Tomii's four.
type array struct {
	name  string
	color color.NRGBA
	index func(sq board.Square, n int) int // of the entry that stands for a square
}

// arrays returns q_row, q_se, q_sw and q_pos.
func arrays() [4]array {
	return [4]array{
		{"q_row[row]", color.NRGBA{0x1c, 0x62, 0xc9, 0xff}, func(sq board.Square, _ int) int { return sq.Row }},
		{"q_se[col−row+N−1]", color.NRGBA{0xa8, 0x2a, 0xa0, 0xff}, func(sq board.Square, n int) int { return sq.Col - sq.Row + n - 1 }},
		{"q_sw[col+row]", color.NRGBA{0xcf, 0x62, 0x00, 0xff}, func(sq board.Square, _ int) int { return sq.Col + sq.Row }},
		{"q_pos[col]", inkColor, func(sq board.Square, _ int) int { return sq.Col }},
	}
}

// lines returns the squares that each entry stands for, in reading order.
func (a array) lines(n int) (lines [][]board.Square) {
	for i := range n * n {
		sq := board.Square{Row: i / n, Col: i % n}
		for a.index(sq, n) >= len(lines) {
			lines = append(lines, nil)
		}
		lines[a.index(sq, n)] = append(lines[a.index(sq, n)], sq)
	}
	return lines
}

// px scales one of the slide's measures.
func (s slide) px(measure int) int { return max(measure*s.boardSide/slideBoard, 1) }

// newSlide returns a slide for boards of up to n rows, and its size without a margin.
func (s Style) newSlide(n int) (slide, image.Point, error) {
	side, err := s.boardWidth(n, sizing{perRow: slideBoard / 15, fewestRows: 15, mostRows: 32})
	s.Labels, s.Chess = true, false
	var highlight board.Set
	for sq := range s.Highlight.All() {
		highlight.Add(s.turn(sq))
	}
	s.Highlight = highlight
	sl := slide{Style: s, boardSide: side}
	entries := 2*n + 1 // q_row, a gap and q_pos
	sl.entry = sl.px(min(max(arraysWidth/entries, narrowEntry), wideEntry))
	width := sl.px(axisRoom) + side + sl.px(slideMargin) + max(entries*sl.entry, sl.px(arraysWidth*3/4))
	return sl, image.Pt(width, sl.px(headingRoom)+side+sl.px(legendRoom)), err
}

// slidesFrom lays out steps on a sheet. The first has the given number.
func (s Style) slidesFrom(first int, steps []Step) (*scene, error) {
	sl, size, err := s.newSlide(mostRows(steps))
	if err != nil {
		return nil, err
	}
	gap := sl.px(slideMargin)
	if len(steps) > 1 {
		gap *= 2
	}
	page, err := newSheet(len(steps), size, gap)
	if err != nil {
		return nil, err
	}
	sl.scene = page.scene
	for i, st := range steps {
		if len(steps) > 1 {
			sl.addOutline("rule", ruleColor, sl.px(2), image.Rectangle{Max: size}.Add(page.corner(i)).Inset(-gap/3))
		}
		sl.draw(first+i, st, page.corner(i))
	}
	return page.scene, nil
}

func (s slide) draw(number int, st Step, corner image.Point) {
	heading := fmt.Sprintf("%d. %s", number, slideCaption(st))
	s.write(text{"caption", heading, s.px(headingHeight), s.captionColor(st)}, corner.Add(image.Pt(0, s.px(headingHeight/2))))

	place := box(corner.Add(image.Pt(s.px(axisRoom), s.px(headingRoom))), s.boardSide, s.boardSide)
	f := s.addStep(s.scene, st, place, func(f field) { s.addMovedLines(st, f) })
	for i, sq := range st.candidates() {
		s.writeCentred(text{"candidate", candidateName(i), f.side() * 6 / 10, inkColor}, f.centre(s.turn(sq)))
	}
	note := func(letters string) text { return text{"note", letters, s.px(noteHeight), noteColor} }
	s.writeCentred(note("col"), image.Pt(centreOf(place).X, place.Min.Y-s.px(noteHeight*3/4)))
	s.writeCentred(note("row"), image.Pt(place.Min.X-s.px(axisRoom/2), centreOf(place).Y))

	all, left, band := arrays(), place.Max.X+s.px(slideMargin), s.boardSide*35/100
	s.addArray(all[0], s.flags(all[0], st), st, image.Pt(left, place.Min.Y))
	s.addArray(all[1], s.flags(all[1], st), st, image.Pt(left, place.Min.Y+band))
	s.addArray(all[2], s.flags(all[2], st), st, image.Pt(left, place.Min.Y+2*band))
	positions := make([]entry, st.Start.N)
	for col, row := range st.Position {
		positions[col].value = strconv.Itoa(row)
	}
	if st.Kind != Solved {
		positions[st.Square.Row].hasChanged = true
	}
	s.addArray(all[3], positions, st, image.Pt(left+max((st.Start.N+1)*s.entry, s.px(arraysWidth/4)), place.Min.Y))
	legend := fmt.Sprintf("N = %d.  T: the line is free.  F: it has a queen.", st.Start.N)
	s.write(note(legend), image.Pt(place.Min.X, place.Max.Y+s.px(legendRoom*2/3)))
}

func candidateName(i int) string { return strings.ToUpper(board.FileName(i)) }

func slideCaption(st Step) string {
	move, count := fmt.Sprintf("q_pos[%d] = %d", st.Square.Row, st.Square.Col), len(st.candidates())
	if st.Kind == TakenBack {
		move = "Take back " + move
	}
	switch {
	case st.Kind == Solved:
		return "A solution."
	case st.isDeadEnd():
		return move + ". A dead end."
	case len(st.Position) == st.Start.N:
		return move + ". Every column has a queen."
	case count == 0:
		return move + ". No candidate is left."
	case count <= 3:
		return move + ". " + []string{"The next candidate is A.", "The next candidates are A and B.", "The next candidates are A, B and C."}[count-1]
	}
	return move + ". The next candidates are A to " + candidateName(count-1) + "."
}

// addMovedLines draws the row and the diagonals of the queen that moved, each in the colour of its array.
func (s slide) addMovedLines(st Step, f field) {
	if st.Kind == Solved {
		return
	}
	all := arrays()
	for i, a := range all[:3] {
		line := a.lines(f.n)[a.index(s.turn(st.Square), f.n)]
		// The line runs on to the edges of its first and its last square.
		beyond := [...]image.Point{{1, 0}, {1, 1}, {-1, 1}}[i].Mul(f.side() / 2)
		s.addStrokes("line", a.color, f.side()/14, stroke{f.centre(line[0]).Sub(beyond), f.centre(line[len(line)-1]).Add(beyond)})
	}
}

// An entry is one value of an array.
type entry struct {
	value      string
	hasChanged bool
}

// flags returns the entries of one of the three arrays that say which lines are free.
func (s slide) flags(a array, st Step) []entry {
	n := st.Start.N
	entries := make([]entry, len(a.lines(n)))
	for i := range entries {
		entries[i].value = "T"
	}
	for q := range st.board().Queens.All() {
		entries[a.index(s.turn(q), n)].value = "F"
	}
	if st.Kind != Solved && !st.Start.Queens.Has(st.Square) { // a given queen's lines never change
		entries[a.index(s.turn(st.Square), n)].hasChanged = true
	}
	return entries
}

// addArray draws an array's name, and for each entry its line, its value and its index.
func (s slide) addArray(a array, entries []entry, st Step, corner image.Point) {
	s.write(text{"name", a.name, s.px(nameHeight), a.color}, corner.Add(image.Pt(0, s.px(nameHeight/2))))
	lines, gap := a.lines(st.Start.N), s.px(4)
	for i, e := range entries {
		at := corner.Add(image.Pt(i*s.entry, s.px(nameHeight)+gap))
		s.addLineIcon(field{box(at, s.entry, s.entry).Inset(gap), st.Start.N}, lines[i], a.color)

		cell := box(at.Add(image.Pt(0, s.entry)), s.entry+1, s.px(valueHeight))
		value := text{"value", e.value, s.px(valueHeight * 3 / 4), inkColor}
		index := text{"index", strconv.Itoa(i), s.px(noteHeight), noteColor}
		if e.value == "F" {
			s.add("taken", square, blockColor, cell)
			value.color = paperColor
		}
		s.addOutline("rule", noteColor, 1, cell)
		if e.hasChanged {
			s.add("changed", square, movedColor, cell)
			s.addOutline("changed", a.color, gap, cell)
			value.color, index.color = inkColor, a.color
		}
		s.writeCentred(value, centreOf(cell))
		s.writeCentred(index, image.Pt(centreOf(cell).X, cell.Max.Y+s.px(noteHeight*2/3)))
	}
}

// addLineIcon draws a small board on which the squares of one line are marked.
func (s slide) addLineIcon(f field, line []board.Square, c color.NRGBA) {
	s.add("icon", square, ruleColor, f.Rectangle)
	var squares []image.Rectangle
	for _, sq := range line {
		r := f.square(sq)
		squares = append(squares, box(r.Min, max(r.Dx(), 1), max(r.Dy(), 1)))
	}
	s.add("icon", square, c, squares...)
}
