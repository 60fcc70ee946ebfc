//go:build !purego

package frontier

import "golang.org/x/sys/cpu"

//go:generate go run -C ../asmgen . frontier

func vectorKernels() (ks []kernel) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512CD {
		ks = append(ks, kernel{"avx512", expandAVX512, sortAVX512})
	}
	return append(ks, kernel{"avx2", expandAVX2, sortAVX2})
}

//go:noescape
func expandAVX512(dst, src *level, size int, row, next, after uint32, lookTwice bool) int

//go:noescape
func expandAVX2(dst, src *level, size int, row, next, after uint32, lookTwice bool) int

//go:noescape
func sortAVX512(dst, keys []uint64)

//go:noescape
func sortAVX2(dst, keys []uint64)
