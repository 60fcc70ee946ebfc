//go:build purego || !(amd64 || arm64)

package join

func vectorKernels() []*kernel { return nil }
