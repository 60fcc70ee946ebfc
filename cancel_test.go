package nqueen_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-nqueen/nqueen"
)

// endless returns calls that would take hours or years.
func endless(tb testing.TB) map[string]func(context.Context) error {
	count := func(n int, m nqueen.Method) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := nqueen.Counter{Method: m}.Record(ctx, n)
			return err
		}
	}
	solve := func(b *nqueen.Board) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := b.Solve(ctx)
			return err
		}
	}
	loose, large := erased(tb, rand.New(rand.NewPCG(1, 1)), 40, 39), withoutDiagonals(tb, 0, 150, 165)
	small := blockedWhere(tb, 60, func(row, col int) bool { return (row/5+col/5)%2 == 0 })
	wide := erased(tb, rand.New(rand.NewPCG(1, 1)), 100, 64)
	return map[string]func(context.Context) error{
		"halves 22": count(22, nqueen.ByHalves), "halves 23": count(23, nqueen.ByHalves),
		"halves 25": count(25, nqueen.ByHalves), "halves 28": count(28, nqueen.ByHalves),
		"colors 22": count(22, nqueen.ByColors), "colors 26": count(26, nqueen.ByColors),
		"colors 29": count(29, nqueen.ByColors), "colors 30": count(30, nqueen.ByColors),
		"free All":     func(ctx context.Context) error { return lastError(newBoard(tb, 64).All(ctx)) },
		"frontier All": func(ctx context.Context) error { return lastError(newBoard(tb, 32).All(ctx)) },
		"puzzle All":   func(ctx context.Context) error { return lastError(loose.All(ctx)) },
		"Unique":       func(ctx context.Context) error { return lastError(newBoard(tb, 64).Unique(ctx)) },
		"Trace":        func(ctx context.Context) error { return lastError(newBoard(tb, 64).Trace(ctx)) },
		"puzzle Count": func(ctx context.Context) error { _, err := loose.Count(ctx); return err },
		"CountBoard": func(ctx context.Context) error {
			_, err := nqueen.Counter{}.CountBoard(ctx, parse(tb, "n = 26: a2"))
			return err
		},
		"CountSymmetric": func(ctx context.Context) error { _, _, err := nqueen.Counter{}.CountSymmetric(ctx, 32); return err },
		"Solve":          solve(small), "wide Solve": solve(large),
		"wide All": func(ctx context.Context) error { return lastError(wide.All(ctx)) },
	}
}

// TestCancel can't take the time, so it counts looks at the context. Each call is cancelled at one of
// them, and may take only a few more. One that ceased to look would never come to it. How much work may
// lie between two is tested where the work is done, and BenchmarkCancel takes the time.
func TestCancel(t *testing.T) {
	const mostLate = 8
	time.Sleep(time.Millisecond) // in WebAssembly, the first sleep starts a goroutine of the runtime's
	for name, call := range endless(t) {
		for _, look := range []int64{1, 10, 100} {
			before := runtime.NumGoroutine()
			ctx := newCountdown(t, look)
			if err := call(ctx); !errors.Is(err, context.Canceled) || ctx.left.Load() < -mostLate {
				t.Errorf("%s, cancelled at look %d: got %v after %d more", name, look, err, -ctx.left.Load())
			}
			for tries := 0; runtime.NumGoroutine() > before; tries++ {
				time.Sleep(time.Millisecond)
				if tries > 5000 {
					stacks := make([]byte, 1<<16)
					t.Fatalf("%s left goroutines running after look %d:\n%s", name, look, stacks[:runtime.Stack(stacks, true)])
				}
			}
		}
	}
}

// A deadline must fire too, although in WebAssembly no timer does while a goroutine keeps the thread.
func TestCancelByDeadline(t *testing.T) {
	waits := []time.Duration{0, 3 * time.Millisecond}
	if *isLong { // past the making of the largest plans
		waits = append(waits, 30*time.Millisecond, 300*time.Millisecond)
	}
	for name, call := range endless(t) {
		for _, wait := range waits {
			ctx, cancel := context.WithTimeout(t.Context(), wait)
			if err := call(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s after %v: got %v, want the context's error", name, wait, err)
			}
			cancel()
		}
	}
}

// A countdown is a context that is cancelled once it has been asked so often.
type countdown struct {
	context.Context
	cancel func()
	left   atomic.Int64
}

