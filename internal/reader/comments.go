package reader

import (
	"slices"
	"strings"
)

// commentSign returns the sign that makes the line a comment, or "". A # may also be a mark, or
// stand before a serial number, a heading or a spreadsheet's error.
func (c *cutter) commentSign(tokens []token) string {
	text := strings.TrimLeft(c.line.text, " \t")
	switch {
	case text == "", c.hasNoComments, c.lexer.marks.isCustom(rune(text[0])):
		return ""
	case text[0] == '%', text[0] == '$', strings.HasPrefix(text, "//"):
		return text[:1]
	case text[0] != '#', notComment.matches(text):
		return ""
	}
	isMark := func(t token) bool { return t.kind == marks || isBinary(t) }
	isRow := slices.ContainsFunc(tokens[1:], isMark) || all(tokens, func(t token) bool { return t.isEntry() && t.value <= 1 })
	if isRow && !c.lexer.has(word) {
		return ""
	}
	return "#"
}

var notComment = pattern{expr: `^#([#(\d]| +#| +\d+ *[.:=)\[]|[A-Z/0]+[!?][,;\t]|N/A)`}

// skipComment passes over a comment. It keeps the text, in case there is nothing else.
func (c *cutter) skipComment(sign string) {
	c.lexer.isGarbled = false
	c.above = lineOfWords
	if !c.hasText {
		comment := c.line
		comment.text = strings.TrimLeft(strings.TrimLeft(comment.text, " \t"), sign)
		c.comments = append(c.comments, comment)
	}
}
