//go:build !purego

package join

import "golang.org/x/sys/cpu"

//go:generate go run -C ../asmgen . join

func vectorKernels() (ks []*kernel) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW {
		// PEXT, with which match packs, is fast wherever there is AVX-512.
		k := kernel{"avx512", growAVX512, siftAVX512, transposeAVX512, tabulateAVX512, matchAVX512, true}
		if cpu.X86.HasAVX512VPOPCNTDQ {
			popcnt := k
			popcnt.name, popcnt.match = "avx512popcnt", matchAVX512Popcnt
			ks = append(ks, &popcnt)
		}
		ks = append(ks, &k)
	}
	return append(ks, &kernel{"avx2", growAVX2, siftAVX2, transposeAVX2, tabulateAVX2, matchAVX2, false})
}

//go:noescape
func growAVX512(words []uint64, spans []span, sets []uint16, squares *[maxRows]uint64, rows uint32) int

//go:noescape
func siftAVX512(dst, src []uint64, bit, want uint64) int

//go:noescape
func transposeAVX512(having *[64]vector, patterns *[leafSize]uint64)

//go:noescape
func tabulateAVX512(l *leaf, live uint64)

//go:noescape
func matchAVX512(l *leaf, queries []uint64, live uint64) uint64

//go:noescape
func matchAVX512Popcnt(l *leaf, queries []uint64, live uint64) uint64

//go:noescape
func growAVX2(words []uint64, spans []span, sets []uint16, squares *[maxRows]uint64, rows uint32) int

//go:noescape
func siftAVX2(dst, src []uint64, bit, want uint64) int

//go:noescape
func transposeAVX2(having *[64]vector, patterns *[leafSize]uint64)

//go:noescape
func tabulateAVX2(l *leaf, live uint64)

//go:noescape
func matchAVX2(l *leaf, queries []uint64, live uint64) uint64
