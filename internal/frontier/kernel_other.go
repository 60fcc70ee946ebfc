//go:build purego || !amd64

package frontier

func vectorKernels() []kernel { return nil }
