package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/notation"
)

var traceCommand = command{"trace", "N|FILE|-", "show the search, step by step", `
  nqueen trace 4
  nqueen trace 4 -o handout.png
  nqueen trace 5 -arrays -limit 6 -o slides.gif
  nqueen trace 4 -tree -o tree.svg
  nqueen trace 4 -o 'slide%02d.png'
  nqueen trace 8 -o search.html`, func(flags *flag.FlagSet) func(*env, []string) error {
	t := tracingFlags(flags)
	return func(e *env, operands []string) error {
		return t.out.with(e, func() error {
			b, err := t.in.board(e, operands[0])
			if err != nil {
				return err
			}
			if err := cmp.Or(t.out.checkStyle(b.Size()), limit.Check(b.Size(), nqueen.MaxAll)); err != nil {
				return err
			}
			return t.write(e, b.Steps())
		})
	}
}}

// A tracing writes the steps of a search as its flags say.
type tracing struct {
	flags  *flag.FlagSet
	in     *input
	out    *output
	limit  int
	isTree bool

	seconds []nqueen.Square // the queens that the latest step's Position lacks
}

func tracingFlags(flags *flag.FlagSet) *tracing {
	t := &tracing{flags: flags, in: inputFlags(flags, nqueen.MaxAll)}
	t.out = outputFlags(flags, append(slices.Clone(boardFormats), "gif", "html"), t.in)
	countFlag(flags, &t.limit, "limit", "stop after `k` steps (default 0, for all; a drawing stops sooner)")
	flags.BoolVar(&t.out.style.Arrays, "arrays", false, "draw each step column by column, as Tomii does, beside q_row, q_se, q_sw and q_pos")
	flags.BoolVar(&t.isTree, "tree", false, "draw the search tree, as SVG")
	return t
}

// write writes the steps, as text or as a drawing.
func (t *tracing) write(e *env, steps iter.Seq[nqueen.Step]) error {
	format := t.out.format
	switch {
	case t.isTree && t.out.style.Arrays:
		return errors.New("-tree can't be combined with -arrays")
	case t.isTree && t.out.isSeries():
		return errors.New("-tree makes one picture; give -o a name without %d")
	case t.isTree && format != "svg" && format != "":
		return errors.New("-tree needs the format svg")
	case t.isTree, format == "html", t.out.isPicture():
		return t.draw(e, steps)
	case t.out.style.Arrays && !slices.Contains([]string{"", "text", "unicode"}, format):
		return fmt.Errorf("-arrays can't be written as %s", format)
	}
	return writeEach(untilDone(e, steps), t.limit, t.writeStep)
}

// writeStep writes a step as text.
func (t *tracing) writeStep(step nqueen.Step) (err error) {
	o := t.out
	t.noteSeconds(step)
	switch {
	case o.style.Arrays:
		o.gap, o.heading = "", string(t.line(step))
		err = cmp.Or(o.draw(t.boardOf(step)), o.text("\n", nil))
	case o.format == "list" || o.format == "" && !o.styled():
		_, err = o.w.Write(t.line(step))
	case o.format == "json":
		list := bytes.TrimSpace(notation.AppendList(nil, step.Position, t.in.base(), ','))
		_, err = fmt.Fprintf(o.w, `{"kind":%q,"position":%s%s}`+"\n", step.Kind, list, t.secondsInJSON())
	default:
		o.heading = string(t.line(step))
		err = o.board(t.boardOf(step))
	}
	return err
}

// noteSeconds keeps track of the queens that a log puts in a row which has one already.
func (t *tracing) noteSeconds(step nqueen.Step) {
	q := step.Square
	switch {
	case step.Kind == nqueen.TakenBack:
		t.seconds = slices.DeleteFunc(t.seconds, func(second nqueen.Square) bool { return second == q })
	case step.Kind == nqueen.Placed && step.Position[q.Row] != q.Col:
		t.seconds = append(t.seconds, q)
	}
}

// line returns a line with the kind of a step and its queens.
func (t *tracing) line(step nqueen.Step) []byte {
	base := t.in.base()
	line := notation.AppendList([]byte(step.Kind.String()+" "), step.Position, base, ' ')
	for _, q := range t.seconds {
		line = fmt.Appendf(line[:len(line)-1], " and (%d,%d)\n", q.Row+base, q.Col+base)
	}
	return line
}

func (t *tracing) secondsInJSON() string {
	if len(t.seconds) == 0 {
		return ""
	}
	var pairs []string
	for _, q := range t.seconds {
		pairs = append(pairs, fmt.Sprintf("[%d,%d]", q.Row+t.in.base(), q.Col+t.in.base()))
	}
	return `,"and":[` + strings.Join(pairs, ",") + "]"
}

func (t *tracing) boardOf(step nqueen.Step) *nqueen.Board {
	b := step.Board()
	for _, q := range t.seconds {
		_ = b.Place(q.Row, q.Col) // a log's squares are on its board
	}
	return b
}
