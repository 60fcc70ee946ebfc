package nqueen_test

import (
	"context"
	"fmt"
	"log"

	"github.com/go-nqueen/nqueen"
)

// This search has a bug: its loop leaves out the last column of the top row.
func ExampleJudge() {
	const n = 8
	visited := func(visit func(nqueen.Position) bool) {
		var search func(pos nqueen.Position)
		search = func(pos nqueen.Position) {
			visit(pos)
			for col := range n {
				isLeftOut := len(pos) == 0 && col == n-1
				if len(pos) < n && !isLeftOut && isSafe(pos, col) {
					search(append(pos, col))
				}
			}
		}
		search(nil)
	}

	verdict, err := nqueen.Judge(context.Background(), nqueen.Replay(n, visited), nqueen.EverySolution)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.IsRight, verdict.NumSolutions, "of", verdict.Total)
	first := verdict.Missed[0]
	fmt.Println("from", first.Queens, "the square", first.Square, "leads to", first.Solution)
	// Output:
	// false 88 of 92
	// from [] the square {0 7} leads to [7 1 3 0 6 4 2 5]
}
