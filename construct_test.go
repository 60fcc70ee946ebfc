package nqueen_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-nqueen/nqueen"
)

type stuckSource struct{}

func (stuckSource) Uint64() uint64 { return 0 }

func TestOneSolution(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for name, solve := range map[string]func(int) (nqueen.Position, error){
		"Construct":     nqueen.Construct,
		"Random":        func(n int) (nqueen.Position, error) { return nqueen.Random(n, r) },
		"Random, nil":   func(n int) (nqueen.Position, error) { return nqueen.Random(n, nil) },
		"Random, stuck": func(n int) (nqueen.Position, error) { return nqueen.Random(n, rand.New(stuckSource{})) },
		"Solve":         func(n int) (nqueen.Position, error) { return newBoard(t, n).Solve(t.Context()) },
	} {
		for i := range 201 {
			n := i
			if i == 200 {
				n = 140_003 // columns are shuffled in runs
			}
			pos, err := solve(n)
			if n == 2 || n == 3 {
				if !errors.Is(err, nqueen.ErrNoSolution) {
					t.Errorf("%s(%d): got %v, want ErrNoSolution", name, n, err)
				}
			} else if err = errors.Join(err, pos.Validate()); err != nil || len(pos) != n {
				t.Errorf("%s(%d): %d rows, %v", name, n, len(pos), err)
			}
		}
	}
}

// Small boards have the deepest dead ends for a local search.
func TestRandomReachesEverySolution(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for n, want := range map[int]int{4: 2, 5: 10, 6: 4, 7: 40} {
		seen := map[string]bool{}
		for range 2000 {
			pos, _ := nqueen.Random(n, r)
			seen[fmt.Sprint(pos)] = true
		}
		if len(seen) != want {
			t.Errorf("n = %d: saw %d positions, want %d", n, len(seen), want)
		}
	}
}
