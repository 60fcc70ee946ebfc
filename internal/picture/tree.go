package picture

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"strconv"

	"github.com/go-nqueen/nqueen/internal/notation"
)

// A branch is a node's place in the picture of a tree.
type branch struct {
	*node    // or nil, for all that the steps didn't reach
	branches []*branch
	x        int // of its centre, in half places
}

// A census counts the nodes of a tree, of which the steps reach so many.
type census struct{ nodes, leaves, levels, deadEnds, wrongBoards, cuts int }

// arrange gives each leaf the next place, and centres each other node above its children.
func (c *census) arrange(n *node, depth int) *branch {
	b := &branch{node: n}
	c.levels = max(c.levels, depth+1)
	if n != nil {
		for _, child := range n.children {
			if child.visit <= c.nodes {
				b.branches = append(b.branches, c.arrange(child, depth+1))
			}
		}
		if len(b.branches) < len(n.children) || n.isOpen && len(n.untried()) > 0 {
			b.branches, c.cuts = append(b.branches, c.arrange(nil, depth+1)), c.cuts+1
		}
		if n.isDeadEnd() {
			c.deadEnds++
		}
		if n.isNoSolution() {
			c.wrongBoards++
		}
	}
	if len(b.branches) > 0 {
		b.x = (b.branches[0].x + b.branches[len(b.branches)-1].x) / 2
	} else {
		b.x = 2*c.leaves + 1
		c.leaves++
	}
	return b
}

// A tree is the picture of a search tree, with the root at the top.
type tree struct {
	Style
	*Scene
	side   int         // of a node's board
	pitch  image.Point // from one leaf to the next, and from one level to the next
	origin image.Point // the top of the root's level, at the left of the first leaf's place
}

// Tree writes as SVG the tree of a search of one board, with a small board at each node.
func (s Style) Tree(w io.Writer, search *Search) error {
	root := search.path[0]
	n := root.start.N
	side := s.boardWidth(n, sizing{perRow: 15, fewestRows: 5, mostRows: 64, border: 2})
	c := census{nodes: search.numNodes}
	top := c.arrange(root, 0)
	summary := fmt.Sprintf("n = %d: %s, %s and %s.", n, notation.Counted(c.nodes, "node"), notation.Counted(c.deadEnds, "dead end"), notation.Counted(len(search.solutions), "solution"))
	if c.wrongBoards > 0 {
		summary += fmt.Sprintf(" Queens attack each other on %s.", notation.Counted(c.wrongBoards, "full board"))
	}
	if search.isCut {
		summary += fmt.Sprintf(" Cut off after %s.", notation.Counted(search.Len(), "step"))
	}
	if c.cuts > 0 {
		summary += " The search goes on at each … mark."
	}

	s.Arrays = false
	s = s.suited(search)
	t := tree{Style: s, side: side, pitch: image.Pt(side*6/5, side*2)}
	if c.leaves < 2*c.levels { // a narrow tree is spread out, to be nearer the shape of a slide
		t.pitch.X = side * 2
	}
	margin, textHeight := side/3, side/4
	treeWidth := int64(c.leaves) * int64(t.pitch.X)
	width := max(treeWidth, int64(textWidth(summary, textHeight))) + 2*int64(margin)
	t.Scene = newPaper(width, int64(c.levels*t.pitch.Y+2*margin), fmt.Sprint(c.nodes, " nodes"))
	if t.err != nil {
		return t.err
	}
	t.origin = image.Pt(int(width-treeWidth)/2, margin+textHeight)
	t.addBranch(top, 0)
	t.write(text{"caption", summary, textHeight, inkColor}, image.Pt(margin, t.size.Y-margin))
	t.title, t.description = cmp.Or(s.Title, fmt.Sprintf("The search tree for %d queens", n)), summary
	return t.SVG(w)
}

func (t tree) place(b *branch, depth int) image.Rectangle {
	return box(t.origin.Add(image.Pt((b.x*t.pitch.X-t.side)/2, depth*t.pitch.Y)), t.side, t.side)
}

func (t tree) addBranch(b *branch, depth int) {
	place := t.place(b, depth)
	if b.node == nil {
		t.add("cut", square, ruleColor, place)
		t.writeCentred(text{"cut", "…", t.side * 2 / 3, inkColor}, centreOf(place).Sub(image.Pt(0, t.side/6)))
		return
	}
	var edges []stroke
	for _, child := range b.branches {
		below := t.place(child, depth+1)
		bend := image.Pt(centreOf(below).X, below.Min.Y-t.side*3/5)
		edges = append(edges, stroke{image.Pt(centreOf(place).X, place.Max.Y), bend}, stroke{bend, image.Pt(bend.X, below.Min.Y)})
	}
	t.addStrokes("edge", noteColor, t.side/36, edges...)

	t.Attacked = b.solution == 0
	t.addNode(t.Scene, b.node, place, func(f field) {
		if depth > 0 && b.solution == 0 && !b.isGiven() {
			t.add("placed", square, movedColor, f.square(t.turn(b.queen)))
		}
	})
	number := strconv.Itoa(b.visit)
	t.write(text{"number", number, heightToFit(number, t.side*9/20, t.side/5), inkColor}, place.Min.Sub(image.Pt(0, t.side/7)))
	if depth > 0 {
		t.addMove(b.node, image.Pt(centreOf(place).X, place.Min.Y-t.side*2/5))
	}
	switch {
	case b.solution > 0:
		t.addOutcome(place, text{"solution", "solution", t.side * 23 / 100, t.color(solvedTone)})
	case b.isNoSolution():
		t.addOutcome(place, text{"no-solution", "no solution", t.side / 5, t.color(deadEndTone)})
	case b.isDeadEnd():
		t.addOutcome(place, text{"dead-end", "dead end", t.side * 23 / 100, t.color(deadEndTone)})
	}
	for _, child := range b.branches {
		t.addBranch(child, depth+1)
	}
}

// addMove writes on the edge above a node the square of its queen, in numbers as a log has
// them unless the style is for chess.
func (t tree) addMove(n *node, centre image.Point) {
	t.Labels = true
	move := text{"move", t.name(n.start.N, t.turn(n.queen)), t.side / 5, noteColor}
	if n.isGiven() {
		move.letters = "given"
	}
	t.add("paper", square, paperColor, image.Rectangle{centre, centre}.Inset(-move.height*3/5))
	t.writeCentred(move, centre)
}

// addOutcome marks a leaf with an outline and a word.
func (t tree) addOutcome(place image.Rectangle, outcome text) {
	width := t.side / 22
	t.addOutline(outcome.class, outcome.color, width+1, place.Inset(-width))
	t.writeCentred(outcome, image.Pt(centreOf(place).X, place.Max.Y+width+outcome.height*2/3))
}
