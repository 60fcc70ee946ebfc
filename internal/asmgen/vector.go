package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An isa is an instruction set. Its methods emit the operations in which AVX2
// and AVX-512 differ. As in Go's assembler, the destination comes last.
type isa struct {
	name  string
	bytes int // in a vector
}

var (
	avx512 = isa{"AVX512", 64}
	avx2   = isa{"AVX2", 32}
)

func (s isa) vec() reg.VecVirtual {
	if s == avx512 {
		return ZMM()
	}
	return YMM()
}

func (s isa) move(from, to Op) {
	if s == avx512 {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

func (s isa) load(from Op) reg.VecVirtual {
	v := s.vec()
	s.move(from, v)
	return v
}

// bitwise emits the first instruction for AVX-512 and the second for AVX2.
func (s isa) bitwise(wide func(...Op), narrow func(Op, Op, Op), a, b, to Op) {
	if s == avx512 {
		wide(a, b, to)
	} else {
		narrow(a, b, to)
	}
}

func (s isa) and(a, b, to Op) { s.bitwise(VPANDQ, VPAND, a, b, to) }
func (s isa) or(a, b, to Op)  { s.bitwise(VPORQ, VPOR, a, b, to) }
func (s isa) xor(a, b, to Op) { s.bitwise(VPXORQ, VPXOR, a, b, to) }

// andNot sets to = a &^ b.
func (s isa) andNot(a, b, to Op) { s.bitwise(VPANDNQ, VPANDN, a, b, to) }

func (s isa) zero() reg.VecVirtual {
	v := s.vec()
	s.xor(v, v, v)
	return v
}

// spread returns a vector with the 64 bits of a register in every lane.
func (s isa) spread(from reg.Register) reg.VecVirtual {
	v := s.vec()
	VMOVQ(from, v.AsX())
	VPBROADCASTQ(v.AsX(), v)
	return v
}

// constant returns a vector with x in every 64-bit lane.
func (s isa) constant(x uint64) reg.VecVirtual {
	r := GP64()
	MOVQ(U64(x), r)
	return s.spread(r)
}

// Truth tables of the operands of VPTERNLOG, which is written c, b, a and
// replaces a. A Go expression over them is the immediate for that expression.
const ternA, ternB, ternC = 0xf0, 0xcc, 0xaa

// compressTable declares the permutations with which AVX2, which can't
// compress, moves the chosen lanes to the front: eight bytes for each choice,
// to be widened into the indices of VPERMD.
func compressTable(lanes int) Mem {
	table := GLOBL("compress", RODATA|NOPTR)
	for choice := range uint(1) << lanes {
		var indices uint64
		shift, width := 0, 8/lanes
		for rest := choice; rest != 0; rest &= rest - 1 {
			for i := range width {
				indices |= uint64(bits.TrailingZeros(rest)*width+i) << shift
				shift += 8
			}
		}
		DATA(int(choice)*8, U64(indices))
	}
	return table
}

func address(m Mem) reg.GPVirtual {
	r := GP64()
	LEAQ(m, r)
	return r
}

// slice loads the start and the length of a slice parameter.
func slice(name string) (base, length reg.Register) {
	return Load(Param(name).Base(), GP64()), Load(Param(name).Len(), GP64())
}

func finish() {
	VZEROUPPER()
	RET()
}

func labelf(format string, i int) string { return fmt.Sprintf(format, i) }
