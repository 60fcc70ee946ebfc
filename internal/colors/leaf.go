package colors

import (
	"math/bits"
	"slices"
)

const (
	lanes      = 32 // the bytes of a vector, and so the sets of columns in a block
	layerDepth = 8  // the bits of a byte, and so the patterns of one lane in one layer
	layerSize  = lanes * layerDepth
	maxLayers  = 4 // in one call of a kernel

	// laneShift is where a pattern's word holds its lane, above the 59 diagonals of n = 30.
	laneShift = 59
	// noDiagonal is a bit that no word has.
	noDiagonal = 64

	findBatch = 128  // the queries in one call of find
	maxLog    = 1024 // the pairs that wait to be counted in their cells
)

// A vector is a set of a layer's patterns. Pattern i is bit i/32 of byte i%32, and
// the bytes of each element count from its low end.
type vector [lanes / 8]uint64

// A diagonals holds, for each bit of a word, the patterns of a layer that have it.
type diagonals [noDiagonal + 1]vector

// A layer holds, for each square of a branch, the patterns that leave it free. The
// patterns that fit a query are then the AND of three or four vectors.
type layer [256]vector

// A hit is the patterns of a layer that fit a query, if there are any.
// The assembly relies on the order of the fields.
type hit struct {
	fitting  vector
	row      uint16 // the query's
	layer    uint16
	elements uint32 // bit i is set if fitting[i] isn't 0
}

// A leaf tests the queries of a branch against the patterns that have survived its
// queens. It has two ways to do so: in lanes where many pairs fit, and packed where
// few do.
//
// The vectors come first, and the size is past the allocator's classes for small
// objects, so they lie within cache lines.
type leaf struct {
	free   [maxLayers]layer
	having diagonals
	hits   [findBatch * maxLayers]hit
	kernel *kernel
	bytes  int // how many low bytes of a word hold diagonals

	stacks  []uint64       // patterns, by height and lane
	present [][lanes]uint8 // by layer: the places of stacks that hold a pattern

	packed    [lanes]uint8 // the places of a packed layer that hold a pattern
	firstRows []uint32     // by packed pattern: where its table begins
	log       []uint32     // cells to increment, as row·lanes + lane
}

func newLeaf(n int, k *kernel) *leaf {
	numDiagonals := 2*n - 1
	return &leaf{kernel: k, bytes: (numDiagonals + 7) / 8}
}

// load fills one of l.free from the first layerSize words of a list's capacity, of
// which those that are present count.
func (l *leaf) load(layer int, words []uint64, present *[lanes]uint8, squares []square) {
	l.kernel.transpose(&l.having, (*[layerSize]uint64)(words[:layerSize]), l.bytes)
	l.kernel.uncover(&l.free[layer], &l.having, present, squares)
}

// countInLanes adds to a table the pairs of a pattern and a query that fit. It
// stacks the patterns in their lanes, and cuts the stacks into layers of eight:
//
//	lane      0  1  2  3  …
//	layer 1   .  .  p  .
//	          ------------
//	          .  .  p  .
//	layer 0   p  .  p  .     a byte of a vector has one bit for each height
//	          p  p  p  .
//
// Most places stay empty, but counting the bits of each byte then gives all the
// cells of a query's row at once.
func (l *leaf) countInLanes(table []tableRow, patterns []uint64, t twigs) {
	tallest := l.stack(patterns)
	for bottom := 0; bottom < tallest; bottom += maxLayers * layerDepth {
		depth := min(tallest-bottom, maxLayers*layerDepth)
		for i := 0; i*layerDepth < depth; i++ {
			layer := bottom/layerDepth + i
			l.load(i, l.stacks[layer*layerSize:], &l.present[layer], t.squares)
			l.present[layer] = [lanes]uint8{}
		}
		l.kernel.match(table, &l.free, depth, t.numQueens, t.queries)
	}
}

