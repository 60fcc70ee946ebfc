package nqueen

import (
	"errors"
	"fmt"
	"image"
	"io"
	"iter"

	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/picture"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// GIF writes an animation of a search such as [Trace] or [Replay], with a frame for each step
// up to maxFrames. It always dims the attacked squares, joins queens that attack each other,
// and outlines the candidates: the squares that the search goes on to try for its next queen.
// Like every drawing of steps, it asks for one step past its limit, to learn whether there is one.
//
// The error matches [ErrSize] if maxFrames isn't positive, if a step has no Size, or
// if the frames add up to over 1,000 million pixels.
func (s Style) GIF(w io.Writer, steps iter.Seq[Step], maxFrames int) error {
	return s.writeSteps(w, steps, maxFrames, asAnimation, picture.Style.GIF)
}

// StepsSVG writes a sheet of up to maxSteps steps for a handout. Each has its number, and
// the marks and the caption that [Style.GIF] gives it.
func (s Style) StepsSVG(w io.Writer, steps iter.Seq[Step], maxSteps int) error {
	return s.writeSteps(w, steps, maxSteps, asSheet, func(s picture.Style, w io.Writer, search *picture.Search) error { return s.Steps(search).SVG(w) })
}

// StepsImage returns the picture that [Style.StepsSVG] draws, for [image/png.Encode].
func (s Style) StepsImage(steps iter.Seq[Step], maxSteps int) (img image.Image, err error) {
	style, search, err := s.follow(steps, maxSteps, asSheet)
	if err == nil {
		img, err = style.Steps(search).Image()
	}
	return img, fault.Public(err)
}

// Slides returns a picture for each of up to maxSteps steps, as [Style.GIF] draws its frames. Those of one
// board all have one size. Each is drawn only when it is asked for.
func (s Style) Slides(steps iter.Seq[Step], maxSteps int) ([]Slide, error) {
	style, search, err := s.follow(steps, maxSteps, asSheet)
	if err != nil {
		return nil, fault.Public(err)
	}
	slides := make([]Slide, search.Len())
	for i := range slides {
		slides[i].scene = func() *picture.Scene { return style.Step(search, i) }
	}
	return slides, nil
}

// A Slide is the picture of one step. Only one that [Style.Slides] has returned can be drawn.
type Slide struct{ scene func() *picture.Scene }

var errZeroSlide = fault.Public(errors.New("the slide is not one of Style.Slides"))

// SVG writes the slide as [Style.SVG] writes a board.
func (s Slide) SVG(w io.Writer) error {
	if s.scene == nil {
		return errZeroSlide
	}
	return fault.Public(s.scene().SVG(w))
}

// Image returns the slide for [image/png.Encode].
func (s Slide) Image() (image.Image, error) {
	if s.scene == nil {
		return nil, errZeroSlide
	}
	img, err := s.scene().Image()
	return img, fault.Public(err)
}

// Tree writes as SVG the tree that up to maxSteps steps of one search explore. It has a
// small board at each node, numbered in the order of the visits, and each edge has its move.
// It marks the dead ends, the solutions, and the branches that maxSteps cut off.
// The whole search takes 34 steps for n = 4, and 116 for n = 5.
func (s Style) Tree(w io.Writer, steps iter.Seq[Step], maxSteps int) error {
	return s.writeSteps(w, steps, maxSteps, asOneSearch, picture.Style.Tree)
}

// HTML writes a web page on which to play, pause and step through up to maxSteps steps of
// one search, beside Tomii's arrays. It is one file that needs no network. The whole search
// for n = 8 has 4,204 steps, and takes about 120 KB.
//
// The page has the verdict of [Judge] on the steps, if they come from a log or if there are findings,
// and a button that leads to each finding. If maxSteps cuts the search off, it can't tell what is
// missed, unless [Style.Verdict] does.
func (s Style) HTML(w io.Writer, steps iter.Seq[Step], maxSteps int) error {
	return s.writeSteps(w, steps, maxSteps, asOneSearch, func(style picture.Style, w io.Writer, search *picture.Search) error {
		report, err := s.reportOn(search)
		if err != nil {
			return err
		}
		return style.Page(w, search, report)
	})
}

func (s Style) writeSteps(w io.Writer, steps iter.Seq[Step], maxSteps int, kind drawing, format func(picture.Style, io.Writer, *picture.Search) error) error {
	style, search, err := s.follow(steps, maxSteps, kind)
	if err == nil {
		err = format(style, w, search)
	}
	return fault.Public(err)
}

// A drawing is a kind of picture of steps. Each has its own demands on them.
type drawing int

const (
	asSheet     drawing = iota
	asAnimation         // the frames must not be too many
	asOneSearch         // the steps must be of one board
)

// follow checks the style and up to maxSteps steps, and returns their account.
func (s Style) follow(steps iter.Seq[Step], maxSteps int, kind drawing) (style picture.Style, search *picture.Search, err error) {
	if maxSteps < 1 {
		return style, nil, fmt.Errorf("%w: the limit is %d steps, want 1 or more", limit.ErrSize, maxSteps)
	}
	if steps == nil {
		return style, nil, errNilSteps
	}
	if err := picture.CheckSize(s.Size); err != nil {
		return style, nil, err
	}
	search = new(picture.Search)
	var f follower
	for step := range steps {
		before := f.start
		move, err := f.follow(step)
		if search.Len() == maxSteps {
			if err != nil || f.start != before { // the step isn't drawn, so it needn't be sound
				move = trail.Move{}
			}
			search.CutBefore(move)
			break
		}
		if err == nil && f.start != before {
			style, _, err = s.prepare([]*Board{{marks: *f.start}})
			err = f.inStep(err)
		}
		switch {
		case err != nil:
		case kind == asOneSearch && before != nil && f.start != before:
			err = errOtherBoard
		case kind == asAnimation:
			err = style.CheckFrames(f.start.N, search.Len()+1)
		}
		if err == nil {
			err = search.Add(f.start, move)
		}
		if err != nil {
			return style, nil, err
		}
	}
	if search.Len() == 0 {
		return style, nil, fmt.Errorf("%w: there are no steps to draw", limit.ErrSize)
	}
	isByColumns := search.SeemsByColumns()
	if s.Verdict != nil { // it may know more steps
		isByColumns = s.Verdict.ByColumns
	}
	search.End(isByColumns)
	return style, search, nil
}
