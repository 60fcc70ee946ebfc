package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// frontier emits the kernels of internal/frontier.
func frontier() {
	compress, lanes := compressTable(8), GLOBL("laneNumbers", RODATA|NOPTR)
	for i := range 16 {
		DATA(4*i, U32(i))
	}
	for _, s := range []isa{avx512, avx2} {
		expand(s, compress, lanes)
		sortKeys(s)
	}
}

// sortKeys finds the place of each key by counting the keys below it, for a
// vector of keys at a time. That is quadratic, but a batch has few solutions,
// and no branch depends on them.
func sortKeys(s isa) {
	TEXT("sort"+s.name, NOSPLIT, "func(dst, keys []uint64)")
	dst := Load(Param("dst").Base(), GP64())
	keys, count := slice("keys")
	at, i, places, ones := GP64(), GP64(), AllocLocal(s.bytes), s.constant(1)
	XORQ(at, at)
	Label("vector")
	CMPQ(at, count)
	JGE(LabelRef("done"))
	mine, below, other := s.load(Mem{Base: keys, Index: at, Scale: 8}), s.zero(), s.vec()
	MOVQ(count, i)
	Label("compare")
	VPBROADCASTQ(Mem{Base: keys, Index: i, Scale: 8, Disp: -8}, other)
	if s == avx512 {
		k := K()
		VPCMPGTQ(other, mine, k)
		VPADDQ(ones, below, k, below)
	} else {
		VPCMPGTQ(other, mine, other)
		VPSUBQ(other, below, below)
	}
	DECQ(i)
	JNZ(LabelRef("compare"))
	s.move(below, places)
	for lane := range s.bytes / 8 {
		place, key := GP64(), GP64()
		MOVQ(places.Offset(8*lane), place)
		MOVQ(Mem{Base: keys, Index: at, Scale: 8}, key)
		MOVQ(key, Mem{Base: dst, Index: place, Scale: 8})
		INCQ(at)
		CMPQ(at, count)
		JGE(LabelRef("done"))
	}
	JMP(LabelRef("vector"))
	Label("done")
	finish()
}

