package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of the types of internal/colors.
const (
	lanes          = 32 // and the bytes of a vector
	vectorShift    = 5
	maxLast        = 4
	layerDepth     = 8
	maxLayers      = 4
	layerBytes     = 256 * lanes
	queryBytes     = 6
	hitBytes       = 40
	queryLookAhead = 8
	tableRowShift  = 6 // a row of a table has 1<<6 bytes
)

// colors emits the kernels of internal/colors.
func colors() {
	transposeLanes()
	uncover()
	matchLanes(nibbleTable())
	find()
	dot()
}

// transposeLanes makes two passes. The first takes the 32 words of one height
// and sorts their bytes into a vector for each byte of a word. The second takes
// the eight heights of one byte and turns them into its eight bits.
func transposeLanes() {
	TEXT("transposeAVX2", NOSPLIT, "func(having, words *byte, bytes int)")
	having, words := Load(Param("having"), GP64()), Load(Param("words"), GP64())
	to, left := address(Mem{Base: having}), GP64()
	MOVQ(U32(layerDepth), left)
	Label("height")
	var vs [8]reg.VecVirtual
	for i := range vs { // lanes 0 to 15 go in the low halves
		vs[i] = YMM()
		VBROADCASTI128(Mem{Base: words, Disp: 16 * i}, vs[i])
		VINSERTI128(U8(1), Mem{Base: words, Disp: 16*i + 128}, vs[i], vs[i])
	}
	for range 4 { // each round moves one bit of the lane's number into the byte's place
		var next [8]reg.VecVirtual
		for i := range 4 {
			next[2*i], next[2*i+1] = YMM(), YMM()
			VPUNPCKLBW(vs[i+4], vs[i], next[2*i])
			VPUNPCKHBW(vs[i+4], vs[i], next[2*i+1])
		}
		vs = next
	}
	for i, v := range vs {
		VMOVDQU(v, Mem{Base: to, Disp: i * layerDepth * lanes})
	}
	ADDQ(U32(8*lanes), words)
	ADDQ(U8(lanes), to)
	DECQ(left)
	JNZ(LabelRef("height"))

	masks := [3]reg.VecVirtual{avx2.constant(0x0f0f0f0f0f0f0f0f), avx2.constant(0x3333333333333333), avx2.constant(0x5555555555555555)}
	Load(Param("bytes"), left)
	Label("byte")
	for i := range vs {
		vs[i] = avx2.load(Mem{Base: having, Disp: i * lanes})
	}
	transposeBlock(avx2, &vs, masks, 1)
	for i, v := range vs {
		VMOVDQU(v, Mem{Base: having, Disp: i * lanes})
	}
	ADDQ(U32(layerDepth*lanes), having)
	DECQ(left)
	JG(LabelRef("byte"))
	finish()
}

func uncover() {
	TEXT("uncoverAVX2", NOSPLIT, "func(free, having, present *byte, squares []uint16)")
	free, having := Load(Param("free"), GP64()), Load(Param("having"), GP64())
	present := avx2.load(Mem{Base: Load(Param("present"), GP64())})
	squares, left := slice("squares")
	Label("square")
	rising, falling := GP64(), GP64()
	MOVBQZX(Mem{Base: squares}, rising)
	MOVBQZX(Mem{Base: squares, Disp: 1}, falling)
	SHLQ(U8(vectorShift), rising)
	SHLQ(U8(vectorShift), falling)
	v := avx2.load(Mem{Base: having, Index: rising, Scale: 1})
	VPOR(Mem{Base: having, Index: falling, Scale: 1}, v, v)
	VPANDN(present, v, v)
	VMOVDQU(v, Mem{Base: free})
	ADDQ(U8(lanes), free)
	ADDQ(U8(2), squares)
	DECQ(left)
	JNZ(LabelRef("square"))
	finish()
}

// A queryList walks a parameter named queries.
type queryList struct{ next, end reg.Register }

func newQueryList() queryList {
	next, end := slice("queries")
	IMUL3Q(U8(queryBytes), end, end)
	ADDQ(next, end)
	return queryList{next, end}
}

