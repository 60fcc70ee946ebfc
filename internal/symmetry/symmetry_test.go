package symmetry

import "testing"

func TestSymmetric(t *testing.T) {
	for order, counts := range map[int][]uint64{
		2: {1, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184},                    // OEIS A032522
		4: {1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896}, // OEIS A033148
	} {
		for n, want := range counts {
			if got := Symmetric(t.Context(), n, order); got != want {
				t.Errorf("n = %d, order %d: got %d, want %d", n, order, got, want)
			}
		}
	}
}
