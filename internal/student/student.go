// Package student runs searches as students write them, with their habits and their bugs, for
// tests of the judge. It shares no code with the library.
package student

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Square is a row and a column.
type Square [2]int

// A Search is a program: some habits, and at most one bug.
type Search struct {
	N            int
	Lines        string // the order of the rows: "top down", "bottom up", "middle out" or "tightest"
	Squares      string // the order within a row: "forwards", "backwards" or "shuffled"
	ByColumns    bool
	LooksAhead   bool // at rows and at columns
	TestsAfter   bool // it places a queen, tests her, and lifts her if she fails
	HasStack     bool // it logs a position when it pushes it
	Mirrors      bool // it takes half of its first row
	StopsAtFirst bool
	Bug          string // "" or one of Bugs
}

// Bugs are the ones that a search may have.
var Bugs = []string{"one diagonal", "no columns", "near diagonals", "knights", "stale marks", "short top", "short loops", "gives up"}

// Random returns a search with random habits, and a bug half of the time.
func Random(r *rand.Rand) Search {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	sometimes := func() bool { return r.IntN(3) == 0 }
	s := Search{
		N: 4 + r.IntN(5), Lines: pick("top down", "bottom up", "middle out", "tightest"), Squares: pick("forwards", "backwards", "shuffled"),
		ByColumns: sometimes(), LooksAhead: sometimes(), TestsAfter: sometimes(), HasStack: sometimes(), Mirrors: sometimes(), StopsAtFirst: sometimes(),
	}
	if r.IntN(2) == 0 {
		s.Bug = pick(Bugs...)
	}
	if slices.Index(Bugs[:3], s.Bug) >= 0 { // a lax search is long
		s.N = min(s.N, 6)
	}
	return s
}

// A Run is what a search did.
type Run struct {
	Log      [][]Square // each position that it printed, with its queens in the order in which they were placed
	Accepted [][]Square // each position that passed its test
	Found    [][]Square // the full ones among those

	search Search
	src    *rand.Rand
	stale  map[int]bool // diagonals
}

// Run runs the search.
func (s Search) Run() *Run {
	r := &Run{search: s, src: rand.New(rand.NewPCG(1, 2)), stale: map[int]bool{}}
	if s.HasStack {
		r.loop()
	} else {
		r.recurse(nil)
	}
	for _, positions := range [][][]Square{r.Log, r.Accepted, r.Found} {
		for i, queens := range positions {
			positions[i] = slices.Clone(queens)
			for k, q := range queens {
				if s.ByColumns {
					positions[i][k] = Square{q[1], q[0]}
				}
			}
		}
	}
	return r
}

// recurse reports whether to go on.
func (r *Run) recurse(queens []Square) bool {
	if !r.accept(queens) {
		return false
	}
	for next := range r.children(queens) {
		r.Log = append(r.Log, next)
		if r.search.TestsAfter && !r.passes(next) {
			continue
		}
		if !r.recurse(next) {
			return false
		}
		if r.search.Bug == "gives up" && len(queens) == 1 {
			break
		}
	}
	return true
}

func (r *Run) loop() {
	for stack := [][]Square{nil}; len(stack) > 0; {
		queens := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if queens != nil && r.search.TestsAfter && !r.passes(queens) {
			continue
		}
		if !r.accept(queens) {
			return
		}
		for next := range r.children(queens) {
			r.Log, stack = append(r.Log, next), append(stack, next)
			if r.search.Bug == "gives up" && len(queens) == 1 {
				break
			}
		}
	}
}

// accept notes a position that has passed the test, and reports whether to go on.
func (r *Run) accept(queens []Square) bool {
	r.Accepted = append(r.Accepted, queens)
	if len(queens) > 0 && r.search.Bug == "stale marks" {
		q := queens[len(queens)-1]
		r.stale[q[0]+q[1]] = true
	}
	if len(queens) < r.search.N {
		return true
	}
	r.Found = append(r.Found, queens)
	return !r.search.StopsAtFirst
}

// children yields the positions that the search logs from one.
func (r *Run) children(queens []Square) iter.Seq[[]Square] {
	return func(yield func([]Square) bool) {
		if len(queens) == r.search.N {
			return
		}
		row := r.nextRow(queens)
		for _, col := range r.columns(len(queens)) {
			next := append(slices.Clip(queens), Square{row, col})
			if (r.search.TestsAfter || r.passes(next)) && !yield(next) {
				return
			}
		}
	}
}

