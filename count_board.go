package nqueen

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/colors"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/join"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// CountBoard is like [Counter.Count] for the solutions of a board, as [Board.Count]
// defines them. A checkpoint or a shard's record belongs to that board alone; to get
// a shard's record, give the counter a [Checkpoint].
//
// Unless c.Method says otherwise, a board whose search tree is small is searched, and
// any other is counted by the faster [Method]. The choice depends on the board alone.
func (c Counter) CountBoard(ctx context.Context, b *Board) (uint64, error) {
	if b == nil {
		return 0, fault.Prefix(errors.New("the board is nil"))
	}
	if b.isFree() {
		return c.Count(ctx, b.Size())
	}
	checkedSize := b.Size()
	if c.Method == 0 { // a search takes any size
		checkedSize = 0
	}
	if err := c.check(checkedSize); err != nil {
		return 0, err
	}
	b = b.Clone() // Progress may change it
	p, err := b.puzzle(ctx, MaxAll)
	if err != nil && !errors.Is(err, ErrNoSolution) {
		return 0, err
	}
	if p != nil && c.isPlain() {
		const quickSteps = 1 << 18 // about what setting up a plan takes
		if count, finished, err := p.Count(quickSteps); finished || err != nil {
			return count, err
		}
	}
	saved, err := c.load()
	if err != nil {
		return 0, err
	}
	hasNone := p == nil || p.IsDisproved()
	if hasNone && c.Checkpoint == nil {
		p = nil // with no record to keep, any plan will do
	}
	chosen := c.Method.planPuzzle(ctx, p, b.Size(), saved)
	if hasNone {
		chosen.newWorker = func() tally.Worker { return noSolutions{} }
	}
	if c.Checkpoint != nil {
		chosen.scheme += tally.BoardMark + fingerprint(&b.marks)
	}
	return sumOf(c.run(ctx, b.Size(), chosen.withAUnit(), saved))
}

// planPuzzle returns the plan for a puzzle, which is nil if it has no solution to
// look for. Saved is the checkpoint's record, or nil.
func (m Method) planPuzzle(ctx context.Context, p *puzzle.Puzzle, n int, saved *Record) plan {
	if p == nil {
		return plan{scheme: puzzle.Scheme}
	}
	scheme := schemes[m]
	if m == 0 && saved != nil {
		scheme, _, _ = strings.Cut(saved.tally.Scheme, tally.BoardMark)
	} else if m == 0 {
		scheme = fastestScheme(p, n)
	}
	switch {
	case scheme == join.Scheme && n <= limit.Halves:
		return halvesPlan(join.NewPuzzlePlan(p.Masks()))
	case scheme == colors.Scheme && n <= limit.Colors:
		return colorsPlan(colors.NewPuzzlePlan(ctx, p.Masks()))
	}
	search := p.Split()
	return plan{puzzle.Scheme, search.Units(), func() tally.Worker { return search }}
}

// fastestScheme chooses by the size of the search tree. The methods do some work for
// every way to share out the lines, however few solutions it has: halves about 2ⁿ of
// them, and colours about 4 to the power of the open rows. The factors are measured.
// Changing the choice would part the shards of a count.
func fastestScheme(p *puzzle.Puzzle, n int) string {
	if n > limit.Colors {
		return puzzle.Scheme
	}
	nodes, open := puzzle.Nodes(p.Masks()), p.OpenRows()
	switch {
	case nodes >= math.Ldexp(1, max(2*open-10, 20)):
		return colors.Scheme
	case nodes >= math.Ldexp(1, n+2) && n <= limit.Halves:
		return join.Scheme
	}
	return puzzle.Scheme
}

// fingerprint returns the 128-bit FNV-1a hash, in hex, of a board's queens and then its
// blocked squares, in reading order. A square is its row and its column, each in four
// bytes from the lowest, and then 'Q' or 'x'.
func fingerprint(b *board.Board) string {
	hash := fnv.New128a()
	var buffer []byte
	add := func(s board.Square, mark byte) {
		buffer = binary.LittleEndian.AppendUint32(buffer[:0], uint32(s.Row))
		buffer = binary.LittleEndian.AppendUint32(buffer, uint32(s.Col))
		buffer = append(buffer, mark)
		_, _ = hash.Write(buffer) // never fails
	}
	for s := range b.Queens.All() {
		add(s, 'Q')
	}
	for s := range b.Blocked() {
		add(s, 'x')
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
