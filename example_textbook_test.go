package nqueen_test

import (
	"fmt"

	"github.com/go-nqueen/nqueen"
)

// List tests a square against each queen above it: she attacks it if she is as
// far from it across as down, or not at all.
func ExampleList() {
	above := nqueen.Position{1, 3}
	row := len(above)
	for col := range 4 {
		verdict := "free"
		for other, otherCol := range above {
			if across := max(col-otherCol, otherCol-col); across == 0 || across == row-other {
				verdict = fmt.Sprint("attacked from row ", other)
			}
		}
		fmt.Printf("(%d,%d) is %s\n", row, col, verdict)
	}
	for pos := range (nqueen.List{}).All(4) {
		fmt.Println(pos)
	}
	// Output:
	// (2,0) is free
	// (2,1) is attacked from row 0
	// (2,2) is attacked from row 1
	// (2,3) is attacked from row 1
	// [1 3 0 2]
	// [2 0 3 1]
}

// Arrays needs no loop over the queens. Each queen takes one entry of each array,
// and a square is free if its three entries are.
func ExampleArrays() {
	const n, col = 4, 2
	qRow, qSE, qSW := nqueen.Step{Size: n, Position: nqueen.Position{1, 3}}.Arrays()
	for row := range n {
		fmt.Println("row", row, qRow[row], qSE[col-row+n-1], qSW[col+row])
	}
	for qPos := range (nqueen.Arrays{}).All(n) {
		fmt.Println(qPos)
	}
	// Output:
	// row 0 true true true
	// row 1 false true true
	// row 2 true true false
	// row 3 false false true
	// [1 3 0 2]
	// [2 0 3 1]
}

// Bitmask tests a whole row at once. Its attacks move one column with each row,
// which is one shift. Column 0 is the last bit.
func ExampleBitmask() {
	freeCols, rising, falling := 0b1111, 0, 0
	for _, col := range []int{1, 3, 0, 2} {
		fmt.Printf("free %04b, take %04b\n", freeCols&^(rising|falling), 1<<col)
		queen := 1 << col
		freeCols, rising, falling = freeCols&^queen, (rising|queen)>>1, (falling|queen)<<1
	}
	fmt.Println(nqueen.Bitmask{}.Count(8))
	// Output:
	// free 1111, take 0010
	// free 1000, take 1000
	// free 0001, take 0001
	// free 0100, take 0100
	// 92
}