func (r *Run) nextRow(queens []Square) int {
	n, depth := r.search.N, len(queens)
	switch r.search.Lines {
	case "bottom up":
		return n - 1 - depth
	case "middle out":
		return n/2 + (depth+1)/2*(1-2*(depth%2))
	case "tightest":
		best := -1
		for row := range n {
			if !has(queens, 0, row) && (best < 0 || numSafe(n, queens, 0, row) < numSafe(n, queens, 0, best)) {
				best = row
			}
		}
		return best
	}
	return depth
}

func (r *Run) columns(depth int) (cols []int) {
	s := r.search
	first, end := 0, s.N
	if depth == 0 && s.Mirrors {
		end = (s.N + 1) / 2
	}
	if s.Bug == "short loops" {
		first = 1
	}
	if s.Bug == "short loops" || s.Bug == "short top" && depth == 0 {
		end--
	}
	for col := first; col < end; col++ {
		cols = append(cols, col)
	}
	switch s.Squares {
	case "backwards":
		slices.Reverse(cols)
	case "shuffled":
		r.src.Shuffle(len(cols), func(i, j int) { cols[i], cols[j] = cols[j], cols[i] })
	}
	return cols
}

// passes is the search's test of the latest queen.
func (r *Run) passes(queens []Square) bool {
	q, n := queens[len(queens)-1], r.search.N
	for _, other := range queens[:len(queens)-1] {
		down, across := q[0]-other[0], q[1]-other[1]
		isClash := attack(q, other)
		switch r.search.Bug {
		case "one diagonal":
			isClash = across == 0 || across == down
		case "no columns":
			isClash = isClash && across != 0
		case "near diagonals":
			isClash = across == 0 || isClash && down*down <= 4
		case "knights":
			isClash = isClash || down*across == 2
		}
		if isClash {
			return false
		}
	}
	for line := 0; line < n && r.search.LooksAhead; line++ {
		for axis := range 2 {
			if !has(queens, axis, line) && numSafe(n, queens, axis, line) == 0 {
				return false
			}
		}
	}
	return !r.stale[q[0]+q[1]]
}

func has(queens []Square, axis, line int) bool {
	return slices.ContainsFunc(queens, func(q Square) bool { return q[axis] == line })
}

// numSafe counts the safe squares of a row, for axis 0, or of a column.
func numSafe(n int, queens []Square, axis, line int) (count int) {
	for i := range n {
		s := Square{i, i}
		s[axis] = line
		if !slices.ContainsFunc(queens, func(q Square) bool { return attack(q, s) }) {
			count++
		}
	}
	return count
}

func attack(a, b Square) bool {
	return a[0] == b[0] || a[1] == b[1] || a[0]+a[1] == b[0]+b[1] || a[0]-a[1] == b[0]-b[1]
}

// IsSound reports whether no two queens attack each other.
func IsSound(queens []Square) bool {
	for i, q := range queens {
		if slices.ContainsFunc(queens[:i], func(other Square) bool { return attack(q, other) }) {
			return false
		}
	}
	return true
}

// Pairs returns the log with a line of pairs for each position, as Python prints them.
func (r *Run) Pairs() string {
	var text strings.Builder
	for _, queens := range r.Log {
		var pairs []string
		for _, q := range queens {
			pairs = append(pairs, fmt.Sprintf("(%d, %d)", q[0], q[1]))
		}
		fmt.Fprintf(&text, "[%s]\n", strings.Join(pairs, ", "))
	}
	return text.String()
}

// Moves returns the log of a search without a stack as lines such as "put (0, 0)" and "lift (0, 0)".
func (r *Run) Moves() string {
	var text strings.Builder
	var before []Square
	for _, queens := range r.Log {
		for _, q := range slices.Backward(before[len(queens)-1:]) {
			fmt.Fprintf(&text, "lift (%d, %d)\n", q[0], q[1])
		}
		q := queens[len(queens)-1]
		fmt.Fprintf(&text, "put (%d, %d)\n", q[0], q[1])
		before = queens
	}
	return text.String()
}
