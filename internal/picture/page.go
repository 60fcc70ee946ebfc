package picture

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"image/color"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/trail"
)

//go:embed page.html
var pageTemplate string

// pageData is what the page's script draws. It holds no text of the caller's.
// A square is n × its row + its column.
type pageData struct {
	N           int      `json:"n"`
	Given       []int    `json:"given"`
	Blocked     []int    `json:"blocked"`
	Highlighted []int    `json:"highlighted"`
	Files       []string `json:"files"`
	Letters     []string `json:"letters"` // of the candidates
	Labels      bool     `json:"labels"`
	Base        int      `json:"base"`
	IsByColumns bool     `json:"isByColumns"`
	IsTurned    bool     `json:"isTurned"` // at first
	Views       [2]view  `json:"views"`    // of the board filled by rows, and by columns
	IsCut       bool     `json:"isCut"`
	Ending      string   `json:"ending"`
	Events      []event  `json:"events"`
	// Steps has these numbers for each step: its event, how many queens of the step before it
	// keeps, and two lists of squares after their lengths: the queens that it adds, and its candidates.
	Steps []int `json:"steps"`
	Lines []int `json:"lines"` // of the log, for each step, or nil

	Headline string        `json:"headline"` // of the verdict, or "" if there is none
	IsRight  bool          `json:"isRight"`
	Findings []pageFinding `json:"findings"`
}

// A view is one way to draw the board, with the words that name its squares as they are then drawn.
type view struct {
	Chess   bool     `json:"chess"`
	Arrays  bool     `json:"arrays"` // its captions speak of q_pos
	Summary []string `json:"summary"`
	Remarks []string `json:"remarks"` // on each finding
}

// An event is what happens in a step. Many steps have the same.
type event struct {
	Mark     string    `json:"mark"` // on the square that changed, or "" if none did
	Square   int       `json:"square"`
	DeadRow  int       `json:"deadRow"`
	Tone     tone      `json:"tone"`
	Solution int       `json:"solution"` // its number, or 0
	Attack   bool      `json:"attack"`   // the queen that moved is attacked
	Captions [2]string `json:"captions"` // for the board filled by rows, and by columns
}

// Page writes a web page that replays a search of one board, with a report that may be nil.
func (s Style) Page(w io.Writer, search *Search, report *Report) error {
	n, cssWidth := search.mostRows, "none"
	if s.Size > 0 {
		cssWidth = fmt.Sprint(s.Size, "px")
	}
	data, _ := json.Marshal(s.pageData(search, report)) // has nothing that JSON can't express
	_, err := strings.NewReplacer(
		"{{title}}", escape(cmp.Or(s.Title, fmt.Sprintf("Backtracking for %d queens", n))),
		"{{data}}", string(data), "{{queen}}", queenShape().path, "{{width}}", cssWidth,
		"{{light}}", cssColor(s.light), "{{dark}}", cssColor(s.dark), "{{piece}}", cssColor(s.queen),
		"{{accent}}", cssColor(s.accent), "{{solved}}", cssColor(s.color(solvedTone)),
	).WriteString(w, pageTemplate)
	return err
}

// views returns the styles for the board filled by rows, and by columns. One of them draws the
// search as it is. The other transposes it, and so can't call its squares by their names in chess.
func (s Style) views(search *Search) [2]Style {
	byRows, byColumns := s, s
	byRows.Arrays = false
	byColumns.isTurned = true
	byColumns.Arrays = s.Arrays || !search.isByColumns
	if search.isByColumns {
		byRows.Labels, byRows.Chess = true, false
	}
	if byColumns.Arrays {
		byColumns.Labels, byColumns.Chess = true, false
	}
	return [2]Style{byRows, byColumns}
}

// numbered returns the numbers that the page gives some squares of the board that was searched.
func (s *Search) numbered(squares iter.Seq[board.Square]) []int {
	numbers := []int{}
	for sq := range squares {
		numbers = append(numbers, s.number(s.flip(sq)))
	}
	return numbers
}

// number returns the one that it gives a square of the account.
func (s *Search) number(sq board.Square) int { return s.mostRows*sq.Row + sq.Col }

func (s Style) pageData(search *Search, report *Report) pageData {
	start, styles := search.Start(), s.views(search)
	data := pageData{
		N: start.N, Given: search.numbered(start.Queens.All()), Blocked: search.numbered(start.Blocked()), Highlighted: search.numbered(s.Highlight.All()),
		Labels: s.Labels, Base: s.Base, IsByColumns: search.isByColumns, IsTurned: s.Arrays || search.isByColumns,
		IsCut: search.isCut, Ending: search.ending(), Findings: []pageFinding{},
	}
	for i, style := range styles {
		data.Views[i] = view{Chess: style.naming() == board.Algebraic, Arrays: style.Arrays}
	}
	if report != nil {
		report.addTo(&data, search, styles)
	}
	for i := range start.N {
		data.Files = append(data.Files, board.FileName(i))
		data.Letters = append(data.Letters, candidateName(2*i), candidateName(2*i+1))
	}
	data.addSteps(search, styles)
	return data
}

func (data *pageData) addSteps(search *Search, styles [2]Style) {
	hasLines := slices.ContainsFunc(search.steps, func(st step) bool { return st.line != 0 })
	var before []board.Square
	indexOf := map[event]int{}
	for _, st := range search.steps {
		e := styles[0].event(search, st)
		if _, ok := indexOf[e]; !ok {
			indexOf[e] = len(data.Events)
			data.Events = append(data.Events, e)
			data.Events[indexOf[e]].Captions[1] = capitalised(styles[1].caption(st).String())
		}
		queens := st.queens()
		kept := trail.NumShared(before, queens)
		data.Steps = append(data.Steps, indexOf[e], kept)
		for _, squares := range [][]board.Square{queens[kept:], st.candidates(st.numTried)} {
			data.Steps = append(data.Steps, len(squares))
			for _, sq := range squares {
				data.Steps = append(data.Steps, search.number(sq))
			}
		}
		if hasLines {
			data.Lines = append(data.Lines, st.line)
		}
		before = queens
	}
}

// event returns what happens in a step, without the second caption, which follows from the rest.
func (s Style) event(search *Search, st step) event {
	e := event{Square: search.number(st.moved.queen), DeadRow: st.deadRow()}
	if st.movesQueen() {
		e.Mark = [...]string{trail.Placed: "placed", trail.TakenBack: "lifted"}[st.kind]
	}
	if st.kind == trail.Solved {
		e.Solution = st.solution
	}
	_, e.Attack = st.moved.attacker()
	c := s.caption(st)
	e.Captions[0], e.Tone = capitalised(c.String()), c.tone
	return e
}

func cssColor(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
