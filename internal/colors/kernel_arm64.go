//go:build !purego

package colors

import "github.com/go-nqueen/nqueen/internal/engine"

// Every arm64 processor has NEON.
func vectorKernels() []*kernel {
	return []*kernel{{"neon", engine.Grow, engine.Sift, transposeNEON, uncoverNEON, matchNEON, findNEON, dotNEON}}
}

//go:noescape
func transposeNEON(having *diagonals, words *[layerSize]uint64, bytes int)

//go:noescape
func uncoverNEON(free *layer, having *diagonals, present *[lanes]uint8, squares []square)

//go:noescape
func matchNEON(table []tableRow, free *[maxLayers]layer, depth, numQueens int, queries []query)

//go:noescape
func findNEON(hits []hit, free *[maxLayers]layer, numLayers int, queries []query) int

//go:noescape
func dotNEON(sums *[lanes]uint64, light, dark []tableRow) (saturated bool)
