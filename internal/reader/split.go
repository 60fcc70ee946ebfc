package reader

import (
	"slices"
	"unicode/utf8"
)

// addParts adds a run, or the several that it holds:
//
//	1 3 0 2, 2 0 3 1    [0 1; 1 0]    7 | 1 3 0 2    [".Q", "Q."]
func (c *cutter) addParts(r *run) {
	parts := c.partsOf(r)
	if parts == nil {
		c.runs = append(c.runs, *r)
		return
	}
	for i, entries := range parts {
		part := *r
		part.entries = entries
		if i > 0 {
			part.key, part.above, part.label = noKey, nothing, label{}
			if before := parts[i-1]; len(before) == 1 && len(entries) > 1 && isNumber(before[0]) {
				part.key = before[0].value
			}
		} else if r.bracket != "" {
			part.above = max(r.above, outerBracket)
		}
		c.addParts(&part)
	}
}

// partsOf returns the entries of each run that one holds, or nil if it is just one.
func (c *cutter) partsOf(r *run) [][]token {
	if len(r.entries) < 2 {
		return nil
	}
	isBracketed := r.bracket != ""
	if entries := trimmed(r.entries, isBlank); len(entries) > 1 && areRows(entries, isBracketed) {
		return slices.Collect(slices.Chunk(entries, 1))
	}
	weakest, strongest := newline, space
	for _, t := range r.entries[1:] {
		weakest, strongest = min(weakest, t.after), max(strongest, t.after)
	}
	if weakest == strongest {
		return nil
	}
	parts := cutAt(r.entries, strongest)
	isLoose := func(t token) bool { return t.after == comma && t.isSpaced }
	hasTightCommas := strongest == comma && !slices.ContainsFunc(r.entries[1:], isLoose)
	if hasTightCommas && !areRuns(parts, comma, isBracketed) {
		strongest, parts = space, cutAt(r.entries, space) // as in 0,1 1,3 2,0 3,2
	}
	if !areRuns(parts, strongest, isBracketed) || areSideBySide(r, parts, strongest) {
		return nil
	}
	return parts
}

// areSideBySide reports whether the parts of a run may be rows of several grids, which would be taken for those of one.
func areSideBySide(r *run, parts [][]token, d delimiter) bool {
	if d != bar && d != tab || r.bracket != "" {
		return false
	}
	return len(parts) > 1 && len(parts[0]) > 1 && !slices.ContainsFunc(r.entries, isColumnOnly)
}

// isColumnOnly reports whether a token can be in a list or a pair, but not in a row.
func isColumnOnly(t token) bool { return isSquare(t) || isNumber(t) && t.value > 1 }

// areRows reports whether each of some entries is a whole row.
func areRows(entries []token, isBracketed bool) bool {
	if !isBracketed && entries[1].after != comma {
		return false
	}
	isRow := func(t token) bool {
		if t.kind == marks {
			return utf8.RuneCountInString(t.text) > 1
		}
		return isBinary(t) && len(t.text) == len(entries)
	}
	if len(entries) == 2 && isNumber(entries[0]) && isRow(entries[0]) { // as in (10, 11)
		return false
	}
	return all(entries, isRow)
}

// cutAt cuts entries at each of one delimiter. It leaves out blanks.
func cutAt(entries []token, d delimiter) (parts [][]token) {
	start := 0
	for i := 1; i <= len(entries); i++ {
		if i < len(entries) && entries[i].after != d {
			continue
		}
		if part := trimmed(entries[start:i], isBlank); len(part) > 0 {
			parts = append(parts, part)
		}
		start = i
	}
	return parts
}

// areRuns reports whether the parts between some delimiters are runs of their own. Lines
// within brackets are if they are all as long. Outside brackets, a figure or two may stand
// beside the longer parts, but no more: "1, 3, 0 2" is a list that lacks a comma.
func areRuns(parts [][]token, d delimiter, isBracketed bool) bool {
	numSingle, shortest, longest := 0, tooBig, 0
	for _, part := range parts {
		switch {
		case len(part) > 1:
			shortest, longest = min(shortest, len(part)), max(longest, len(part))
		case isSquare(part[0]): // it may be the label of a row
			return false
		default:
			numSingle++
		}
	}
	switch {
	case longest == 0:
		return false
	case numSingle > 0:
		return !isBracketed && numSingle <= 2 && shortest >= leastList
	case d == newline:
		return shortest == longest && shortest >= leastList
	}
	return true
}
