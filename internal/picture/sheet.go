package picture

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"sync"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// newSheet lays out equal panels on paper, in reading order, with gaps between and around them.
// It is about as high as it is wide.
func newSheet(count int, panel image.Point, gap int, draw func(sc *Scene, i int, corner image.Point)) *Scene {
	const narrow = 1.25 // a panel up to this much wider than high counts as square
	across := int(math.Ceil(math.Sqrt(float64(count) * min(1, narrow*float64(panel.Y)/float64(panel.X)))))
	down := (count + across - 1) / across
	extent := func(panels, size int) int64 { return int64(panels)*int64(size+gap) + int64(gap) }
	sc := newPaper(extent(across, panel.X), extent(down, panel.Y), fmt.Sprint(count, " boards"))
	for i := 0; i < count && sc.err == nil; i++ {
		draw(sc, i, image.Pt(gap+i%across*(panel.X+gap), gap+i/across*(panel.Y+gap)))
	}
	return sc
}

// newCaptionedSheet lays out boards of some width, each above the lines of text that draw returns.
func newCaptionedSheet(count, width, numLines int, draw func(sc *Scene, i int, place image.Rectangle) []text) *Scene {
	height := captionHeight(width)
	return newSheet(count, image.Pt(width, width+height*(2*numLines+1)/2), width/8, func(sc *Scene, i int, corner image.Point) {
		for line, t := range draw(sc, i, box(corner, width, width)) {
			sc.write(t, corner.Add(image.Pt(0, width+height*(9+11*line)/10)))
		}
	})
}

// captionHeight returns the height of the text below a board of some width.
func captionHeight(width int) int {
	const readable = 17 // pixels
	return max(width/24, min(width/11, readable))
}

func noRowsError() error { return fmt.Errorf("%w: a board of no rows can't be drawn", limit.ErrSize) }

// Boards lays out one board, or several on a sheet with their numbers.
func (s Style) Boards(boards []*board.Board) *Scene {
	sc, mostRows := &Scene{err: CheckSize(s.Size)}, 0
	for _, b := range boards {
		if b.N == 0 {
			sc.err = noRowsError()
		}
		mostRows = max(mostRows, b.N)
	}
	switch {
	case sc.err != nil:
		return sc
	case len(boards) == 1:
		sc.size = image.Pt(1, 1).Mul(s.boardWidth(mostRows, alone))
		s.addBoard(sc, boards[0], image.Rectangle{Max: sc.size}, nil)
	default:
		sc = newCaptionedSheet(len(boards), s.boardWidth(mostRows, onSheet), 1, func(sc *Scene, i int, place image.Rectangle) []text {
			s.addBoard(sc, boards[i], place, nil)
			return []text{{"caption", strconv.Itoa(i + 1), captionHeight(place.Dx()), inkColor}}
		})
	}
	sc.title, sc.description = s.describe(boards)
	return sc
}

// Steps lays out the steps of a search on a sheet, with their numbers and captions, or the
// only one that the style asks for.
func (s Style) Steps(search *Search) (sc *Scene) {
	if s.OnlyStep < 0 || s.OnlyStep > search.Len() {
		return &Scene{err: fmt.Errorf("%w: the only step to draw is %d, want 1 to %d", limit.ErrSize, s.OnlyStep, search.Len())}
	}
	if s.OnlyStep > 0 {
		return s.Step(search, s.OnlyStep-1)
	}
	s = s.suited(search)
	if s.Arrays {
		sc = s.slides(search.mostRows, search.steps)
	} else {
		sc = s.handout(s.boardWidth(search.mostRows, onHandout), search.steps)
	}
	sc.title, sc.description = s.describeSteps(search.steps)
	return sc
}

// Step lays out the step at an index by itself.
func (s Style) Step(search *Search, i int) *Scene {
	s = s.suited(search)
	sc := s.frame(search.steps[i])
	sc.title, sc.description = s.describeSteps(search.steps[i : i+1])
	return sc
}

// handout lays out steps on boards of some width. Each line of the captions has one height throughout.
func (s Style) handout(width int, steps []step) *Scene {
	// This is worked out only once the sheet is known to fit.
	lineHeights := sync.OnceValue(func() [2]int {
		heights := [2]int{captionHeight(width), captionHeight(width)}
		for _, st := range steps {
			for line, letters := range s.captionLines(st) {
				heights[line] = heightToFit(letters, width, heights[line])
			}
		}
		return heights
	})
	return newCaptionedSheet(len(steps), width, 2, func(sc *Scene, i int, place image.Rectangle) []text {
		heights := lineHeights()
		s.addStep(sc, steps[i], place, nil)
		lines, ink := s.captionLines(steps[i]), s.color(s.caption(steps[i]).tone)
		return []text{{"caption", lines[0], heights[0], ink}, {"caption", lines[1], heights[1], ink}}
	})
}
