package nqueen_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/go-nqueen/nqueen"
)

// If the program is stopped, the same call goes on from the file.
func ExampleCheckpointFile() {
	dir, err := os.MkdirTemp("", "count")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	file := nqueen.CheckpointFile(filepath.Join(dir, "n12.json"))

	fmt.Println(nqueen.Counter{Checkpoint: file}.Count(context.Background(), 12))
	fmt.Println(file.Load())
	// Output:
	// 14200 <nil>
	// n = 12, 100% done <nil>
}

// A count gives the same record on any number of cores.
func ExampleRecord_Equal() {
	one, _ := nqueen.Counter{Workers: 1}.Record(context.Background(), 12)
	all, _ := nqueen.Counter{}.Record(context.Background(), 12)
	fmt.Println(one.Equal(*all))
	// Output: true
}

func ExampleMergeUnique() {
	ctx := context.Background()
	first, _ := nqueen.Counter{Shard: nqueen.Shard{Index: 0, Of: 2}}.Record(ctx, 12)
	second, _ := nqueen.Counter{Shard: nqueen.Shard{Index: 1, Of: 2}}.Record(ctx, 12)
	fmt.Println(nqueen.MergeUnique(ctx, first, second))
	// Output: 1787 <nil>
}

// Only one half has been counted again.
func ExampleAuditNotes() {
	var records []*nqueen.Record
	for _, shard := range []nqueen.Shard{{Index: 0, Of: 2}, {Index: 1, Of: 2}, {Index: 2, Of: 4}, {Index: 3, Of: 4}} {
		record, _ := nqueen.Counter{Shard: shard}.Record(context.Background(), 14)
		records = append(records, record)
	}
	fmt.Println(nqueen.AuditNotes(records...))
	// Output: [shards counted once: 0/2; for a second opinion, count again in another cut, or by the other method]
}
