//go:build !purego

package engine

func init() {
	if HasAVX2() {
		kernels = append(kernels, kernel{"avx2", SiftAVX2, GrowAVX2})
	}
	if HasAVX512() {
		kernels = append(kernels, kernel{"avx512", SiftAVX512, GrowAVX512})
	}
}
