package tally

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAddCountsEachUnitOnce(t *testing.T) {
	const units = 60
	r := rand.New(rand.NewPCG(1, 1))
	record, want := New(8, "test", units, Shard{0, 1}), uint64(0)
	for record.left() > 0 {
		unit := r.IntN(units)
		record.add(unit, 1<<unit)
		want |= 1 << unit
		data, _ := record.Encode()
		if back, err := Decode(data); err != nil || back.Sum != want || !slices.Equal(back.Done, record.Done) {
			t.Fatalf("%s: %v; want sum %d", data, err, want)
		}
	}
	if !slices.Equal(record.Done, []Span{{0, units}}) {
		t.Errorf("done is %v", record.Done)
	}
}

// These have a right checksum, as from a faulty writer or a faulty machine.
func TestImpossibleRecords(t *testing.T) {
	for _, done := range [][]Span{{{0, 6}}, {{-1, 2}}, {{3, 3}}, {{0, 2}, {1, 3}}, {{3, 4}, {0, 1}}} {
		data, _ := (&Record{8, "test", 10, Shard{0, 2}, done, 7}).Encode()
		if _, err := Decode(data); err == nil {
			t.Errorf("accepted %s", data)
		}
	}
	a, b := Record{8, "test", 10, Shard{0, 1}, []Span{{0, 10}}, 7}, Record{8, "test", 10, Shard{0, 1}, []Span{{0, 10}}, 8}
	if _, err := Merge([]Record{a, b}); err == nil || !strings.Contains(err.Error(), "in disagreement: 0/1") {
		t.Errorf("merging different sums: %v", err)
	}
	if b.Scheme = "other"; a.Resume(b) == nil {
		t.Error("resumed a record of another scheme")
	}
}

type slowWorker struct{}

func (slowWorker) Count(context.Context, int) (uint64, error) {
	time.Sleep(700 * time.Millisecond)
	return 1, nil
}

func TestSavesAtStartEveryTwoSecondsAndAtEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sums []uint64
		job := Job{
			Record: New(8, "test", 10, Shard{0, 1}), Workers: 1, NewWorker: func() Worker { return slowWorker{} },
			Save: func(r Record) error { sums = append(sums, r.Sum); return nil },
		}
		if total, err := job.Run(t.Context()); total != 10 || err != nil || !slices.Equal(sums, []uint64{0, 2, 5, 8, 10}) {
			t.Errorf("got %d, %v, after saving %v", total, err, sums)
		}
	})
}
