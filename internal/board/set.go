package board

import (
	"iter"
	"maps"
	"slices"
)

// A Set is a set of squares. The zero value is empty.
//
// Squares mostly arrive in reading order, and then cost eight bytes each and no
// search. The others wait in a map until there are enough to be worth a sort.
type Set struct {
	sorted []uint64
	late   map[uint64]struct{} // all less than the last of sorted
}

func key(s Square) uint64 { return uint64(s.Row)<<32 | uint64(s.Col) }

// Len returns the number of squares.
func (t *Set) Len() int { return len(t.sorted) + len(t.late) }

// Has reports whether s is in the set.
func (t *Set) Has(s Square) bool {
	_, found := slices.BinarySearch(t.sorted, key(s))
	if !found && len(t.late) > 0 {
		_, found = t.late[key(s)]
	}
	return found
}

// Add adds s, unless it is there already.
func (t *Set) Add(s Square) {
	switch {
	case len(t.sorted) == 0 || key(s) > t.sorted[len(t.sorted)-1]:
		t.sorted = append(t.sorted, key(s))
	case !t.Has(s):
		if t.late == nil {
			t.late = map[uint64]struct{}{}
		}
		t.late[key(s)] = struct{}{}
		if len(t.late) > len(t.sorted)/16 {
			t.sorted, t.late = t.keys(), nil
		}
	}
}

// keys returns all keys in order, for reading only.
func (t *Set) keys() []uint64 {
	if len(t.late) == 0 {
		return t.sorted
	}
	all, rest := make([]uint64, 0, t.Len()), t.sorted
	for _, k := range slices.Sorted(maps.Keys(t.late)) {
		i, _ := slices.BinarySearch(rest, k)
		all, rest = append(append(all, rest[:i]...), k), rest[i:]
	}
	return append(all, rest...)
}

// All yields the squares in reading order.
func (t *Set) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for _, k := range t.keys() {
			if !yield(Square{int(k >> 32), int(uint32(k))}) {
				return
			}
		}
	}
}
