//go:build !purego

package frontier

import "golang.org/x/sys/cpu"

//go:generate go run -C ../asmgen . frontier

func vectorKernels() []kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	avx2 := kernel{"avx2", expandAVX2, expandNarrowAVX2, sortAVX2}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512CD {
		return []kernel{{"avx512", expandAVX512, nil, sortAVX512}, avx2}
	}
	return []kernel{avx2}
}

//go:noescape
func expandAVX512(dst, src *level[uint32], from, to int, allowed rowMasks, lookTwice bool) int

//go:noescape
func expandAVX2(dst, src *level[uint32], from, to int, allowed rowMasks, lookTwice bool) int

//go:noescape
func expandNarrowAVX2(dst, src *level[uint16], from, to int, allowed rowMasks, lookTwice bool) int

//go:noescape
func sortAVX512(dst, keys []uint64)

//go:noescape
func sortAVX2(dst, keys []uint64)
