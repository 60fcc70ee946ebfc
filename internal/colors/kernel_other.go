//go:build purego || !(amd64 || arm64)

package colors

func vectorKernels() []*kernel { return nil }
