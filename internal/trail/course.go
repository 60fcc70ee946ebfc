package trail

import "github.com/go-nqueen/nqueen/internal/board"

// A Course finds out whether a search fills rows or columns, so that it can be told in its own
// terms. No verdict depends on that. The zero value is ready to use.
//
// A search by columns keeps its third queen, say, in one column while it tries her on square after
// square. So each queen is compared with the one that had her place on the stack before.
type Course struct {
	latest []board.Square // by place on the stack
	lead   int            // of the columns over the rows
}

// Note notes a queen who is placed on top of so many others.
func (c *Course) Note(numBelow int, q board.Square) {
	for i := len(c.latest); i <= numBelow; i++ {
		c.latest = append(c.latest, board.Square{Row: i, Col: i}) // the usual row, and the usual column
	}
	if q.Col == c.latest[numBelow].Col {
		c.lead++
	}
	if q.Row == c.latest[numBelow].Row {
		c.lead--
	}
	c.latest[numBelow] = q
}

// IsByColumns reports whether the search has kept to columns more often than to rows.
func (c *Course) IsByColumns() bool { return c.lead > 0 }

// Latest returns the square of the latest queen who was placed on top of so many others.
func (c *Course) Latest(numBelow int) (_ board.Square, ok bool) {
	if numBelow >= len(c.latest) {
		return board.Square{}, false
	}
	return c.latest[numBelow], true
}
