package tally

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/big"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The format is described in docs/long-counts.md. Every release must read every
// version that an earlier one wrote.
const (
	formatName = "nqueen-count"
	version    = 1
)

// version1 is a record as stored. The sum is a string because it outgrows the
// floats in which many JSON readers hold numbers.
type version1 struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	N        int    `json:"n"`
	Scheme   string `json:"scheme"`
	Units    int    `json:"units"`
	Shard    int    `json:"shard"`
	Shards   int    `json:"shards"`
	Done     []Span `json:"done"`
	Sum      string `json:"sum"`
	Checksum string `json:"checksum"`
}

// checksum covers the values and not their spelling, so a record survives being
// indented or having its keys sorted.
func (v *version1) checksum() string {
	text := fmt.Appendf(nil, "%s %d %d %s %d %d %d %s", v.Format, v.Version, v.N, v.Scheme, v.Units, v.Shard, v.Shards, v.Sum)
	for _, s := range v.Done {
		text = fmt.Appendf(text, " %d %d", s[0], s[1])
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text))
}

// Encode returns the record as one line of JSON, without a newline.
func (r *Record) Encode() ([]byte, error) {
	if r.Scheme == "" {
		return nil, errEmpty
	}
	v := version1{
		Format: formatName, Version: version, N: r.N, Scheme: r.Scheme, Units: r.Units,
		Shard: r.Shard.Index, Shards: r.Shard.Of, Done: append([]Span{}, r.Done...), Sum: r.Sum.String(),
	}
	v.Checksum = v.checksum()
	return json.Marshal(v)
}

// Decode reads a record and checks it. It may have a byte-order mark, and with one be in UTF-16.
func Decode(data []byte) (Record, error) {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it can't decode
	data = bytes.TrimLeft(data, " \t\r\n\ufeff")
	var v version1
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	err := d.Decode(&v) // sets what fields it can, even for a later version
	switch {
	case errors.Is(err, io.EOF):
		return Record{}, errEmpty
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Record{}, errors.New("the record is truncated")
	case v.Format == formatName && v.Version > version:
		return Record{}, fmt.Errorf("the record is in format version %d, newer than this release's %d: upgrade nqueen", v.Version, version)
	case v.Format != formatName && json.Valid(data):
		return Record{}, fmt.Errorf("not the record of a count: format is %q, want %q", v.Format, formatName)
	case err != nil && bytes.ContainsFunc(data, isNeverInRecord):
		return Record{}, errors.New("the record is damaged, or is none, or is in another encoding than the start of its file says; save it as UTF-8")
	case err != nil:
		return Record{}, fmt.Errorf("the record is damaged, or is none: %w", err)
	case len(bytes.Trim(data[d.InputOffset():], " \t\r\n")) > 0:
		return Record{}, errors.New("the record is damaged: more text follows it")
	case v.Checksum != v.checksum():
		return Record{}, errors.New("the record is damaged: its checksum doesn't match")
	case v.Version < 1:
		return Record{}, fmt.Errorf("the record is damaged: there is no version %d", v.Version)
	}
	sum, isSum := parseSum(v.Sum)
	if !isSum {
		return Record{}, errors.New("the record is damaged: its sum is out of range")
	}
	r := Record{v.N, v.Scheme, v.Units, Shard{v.Shard, v.Shards}, v.Done, sum}
	if err := r.check(); err != nil {
		return Record{}, fmt.Errorf("the record is damaged: %w", err)
	}
	return r, nil
}

func isNeverInRecord(r rune) bool { return r == 0 || r >= utf8.RuneSelf }

// parseSum reads a sum, and reports whether Encode could have written it.
func parseSum(text string) (sum *big.Int, ok bool) {
	const mostBits, mostDigits = 96, 29 // no sum of 2³⁰ units of 64 bits has more
	if len(text) > mostDigits {
		return nil, false
	}
	sum, ok = new(big.Int).SetString(text, 10)
	if !ok || sum.String() != text {
		return nil, false
	}
	return sum, sum.Sign() >= 0 && sum.BitLen() <= mostBits
}

// check returns an error if no count could have made the record.
func (r *Record) check() error {
	switch {
	case r.N < 0:
		return fmt.Errorf("n is %d", r.N)
	case r.Scheme == "":
		return errors.New("it has no scheme")
	case r.Units < 1 || r.Units > MaxShards:
		return fmt.Errorf("it has %d units, want 1 to %d", r.Units, MaxShards)
	case len(r.Done) == 0 && r.Sum.Sign() > 0:
		return errors.New("it has a sum, but no unit is done")
	}
	if err := r.Shard.Check(); err != nil {
		return err
	}
	least := r.span()[0]
	for _, s := range r.Done {
		if s[0] < least || s[1] <= s[0] || s[1] > r.span()[1] {
			return fmt.Errorf("units %v are out of order or outside the shard", s)
		}
		least = s[1] + 1
	}
	return nil
}
