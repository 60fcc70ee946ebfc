package nqueen_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

func TestCount(t *testing.T) {
	for n, want := range oracle.Total[:17] {
		if got := nqueen.Count(n); got != want {
			t.Errorf("Count(%d) = %d, want %d", n, got, want)
		}
	}
	for n, want := range oracle.Classes[:16] {
		if got := nqueen.CountUnique(n); got != want {
			t.Errorf("CountUnique(%d) = %d, want %d", n, got, want)
		}
	}
}

var methods = []nqueen.Method{nqueen.ByHalves, nqueen.ByColors}

func TestMethods(t *testing.T) {
	for _, m := range methods {
		for n, want := range oracle.Total[:16] {
			c := nqueen.Counter{Method: m, Checkpoint: new(memory)}
			for range 2 { // the second time from the record
				if got, err := c.Count(t.Context(), n); got != want || err != nil {
					t.Errorf("method %d, n = %d: got %d, %v; want %d", m, n, got, err, want)
				}
			}
		}
	}
}

// Shards that were begun without a method must fit those that are counted later.
func TestDefaultSchemeIsFrozen(t *testing.T) {
	for n := range nqueen.MaxBig + 1 {
		if n > 28 && !*isLong { // the command's tests make these plans too
			break
		}
		want := `"scheme":"halves-1"`
		if n >= 18 {
			want = `"scheme":"colors-1"`
		}
		r, err := nqueen.Counter{Shard: nqueen.Shard{Of: 1 << 30}}.Record(t.Context(), n) // has no units
		if data, _ := json.Marshal(r); err != nil || !strings.Contains(string(data), want) {
			t.Errorf("n = %d: got %s, %v; want %s", n, data, err, want)
		}
	}
}

func TestSizeLimitsOfCounts(t *testing.T) {
	_, tooBigToCount := nqueen.Counter{}.Count(t.Context(), nqueen.MaxCount+1)
	_, tooBigForHalves := nqueen.Counter{Method: nqueen.ByHalves}.Record(t.Context(), nqueen.MaxCount+1)
	_, tooBig := nqueen.Counter{}.Record(t.Context(), nqueen.MaxBig+1)
	_, negative := nqueen.Counter{}.Record(t.Context(), -1)
	for i, err := range []error{tooBigToCount, tooBigForHalves, tooBig, negative} {
		if !errors.Is(err, nqueen.ErrSize) {
			t.Errorf("case %d: got %v, want ErrSize", i, err)
		}
	}
}

// The record is made up: it claims all units, and the published Q(29) as their sum.
func TestMergeBig(t *testing.T) {
	file := fileWith(t, readFile(t, filepath.Join("testdata", "records", "made-up-n29.json")))
	r, err := nqueen.Counter{Checkpoint: file}.Record(t.Context(), 29)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := nqueen.MergeBig(r); err != nil || got.String() != "28898919943828158328" {
		t.Errorf("MergeBig: got %v, %v", got, err)
	}
	if got, err := nqueen.Merge(r); got != 0 || !errors.Is(err, nqueen.ErrSize) {
		t.Errorf("Merge: got %d, %v; want ErrSize", got, err)
	}
}

func TestProgress(t *testing.T) {
	for n, want := range oracle.Total[:14] {
		for _, workers := range []int{0, 1, 2, 1 << 30} {
			var shares []float64 // unguarded, for the race detector to see
			got, err := nqueen.Counter{Workers: workers, Progress: func(done float64) { shares = append(shares, done) }}.Count(t.Context(), n)
			if got != want || err != nil || !slices.IsSorted(shares) || shares[0] != 0 || slices.Index(shares, 1) != len(shares)-1 {
				t.Errorf("n = %d, %d workers: got %d, %v, after %v; want %d", n, workers, got, err, shares, want)
			}
		}
	}
}

