package notation

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// clean returns text as UTF-8 with newlines for line ends, and with plain
// characters for what word processors and terminals make of them.
func clean(text string) string {
	text = fromUTF16(text)
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\t' }) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 {
			r = fromWindows1252(text[i])
		}
		i += size
		switch {
		case r == '\r' && strings.HasPrefix(strings.TrimPrefix(text[i:], "\r"), "\n"):
		case r == '\x1b' && strings.HasPrefix(text[i:], "["): // a terminal's colour code
			i = min(len(text)-len(strings.TrimLeft(text[i+1:], "0123456789;"))+1, len(text))
		case r == '…':
			out.WriteString("...")
		case r == '\x1a', r == '\ufeff', r == '\u2060', '\u200b' <= r && r <= '\u200f', r == '\ufe0e', r == '\ufe0f': // invisible
		default:
			out.WriteRune(plain(r))
		}
	}
	return out.String()
}

func plain(r rune) rune {
	switch {
	case r == '\r', r == '\f', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case r < utf8.RuneSelf:
		return r
	case unicode.IsSpace(r):
		return ' '
	case '！' <= r && r <= '～': // full width
		return r - '！' + '!'
	case strings.ContainsRune("“”„«»", r):
		return '"'
	case strings.ContainsRune("‘’", r):
		return '\''
	case strings.ContainsRune("│┃║", r):
		return '|'
	case strings.ContainsRune("‐‑–—−─━═", r):
		return '-'
	case '─' <= r && r <= '╰': // the corners and joints of boxes
		return '+'
	case r == '、':
		return ','
	}
	return r
}

// fromWindows1252 interprets a byte that is not UTF-8.
func fromWindows1252(b byte) rune {
	switch {
	case b == 0x85:
		return '…'
	case 0x91 <= b && b <= 0x97:
		return []rune("‘’“”•–—")[b-0x91]
	}
	return rune(b)
}

// fromUTF16 converts text if it has a byte-order mark of UTF-16, or begins as
// ASCII does in it.
func fromUTF16(text string) string {
	var low int // which byte of a pair
	switch {
	case len(text) < 2:
		return text
	case text[:2] == "\xff\xfe", text[1] == 0:
	case text[:2] == "\xfe\xff", text[0] == 0:
		low = 1
	case strings.Contains(text[:min(len(text), 256)], "\x00"):
		low = 1 - strings.IndexByte(text, 0)%2
	default:
		return text
	}
	units := make([]uint16, len(text)/2)
	for i := range units {
		units[i] = uint16(text[2*i+low]) | uint16(text[2*i+1-low])<<8
	}
	return string(utf16.Decode(units)) + text[2*len(units):]
}
