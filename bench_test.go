package nqueen_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-nqueen/nqueen"
)

var csplib = flag.String("csplib", "", "a `folder` of CSPLib instances and their answers.tsv, for BenchmarkCSPLib")

func BenchmarkCount(b *testing.B) {
	for _, s := range solvers {
		sizes := map[string][]int{"bitmask": {1, 4, 6, 8, 9, 10, 11, 12, 15}, "fast": {1, 4, 6, 8, 9, 10, 11, 12, 15, 16, 17, 18}}[s.name]
		if sizes == nil {
			sizes = []int{8, 12}
		}
		for _, n := range sizes {
			b.Run(fmt.Sprintf("solver=%s/n=%d", s.name, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					s.Count(n)
				}
			})
		}
	}
}

func BenchmarkCountUnique(b *testing.B) {
	for b.Loop() {
		nqueen.CountUnique(17)
	}
}

func BenchmarkAll(b *testing.B) {
	for _, s := range solvers {
		for _, n := range []int{6, 7, 8, 9, 10, 11, 12, 15} {
			if n > 12 && s.name != "fast" {
				continue
			}
			b.Run(fmt.Sprintf("solver=%s/n=%d", s.name, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					for pos := range s.All(n) {
						pos[0] = 0
					}
				}
			})
		}
	}
}

// BenchmarkPosition times what people call on each solution.
func BenchmarkPosition(b *testing.B) {
	var some []nqueen.Position
	for pos := range nqueen.All(15) {
		if pos[0] > 0 {
			break
		}
		some = append(some, pos.Rotate())
	}
	for name, call := range map[string]func(nqueen.Position){
		"Validate":  func(pos nqueen.Position) { _ = pos.Validate() },
		"Canonical": func(pos nqueen.Position) { pos.Canonical() },
		"String":    func(pos nqueen.Position) { _ = pos.Board().String() },
	} {
		b.Run("call="+name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				call(some[i%len(some)])
			}
		})
	}
}

func BenchmarkFirst(b *testing.B) {
	for n := 8; n <= nqueen.MaxAll; n++ {
		for _, s := range solvers[2:] {
			if n > 31 && s.name != "fast" {
				continue // seconds or years
			}
			b.Run(fmt.Sprintf("n=%d/solver=%s", n, s.name), func(b *testing.B) {
				for b.Loop() {
					first(s.All(n))
				}
			})
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, c := range [][2]int{{1000, 999}, {100_000, 50_000}, {2550, 10}} {
		b.Run(fmt.Sprintf("n=%d/open=%d", c[0], c[1]), func(b *testing.B) {
			board := erased(b, rand.New(rand.NewPCG(1, 1)), c[0], c[1])
			for b.Loop() {
				if _, err := board.Solve(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkRandom(b *testing.B) {
	for _, n := range []int{300_000, 3_000_000, 30_000_000} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				if _, err := nqueen.Random(n, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkCSPLib decides every instance in a folder, and fails on a wrong
// answer. Each row of answers.tsv has a file, a number, and 1 if it is solvable.
// For a file of diagonals, the number says how many of them to take.
func BenchmarkCSPLib(b *testing.B) {
	if *csplib == "" {
		b.Skip("needs -csplib")
	}
	boards, solvable := []*nqueen.Board{}, []bool{}
	for _, row := range strings.Split(strings.TrimSpace(readFile(b, filepath.Join(*csplib, "answers.tsv"))), "\n")[1:] {
		fields := strings.Split(row, "\t")
		text := readFile(b, filepath.Join(*csplib, fields[0]))
		if d, _ := strconv.Atoi(fields[1]); strings.Contains(text, "diags") {
			pairs := regexp.MustCompile(`\[\d+, \d\]`).FindAllString(text, d)
			text = fmt.Sprintf("n = %d\ndiags = [%s]", parse(b, text).Size(), strings.Join(pairs, ","))
		}
		boards, solvable = append(boards, parse(b, text)), append(solvable, fields[2] == "1")
	}
	for b.Loop() {
		for i, board := range boards {
			if solvable[i] {
				checkSolved(b, board)
			} else if _, err := board.Solve(b.Context()); !errors.Is(err, nqueen.ErrNoSolution) {
				b.Fatalf("got %v, want ErrNoSolution, for\n%v", err, board)
			}
		}
	}
	b.ReportMetric(float64(len(boards)), "instances")
}

func BenchmarkParseBoard(b *testing.B) {
	long, _ := nqueen.Construct(200_000)
	square, _ := nqueen.Construct(1000)
	list := long.Board().String()
	for kind, text := range map[string]string{"list": list, "lines": strings.ReplaceAll(list, " ", "\n"), "grid": square.Board().String()} {
		b.Run("kind="+kind, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				parse(b, text)
			}
		})
	}
}

func BenchmarkCountSymmetric(b *testing.B) {
	for b.Loop() {
		if half, quarter, _ := (nqueen.Counter{Workers: 1}).CountSymmetric(b.Context(), 24); half != numHalfTurn[24] || quarter != numQuarterTurn[24] {
			b.Fatalf("got %d and %d", half, quarter)
		}
	}
}
