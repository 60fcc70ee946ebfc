package nqueen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/go-nqueen/nqueen/internal/count"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/tally"
)

// A Record says how far a count, or one shard of it, has come. It is both the
// checkpoint of an unfinished count and the result of a finished one. It encodes
// as a line of JSON, with a checksum, that every later release will read.
type Record struct{ tally tally.Record }

// Size returns the n that is being counted.
func (r *Record) Size() int { return r.tally.N }

// Shard returns the part of the count that the record is of. A whole count is shard 0 of 1.
func (r *Record) Shard() Shard { return Shard(r.tally.Shard) }

// Done returns the share of its shard that is done, from 0 to 1. It is 1 only when all is.
func (r *Record) Done() float64 {
	if r.tally.Scheme == "" {
		return 0
	}
	return r.tally.Share()
}

// String describes the record, as in "n = 20, shard 3/16, 57% done".
func (r Record) String() string { return r.tally.String() }

// Equal reports whether two records are of the same count and shard, and have the same work done with the same sum.
func (r Record) Equal(other Record) bool { return r.tally.Equal(&other.tally) }

// MarshalJSON implements [encoding/json.Marshaler].
func (r Record) MarshalJSON() ([]byte, error) {
	data, err := r.tally.Encode()
	return data, fault.Public(err)
}

// UnmarshalJSON implements [encoding/json.Unmarshaler]. It refuses a record that
// is damaged or from a newer format, and then leaves r as it was, as it does for null.
func (r *Record) UnmarshalJSON(data []byte) error {
	if isNull(data) {
		return nil
	}
	decoded, err := tally.Decode(data)
	if err == nil {
		r.tally = decoded
	}
	return fault.Public(err)
}

// Merge returns the total of a count from the records of its shards, in any order. They
// may cut the count in different ways: 0/2, 2/4 and 3/4 make a total. Unless they have each
// part of the work exactly once, the error names the shards that are missing, unfinished, repeated or
// in disagreement. It matches [ErrIncomplete] if some are missing or unfinished, and none
// disagree. An odd total is refused too, for a free board of n ≥ 2.
//
// A total that outgrows a uint64, as those from n = 29 do, is an error that matches
// [ErrSize]; use [MergeBig].
func Merge(records ...*Record) (uint64, error) {
	total, err := MergeBig(records...)
	if err != nil {
		return 0, err
	}
	if !total.IsUint64() {
		return 0, fault.Public(fmt.Errorf("%w: the total, %v, outgrows a uint64; use MergeBig", limit.ErrSize, total))
	}
	return total.Uint64(), nil
}

// MergeBig is like [Merge], but returns a total of any size.
func MergeBig(records ...*Record) (*big.Int, error) {
	total, err := tally.Merge(tallies(records))
	return total, fault.Public(err)
}

// Audit is like [MergeBig], but takes records that overlap as second opinions. It also returns
// the share of the work, from 0 to 1, that was counted twice and agrees. Before the count is
// whole, it returns that share, no total, and an error that matches [ErrIncomplete].
//
// Records confirm each other where they cut the same part of the work in different ways, as 3/4 does with
// 6/8 and 7/8, and as whole counts by different methods. The same shard given twice confirms
// nothing, since one may be a copy. Any other record is only a bound: it must not have more
// solutions than the shards around it. If records contradict each other, the error names them.
func Audit(records ...*Record) (total *big.Int, confirmed float64, err error) {
	report, err := tally.Audit(tallies(records))
	return report.Total, report.Confirmed, fault.Public(err)
}

// AuditNotes names the records that add nothing to the share that [Audit] confirms, and says
// which further shards would change that. It returns nil if Audit refuses the records.
func AuditNotes(records ...*Record) []string {
	report, _ := tally.Audit(tallies(records))
	return report.Notes
}

// MergeUnique returns the number of solutions that [Unique] yields, from the records of a whole count of a
// board without marks. They may overlap, as for [Audit]. It counts the symmetric solutions on every core,
// and refuses a total that doesn't fit them by the formula of [Counter.CountSymmetric].
func MergeUnique(ctx context.Context, records ...*Record) (*big.Int, error) {
	total, _, err := Audit(records...)
	if err != nil {
		return nil, err
	}
	if records[0].tally.IsOfPuzzle() {
		return nil, fault.Public(errors.New("the records are of a puzzle, whose unique solutions can be counted only by listing them"))
	}
	classes, err := count.Settings{}.Classes(ctx, records[0].Size(), total)
	if err != nil {
		return nil, fault.Public(err)
	}
	return classes, nil
}

func tallies(records []*Record) []tally.Record {
	all := make([]tally.Record, len(records))
	for i, r := range records {
		all[i] = cmp.Or(r, new(Record)).tally
	}
	return all
}