// decode returns the next query's row, and the offsets of its first squares in a layer.
func (l queryList) decode(numQueens int) (row reg.GPVirtual, squares []reg.GPVirtual) {
	row = GP64()
	MOVQ(Mem{Base: l.next}, row)
	for i := range numQueens {
		offset := GP64()
		RORXQ(U8(16+8*i-vectorShift), row, offset)
		ANDL(U32(0xff<<vectorShift), offset.As32())
		squares = append(squares, offset)
	}
	MOVWLZX(row.As16(), row.As32())
	return row, squares
}

// repeat goes back to a label while there are queries left.
func (l queryList) repeat(label string) {
	ADDQ(U8(queryBytes), l.next)
	CMPQ(l.next, l.end)
	JB(LabelRef(label))
}

// fitting returns the patterns of a layer that leave all of squares free.
func fitting(free reg.Register, layer int, squares []reg.GPVirtual) reg.VecVirtual {
	at := func(offset reg.GPVirtual) Mem {
		return Mem{Base: free, Index: offset, Scale: 1, Disp: layer * layerBytes}
	}
	v := avx2.load(at(squares[0]))
	for _, s := range squares[1:] {
		VPAND(at(s), v, v)
	}
	return v
}

// cases emits a body for each multiple of step from least to most, and runs the
// first one that value doesn't exceed. A body gets a label of its own.
func cases(name string, value reg.Register, least, most, step int, body func(label string, bound int)) {
	for bound := least; bound < most; bound += step {
		over := labelf(name+"Over%d", bound)
		CMPQ(value, U8(bound))
		JG(LabelRef(over))
		body(labelf(name+"%d", bound), bound)
		Label(over)
	}
	body(labelf(name+"%d", most), most)
}

// matchLanes has a loop for each number of queens, and of nibbles that the deepest
// lane fills. Bits are counted by looking up nibbles, so a last layer that is at
// most half full costs half as much.
func matchLanes(nibbles Mem) {
	TEXT("matchAVX2", NOSPLIT, "func(table []uint64, free *byte, depth, numQueens int, queries []uint64)")
	table, free := Load(Param("table").Base(), GP64()), Load(Param("free"), GP64())
	depth, numQueens, queries := Load(Param("depth"), GP64()), Load(Param("numQueens"), GP64()), newQueryList()
	counts, lowFour, lowByte := YMM(), avx2.constant(0x0f0f0f0f0f0f0f0f), avx2.constant(0x00ff00ff00ff00ff)
	VBROADCASTI128(nibbles, counts)

	loop := func(label string, depth, numQueens int) {
		Label(label)
		ahead := GP64()
		MOVWLZX(Mem{Base: queries.next, Disp: queryLookAhead * queryBytes}, ahead.As32())
		SHLQ(U8(tableRowShift), ahead)
		PREFETCHT0(Mem{Base: table, Index: ahead, Scale: 1})
		row, squares := queries.decode(numQueens)
		SHLQ(U8(tableRowShift), row)

		var sum reg.VecVirtual
		add := func(nibble reg.VecVirtual) {
			VPSHUFB(nibble, counts, nibble)
			if sum == nil {
				sum = nibble
			} else {
				VPADDB(nibble, sum, sum)
			}
		}
		for bottom := 0; bottom < depth; bottom += layerDepth {
			v := fitting(free, bottom/layerDepth, squares)
			if depth-bottom >= layerDepth {
				high := YMM()
				VPSRLW(U8(4), v, high)
				VPAND(lowFour, high, high)
				VPAND(lowFour, v, v)
				add(high)
			}
			add(v)
		}
		evens, odds := YMM(), YMM()
		VPAND(lowByte, sum, evens)
		VPSRLW(U8(8), sum, odds)
		for i, v := range []reg.VecVirtual{evens, odds} {
			cells := Mem{Base: table, Index: row, Scale: 1, Disp: i * lanes}
			VPADDUSW(cells, v, v)
			VMOVDQU(v, cells)
		}
		queries.repeat(label)
		finish()
	}
	cases("queens", numQueens, maxLast-1, maxLast, 1, func(label string, numQueens int) {
		cases(label+"Depth", depth, 4, maxLayers*layerDepth, 4, func(label string, depth int) { loop(label, depth, numQueens) })
	})
}

