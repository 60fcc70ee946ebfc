package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

const (
	minSize, maxSize = 32, 8192
	maxPixels        = 64 << 20
	minCell          = 8 // pixels; a board with smaller squares is plotted
)

// A scene is a picture as layers, the lowest first.
type scene struct {
	size     image.Point
	layers   []layer
	alphabet alphabet
}

// A layer is one shape in one colour, at any number of places.
type layer struct {
	class  string // what it shows
	shape  shape
	color  color.NRGBA
	places []image.Rectangle
}

func (sc *scene) add(class string, s shape, c color.NRGBA, places ...image.Rectangle) {
	if len(places) > 0 {
		sc.layers = append(sc.layers, layer{class, s, c, places})
	}
}

// textWidth returns the width of text whose letters' boxes have the given height.
func (sc *scene) textWidth(text string, height int) (width int) {
	for _, r := range text {
		width += (sc.alphabet.letter(r).advance*height + 50) / 100
	}
	return width
}

// write adds text, centred on a point.
func (sc *scene) write(text string, centre image.Point, height int) {
	at := centre.Sub(image.Pt(sc.textWidth(text, height)/2+height/20, height*47/100))
	for _, r := range text {
		if l := sc.alphabet.letter(r); l.path != "" {
			sc.add("label", l.shape, labelColor, image.Rect(0, 0, height, height).Add(at))
		}
		at.X += sc.textWidth(string(r), height)
	}
}

// layOut returns the scene of one board, or of several on a sheet.
func (s Style) layOut(boards []*board.Board) (*scene, error) {
	largest := 0
	for _, b := range boards {
		if largest = max(largest, b.N); b.N == 0 {
			return nil, fmt.Errorf("%w: a board of no rows can't be drawn", board.ErrSize)
		}
	}
	size := s.Size
	switch {
	case size == 0 && len(boards) > 1:
		size = min(max(largest, 6), 24)*28 + 8
	case size == 0:
		size = min(max(largest, 5), 18)*52 + 24
	case size < minSize || size > maxSize:
		return nil, fmt.Errorf("%w: the picture's size is %d pixels, want %d to %d", board.ErrSize, size, minSize, maxSize)
	}
	across := int(math.Ceil(math.Sqrt(float64(len(boards)))))
	down, pitch := (len(boards)+across-1)/across, size+size/14
	if int64(across)*int64(down)*int64(pitch)*int64(pitch) > maxPixels && len(boards) > 1 {
		return nil, fmt.Errorf("%w: %d boards of %d pixels don't fit one sheet; draw fewer or smaller ones", board.ErrSize, len(boards), size)
	}
	sc := &scene{size: image.Pt((across-1)*pitch+size, (down-1)*pitch+size)}
	for i, b := range boards {
		s.addBoard(sc, b, image.Rect(0, 0, size, size).Add(image.Pt(i%across*pitch, i/across*pitch)))
	}
	return sc, nil
}

// A field is where the squares of a board lie in a scene.
type field struct {
	image.Rectangle
	n int
}

// offset returns the distance from the edge to a line, counted in half squares.
func (f field) offset(halves int) int { return int(int64(halves) * int64(f.Dx()) / int64(2*f.n)) }

func (f field) square(s board.Square) image.Rectangle {
	return image.Rect(f.offset(2*s.Col), f.offset(2*s.Row), f.offset(2*s.Col+2), f.offset(2*s.Row+2)).Add(f.Min)
}

func (f field) centre(s board.Square) image.Point {
	return image.Pt(f.offset(2*s.Col+1), f.offset(2*s.Row+1)).Add(f.Min)
}

