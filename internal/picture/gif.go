package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// maxAnimationPixels bounds the memory of an animation, which is a byte a pixel.
const maxAnimationPixels = 1_000_000_000

// A Frame is one step of a search.
type Frame struct {
	Board             *board.Board // after the step
	Square            board.Square // of the queen that was placed or taken back
	NextRow           int
	TakenBack, Solved bool
}

// An Animation gathers frames. The zero value has none.
type Animation struct {
	gif    gif.GIF
	pixels int
}

// Add draws a frame: the board with its attacked squares, the candidates for the
// next queen, and a caption.
func (a *Animation) Add(s Style, f Frame) error {
	b := f.Board
	s.Attacked = true
	candidates := f.candidates()
	for _, sq := range candidates {
		s.Highlight.Add(sq)
	}
	caption, delay := "place "+s.name(b.N, f.Square), 70 // hundredths of a second
	switch {
	case f.Solved:
		caption, delay = "a solution", 220
		for q := range b.Queens.All() {
			s.Highlight.Add(q)
		}
	case f.TakenBack:
		caption = "take back " + s.name(b.N, f.Square)
	case len(candidates) == 0 && f.NextRow < b.N:
		caption, delay = caption+": a dead end", 120
	}

	sc, err := s.layOut([]*board.Board{b})
	if err != nil {
		return err
	}
	frame := image.Rectangle{Max: sc.size}
	if field, _ := s.fieldIn(sc, frame, b.N); f.TakenBack {
		sc.add("ghost", queenShape(), faded(s.queen, 22), field.square(f.Square))
	}
	height := max(frame.Dx()/24, min(frame.Dx()/14, 17))
	strip := image.Rect(0, frame.Max.Y, frame.Max.X, frame.Max.Y+height*7/4)
	sc.size = strip.Max
	sc.add("frame", square, frameColor, strip)
	sc.write(caption, image.Pt(strip.Dx()/2, strip.Min.Y+height*3/4), height)

	if a.pixels += sc.size.X * sc.size.Y; a.pixels > maxAnimationPixels {
		return fmt.Errorf("%w: %d frames of %d×%d pixels are too many; draw fewer or smaller ones", board.ErrSize, len(a.gif.Image)+1, sc.size.X, sc.size.Y)
	}
	a.gif.Image, a.gif.Delay = append(a.gif.Image, paletted(sc.paint())), append(a.gif.Delay, delay)
	return nil
}

// candidates returns the squares that the search has yet to try in the next row.
func (f Frame) candidates() (squares []board.Square) {
	lines, first := attacks(f.Board), 0
	if f.TakenBack {
		first = f.Square.Col + 1
	}
	for col := first; col < f.Board.N && f.NextRow < f.Board.N; col++ {
		sq := board.Square{Row: f.NextRow, Col: col}
		if f.Board.Queens.Has(sq) || !lines.Cross(sq) && !f.Board.IsBlocked(sq) {
			squares = append(squares, sq)
		}
	}
	return squares
}

// Write writes the frames as a GIF that loops.
func (a *Animation) Write(w io.Writer) error {
	if len(a.gif.Image) == 0 {
		return fmt.Errorf("%w: there are no steps to draw", board.ErrSize)
	}
	return writeError(gif.EncodeAll(w, &a.gif))
}

// paletted reduces img to its most frequent colours. A frame has a dozen flat
// colours, which stay exact, and the rest are the smooth edges between them.
func paletted(img *image.RGBA) *image.Paletted {
	const colors = 128
	// runs calls visit with each stretch of equal pixels.
	runs := func(visit func(c color.RGBA, start, end int)) {
		for start, end := 0, 0; start < len(img.Pix)/4; start = end {
			p := [4]uint8(img.Pix[4*start:])
			for end < len(img.Pix)/4 && [4]uint8(img.Pix[4*end:]) == p {
				end++
			}
			visit(color.RGBA{p[0], p[1], p[2], p[3]}, start, end)
		}
	}
	counts := map[color.RGBA]int{}
	runs(func(c color.RGBA, start, end int) { counts[c] += end - start })
	used := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), slices.Compare([]uint8{a.R, a.G, a.B}, []uint8{b.R, b.G, b.B}))
	})
	out := image.NewPaletted(img.Rect, nil)
	index := map[color.RGBA]uint8{}
	for _, c := range used {
		if len(out.Palette) < colors {
			out.Palette = append(out.Palette, c)
		}
		index[c] = uint8(out.Palette.Index(c))
	}
	runs(func(c color.RGBA, start, end int) {
		for i, value := start, index[c]; i < end; i++ {
			out.Pix[i] = value
		}
	})
	return out
}
