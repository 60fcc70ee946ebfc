package nqueen_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-nqueen/nqueen"
)

func ExampleStyle_Text() {
	b, _ := nqueen.ParseBoard("n = 5: a5 c4")
	style := nqueen.Style{Coordinates: nqueen.ChessCoordinates, Attacked: true}
	if err := style.Text(os.Stdout, b); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 5 Q + + + +
	// 4 + + Q + +
	// 3 + + + + .
	// 2 + . + + +
	// 1 + . + . +
	//   a b c d e
}

func ExampleStyle_Image() {
	img, err := nqueen.Style{Size: 200}.Image(nqueen.Position{1, 3, 0, 2}.Board())
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	fmt.Println(img.Bounds(), png.Encode(&file, img))
	// Output: (0,0)-(200,200) <nil>
}

func ExampleStyle_GIF() {
	var file bytes.Buffer
	if err := (nqueen.Style{}).GIF(&file, nqueen.Trace(4), 13); err != nil {
		log.Fatal(err)
	}
	animation, _ := gif.DecodeAll(&file)
	fmt.Println(len(animation.Image), "frames")
	// Output: 13 frames
}

// A web handler that draws a solution for an n that it doesn't trust.
func ExampleStyle_SVG() {
	handler := func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 10*time.Second)
		defer cancel()
		n, err := strconv.Atoi(r.FormValue("n"))
		if err != nil || n < 1 || n > 100_000 { // memory follows n
			http.Error(w, "n must be from 1 to 100000", http.StatusBadRequest)
			return
		}
		b, _ := nqueen.NewBoard(n)
		pos, err := b.Solve(ctx)
		switch {
		case errors.Is(err, nqueen.ErrNoSolution):
			http.Error(w, err.Error(), http.StatusNotFound)
		case err != nil:
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		default:
			w.Header().Set("Content-Type", "image/svg+xml")
			_ = nqueen.Style{}.SVG(w, pos.Board()) // fails only if the client has left
		}
	}
	for _, n := range []string{"8", "3", "-1"} {
		w := httptest.NewRecorder()
		handler(w, httptest.NewRequest(http.MethodGet, "/?n="+n, nil))
		fmt.Printf("%d %.19s\n", w.Code, w.Body)
	}
	// Output:
	// 200 <svg xmlns="http://
	// 404 nqueen: no solution
	// 400 n must be from 1 to
}

// Tomii's slides, for the first three steps of five queens.
func ExampleStyle_StepsImage() {
	img, err := nqueen.Style{Arrays: true, Size: 200}.StepsImage(nqueen.Trace(5), 3)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	fmt.Println(png.Encode(&file, img))
	// Output: <nil>
}

// description returns what an SVG says of itself to a screen reader.
func description(svg string) string {
	_, text, _ := strings.Cut(svg, "<desc>")
	text, _, _ = strings.Cut(text, "</desc>")
	return text
}

func ExampleStyle_StepsSVG() {
	var file strings.Builder
	if err := (nqueen.Style{Coordinates: nqueen.ChessCoordinates}).StepsSVG(&file, nqueen.Trace(4), 3); err != nil {
		log.Fatal(err)
	}
	fmt.Println(description(file.String()))
	// Output: Step 1: place a4. Step 2: place c3: a dead end. Step 3: take back c3 after a dead end.
}

func ExampleStyle_Tree() {
	var file strings.Builder
	if err := (nqueen.Style{}).Tree(&file, nqueen.Trace(4), 100); err != nil {
		log.Fatal(err)
	}
	fmt.Println(description(file.String()))
	// Output: n = 4: 17 nodes, 4 dead ends and 2 solutions.
}

// A deck has a picture for each step.
func ExampleStyle_Slides() {
	slides, err := nqueen.Style{Arrays: true}.Slides(nqueen.Trace(4), 100)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := slides[0].SVG(&file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(slides), bytes.Contains(file.Bytes(), []byte("Step 1:")))
	// Output: 34 true
}

func ExampleStyle_HTML() {
	var file bytes.Buffer
	if err := (nqueen.Style{Title: "Lecture 10"}).HTML(&file, nqueen.Trace(8), 10_000); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(file.Bytes(), []byte("<h1>Lecture 10</h1>")))
	// Output: true
}

// One line turns a search of your own into steps: the call of visit.
func ExampleReplay() {
	const n = 4
	visited := func(visit func(nqueen.Position) bool) {
		var search func(pos nqueen.Position) bool
		search = func(pos nqueen.Position) bool {
			goesOn := visit(pos)
			for col := n - 1; col >= 0 && goesOn && len(pos) < n; col-- { // from right to left
				if isSafe(pos, col) {
					goesOn = search(append(pos, col))
				}
			}
			return goesOn
		}
		search(nil)
	}

	var file strings.Builder
	if err := (nqueen.Style{}).StepsSVG(&file, nqueen.Replay(n, visited), 3); err != nil {
		log.Fatal(err)
	}
	fmt.Println(description(file.String()))
	// Output: Step 1: place d4. Step 2: place b3: a dead end. Step 3: take back b3 after a dead end.
}

// isSafe reports whether the next row can take a queen in a column.
func isSafe(pos nqueen.Position, col int) bool {
	for row, other := range pos {
		if distance := len(pos) - row; other == col || other == col-distance || other == col+distance {
			return false
		}
	}
	return true
}

// Steps can be built by hand. This search never checks the diagonals until the board is
// full, and its tree shows what that costs.
func ExampleStep() {
	const n = 4
	var steps []nqueen.Step
	report := func(kind nqueen.StepKind, pos nqueen.Position) {
		steps = append(steps, nqueen.Step{Kind: kind, Position: slices.Clone(pos), Size: n})
	}
	var search func(pos nqueen.Position)
	search = func(pos nqueen.Position) {
		if len(pos) == n && pos.Validate() == nil {
			report(nqueen.Solved, pos)
		}
		for col := range n {
			if !slices.Contains(pos, col) {
				report(nqueen.Placed, append(pos, col))
				search(append(pos, col))
				report(nqueen.TakenBack, pos)
			}
		}
	}
	search(nil)

	var file strings.Builder
	if err := (nqueen.Style{}).Tree(&file, slices.Values(steps), len(steps)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(description(file.String()))
	// Output: n = 4: 65 nodes, 0 dead ends and 2 solutions. Queens attack each other on 22 full boards.
}
