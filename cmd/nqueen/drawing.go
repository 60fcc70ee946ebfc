package main

import (
	"cmp"
	"image"
	"image/png"
	"io"
	"iter"

	"github.com/go-nqueen/nqueen"
)

// usualLimit returns the steps after which a drawing stops, unless -limit is given.
func (t *tracing) usualLimit() int {
	isSheet := t.out.format != "gif" && !t.out.isSeries()
	switch {
	case t.out.format == "html":
		return 100_000
	case t.out.style.Arrays && isSheet:
		return 36
	}
	return 200
}

// draw writes the steps as a picture, a series or a page.
func (t *tracing) draw(e *env, steps iter.Seq[nqueen.Step]) error {
	maxSteps, style, count := cmp.Or(t.limit, t.usualLimit()), t.style(), 0
	counted := func(yield func(nqueen.Step) bool) {
		steps(func(step nqueen.Step) bool {
			count++
			return yield(step)
		})
	}
	var err error
	if t.out.isSeries() {
		err = t.drawSeries(e, style, counted, maxSteps)
	} else {
		err = t.drawSteps(t.out.w, style, counted, maxSteps)
	}
	if count == 0 {
		return nqueen.ErrNoSolution
	}
	if err == nil && count > maxSteps && t.limit == 0 {
		e.notef("drew the first %d steps; -limit sets another number", maxSteps)
	}
	return err
}

// style returns the style that the flags give. Unless they say otherwise, lines are labelled on
// a page, for a log, and wherever a base is given.
func (t *tracing) style() nqueen.Style {
	style := t.out.style
	switch {
	case anySet(t.flags, "coords") != "", t.isTree:
	case style.Verdict != nil:
		style.Coordinates = style.Verdict.Coordinates
	case t.out.format == "html", anySet(t.flags, "base") != "":
		style.Coordinates = nqueen.IndexCoordinates
	}
	return style
}

func (t *tracing) drawSeries(e *env, style nqueen.Style, all iter.Seq[nqueen.Step], maxSteps int) error {
	style.Size = cmp.Or(style.Size, seriesWidth)
	slides, err := style.Slides(all, min(maxSteps, maxSeries+1)) // which is enough to be refused
	if err != nil {
		return err
	}
	return t.out.writeSeries(e, len(slides), func(w io.Writer, i int) error {
		if t.out.format == "svg" {
			return slides[i].SVG(w)
		}
		return writePNG(w, slides[i].Image)
	})
}

func (t *tracing) drawSteps(w io.Writer, style nqueen.Style, steps iter.Seq[nqueen.Step], maxSteps int) error {
	switch {
	case t.isTree:
		return style.Tree(w, steps, maxSteps)
	case t.out.format == "html":
		return style.HTML(w, steps, maxSteps)
	case t.out.format == "gif":
		return style.GIF(w, steps, maxSteps)
	case t.out.format == "svg":
		return style.StepsSVG(w, steps, maxSteps)
	}
	return writePNG(w, func() (image.Image, error) { return style.StepsImage(steps, maxSteps) })
}

func writePNG(w io.Writer, draw func() (image.Image, error)) error {
	img, err := draw()
	if err != nil {
		return err
	}
	return png.Encode(w, img)
}
