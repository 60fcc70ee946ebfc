//go:build !purego

package colors

import "github.com/go-nqueen/nqueen/internal/engine"

//go:generate go run -C ../asmgen . colors

func vectorKernels() []*kernel {
	if !engine.HasAVX2() {
		return nil
	}
	return []*kernel{{"avx2", engine.GrowAVX2, engine.SiftAVX2, transposeAVX2, uncoverAVX2, matchAVX2, findAVX2, dotAVX2}}
}

//go:noescape
func transposeAVX2(having *diagonals, words *[layerSize]uint64, bytes int)

//go:noescape
func uncoverAVX2(free *layer, having *diagonals, present *[lanes]uint8, squares []square)

//go:noescape
func matchAVX2(table []tableRow, free *[maxLayers]layer, depth, numQueens int, queries []query)

//go:noescape
func findAVX2(hits []hit, free *[maxLayers]layer, numLayers int, queries []query) int

//go:noescape
func dotAVX2(sums *[lanes]uint64, light, dark []tableRow) (saturated bool)