// find writes every hit, and moves past only those that aren't empty.
func find() {
	TEXT("findAVX2", NOSPLIT, "func(hits []uint64, free *byte, numLayers int, queries []uint64) int")
	hits, free := Load(Param("hits").Base(), GP64()), Load(Param("free"), GP64())
	numLayers, queries := Load(Param("numLayers"), GP64()), newQueryList()
	none, numHits := avx2.zero(), GP64()
	XORQ(numHits, numHits)
	cases("layers", numLayers, 1, maxLayers, 1, func(label string, numLayers int) {
		Label(label)
		rowAndLayer, squares := queries.decode(maxLast)
		for layer := range numLayers {
			v, at, elements := fitting(free, layer, squares), GP64(), GP32()
			if layer > 0 {
				ADDL(U32(1<<16), rowAndLayer.As32())
			}
			LEAQ(Mem{Base: numHits, Index: numHits, Scale: hitBytes/8 - 1}, at)
			hit := Mem{Base: hits, Index: at, Scale: 8}
			VMOVDQU(v, hit)
			VPCMPEQQ(none, v, v)
			VMOVMSKPD(v, elements)
			XORL(U8(0xf), elements)
			MOVL(rowAndLayer.As32(), hit.Offset(lanes))
			MOVL(elements, hit.Offset(lanes+4))
			NEGL(elements) // carries unless it is zero
			ADCQ(U8(0), numHits)
		}
		queries.repeat(label)
		Store(numHits, ReturnIndex(0))
		finish()
	})
}

// dot makes whole products of 32 bits. It adds them two at a time as numbers of 64
// bits, and the upper ones also by themselves, which tells the two sums apart.
func dot() {
	TEXT("dotAVX2", NOSPLIT, "func(sums *byte, light, dark []uint64) (saturated bool)")
	light, left := slice("light")
	dark := Load(Param("dark").Base(), GP64())
	greatest := avx2.zero()
	var both, upper [4]reg.VecVirtual
	for i := range both {
		both[i], upper[i] = avx2.zero(), avx2.zero()
	}
	Label("row")
	for parity := range 2 {
		x, y := avx2.load(Mem{Base: light, Disp: parity * lanes}), avx2.load(Mem{Base: dark, Disp: parity * lanes})
		VPMAXUW(x, greatest, greatest)
		VPMAXUW(y, greatest, greatest)
		low := YMM()
		VPMULLW(x, y, low)
		VPMULHUW(x, y, y)
		for half, unpack := range []func(...Op){VPUNPCKLWD, VPUNPCKHWD} {
			i, products := 2*parity+half, YMM()
			unpack(y, low, products)
			VPADDQ(products, both[i], both[i])
			VPSRLQ(U8(32), products, products)
			VPADDQ(products, upper[i], upper[i])
		}
	}
	ADDQ(U8(2*lanes), light)
	ADDQ(U8(2*lanes), dark)
	DECQ(left)
	JNZ(LabelRef("row"))

	sums := Load(Param("sums"), GP64())
	for i := range both {
		parity, half, shifted := i/2, i%2, YMM()
		VPSLLQ(U8(32), upper[i], shifted)
		VPSUBQ(shifted, both[i], both[i])
		for j, v := range []reg.VecVirtual{both[i], upper[i]} {
			top := XMM()
			VEXTRACTI128(U8(1), v, top)
			for k, pair := range []reg.Register{v.AsX(), top} {
				lane := 16*k + 2*(4*half+j) + parity
				VMOVQ(pair, Mem{Base: sums, Disp: 8 * lane})
				VPEXTRQ(U8(1), pair, Mem{Base: sums, Disp: 8 * (lane + 4)})
			}
		}
	}
	full, saturated := avx2.constant(1<<64-1), GP8()
	VPCMPEQW(greatest, full, full)
	VPTEST(full, full)
	SETNE(saturated)
	Store(saturated, ReturnIndex(0))
	finish()
}
