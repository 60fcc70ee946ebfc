package reader

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/go-nqueen/nqueen/internal/limit"
)

// A line is a line of plain text. Several have one number if a string holds them, with \n between.
type line struct {
	number int
	text   string
	isCut  bool // the text ends in it, without a line end
}

// A lineReader reads the lines of a text.
type lineReader struct {
	scanner   *bufio.Scanner
	explainer *explainer
	searched  int      // the bytes of the scanner's buffer that are known to have no line end
	number    int      // of the latest line
	waiting   []string // the lines that it holds, and that have not been read
	isCut     bool     // it has no line end
	used      int64    // the bytes since the latest board
	most      int64    // that one board may take
}

func newLineReader(r io.Reader, isLong bool, e *explainer) *lineReader {
	decoded := transform.NewReader(r, xunicode.BOMOverride(transform.Nop))
	lines := &lineReader{scanner: bufio.NewScanner(decoded), explainer: e, most: MaxText}
	if isLong {
		lines.most = math.MaxInt64
	}
	lines.scanner.Buffer(nil, math.MaxInt)
	lines.scanner.Split(lines.split)
	return lines
}

var (
	errNotText = errors.New("not text")
	errTooLong = errors.New("too long")
)

// split is a [bufio.SplitFunc] for lines that end in CR, LF or both.
func (r *lineReader) split(data []byte, atEOF bool) (advance int, text []byte, _ error) {
	end := r.searched
	for end < len(data) && !endsLine(data[end]) {
		end++
	}
	r.searched = end
	rest := string(data[end:min(end+2, len(data))])
	switch {
	case r.used+int64(end) > r.most:
		return 0, nil, errTooLong
	case len(data) == 0, !atEOF && (rest == "" || rest == "\r"):
		return 0, nil, nil
	case rest == "":
		advance, r.isCut = end, true
	case rest[0] == 0:
		return 0, nil, errNotText
	case rest == "\r\n":
		advance = end + 2
	default:
		advance = end + 1
	}
	r.searched = 0
	r.used += int64(advance)
	return advance, data[:end], nil
}

func endsLine(b byte) bool { return b == '\n' || b == '\r' || b == 0 }

// next returns the next line. At the end of the text, the error is io.EOF.
func (r *lineReader) next() (line, error) {
	if len(r.waiting) == 0 {
		if !r.scanner.Scan() {
			return line{}, r.err()
		}
		r.number++
		text := r.scanner.Text()
		r.explainer.add(text)
		if isPlain(text) {
			return line{r.number, text, r.isCut}, nil
		}
		r.waiting = strings.Split(unescaped(Plain(text)), "\n")
	}
	text := r.waiting[0]
	r.waiting = r.waiting[1:]
	return line{r.number, text, r.isCut && len(r.waiting) == 0}, nil
}

// err returns the reason why there is no further line.
func (r *lineReader) err() error {
	switch err := r.scanner.Err(); {
	case err == nil:
		return io.EOF
	case errors.Is(err, errNotText):
		return Problemf(r.number+1, "this is not text, or is UTF-16 without a byte-order mark; save it as UTF-8")
	case errors.Is(err, errTooLong):
		return Problemf(r.number+1, "the text has over 1 GiB for one board; give a shorter one").matching(limit.ErrSize)
	default:
		return err
	}
}

// isPlain reports whether a text is printable ASCII without escapes.
func isPlain(text string) bool {
	for _, b := range []byte(text) {
		isPrintable := ' ' <= b && b <= '~' || b == '\t'
		if !isPrintable || b == '\\' {
			return false
		}
	}
	return true
}

var (
	// quoted is a string, and stringEscapes are those of JSON that may stand in a board.
	quoted        = pattern{expr: `"(\\.|[^"\\])*"?|'(\\.|[^'\\])*'`}
	stringEscapes = pattern{expr: `(\\["\\nrt]|\\u[0-9a-fA-F]{4})+`}
	// terminalCode is any of ECMA-48: a control sequence, a control string, or a short code.
	terminalCode = pattern{expr: `(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\a\x1b]*(\a|\x1b\\)|\x1b[ -/]*[0-~]`}
)

// unescaped undoes the escapes within the strings of a line, unless that begins as a comment does.
func unescaped(text string) string {
	if !strings.Contains(text, `\`) || strings.ContainsRune("#$%/", firstRune(strings.TrimSpace(text))) {
		return text
	}
	return quoted.regexp().ReplaceAllStringFunc(text, func(s string) string {
		return Plain(stringEscapes.regexp().ReplaceAllStringFunc(s, func(escapes string) (characters string) {
			_ = json.Unmarshal([]byte(`"`+escapes+`"`), &characters) // the pattern admits only what JSON does
			return characters
		}))
	})
}

// Plain returns a text with plain characters for what terminals and word processors make of them.
// A byte that is not UTF-8 becomes U+FFFD.
func Plain(text string) string {
	if strings.ContainsAny(text, "\x1b\u009b") {
		text = terminalCode.regexp().ReplaceAllString(text, "")
	}
	return strings.Map(plainRune, strings.ReplaceAll(text, "…", "..."))
}

// plainRune returns the plain character that r looks like, or −1 if it is invisible.
func plainRune(r rune) rune {
	if r < utf8.RuneSelf && unicode.IsPrint(r) {
		return r
	}
	// Each of these begins with a plain character, which stands for the others.
	for _, alike := range [...]string{"\n\f\u0085\u2028\u2029", "\t", `"“”„«»`, "'‘’", "|│┃║", "-‐‑–—−─━═", ",、", ":→"} {
		if strings.ContainsRune(alike, r) {
			return rune(alike[0])
		}
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
		return -1
	case '！' <= r && r <= '～': // full width
		return r - '！' + '!'
	case '─' <= r && r <= '╰': // the corners and joints of boxes
		return '+'
	}
	return r
}
