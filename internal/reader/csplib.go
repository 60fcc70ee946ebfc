package reader

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// This file is the exact parser of the parameter files of CSPLib's problems 079 and 080.
// Letter case doesn't matter, and $ begins a comment.
//
//	file      = { "language" "essence" ["'"] number {"." number} | statement [";"] }
//	statement = ["letting"] ("n" | "numdiags") is number
//	          | ["letting"] ("init" | "blocks" | "diags") is matrix(matrix(number))
//	is        = [":" ["matrix" "indexed" "by" "[" domain "," domain "]" "of"] domain] ("=" | "be")
//	matrix(x) = "[" [x {"," x} [","]] [";" domain] "]"
//	domain    = "int" ["(" [number [".." [number]]] ")"]

var (
	csplibStart = pattern{expr: `(?i)^(n\s*=\s*\d+\s*;?\s*)?(language\s+essence|letting\s+(n\b|\w+\s*(=|:|be\b))|numdiags\s*=|(init|blocks|diags)\s*(=|be\b)\s*(\[|\$|$))`}
	csplibWord  = pattern{expr: `^(\w+|\.\.|.)`}
)

// opensCSPLib reports whether a line has a statement that only CSPLib's files have.
func opensCSPLib(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return text != "" && strings.ContainsAny(text[:1], "lnibdLNIBD") && csplibStart.matches(text)
}

// A parameters is what the statements of one board say.
type parameters struct {
	firstLine, lastLine int
	numbers             map[string]int
	lists               map[string][]place
}

// A csplibParser reads statements, a word at a time. It keeps its first error, and then has no more words.
type csplibParser struct {
	source    func() (line, error)
	explainer *explainer
	rest      line   // of the present line
	word      string // the next one, or "" at the end
	err       error
}

// csplib takes all the rest of the text. Its size may have been stated on the line above.
func (p *parser) csplib(r *run) error {
	c := &csplibParser{source: p.source, explainer: p.explainer, rest: r.line}
	p.take(csplibRole)
	c.advance()
	for c.word != "" {
		params := c.parameters(p.isResized)
		if c.err != nil {
			break
		}
		if err := p.emit(p.boardOfParameters(params)); err != nil {
			return err
		}
	}
	return c.err
}

// advance moves on to the next word.
func (c *csplibParser) advance() {
	c.word = ""
	for c.err == nil {
		text := strings.TrimLeft(c.rest.text, " \t")
		if text != "" && text[0] != '$' {
			_, length := leadingNumber(text)
			if length == 0 && strings.ContainsAny(text[:1], "[],") {
				length = 1
			} else if length == 0 {
				length = len(csplibWord.regexp().FindString(text))
			}
			c.word, c.rest.text = strings.ToLower(text[:length]), text[length:]
			c.explainer.noteLine(c.rest.number, csplibRole)
			return
		}
		next, err := c.source()
		if errors.Is(err, io.EOF) {
			return
		}
		c.rest, c.err = next, err
	}
}

// accept moves past a word, and reports whether it was next.
func (c *csplibParser) accept(word string) bool {
	if c.word != word {
		return false
	}
	c.advance()
	return true
}

// failf ends the parsing, unless it has ended.
func (c *csplibParser) failf(format string, args ...any) {
	c.word, c.err = "", cmp.Or[error](c.err, Problemf(c.rest.number, format, args...))
}

// want ends the parsing because something else than the next word must come.
func (c *csplibParser) want(what string) {
	if c.word == "" {
		c.failf("the file ends where CSPLib's format has %s; complete it", what)
	} else {
		c.failf("%q stands where CSPLib's format has %s; correct it, or put $ before a comment", c.word, what)
	}
}

func (c *csplibParser) expect(words ...string) {
	for _, word := range words {
		if !c.accept(word) {
			c.want(`"` + word + `"`)
		}
	}
}

func (c *csplibParser) isAtNumber() bool { return c.word != "" && only(c.word, digits) }

func (c *csplibParser) number() int {
	if !c.isAtNumber() {
		c.want("a number")
	}
	value, _ := leadingNumber(c.word)
	c.advance()
	return value
}

// parameters reads the statements of one board. A second size begins another.
func (c *csplibParser) parameters(hasSizeAbove bool) *parameters {
	params := &parameters{firstLine: c.rest.number, numbers: map[string]int{}, lists: map[string][]place{}}
	for c.word != "" {
		if c.accept("language") {
			c.expect("essence")
			c.accept("'")
			for c.isAtNumber() || c.word == "." {
				c.advance()
			}
			continue
		}
		c.accept("letting")
		_, hasSize := params.numbers["n"]
		if c.word == "n" && (hasSize || hasSizeAbove && len(params.lists) > 0) {
			break
		}
		c.statement(params)
	}
	return params
}

