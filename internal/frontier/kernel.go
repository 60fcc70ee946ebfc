package frontier

import (
	"math/bits"
	"slices"
)

// A kernel is the inner loops for one kind of processor. They do what expand
// and sortKeys do, except that they may write children in any order, and may read
// and write a vector past the end of their input and output.
type kernel struct {
	name   string
	expand func(dst, src *level, size int, row, next, after uint32, lookTwice bool) int
	sort   func(dst, keys []uint64)
}

// kernels lists the kernels that this processor can run, best first.
var kernels = append(vectorKernels(), kernel{"go", expand, sortKeys})

// expand writes to dst the children of the first size nodes of src, and returns
// their number. The masks are the allowed columns of the row to be filled
// and of the two below it. A child is kept if it has a free square in the next
// row and, if lookTwice, in the one after.
func expand(dst, src *level, size int, row, next, after uint32, lookTwice bool) int {
	out := 0
	for i := range size {
		cols, left, right := src.cols[i], src.left[i], src.right[i]
		for free := row &^ (cols | left | right); free != 0; free &= free - 1 {
			queen := free & -free
			c, l, r := cols|queen, (left|queen)>>1, (right|queen)<<1
			dst.cols[out], dst.left[out], dst.right[out] = c, l, r
			dst.trail[out], dst.older[out] = src.trail[i]<<colBits|uint32(bits.TrailingZeros32(queen)), src.older[i]
			room := next &^ (c | l | r)
			if lookTwice {
				room = min(room, after&^(c|l>>1|r<<1))
			}
			out += int((uint64(room) + 1<<32 - 1) >> 32) // 1 unless room is 0, without a branch
		}
	}
	return out
}

// sortKeys copies keys, which are distinct and below 1<<63, to dst in order.
func sortKeys(dst, keys []uint64) {
	copy(dst, keys)
	slices.Sort(dst)
}
