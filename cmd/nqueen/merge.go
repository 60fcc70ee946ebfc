package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/big"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/fault"
)

var mergeCommand = command{"merge", "FILE...", "add up the shards of a count", `
  nqueen count 16 -shard 0/2 > 0.json
  nqueen count 16 -shard 1/2 -checkpoint 1.json
  nqueen merge 0.json 1.json
  cat 0.json 1.json | nqueen merge - -unique
  nqueen count 16 -shard 0/4 > a.json; nqueen count 16 -shard 1/4 > b.json
  nqueen merge -audit 0.json 1.json a.json b.json`, func(flags *flag.FlagSet) func(*env, []string) error {
	audit := flags.Bool("audit", false, "take records that overlap as second opinions, and say how much they confirm")
	unique := flags.Bool("unique", false, "leave out rotations and reflections, which also checks the total")
	return func(e *env, names []string) error {
		records, err := readRecords(e, names)
		if err != nil {
			return err
		}
		if *audit {
			return printAudit(e, records, *unique)
		}
		total, err := nqueen.MergeBig(records...)
		if err != nil {
			return err
		}
		return printTotal(e, records, total, *unique)
	}
}}

// printAudit prints the total, if there is one yet, and what the records confirm.
func printAudit(e *env, records []*nqueen.Record, unique bool) error {
	total, confirmed, auditErr := nqueen.Audit(records...)
	if auditErr != nil && !errors.Is(auditErr, nqueen.ErrIncomplete) {
		return auditErr
	}
	if total != nil {
		if err := printTotal(e, records, total, unique); err != nil {
			return err
		}
	}
	if err := e.printf("%s of the work was counted twice and agrees\n", percentage(confirmed)); err != nil {
		return err
	}
	for _, note := range nqueen.AuditNotes(records...) {
		e.notef("%s", note)
	}
	return auditErr
}

func printTotal(e *env, records []*nqueen.Record, total *big.Int, unique bool) (err error) {
	if unique {
		total, err = nqueen.MergeUnique(e.ctx, records...)
	}
	if err != nil {
		return err
	}
	return e.printf("%s", totalLine(records[0].Size(), total))
}

// readRecords returns the records of some files, each of which must have one at least.
func readRecords(e *env, names []string) (records []*nqueen.Record, _ error) {
	texts := bufio.NewReaderSize(nil, maxRecord)
	for _, name := range names {
		r, err := e.open(name)
		if err != nil {
			return nil, err
		}
		texts.Reset(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		records, err = appendRecords(records, texts)
		if err := cmp.Or(err, r.Close()); err != nil {
			return nil, fault.In(name, err)
		}
	}
	return records, nil
}

// percentage rounds a share, but never to none or to all.
func percentage(share float64) string {
	text := fmt.Sprintf("%.0f%%", 100*share)
	switch {
	case text == "0%" && share > 0:
		return "under 1%"
	case text == "100%" && share < 1:
		return "over 99%"
	}
	return text
}

// These bound the memory that endless input can take. The first is far more bytes than a
// record has, with all the space around it.
const maxRecord, maxRecords = 1 << 24, 1 << 22

// appendRecords appends the one or more records of a file. It cuts that after each closing brace,
// since a record has only one.
func appendRecords(records []*nqueen.Record, texts *bufio.Reader) ([]*nqueen.Record, error) {
	for isFirst := true; len(records) <= maxRecords; isFirst = false {
		text, err := texts.ReadSlice('}')
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return nil, errors.New("the record is damaged, or is none: it doesn't end")
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case !isFirst && len(bytes.TrimSpace(text)) == 0:
			return records, nil
		}
		record := new(nqueen.Record)
		if err := record.UnmarshalJSON(text); err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return nil, fmt.Errorf("there are more than %d records; count in fewer shards", maxRecords)
}
