package nqueen

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/picture"
)

//go:generate go run ./cmd/nqueen list 8 -limit 1 -coords chess -size 320 -title "The first solution for eight queens" -o docs/board.svg
//go:generate go run ./cmd/nqueen trace 4 -limit 13 -coords chess -size 290 -o docs/search.gif
//go:generate go run ./cmd/nqueen trace 5 -limit 1 -arrays -size 320 -o docs/slide.svg
//go:generate go run ./cmd/nqueen trace 4 -tree -o docs/tree.svg

// A Style says how to draw boards and searches, in any format. The zero value is ready to use.
//
// Several boards, or the steps of a search, are drawn as one numbered sheet. In a picture,
// a board whose squares would be under 8 pixels becomes a plot of its marks, without Attacked.
//
// Every method returns an error that matches [ErrSize] if there is nothing to draw. The
// methods that make pictures also do so for a board of no rows, for a Size out of range,
// and for a sheet or a tree of over 100 million pixels.
type Style struct {
	Coordinates Coordinates
	Base        int      // from which rows and columns are numbered: 0 or 1
	Attacked    bool     // dim the squares that a queen attacks; in text, +
	Conflicts   bool     // ring the queens that attack each other, and join them; in text, !
	Highlight   []Square // outline these squares; in text, <

	// Arrays draws each step of a search as Tomii's slides do: the board filled column by
	// column, beside the arrays of the solver [Arrays]. [Style.Text] and [Style.Unicode] write
	// a board in that way, as a step that has its queens. Pictures of boards and trees don't use it.
	Arrays bool

	// OnlyStep, if not 0, makes [Style.StepsSVG] and [Style.StepsImage] draw just the step
	// that has this number, from 1. All steps then come out at one size. For a whole deck,
	// [Style.Slides] is faster, since it follows the search only once.
	OnlyStep int

	// Verdict, if not nil, is what [Style.HTML] says of the search, in place of its own verdict
	// on the steps that it draws. It may be for another goal, or of more steps than are drawn.
	Verdict *Verdict

	Size  int    // the width of a board in pixels, from 32 to 8192; 0 suits it to the board
	Title string // the title of an SVG or a page; empty gives a plain one

	// The colours of the squares, the queens and the highlights; nil is the default.
	Light, Dark, Queen, Accent color.Color
}

// Coordinates is a way to label rows and columns.
type Coordinates int

// The ways to label rows and columns.
const (
	NoCoordinates    Coordinates = iota
	ChessCoordinates             // a, b, … from the left, and 1, 2, … from the bottom
	IndexCoordinates             // 0, 1, … from the top left, or from [Style.Base]
)

// Text writes boards as [Board.String] does, with the style's labels and marks.
// [ParseBoard] reads each back, unless the style has Arrays. A board of over 1,000 rows is not
// written as a grid, so it gets no labels or marks, and with Arrays the error matches [ErrSize].
func (s Style) Text(w io.Writer, boards ...*Board) error {
	return s.write(w, boards, picture.Style.Text)
}

// Unicode is like [Style.Text], but draws a checkered board with chess symbols.
// It uses colour only if w is a terminal and NO_COLOR is unset or empty. A terminal
// that draws ambiguous characters wide, as East Asian ones often do, misaligns the columns.
func (s Style) Unicode(w io.Writer, boards ...*Board) error {
	return s.write(w, boards, picture.Style.Unicode)
}

// SVG writes boards as a self-contained picture that needs no font, with a title
// and a description for screen readers.
func (s Style) SVG(w io.Writer, boards ...*Board) error {
	return s.write(w, boards, func(s picture.Style, w io.Writer, marks []*board.Board) error { return s.Boards(marks).SVG(w) })
}

// Image returns the picture that [Style.SVG] draws, for [image/png.Encode].
func (s Style) Image(boards ...*Board) (img image.Image, err error) {
	style, marks, err := s.prepare(boards)
	if err == nil {
		img, err = style.Boards(marks).Image()
	}
	return img, fault.Public(err)
}

func (s Style) write(w io.Writer, boards []*Board, format func(picture.Style, io.Writer, []*board.Board) error) error {
	style, marks, err := s.prepare(boards)
	if err == nil {
		err = format(style, w, marks)
	}
	return fault.Public(err)
}

// prepare checks the style against the boards, and converts both.
func (s Style) prepare(boards []*Board) (picture.Style, []*board.Board, error) {
	style := picture.Style{
		Labels: s.Coordinates != NoCoordinates, Chess: s.Coordinates == ChessCoordinates,
		Base: s.Base, Attacked: s.Attacked, Conflicts: s.Conflicts, Arrays: s.Arrays, OnlyStep: s.OnlyStep, Size: s.Size, Title: s.Title,
		IsByColumns: s.Verdict != nil && s.Verdict.ByColumns,
		Palette:     picture.NewPalette(s.Light, s.Dark, s.Queen, s.Accent),
	}
	if s.Coordinates < NoCoordinates || s.Coordinates > IndexCoordinates {
		return style, nil, fmt.Errorf("coordinates is %d, want one of the constants", s.Coordinates)
	}
	if s.Base != 0 && s.Base != 1 {
		return style, nil, fmt.Errorf("Style.Base is %d, want 0 or 1", s.Base)
	}
	if len(boards) == 0 {
		return style, nil, fmt.Errorf("%w: there are no boards to draw", limit.ErrSize)
	}
	marks := make([]*board.Board, len(boards))
	for i, b := range boards {
		if b == nil {
			return style, nil, errors.New("a board to draw is nil")
		}
		marks[i] = &b.marks
		for _, sq := range s.Highlight {
			if err := b.marks.Check(board.Square(sq)); err != nil {
				return style, nil, fmt.Errorf("can't highlight: %w", err)
			}
			style.Highlight.Add(board.Square(sq))
		}
	}
	return style, marks, nil
}
