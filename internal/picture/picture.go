// Package picture draws boards and searches: as text, as SVG, as images, as animations
// and as a web page.
//
// Every picture is first laid out as a scene, which is layers of shapes stretched over rectangles
// of whole pixels (scene.go). svg.go writes a scene and raster.go paints it, so the two can't
// differ. Shapes and letters are outlines in a 100×100 box. A board is laid out by layout.go, and a
// step of a search by step.go or slide.go; sheet.go and tree.go arrange many of them. Only the page
// (page.html) draws for itself, in the same colours.
//
// What there is to say of a search is worked out once, for all these: search.go follows it,
// node.go finds its candidates and dead ends, and words.go puts them into words.
//
// Nothing here runs at start-up, so that the linker can drop the letters and the
// rasteriser from programs that don't draw.
package picture

import (
	"image/color"
	"iter"
	"math"
	"strconv"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/notation"
)

// A Style is the public one, checked and with its defaults filled in.
type Style struct {
	Labels, Chess       bool
	Attacked, Conflicts bool
	Arrays              bool
	IsByColumns         bool // a board that is written beside the arrays has been filled as they want it
	Highlight           board.Set
	Size, OnlyStep      int
	Base                int // from which rows and columns are numbered
	Title               string
	Palette

	given    board.Set // the queens that a search didn't place
	isTurned bool      // the rows of its account are drawn as columns
}

// A Palette is the colours that a caller may choose.
type Palette struct{ light, dark, queen, accent color.NRGBA }

// The colours that a caller may not.
var (
	paperColor    = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	inkColor      = color.NRGBA{0x22, 0x25, 0x2d, 0xff}
	noteColor     = color.NRGBA{0x66, 0x62, 0x5d, 0xff}
	ruleColor     = color.NRGBA{0xe6, 0xe2, 0xdc, 0xff}
	shadeColor    = color.NRGBA{0x7d, 0x74, 0x6b, 0xff}
	movedColor    = color.NRGBA{0xff, 0xd4, 0x5e, 0xff}
	borderColor   = color.NRGBA{0x3a, 0x33, 0x2e, 0xff}
	labelColor    = color.NRGBA{0xe9, 0xdf, 0xcd, 0xff}
	attackColor   = color.NRGBA{0xb5, 0x3a, 0x2a, 0xff}
	conflictColor = color.NRGBA{0xd1, 0x1f, 0x1f, 0xff}
	blockColor    = color.NRGBA{0x5c, 0x5a, 0x58, 0xff}
)

// NewPalette returns the given colours, with a default for each nil.
func NewPalette(light, dark, queen, accent color.Color) Palette {
	or := func(c color.Color, r, g, b uint8) color.NRGBA {
		if c == nil {
			return color.NRGBA{r, g, b, 0xff}
		}
		return color.NRGBAModel.Convert(c).(color.NRGBA)
	}
	return Palette{or(light, 0xf5, 0xe9, 0xd3), or(dark, 0xcf, 0xab, 0x80), or(queen, 0x22, 0x25, 0x2d), or(accent, 0x14, 0x84, 0x6b)}
}

// faded returns c with so many percent of its opacity.
func faded(c color.NRGBA, percent int) color.NRGBA {
	c.A = uint8(int(c.A) * percent / 100)
	return c
}

// legible returns c as it looks on paper, darkened until letters in it can be read there.
func legible(c color.NRGBA) color.NRGBA {
	const brightest = 0.18 // of the paper's light, for a contrast of 4.5 to 1
	light := func(level uint8) float64 { return math.Pow(float64(level)/0xff, 2.2) }
	c = over(c, paperColor)
	for 0.2126*light(c.R)+0.7152*light(c.G)+0.0722*light(c.B) > brightest {
		c = over(faded(inkColor, 10), c)
	}
	return c
}

func (s Style) rowLabel(n, row int) string {
	if s.Chess {
		return strconv.Itoa(n - row)
	}
	return strconv.Itoa(row + s.Base)
}

func (s Style) colLabel(col int) string {
	if s.Chess {
		return board.FileName(col)
	}
	return strconv.Itoa(col + s.Base)
}

// A cell is all that a drawing shows of one square.
type cell struct {
	board.Square
	mark byte // as notation.Marks gives it

	attacked, conflict, highlighted bool
}

func (c cell) isDark() bool    { return (c.Row+c.Col)%2 == 1 }
func (c cell) isBlocked() bool { return c.mark != 'Q' && c.mark != '.' }

// cells yields every square of b in reading order.
func (s Style) cells(b *board.Board) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		lines := board.NewLines(b.N)
		for q := range b.Queens.All() {
			lines.Add(q)
		}
		var clashing *board.Set
		if s.Conflicts {
			clashing = b.Clashing()
		}
		marks, hasHighlights := notation.Marks(b), s.Highlight.Len() > 0
		for row := range b.N {
			for col, mark := range marks[row*b.N:][:b.N] {
				sq := board.Square{Row: row, Col: col}
				isAttacked := s.Attacked && mark == '.' && lines.Cross(sq)
				if !yield(cell{sq, mark, isAttacked, s.Conflicts && clashing.Has(sq), hasHighlights && s.Highlight.Has(sq)}) {
					return
				}
			}
		}
	}
}
