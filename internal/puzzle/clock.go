package puzzle

import (
	"context"

	"github.com/go-nqueen/nqueen/internal/preempt"
)

// A Watch is what a search uses of a context. The zero value is never done. A context itself
// would link the package time into every program that lists solutions.
type Watch struct {
	Done <-chan struct{}
	Err  func() error
}

// WatchOf returns the watch of a context.
func WatchOf(ctx context.Context) Watch { return Watch{ctx.Done(), ctx.Err} }

// ErrUnless returns the context's error, unless a search ran to its end.
func (w Watch) ErrUnless(ended bool) error {
	if ended {
		return nil
	}
	return w.Err()
}

// A clock measures work in steps of some ten nanoseconds, and watches a context.
// Searches take turns by steps, never by time, so that their results are the same on
// every machine.
type clock struct {
	watch    Watch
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
	const stepsPerLook = 1 << 12
	preempt.Point()
	c.nextLook = c.steps + stepsPerLook
	if c.watch.Done != nil {
		c.err = c.watch.Err()
	}
}
