package join

import (
	"math/bits"

	"github.com/go-nqueen/nqueen/internal/engine"
)

// A kernel is the set of inner loops for one kind of processor. Each does what
// its namesake in this file or in package engine does. Lists given to them need slack.
type kernel struct {
	name      string
	grow      engine.GrowFunc
	sift      engine.SiftFunc
	transpose func(having *[64]vector, patterns *[leafSize]uint64)
	tabulate  func(l *leaf, live uint64)
	match     func(l *leaf, queries []uint64, live uint64) uint64
	// packs says that match takes any live bits, and packs them to need fewer
	// chunks. Otherwise they must be the low bits of the word.
	packs bool
}

// kernels lists the kernels that this processor can run, best first.
func kernels() []*kernel {
	return append(vectorKernels(), &kernel{
		name: "go", grow: engine.Grow, sift: engine.Sift, transpose: transpose, tabulate: tabulate, match: match,
	})
}

// transpose sets having[b] to the patterns that have bit b. Each of the eight
// lanes is a 64×64 matrix of bits, transposed by swapping ever smaller blocks.
func transpose(having *[64]vector, patterns *[leafSize]uint64) {
	for i := range having {
		having[i] = vector(patterns[i*len(vector{}):])
	}
	mask := uint64(1)<<32 - 1
	for size := uint(32); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := uint(0); i < 64; i = (i + size + 1) &^ size {
			a, b := &having[i], &having[(i+size)%64]
			for lane := range a {
				swap := (a[lane]>>(size%64) ^ b[lane]) & mask
				a[lane] ^= swap << (size % 64)
				b[lane] ^= swap
			}
		}
	}
}

// chunks returns the number of tables that live bits need.
func chunks(live uint64) int {
	return max((bits.OnesCount64(live)+chunkBits-1)/chunkBits, minChunks)
}

// tabulate fills l.tables from l.having and l.all.
func tabulate(l *leaf, live uint64) {
	for chunk := range chunks(live) {
		table := &l.tables[chunk]
		table[0] = l.all
		for size := 1; size < len(table); size *= 2 {
			h := l.none
			if live != 0 {
				h = l.having[bits.TrailingZeros64(live)]
				live &= live - 1
			}
			for i := range size {
				from, to := &table[i], &table[size+i]
				to[0], to[1], to[2], to[3] = from[0]&^h[0], from[1]&^h[1], from[2]&^h[2], from[3]&^h[3]
				to[4], to[5], to[6], to[7] = from[4]&^h[4], from[5]&^h[5], from[6]&^h[6], from[7]&^h[7]
			}
		}
	}
}

// match returns the number of pairs of a query and a pattern that share no live bit.
func match(l *leaf, queries []uint64, live uint64) uint64 {
	const size = 1 << chunkBits
	more, sum := l.tables[minChunks:chunks(live)], 0
	for _, q := range queries {
		a, b, c := &l.tables[0][q%size], &l.tables[1][q>>6%size], &l.tables[2][q>>12%size]
		d, e := &l.tables[3][q>>18%size], &l.tables[4][q>>24%size]
		v0, v1 := a[0]&b[0]&c[0]&d[0]&e[0], a[1]&b[1]&c[1]&d[1]&e[1]
		v2, v3 := a[2]&b[2]&c[2]&d[2]&e[2], a[3]&b[3]&c[3]&d[3]&e[3]
		v4, v5 := a[4]&b[4]&c[4]&d[4]&e[4], a[5]&b[5]&c[5]&d[5]&e[5]
		v6, v7 := a[6]&b[6]&c[6]&d[6]&e[6], a[7]&b[7]&c[7]&d[7]&e[7]
		q >>= minChunks * chunkBits
		for i := range more {
			t := &more[i][q%size]
			v0, v1, v2, v3 = v0&t[0], v1&t[1], v2&t[2], v3&t[3]
			v4, v5, v6, v7 = v4&t[4], v5&t[5], v6&t[6], v7&t[7]
			q >>= chunkBits
		}
		sum += bits.OnesCount64(v0) + bits.OnesCount64(v1) + bits.OnesCount64(v2) + bits.OnesCount64(v3) +
			bits.OnesCount64(v4) + bits.OnesCount64(v5) + bits.OnesCount64(v6) + bits.OnesCount64(v7)
	}
	return uint64(sum)
}
