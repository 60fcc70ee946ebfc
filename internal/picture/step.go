package picture

import (
	"fmt"
	"image"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/trail"
)

// suited returns the style for a search. Tomii fills columns, not rows, and so may the search itself.
func (s Style) suited(search *Search) Style {
	s.isTurned = s.Arrays || search.isByColumns
	if s.isTurned != search.isByColumns {
		s.Highlight = s.Highlight.Transposed()
	}
	return s
}

// turn returns where a square of a step is drawn.
func (s Style) turn(sq board.Square) board.Square {
	if s.isTurned {
		return sq.Transposed()
	}
	return sq
}

// turned returns a board as it is drawn.
func (s Style) turned(b *board.Board) *board.Board {
	if s.isTurned {
		return b.Transposed()
	}
	return b
}

// addNode draws the board of a node, with its given queens and the attacks between queens.
// If under isn't nil, it is called to draw what lies under the queens.
func (s Style) addNode(sc *Scene, n *node, place image.Rectangle, under func(field)) field {
	s.Conflicts, s.given = true, s.turned(n.start).Queens
	return s.addBoard(sc, s.turned(n.board()), place, under)
}

// addStep draws the board of a step with the candidates for the next queen. A queen that
// was just placed stands on a disc, and one that was taken back leaves a ghost.
func (s Style) addStep(sc *Scene, st step, place image.Rectangle, under func(field)) field {
	outlined := st.candidates(st.numTried)
	if st.kind == trail.Solved && st.solution > 0 {
		outlined = st.queens()
	}
	for _, sq := range outlined {
		s.Highlight.Add(s.turn(sq))
	}
	s.Attacked = st.kind != trail.Solved
	return s.addNode(sc, st.node, place, func(f field) {
		if under != nil {
			under(f)
		}
		if st.movesQueen() {
			s.addMoved(sc, st, f)
		}
		if row := st.deadRow(); row != noRow {
			first, last := s.turn(board.Square{Row: row}), s.turn(board.Square{Row: row, Col: f.n - 1})
			sc.addOutline("dead-end", conflictColor, max(f.side()/12, 2), f.square(first).Union(f.square(last)))
		}
	})
}

// addMoved marks the square of the queen that a step moves.
func (s Style) addMoved(sc *Scene, st step, f field) {
	moved := f.square(s.turn(st.moved.queen))
	if st.kind == trail.Placed {
		sc.add("placed", dotShape(), movedColor, moved.Inset(f.side()/40))
		return
	}
	// The disc keeps the cross apart from the lines that run through its square.
	sc.add("lifted", dotShape(), paperColor, moved.Inset(f.side()/40))
	sc.add("ghost", queenShape(), faded(s.queen, 20), moved.Inset(f.side()/12))
	sc.add("taken-back", crossShape(), conflictColor, moved)
}

// movesQueen reports whether the step puts a queen on the board or takes one off.
func (st step) movesQueen() bool { return st.kind != trail.Solved && !st.moved.isGiven() }

// frameSize returns the size of the picture of one step, on a board of n rows.
func (s Style) frameSize(n int) image.Point {
	if s.Arrays {
		sl, size := s.newSlide(n)
		return size.Add(image.Pt(2, 2).Mul(sl.px(slideMargin)))
	}
	width := s.boardWidth(n, alone)
	return image.Pt(width, width+3*captionHeight(width))
}

// frame returns the picture of one step: a slide, or the board above a strip with its caption.
func (s Style) frame(st step) *Scene {
	if s.Arrays {
		return s.slides(st.start.N, []step{st})
	}
	size := s.frameSize(st.start.N)
	sc, width, height := &Scene{size: size}, size.X, captionHeight(size.X)
	s.addStep(sc, st, box(image.Point{}, width, width), nil)
	sc.add("border", square, borderColor, image.Rect(0, width, width, size.Y))
	for i, line := range s.captionLines(st) {
		fitted := text{"caption", line, heightToFit(line, width-height, height), labelColor}
		sc.writeCentred(fitted, image.Pt(width/2, width+height*(3+5*i)/4))
	}
	return sc
}

// captionLines returns the caption of a step, after its number.
func (s Style) captionLines(st step) [2]string {
	c := s.caption(st)
	return [2]string{fmt.Sprintf("%d. %s", st.number, c.move), c.why}
}
