package count

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/colors"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/join"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// Record returns the finished record of the settings' shard of a board.
func (s Settings) Record(ctx context.Context, b *board.Board) (tally.Record, error) {
	t, err := newTask(ctx, b)
	var saved *tally.Record
	if err == nil && s.Load != nil {
		saved, err = s.Load()
	}
	if err == nil && saved == nil { // a count that has begun may go on
		err = checkFingerprint(b)
	}
	if err != nil {
		return tally.Record{}, err
	}
	p := t.plan(ctx.Err, t.frozenScheme(s.Scheme, saved))
	if t.hasNone() {
		p.newWorker = newIdler
	}
	if !b.IsFree() {
		p.scheme += tally.BoardMark + fingerprint(halt.On(ctx.Err), b)
	}
	return s.run(ctx, b.N, p, saved)
}

// frozenScheme returns the scheme of a record: the one that is asked for, or else that of the
// saved record, or else one that depends on the board alone. Any change to this choice would
// part the shards of a count that is under way.
//
// A puzzle is judged by the size of its search tree. The methods do some work for every way
// to share out the lines, however few solutions it has: halves about 2ⁿ of them, and colours
// about 4 to the power of the open rows.
func (t task) frozenScheme(asked string, saved *tally.Record) string {
	const colorsFrom = 18
	switch {
	case t.hasConflict, t.N > limit.Colors:
		return puzzle.Scheme
	case asked != "":
		return asked
	case saved != nil && t.takes(saved.BareScheme()):
		return saved.BareScheme()
	case t.puzzle == nil && t.N < colorsFrom:
		return join.Scheme
	case t.puzzle == nil:
		return colors.Scheme
	}
	switch nodes, openRows := puzzle.Nodes(t.puzzle.Masks()), t.N-t.Queens.Len(); {
	case nodes >= math.Ldexp(1, max(2*openRows-10, 20)):
		return colors.Scheme
	case nodes >= math.Ldexp(1, t.N+2) && t.takes(join.Scheme):
		return join.Scheme
	}
	return puzzle.Scheme
}

// takes reports whether a scheme can count the board.
func (t task) takes(scheme string) bool {
	switch scheme {
	case join.Scheme:
		return t.N <= limit.Halves
	case colors.Scheme:
		return t.N <= limit.Colors
	case puzzle.Scheme:
		return t.puzzle != nil
	}
	return false
}

// checkFingerprint returns an error if a board's blocked diagonals, which take next to no
// memory, have so many squares that its fingerprint would take over a second or so.
func checkFingerprint(b *board.Board) error {
	const mostSquares = 20_000_000
	var numSquares int64
	for dir, k := range b.BlockedDiagonals {
		top, bottom := b.Ends(dir, k)
		numSquares += int64(bottom.Row - top.Row + 1)
	}
	if numSquares > mostSquares {
		return fmt.Errorf("%w: the blocked diagonals have %d squares, and a record takes at most %d; count without a shard or a checkpoint", limit.ErrSize, numSquares, mostSquares)
	}
	return nil
}

// fingerprint returns the 128-bit FNV-1a hash, in hex, of a board's queens and then its
// blocked squares, in reading order. A square is its row and its column, each in four
// bytes from the lowest, and then 'Q' or 'x'. The result means nothing once watch is cancelled.
func fingerprint(watch *halt.Watch, b *board.Board) string {
	hash := fnv.New128a()
	var buffer []byte
	add := func(s board.Square, mark byte) {
		buffer = binary.LittleEndian.AppendUint32(buffer[:0], uint32(s.Row))
		buffer = binary.LittleEndian.AppendUint32(buffer, uint32(s.Col))
		buffer = append(buffer, mark)
		_, _ = hash.Write(buffer) // never fails
	}
	for s := range halt.Each(watch, b.Queens.All()) {
		add(s, 'Q')
	}
	for s := range b.BlockedUntil(watch) {
		add(s, 'x')
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
