package puzzle

import (
	"context"

	"github.com/go-nqueen/nqueen/internal/preempt"
)

// A clock measures work in steps of some ten nanoseconds, and watches a context.
// Searches take turns by steps, never by time, so that their results are the same on
// every machine.
type clock struct {
	ctx      context.Context
	steps    int64
	nextLook int64 // the step at which to consult the context
	err      error // the context's, once seen
}

// cancelled counts steps of work, and consults the context every few thousand.
func (c *clock) cancelled(steps int) bool {
	c.steps += int64(steps)
	if c.steps >= c.nextLook {
		c.look()
	}
	return c.err != nil
}

func (c *clock) look() {
	preempt.Point()
	c.nextLook, c.err = c.steps+1<<12, c.ctx.Err()
}
