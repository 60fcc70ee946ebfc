package reader

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
)

// A run is some entries with no word between them.
type run struct {
	entries  []token
	line     line // on which it begins
	lastLine int
	key      int32  // or noKey
	bracket  string // that opens it, or ""
	isNested bool   // that is not its only one
	isClosed bool   // a bracket closes it
	label    label
	above    parting // from the run before
	hasWords bool    // its line has
	isAlone  bool    // its line has neither words nor other runs

	isBeforeWord bool // only a space parts it from one
	isInner      bool // its bracket is within another
	isColFirst   bool // a header has said that pairs are

	shape    shape
	numbers  []token // the entries without the signs round them, if they are all numbers and gaps
	mayBeRow bool    // those are also a row of a matrix
	cells    []cell  // of a row, once they are known
	isPacked bool    // they are the characters of one entry
}

// A parting is what lies between two runs. The greater ones part more strongly.
type parting uint8

const (
	nothing parting = iota
	blankLine
	outerBracket
	lineOfWords
)

// A cutter is rule 1: it cuts lines into runs.
type cutter struct {
	source   func() (line, error)
	lexer    lexer
	runs     []run  // those that are cut and not yet taken
	taken    int    // of those
	err      error  // that ends the lines
	comments []line // kept until there is other text, and without their signs
	skipped  []skipped
	unclosed []int // the line of each open bracket, or 0 if it may stay open

	hasNoComments bool // no line is one
	hasText       bool // some line is none
	keepsFigures  bool // even the slightest
	hasFigures    bool // some have been left out
	size          int  // the latest that is stated
	axis          axis // a row or a column that waits for the other
	isColFirst    bool // as the latest header says
	bareLabel     int  // the line of a label that lacks its squares, or 0
	openLabel     int  // the line of one that waits for them, or 0

	line    line
	first   int     // the index in runs of the line's first
	open    run     // that the next entry joins
	above   parting // since the latest run
	heading label   // of the line of words above
}

func newCutter(source func() (line, error), marks *markSet, size int) *cutter {
	return &cutter{source: source, lexer: lexer{marks: marks}, size: size, open: run{key: noKey}}
}

// peek returns a run that lies ahead, or nil if the lines end first. It is valid until drop is called.
func (c *cutter) peek(i int) *run {
	for c.taken+i >= len(c.runs) && c.err == nil {
		c.line, c.err = c.source()
		c.cutLine()
	}
	if c.taken+i >= len(c.runs) {
		return nil
	}
	return &c.runs[c.taken+i]
}

// drop drops the next run.
func (c *cutter) drop() {
	c.taken++
	if left := c.runs[c.taken:]; len(left) <= c.taken/4 {
		c.runs, c.taken = append(c.runs[:0], left...), 0
	}
}

// nextColumn returns the number on the next line, if no run lies ahead and the line has nothing else.
// Otherwise it cuts the line as peek would. It reads a long column three times as fast as cutting each line.
func (c *cutter) nextColumn() (col int32, ok bool) {
	if c.taken < len(c.runs) || c.err != nil || c.open.bracket != "" || c.above != nothing {
		return 0, false
	}
	c.line, c.err = c.source()
	col, ok = plainColumn(c.line.text)
	if !ok {
		c.cutLine()
	}
	return col, ok
}

// cutLine cuts the line that has been read, or ends the open run if there was none.
func (c *cutter) cutLine() {
	c.first = len(c.runs)
	if c.err != nil {
		c.endRun()
		c.keepRuns(false)
		c.bareLabel = cmp.Or(c.bareLabel, c.openLabel)
		if line := cmp.Or(c.unclosed...); line > 0 && c.failure() == nil && !c.keepsFigures {
			c.err = Problemf(line, "a bracket is never closed, so the text may be cut off; complete it or, "+ifNoBoard)
		}
		return
	}
	if opensCSPLib(c.line.text) {
		c.endRun()
		c.keepRuns(false)
		c.runs = append(c.runs, run{line: c.line, shape: csplibShape})
		c.err = io.EOF // the rest is for another parser
		return
	}
	tokens := c.lexer.lex(c.line.text)
	switch sign := c.commentSign(tokens); {
	case sign != "":
		c.skipComment(sign)
	case c.lexer.isGarbled:
		c.err = Problemf(c.line.number, "the text is not UTF-8; save it as that")
	case len(tokens) == 0:
		c.above = max(c.above, blankLine)
	default:
		c.hasText = true
		c.cut(c.joinPhrases(tokens))
	}
}

// failure returns the error that has ended the lines, unless that is just their end.
func (c *cutter) failure() error {
	if errors.Is(c.err, io.EOF) {
		return nil
	}
	return c.err
}

// joinPhrases returns the tokens of the line as they are once its words have been heard.
func (c *cutter) joinPhrases(tokens []token) []token {
	x := &c.lexer
	if x.has(number) && (x.has(word) || x.has(letter) || x.has(marks)) {
		tokens = joinSizes(tokens)
	}
	for i := range tokens {
		if tokens[i].kind == size {
			c.size = int(tokens[i].value)
		}
	}
	if x.has(word) && x.has(number) {
		tokens = c.joinAxes(tokens)
	}
	if x.has(joint) || at(tokens, 2).kind == closer || slices.ContainsFunc(tokens, isDotted) {
		tokens = findKeys(tokens)
	}
	if x.has(word) || x.has(letter) || x.has(square) {
		c.findWords(tokens)
	}
	if x.has(word) || c.openLabel > 0 {
		c.readHeader(tokens)
		c.followLabels(tokens)
	}
	return tokens
}

