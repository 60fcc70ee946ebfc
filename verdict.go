package nqueen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/notation"
)

// A Verdict is what [Judge] says of a search.
type Verdict struct {
	IsRight bool // it met its goal, and none of its attacks is a fault
	Goal    Goal // by which it was judged
	Size    int  // the number of rows of the board

	// NumSolutions is the number of different solutions that the search reached, and NumClasses
	// the number of those up to turns and reflections. Total and TotalClasses are the board's
	// own numbers, or −1 if it has over 13 rows.
	NumSolutions, NumClasses int
	Total, TotalClasses      int

	NumPlaced   int // the queens that it placed
	NumStanding int // the queens that it left on the board
	NumAttacks  int // the positions in which a first attack is a fault
	NumTries    int // the positions in which an attacked queen was only tried
	NumRepeats  int // the times that it reached a solution again, which is no fault

	TriesFullBoards bool // some tries are full boards, and it may have counted those as solutions
	StoppedAtFirst  bool // it placed no queen after its first solution
	ByColumns       bool // it mostly fills columns, and not rows

	// Missed has the positions that are the deepest on the way to a missed solution, in the order
	// in which the search left them for good. For OneSolution, those before a solution are no fault.
	// On a board of over 13 rows, positions that are too hard to decide may be left out.
	//
	// Attacks and Repeats are in the order of the search. Each list has at most 100 findings.
	Missed, Attacks, Repeats []Finding

	// Coordinates and Base are for the caller to set. String names squares as chess does for
	// ChessCoordinates, and otherwise by their row and column, counted from Base, which is 0 or 1.
	Coordinates Coordinates
	Base        int
}

// A Finding is a position of a search about which a [Verdict] has something to say.
type Finding struct {
	Step   int      // the number of the step that led to it, from 1; or 0, for the empty board
	Line   int      // of that step
	Queens []Square // in the order in which they were placed

	Square   Square   // the safe one that leads on to a missed solution, or that of an attacked queen
	Solution Position // that is missed or repeated
}

// String returns a summary, with a line for the figures and one for each kind of finding.
// It is what the command replay prints.
func (v *Verdict) String() string {
	naming := board.Naming(v.Base)
	if v.Coordinates == ChessCoordinates {
		naming = board.Algebraic
	}
	return strings.Join(telling{Verdict: v, naming: naming}.summary(), "\n")
}

// fallsShort reports whether the search has not met its goal.
func (v *Verdict) fallsShort() bool {
	hasItsOne := v.Goal == OneSolution && v.NumSolutions > 0
	return len(v.Missed) > 0 && !hasItsOne
}

// A telling puts a verdict into words, which are sentences without capitals or full stops.
type telling struct {
	*Verdict
	naming       board.Naming
	isTransposed bool // the board is drawn so, and its squares are named as they are drawn
}

func (t telling) summary() []string {
	sentences := []string{fmt.Sprintf("the search placed %s and reached %s", notation.Counted(t.NumPlaced, "queen"), t.reached())}
	if len(t.Attacks) > 0 {
		first := t.Attacks[0]
		sentences = append(sentences, fmt.Sprintf("%s %s: %s", firstOf(t.NumAttacks, "position has an attack,", "positions have an attack,"), first.place(), t.attack(first)))
	}
	if len(t.Missed) > 0 {
		sentences = append(sentences, t.missed()...)
	}
	if t.NumTries > 0 && t.NumAttacks == 0 {
		sentences = append(sentences, t.tries())
	}
	if len(t.Repeats) > 0 {
		first := t.Repeats[0]
		sentences = append(sentences, fmt.Sprintf("%s %s: %s", firstOf(t.NumRepeats, "solution was reached again,", "solutions were reached again,"), first.place(), t.solution(first)))
	}
	return sentences
}

// firstOf returns the start of a sentence that counts some findings, and goes on to the first.
func firstOf(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return fmt.Sprint(count, " ", many, " the first")
}

// reached says how many solutions the search reached, and of how many.
func (t telling) reached() string {
	switch {
	case t.Total == 0:
		return "no solution, as there is none"
	case t.Goal == OneSolution && t.StoppedAtFirst:
		return "a solution, where it stopped"
	case t.Goal == EveryClass:
		return share(t.NumSolutions, t.Total, "solution") + ", in " + share(t.NumClasses, t.TotalClasses, "class")
	}
	return share(t.NumSolutions, t.Total, "solution")
}

func share(count, total int, noun string) string {
	switch {
	case total < 0:
		return notation.Counted(count, noun)
	case count == 0:
		return "none of " + notation.Counted(total, noun)
	}
	return fmt.Sprint(count, " of ", notation.Counted(total, noun))
}

// missed names the first missed solution, and the facts that may explain it.
func (t telling) missed() []string {
	first := t.Missed[0]
	way := fmt.Sprintf("%s: the deepest position on the way to it is %s, from which the safe square %s leads on", t.solution(first), t.position(first), t.name(first.Square))
	if !t.fallsShort() {
		return []string{"before that, and without fault, it passed the solution " + way}
	}
	sentences := []string{"it misses the solution " + way}
	if t.Goal == EverySolution && t.NumClasses == t.TotalClasses {
		sentences = append(sentences, "each missed solution is a turn or a reflection of one that it reached; if that is meant, give -unique")
	}
	if t.StoppedAtFirst {
		sentences = append(sentences, "it placed no queen after its first solution; if that is meant, give -first")
	}
	if t.NumStanding > 0 {
		sentences = append(sentences, "the log ends with "+notation.Counted(t.NumStanding, "queen")+" on the board")
	}
	return sentences
}

func (t telling) tries() string {
	sentence := "it tried " + notation.Counted(t.NumTries, "queen") + " under attack, and built on none"
	if t.TriesFullBoards {
		sentence += "; a log can't show which full boards it counted as solutions, but check -all can"
	}
	return sentence
}

func (t telling) attack(f Finding) string {
	var queens []board.Square
	for _, q := range f.Queens {
		queens = append(queens, t.drawn(q))
	}
	b := board.Board{N: t.Size, Naming: t.naming}
	return b.AttackOn(t.drawn(f.Square), slices.Values(queens)).Error()
}

// place says where a finding is: in the log if there is one, and otherwise among the steps.
func (f Finding) place() string {
	if f.Line > 0 {
		return fmt.Sprint("on line ", f.Line)
	}
	return fmt.Sprint("at step ", f.Step)
}

func (t telling) position(f Finding) string {
	if len(f.Queens) == 0 {
		return "the empty board"
	}
	return t.queens(f.Queens) + ", " + f.place()
}

func (t telling) solution(f Finding) string {
	var queens []Square
	for q := range f.Solution.queens {
		queens = append(queens, Square(q))
	}
	if t.ByColumns {
		slices.SortFunc(queens, func(a, b Square) int { return a.Col - b.Col })
	}
	return t.queens(queens)
}

// queens names some queens as a list of columns if that can't be misread, and otherwise one by one.
func (t telling) queens(queens []Square) string {
	isList := t.naming != board.Algebraic && !t.ByColumns
	var cols []int
	var names []string
	for i, q := range queens {
		isList = isList && q.Row == i
		cols, names = append(cols, q.Col+int(t.naming)), append(names, t.name(q))
	}
	if isList {
		return fmt.Sprint(cols)
	}
	return strings.Join(names, " ")
}

func (t telling) name(s Square) string {
	b := board.Board{N: t.Size, Naming: t.naming}
	return b.Name(t.drawn(s))
}

func (t telling) drawn(s Square) board.Square {
	if t.isTransposed {
		return board.Square(s).Transposed()
	}
	return board.Square(s)
}
