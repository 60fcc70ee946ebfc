package reader

import (
	"strconv"
	"strings"

	"github.com/go-nqueen/nqueen/internal/limit"
)

// tooBig stands for every number that is larger than any in a valid board.
const tooBig = 2*limit.Board + 1

// cutNumber returns the value of the digits that begin s, and the rest.
func cutNumber(s string) (value int, rest string, ok bool) {
	i := 0
	for ; i < len(s) && isDigit(rune(s[i])); i++ {
		if value < tooBig {
			value = value*10 + int(s[i]-'0')
		}
	}
	value = min(value, tooBig)
	return value, s[i:], i > 0
}

// number returns the value of s, if it is all digits.
func number(s string) (value int, ok bool) {
	value, rest, ok := cutNumber(s)
	return value, ok && rest == ""
}

// decimal returns the value of a whole number that is written as a float, such
// as 3. or 3.0e+00.
func decimal(s string) (value int, ok bool) {
	if _, rest, ok := cutNumber(s); !ok || rest == "" || !only(rest, "0123456789.eE+") {
		return 0, false
	}
	f, err := strconv.ParseFloat(s, 64)
	value = int(min(f, tooBig))
	return value, err == nil && float64(value) == f
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// only reports whether s has no characters but those of set.
func only(s, set string) bool { return strings.Trim(s, set) == "" }

// isAny reports whether word is one of words, in any case.
func isAny(word string, words ...string) bool {
	for _, w := range words {
		if strings.EqualFold(word, w) {
			return true
		}
	}
	return false
}

// cutWord removes from s a leading word, in any case, and the spaces after it.
func cutWord(s, word string) (rest string, ok bool) {
	if len(s) < len(word) || !strings.EqualFold(s[:len(word)], word) || len(s) > len(word) && isLetter(rune(s[len(word)])) {
		return s, false
	}
	return strings.TrimLeft(s[len(word):], " \t"), true
}

// A charSet is a set of ASCII characters.
type charSet [256]bool

func newCharSet(chars string) *charSet {
	set := new(charSet)
	for _, c := range []byte(chars) {
		set[c] = true
	}
	return set
}

func (set *charSet) has(r rune) bool { return r < 128 && set[r] }

// cut returns the first word of s, if the set's characters part words, and the rest.
// The word is empty if there is none.
func (set *charSet) cut(s string) (word, rest string) {
	start := 0
	for start < len(s) && set[s[start]] {
		start++
	}
	end := start
	for end < len(s) && !set[s[end]] {
		end++
	}
	return s[start:end], s[end:]
}

// hasAny reports whether s has a character of the set.
func (set *charSet) hasAny(s string) bool {
	for i := range len(s) {
		if set[s[i]] {
			return true
		}
	}
	return false
}
