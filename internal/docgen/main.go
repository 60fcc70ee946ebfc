// Docgen draws the pictures that the README and docs/pictures.md show. It runs in the root folder,
// through go generate.
package main

import (
	"bytes"
	"io"
	"log"
	"math"
	"os"

	"github.com/go-nqueen/nqueen"
)

func main() {
	chess := nqueen.Style{Coordinates: nqueen.ChessCoordinates, Size: 320, Title: "The first solution for eight queens"}
	write("docs/board.svg", func(w io.Writer) error { return chess.SVG(w, nqueen.Position{0, 4, 7, 5, 2, 6, 1, 3}.Board()) })
	const toFirstSolution = 13
	chess.Size = 290
	write("docs/search.gif", func(w io.Writer) error { return chess.GIF(w, nqueen.Trace(4), toFirstSolution) })
	write("docs/slide.svg", func(w io.Writer) error { return nqueen.Style{Arrays: true, Size: 320}.StepsSVG(w, nqueen.Trace(5), 1) })
	write("docs/tree.svg", func(w io.Writer) error { return nqueen.Style{}.Tree(w, nqueen.Trace(4), math.MaxInt) })
}

func write(file string, draw func(io.Writer) error) {
	var picture bytes.Buffer
	if err := draw(&picture); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(file, picture.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
