// Package engine holds what the two counting engines, join and colors, have in
// common: the order of their units, the way they notice cancellation, and the
// loop that sifts a list of words.
package engine

import (
	"context"

	"github.com/go-nqueen/nqueen/internal/preempt"
)

// A Halt tells the inner loops that the count has been cancelled. They then
// return early, with results that their worker discards.
// The zero value never halts.
type Halt struct{ done <-chan struct{} }

// Watch makes h follow ctx.
func (h *Halt) Watch(ctx context.Context) { h.done = ctx.Done() }

// Now reports whether the count has been cancelled.
func (h *Halt) Now() bool {
	preempt.Point()
	select {
	case <-h.done:
		return true
	default:
		return false
	}
}

// One returns 1 for true and 0 for false. It compiles to no branch, which
// matters where a condition can't be predicted.
func One(b bool) int {
	if b {
		return 1
	}
	return 0
}
