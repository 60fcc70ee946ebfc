package reader

import (
	"slices"
	"strings"
)

// A role is a set of things that the parts of a line were taken for. That of a board is its notation.
type role uint16

const (
	sizeRole role = 1 << iota
	serialRole
	labelRole
	borderRole
	listRole
	digitsRole
	columnRole
	shortListRole
	gridRole
	squaresRole
	pairsRole
	fenRole
	csplibRole
	surroundingsRole

	noRole  role = 0
	anyList      = listRole | columnRole | shortListRole
)

func (r role) String() string {
	names := [...]string{"size", "serial number", "label", "border", "list", "list", "list", "list", "grid", "squares", "pairs", "FEN", "CSPLib", "surroundings"}
	var parts []string
	for i, name := range names {
		if r&(1<<i) != 0 {
			parts = append(parts, name)
		}
	}
	return strings.Join(slices.Compact(parts), ", ")
}

// An explainer keeps lines until it is known what they were taken for. A nil one does nothing.
type explainer struct {
	explain func(line int, text, takenFor string, notes []*Problem)
	done    int // the number of lines that it has explained
	lines   []explainedLine
}

type explainedLine struct {
	text  string
	roles role
}

func newExplainer(s Settings) *explainer {
	if s.Explain == nil {
		return nil
	}
	return &explainer{explain: s.Explain}
}

// add adds the next line of the text.
func (e *explainer) add(text string) {
	if e != nil {
		e.lines = append(e.lines, explainedLine{text: text})
	}
}

// note notes what a run was taken for.
func (e *explainer) note(r *run, as role) {
	if e == nil {
		return
	}
	if r.key != noKey && as&(listRole|squaresRole|fenRole) != 0 {
		as |= serialRole
	}
	if r.hasWords && as != sizeRole && !r.label.isKnown() {
		as |= surroundingsRole
	}
	for line := r.line.number; line <= r.lastLine; line++ {
		e.noteLine(line, as)
	}
}

// noteLines notes that the lines of a board were taken for it, if they may have been figures.
func (e *explainer) noteLines(d *draft) {
	if d.notation&(digitsRole|columnRole|shortListRole|pairsRole|sizeRole) == 0 && !d.doubt.fits {
		return
	}
	for line := d.Line; e != nil && line <= d.lastLine; line++ {
		e.noteLine(line, d.notation)
	}
}

func (e *explainer) noteLine(line int, as role) {
	if e != nil && line > e.done {
		e.lines[line-e.done-1].roles |= as
	}
}

// flush explains the lines up to one, each with its own of some notes.
func (e *explainer) flush(last int, notes []*Problem) {
	for e != nil && e.done < last && len(e.lines) > 0 {
		l := e.lines[0]
		e.lines = e.lines[1:]
		e.done++
		takenFor := l.roles.String()
		if strings.TrimSpace(l.text) == "" {
			takenFor = "blank"
		} else if l.roles == noRole {
			takenFor = surroundingsRole.String()
		}
		ofLine := slices.DeleteFunc(slices.Clone(notes), func(note *Problem) bool { return note.Line > e.done })
		notes = notes[len(ofLine):]
		e.explain(e.done, l.text, takenFor, ofLine)
	}
}