func (c *csplibParser) statement(params *parameters) {
	name := c.word
	_, isNumber := params.numbers[name]
	_, isList := params.lists[name]
	switch {
	case !slices.Contains([]string{"n", "numdiags", "init", "blocks", "diags"}, name):
		c.want("n, init, blocks, numdiags or diags")
	case isNumber || isList:
		c.failf("%s is given twice; remove one, or begin each board with n", name)
	}
	c.advance()
	numIndices := Unstated
	if c.accept(":") {
		if c.accept("matrix") {
			c.expect("indexed", "by", "[")
			numIndices = c.domain()
			c.expect(",")
			c.domain()
			c.expect("]", "of")
		}
		c.domain()
	}
	if !c.accept("be") {
		c.expect("=")
	}
	params.lastLine = c.rest.number
	if name == "n" || name == "numdiags" {
		params.numbers[name] = c.number()
	} else {
		var pairs []place
		c.matrix(func() { pairs = append(pairs, c.pair()) })
		c.checkLength(len(pairs), numIndices)
		params.lists[name] = pairs
		if len(pairs) > 0 {
			params.lastLine = int(pairs[len(pairs)-1].line)
		}
	}
	c.accept(";")
}

func (c *csplibParser) pair() place {
	line := c.rest.number
	var numbers []int32
	c.matrix(func() { numbers = append(numbers, int32(c.number())) })
	if len(numbers) != 2 {
		c.rest.number = line
		c.failf("an entry with %d numbers is not a pair; write a row and a column", len(numbers))
		return place{}
	}
	return place{row: numbers[0], col: numbers[1], line: int32(line)}
}

// matrix reads entries in brackets, and the domain of their indices if that is given.
func (c *csplibParser) matrix(entry func()) {
	c.expect("[")
	numEntries := 0
	for c.word != "]" && c.word != ";" && c.word != "" {
		entry()
		numEntries++
		if !c.accept(",") {
			break
		}
	}
	if c.accept(";") {
		c.checkLength(numEntries, c.domain())
	}
	c.expect("]")
}

// domain reads some indices, and returns their number, or Unstated if they have no end.
func (c *csplibParser) domain() (numIndices int) {
	c.expect("int")
	if !c.accept("(") {
		return Unstated
	}
	if c.isAtNumber() {
		first := c.number()
		numIndices = 1
		if c.accept("..") {
			numIndices = Unstated
			if c.isAtNumber() {
				numIndices = max(c.number()-first+1, 0)
			}
		}
	}
	c.expect(")")
	return numIndices
}

func (c *csplibParser) checkLength(numEntries, numIndices int) {
	if numIndices != Unstated && numIndices != numEntries {
		c.failf("the matrix has %d entries, but its domain has %d; correct one of them", numEntries, numIndices)
	}
}

// boardOfParameters returns the draft of a board. Each of the three lists counts in its own way.
func (p *parser) boardOfParameters(params *parameters) *draft {
	if n, hasSize := params.numbers["n"]; hasSize {
		p.size, p.isResized = n, true
	}
	line := params.firstLine
	d := &draft{Result: Result{Line: line}, notation: csplibRole, n: p.size, size: p.size, lastLine: params.lastLine}
	d.isOpen = !p.isResized
	d.Err = params.check(d.n)
	if d.Err == nil {
		d.Board = &board.Board{N: d.n}
		d.Err = cmp.Or(blockDiagonals(d.Board, params.lists["diags"]), putAll(d.Board, params, "blocks", 1), putAll(d.Board, params, "init", 0))
	}
	return d
}

// check returns an error unless the parameters can be those of a board of n rows.
func (params *parameters) check(n int) error {
	line, length := params.firstLine, len(params.lists["diags"])
	if numDiags, ok := params.numbers["numdiags"]; ok && numDiags != length {
		return Problemf(line, "numdiags is %d, but diags has %d; correct one of them", numDiags, length)
	}
	if n == Unstated {
		return Problemf(line, `the size is missing; write "n = 8", or set {Size}`)
	}
	return checkSize(line, n)
}

func blockDiagonals(b *board.Board, diags []place) error {
	for _, pl := range diags {
		k, dir := int(pl.row), board.Direction(pl.col)
		if dir > board.Rising || k > 2*b.N-2 {
			return Problemf(int(pl.line), "[%d, %d] is no diagonal; write a number from 0 to %d, and 0 or 1", k, dir, 2*b.N-2)
		}
		b.BlockDiagonal(dir, b.CSPLibNumber(dir, k))
	}
	return nil
}

// putAll puts on a board the queens or the blocks of a list that counts from a base.
func putAll(b *board.Board, params *parameters, name string, base int) error {
	for _, pl := range params.lists[name] {
		s := board.Square{Row: int(pl.row) - base, Col: int(pl.col) - base}
		if !b.Contains(s) {
			return Problemf(int(pl.line), "[%d, %d] is off the board; in %s, count from %d to %d", pl.row, pl.col, name, base, b.N-1+base)
		}
		if err := put(b, s, name == "blocks", int(pl.line)); err != nil {
			return err
		}
	}
	return nil
}
