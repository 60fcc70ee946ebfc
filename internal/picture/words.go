package picture

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/notation"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// A caption says what a step does and, on a line of its own, why.
type caption struct {
	move, why string
	tone      tone
}

// A tone is what kind of news a caption is. The page has a class of each name.
type tone string

const (
	plainTone   tone = ""
	solvedTone  tone = "solved"
	deadEndTone tone = "dead-end"
)

func (c caption) String() string { return strings.TrimSpace(c.move + " " + c.why) }

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (s Style) caption(st step) caption {
	n, queen := st.start.N, st.moved.queen
	name := s.name(n, s.turn(queen))
	if s.Arrays {
		s.Labels, s.Chess = true, false
		name = fmt.Sprintf("q_pos[%d] = %d", queen.Row+s.Base, queen.Col+s.Base)
	}
	attacker, isAttacked := st.moved.attacker()
	switch {
	case st.kind == trail.Solved && st.solution == 0:
		return caption{"no solution after all:", "queens attack each other", deadEndTone}
	case st.kind == trail.Solved && st.isRepeat:
		return caption{fmt.Sprint("solution ", st.solution), "again", solvedTone}
	case st.kind == trail.Solved:
		return caption{fmt.Sprint("solution ", st.solution), "", solvedTone}
	case st.kind == trail.TakenBack && st.moved.isGiven():
		return caption{"go back past " + name + ",", "which is given", plainTone}
	case st.kind == trail.TakenBack && isAttacked && len(st.moved.children) == 0:
		return caption{"take back " + name + ",", "which is attacked", plainTone}
	case st.kind == trail.TakenBack:
		return caption{"take back " + name, s.whyTakenBack(st.moved), plainTone}
	case st.isGiven() && st.isDeadEnd():
		return caption{"pass " + name + ",", "which is given: a dead end", deadEndTone}
	case st.isGiven():
		return caption{"pass " + name + ",", "which is given", plainTone}
	case isAttacked && st.isFull():
		return caption{"place " + name + ":", "no solution, as " + s.name(n, s.turn(attacker)) + " attacks it", deadEndTone}
	case st.isNoSolution():
		return caption{"place " + name + ":", "no solution", deadEndTone}
	case isAttacked:
		return caption{"place " + name + ":", s.name(n, s.turn(attacker)) + " attacks it", deadEndTone}
	case st.isDeadEnd():
		return caption{"place " + name + ":", "a dead end", deadEndTone}
	}
	return caption{"place " + name, "", plainTone}
}

// whyTakenBack says why the search takes back the queen of a node, if the steps tell.
func (s Style) whyTakenBack(moved *node) string {
	n := moved
	for len(n.children) == 1 && n.children[0].isGiven() {
		n = n.children[0]
	}
	switch {
	case n.solution > 0:
		return "after a solution"
	case n.isNoSolution():
		return "as this is no solution"
	case n.isDeadEnd():
		return "after a dead end"
	case !n.isPlaced:
		return ""
	case len(n.children) == 0:
		return "without going further"
	case len(n.untried()) > 0:
		return "though " + s.rowName(n.rowTried(), moved) + " has squares left"
	}
	return "as " + s.rowName(n.rowTried(), moved) + " has run out of squares"
}

// rowName names a row of the search as it is drawn, beside the queen of a node.
func (s Style) rowName(row int, beside *node) string {
	switch {
	case s.isTurned && s.naming() == board.Algebraic:
		return "file " + board.FileName(row)
	case s.isTurned:
		return fmt.Sprint("column ", row+s.Base)
	case row == beside.queen.Row+1:
		return "the row below"
	case s.Labels && !s.Chess:
		return fmt.Sprint("row ", row+s.Base)
	}
	return fmt.Sprint("rank ", beside.start.N-row)
}

func candidateName(i int) string { return strings.ToUpper(board.FileName(i)) }

// nextCandidates returns a sentence that gives the letters of a step's candidates, or "".
func nextCandidates(st step) string {
	switch count := len(st.candidates(st.numTried)); count {
	case 0:
		return ""
	case 1:
		return "The next candidate is A."
	case 2:
		return "The next candidates are A and B."
	case 3:
		return "The next candidates are A, B and C."
	default:
		return "The next candidates are A to " + candidateName(count-1) + "."
	}
}

// ending says how a search ends.
func (s *Search) ending() string {
	found := notation.Counted(len(s.solutions), "solution")
	if len(s.solutions) == 0 {
		found = "no solution"
	}
	if s.isCut {
		return fmt.Sprintf("Cut off after %s, with %s so far.", notation.Counted(s.Len(), "step"), found)
	}
	return "The search is over. It found " + found + "."
}

// color returns the colour in which a tone is written on paper.
func (p Palette) color(t tone) color.NRGBA {
	return map[tone]color.NRGBA{plainTone: inkColor, solvedTone: legible(p.accent), deadEndTone: conflictColor}[t]
}

// name returns what the picture's labels call a square.
func (s Style) name(n int, sq board.Square) string {
	b := board.Board{N: n, Naming: s.naming()}
	return b.Name(sq)
}

// naming returns that of the picture's labels, or that of chess if it has none.
func (s Style) naming() board.Naming {
	if s.Labels && !s.Chess {
		return board.Naming(s.Base)
	}
	return board.Algebraic
}
