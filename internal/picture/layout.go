package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// These are in pixels.
const (
	minSquare = 8  // a board with smaller squares is plotted
	minDotted = 20 // smaller squares are only shaded when they are attacked
)

// A sizing gives a board's width if the style doesn't: so many pixels for each row,
// with the rows held between two bounds, and so many for the border.
type sizing struct{ perRow, fewestRows, mostRows, border int }

var (
	alone     = sizing{52, 5, 18, 24}
	onSheet   = sizing{28, 6, 24, 8}
	onHandout = sizing{28, 8, 24, 8} // wide enough for the captions of steps
)

// CheckSize returns an error unless size may be that of a style.
func CheckSize(size int) error {
	if size != 0 && (size < limit.MinWidth || size > limit.MaxWidth) {
		return fmt.Errorf("%w: the picture's size is %d pixels, want %d to %d", limit.ErrSize, size, limit.MinWidth, limit.MaxWidth)
	}
	return nil
}

// boardWidth returns the width of a board of n rows.
func (s Style) boardWidth(n int, usual sizing) int {
	return cmp.Or(s.Size, min(max(n, usual.fewestRows), usual.mostRows)*usual.perRow+usual.border)
}

// A field is where the squares of a board lie in a scene.
type field struct {
	image.Rectangle
	n int
}

// side returns the width of a square, rounded down.
func (f field) side() int { return f.Dx() / f.n }

// offset returns the distance from the edge to a line, counted in half squares.
func (f field) offset(halves int) int { return int(int64(halves) * int64(f.Dx()) / int64(2*f.n)) }

func (f field) square(s board.Square) image.Rectangle {
	return image.Rect(f.offset(2*s.Col), f.offset(2*s.Row), f.offset(2*s.Col+2), f.offset(2*s.Row+2)).Add(f.Min)
}

func (f field) centre(s board.Square) image.Point {
	return image.Pt(f.offset(2*s.Col+1), f.offset(2*s.Row+1)).Add(f.Min)
}

// labelHeight returns the height of the labels of a board of some width.
func labelHeight(width, n int) int {
	const readable, barelyReadable = 13, 11 // pixels
	wanted := max(width/28, min(width/14, readable), 1)
	besideSquare := width / n * 55 / 100
	// Labels that are higher than that are thinned out rather than made unreadable.
	return min(wanted, max(besideSquare, width/64, barelyReadable))
}

// fieldIn returns the part of a board's place that its border leaves for the squares.
func (s Style) fieldIn(place image.Rectangle, n int) field {
	border := max(place.Dx()/80, 1)
	if s.Labels {
		height := labelHeight(place.Dx(), n)
		padding := height * 4 / 5
		border = min(max(textWidth(fmt.Sprint(n), height), padding)+padding, place.Dx()/4)
	}
	// Squares that are all alike look better, and are worth a slightly wider border.
	if spare := (place.Dx() - 2*border) % n; spare <= border {
		place = place.Inset(border + spare/2)
		place.Max = place.Max.Sub(image.Pt(spare%2, spare%2))
		return field{place, n}
	}
	return field{place.Inset(border), n}
}

// addBoard draws a board. If under isn't nil, it is called to draw what lies under the queens.
func (s Style) addBoard(sc *Scene, b *board.Board, place image.Rectangle, under func(field)) field {
	f := s.fieldIn(place, b.N)
	sc.add("border", square, borderColor, place)
	sc.add("light", square, s.light, f.Rectangle)
	if f.side() >= minSquare {
		s.addSquares(sc, b, f, under)
	} else {
		s.addPlot(sc, b, f)
	}
	if s.Labels {
		s.addLabels(sc, f, (f.Min.X-place.Min.X+1)/2, labelHeight(place.Dx(), b.N))
	}
	return f
}

