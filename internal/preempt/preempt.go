// Package preempt lets deadlines fire in WebAssembly, where one goroutine runs until
// it gives way, and no timer does meanwhile.
package preempt

import "runtime"

// Point gives other goroutines and timers their turn, on the platforms where they
// can't take it. A long loop calls it before it looks at its context.
func Point() {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
}
