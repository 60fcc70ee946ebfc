package picture

import (
	"fmt"
	"image/color"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/notation"
)

// Text writes boards in ASCII.
func (s Style) Text(w io.Writer, boards []*board.Board) error {
	return s.writeText(w, boards, false, func(c cell) string {
		if c.attacked {
			return "+"
		}
		return string(c.mark)
	})
}

// Unicode writes checkered boards, in colour on a terminal.
func (s Style) Unicode(w io.Writer, boards []*board.Board) error {
	return s.unicode(w, boards, wantsColor(w))
}

func (s Style) unicode(w io.Writer, boards []*board.Board, colored bool) error {
	return s.writeText(w, boards, colored, func(c cell) string {
		switch {
		case c.mark == 'Q':
			return "♛"
		case c.isBlocked():
			return "×"
		case c.attacked:
			return "•"
		case colored:
			return "·"
		case c.isDark():
			return "■"
		}
		return "□"
	})
}

func wantsColor(w io.Writer) bool {
	f, ok := w.(*os.File)
	if !ok || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return false
	}
	return term.IsTerminal(int(f.Fd())) && takesEscapes(f.Fd())
}

func (s Style) writeText(w io.Writer, boards []*board.Board, colored bool, symbol func(cell) string) error {
	for i, b := range boards {
		var out strings.Builder
		if i > 0 {
			out.WriteByte('\n')
		}
		if b.N == 0 || b.N > limit.Grid {
			notation.Write(&out, b)
		} else {
			s.writeGrid(&out, b, colored, symbol)
		}
		if _, err := io.WriteString(w, out.String()); err != nil {
			return writeError(err)
		}
	}
	return nil
}

// writeGrid makes each column as wide as the widest label, plus one place that
// holds a space or a sign.
func (s Style) writeGrid(out *strings.Builder, b *board.Board, colored bool, symbol func(cell) string) {
	width, rowWidth := 1, max(len(s.rowLabel(b.N, 0)), len(s.rowLabel(b.N, b.N-1)))
	header := func() {
		out.WriteString(strings.Repeat(" ", rowWidth))
		for col := range b.N {
			fmt.Fprintf(out, " %*s", width, s.colLabel(col))
		}
		out.WriteByte('\n')
	}
	if s.Labels {
		width = len(s.colLabel(b.N - 1))
		if !s.Chess {
			header()
		}
	}
	pad := strings.Repeat(" ", width-1)
	for c := range s.cells(b) {
		if c.Col == 0 && s.Labels {
			fmt.Fprintf(out, "%*s ", rowWidth, s.rowLabel(b.N, c.Row))
		}
		if colored {
			out.WriteString(s.terminalColors(c))
		}
		out.WriteString(pad)
		out.WriteString(symbol(c))
		last := c.Col == b.N-1
		switch {
		case c.conflict:
			out.WriteByte('!')
		case c.highlighted:
			out.WriteByte('<')
		case !last || colored:
			out.WriteByte(' ')
		}
		if last && colored {
			out.WriteString("\x1b[0m")
		}
		if last {
			out.WriteByte('\n')
		}
	}
	if s.Chess {
		header()
	}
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

func writeError(err error) error {
	if err == nil {
		return nil
	}
	return fault.Prefix(fmt.Errorf("can't write the drawing: %w", err))
}
