package picture

import (
	"image"
	"image/draw"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/vector"
)

// Image paints the picture.
func (p Picture) Image() image.Image { return p.scene.paint() }

func (sc *scene) paint() *image.RGBA {
	type stamp struct {
		name string
		size image.Point
	}
	img, masks := image.NewRGBA(image.Rectangle{Max: sc.size}), map[stamp]*image.Alpha{}
	for _, l := range sc.layers {
		ink := image.NewUniform(l.color)
		if l.strokes != nil {
			l.paintStrokes(img)
		}
		for _, place := range l.places {
			if l.shape == square {
				draw.Draw(img, place, ink, image.Point{}, draw.Over)
				continue
			}
			key := stamp{l.shape.name, place.Size()}
			if masks[key] == nil {
				masks[key] = l.shape.mask(place.Size())
			}
			draw.DrawMask(img, place, ink, image.Point{}, masks[key], image.Point{}, draw.Over)
		}
	}
	return img
}

// paintStrokes fills a narrow rectangle for each stroke.
func (l layer) paintStrokes(img *image.RGBA) {
	var bounds image.Rectangle
	for _, s := range l.strokes {
		bounds = bounds.Union(image.Rectangle{s.from, s.to}.Canon().Inset(-l.width))
	}
	bounds = bounds.Intersect(img.Rect)
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, s := range l.strokes {
		from, to, along := s.from.Sub(bounds.Min), s.to.Sub(bounds.Min), s.to.Sub(s.from)
		scale := float32(l.width) / 2 / float32(math.Sqrt(float64(max(along.X*along.X+along.Y*along.Y, 1))))
		x, y := float32(scale*float32(-along.Y)), float32(scale*float32(along.X)) // from the middle to one side
		r.MoveTo(float32(from.X)+x, float32(from.Y)+y)
		r.LineTo(float32(to.X)+x, float32(to.Y)+y)
		r.LineTo(float32(to.X)-x, float32(to.Y)-y)
		r.LineTo(float32(from.X)-x, float32(from.Y)-y)
		r.ClosePath()
	}
	r.Draw(img, bounds, image.NewUniform(l.color), image.Point{})
}

// mask rasterises the shape at a size.
func (s shape) mask(size image.Point) *image.Alpha {
	mask := image.NewAlpha(image.Rectangle{Max: size})
	if mask.Rect.Empty() {
		return mask
	}
	r := vector.NewRasterizer(size.X, size.Y)
	words := strings.Fields(s.path)
	next := func(pixels int) float32 {
		value, _ := strconv.ParseFloat(words[0], 32) // shapes.go wrote it
		words = words[1:]
		return float32(value) * float32(pixels) / 100
	}
	x, y := func() float32 { return next(size.X) }, func() float32 { return next(size.Y) }
	for len(words) > 0 {
		command := words[0]
		words = words[1:]
		switch command {
		case "M":
			r.MoveTo(x(), y())
		case "L":
			r.LineTo(x(), y())
		case "Q":
			r.QuadTo(x(), y(), x(), y())
		case "C":
			r.CubeTo(x(), y(), x(), y(), x(), y())
		case "Z":
			r.ClosePath()
		}
	}
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
