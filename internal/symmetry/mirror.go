package symmetry

// CountMirrored counts the solutions of a small board by backtracking. It tries the top
// queen in the left half only, and counts each solution for its mirror image too.
func CountMirrored(n int) (count uint64) {
	all := uint64(1)<<n - 1
	if n == 0 {
		return countBelow(all, 0, 0)
	}
	for col := range (n + 1) / 2 {
		images := uint64(2)
		if col == n-1-col { // the middle column is its own mirror image
			images = 1
		}
		queen := uint64(1) << col
		count += images * countBelow(all&^queen, queen>>1, queen<<1)
	}
	return count
}

// countBelow is the search of the root's solver_bitmask.go. It is a copy so that the lesson
// can be edited freely.
func countBelow(freeCols, rising, falling uint64) (count uint64) {
	if freeCols == 0 {
		return 1
	}
	for free := freeCols &^ (rising | falling); free != 0; free &= free - 1 {
		queen := free & -free
		count += countBelow(freeCols&^queen, (rising|queen)>>1, (falling|queen)<<1)
	}
	return count
}
