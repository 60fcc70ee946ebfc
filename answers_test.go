package nqueen_test

// numHalfTurn and numQuarterTurn are OEIS A032522 and A033148: the numbers of solutions that such a
// turn leaves unchanged, by n.
var (
	numHalfTurn    = []uint64{1, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620, 375664, 1250692, 3581240, 11675080}
	numQuarterTurn = []uint64{1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328}
)

// firstSolutions is the first solution in lexicographic order, by n. Up to n = 32 it is OEIS A141843
// less one; the others were computed by other programs.
var firstSolutions = map[int]string{
	30: "0 2 4 1 3 8 10 12 14 6 22 25 27 24 21 23 29 26 28 15 11 9 7 5 17 19 16 13 20 18",
	31: "0 2 4 1 3 8 10 12 14 5 17 22 25 27 30 24 26 29 6 16 28 13 9 7 19 11 15 18 21 23 20",
	32: "0 2 4 1 3 8 10 12 14 5 17 23 25 29 24 30 27 31 26 28 15 18 9 7 16 11 20 6 13 22 19 21",
	33: "0 2 4 1 3 8 10 12 14 5 7 24 26 32 30 22 27 25 28 31 29 15 17 11 9 16 6 13 20 18 23 21 19",
	34: "0 2 4 1 3 8 10 12 14 5 17 19 25 27 30 32 26 28 33 31 29 11 9 6 15 18 7 21 13 24 16 23 20 22",
	35: "0 2 4 1 3 8 10 12 14 5 7 18 23 25 30 28 31 34 32 27 29 16 6 33 9 17 15 13 11 19 24 22 20 26 21",
	37: "0 2 4 1 3 8 10 12 14 5 7 18 20 22 29 33 28 34 32 30 36 31 35 15 6 9 19 13 11 17 25 16 21 27 24 26 23",
}

// numNodes is OEIS A319283: the nodes of the search tree, its root included, by n.
var numNodes = []int{1, 2, 3, 6, 17, 54, 153, 552, 2057, 8394, 35539}
