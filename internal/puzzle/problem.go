package puzzle

import (
	"math/bits"
	"slices"
)

// The four directions of a line.
const (
	rows = iota
	columns
	falling
	rising
	directions
)

// A cell is a free square, as the numbers of its four lines.
type cell [directions]int32

func (c *cell) sharesLine(other *cell) bool {
	return c[rows] == other[rows] || c[columns] == other[columns] || c[falling] == other[falling] || c[rising] == other[rising]
}

// A problem is to choose so many cells that no two share a line. No more than that many
// rows have a cell, nor do more columns, so each of those needs a queen.
type problem struct {
	*numbering
	cells []cell
	open  int // the queens to place
	// isExact says that the same holds for the diagonals of each slope. There must be at most 64 queens then.
	isExact bool
}

// isSparse reports whether the rows have few cells each.
func (p *problem) isSparse() bool { return len(p.cells) < 10*p.open }

// numFilled returns the number of directions, from the first, whose lines all need a queen.
func (p *problem) numFilled() int {
	if p.isExact {
		return directions
	}
	return falling
}

// A numbering gives the lines consecutive numbers, by direction and then by offset.
type numbering struct {
	first   [directions + 1]int32 // by direction: the number of its first line
	offsets []int32               // by line: its row, its column, column − row or column + row
}

func offsetsOf(row, col int32) cell { return cell{row, col, col - row, col + row} }

// newProblem numbers the lines of the cells, which come with offsets in place of numbers.
func newProblem(cells []cell, open int) problem {
	num := &numbering{}
	for dir := range directions {
		num.addLines(cells, dir)
		num.first[dir+1] = int32(len(num.offsets))
	}
	return problem{numbering: num, cells: cells, open: open}
}

// addLines numbers the cells' lines of one direction.
func (num *numbering) addLines(cells []cell, dir int) {
	if len(cells) == 0 {
		return
	}
	least, most := cells[0][dir], cells[0][dir]
	for i := range cells {
		least, most = min(least, cells[i][dir]), max(most, cells[i][dir])
	}
	// A line's number is the count of used offsets below its own, taken a word at a time.
	used := make([]uint64, (most-least)/64+1)
	for i := range cells {
		k := uint32(cells[i][dir] - least)
		used[k/64] |= 1 << (k % 64)
	}
	before := make([]int32, len(used))
	for i, word := range used {
		before[i] = int32(len(num.offsets))
		for ; word != 0; word &= word - 1 {
			num.offsets = append(num.offsets, least+int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	for i := range cells {
		k := uint32(cells[i][dir] - least)
		cells[i][dir] = before[k/64] + int32(bits.OnesCount64(used[k/64]&(1<<(k%64)-1)))
	}
}

// problemOf returns the problem of a board that has a mask of free columns for each row from one on.
// There must be no more free columns than rows.
func problemOf(firstRow int, masks []uint64) problem {
	count := 0
	for _, mask := range masks {
		count += bits.OnesCount64(mask)
	}
	cells := make([]cell, 0, count)
	for row, mask := range masks {
		for ; mask != 0; mask &= mask - 1 {
			cells = append(cells, offsetsOf(int32(firstRow+row), int32(bits.TrailingZeros64(mask))))
		}
	}
	return newProblem(cells, len(masks))
}

// columnsOf sorts a solution's queens from the top one down, and returns their columns.
func (num *numbering) columnsOf(queens []cell) []int32 {
	slices.SortFunc(queens, func(a, b cell) int { return int(a[rows] - b[rows]) })
	cols := make([]int32, len(queens))
	for i, q := range queens {
		cols[i] = num.offsets[q[columns]]
	}
	return cols
}

// resized returns a slice of some length, which may hold old values.
func resized[T state | int | int32 | uint8 | uint64 | [directions]uint8](s []T, length int) []T {
	return slices.Grow(s[:0], length)[:length]
}
