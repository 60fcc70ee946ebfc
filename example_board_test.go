package nqueen_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/go-nqueen/nqueen"
)

func ExampleNewBoard() {
	b, err := nqueen.NewBoard(4)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(b.Place(0, 1), b.Block(2, 2)); err != nil {
		log.Fatal(err)
	}
	fmt.Print(b)
	// Output:
	// . Q . .
	// . . . .
	// . . x .
	// . . . .
}

func ExampleBoard_Conflicts() {
	for first, second := range (nqueen.Position{0, 2, 2, 3}).Board().Conflicts() {
		fmt.Println(first, second)
	}
	// Output:
	// {0 0} {2 2}
	// {0 0} {3 3}
	// {1 2} {2 2}
	// {2 2} {3 3}
}

func ExampleBoard_Equal() {
	grid, _ := nqueen.ParseBoard(".Q..\n...Q\nQ...\n..Q.")
	list, _ := nqueen.ParseBoard("2 4 1 3")
	fmt.Println(grid.Equal(*list), cmp.Diff(grid, list) == "")
	// Output: true true
}

// Answer in the numbers that the user has used.
func ExampleBoard_Base() {
	b, _ := nqueen.ParseBoard("2 4 1 3")
	q := b.Queens()[0]
	fmt.Println("the first queen is in column", q.Col+b.Base())
	// Output: the first queen is in column 2
}

// The search skips the blocked square, and those that the given queen attacks.
func ExampleBoard_Trace() {
	b, _ := nqueen.ParseBoard("n = 4, queens: d3, blocked: a4")
	for step, err := range b.Trace(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(step)
		if step.Kind == nqueen.Solved {
			break
		}
	}
	// Output:
	// placed [1]
	// placed [1 3]
	// placed [1 3 0]
	// placed [1 3 0 2]
	// solved [1 3 0 2]
}

// Draw the search of a puzzle, and judge it.
func ExampleBoard_Steps() {
	b, _ := nqueen.ParseBoard("b4 d5")
	var page bytes.Buffer
	if err := (nqueen.Style{}).HTML(&page, b.Steps(), 100); err != nil {
		log.Fatal(err)
	}
	verdict, err := nqueen.Judge(context.Background(), b.Steps(), nqueen.EverySolution)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.IsRight, verdict.NumSolutions)
	// Output: true 2
}

func ExampleStepKind_MarshalText() {
	data, _ := json.Marshal(nqueen.Step{Kind: nqueen.Solved, Position: nqueen.Position{0}, Size: 1})
	fmt.Println(string(data))
	// Output: {"Kind":"solved","Square":{"Row":0,"Col":0},"Position":[0],"Size":1}
}

func ExampleStyle_Text_arrays() {
	if err := (nqueen.Style{Arrays: true}).Text(os.Stdout, nqueen.Position{1, 3, -1, -1}.Board()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// . . . .    q_row T F T F
	// Q . . .    q_se  T F F T T T T
	// . . . .    q_sw  T F T T F T T
	// . Q . .    q_pos 1 3
}

// A program can word the notes with its own flags.
func ExampleParser_note() {
	p := nqueen.Parser{Note: func(note *nqueen.ParseError) {
		fmt.Println(note.Describe(func(field string) string { return "--" + strings.ToLower(field) }))
	}}
	for _, err := range p.Boards(strings.NewReader("3 0 0 0")) {
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output: took each 0 for a queen in the first column; if 0 is a row without a queen, set --base to 1
}

// Has a puzzle just one solution? Any other would leave out a queen of the first, so block each of
// those in turn. On a large board that is far sooner than to list two solutions in order.
func Example_oneSolution() {
	hasOne := func(ctx context.Context, puzzle *nqueen.Board) (bool, error) {
		first, err := puzzle.Solve(ctx)
		if err != nil {
			return false, err
		}
		for row, col := range first {
			without := puzzle.Clone()
			if without.Block(row, col) != nil { // she is given
				continue
			}
			if _, err := without.Solve(ctx); !errors.Is(err, nqueen.ErrNoSolution) {
				return false, err
			}
		}
		return true, nil
	}
	for _, text := range []string{"b4 d5", "a1 b5", "a1 b1"} {
		puzzle, _ := nqueen.ParseBoard(text)
		fmt.Println(hasOne(context.Background(), puzzle))
	}
	// Output:
	// false <nil>
	// true <nil>
	// false nqueen: no solution: queens a1 and b1 attack each other along a row
}

// Does an answer keep to its puzzle? Put its queens on a copy, which refuses a blocked square. If
// the answer has moved a given queen, the copy has two in her row.
func Example_keepsToPuzzle() {
	check := func(puzzle *nqueen.Board, answer nqueen.Position) error {
		if len(answer) != puzzle.Size() {
			return fmt.Errorf("the answer has %d rows, want %d", len(answer), puzzle.Size())
		}
		b := puzzle.Clone()
		for row, col := range answer {
			if err := b.Place(row, col); err != nil {
				return err
			}
		}
		return b.Validate()
	}
	for _, text := range []string{"n = 4, queens: b4", "n = 4, queens: c4", "n = 4, blocked: d3"} {
		puzzle, _ := nqueen.ParseBoard(text)
		fmt.Println(check(puzzle, nqueen.Position{1, 3, 0, 2}))
	}
	// Output:
	// <nil>
	// nqueen: queens b4 and c4 attack each other along a row
	// nqueen: square d3 is blocked, so it can't take a queen
}
