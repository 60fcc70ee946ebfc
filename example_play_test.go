package nqueen_test

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-nqueen/nqueen"
)

// To undo moves, keep a copy from before each.
func ExampleBoard_Clone() {
	b, _ := nqueen.NewBoard(4)
	var history []*nqueen.Board
	for _, move := range []nqueen.Square{{Row: 0, Col: 1}, {Row: 1, Col: 2}} {
		history = append(history, b.Clone())
		_ = b.Place(move.Row, move.Col)
	}
	for first, second := range b.Conflicts() {
		fmt.Println(first, "attacks", second)
	}
	b = history[len(history)-1]
	fmt.Println("after undoing:", b.Queens())
	// Output:
	// {0 1} attacks {1 2}
	// after undoing: [{0 1}]
}

// A hint is a square that every completion has: without it, there is none.
func ExampleBoard_Safe() {
	b, _ := nqueen.ParseBoard("b4 d5")
	for s := range b.Safe() {
		without := b.Clone()
		_ = without.Block(s.Row, s.Col)
		if _, err := without.Solve(context.Background()); errors.Is(err, nqueen.ErrNoSolution) {
			fmt.Println("there must be a queen on", s)
			break
		}
	}
	// Output: there must be a queen on {0 4}
}

// To say why a board is dead, take away each queen that it is still dead without.
// None of those that are left can be spared.
func ExampleBoard_Clear() {
	b, _ := nqueen.ParseBoard("a8 c7 e6 b5 d4")
	for _, q := range slices.Backward(b.Queens()) {
		fewer := b.Clone()
		_ = fewer.Clear(q.Row, q.Col)
		if _, err := fewer.Solve(context.Background()); errors.Is(err, nqueen.ErrNoSolution) {
			b = fewer
		}
	}
	fmt.Println("no solution has", b.Queens())
	// Output: no solution has [{0 0} {1 2}]
}

func ExampleCounter_CountBoard() {
	b, _ := nqueen.ParseBoard("n = 12: a12")
	c := nqueen.Counter{Workers: 2}
	fmt.Println(c.CountBoard(context.Background(), b))
	// Output: 500 <nil>
}
