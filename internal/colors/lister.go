package colors

import "github.com/go-nqueen/nqueen/internal/engine"

// A lister lists the words of a quarter's placements on a block of sets of columns.
// It places one row at a time with [engine.Grow], so level j holds the placements
// of the first j rows on every j columns that lie within a set of the block.
type lister struct {
	grow engine.GrowFunc
	halt *engine.Halt

	quarter *quarter
	block   []set
	subsets [maxLines + 1][]uint16 // by size: the subsets of the block's sets
	isKnown []bool                 // by set: whether it is among those

	words []uint64      // all levels, end to end
	spans []engine.Span // by set
}

// choose sets the quarter and the block.
func (l *lister) choose(q *quarter, block []set) {
	l.quarter, l.block = q, block
	if numSets := int(q.cols) + 1; numSets > len(l.spans) {
		l.spans = make([]engine.Span, numSets)
		l.isKnown = make([]bool, numSets)
	}
	clear(l.isKnown)
	for size := range l.subsets {
		l.subsets[size] = l.subsets[size][:0]
	}
	for _, s := range block {
		l.addSubsets(s)
	}
}

func (l *lister) addSubsets(s set) {
	l.isKnown[s] = true
	l.subsets[s.size()] = append(l.subsets[s.size()], uint16(s))
	for rest := s; rest != 0; rest &= rest - 1 {
		if smaller := s &^ (1 << rest.first()); !l.isKnown[smaller] {
			l.addSubsets(smaller)
		}
	}
}

// appendWords appends the placements on a set of rows, lane by lane. Each word
// has its lane, which is its set's place in the block, in its highest bits.
func (l *lister) appendWords(list []uint64, rows set) []uint64 {
	l.words = append(l.words[:0], 0)
	l.spans[0] = engine.Span{End: 1}
	var buffer [maxLines]int
	for i, row := range l.quarter.inOrder(buffer[:0], rows) {
		if l.halt.Now() {
			return reserve(list, 0)
		}
		l.addLevel(row, l.subsets[i+1])
	}
	for lane, cols := range l.block {
		words := l.words[l.spans[cols].Start:l.spans[cols].End]
		list = reserve(list, len(words))
		for _, w := range words {
			list = append(list, w|uint64(lane)<<laneShift)
		}
	}
	return list
}

// addLevel places a queen in one more row, to make the placements on each of sets.
func (l *lister) addLevel(row int, sets []uint16) {
	var line engine.Line
	for col := range l.quarter.cols.size() {
		line[col] = l.quarter.square(row, col).word()
	}
	// Room is made a set at a time, since most of the words that are tried don't fit.
	for i, s := range sets {
		tried := 0
		for rest := s; rest != 0; rest &= rest - 1 {
			from := l.spans[s^rest&-rest]
			tried += int(from.End - from.Start)
		}
		l.words = reserve(l.words, tried)
		l.words = l.words[:l.grow(l.words, l.spans, sets[i:i+1], &line, uint32(l.quarter.allowed[row]))]
	}
}
