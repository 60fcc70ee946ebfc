package main

import (
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"image/color"
	"strings"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// styleFlags declares the flags that set the fields of s.
func styleFlags(flags *flag.FlagSet, s *nqueen.Style) {
	flags.BoolVar(&s.Attacked, "attacked", false, "mark the squares that queens attack")
	flags.BoolVar(&s.Conflicts, "conflicts", false, "mark the queens that attack each other")
	flags.StringVar(&s.Title, "title", "", "the `text` of an SVG's or a page's title")
	widths := fmt.Sprintf("a width from %d to %d pixels", limit.MinWidth, limit.MaxWidth)
	valueFlag(flags, &s.Size, "size", "the width of a board in `pixels`", widths, func(text string) (int, bool) {
		size, ok := within(limit.MinWidth, limit.MaxWidth)(text)
		return size, ok || text == "0"
	})
	valueFlag(flags, &s.Coordinates, "coords", "label rows and columns in this `style`: chess, index or none", "chess, index or none",
		oneOf(map[string]nqueen.Coordinates{"none": nqueen.NoCoordinates, "chess": nqueen.ChessCoordinates, "index": nqueen.IndexCoordinates}))
	flags.Func("highlight", "mark the square `row,col`, from 0; may be repeated", func(text string) error {
		var sq nqueen.Square
		if _, err := fmt.Sscanf(text+";", "%d,%d;", &sq.Row, &sq.Col); err != nil {
			return errors.New("want row,col, such as 0,3")
		}
		s.Highlight = append(s.Highlight, sq)
		return nil
	})
	flags.Func("colors", "the colours `light,dark,queen,accent`, each as rrggbb; later ones may be left out", func(list string) error {
		fields := []*color.Color{&s.Light, &s.Dark, &s.Queen, &s.Accent}
		for i, text := range strings.Split(list, ",") {
			rgb, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
			if err != nil || len(rgb) != 3 || i >= len(fields) {
				return errors.New("want up to four colours, such as eeeeee,88aacc")
			}
			*fields[i] = color.RGBA{rgb[0], rgb[1], rgb[2], 0xff}
		}
		return nil
	})
}
