package nqueen_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

// A drawSteps is a method of Style that writes a search.
type drawSteps func(io.Writer, iter.Seq[nqueen.Step], int) error

func stepDrawers(s nqueen.Style) map[string]drawSteps {
	image := func(w io.Writer, steps iter.Seq[nqueen.Step], limit int) error {
		img, err := s.StepsImage(steps, limit)
		if err == nil {
			_, err = w.Write(img.(*image.RGBA).Pix)
		}
		return err
	}
	return map[string]drawSteps{"GIF": s.GIF, "StepsSVG": s.StepsSVG, "StepsImage": image, "Tree": s.Tree, "HTML": s.HTML}
}

func written(t *testing.T, draw drawSteps, steps iter.Seq[nqueen.Step], limit int) string {
	t.Helper()
	var text strings.Builder
	if err := draw(&text, steps, limit); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestGIF(t *testing.T) {
	steps, simple := slices.Collect(nqueen.Trace(4)), simple
	simple.Size = 120
	for limit, want := range map[int]int{5: 5, 1000: len(steps)} {
		var data bytes.Buffer
		checkError(t, "GIF", simple.GIF(&data, nqueen.Trace(4), limit), "")
		animation, err := gif.DecodeAll(&data)
		if err != nil || len(animation.Image) != want {
			t.Fatalf("limit %d: %v, or not %d frames", limit, err, want)
		}
		empty := throughPNG(t, simple, newBoard(t, 4))
		f := field(empty, empty.Bounds())
		for i, frame := range animation.Image {
			if got, want := queensIn(frame, f, 4), steps[i].Board().Queens(); !slices.Equal(got, want) {
				t.Errorf("frame %d has queens on %v, want %v", i, got, want)
			}
		}
	}
}

func TestStepSheet(t *testing.T) {
	doc := decode(t, written(t, simple.StepsSVG, nqueen.Trace(4), 13))
	const first, last = "1.placea42.placec3:adeadend3.takebackc3afteradeadend4.placed3", "12.placec113.solution1"
	if got := doc.letters("caption"); !strings.HasPrefix(got, first) || !strings.HasSuffix(got, last) {
		t.Errorf("the captions are %s", got)
	}
	for class, want := range map[string]int{"placed": 8, "taken-back": 4} {
		if centres, _ := doc.centres(t, class); len(centres) != want {
			t.Errorf("%d marks of class %s, want %d", len(centres), class, want)
		}
	}
	img, err := simple.StepsImage(nqueen.Trace(4), 13)
	if err != nil || doc.ViewBox != fmt.Sprint("0 0 ", img.Bounds().Dx(), " ", img.Bounds().Dy()) {
		t.Fatalf("got %v, or an image that isn't %s", err, doc.ViewBox)
	}
	queens, _ := doc.centres(t, "queen")
	if len(queens) != 26 || slices.ContainsFunc(queens, func(p image.Point) bool { return !isInk(img.At(p.X, p.Y)) }) {
		t.Errorf("want 26 queens in both the SVG and the image; the SVG has them at %v", queens)
	}
}

// Each slide must show what the solver Arrays holds.
func TestSlides(t *testing.T) {
	style := nqueen.Style{Arrays: true}
	flags := strings.NewReplacer("true", "T", "false", "F", " ", "", "[", "", "]", "")
	for _, step := range append(slices.Collect(nqueen.Trace(5))[:20], collect(t, parse(t, "....\n...Q\n....\nx...").Trace(t.Context()))...) {
		qRow, qSE, qSW := step.Arrays()
		doc := decode(t, written(t, style.StepsSVG, slices.Values([]nqueen.Step{step}), 1))
		var qPos []int
		for _, q := range step.Board().Queens() {
			qPos = append(qPos, q.Col)
		}
		if got, want := doc.letters("value"), flags.Replace(fmt.Sprint(qRow, qSE, qSW, qPos)); got != want {
			t.Errorf("%v: the arrays show %s, want %s", step, got, want)
		}
	}

	// In Tomii's slides, the first two queens leave A, B and C, and then A.
	doc := decode(t, written(t, style.StepsSVG, nqueen.Trace(5), 2))
	letters, _ := doc.centres(t, "candidate")
	if got := doc.letters("candidate"); got != "ABCA" || letters[0].Y >= letters[1].Y || letters[1].Y >= letters[2].Y {
		t.Errorf("the candidates are %s at %v, want ABC down a column and then A", got, letters)
	}
	if got, want := doc.letters("index"), strings.Repeat("01234"+"012345678"+"012345678"+"01234", 2); got != want {
		t.Errorf("the indices are %s, want %s", got, want)
	}
	style.Size = 160
	animation, err := gif.DecodeAll(strings.NewReader(written(t, style.GIF, nqueen.Trace(5), 3)))
	if err != nil || len(animation.Image) != 3 || animation.Config.Width < animation.Config.Height*3/2 {
		t.Errorf("got %v, or not three wide frames", err)
	}
}

func TestTree(t *testing.T) {
	for n, deadEnds := range map[int]int{1: 0, 2: 2, 4: 4, 5: 4, 6: 46} {
		text := written(t, simple.Tree, nqueen.Trace(n), 1000)
		doc := decode(t, text)
		got := [...]int{strings.Count(text, `class="border"`), strings.Count(doc.letters("solution"), "solution"), strings.Count(doc.letters("dead-end"), "deadend")}
		if want := [...]int{numNodes[n], int(oracle.Total[n]), deadEnds}; got != want || doc.letters("cut") != "" {
			t.Errorf("n = %d: got %v nodes, solutions and dead ends, want %v and no cut", n, got, want)
		}
		var width, height int
		if _, err := fmt.Sscanf(doc.ViewBox, "0 0 %d %d", &width, &height); err != nil || n <= 5 && (width > 1920 || height > 1080) {
			t.Errorf("n = %d: %s doesn't fit a slide", n, doc.ViewBox)
		}
	}
	// The nodes and the moves of Umetani's log, whose first line is the empty board.
	doc := decode(t, written(t, nqueen.Style{}.Tree, nqueen.Trace(4), 8))
	if numbers, moves := doc.letters("number"), doc.letters("move"); numbers != "12345" || moves != "(0,0)(1,2)(1,3)(2,1)" {
		t.Errorf("got the numbers %s and the moves %s", numbers, moves)
	}
	// After [0], [0 2] and [0 2 4], each node of the path has candidates left.
	doc = decode(t, written(t, simple.Tree, nqueen.Trace(8), 3))
	if doc.letters("cut") != "…………" || doc.letters("dead-end") != "" || !strings.Contains(doc.Desc, "Cut off after 3 steps") {
		t.Errorf("got the cuts %q and the description %q", doc.letters("cut"), doc.Desc)
	}
}

// What the page does is tested in a browser, by .ci/page.js.
func TestPage(t *testing.T) {
	page := written(t, nqueen.Style{Title: "</title><script>{{data}}"}.HTML, nqueen.Trace(8), 1<<20)
	if len(page) >= 150_000 || strings.Contains(page, "http:") || strings.Contains(page, "https:") {
		t.Errorf("the page has %d bytes, or an address", len(page))
	}
	if strings.Count(page, "&lt;/title&gt;&lt;script&gt;{{data}}") != 2 || strings.Count(page, "<script>") != 1 {
		t.Error("the title isn't plain text")
	}
}

// Steps that are built by hand, or read back from JSON, are drawn like those of Trace.
func TestOwnSteps(t *testing.T) {
	var byHand, fromJSON []nqueen.Step
	for step := range nqueen.Trace(4) {
		byHand = append(byHand, nqueen.Step{Kind: step.Kind, Position: step.Position, Size: 4})
	}
	data, err := json.Marshal(slices.Collect(nqueen.Trace(4)))
	checkError(t, "JSON", errors.Join(err, json.Unmarshal(data, &fromJSON)), "")
	for name, draw := range stepDrawers(nqueen.Style{Size: 64}) {
		want := written(t, draw, nqueen.Trace(4), 16)
		if written(t, draw, slices.Values(byHand), 16) != want || written(t, draw, slices.Values(fromJSON), 16) != want {
			t.Errorf("%s draws them differently", name)
		}
	}
	if got := byHand[1].Board().String(); got != "Q . . .\n. . Q .\n. . . .\n. . . .\n" {
		t.Errorf("the board of %v is\n%s", byHand[1], got)
	}
}

func TestStepErrors(t *testing.T) {
	for name, draw := range stepDrawers(nqueen.Style{Size: 64}) {
		for cause, step := range map[string]nqueen.Step{
			"Size is 0":          {Position: nqueen.Position{0}},
			"Size is 65":         {Position: nqueen.Position{0}, Size: 65},
			"Kind is 3":          {Kind: 3, Size: 4},
			"placed [] has the":  {Size: 4},
			"solved [0] has the": {Kind: nqueen.Solved, Position: nqueen.Position{0}, Size: 4},
			"(2,0) is off":       {Position: nqueen.Position{0, 1, 0}, Size: 2},
			"(0,4) is off":       {Position: nqueen.Position{4, 0}, Size: 4},
			"(0,-1) is off":      {Kind: nqueen.TakenBack, Square: nqueen.Square{Col: -1}, Size: 4},
		} {
			checkError(t, name, draw(io.Discard, slices.Values([]nqueen.Step{step}), 1), cause)
		}
		checkError(t, name, draw(io.Discard, nil, 1), "nil")
		for i, err := range []error{draw(io.Discard, nqueen.Trace(4), 0), draw(io.Discard, nqueen.Trace(0), 1), draw(io.Discard, slices.Values([]nqueen.Step{}), 1)} {
			if !errors.Is(err, nqueen.ErrSize) {
				t.Errorf("%s, call %d: got %v, want ErrSize", name, i, err)
			}
		}
		if err := draw(brokenWriter{}, nqueen.Trace(4), 1); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v, want the writer's error", name, err)
		}
	}
	twoBoards := slices.Values(append(slices.Collect(nqueen.Trace(1)), slices.Collect(nqueen.Trace(4))...))
	checkError(t, "Tree", simple.Tree(io.Discard, twoBoards, 99), "different boards")
	checkError(t, "StepsSVG", simple.StepsSVG(io.Discard, nqueen.Trace(8), 4000), "too many")
	for _, size := range []int{32, 47} { // the tightest layouts
		for _, draw := range stepDrawers(nqueen.Style{Size: size, Arrays: true}) {
			written(t, draw, nqueen.Trace(1), 3)
			written(t, draw, nqueen.Trace(nqueen.MaxAll), 2)
		}
	}
}

