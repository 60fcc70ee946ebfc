package nqueen

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"iter"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/picture"
)

//go:generate go run ./internal/docgen

// A Style says how to draw boards, in any format. The zero value is ready to use.
//
// Its methods draw several boards as one sheet. In pictures, a board with squares
// of under 8 pixels becomes a plot of its marks, without Attacked. Errors match
// [ErrSize] for what can't be drawn: no boards, a board of no rows, a Size out
// of range, or a sheet of over 64 million pixels.
type Style struct {
	Coordinates Coordinates
	Attacked    bool     // mark the empty squares that a queen attacks, with a dot; in text, +
	Conflicts   bool     // mark the queens that attack each other, with a ring; in text, !
	Highlight   []Square // mark these squares, with a frame; in text, <

	Size  int    // the width of a board in pixels, from 32 to 8192; 0 suits it to the board
	Title string // an SVG's title for screen readers; empty gives a plain one

	// The colours of the squares, the queens and the highlights; nil is the default.
	Light, Dark, Queen, Accent color.Color
}

// Coordinates is a way to label rows and columns.
type Coordinates int

// The ways to label rows and columns.
const (
	NoCoordinates    Coordinates = iota
	ChessCoordinates             // a, b, … from the left, and 1, 2, … from the bottom
	IndexCoordinates             // 0, 1, … from the top left
)

// Text writes boards as [Board.String] does, with the style's labels and marks.
// [ParseBoard] reads each back. A board of over 1,000 rows has neither.
func (s Style) Text(w io.Writer, boards ...*Board) error {
	return s.write(w, boards, picture.Style.Text)
}

// Unicode is like [Style.Text], but draws a checkered board with chess symbols.
// It uses colour only if w is a terminal and NO_COLOR is unset or empty.
func (s Style) Unicode(w io.Writer, boards ...*Board) error {
	return s.write(w, boards, picture.Style.Unicode)
}

// SVG writes boards as a self-contained picture that needs no font, with a title
// and a description for screen readers.
func (s Style) SVG(w io.Writer, boards ...*Board) error {
	return s.write(w, boards, picture.Style.SVG)
}

// Image returns the picture that [Style.SVG] draws, for [image/png.Encode].
func (s Style) Image(boards ...*Board) (image.Image, error) {
	style, marks, err := s.prepare(boards)
	if err != nil {
		return nil, err
	}
	return style.Image(marks)
}

// GIF writes an animation of a search such as [Trace], with a frame for each step
// up to maxFrames. It always shows the attacked squares, and highlights the
// candidates for the next queen. The error matches [ErrSize] if maxFrames isn't
// positive, or if the frames add up to over 1,000 million pixels.
func (s Style) GIF(w io.Writer, steps iter.Seq[Step], maxFrames int) error {
	if maxFrames < 1 {
		return fmt.Errorf("%w: maxFrames is %d, want 1 or more", ErrSize, maxFrames)
	}
	if steps == nil {
		return errors.New("nqueen: the steps are nil")
	}
	var animation picture.Animation
	for step := range steps {
		style, marks, err := s.prepare([]*Board{step.Board()})
		if err != nil {
			return err
		}
		frame := picture.Frame{Board: marks[0], NextRow: len(step.Position), Square: board.Square(step.Square), TakenBack: step.Kind == TakenBack, Solved: step.Kind == Solved}
		if err := animation.Add(style, frame); err != nil {
			return err
		}
		if maxFrames--; maxFrames == 0 {
			break
		}
	}
	return animation.Write(w)
}

func (s Style) write(w io.Writer, boards []*Board, format func(picture.Style, io.Writer, []*board.Board) error) error {
	style, marks, err := s.prepare(boards)
	if err != nil {
		return err
	}
	return format(style, w, marks)
}

// prepare checks the style against the boards, and converts both.
func (s Style) prepare(boards []*Board) (picture.Style, []*board.Board, error) {
	style := picture.Style{
		Labels: s.Coordinates != NoCoordinates, Chess: s.Coordinates == ChessCoordinates,
		Attacked: s.Attacked, Conflicts: s.Conflicts, Size: s.Size, Title: s.Title,
		Palette: picture.NewPalette(s.Light, s.Dark, s.Queen, s.Accent),
	}
	if s.Coordinates < NoCoordinates || s.Coordinates > IndexCoordinates {
		return style, nil, fmt.Errorf("nqueen: coordinates is %d, want one of the constants", s.Coordinates)
	}
	if len(boards) == 0 {
		return style, nil, fmt.Errorf("%w: there are no boards to draw", ErrSize)
	}
	marks := make([]*board.Board, len(boards))
	for i, b := range boards {
		if b == nil {
			return style, nil, errors.New("nqueen: a board to draw is nil")
		}
		marks[i] = &b.marks
		for _, sq := range s.Highlight {
			if err := b.marks.Check(board.Square(sq)); err != nil {
				return style, nil, fmt.Errorf("nqueen: can't highlight: %w", err)
			}
			style.Highlight.Add(board.Square(sq))
		}
	}
	return style, marks, nil
}
