package tally

import (
	"math/big"
	"math/bits"
	"strings"
)

// A Sum is a number of solutions. Its 128 bits hold any sum of the units of a
// record, since there are at most 2³⁰ of them and each has 64 bits.
type Sum struct{ High, Low uint64 }

// maxSumBits leaves room above any true sum, so that adding units to one that was
// read from a file can't overflow either.
const maxSumBits = 96

func (s Sum) plus(count uint64) Sum {
	low, carry := bits.Add64(s.Low, count, 0)
	return Sum{s.High + carry, low}
}

func (s Sum) big() *big.Int {
	high := new(big.Int).SetUint64(s.High)
	return high.Lsh(high, 64).Add(high, new(big.Int).SetUint64(s.Low))
}

func (s Sum) String() string { return s.big().String() }

// parseSum reads a sum in decimal.
func parseSum(text string) (s Sum, ok bool) {
	if text == "" || strings.Trim(text, "0123456789") != "" {
		return Sum{}, false
	}
	for _, digit := range []byte(text) {
		high, low := bits.Mul64(s.Low, 10)
		s = Sum{10*s.High + high, low}.plus(uint64(digit - '0'))
		if s.High>>(maxSumBits-64) != 0 {
			return Sum{}, false
		}
	}
	return s, true
}