func (s Style) addSquares(sc *Scene, b *board.Board, f field, under func(field)) {
	const dotInset, ringedInset, discInset = 44, 12, 3 // in hundredths of a square
	cells := slices.Collect(s.cells(b))
	queen, dot := queenShape(), dotShape()
	add := func(class string, mark shape, paint color.NRGBA, inset int, isWanted func(c cell) bool) {
		var places []image.Rectangle
		for _, c := range cells {
			if isWanted(c) {
				places = append(places, f.square(c.Square).Inset(f.side()*inset/100))
			}
		}
		sc.add(class, mark, paint, places...)
	}
	isHighlighted, hasConflict := func(c cell) bool { return c.highlighted }, func(c cell) bool { return c.conflict }
	isGiven := func(c cell) bool { return s.given.Has(c.Square) }
	add("dark", square, s.dark, 0, cell.isDark)
	// The safe squares are lit and the others dimmed, so that the eye finds the safe ones first.
	add("safe", square, faded(s.light, 65), 0, func(c cell) bool { return s.Attacked && c.mark == '.' && !c.attacked })
	add("shade", square, faded(shadeColor, 58), 0, func(c cell) bool { return c.attacked || s.Attacked && c.mark == 'Q' })
	add("attacked", dot, faded(borderColor, 45), dotInset, func(c cell) bool { return c.attacked && f.side() >= minDotted })
	add("shade", square, faded(blockColor, 92), 0, cell.isBlocked)
	add("blocked", crossShape(), faded(labelColor, 90), 0, cell.isBlocked)
	add("shade", square, faded(s.accent, 22), 0, isHighlighted)
	add("highlight", outlineShape(), s.accent, 0, isHighlighted)
	if under != nil {
		under(f)
	}
	if s.Conflicts {
		sc.addStrokes("attack", conflictColor, f.side()/12, f.attacks(b)...)
	}
	add("shade", dot, over(faded(conflictColor, 16), s.light), 0, hasConflict)
	add("given", dot, s.queen, discInset, isGiven)
	add("conflict", ringShape(), conflictColor, 0, hasConflict)
	add("queen", queen, s.light, ringedInset, isGiven)
	add("queen", queen, s.queen, ringedInset, func(c cell) bool { return c.conflict && !isGiven(c) })
	add("queen", queen, s.queen, 0, func(c cell) bool { return c.mark == 'Q' && !c.conflict && !isGiven(c) })
}

// attacks returns a stroke from each queen to the one before her in each of her lines.
func (f field) attacks(b *board.Board) (strokes []stroke) {
	latest := map[board.LineID]board.Square{}
	for q := range b.Queens.All() {
		for _, line := range board.LinesThrough(q) {
			if other, ok := latest[line]; ok {
				strokes = append(strokes, stroke{f.centre(other), f.centre(q)})
			}
			latest[line] = q
		}
	}
	return strokes
}

// addLabels labels every line, or every 2nd, 5th, 10th and so on if those are
// all that fit. The labels' centres lie the given distance outside the field.
func (s Style) addLabels(sc *Scene, f field, distance, height int) {
	room := int64(max(textWidth(s.colLabel(f.n-1), height)+height/4, height))
	if f.side() < minSquare {
		room *= 3
	}
	every := 1
	for every < f.n && int64(every)*int64(f.Dx()) < room*int64(f.n) {
		every = nextRound(every)
	}
	label := func(letters string, x, y int) {
		sc.writeCentred(text{"label", letters, height, labelColor}, image.Pt(x, y))
	}
	for i := 0; i < f.n; i += every {
		row, y := i, f.Min.Y-distance
		if s.Chess { // ranks count from 1, at the bottom
			row, y = f.n-i-every, f.Max.Y+distance
		}
		if row >= 0 {
			label(s.rowLabel(f.n, row), f.Min.X-distance, f.centre(board.Square{Row: row}).Y)
		}
		label(s.colLabel(i), f.centre(board.Square{Col: i}).X, y)
	}
}

// nextRound returns the number after one of 1, 2, 5, 10, 20, 50 and so on.
func nextRound(number int) int {
	if strconv.Itoa(number)[0] == '2' {
		return number * 5 / 2
	}
	return number * 2
}