// stack puts patterns, which are in order of their lanes, in l.stacks and
// l.present. It returns the height of the tallest lane.
func (l *leaf) stack(patterns []uint64) int {
	if numLayers := len(patterns)/layerDepth + 1; numLayers > len(l.present) {
		l.stacks = make([]uint64, 2*numLayers*layerSize)
		l.present = make([][lanes]uint8, 2*numLayers)
	}
	stacks, present := l.stacks, l.present
	var height, tallest, lastLane uint64
	for _, w := range patterns {
		lane := w >> laneShift
		if lane != lastLane {
			height = 0
		}
		lastLane = lane
		stacks[height*lanes+lane] = w
		present[height/layerDepth][lane] = uint8(uint(2)<<(height%layerDepth) - 1)
		height++
		tallest = max(tallest, height)
	}
	return int(tallest)
}

// countPacked is like countInLanes for several tables, but leaves no place of a
// layer empty. A vector then tests several times as many patterns, and each pair
// that fits has to be counted by itself. The tables are complete after a flush.
func (l *leaf) countPacked(tables []tableRow, survivors *lists, t twigs) {
	l.noteTables(survivors.bounds, len(tables))
	patterns := survivors.all()
	for start := 0; start < len(patterns); start += maxLayers * layerSize {
		numLayers := min((len(patterns)-start+layerSize-1)/layerSize, maxLayers)
		for i := range numLayers {
			words := patterns[start+i*layerSize:]
			l.load(i, words, l.firstPlaces(len(words)), t.squares)
		}
		for queries := range slices.Chunk(t.queries, findBatch) {
			numHits := l.kernel.find(l.hits[:], &l.free, numLayers, queries)
			l.logHits(l.hits[:numHits], patterns[start:], l.firstRows[start:])
			if len(l.log) >= maxLog {
				l.flush(tables)
			}
		}
	}
}

// noteTables sets l.firstRows for the lists of tables that have numRows in all.
func (l *leaf) noteTables(bounds []int, numRows int) {
	numTables, numPatterns := len(bounds)-1, bounds[len(bounds)-1]-bounds[0]
	l.firstRows = slices.Grow(l.firstRows[:0], numPatterns)[:numPatterns]
	for table := range numTables {
		firstRow := uint32(table * (numRows / numTables))
		firstRows := l.firstRows[bounds[table]-bounds[0] : bounds[table+1]-bounds[0]]
		for i := range firstRows {
			firstRows[i] = firstRow
		}
	}
}

// firstPlaces returns the set of a layer's first n patterns, or of all if n is more.
func (l *leaf) firstPlaces(n int) *[lanes]uint8 {
	n = min(n, layerSize)
	low, high := uint8(1<<(n/lanes)-1), uint8(2<<(n/lanes)-1)
	for lane := range l.packed {
		l.packed[lane] = low
	}
	for lane := range n % lanes {
		l.packed[lane] = high
	}
	return &l.packed
}

// logHits adds to l.log the cell of every pair in hits.
func (l *leaf) logHits(hits []hit, patterns []uint64, firstRows []uint32) {
	log := l.log
	for i := range hits {
		h := &hits[i]
		for elements := h.elements; elements != 0; elements &= elements - 1 {
			element := uint(bits.TrailingZeros32(elements)) % uint(len(vector{}))
			for fitting := h.fitting[element]; fitting != 0; fitting &= fitting - 1 {
				bit := uint(bits.TrailingZeros64(fitting))
				p := uint(h.layer)*layerSize + bit%8*lanes + 8*element + bit/8
				row := firstRows[p] + uint32(h.row)
				log = append(log, row*lanes+uint32(patterns[p]>>laneShift))
			}
		}
	}
	l.log = log
}

// flush increments the cells in l.log. They are scattered over megabytes, and a
// loop that does nothing else lets the processor wait for many of them at once.
func (l *leaf) flush(tables []tableRow) {
	for _, cell := range l.log {
		tables[cell/lanes].increment(uint(cell % lanes))
	}
	l.log = l.log[:0]
}
