package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A slide shows a step as Takashi Tomii's lecture does:
//
//	Place q_pos[1] = 2.
//	The next candidate is A.
//	        col
//	    ┌─────────┐    q_row[row]     q_pos[col]
//	row │  board  │    q_se[col−row+N−1]
//	    └─────────┘    q_sw[col+row]
//	    N = 5.  T: the line is free. …
//
// Above each entry of an array, a small board shows the line that it stands for.
type slide struct {
	Style
	*Scene
	boardSide int
	entry     int // the width of an array's entry
}

// These measure a slide whose board is slideBoard pixels wide. They grow with the board.
const (
	slideBoard    = 420
	slideMargin   = 28
	headingRoom   = 96 // above the board, for the heading, the candidates and the word "col"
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
	name        string
	free, taken string // the values of its entries; where taken is empty, it is the queen's row
	color       color.NRGBA
	numBases    int                              // how often the base is in the number of an entry
	index       func(sq board.Square, n int) int // of the entry that stands for a square
}

// arrays returns q_row, q_se, q_sw and q_pos.
func arrays() []array {
	return []array{
		{"q_row[row]", "T", "F", color.NRGBA{0x1c, 0x62, 0xc9, 0xff}, 1, func(sq board.Square, _ int) int { return sq.Row }},
		{"q_se[col−row+N−1]", "T", "F", color.NRGBA{0xa8, 0x2a, 0xa0, 0xff}, 0, func(sq board.Square, n int) int { return sq.Col - sq.Row + n - 1 }},
		{"q_sw[col+row]", "T", "F", color.NRGBA{0xcf, 0x62, 0x00, 0xff}, 2, func(sq board.Square, _ int) int { return sq.Col + sq.Row }},
		{"q_pos[col]", "", "", inkColor, 1, func(sq board.Square, _ int) int { return sq.Col }},
	}
}

// lines returns, by its index, the squares that each entry stands for, in reading order.
func (a array) lines(n int) map[int][]board.Square {
	lines := map[int][]board.Square{}
	for i := range n * n {
		sq := board.Square{Row: i / n, Col: i % n}
		lines[a.index(sq, n)] = append(lines[a.index(sq, n)], sq)
	}
	return lines
}

// px scales one of the slide's measures.
func (s slide) px(measure int) int { return max(measure*s.boardSide/slideBoard, 1) }

// newSlide returns a slide for boards of up to n rows, and its size without a margin.
func (s Style) newSlide(n int) (slide, image.Point) {
	side := s.boardWidth(n, sizing{perRow: slideBoard / 15, fewestRows: 15, mostRows: 32})
	s.Labels, s.Chess = true, false
	sl := slide{Style: s, boardSide: side}
	entries := 2*n + 1 // q_row, a gap and q_pos
	sl.entry = sl.px(min(max(arraysWidth/entries, narrowEntry), wideEntry))
	width := sl.px(axisRoom) + side + sl.px(slideMargin) + max(entries*sl.entry, sl.px(arraysWidth*3/4))
	return sl, image.Pt(width, sl.px(headingRoom)+side+sl.px(legendRoom))
}

// slides lays out on a sheet steps on boards of up to n rows.
func (s Style) slides(n int, steps []step) *Scene {
	sl, size := s.newSlide(n)
	gap := sl.px(slideMargin) * min(len(steps), 2)
	return newSheet(len(steps), size, gap, func(sc *Scene, i int, corner image.Point) {
		sl.Scene = sc
		if len(steps) > 1 {
			sl.addOutline("rule", ruleColor, sl.px(2), box(corner, size.X, size.Y).Inset(-gap/3))
		}
		sl.draw(steps[i], corner, size.X)
	})
}

func (s slide) draw(st step, corner image.Point, width int) {
	c := s.caption(st)
	heading := fmt.Sprintf("%d. %s.", st.number, capitalised(c.String()))
	s.write(text{"caption", heading, heightToFit(heading, width, s.px(headingHeight)), s.color(c.tone)}, corner.Add(image.Pt(0, s.px(headingHeight/2))))
	s.write(text{"caption", nextCandidates(st), s.px(nameHeight), inkColor}, corner.Add(image.Pt(0, s.px(headingHeight+nameHeight))))

	place := box(corner.Add(image.Pt(s.px(axisRoom), s.px(headingRoom))), s.boardSide, s.boardSide)
	f := s.addStep(s.Scene, st, place, func(f field) { s.addMovedLines(st, f) })
	for i, sq := range st.candidates(st.numTried) {
		s.writeCentred(text{"candidate", candidateName(i), f.side() * 6 / 10, inkColor}, f.centre(s.turn(sq)))
	}
	note := func(letters string) text { return text{"note", letters, s.px(noteHeight), noteColor} }
	s.writeCentred(note("col"), image.Pt(centreOf(place).X, place.Min.Y-s.px(noteHeight*3/4)))
	s.writeCentred(note("row"), image.Pt(place.Min.X-s.px(axisRoom/2), centreOf(place).Y))

	all, left, band := arrays(), place.Max.X+s.px(slideMargin), s.boardSide*35/100
	for i, a := range all[:3] {
		s.addArray(a, st, image.Pt(left, place.Min.Y+i*band))
	}
	s.addArray(all[3], st, image.Pt(left+max((st.start.N+1)*s.entry, s.px(arraysWidth/4)), place.Min.Y))
	legend := fmt.Sprintf("N = %d.  T: the line is free.  F: it has a queen.", st.start.N)
	s.write(note(legend), image.Pt(place.Min.X, place.Max.Y+s.px(legendRoom*2/3)))
}

// addMovedLines draws the row and the diagonals of the queen that moved, each in the colour of its array.
func (s slide) addMovedLines(st step, f field) {
	if !st.movesQueen() {
		return
	}
	for i, a := range arrays()[:3] {
		line := a.lines(f.n)[a.index(s.turn(st.moved.queen), f.n)]
		// The line runs on to the edges of its first and its last square.
		beyond := [...]image.Point{{1, 0}, {1, 1}, {-1, 1}}[i].Mul(f.side() / 2)
		s.addStrokes("line", a.color, f.side()/14, stroke{f.centre(line[0]).Sub(beyond), f.centre(line[len(line)-1]).Add(beyond)})
	}
}

// addArray draws an array's name, and for each entry its line, its value and its index.
func (s slide) addArray(a array, st step, corner image.Point) {
	n := st.start.N
	s.write(text{"name", a.name, s.px(nameHeight), a.color}, corner.Add(image.Pt(0, s.px(nameHeight/2))))
	lines, gap := a.lines(n), s.px(4)
	values := slices.Repeat([]string{a.free}, len(lines))
	for q := range s.turned(st.board()).Queens.All() {
		values[a.index(q, n)] = cmp.Or(a.taken, strconv.Itoa(q.Row+s.Base))
	}
	for i := range values {
		at := corner.Add(image.Pt(i*s.entry, s.px(nameHeight)+gap))
		s.addLineIcon(field{box(at, s.entry, s.entry).Inset(gap), n}, lines[i], a.color)

		cell := box(at.Add(image.Pt(0, s.entry)), s.entry+1, s.px(valueHeight))
		value := text{"value", values[i], s.px(valueHeight * 3 / 4), inkColor}
		index := text{"index", strconv.Itoa(i + a.numBases*s.Base), s.px(noteHeight), noteColor}
		if values[i] == "F" {
			s.add("taken", square, blockColor, cell)
			value.color = paperColor
		}
		s.addOutline("rule", noteColor, 1, cell)
		if st.movesQueen() && i == a.index(s.turn(st.moved.queen), n) {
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