func newCountdown(t *testing.T, looks int64) *countdown {
	c := new(countdown)
	c.Context, c.cancel = context.WithCancel(t.Context())
	c.left.Store(looks)
	return c
}

// Done cancels the context after a moment, since a call that waits on the channel need never ask again.
func (c *countdown) Done() <-chan struct{} {
	time.AfterFunc(50*time.Millisecond, c.cancel)
	return c.Context.Done()
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// largeBoards returns boards that are large in each way, and cheap to make.
func largeBoards(tb testing.TB) map[string]*nqueen.Board {
	const n = 200_000
	solution, _ := nqueen.Construct(n)
	nearlyFull, clashing, blocked := solution.Board(), solution.Board(), newBoard(tb, 1000)
	_ = errors.Join(nearlyFull.Clear(0, solution[0]), clashing.Place(n-1, solution[n-2]))
	for i := range n {
		_ = blocked.Block(i/1000*2, i%1000)
	}
	diagonals := func(count int, queens string) *nqueen.Board {
		var list strings.Builder
		for k := range count {
			fmt.Fprintf(&list, "[%d,1],", 3_000_000-k)
		}
		return parse(tb, "n = 3000000\ninit = ["+queens+"]\ndiags = ["+strings.TrimSuffix(list.String(), ",")+"]")
	}
	broken := diagonals(2000, "")
	for k := range 2000 {
		_ = broken.Clear(1000, 2_999_000-k)
	}
	return map[string]*nqueen.Board{
		"many rows": newBoard(tb, 3_000_000), "many queens": nearlyFull, "a late conflict": clashing, "many blocks": blocked,
		"many diagonals": diagonals(100_000, ""), "a conflict and long diagonals": diagonals(2000, "[0,1],[1,2]"), "broken diagonals": broken,
	}
}

// A call must keep looking at its context. Once that is cancelled, it may look a few more times
// and allocate a little, but on the largest of these boards a loop that went on would never end.
func TestWorkAfterCancel(t *testing.T) {
	calls := map[string]func(context.Context, *nqueen.Board) error{
		"Solve":  func(ctx context.Context, b *nqueen.Board) error { _, err := b.Solve(ctx); return err },
		"All":    func(ctx context.Context, b *nqueen.Board) error { return lastError(b.All(ctx)) },
		"Unique": func(ctx context.Context, b *nqueen.Board) error { return lastError(b.Unique(ctx)) },
		"Trace":  func(ctx context.Context, b *nqueen.Board) error { return lastError(b.Trace(ctx)) },
		"Count":  func(ctx context.Context, b *nqueen.Board) error { _, err := b.Count(ctx); return err },
		"RecordBoard": func(ctx context.Context, b *nqueen.Board) error {
			_, err := nqueen.Counter{}.RecordBoard(ctx, b)
			return err
		},
	}
	for why, b := range largeBoards(t) {
		for name, call := range calls {
			for _, looks := range []int64{1, 20} {
				ctx := newCountdown(t, looks)
				var err error
				bytes := allocated(func() { err = call(ctx, b) })
				isCancelled, isRefused := errors.Is(err, context.Canceled), errors.Is(err, nqueen.ErrSize)
				isQuick := why == "a conflict and long diagonals" && name != "RecordBoard" // its first two queens settle it
				if !isCancelled && !isRefused && !isQuick || ctx.left.Load() < -5 || bytes > 1<<20+24*uint64(b.Size()) {
					t.Errorf("%s with %s, cancelled at look %d: got %v, after %d more looks and %d bytes", name, why, looks, err, -ctx.left.Load(), bytes)
				}
			}
		}
	}
}

func BenchmarkCancel(b *testing.B) {
	calls := endless(b)
	calls["huge Solve"] = func(ctx context.Context) error { _, err := newBoard(b, nqueen.MaxSize).Solve(ctx); return err }
	for name, call := range calls {
		b.Run("call="+name, func(b *testing.B) {
			var worst, wait time.Duration
			for b.Loop() {
				wait += 100 * time.Millisecond
				ctx, cancel := context.WithTimeout(b.Context(), wait)
				if call(ctx) == nil {
					b.Fatal("the call ended by itself")
				}
				deadline, _ := ctx.Deadline()
				worst = max(worst, time.Since(deadline))
				cancel()
			}
			b.ReportMetric(worst.Seconds()*1000, "ms-to-stop")
		})
	}
}