// spread32 returns a vector with the low 32 bits of a register in every lane.
func (s isa) spread32(from reg.GPVirtual) reg.VecVirtual {
	v := s.vec()
	VMOVD(from.As32(), v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

// unattacked returns allowed &^ (cols|left|right).
func (s isa) unattacked(allowed, cols, left, right reg.VecVirtual) reg.VecVirtual {
	v := s.vec()
	s.or(cols, left, v)
	s.or(right, v, v)
	s.andNot(allowed, v, v)
	return v
}

// expand takes a vector of nodes at a time. Each round of the inner loop gives
// every lane its lowest free square, until no lane has one.
func expand(s isa, compress, laneNumbers Mem) {
	TEXT("expand"+s.name, NOSPLIT, "func(dst, src *byte, size int, row, next, after uint32, lookTwice bool) int")
	field := func(level reg.Register, i int) reg.GPVirtual { // cols, left, right, trail, older
		r := GP64()
		MOVQ(Mem{Base: level, Disp: 24 * i}, r)
		return r
	}
	var dst [5]reg.GPVirtual
	level := Load(Param("dst"), GP64())
	for i := range dst {
		dst[i] = field(level, i)
	}
	src, at, size, out := Load(Param("src"), GP64()), GP64(), GP64(), GP64()
	Load(Param("size"), size)
	XORQ(at, at)
	XORQ(out, out)
	param := func(name string) reg.VecVirtual {
		r := GP64()
		Load(Param(name), r.As32())
		return s.spread32(r)
	}
	row, next, after := param("row"), param("next"), param("after")
	// A queen's column is 31 less its leading zeros, or its exponent less 127.
	var table reg.Register
	bias := GLOBL("columnBias"+s.name, RODATA|NOPTR)
	for i := range s.bytes / 4 {
		DATA(4*i, map[isa]I32{avx512: 31, avx2: -127}[s])
	}
	if s == avx2 {
		table = address(compress)
	}
	lookTwice := GP8()
	Load(Param("lookTwice"), lookTwice)
	TESTB(lookTwice, lookTwice)
	JZ(LabelRef("nodes1"))

	for _, look := range []int{2, 1} {
		Label(labelf("nodes%d", look))
		CMPQ(at, size)
		JGE(LabelRef("done"))
		var node [5]reg.VecVirtual
		for i := range node {
			node[i] = s.load(Mem{Base: field(src, i), Index: at, Scale: 4})
		}
		free, rest := s.unattacked(row, node[0], node[1], node[2]), GP64()
		MOVQ(at, rest)
		SUBQ(size, rest)
		inRange := s.spread32(rest)
		VPADDD(laneNumbers, inRange, inRange)
		VPSRAD(U8(31), inRange, inRange)
		s.and(inRange, free, free)
		VPSLLD(U8(5), node[3], node[3])
		VPADDD(bias, node[3], node[3])
		ADDQ(U8(s.bytes/4), at)

		keep := choice{s, K(), s.vec()}
		if s == avx512 {
			VPTESTMD(free, free, keep.mask)
		}

		Label(labelf("children%d", look))
		queen := keep.least
		VPSUBD(free, s.zero(), queen)
		s.and(free, queen, queen)
		s.xor(queen, free, free)
		cols, left, right := s.vec(), s.vec(), s.vec()
		s.or(node[0], queen, cols)
		s.or(node[1], queen, left)
		s.or(node[2], queen, right)
		VPSRLD(U8(1), left, left)
		VPADDD(right, right, right)
		trail := s.vec()
		if s == avx512 {
			VPLZCNTD(queen, trail)
			VPSUBD(trail, node[3], trail)
		} else {
			VCVTDQ2PS(queen, trail)
			VPADDD(trail, trail, trail) // drops the sign of column 31
			VPSRLD(U8(24), trail, trail)
			VPADDD(trail, node[3], trail)
		}
		keep.require(next, cols, s.load(left), right)
		if look == 2 {
			left2, right2 := s.vec(), s.vec()
			VPSRLD(U8(1), left, left2)
			VPADDD(right, right, right2)
			keep.require(after, cols, left2, right2)
		}
		keep.appendTo(dst[:], out, table, cols, left, right, trail, node[4])
		if s == avx512 {
			VPTESTMD(free, free, keep.mask)
			KORTESTW(keep.mask, keep.mask)
		} else {
			VPTEST(free, free)
		}
		JNZ(LabelRef(labelf("children%d", look)))
		JMP(LabelRef(labelf("nodes%d", look)))
	}
	Label("done")
	Store(out, ReturnIndex(0))
	finish()
}

// A choice is the lanes whose child is to be kept. It starts as those that had a
// free square.
type choice struct {
	isa
	mask  reg.OpmaskVirtual // for AVX-512
	least reg.VecVirtual    // for AVX2: not zero in the chosen lanes
}

// require keeps the lanes that have an allowed square which no mask attacks.
// It may spoil left.
func (c choice) require(allowed, cols, left, right reg.VecVirtual) {
	if c.isa == avx2 {
		VPMINUD(c.unattacked(allowed, cols, left, right), c.least, c.least)
		return
	}
	VPTERNLOGD(U8(0xff&^(ternA|ternB|ternC)), cols, right, left)
	VPTESTMD(allowed, left, c.mask, c.mask)
}

// appendTo stores the chosen lanes of each value in its field, and advances out.
func (c choice) appendTo(fields []reg.GPVirtual, out reg.GPVirtual, table reg.Register, values ...reg.VecVirtual) {
	chosen := GP64()
	if c.isa == avx512 {
		KMOVW(c.mask, chosen.As32())
	} else {
		VPCMPEQD(c.zero(), c.least, c.least)
		VMOVMSKPS(c.least, chosen.As32())
		XORL(U32(0xff), chosen.As32())
		VPMOVZXBD(Mem{Base: table, Index: chosen, Scale: 8}, c.least)
	}
	for i, v := range values {
		packed := c.vec()
		if c.isa == avx512 {
			VPCOMPRESSD_Z(v, c.mask, packed)
		} else {
			VPERMD(v, c.least, packed)
		}
		c.move(packed, Mem{Base: fields[i], Index: out, Scale: 4})
	}
	POPCNTQ(chosen, chosen)
	ADDQ(chosen, out)
}