// The workers have all started by the time that the first unit is done.
func TestWorkersLimitsGoroutines(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for workers, want := range map[int]int{1: 1, 3: 3, 0: 4, 9: 4} {
		got, stacks := 0, make([]byte, 1<<16)
		ctx, cancel := context.WithCancel(t.Context())
		_, _ = nqueen.Counter{Workers: workers, Progress: func(done float64) {
			if done > 0 {
				self, _, _ := strings.Cut(string(stacks[:runtime.Stack(stacks, false)]), " [")
				got = strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "(*Job).work in "+self+"\n")
				cancel()
			}
		}}.Count(ctx, 19) // long enough that no worker has ended
		cancel()
		if want := min(want, runtime.GOMAXPROCS(0)); got != want { // WebAssembly has one thread, whatever is set
			t.Errorf("Workers = %d: %d goroutines counted, want %d", workers, got, want)
		}
		time.Sleep(50 * time.Millisecond) // for any that were left to end by themselves
	}
}

func TestBadCounters(t *testing.T) {
	for want, c := range map[string]nqueen.Counter{
		"method is 3": {Method: 3}, "method is -1": {Method: -1},
		"workers is -1": {Workers: -1}, "shard is 2/2": {Shard: nqueen.Shard{Index: 2, Of: 2}},
		"shard is 1/0": {Shard: nqueen.Shard{Index: 1}}, "shard is -1/2": {Shard: nqueen.Shard{Index: -1, Of: 2}},
		"can't save": {Checkpoint: nqueen.CheckpointFile(filepath.Join(t.TempDir(), "missing", "file"))}, // n = 28 would never end
	} {
		_, err := c.Count(t.Context(), nqueen.MaxCount)
		checkError(t, "Count", err, want)
	}
	_, err := nqueen.Counter{Shard: nqueen.Shard{Of: 2}}.CountUnique(t.Context(), 8)
	checkError(t, "CountUnique", err, "sharded")
}

// A memory is a checkpoint that keeps the JSON of its record.
type memory struct {
	data  []byte
	saves int // fails when this counts down to 0
}

func (m *memory) Load() (r *nqueen.Record, err error) {
	if m.data != nil {
		err = json.Unmarshal(m.data, &r)
	}
	return r, err
}

func (m *memory) Save(r *nqueen.Record) (err error) {
	m.saves--
	if m.saves == 0 {
		return errors.New("disk full")
	}
	m.data, err = json.Marshal(r)
	return err
}

// countUntil counts until a share is done, or until it has ended.
func countUntil(t *testing.T, c nqueen.Counter, n int, share float64) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c.Progress = func(done float64) {
		if done >= share {
			cancel()
		}
	}
	_, err := c.Count(ctx, n)
	return err
}

func record(t *testing.T, n, index, of int, share float64) *nqueen.Record {
	t.Helper()
	var m memory
	_ = countUntil(t, nqueen.Counter{Workers: 1, Checkpoint: &m, Shard: nqueen.Shard{Index: index, Of: of}}, n, share)
	r, err := m.Load()
	if r == nil {
		t.Fatal("no record:", err)
	}
	return r
}

func TestResume(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i, n := range andIfLong([]int{13, 15}, 14, 16) {
		c := nqueen.Counter{Method: methods[i%2], Checkpoint: nqueen.CheckpointFile(filepath.Join(t.TempDir(), "count.json"))}
		for share := 0.0; share < 0.8; share += r.Float64() / 8 {
			c.Workers = 1 + r.IntN(3)
			if err := countUntil(t, c, n, share); err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
		}
		for range 2 { // a finished count isn't added again
			if got, err := c.Count(t.Context(), n); got != oracle.Total[n] || err != nil {
				t.Errorf("n = %d: got %d, %v; want %d", n, got, err, oracle.Total[n])
			}
		}
	}
	_, err := nqueen.Counter{Checkpoint: &memory{saves: 2}}.Count(t.Context(), 12)
	checkError(t, "failed last save", err, "disk full")
}

