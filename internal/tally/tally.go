// Package tally runs a count that is made of numbered units, and keeps the books.
//
// Exactness rests on one invariant: a Record's sum is the sum of exactly the
// units that it lists as done. A unit and its count enter a record together,
// and only if the unit isn't there yet; records are saved whole.
// Nothing is ever added to a saved sum, so no crash, restart or second process
// can count a unit twice or lose one.
package tally

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strings"
)

// MaxShards is the most parts that a count can be cut into.
const MaxShards = 1 << 30

// A Shard is part Index of Of.
type Shard struct{ Index, Of int }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// Check returns an error unless s is one of its parts.
func (s Shard) Check() error {
	if s.Index < 0 || s.Index >= s.Of || s.Of > MaxShards {
		return fmt.Errorf("shard is %v, want i/k with 0 ≤ i < k ≤ %d", s, MaxShards)
	}
	return nil
}

// A Span is the units from its first element up to but excluding its second.
type Span [2]int

func (s Span) isEmpty() bool { return s[0] == s[1] }

// A Record is the state of one shard of a count. The zero value is no record.
// Copies share Done and Sum, so those are replaced and never changed.
type Record struct {
	N      int
	Scheme string // what the units' numbers mean
	Units  int    // in the whole count
	Shard  Shard
	Done   []Span // in order, and neither empty nor touching
	Sum    *big.Int
}

// BoardMark stands in the scheme of a puzzle's record, before its board's fingerprint.
const BoardMark = "/"

// BareScheme returns the scheme without a board's fingerprint.
func (r *Record) BareScheme() string {
	scheme, _, _ := strings.Cut(r.Scheme, BoardMark)
	return scheme
}

// IsOfPuzzle reports whether the record's board has marks.
func (r *Record) IsOfPuzzle() bool { return r.Scheme != r.BareScheme() }

// isOfBoard reports whether two records are of the same puzzle, or both of none.
func (r *Record) isOfBoard(other *Record) bool {
	return r.Scheme[len(r.BareScheme()):] == other.Scheme[len(other.BareScheme()):]
}

var errEmpty = errors.New("the record is empty")

// New returns the record of a count that has not begun.
func New(n int, scheme string, units int, shard Shard) Record {
	return Record{N: n, Scheme: scheme, Units: units, Shard: shard, Sum: new(big.Int)}
}

// span returns the units of the record's shard.
func (r *Record) span() Span {
	at := func(i int) int { return int(int64(i) * int64(r.Units) / int64(max(r.Shard.Of, 1))) }
	return Span{at(r.Shard.Index), at(r.Shard.Index + 1)}
}

// Left returns the number of the shard's units that are not done.
func (r *Record) Left() int {
	left := r.span()[1] - r.span()[0]
	for _, s := range r.Done {
		left -= s[1] - s[0]
	}
	return left
}

// Share returns the part of the shard that is done.
func (r *Record) Share() float64 {
	if r.Left() == 0 {
		return 1
	}
	return 1 - float64(r.Left())/float64(r.span()[1]-r.span()[0])
}

// CheckSameCount returns an error unless a saved record is of the same count as r.
func (r *Record) CheckSameCount(saved *Record) error {
	switch {
	case saved.Scheme == "":
		return errEmpty
	case saved.N != r.N || saved.Shard != r.Shard:
		return fmt.Errorf("the checkpoint is for %s, not for %s", saved.task(), r.task())
	case !r.isOfBoard(saved):
		return errors.New("the checkpoint is for another board of the same size")
	case saved.Scheme != r.Scheme:
		return fmt.Errorf("the checkpoint is of scheme %q, but this count's method has %q", saved.Scheme, r.Scheme)
	case saved.Units != r.Units:
		return fmt.Errorf("the checkpoint has %d units, but this count has %d", saved.Units, r.Units)
	}
	return nil
}

// Equal reports whether two records say the same.
func (r *Record) Equal(other *Record) bool {
	if r.Scheme == "" || other.Scheme == "" {
		return r.Scheme == other.Scheme
	}
	return r.CheckSameCount(other) == nil && slices.Equal(r.Done, other.Done) && r.Sum.Cmp(other.Sum) == 0
}

func (r *Record) String() string {
	if r.Scheme == "" {
		return "empty record"
	}
	return fmt.Sprintf("%s, %d%% done", r.task(), int(100*r.Share()))
}

func (r *Record) task() string {
	if r.Shard.Of == 1 {
		return fmt.Sprintf("n = %d", r.N)
	}
	return fmt.Sprintf("n = %d, shard %v", r.N, r.Shard)
}

// after returns the index of the first span that ends after unit.
func (r *Record) after(unit int) int {
	return sort.Search(len(r.Done), func(i int) bool { return r.Done[i][1] > unit })
}

// nextToDo returns the first unit from the given one on that is not done.
func (r *Record) nextToDo(unit int) int {
	if i := r.after(unit); i < len(r.Done) && r.Done[i][0] <= unit {
		return r.Done[i][1]
	}
	return unit
}

// add records a unit's count, unless the unit is done already.
func (r *Record) add(unit int, count uint64) {
	if r.nextToDo(unit) != unit {
		return
	}
	sum := new(big.Int).SetUint64(count)
	r.Sum = sum.Add(sum, r.Sum)
	joined, from := Span{unit, unit + 1}, r.after(unit)
	to := from
	if to < len(r.Done) && r.Done[to][0] == unit+1 {
		joined[1], to = r.Done[to][1], to+1
	}
	if from > 0 && r.Done[from-1][1] == unit {
		joined[0], from = r.Done[from-1][0], from-1
	}
	r.Done = slices.Concat(r.Done[:from], []Span{joined}, r.Done[to:])
}
