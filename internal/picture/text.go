package picture

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/notation"
)

// A symbolSet is a way to write the squares of a grid.
type symbolSet struct {
	queen, blocked, attacked, light, dark rune // if blocked is 0, a square keeps its mark
	isColored                             bool // by a terminal's codes
}

var (
	ascii     = symbolSet{'Q', 0, '+', '.', '.', false}
	checkered = symbolSet{'♛', '×', '•', '□', '■', false}
	colored   = symbolSet{'♛', '×', '•', '·', '·', true}
)

// Text writes boards in ASCII.
func (s Style) Text(w io.Writer, boards []*board.Board) error { return s.writeText(w, boards, ascii) }

// Unicode writes checkered boards, in colour on a terminal.
func (s Style) Unicode(w io.Writer, boards []*board.Board) error {
	if wantsColor(w) && !s.Arrays {
		return s.writeText(w, boards, colored)
	}
	return s.writeText(w, boards, checkered)
}

func wantsColor(w io.Writer) bool {
	f, isFile := w.(*os.File)
	isDeclined := os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb"
	if !isFile || isDeclined {
		return false
	}
	return term.IsTerminal(int(f.Fd())) && takesEscapes(f.Fd())
}

func (a symbolSet) symbol(c cell) rune {
	switch {
	case c.mark == 'Q':
		return a.queen
	case c.isBlocked():
		return cmp.Or(a.blocked, rune(c.mark))
	case c.attacked:
		return a.attacked
	case c.isDark():
		return a.dark
	}
	return a.light
}

func (s Style) writeText(w io.Writer, boards []*board.Board, a symbolSet) error {
	hasMarks := s.Attacked || s.Conflicts || s.Highlight.Len() > 0
	isPlain := a == ascii && !s.Labels && !hasMarks
	for i, b := range boards {
		var out strings.Builder
		if i > 0 {
			out.WriteByte('\n')
		}
		switch {
		case s.Arrays:
			if err := s.besideArrays(&out, b, a); err != nil {
				return err
			}
		case isPlain || b.N == 0 || b.N > limit.Grid:
			notation.Write(&out, b)
		default:
			out.Write(s.grid(b, a))
		}
		if _, err := io.WriteString(w, out.String()); err != nil {
			return err
		}
	}
	return nil
}

// grid makes each column as wide as the widest label, plus one place that holds a space
// or a sign.
func (s Style) grid(b *board.Board, a symbolSet) []byte {
	out := make([]byte, 0, utf8.UTFMax*b.N*b.N)
	width, rowWidth := 1, max(len(s.rowLabel(b.N, 0)), len(s.rowLabel(b.N, b.N-1)))
	header := func() {
		out = append(out, strings.Repeat(" ", rowWidth)...)
		for col := range b.N {
			out = fmt.Appendf(out, " %*s", width, s.colLabel(col))
		}
		out = append(out, '\n')
	}
	if s.Labels {
		width = len(s.colLabel(b.N - 1))
		if !s.Chess {
			header()
		}
	}
	for c := range s.cells(b) {
		if c.Col == 0 && s.Labels {
			out = fmt.Appendf(out, "%*s ", rowWidth, s.rowLabel(b.N, c.Row))
		}
		if a.isColored {
			out = append(out, s.terminalColors(c)...)
		}
		for range width - 1 {
			out = append(out, ' ')
		}
		out = utf8.AppendRune(out, a.symbol(c))
		last := c.Col == b.N-1
		switch {
		case c.conflict:
			out = append(out, '!')
		case c.highlighted:
			out = append(out, '<')
		case !last || a.isColored:
			out = append(out, ' ')
		}
		if last && a.isColored {
			out = append(out, "\x1b[0m"...)
		}
		if last {
			out = append(out, '\n')
		}
	}
	if s.Chess {
		header()
	}
	return out
}

// terminalColors returns the code that sets a cell's colours, from the cube of
// 216 that nearly every terminal has.
func (s Style) terminalColors(c cell) string {
	back := s.light
	if c.isDark() {
		back = s.dark
	}
	if c.highlighted {
		back = over(faded(s.accent, 50), back)
	}
	fore := back // the dot of an empty square shows only when the text is copied
	switch {
	case c.conflict:
		fore = conflictColor
	case c.attacked:
		fore = attackColor
	case c.mark != '.' || c.highlighted:
		fore = s.queen
	}
	index := func(c color.NRGBA) int {
		level := func(v uint8) int { return max(int(v)-35, 0) / 40 }
		return 16 + 36*level(c.R) + 6*level(c.G) + level(c.B)
	}
	return fmt.Sprintf("\x1b[38;5;%d;48;5;%dm", index(fore), index(back))
}

// over returns the colour of top painted over an opaque bottom.
func over(top, bottom color.NRGBA) color.NRGBA {
	mix := func(t, b uint8) uint8 { return uint8((int(t)*int(top.A) + int(b)*int(255-top.A)) / 255) }
	return color.NRGBA{mix(top.R, bottom.R), mix(top.G, bottom.G), mix(top.B, bottom.B), 0xff}
}
