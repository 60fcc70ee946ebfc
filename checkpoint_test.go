package nqueen_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/oracle"
)

func TestFileWithoutAName(t *testing.T) {
	t.Chdir(t.TempDir())
	file := nqueen.CheckpointFile("")
	_, loadErr := file.Load()
	_, countErr := nqueen.Counter{Checkpoint: file}.Count(t.Context(), 8)
	for _, err := range []error{loadErr, countErr, file.Save(record(t, 8, 0, 1, 2))} {
		checkError(t, "an empty name", err, "has no name")
	}
	if entries, _ := os.ReadDir("."); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}

func TestSaveKeepsTheRecordThatIsAhead(t *testing.T) {
	half, whole := record(t, 14, 0, 1, 0.5), record(t, 14, 0, 1, 2)
	for _, c := range []struct{ first, second, want *nqueen.Record }{{whole, half, whole}, {half, whole, whole}, {half, record(t, 14, 0, 1, 0.2), half}} {
		file := nqueen.CheckpointFile(filepath.Join(t.TempDir(), "count.json"))
		saveErr := errors.Join(file.Save(c.first), file.Save(c.second))
		if got, err := file.Load(); errors.Join(saveErr, err) != nil || got.String() != c.want.String() {
			t.Errorf("%v and then %v: got %v, %v, %v", c.first, c.second, got, saveErr, err)
		}
	}
}

func TestSaveReplacesOnlyItsOwnCount(t *testing.T) {
	encoded := func(r *nqueen.Record, err error) string {
		data, encodeErr := json.Marshal(r)
		if err := errors.Join(err, encodeErr); err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	ctx, own := t.Context(), record(t, 8, 0, 1, 2)
	for cause, text := range map[string]string{
		"for n = 9":      encoded(nqueen.Counter{}.Record(ctx, 9)),
		"shard 1/2":      encoded(nqueen.Counter{Shard: nqueen.Shard{Index: 1, Of: 2}}.Record(ctx, 8)),
		"of scheme":      encoded(nqueen.Counter{Method: nqueen.ByColors}.Record(ctx, 8)),
		"another board":  encoded(nqueen.Counter{}.RecordBoard(ctx, parse(t, "b4"))),
		"or is none":     "my thesis",
		"is empty":       "",
		"not the record": `{"n": 8}`,
	} {
		name := filepath.Join(t.TempDir(), "count.json")
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		checkError(t, text, nqueen.CheckpointFile(name).Save(own), cause)
		if data, _ := os.ReadFile(name); string(data) != text {
			t.Errorf("%q became %q", text, data)
		}
	}
}

// These boards are far larger than their texts.
func TestHugeBoardsAreRefusedAtOnce(t *testing.T) {
	_, fenErr := parse(t, "n = 100000000").FEN()
	_, recordErr := nqueen.Counter{}.RecordBoard(t.Context(), parse(t, "n = 100000000 init = [[5,70],[5,90]] diags = [[99999999,0]]"))
	for _, err := range []error{fenErr, recordErr} {
		if !errors.Is(err, nqueen.ErrSize) {
			t.Errorf("got %v, want ErrSize", err)
		}
	}
}

func TestPanicInProgressStopsTheCount(t *testing.T) {
	c := nqueen.Counter{Progress: func(done float64) {
		if done > 0 {
			panic("in Progress")
		}
	}}
	for _, text := range []string{"n = 22", "n = 21: a2"} {
		before := runtime.NumGoroutine()
		if !panics(func() { _, _ = c.CountBoard(context.Background(), parse(t, text)) }) {
			t.Fatalf("%s: no panic", text)
		}
		for tries := 0; runtime.NumGoroutine() > before; tries++ {
			if tries > 5000 {
				t.Fatalf("%s: the workers count on", text)
			}
			time.Sleep(time.Millisecond)
		}
	}
}

func panics(f func()) (does bool) {
	defer func() { does = recover() != nil }()
	f()
	return false
}

func TestRecordTellsHowFarItIs(t *testing.T) {
	half, whole := record(t, 14, 3, 4, 0.5), record(t, 14, 0, 1, 2)
	got := fmt.Sprintln(*whole, whole.Shard(), whole.Done(), half.Shard(), new(nqueen.Record).Done(), nqueen.Shard{}, methods, nqueen.Method(0), nqueen.Method(7))
	if want := "n = 14, 100% done 0/1 1 3/4 0 0/1 [halves colors] default Method(7)\n"; got != want || half.Done() < 0.5 || half.Done() > 0.6 {
		t.Errorf("got %q and a share of %v; want %q", got, half.Done(), want)
	}
}

func TestIncompleteRecords(t *testing.T) {
	records := []*nqueen.Record{record(t, 14, 0, 4, 2), record(t, 14, 0, 8, 2), record(t, 14, 1, 8, 2)}
	if _, err := nqueen.Merge(records[0]); !errors.Is(err, nqueen.ErrIncomplete) {
		t.Errorf("Merge: got %v", err)
	}
	if total, confirmed, err := nqueen.Audit(records...); total != nil || fmt.Sprintf("%.2f", confirmed) != "0.25" || !errors.Is(err, nqueen.ErrIncomplete) {
		t.Errorf("Audit: got %v, %v, %v", total, confirmed, err)
	}
}

// A caller that cancels when it hears of the end must get the result.
func TestCountUniqueReportsTheEndLast(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got, err := nqueen.Counter{Progress: func(done float64) {
		if done == 1 {
			cancel()
		}
	}}.CountUnique(ctx, 13)
	if got != oracle.Classes[13] || err != nil || ctx.Err() == nil {
		t.Errorf("got %d, %v, with the context at %v", got, err, ctx.Err())
	}
}
