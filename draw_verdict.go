package nqueen

import (
	"fmt"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/picture"
	"github.com/go-nqueen/nqueen/internal/verdict"
)

// reportOn returns what a page says of the steps that it draws, or nil.
func (s Style) reportOn(search *picture.Search) (*picture.Report, error) {
	start := search.Start()
	if s.Verdict != nil {
		return s.Verdict.report(start)
	}
	if !start.IsFree() {
		return nil, nil
	}
	j, hasLines := verdict.NewJudge(start.N), false
	for move := range search.Moves {
		_ = j.Add(move) // a page has fewer steps than a judge takes
		hasLines = hasLines || move.Line != 0
	}
	v := verdictSoFar(j, start.N)
	if !search.IsCut() {
		_ = v.survey(new(halt.Watch), j, start) // it fails only for a puzzle, or when it is cancelled
	}
	hasFindings := len(v.Attacks)+len(v.Missed)+len(v.Repeats) > 0
	if !hasFindings && (!hasLines || search.IsCut()) {
		return nil, nil
	}
	return v.report(start)
}

// report returns the verdict as a page shows it.
func (v *Verdict) report(start *board.Board) (*picture.Report, error) {
	if v.Size != start.N {
		return nil, fmt.Errorf("the verdict is of a board of %d rows, and the steps of one of %d", v.Size, start.N)
	}
	r := &picture.Report{IsRight: v.IsRight, Headline: v.headline()}
	missed := "Missed"
	if !v.fallsShort() {
		missed = "Passed"
	}
	var remarks []func(telling) string
	for _, kind := range []struct {
		name     string
		findings []Finding
		remark   func(telling, Finding) string
	}{{"Attack", v.Attacks, telling.attack}, {missed, v.Missed, telling.wayOn}, {"Repeat", v.Repeats, telling.repeat}} {
		for _, f := range kind.findings {
			drawn, err := f.drawn(kind.name, start)
			if err != nil {
				return nil, err
			}
			r.Findings = append(r.Findings, drawn)
			remarks = append(remarks, func(t telling) string { return kind.remark(t, f) })
		}
	}
	r.Words = func(naming board.Naming, isTransposed bool) (summary, ofFindings []string) {
		t := telling{v, naming, isTransposed}
		for _, remark := range remarks {
			ofFindings = append(ofFindings, remark(t))
		}
		return t.summary(), ofFindings
	}
	return r, nil
}

// drawn returns a finding as a page draws it, or an error if it is off the board.
func (f Finding) drawn(kind string, start *board.Board) (picture.Finding, error) {
	drawn := picture.Finding{Kind: kind, Step: f.Step, Line: f.Line, Square: board.Square(f.Square)}
	for _, q := range f.Queens {
		drawn.Queens = append(drawn.Queens, board.Square(q))
	}
	if len(f.Solution) > len(f.Queens) {
		for q := range f.Solution.queens {
			drawn.Missed = append(drawn.Missed, q)
		}
	}
	for _, squares := range [][]board.Square{drawn.Queens, drawn.Missed, {drawn.Square}} {
		for _, s := range squares {
			if err := start.Check(s); err != nil {
				return drawn, fmt.Errorf("%w, in the verdict", err)
			}
		}
	}
	return drawn, nil
}

// headline gives the verdict in few enough words for one line of a phone.
func (v *Verdict) headline() string {
	switch {
	case v.NumAttacks > 0:
		return "Wrong: queens attack each other"
	case !v.IsRight && v.Goal == EveryClass:
		return "Wrong: " + share(v.NumClasses, v.TotalClasses, "class") + " reached"
	case !v.IsRight && v.Total > 0:
		return "Wrong: " + share(v.NumSolutions, v.Total, "solution") + " reached"
	case !v.IsRight:
		return "Wrong: solutions are missed"
	}
	return "No fault found"
}

func (t telling) wayOn(f Finding) string {
	return "from here the safe square " + t.name(f.Square) + " leads on to the faint solution, which is missed"
}

func (telling) repeat(Finding) string { return "the search has reached this solution before" }
