package main

import (
	"cmp"
	"image/png"
	"io"
	"iter"
	"slices"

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
func (t *tracing) draw(e *env, steps iter.Seq2[nqueen.Step, error]) error {
	maxSteps, style := cmp.Or(t.limit, t.usualLimit()), t.style()
	counted := &countedSteps{steps: steps}
	var err error
	if t.out.isSeries() {
		err = t.drawSeries(e, style, counted, maxSteps)
	} else {
		err = t.drawSteps(counted.guard(t.out.w), style, counted.all, maxSteps)
	}
	switch {
	case counted.err != nil:
		return counted.err
	case counted.count == 0:
		return nqueen.ErrNoSolution
	case err == nil && counted.count > maxSteps && t.limit == 0:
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

func (t *tracing) drawSeries(e *env, style nqueen.Style, counted *countedSteps, maxSteps int) error {
	var steps []nqueen.Step
	for step := range counted.all {
		steps = append(steps, step)
		if len(steps) > min(maxSteps, maxSeries) { // which tells how the search goes on, or is enough to be refused
			break
		}
	}
	if counted.err != nil {
		return counted.err
	}
	style.Size = cmp.Or(style.Size, seriesWidth)
	return t.out.writeSeries(e, min(len(steps), maxSteps), func(w io.Writer, i int) error {
		style.OnlyStep = i + 1
		return t.drawSteps(w, style, slices.Values(steps), maxSteps)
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
	img, err := style.StepsImage(steps, maxSteps)
	if err != nil {
		return err
	}
	return png.Encode(w, img)
}

// countedSteps are steps that may end in an error, for a drawing that takes none.
type countedSteps struct {
	steps iter.Seq2[nqueen.Step, error]
	count int
	err   error
	w     io.Writer
}

func (c *countedSteps) all(yield func(nqueen.Step) bool) {
	for step, err := range c.steps {
		c.count++
		c.err = err
		if err != nil || !yield(step) {
			return
		}
	}
}

// guard returns a writer to w that writes nothing if the steps have ended in an error.
func (c *countedSteps) guard(w io.Writer) io.Writer {
	c.w = w
	return c
}

func (c *countedSteps) Write(p []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	return c.w.Write(p)
}
