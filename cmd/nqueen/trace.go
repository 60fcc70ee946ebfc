package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen"
)

const defaultFrames = 200

var traceCommand = command{"trace", "N|FILE|-", "show the search, step by step", `
  nqueen trace 4
  nqueen trace 5 -arrays -limit 6
  nqueen trace 5 -coords chess -o search.gif
  nqueen trace 4 -limit 12 -attacked -o steps.svg`, func(flags *flag.FlagSet) func(*env, []string) error {
	var limit int
	countFlag(flags, &limit, "limit", fmt.Sprintf("stop after `k` steps (default 0, for all; %d in a picture)", defaultFrames))
	arrays := flags.Bool("arrays", false, "draw each step column by column, as Tomii does, beside q_row, q_se and q_sw")
	in := inputFlags(flags, nqueen.MaxAll)
	out := outputFlags(flags, append(slices.Clone(boardFormats), "gif"), in)
	return func(e *env, operands []string) error {
		return out.with(e, func() error {
			b, err := in.board(e, operands[0])
			if err != nil {
				return err
			}
			if *arrays && !slices.Contains([]string{"", "text", "unicode"}, out.format) {
				return errors.New("-arrays needs the format text or unicode")
			}
			return e.trace(b, out, limit, *arrays)
		})
	}
}}

func (e *env) trace(b *nqueen.Board, out *output, limit int, arrays bool) error {
	var frames []nqueen.Step
	steps := 0
	for step, err := range b.Trace(e.ctx) {
		if steps++; limit == 0 && out.isPicture() && steps > defaultFrames {
			fmt.Fprintf(e.stderr, "nqueen: drew the first %d steps; -limit sets another number\n", defaultFrames)
			break
		}
		switch {
		case err != nil:
		case out.format == "gif":
			frames = append(frames, step)
		default:
			err = writeStep(out, step, arrays)
		}
		if err != nil {
			return err
		}
		if steps == limit || len(frames) > 1<<20 { // more frames than any GIF can hold
			break
		}
	}
	if steps == 0 {
		return nqueen.ErrNoSolution
	}
	if out.format == "gif" {
		return out.style.GIF(out.w, slices.Values(frames), len(frames))
	}
	return nil
}

func writeStep(out *output, step nqueen.Step, arrays bool) (err error) {
	written := nqueen.Step{Kind: step.Kind, Position: slices.Clone(step.Position)}
	for row := range written.Position {
		written.Position[row] += out.in.base()
	}
	switch {
	case arrays:
		_, err = fmt.Fprintf(out.w, "%v\n%s\n", step, besideArrays(out, step))
	case out.format == "list" || out.format == "" && !out.styled():
		_, err = fmt.Fprintln(out.w, written)
	case out.format == "json":
		err = json.NewEncoder(out.w).Encode(struct {
			Kind     string          `json:"kind"`
			Position nqueen.Position `json:"position"`
		}{step.Kind.String(), written.Position})
	case out.format == "fen" || out.isPicture():
		err = out.board(step.Board())
	default:
		out.heading = written.String() + "\n"
		err = out.board(step.Board())
	}
	return err
}

// besideArrays draws the transposed board, on which q_row[row] is about the row
// that it says, with the arrays to its right. T is true, which means free.
func besideArrays(out *output, step nqueen.Step) string {
	original := step.Board()
	b, _ := nqueen.NewBoard(original.Size()) // none of these can fail: they copy a valid board
	for _, q := range original.Queens() {
		_ = b.Place(q.Col, q.Row)
	}
	for _, s := range original.Blocked() {
		_ = b.Block(s.Col, s.Row)
	}
	var drawing strings.Builder
	style, draw := out.style, nqueen.Style.Text
	if style.Highlight = nil; out.format == "unicode" {
		draw = nqueen.Style.Unicode
	}
	_ = draw(style, &drawing, b)

	qRow, qSE, qSW := step.Arrays()
	letters := strings.NewReplacer("true", "T", "false", "F", "[", "", "]", "")
	right := []string{"q_row " + fmt.Sprint(qRow), "q_se  " + fmt.Sprint(qSE), "q_sw  " + fmt.Sprint(qSW), "q_pos " + fmt.Sprint(step.Position)}
	left := strings.Split(strings.TrimSuffix(drawing.String(), "\n"), "\n")
	width := len([]rune(slices.MaxFunc(left, func(a, b string) int { return cmp.Compare(len([]rune(a)), len([]rune(b))) })))
	rows := max(len(left), len(right))
	left, right = append(left, make([]string, rows)...), append(right, make([]string, rows)...)
	var text strings.Builder
	for i := range rows {
		text.WriteString(strings.TrimRight(fmt.Sprintf("%-*s    %s", width, left[i], letters.Replace(right[i])), " ") + "\n")
	}
	return text.String()
}