func TestSharedFile(t *testing.T) {
	c := nqueen.Counter{Checkpoint: nqueen.CheckpointFile(filepath.Join(t.TempDir(), "count.json"))}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			_ = countUntil(t, c, 14, 0.3)
			if got, err := c.Count(t.Context(), 14); got != oracle.Total[14] || err != nil {
				t.Errorf("got %d, %v; want %d", got, err, oracle.Total[14])
			}
		})
	}
	wg.Wait()
}

// fileWith returns a checkpoint that holds text.
func fileWith(t *testing.T, text string) nqueen.CheckpointFile {
	t.Helper()
	name := filepath.Join(t.TempDir(), "count.json")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return nqueen.CheckpointFile(name)
}

// Every release must resume these records. Never change or regenerate them.
// Each goes on by its own method, whichever is the default for its size. Those that
// are nearly done end with totals past 32 bits, which a whole count reaches too slowly.
func TestVersion1Records(t *testing.T) {
	for name, n := range map[string]int{
		"v1-n15-half": 15, "v1-n16-half": 16, "v1-n19-nearly": 19, "v1-n20-nearly": 20,
		"colors-n15-half": 15, "colors-n16-half": 16, "colors-n19-nearly": 19, "colors-n20-nearly": 20,
	} {
		file := fileWith(t, readFile(t, filepath.Join("testdata", "records", name+".json")))
		var shares []float64
		got, err := nqueen.Counter{Checkpoint: file, Progress: func(done float64) { shares = append(shares, done) }}.Count(t.Context(), n)
		if got != oracle.Total[n] || err != nil || shares[0] < 0.5 || shares[0] == 1 {
			t.Errorf("%s: got %d, %v, from share %v; want %d", name, got, err, shares[:min(1, len(shares))], oracle.Total[n])
		}
	}
}

func TestRefusedRecords(t *testing.T) {
	good := readFile(t, filepath.Join("testdata", "records", "v1-n16-half.json"))
	refuse := func(text string, c nqueen.Counter, n int, cause string) {
		t.Helper()
		file := fileWith(t, text)
		c.Checkpoint = file
		_, err := c.Count(t.Context(), n)
		checkError(t, text, err, cause)
		if readFile(t, string(file)) != text {
			t.Errorf("%s was overwritten", text)
		}
	}
	refuse(good, nqueen.Counter{}, 15, "is for n = 16, not for n = 15")
	refuse(good, nqueen.Counter{Shard: nqueen.Shard{Index: 1, Of: 2}}, 16, "not for n = 16, shard 1/2")
	refuse(good, nqueen.Counter{Method: nqueen.ByColors}, 16, `is of scheme "halves-1"`)
	for text, cause := range map[string]string{
		"": "empty", "null": "not the record", "{}": "not the record", "hello": "damaged", good + good: "more text", good[:len(good)/2]: "truncated",
		strings.Replace(good, `"version":1`, `"version":2,"new":0`, 1): "newer",
		strings.Replace(good, `"sum":"`, `"sum":"1`, 1):                "checksum",
	} {
		refuse(text, nqueen.Counter{}, 16, cause)
	}
	for i := range len(good) - 1 {
		for _, damaged := range []string{good[:i], good[:i] + string(good[i]^1) + good[i+1:]} {
			if err := new(nqueen.Record).UnmarshalJSON([]byte(damaged)); err == nil {
				t.Errorf("accepted %s", damaged)
			}
		}
	}
}

func TestRecordSurvivesOtherTools(t *testing.T) {
	var loose map[string]any // holds numbers as floats, and sorts the keys
	if err := json.Unmarshal([]byte(readFile(t, filepath.Join("testdata", "records", "v1-n20-nearly.json"))), &loose); err != nil {
		t.Fatal(err)
	}
	data, _ := json.MarshalIndent(loose, "", "\t")
	var r nqueen.Record
	if err := json.Unmarshal(data, &r); err != nil || r.String() != "n = 20, 99% done" {
		t.Errorf("got %v, %v", &r, err)
	}
}

