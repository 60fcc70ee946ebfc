package picture

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/notation"
)

// describe returns the title and the description for screen readers.
func (s Style) describe(boards []*board.Board) (title, description string) {
	const mostBoards = 16
	title = fmt.Sprintf("%d by %[1]d chessboard", boards[0].N)
	if len(boards) > 1 {
		title = fmt.Sprintf("%d chessboards", len(boards))
	}
	var parts []string
	for i, b := range boards[:min(len(boards), mostBoards)] {
		if len(boards) > 1 {
			parts = append(parts, fmt.Sprintf("Board %d.", i+1))
		}
		parts = append(parts, s.list("Queens", b.N, &b.Queens))
		if b.Blocks.Len() > 0 {
			parts = append(parts, s.list("Blocked", b.N, &b.Blocks))
		}
		if count := b.NumDiagonals(); count > 0 {
			parts = append(parts, fmt.Sprintf("Blocked diagonals: %d.", count))
		}
		if s.Conflicts {
			parts = append(parts, s.list("In conflict", b.N, b.Clashing()))
		}
		if s.Highlight.Len() > 0 {
			parts = append(parts, s.list("Highlighted", b.N, &s.Highlight))
		}
	}
	if len(boards) > mostBoards {
		parts = append(parts, fmt.Sprintf("And %d more boards.", len(boards)-mostBoards))
	}
	return cmp.Or(s.Title, title), strings.Join(parts, " ")
}

// describeSteps returns the same for a sheet of steps.
func (s Style) describeSteps(steps []step) (title, description string) {
	const mostSteps = 200
	var parts []string
	for _, st := range steps[:min(len(steps), mostSteps)] {
		parts = append(parts, fmt.Sprintf("Step %d: %v.", st.number, s.caption(st)))
		if next := nextCandidates(st); s.Arrays && next != "" {
			parts = append(parts, next)
		}
	}
	if len(steps) > mostSteps {
		parts = append(parts, fmt.Sprintf("And %d more steps.", len(steps)-mostSteps))
	}
	return cmp.Or(s.Title, notation.Counted(len(steps), "step")+" of a search"), strings.Join(parts, " ")
}

// list names the squares of a set, or counts them if they are too many to hear.
func (s Style) list(what string, n int, set *board.Set) string {
	const mostSquares = 32
	if set.Len() == 0 || set.Len() > mostSquares {
		return fmt.Sprintf("%s: %d.", what, set.Len())
	}
	var names []string
	for sq := range set.All() {
		names = append(names, s.name(n, sq))
	}
	return what + ": " + strings.Join(names, ", ") + "."
}
