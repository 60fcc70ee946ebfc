package tally

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
)

// Merge returns the total of a count, if every unit is in the records exactly once.
func Merge(records []Record) (uint64, error) {
	if len(records) == 0 {
		return 0, errors.New("no records to merge")
	}
	first, byIndex := records[0], map[int][]Record{}
	for i, r := range records {
		switch {
		case r.Scheme == "":
			return 0, fmt.Errorf("record %d of %d is empty", i+1, len(records))
		case r.N != first.N || r.Shard.Of != first.Shard.Of:
			return 0, fmt.Errorf("records disagree: one is for %s, another for %s", first.task(), r.task())
		case r.Scheme != first.Scheme || r.Units != first.Units:
			return 0, fmt.Errorf("records disagree: shard %v has %d units of scheme %q, shard %v has %d of %q",
				first.Shard, first.Units, first.Scheme, r.Shard, r.Units, r.Scheme)
		}
		byIndex[r.Shard.Index] = append(byIndex[r.Shard.Index], r)
	}

	var missing, unfinished, repeated, disagreeing []string
	var total, overflow uint64
	next := 0
	noteMissing := func(end int) {
		from, to := Shard{next, first.Shard.Of}, Shard{end - 1, first.Shard.Of}
		if from == to {
			missing = append(missing, from.String())
		} else if from.Index < to.Index {
			missing = append(missing, fmt.Sprintf("%v to %v", from, to))
		}
		next = end + 1
	}
	for _, index := range slices.Sorted(maps.Keys(byIndex)) {
		noteMissing(index)
		r, others := byIndex[index][0], byIndex[index][1:]
		switch {
		case slices.ContainsFunc(others, func(o Record) bool { return slices.Equal(o.Done, r.Done) && o.Sum != r.Sum }):
			disagreeing = append(disagreeing, r.Shard.String())
		case len(others) > 0:
			repeated = append(repeated, r.Shard.String())
		case r.left() > 0:
			unfinished = append(unfinished, fmt.Sprintf("%v (%d%% done)", r.Shard, int(100*r.share())))
		}
		var carry uint64
		total, carry = bits.Add64(total, r.Sum, 0)
		overflow |= carry
	}
	noteMissing(first.Shard.Of)

	var problems []string
	for i, shards := range [][]string{missing, unfinished, repeated, disagreeing} {
		if len(shards) > 0 {
			kind := []string{"missing", "unfinished", "given more than once", "in disagreement"}[i]
			problems = append(problems, "shards "+kind+": "+strings.Join(shards, ", "))
		}
	}
	if overflow != 0 {
		problems = append(problems, "the sums overflow")
	}
	if len(problems) > 0 {
		return 0, fmt.Errorf("no total for n = %d: %s", first.N, strings.Join(problems, "; "))
	}
	return total, nil
}
