package picture

import (
	"fmt"
	"image"
	"slices"
)

// A node is a position that a search has reached.
type node struct {
	step     Step // the one that placed its last queen
	children []*node
	isSolved bool
	isCut    bool // whether it stands for branches that the steps didn't reach
	x        int  // of its centre, in half places
}

// growTree returns the root of the tree of some steps, all of one board. It goes by their
// positions alone, so a search that doesn't report taking queens back gets the same tree.
func growTree(steps []Step) *node {
	path := []*node{{step: Step{Start: steps[0].Start}}}
	for _, st := range steps {
		shared := sharedQueens(path[len(path)-1].step.Position, st.Position)
		path = path[:shared+1]
		for row := shared; row < len(st.Position); row++ {
			child := &node{step: Step{Kind: Placed, Start: st.Start, Position: st.Position[:row+1]}}
			child.step.Square.Row, child.step.Square.Col = row, st.Position[row]
			path[row].children = append(path[row].children, child)
			path = append(path, child)
		}
		if st.Kind == Solved {
			path[len(path)-1].isSolved = true
		}
	}
	for _, n := range path {
		if n.hasUntried() {
			n.children = append(n.children, &node{isCut: true})
		}
	}
	return path[0]
}

// sharedQueens returns the number of rows with which two positions begin alike.
func sharedQueens(a, b []int) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}

// hasUntried reports whether a node has a candidate that is none of its children.
func (n *node) hasUntried() bool {
	for _, sq := range n.step.candidates() {
		if !slices.ContainsFunc(n.children, func(child *node) bool { return child.step.Square == sq }) {
			return true
		}
	}
	return false
}

// isDeadEnd reports whether the search went no further than a node, short of a solution.
func (n *node) isDeadEnd() bool {
	isFull := len(n.step.Position) == n.step.Start.N
	return len(n.children) == 0 && !n.isSolved && (!isFull || n.step.board().Validate() != nil)
}

// A census counts the nodes of a tree.
type census struct{ nodes, leaves, levels, solutions, deadEnds, cuts int }

// arrange gives each leaf the next place, and centres each other node above its children.
func (c *census) arrange(n *node, depth int) {
	c.levels = max(c.levels, depth+1)
	for _, child := range n.children {
		c.arrange(child, depth+1)
	}
	if len(n.children) > 0 {
		n.x = (n.children[0].x + n.children[len(n.children)-1].x) / 2
	} else {
		n.x = 2*c.leaves + 1
		c.leaves++
	}
	switch {
	case n.isCut:
		c.cuts++
		return
	case n.isSolved:
		c.solutions++
	case n.isDeadEnd():
		c.deadEnds++
	}
	c.nodes++
}

// A tree is the picture of a search tree, with the root at the top.
type tree struct {
	Style
	*scene
	side   int         // of a node's board
	pitch  image.Point // from one leaf to the next, and from one level to the next
	origin image.Point // the top of the root's level, at the left of the first leaf's place
}

// Tree lays out the tree of a search, with a small board at each node.
func (s Style) Tree(steps []Step) (Picture, error) {
	n := steps[0].Start.N
	side, err := s.boardWidth(n, sizing{perRow: 15, fewestRows: 5, mostRows: 64, border: 2})
	if err != nil {
		return Picture{}, err
	}
	root := growTree(steps)
	var c census
	c.arrange(root, 0)
	summary := fmt.Sprintf("n = %d: %s, %s and %s.", n, counted(c.nodes, "node"), counted(c.deadEnds, "dead end"), counted(c.solutions, "solution"))
	if c.cuts > 0 {
		summary += fmt.Sprintf(" Cut off after %s; the search goes on at each … mark.", counted(len(steps), "step"))
	}

	t := tree{Style: s, side: side, pitch: image.Pt(side*6/5, side*7/5)}
	if c.leaves < 2*c.levels { // a narrow tree is spread out, to be nearer the shape of a slide
		t.pitch.X = side * 2
	}
	margin, textHeight := side/3, side/4
	treeWidth := int64(c.leaves) * int64(t.pitch.X)
	width := max(treeWidth, int64(new(scene).width(summary, textHeight))) + 2*int64(margin)
	t.scene, err = newPaper(width, int64(c.levels*t.pitch.Y+2*margin+textHeight), fmt.Sprint(c.nodes, " nodes"))
	if err != nil {
		return Picture{}, err
	}
	t.origin = image.Pt(int(width-treeWidth)/2, margin)
	t.addNode(root, 0)
	t.write(text{"caption", summary, textHeight, inkColor}, image.Pt(margin, t.size.Y-margin))
	t.title, t.description = s.titleOr(fmt.Sprintf("The search tree for %d queens", n)), summary
	return Picture{t.scene}, nil
}

// counted returns a number with its noun, in the plural unless it is 1.
func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

func (t tree) place(n *node, depth int) image.Rectangle {
	return box(t.origin.Add(image.Pt((n.x*t.pitch.X-t.side)/2, depth*t.pitch.Y)), t.side, t.side)
}

func (t tree) addNode(n *node, depth int) {
	place := t.place(n, depth)
	if n.isCut {
		t.add("cut", square, ruleColor, place)
		t.writeCentred(text{"cut", "…", t.side * 2 / 3, inkColor}, centreOf(place).Sub(image.Pt(0, t.side/6)))
		return
	}
	var edges []stroke
	for _, child := range n.children {
		below := t.place(child, depth+1)
		edges = append(edges, stroke{image.Pt(centreOf(place).X, place.Max.Y), image.Pt(centreOf(below).X, below.Min.Y)})
	}
	t.addStrokes("edge", noteColor, t.side/36, edges...)

	style := t.Style
	style.Attacked = !n.isSolved
	style.addBoard(t.scene, n.step.board(), place, func(f field) {
		if depth > 0 && !n.isSolved {
			t.add("placed", square, movedColor, f.square(n.step.Square))
		}
	})
	switch {
	case n.isSolved:
		t.addVerdict(place, text{"solution", "solution", t.side * 23 / 100, t.accent})
	case n.isDeadEnd():
		t.addVerdict(place, text{"dead-end", "dead end", t.side * 23 / 100, conflictColor})
	}
	for _, child := range n.children {
		t.addNode(child, depth+1)
	}
}

// addVerdict marks a leaf with an outline and a word.
func (t tree) addVerdict(place image.Rectangle, verdict text) {
	width := t.side / 22
	t.addOutline(verdict.class, verdict.color, width+1, place.Inset(-width))
	t.writeCentred(verdict, image.Pt(centreOf(place).X, place.Max.Y+width+verdict.height*2/3))
}
