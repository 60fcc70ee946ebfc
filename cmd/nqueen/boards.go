package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/notation"
)

// This file writes boards, in each format.

// wantsList reports whether a solution of n rows is written as a list.
func (o *output) wantsList(n int) bool {
	if o.format == "" {
		return n == 0 || n > maxReadable
	}
	return o.format == "list" || o.format == "json"
}

// position writes a queen for each row.
func (o *output) position(pos nqueen.Position) error {
	if !o.wantsList(len(pos)) {
		return o.board(pos.Board())
	}
	separator := byte(' ')
	if o.format == "json" {
		separator = ','
	}
	var err error
	o.line, err = notation.WriteList(o.w, o.line, pos, o.in.base(), separator)
	return err
}

func (o *output) board(b *nqueen.Board) error {
	if o.wantsList(b.Size()) && len(b.Queens()) == b.Size() {
		if pos, ok := b.Position(); ok && notation.IsList(pos) {
			return o.position(pos)
		}
	}
	switch o.format {
	case "svg", "png":
		o.sheet = append(o.sheet, b)
		if len(o.sheet) > maxSheet {
			return errors.New("too many boards for one picture; use -limit")
		}
		return nil
	case "list":
		return errors.New("a list can't express this board, which needs one queen in each row and column and no blocked squares; use another format")
	case "json":
		return o.text(jsonGrid(b))
	case "matrix":
		return o.text(b.Matrix())
	case "fen":
		if err := o.text(b.FEN()); err != nil { // by itself, since it may be huge
			return err
		}
		return o.text("\n", nil)
	}
	return o.draw(b)
}

// text writes a text, unless it comes with an error.
func (o *output) text(text string, err error) error {
	if err != nil {
		return err
	}
	_, err = io.WriteString(o.w, text)
	return err
}

func (o *output) draw(b *nqueen.Board) error {
	if _, err := io.WriteString(o.w, o.gap+o.heading); err != nil {
		return err
	}
	o.gap, o.heading = "\n", ""
	if o.format == "unicode" {
		return o.style.Unicode(o.w, b)
	}
	return o.style.Text(o.w, b)
}

func drawBoards(w io.Writer, format string, style nqueen.Style, boards ...*nqueen.Board) error {
	if format == "svg" {
		return style.SVG(w, boards...)
	}
	return writePNG(w, func() (image.Image, error) { return style.Image(boards...) })
}

// jsonGrid returns a board as an array with a string for each row.
func jsonGrid(b *nqueen.Board) (string, error) {
	if b.Size() > limit.Grid {
		return "", fmt.Errorf("%w: JSON takes a board of over %d rows only with a queen in each row and column", limit.ErrSize, limit.Grid)
	}
	data, err := json.Marshal(strings.Fields(strings.ReplaceAll(b.String(), " ", "")))
	return string(data) + "\n", err
}
