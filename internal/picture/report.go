package picture

import (
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
)

// A Report is a verdict on a search, for its page.
type Report struct {
	IsRight  bool
	Headline string
	Findings []Finding

	// Words returns the summary, and a remark on each finding, for one way to draw the board.
	// They are sentences without capitals or full stops.
	Words func(naming board.Naming, isTransposed bool) (summary, remarks []string)
}

// A Finding is a position to which a page leads, even if its step is not among those that are drawn.
type Finding struct {
	Kind       string
	Step, Line int
	Queens     []board.Square
	Missed     []board.Square // the queens of a solution that is missed from there, or nil
	Square     board.Square   // that leads on to it
}

// A pageFinding is a finding as the page's script takes it.
type pageFinding struct {
	Kind   string `json:"kind"`
	Step   int    `json:"step"`
	Line   int    `json:"line"`
	Queens []int  `json:"queens"`
	Missed []int  `json:"missed"`
	Square int    `json:"square"`
}

// addTo adds the report to the data of a page.
func (r *Report) addTo(data *pageData, search *Search, styles [2]Style) {
	data.Headline, data.IsRight = r.Headline, r.IsRight
	numbered := func(squares ...board.Square) []int { return search.numbered(slices.Values(squares)) }
	for _, f := range r.Findings {
		data.Findings = append(data.Findings, pageFinding{f.Kind, f.Step, f.Line, numbered(f.Queens...), numbered(f.Missed...), numbered(f.Square)[0]})
	}
	for i, s := range styles {
		summary, remarks := r.Words(s.naming(), s.isTurned != search.isByColumns)
		data.Views[i].Summary, data.Views[i].Remarks = sentences(summary), sentences(remarks)
	}
}

// sentences adds capitals and full stops.
func sentences(texts []string) (whole []string) {
	for _, text := range texts {
		whole = append(whole, capitalised(text)+".")
	}
	return whole
}