func TestOnlyStep(t *testing.T) {
	for _, arrays := range []bool{false, true} {
		sizes := map[string]bool{}
		for number := 1; number <= 34; number++ {
			doc := decode(t, written(t, nqueen.Style{Arrays: arrays, OnlyStep: number}.StepsSVG, nqueen.Trace(4), 34))
			sizes[doc.ViewBox] = true
			if !strings.HasPrefix(doc.Desc, fmt.Sprintf("Step %d:", number)) || strings.Count(doc.Desc, "Step") != 1 {
				t.Errorf("step %d is described as %q", number, doc.Desc)
			}
		}
		if len(sizes) != 1 {
			t.Errorf("the steps have the sizes %v, want one", sizes)
		}
	}
	for _, number := range []int{-1, 35} {
		checkError(t, "StepsSVG", nqueen.Style{OnlyStep: number}.StepsSVG(io.Discard, nqueen.Trace(4), 99), "want 1 to 34")
	}
}

func TestSlidesAreTheStepsAlone(t *testing.T) {
	slides, err := nqueen.Style{Arrays: true}.Slides(nqueen.Trace(4), 20)
	if err != nil || len(slides) != 20 {
		t.Fatalf("got %d slides, %v", len(slides), err)
	}
	for i, slide := range slides {
		var got strings.Builder
		checkError(t, "SVG", slide.SVG(&got), "")
		if got.String() != written(t, nqueen.Style{Arrays: true, OnlyStep: i + 1}.StepsSVG, nqueen.Trace(4), 20) {
			t.Errorf("slide %d differs", i+1)
		}
	}
	checkError(t, "the zero Slide", nqueen.Slide{}.SVG(io.Discard), "not one of")
}