// fieldIn returns the part of a frame that is left for the squares, and the
// height of its labels.
func (s Style) fieldIn(sc *scene, frame image.Rectangle, n int) (f field, labelHeight int) {
	margin := max(frame.Dx()/80, 1)
	if s.Labels {
		labelHeight = max(frame.Dx()/28, min(frame.Dx()/14, 13), 1)
		labelHeight = min(labelHeight, max(frame.Dx()/n*11/20, frame.Dx()/64, min(labelHeight, 11)))
		margin = max(labelHeight*8/5, sc.textWidth(fmt.Sprint(n), labelHeight)+labelHeight*4/5)
		margin = min(margin, frame.Dx()/4)
	}
	// Squares that are all alike look better, and are worth a slightly wider frame.
	if spare := (frame.Dx() - 2*margin) % n; spare <= margin {
		frame = frame.Inset(margin + spare/2)
		frame.Max = frame.Max.Sub(image.Pt(spare%2, spare%2))
		return field{frame, n}, labelHeight
	}
	return field{frame.Inset(margin), n}, labelHeight
}

func (s Style) addBoard(sc *scene, b *board.Board, frame image.Rectangle) {
	f, labelHeight := s.fieldIn(sc, frame, b.N)
	sc.add("frame", square, frameColor, frame)
	sc.add("light", square, s.light, f.Rectangle)
	if f.Dx()/b.N >= minCell {
		s.addSquares(sc, b, f)
	} else {
		s.addPlot(sc, b, f)
	}
	if s.Labels {
		s.addLabels(sc, f, (f.Min.X-frame.Min.X+1)/2, labelHeight)
	}
}

func (s Style) addSquares(sc *scene, b *board.Board, f field) {
	var dark, attacked, dots, blocked, highlighted, clashing, queens []image.Rectangle
	for c := range s.cells(b) {
		place := f.square(c.Square)
		addIf := func(wanted bool, places *[]image.Rectangle) {
			if wanted {
				*places = append(*places, place)
			}
		}
		addIf(c.isDark(), &dark)
		addIf(c.attacked, &attacked)
		addIf(c.isBlocked(), &blocked)
		addIf(c.highlighted, &highlighted)
		addIf(c.conflict, &clashing)
		addIf(c.mark == 'Q' && !c.conflict, &queens)
		if c.attacked {
			dots = append(dots, place.Inset(f.Dx()/f.n*41/100))
		}
	}
	ringed := slices.Clone(clashing)
	for i, place := range ringed {
		ringed[i] = place.Inset(f.Dx() / f.n / 8)
	}
	sc.add("dark", square, s.dark, dark...)
	sc.add("shade", square, faded(attackColor, 16), attacked...)
	sc.add("attacked", dotShape(), faded(attackColor, 80), dots...)
	sc.add("shade", square, faded(blockColor, 85), blocked...)
	sc.add("blocked", crossShape(), faded(labelColor, 90), blocked...)
	sc.add("shade", square, faded(s.accent, 30), highlighted...)
	sc.add("highlight", frameShape(), s.accent, highlighted...)
	sc.add("shade", square, faded(conflictColor, 22), clashing...)
	sc.add("conflict", ringShape(), conflictColor, clashing...)
	sc.add("queen", queenShape(), s.queen, append(queens, ringed...)...)
}

// addLabels labels every line, or every 2nd, 5th, 10th and so on if those are
// all that fit. The labels' centres lie the given distance outside the field.
func (s Style) addLabels(sc *scene, f field, distance, height int) {
	room := int64(max(sc.textWidth(s.colLabel(f.n-1), height)+height/4, height))
	if f.Dx()/f.n < minCell {
		room *= 3
	}
	step := 1
	for i := 0; int64(step)*int64(f.Dx()) < room*int64(f.n) && step < f.n; i++ {
		step = step * []int{4, 5, 4}[i%3] / 2
	}
	for i := 0; i < f.n; i += step {
		row, y := i, f.Min.Y-distance
		if s.Chess { // ranks count from 1, at the bottom
			row, y = f.n-i-step, f.Max.Y+distance
		}
		if row >= 0 {
			sc.write(s.rowLabel(f.n, row), image.Pt(f.Min.X-distance, f.centre(board.Square{Row: row}).Y), height)
		}
		sc.write(s.colLabel(i), image.Pt(f.centre(board.Square{Col: i}).X, y), height)
	}
}
