package reader

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
)

var errTooLong = fmt.Errorf("%w: the text of one board is over 1 GiB", limit.ErrSize)

// A decoder turns bytes into lines of plain UTF-8.
type decoder struct {
	emit   func(line) error
	limit  int // of the bytes between one board and the next
	used   int
	number int // of the last line
}

func (d *decoder) renewLimit() { d.used = 0 }

func (d *decoder) decode(r io.Reader) error {
	r = asUTF8(r)
	var unfinished strings.Builder // the text since the last line end
	for buf := make([]byte, 512); ; {
		n, err := r.Read(buf)
		chunk := buf[:n]
		if n > d.limit-d.used {
			return errTooLong
		}
		d.used += n
		if bytes.IndexByte(chunk, 0) >= 0 {
			return line{number: d.number + 1}.errorf("this is not text, since it has a zero byte; give a board in UTF-8 or UTF-16")
		}
		end := bytes.LastIndexByte(chunk, '\n') + 1
		if end == 0 { // a last carriage return may yet be followed by a newline
			end = bytes.LastIndexByte(bytes.TrimRight(chunk, "\r"), '\r') + 1
		}
		if errors.Is(err, io.EOF) {
			end = n
		}
		if end > 0 || errors.Is(err, io.EOF) {
			unfinished.Write(chunk[:end])
			if err := d.emitLines(plainText(unfinished.String())); err != nil {
				return err
			}
			unfinished.Reset()
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fault.Prefix(err)
		}
		unfinished.Grow(n - end) // doubles, and so leaves less garbage than writing alone
		unfinished.Write(chunk[end:])
		if n == len(buf) && n < 1<<16 {
			buf = make([]byte, 4*n)
		}
	}
}

// emitLines also cuts a line at each \n, as programs print the line ends in a string.
func (d *decoder) emitLines(text string) error {
	hasEscapes := strings.Contains(text, `\n`)
	for text != "" {
		l := text
		if end := strings.IndexByte(text, '\n'); end >= 0 {
			l = text[:end]
		}
		text = text[min(len(l)+1, len(text)):]
		d.number++
		for hasEscapes && strings.Contains(l, `\n`) {
			var part string
			part, l, _ = strings.Cut(l, `\n`)
			if err := d.emit(line{d.number, strings.TrimSuffix(part, `\r`)}); err != nil {
				return err
			}
		}
		if err := d.emit(line{d.number, l}); err != nil {
			return err
		}
	}
	return nil
}

// plainText returns text with newlines for line ends, and with plain characters for
// what word processors and terminals make of them.
func plainText(text string) string {
	if isPlain(text) {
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
			out.WriteRune(plainRune(r))
		}
	}
	return out.String()
}

func isPlain(text string) bool {
	for _, c := range []byte(text) {
		if c > '~' || c < ' ' && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

func plainRune(r rune) rune {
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

// asUTF8 converts r if it has a byte-order mark of UTF-16, or begins as ASCII does in it.
func asUTF8(r io.Reader) io.Reader {
	const sniffed = 256
	in := bufio.NewReaderSize(r, sniffed)
	start, err := in.Peek(sniffed)
	if err != nil { // the text is short, and a terminal or a broken source mustn't be asked again
		in = bufio.NewReaderSize(io.MultiReader(bytes.NewReader(start), failingReader{err}), sniffed)
	}
	switch zero := bytes.IndexByte(start, 0); {
	case bytes.HasPrefix(start, []byte("\xff\xfe")):
		return &utf16Reader{in: in}
	case bytes.HasPrefix(start, []byte("\xfe\xff")):
		return &utf16Reader{in: in, low: 1}
	case zero >= 0:
		return &utf16Reader{in: in, low: 1 - zero%2}
	}
	return in
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// A utf16Reader reads UTF-16 as UTF-8. Its Read needs room for any character.
type utf16Reader struct {
	in  *bufio.Reader
	low int // which byte of a pair
}

func (u *utf16Reader) Read(p []byte) (n int, err error) {
	for err == nil && n+utf8.UTFMax <= len(p) {
		var r, second rune
		if r, err = u.unit(); err == nil && utf16.IsSurrogate(r) {
			second, err = u.unit()
			r = utf16.DecodeRune(r, second)
		}
		if err == nil {
			n += utf8.EncodeRune(p[n:], r)
		}
	}
	return n, err
}

// unit returns the next pair of bytes, or a last odd one.
func (u *utf16Reader) unit() (rune, error) {
	first, err := u.in.ReadByte()
	if err != nil {
		return 0, err
	}
	second, err := u.in.ReadByte()
	if errors.Is(err, io.EOF) {
		return rune(first), nil
	}
	pair := [2]rune{rune(first), rune(second)}
	return pair[u.low] | pair[1-u.low]<<8, err
}
