package puzzle

import (
	"cmp"
	"math/bits"
)

// A lineSet is some diagonals of one slope, whose offsets must differ by less than 128.
type lineSet [2]uint64

const maxLineSet = 128

// bitOf returns the bit of a lineSet for the diagonal with an offset.
func bitOf(offset int32) uint32 { return uint32(offset) % maxLineSet }

func (s lineSet) has(offset int32) bool { return s[bitOf(offset)/64]>>(bitOf(offset)%64)&1 != 0 }
func (s *lineSet) add(offset int32)     { s[bitOf(offset)/64] |= 1 << (bitOf(offset) % 64) }

func (s lineSet) or(t lineSet) lineSet      { return lineSet{s[0] | t[0], s[1] | t[1]} }
func (s lineSet) and(t lineSet) lineSet     { return lineSet{s[0] & t[0], s[1] & t[1]} }
func (s lineSet) without(t lineSet) lineSet { return lineSet{s[0] &^ t[0], s[1] &^ t[1]} }

func compareLineSets(s, t lineSet) int {
	if s[0] != t[0] {
		return cmp.Compare(s[0], t[0])
	}
	return cmp.Compare(s[1], t[1])
}

// A scale has a weight for each bit of a lineSet.
type scale [maxLineSet]int64

// scaleOf returns the scale of a slope, from weights by line.
func (n *node) scaleOf(dir int, weights []int64) *scale {
	s := new(scale)
	for _, line := range n.lines[dir] {
		s[bitOf(n.offsets[line])] = weights[line]
	}
	return s
}

func (s *scale) weigh(lines lineSet) (sum int64) {
	for i, word := range lines {
		for ; word != 0; word &= word - 1 {
			sum += s[(64*i+bits.TrailingZeros64(word))%maxLineSet]
		}
	}
	return sum
}
