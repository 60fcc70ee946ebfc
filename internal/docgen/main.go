// Docgen draws the pictures that the README shows. It runs in the root folder,
// through go generate.
package main

import (
	"bytes"
	"errors"
	"log"
	"os"

	"github.com/go-nqueen/nqueen"
)

func main() {
	var board, search bytes.Buffer
	style := nqueen.Style{Coordinates: nqueen.ChessCoordinates, Size: 320, Title: "The first solution for eight queens"}
	if err := style.SVG(&board, nqueen.Position{0, 4, 7, 5, 2, 6, 1, 3}.Board()); err != nil {
		log.Fatal(err)
	}
	const toFirstSolution = 13
	style.Size = 290
	if err := style.GIF(&search, nqueen.Trace(4), toFirstSolution); err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(os.WriteFile("docs/board.svg", board.Bytes(), 0o644), os.WriteFile("docs/search.gif", search.Bytes(), 0o644)); err != nil {
		log.Fatal(err)
	}
}
