package reader

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/go-nqueen/nqueen/internal/limit"
)

// A line is a line of plain text. Several have one number if a string holds them, with \n
// between, or if they are the pieces of a long one.
type line struct {
	number int
	text   string
	isCut  bool // the text ends in it, without a line end
}

// A lineReader reads the lines of a text.
type lineReader struct {
	scanner   *bufio.Scanner
	explainer *explainer
	isLong    bool // one board may take more than MaxText
	mayBreak  bool // a long line into pieces

	latest   line     // that has been scanned
	isPiece  bool     // its line goes on
	waiting  []string // the lines that it holds, and that have not been read
	searched int      // the bytes of the scanner's buffer that are known to have no line end
	used     int64    // the bytes since the latest board
}

func newLineReader(r io.Reader) *lineReader {
	decoded := transform.NewReader(r, xunicode.BOMOverride(transform.Nop))
	lines := &lineReader{scanner: bufio.NewScanner(decoded)}
	lines.scanner.Buffer(nil, math.MaxInt)
	lines.scanner.Split(lines.split)
	return lines
}

// split is a [bufio.SplitFunc] for lines that end in CR, LF or both.
func (r *lineReader) split(data []byte, atEOF bool) (advance int, text []byte, _ error) {
	end := r.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' && data[end] != 0 {
		end++
	}
	number := r.latest.number
	if !r.isPiece {
		number++
	}
	rest, piece := string(data[end:min(end+2, len(data))]), r.breakIn(data[:end])
	r.searched = end
	switch {
	case r.used+int64(end) > MaxText && !r.isLong:
		return 0, nil, Problemf(number, "the text has over 1 GiB for one board; give a shorter one").matching(limit.ErrSize)
	case piece > 0:
		advance, end = piece, piece
	case len(data) == 0, !atEOF && (rest == "" || rest == "\r"):
		return 0, nil, nil
	case rest == "\r\n":
		advance = end + 2
	case strings.HasPrefix(rest, "\x00"):
		return 0, nil, Problemf(number, "this is not text, or is UTF-16 without a byte-order mark; save it as UTF-8")
	default:
		advance = min(end+1, len(data))
	}
	r.latest = line{number, string(data[:end]), rest == "" && piece == 0}
	if !r.isPiece {
		r.explainer.add(r.latest.text)
	}
	r.isPiece, r.searched = piece > 0, 0
	r.used += int64(advance)
	return advance, data[:end], nil
}

// betweenItems has an empty group between two items in brackets or quotes, two pairs or two squares.
var betweenItems = pattern{expr: `[\])}][,;]? ?()[\[({"\pL]|", ?()"|\d[/:] ?\d+,? ()\d+[/:]|\d,\d+ ()\d+,\d|\d \d+[,;] ()\d+ \d|[a-z]\d+,? ()[a-z]+\d`}

// breakIn returns the length of the first piece of a long line, or 0 if it stays whole, as a comment
// and a string do. Pieces keep the memory for many boards on one line from growing with their number.
func (r *lineReader) breakIn(text []byte) int {
	const longLine, window = 1 << 16, 256
	if !r.mayBreak || len(text) < longLine+window || r.searched >= longLine+window {
		return 0
	}
	match := betweenItems.regexp().FindSubmatchIndex(text[longLine : longLine+window])
	if match == nil {
		return 0
	}
	piece := string(text[:longLine+slices.Max(match[2:])])
	if beginsAsComment(piece) || strings.Count(piece, `"`)%2 == 1 {
		return 0
	}
	return len(piece)
}

func beginsAsComment(text string) bool {
	return strings.ContainsRune("#$%/", firstRune(strings.TrimSpace(text)))
}

// next returns the next line. At the end of the text, the error is io.EOF.
func (r *lineReader) next() (line, error) {
	if len(r.waiting) == 0 {
		if !r.scanner.Scan() {
			return line{}, cmp.Or(r.scanner.Err(), io.EOF)
		}
		if !strings.ContainsFunc(r.latest.text, isSpecial) {
			return r.latest, nil
		}
		r.waiting = strings.Split(unescaped(Plain(r.latest.text)), "\n")
	}
	text := r.waiting[0]
	r.waiting = r.waiting[1:]
	return line{r.latest.number, text, r.latest.isCut && len(r.waiting) == 0}, nil
}

// isSpecial reports whether a character begins an escape, or is no printable one of ASCII.
func isSpecial(r rune) bool { return r < ' ' && r != '\t' || r > '~' || r == '\\' }

var (
	// quoted is a string, and stringEscapes are those of JSON that may stand in a board.
	quoted        = pattern{expr: `"(\\.|[^"\\])*"?|'(\\.|[^'\\])*'`}
	stringEscapes = pattern{expr: `(\\["\\nrt]|\\u[0-9a-fA-F]{4})+`}
	// terminalCode is any of ECMA-48: a control sequence, a control string, or a short code.
	terminalCode = pattern{expr: `(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\a\x1b]*(\a|\x1b\\)|\x1b[ -/]*[0-~]`}
)

// unescaped undoes the escapes within the strings of a line, unless that begins as a comment does.
func unescaped(text string) string {
	if !strings.Contains(text, `\`) || beginsAsComment(text) {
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
