package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/draft"
	"github.com/go-nqueen/nqueen/internal/fault"
)

const (
	maxReadable = 64      // rows of the largest board that is drawn when no format is named
	maxSheet    = 1 << 16 // boards in one picture
)

var boardFormats = []string{"text", "unicode", "list", "json", "fen", "svg", "png"}

// An output writes boards in the format and to the place that its flags choose.
type output struct {
	formats      []string
	format, file string
	style        nqueen.Style
	in           *input // has the base of lists

	w            io.Writer
	gap, heading string          // stand above the next board that is drawn as text
	sheet        []*nqueen.Board // waiting to become one picture
	line         []byte
}

func outputFlags(flags *flag.FlagSet, formats []string, in *input) *output {
	o := &output{formats: formats, in: in}
	flags.StringVar(&o.format, "format", "", "the `name` of the format: "+strings.Join(formats, ", ")+"; json is JSON Lines")
	flags.StringVar(&o.file, "o", "", "write to this `file`, in the format of its extension; - is standard output, and a%02d.png or a%d.svg is a file for each board or step")
	styleFlags(flags, &o.style)
	return o
}

func (o *output) isPicture() bool { return o.format == "svg" || o.format == "png" || o.format == "gif" }

// styled reports whether a flag asks for something that only a drawing shows.
func (o *output) styled() bool {
	s := o.style
	return s.Coordinates != nqueen.NoCoordinates || s.Attacked || s.Conflicts || len(s.Highlight) > 0
}

// with opens the output, calls write, and completes what it wrote.
func (o *output) with(e *env, write func() error) error {
	if err := o.chooseFormat(); err != nil {
		return err
	}
	if o.in != nil {
		o.style.Base = o.in.base()
	}
	if numbering.MatchString(o.file) && !o.isSeries() {
		e.notef("only svg and png are written as numbered files; this is one file, named %s", o.file)
	}
	dest := newStream(e.stdout)
	o.w = dest
	file, err := o.open(e, dest)
	if err != nil {
		return err
	}
	if file != nil {
		defer file.Discard()
	}
	err = write()
	if err == nil {
		err = o.drawSheet(e)
	}
	err = cmp.Or(err, dest.flush())
	if err != nil || file == nil {
		return err
	}
	if err := e.ctx.Err(); err != nil {
		return err
	}
	return file.Commit()
}

// open points a stream at the place of the output. If that is a file to be replaced, it returns its draft.
func (o *output) open(e *env, dest *stream) (*draft.File, error) {
	if o.isSeries() || isNameOf(o.file, e.stdout) { // that is written where the shell has got to, so that nothing is overwritten
		return nil, nil
	}
	if isNameOf(o.file, e.stderr) {
		dest.buf.Reset(e.stderr)
		return nil, nil
	}
	if o.file == "" || o.file == "-" {
		return nil, o.suitTerminal(e)
	}
	file, err := draft.Create(o.file)
	if err != nil {
		return nil, err
	}
	e.target.Store(file)
	dest.buf.Reset(file)
	return file, nil
}

// suitTerminal prepares for standard output's being a terminal, if it is one.
func (o *output) suitTerminal(e *env) error {
	if !isTerminal(e.stdout) {
		return nil
	}
	isBinary := o.format == "png" || o.format == "gif"
	if isBinary && o.file == "" {
		return fmt.Errorf("%s is binary, and this is a terminal; use -o FILE, or -o - to insist", o.format)
	}
	o.w = e.stdout // unwrapped, so that Unicode sees the terminal
	return nil
}

// drawSheet draws the boards that are waiting, as one picture or as a series.
func (o *output) drawSheet(e *env) error {
	if len(o.sheet) == 0 {
		return nil
	}
	if !o.isSeries() {
		return drawBoards(o.w, o.format, o.style, o.sheet...)
	}
	style := o.style
	style.Size = cmp.Or(style.Size, seriesWidth)
	return o.writeSeries(e, len(o.sheet), func(w io.Writer, i int) error { return drawBoards(w, o.format, style, o.sheet[i]) })
}

// isNameOf reports whether a name, such as /dev/stdout, stands for the file that w writes.
func isNameOf(name string, w io.Writer) bool {
	f, isFile := w.(*os.File)
	if !isFile {
		return false
	}
	named, nameErr := os.Stat(name)
	open, openErr := f.Stat()
	return nameErr == nil && openErr == nil && os.SameFile(named, open)
}

// checkStyle returns an error if the style doesn't suit a board of n rows, whether or not it comes to be drawn.
func (o *output) checkStyle(n int) error {
	b, err := nqueen.NewBoard(n)
	if err != nil {
		return err
	}
	for _, sq := range o.style.Highlight {
		if err := b.Place(sq.Row, sq.Col); err != nil {
			return fault.In("-highlight", err)
		}
	}
	return nil
}

func (o *output) chooseFormat() error {
	if o.format == "" && o.file != "" && o.file != "-" {
		switch ext := strings.ToLower(strings.TrimPrefix(filepath.Ext(o.file), ".")); {
		case ext == "txt", ext == "":
			o.format = "" // as on standard output
		case ext == "jsonl":
			o.format = "json"
		case slices.Contains(o.formats, ext):
			o.format = ext
		default:
			return fmt.Errorf("this command has no format for %s; use -format with one of %s", o.file, strings.Join(o.formats, ", "))
		}
	}
	o.format = strings.ToLower(o.format)
	if o.format != "" && !slices.Contains(o.formats, o.format) {
		return fmt.Errorf("format is %q, want one of %s", o.format, strings.Join(o.formats, ", "))
	}
	return nil
}
