package tally

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// ErrSchemes reports that records can't be merged because their schemes differ.
var ErrSchemes = errors.New("records are of different schemes")

// Merge returns the total of a count, if every unit is in the records exactly once.
func Merge(records []Record) (*big.Int, error) {
	if err := checkAgreement(records); err != nil {
		return nil, err
	}
	byIndex := map[int][]Record{}
	for _, r := range records {
		byIndex[r.Shard.Index] = append(byIndex[r.Shard.Index], r)
	}
	of := records[0].Shard.Of
	missing, unfinished, repeated, disagreeing := shardList{of: of}, shardList{of: of}, shardList{of: of}, shardList{of: of}
	total, next := new(big.Int), 0
	for _, index := range slices.Sorted(maps.Keys(byIndex)) {
		missing.addRange(next, index)
		next = index + 1
		r, others := byIndex[index][0], byIndex[index][1:]
		switch {
		case slices.ContainsFunc(others, func(o Record) bool { return slices.Equal(o.Done, r.Done) && o.Sum != r.Sum }):
			disagreeing.add(index, "")
		case len(others) > 0:
			repeated.add(index, "")
		case r.left() > 0:
			unfinished.add(index, fmt.Sprintf(" (%d%% done)", int(100*r.share())))
		}
		total.Add(total, r.Sum.big())
	}
	missing.addRange(next, of)

	var problems []string
	for i, shards := range []shardList{missing, unfinished, repeated, disagreeing} {
		if len(shards.runs) > 0 {
			kind := []string{"missing", "unfinished", "given more than once", "in disagreement"}[i]
			problems = append(problems, "shards "+kind+": "+shards.String())
		}
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("no total for n = %d: %s", records[0].N, strings.Join(problems, "; "))
	}
	return total, nil
}

// checkAgreement returns an error unless there are records, all of one count.
func checkAgreement(records []Record) error {
	if len(records) == 0 {
		return errors.New("no records to merge")
	}
	first, byScheme := records[0], map[string][]int{}
	for i, r := range records {
		switch {
		case r.Scheme == "":
			return fmt.Errorf("record %d of %d is empty", i+1, len(records))
		case r.N != first.N || r.Shard.Of != first.Shard.Of:
			return fmt.Errorf("records disagree: one is for %s, another for %s", first.task(), r.task())
		case !r.isOfBoard(&first):
			return fmt.Errorf("records disagree: shards %v and %v are of different boards", first.Shard, r.Shard)
		case r.Scheme == first.Scheme && r.Units != first.Units:
			return fmt.Errorf("records disagree: shard %v has %d units, shard %v has %d", first.Shard, first.Units, r.Shard, r.Units)
		}
		byScheme[r.Scheme] = append(byScheme[r.Scheme], r.Shard.Index)
	}
	if len(byScheme) == 1 {
		return nil
	}
	var schemes []string
	for _, scheme := range slices.Sorted(maps.Keys(byScheme)) {
		shards := shardList{of: first.Shard.Of}
		for _, index := range slices.Compact(slices.Sorted(slices.Values(byScheme[scheme]))) {
			shards.add(index, "")
		}
		schemes = append(schemes, fmt.Sprintf("%q for %v", scheme, shards))
	}
	return fmt.Errorf("%w: %s", ErrSchemes, strings.Join(schemes, " and "))
}

// A shardList names shards briefly, however many there are. They are added in order.
type shardList struct {
	of   int
	runs []shardRun
}

// A shardRun is the shards from start up to but excluding end.
type shardRun struct {
	start, end int
	note       string // said of a shard that stands alone
}

func (l *shardList) add(index int, note string) {
	if last := len(l.runs) - 1; last >= 0 && l.runs[last].end == index {
		l.runs[last].end++
		return
	}
	l.runs = append(l.runs, shardRun{index, index + 1, note})
}

func (l *shardList) addRange(start, end int) {
	if start < end {
		l.runs = append(l.runs, shardRun{start: start, end: end})
	}
}

func (l shardList) String() string {
	const maxRuns = 20
	var names []string
	numOthers := 0
	for i, run := range l.runs {
		first, last := Shard{run.start, l.of}, Shard{run.end - 1, l.of}
		switch {
		case i >= maxRuns:
			numOthers += run.end - run.start
		case first == last:
			names = append(names, first.String()+run.note)
		default:
			names = append(names, fmt.Sprintf("%v to %v", first, last))
		}
	}
	if numOthers > 0 {
		names = append(names, fmt.Sprintf("and %d more", numOthers))
	}
	return strings.Join(names, ", ")
}
