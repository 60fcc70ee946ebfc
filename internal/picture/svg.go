package picture

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

// SVG writes the picture of boards.
func (s Style) SVG(w io.Writer, boards []*board.Board) error {
	sc, err := s.layOut(boards)
	if err != nil {
		return err
	}
	title, description := s.describe(boards)
	out := bufio.NewWriter(w) // keeps the first error for Flush
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n<title>%s</title>\n<desc>%s</desc>\n<defs>\n",
		sc.size.X, sc.size.Y, escape(title), escape(description))
	defined := map[shape]bool{square: true}
	for _, l := range sc.layers {
		if !defined[l.shape] {
			defined[l.shape] = true
			fmt.Fprintf(out, "<path id=\"nqueen-%s\" d=\"%s\"/>\n", l.shape.name, strings.TrimSpace(l.shape.path))
		}
	}
	fmt.Fprintln(out, "</defs>")
	for _, l := range sc.layers {
		l.writeSVG(out)
	}
	fmt.Fprintln(out, "</svg>")
	return writeError(out.Flush())
}

func (l layer) writeSVG(out *bufio.Writer) {
	paint := fmt.Sprintf(`class="%s" fill="#%02x%02x%02x"`, l.class, l.color.R, l.color.G, l.color.B)
	if l.color.A != 0xff {
		paint += fmt.Sprintf(` fill-opacity="%.3f"`, float64(l.color.A)/0xff)
	}
	if l.shape == square {
		fmt.Fprintf(out, `<path %s d="`, paint)
		for _, r := range l.places {
			fmt.Fprintf(out, "M%d %dh%dv%dh%dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), -r.Dx())
		}
		fmt.Fprintln(out, `"/>`)
		return
	}
	fmt.Fprintf(out, "<g %s>\n", paint)
	for _, r := range l.places {
		fmt.Fprintf(out, `<use xlink:href="#nqueen-%s" transform="translate(%d %d) scale(%g %g)"/>`+"\n",
			l.shape.name, r.Min.X, r.Min.Y, float64(r.Dx())/100, float64(r.Dy())/100)
	}
	fmt.Fprintln(out, "</g>")
}

// describe returns the title and the description for screen readers.
func (s Style) describe(boards []*board.Board) (title, description string) {
	const mostBoards = 16
	title = fmt.Sprintf("%d by %[1]d chessboard", boards[0].N)
	if len(boards) > 1 {
		title = fmt.Sprintf("%d chessboards", len(boards))
	}
	if s.Title != "" {
		title = s.Title
	}
	var parts []string
	for i, b := range boards[:min(len(boards), mostBoards)] {
		if len(boards) > 1 {
			parts = append(parts, fmt.Sprintf("Board %d.", i+1))
		}
		parts = append(parts, s.list("Queens", b.N, &b.Queens))
		if b.Blocks.Len() > 0 {
			parts = append(parts, s.list("Blocked", b.N, &b.Blocks))
		}
		if count := b.NumDiagonals(); count > 0 {
			parts = append(parts, fmt.Sprintf("Blocked diagonals: %d.", count))
		}
		if s.Conflicts {
			parts = append(parts, s.list("In conflict", b.N, conflicts(b)))
		}
		if s.Highlight.Len() > 0 {
			parts = append(parts, s.list("Highlighted", b.N, &s.Highlight))
		}
	}
	if len(boards) > mostBoards {
		parts = append(parts, fmt.Sprintf("And %d more boards.", len(boards)-mostBoards))
	}
	return title, strings.Join(parts, " ")
}

// list names the squares of a set, or counts them if they are too many to hear.
func (s Style) list(what string, n int, set *board.Set) string {
	if set.Len() == 0 || set.Len() > 32 {
		return fmt.Sprintf("%s: %d.", what, set.Len())
	}
	var names []string
	for sq := range set.All() {
		names = append(names, s.name(n, sq))
	}
	return what + ": " + strings.Join(names, ", ") + "."
}

// name returns what the picture's labels call a square, in chess style if it has none.
func (s Style) name(n int, sq board.Square) string {
	if s.Labels && !s.Chess {
		return sq.String()
	}
	s.Chess = true
	return s.colLabel(sq.Col) + s.rowLabel(n, sq.Row)
}

// escape returns text as XML content, without the characters that XML forbids.
func escape(text string) string {
	text = strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
			return '\ufffd'
		}
		return r
	}, text)
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#39;").Replace(text)
}