func TestMerge(t *testing.T) {
	for n, want := range oracle.Total[:14] {
		for _, of := range []int{1, 3, 50} { // small boards have fewer units than shards
			var records []*nqueen.Record
			for i := range of {
				records = append(records, record(t, n, of-1-i, of, 2))
			}
			if got, err := nqueen.Merge(records...); got != want || err != nil {
				t.Errorf("n = %d in %d shards: got %d, %v; want %d", n, of, got, err, want)
			}
		}
	}
	done := func(index int) *nqueen.Record { return record(t, 14, index, 4, 2) }
	for want, records := range map[string][]*nqueen.Record{
		"no records":                     nil,
		"record 2 of 2 is empty":         {done(0), nil},
		"missing: 0/4, 2/4 to 3/4":       {done(1)},
		"unfinished: 2/4 (":              {done(0), done(1), record(t, 14, 2, 4, 0.5), done(3)},
		"more than once: 1/4":            {done(0), done(1), done(1), done(2), done(3)},
		"another for n = 13, shard 1/4":  {done(0), record(t, 13, 1, 4, 2)},
		"more than once: 1/2, 2/4":       {done(0), done(1), done(2), record(t, 14, 1, 2, 2)},
		"missing: 0/9 to 7/9; shards un": {record(t, 14, 8, 9, 0)},
	} {
		total, err := nqueen.Merge(records...)
		checkError(t, "Merge", err, want)
		if total != 0 {
			t.Errorf("%s: got a total of %d", want, total)
		}
	}
}

func TestCountSymmetric(t *testing.T) {
	for n, want := range numHalfTurn[:22] {
		last := 0.0
		half, quarter, err := nqueen.Counter{Workers: n % 3, Progress: func(done float64) { last = done }}.CountSymmetric(t.Context(), n)
		if half != want || quarter != numQuarterTurn[n] || err != nil || last != 1 {
			t.Errorf("n = %d: got %d, %d, %v, at share %v; want %d, %d", n, half, quarter, err, last, want, numQuarterTurn[n])
		}
	}
	for want, c := range map[string]nqueen.Counter{"no shard": {Shard: nqueen.Shard{Of: 2}}, "no checkpoint": {Checkpoint: new(memory)}, "workers": {Workers: -1}} {
		_, _, err := c.CountSymmetric(t.Context(), 8)
		checkError(t, "CountSymmetric", err, want)
	}
	for _, n := range []int{-1, 33} {
		if _, _, err := (nqueen.Counter{}).CountSymmetric(t.Context(), n); !errors.Is(err, nqueen.ErrSize) {
			t.Errorf("n = %d: got %v, want ErrSize", n, err)
		}
	}
}

func TestAudit(t *testing.T) {
	const n = 14
	shard := func(index, of int) *nqueen.Record { return record(t, n, index, of, 2) }
	byColors, _ := nqueen.Counter{Method: nqueen.ByColors}.Record(t.Context(), n)
	quarters := []*nqueen.Record{shard(0, 4), shard(1, 4), shard(2, 4), shard(3, 4)}
	for why, c := range map[string]struct {
		more []*nqueen.Record
		want float64
	}{
		"no second opinion":        {nil, 0},
		"two eighths":              {[]*nqueen.Record{shard(6, 8), shard(7, 8)}, 0.25},
		"a half and an eighth":     {[]*nqueen.Record{shard(0, 2), shard(7, 8)}, 0.5},
		"a third, that fits none":  {[]*nqueen.Record{shard(1, 3)}, 0},
		"a count by other methods": {[]*nqueen.Record{byColors}, 1},
	} {
		total, confirmed, err := nqueen.Audit(slices.Concat(c.more, quarters)...)
		if err != nil || total.Uint64() != oracle.Total[n] || math.Abs(confirmed-c.want) > 0.01 {
			t.Errorf("%s: got %v, %v, %v; want %v confirmed", why, total, confirmed, err, c.want)
		}
	}
	if total, err := nqueen.Merge(append(quarters[:3:3], shard(7, 8), shard(6, 8))...); total != oracle.Total[n] || err != nil {
		t.Errorf("a quarter cut in two: got %d, %v", total, err)
	}
}