// cut adds the runs of a line.
func (c *cutter) cut(tokens []token) {
	if c.open.bracket != "" {
		tokens = c.carryOn(tokens)
	}
	hasWords := false
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case c.isKey(tokens, i):
			isNested := c.open.bracket == "{" // as in {0: 1}
			c.endRun()
			c.open.key, c.open.isNested, c.open.line = t.value, isNested, c.line
			i++
		case t.isEntry():
			c.addEntry(tokens, i)
		case t.kind == opener:
			c.openBracket(t.text)
			c.unclosed = append(c.unclosed, c.lineToClose(tokens, i))
		case t.kind == closer:
			c.unclosed = c.unclosed[:max(len(c.unclosed)-1, 0)]
			c.open.isClosed = true
			c.endRun()
		case t.kind == size, t.kind == fen:
			c.endRun()
			c.addEntry(tokens, i)
			c.endRun()
		case t.kind == word:
			c.open.isBeforeWord = t.after == space
			c.endRun()
			if t.after == comma { // as between the fields of a record
				c.open.label = label{}
			}
			c.open.label.add(t)
			hasWords = true
		default:
			c.endRun()
		}
	}
	words := c.open.label
	if c.open.bracket == "" {
		c.endRun()
		c.open.label = label{}
	}
	c.keepRuns(hasWords)
	c.placeWords(words, tokens)
	if len(c.runs) == c.first && c.open.bracket == "" {
		c.pass(c.line)
	}
}

// lineToClose returns the number of the line if the bracket at an index may hold boards. It returns 0 for one of prose.
func (c *cutter) lineToClose(tokens []token, i int) int {
	next := at(tokens, i+1)
	isFace := at(tokens, i-1).text == ":" && tokens[i].text == "(" && !isNumber(next)
	if tokens[i].text != "{" && (next.kind == word || next.kind == joint || isFace) {
		return 0
	}
	return c.line.number
}

// isKey reports whether the token at an index is a key. The last number of a list is none.
func (c *cutter) isKey(tokens []token, i int) bool {
	if !isNumber(tokens[i]) || at(tokens, i+1).kind != joint {
		return false
	}
	before := trimmed(c.open.entries, isBlank)
	return len(before) == 0 || len(before) == 1 && c.open.key != noKey
}

// addEntry adds the token at an index to the open run, and copies none while they are of one line.
func (c *cutter) addEntry(tokens []token, i int) {
	r := &c.open
	switch {
	case len(r.entries) == 0:
		r.entries, r.line = tokens[i:i+1], c.line
	case i > 0 && &r.entries[len(r.entries)-1] == &tokens[i-1]:
		r.entries = r.entries[:len(r.entries)+1]
	default:
		r.entries = append(r.entries, tokens[i])
	}
	r.lastLine = c.line.number
}

func (c *cutter) openBracket(bracket string) {
	isNested := c.open.bracket != "" && len(c.open.entries) == 0
	if isNested {
		c.above = max(c.above, outerBracket)
	}
	key := c.open.key
	if len(c.open.entries) > 0 {
		key = noKey
	}
	c.endRun()
	c.open.bracket, c.open.key, c.open.line = bracket, key, c.line
	c.open.isNested, c.open.isInner = isNested, len(c.unclosed) > 0
}

// carryOn lets a run whose bracket is still open go on in a new line. It returns the tokens
// of that line without its indent, and without a margin that the bracket's line has too.
func (c *cutter) carryOn(tokens []token) []token {
	for len(tokens) > 0 && isBlank(tokens[0]) {
		tokens = tokens[1:]
	}
	if first := at(tokens, 0); c.lexer.marks.areStrokes(first) && strings.HasPrefix(strings.TrimSpace(c.open.line.text), first.text) {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return nil
	}
	entries := c.open.entries
	tokens[0].after = newline
	if last := at(entries, len(entries)-1); isBlank(last) { // the line above ended in a delimiter
		tokens[0].after = last.after
		c.open.entries = entries[:len(entries)-1]
	}
	return tokens
}

// endRun ends the open run, and begins another. Words that no entries have followed stay as its label.
func (c *cutter) endRun() {
	r := &c.open
	next := run{key: noKey}
	mayBeEmpty := r.bracket == "[" || r.bracket != "" && c.keepsFigures                        // [] is a board, and () a position of a log
	isLoneKey := r.key != noKey && r.bracket == "" && len(c.runs) > c.first && !c.keepsFigures // as the last in {0: 1, 1: two}
	if len(r.entries) > 0 || r.isClosed && mayBeEmpty || isLoneKey {
		r.above, r.isColFirst = c.above, c.isColFirst
		c.above = nothing
		c.addParts(r)
	} else {
		next.label = r.label
	}
	*r = next
}

// placeWords gives the words at the end of a line to the run before them, or to the one below.
func (c *cutter) placeWords(words label, tokens []token) {
	endsInJoint := at(tokens, len(tokens)-1).kind == joint
	if c.open.bracket != "" {
		return
	}
	switch hasRuns := len(c.runs) > c.first; {
	case endsInJoint:
		c.heading = words
	case !hasRuns && !words.isEmpty():
		c.heading = words.asTitle()
	case hasRuns && words.saysBlocked && c.runs[len(c.runs)-1].label != words: // "c3 is blocked"
		c.runs[len(c.runs)-1].label = label{numWords: 2, saysBlocked: true}
	}
}
