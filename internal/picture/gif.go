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

	"github.com/go-nqueen/nqueen/internal/limit"
)

// maxAnimationPixels bounds the memory of an animation, which is a byte a pixel.
const maxAnimationPixels = 1_000_000_000

// CheckFrames returns an error if so many steps on a board of n rows are too many to animate.
func (s Style) CheckFrames(n, count int) error { return checkFrames(s.frameSize(n), count) }

func checkFrames(size image.Point, count int) error {
	if int64(count)*int64(size.X)*int64(size.Y) > maxAnimationPixels {
		return fmt.Errorf("%w: over %d frames of %d×%d pixels are too many; draw fewer or smaller ones", limit.ErrSize, count-1, size.X, size.Y)
	}
	return nil
}

// GIF writes an animation that loops, with a frame for each step.
func (s Style) GIF(w io.Writer, search *Search) error {
	s = s.suited(search)
	var animation gif.GIF
	delays, slowness := map[tone]int{plainTone: 70, deadEndTone: 120, solvedTone: 220}, 1 // in hundredths of a second
	if s.Arrays {
		slowness = 2 // a slide has more to read
	}
	var size image.Point // of every frame, so that each covers the one before
	for _, st := range search.steps {
		needed := s.frameSize(st.start.N)
		size = image.Pt(max(size.X, needed.X), max(size.Y, needed.Y))
	}
	if err := checkFrames(size, len(search.steps)); err != nil {
		return err
	}
	for _, st := range search.steps {
		sc := s.frame(st)
		if sc.err != nil {
			return sc.err
		}
		sc.add("border", square, borderColor, image.Rect(sc.size.X, 0, size.X, size.Y))
		sc.add("border", square, borderColor, image.Rect(0, sc.size.Y, size.X, size.Y))
		sc.size = size
		animation.Image = append(animation.Image, paletted(sc.paint()))
		animation.Delay = append(animation.Delay, slowness*delays[s.caption(st).tone])
	}
	return gif.EncodeAll(w, &animation)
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