func TestGIFOfSeveralSizes(t *testing.T) {
	var data bytes.Buffer
	steps := slices.Concat(slices.Collect(nqueen.Trace(1)), slices.Collect(nqueen.Trace(4))[:2], slices.Collect(nqueen.Trace(2)))
	checkError(t, "GIF", nqueen.Style{}.GIF(&data, slices.Values(steps), 100), "")
	animation, err := gif.DecodeAll(&data)
	if err != nil || len(animation.Image) != len(steps) {
		t.Fatalf("%v, or not %d frames", err, len(steps))
	}
	for i, frame := range animation.Image {
		if frame.Rect != animation.Image[0].Rect || !frame.Opaque() {
			t.Errorf("frame %d doesn't cover the one before", i)
		}
	}
}

func TestGIFIsRefusedEarly(t *testing.T) {
	count := 0
	counted := func(yield func(nqueen.Step) bool) {
		for step := range nqueen.Trace(64) {
			count++
			if !yield(step) {
				return
			}
		}
	}
	if err := (nqueen.Style{}).GIF(io.Discard, counted, 99_999_999); !errors.Is(err, nqueen.ErrSize) || count > 1000 {
		t.Errorf("got %v after %d steps, want ErrSize within 1,000", err, count)
	}
}

func TestGivenQueensInSteps(t *testing.T) {
	steps := collect(t, parse(t, "....\n...Q\n....\nx...").Trace(t.Context()))
	doc := decode(t, written(t, simple.StepsSVG, slices.Values(steps), 99))
	if discs, _ := doc.centres(t, "given"); len(discs) != len(steps) {
		t.Errorf("%d of %d steps show the given queen as such", len(discs), len(steps))
	}
	if strings.Contains(doc.Desc, "place d3") || strings.Contains(doc.Desc, "take back d3") || !strings.Contains(doc.Desc, "take back a4 as rank 2 has run out") {
		t.Errorf("the captions are %s", doc.Desc)
	}
}

func TestStepsOfAPuzzleSurviveJSON(t *testing.T) {
	steps := collect(t, parse(t, "n = 5\nqueens: c3\nblocked: a5").Trace(t.Context()))
	var back []nqueen.Step
	data, err := json.Marshal(steps)
	checkError(t, "JSON", errors.Join(err, json.Unmarshal(data, &back)), "")
	for name, draw := range stepDrawers(nqueen.Style{Size: 64}) {
		if written(t, draw, slices.Values(back), 20) != written(t, draw, slices.Values(steps), 20) {
			t.Errorf("%s draws them differently", name)
		}
	}
}
