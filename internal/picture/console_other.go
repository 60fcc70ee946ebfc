//go:build !windows

package picture

// takesEscapes reports whether a terminal obeys escape codes, as all do here.
func takesEscapes(uintptr) bool { return true }
