package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/go-nqueen/nqueen"
)

var mergeCommand = command{"merge", "FILE...", "add up the shards of a count", `
  nqueen count 16 -shard 0/2 > 0.json
  nqueen count 16 -shard 1/2 -checkpoint 1.json
  nqueen merge 0.json 1.json
  cat 0.json 1.json | nqueen merge -`, func(*flag.FlagSet) func(*env, []string) error {
	return func(e *env, names []string) error {
		var records []*nqueen.Record
		for _, name := range names {
			text, err := e.read(name)
			if err != nil {
				return err
			}
			if records, err = appendRecords(records, text); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return e.printMerged(records...)
	}
}}

// printMerged prints the total of a count from the records of all its shards.
func (e *env) printMerged(records ...*nqueen.Record) error {
	total, err := nqueen.MergeBig(records...)
	if err != nil {
		return err
	}
	return printTotal(e, records[0].Size(), total)
}

// appendRecords appends the one or more records in text.
func appendRecords(records []*nqueen.Record, text string) ([]*nqueen.Record, error) {
	for d, first := json.NewDecoder(strings.NewReader(text)), true; ; first = false {
		var raw json.RawMessage
		start := d.InputOffset()
		if err := d.Decode(&raw); errors.Is(err, io.EOF) && !first {
			return records, nil
		} else if err != nil {
			raw = []byte(text[start:]) // let the library name the fault
		}
		r := new(nqueen.Record)
		if err := r.UnmarshalJSON(raw); err != nil {
			return nil, err
		}
		records = append(records, r)
	}
}
