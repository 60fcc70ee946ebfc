// Package limit holds the limits on sizes, and the error for a size that is out of range.
package limit

import (
	"errors"
	"fmt"
)

const (
	// Board is the most rows of any board.
	Board = 100_000_000
	// Grid is the most rows of a board that is written square by square.
	Grid = 1000
	// Listing is the most rows that a listing fills, since their columns must fit a word.
	Listing = 64
	// Colors is the most rows for counting by colours, whose diagonals must fit a word
	// beside the number of a lane.
	Colors = 30
	// Halves is the most rows for counting by halves, whose diagonals must fit a word.
	// It is also the most for which the total fits a uint64.
	Halves = 28
	// Marked is the most rows for which all the solutions of an answer are checked off. That
	// size has 14,772,512 of them, and each column fits four bits of a key.
	Marked = 16
	// Symmetric is the most rows for counting symmetric solutions, whose diagonals must fit a word.
	Symmetric = 32
)

// These bound the width of a board in a picture, in pixels.
const (
	MinWidth = 32
	MaxWidth = 8192
)

// ErrSize is what every error about a size wraps.
var ErrSize = errors.New("size out of range")

// Check returns an error unless 0 ≤ n ≤ most.
func Check(n, most int) error {
	if n < 0 || n > most {
		return fmt.Errorf("%w: n is %d, want 0 to %d", ErrSize, n, most)
	}
	return nil
}
