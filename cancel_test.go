package nqueen_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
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
	loose, small, large := erased(tb, rand.New(rand.NewPCG(1, 1)), 40, 39), withoutDiagonals(tb, 1, 40, 38), withoutDiagonals(tb, 0, 150, 165)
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
		"Solve": solve(small), "wide Solve": solve(large),
		"wide All": func(ctx context.Context) error { return lastError(wide.All(ctx)) },
	}
}

// How soon they stop is measured by BenchmarkCancel.
func TestCancel(t *testing.T) {
	for name, call := range endless(t) {
		for _, wait := range []time.Duration{0, 30 * time.Millisecond} {
			before := runtime.NumGoroutine()
			ctx, cancel := context.WithTimeout(t.Context(), wait)
			if err := call(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s after %v: got %v, want the context's error", name, wait, err)
			}
			cancel()
			for tries := 0; runtime.NumGoroutine() > before; tries++ {
				time.Sleep(time.Millisecond)
				if tries > 5000 {
					t.Fatalf("%s left goroutines running", name)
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
