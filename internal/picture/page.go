package picture

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"image/color"
	"io"
	"iter"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
)

//go:embed page.html
var pageTemplate string

// pageData is what the page's script gets. It holds no text of the caller's.
type pageData struct {
	N           int      `json:"n"`
	Given       []int    `json:"given"` // a square is n × its row + its column
	Blocked     []int    `json:"blocked"`
	Highlighted []int    `json:"highlighted"`
	RowLabels   []string `json:"rowLabels"`
	ColLabels   []string `json:"colLabels"`
	Chess       bool     `json:"chess"`
	Arrays      bool     `json:"arrays"`
	IsCut       bool     `json:"isCut"`
	// Steps has these numbers for each step: its kind, the column of its square, how many
	// queens of the step before it keeps, how many it adds, and the columns of those.
	Steps []int `json:"steps"`
}

// Page writes a web page that replays steps, which are all of one board.
func (s Style) Page(w io.Writer, steps []Step) error {
	start := steps[0].Start
	width, err := s.boardWidth(start.N, sizing{perRow: 60, fewestRows: 7, mostRows: 10})
	if err != nil {
		return err
	}
	data, _ := json.Marshal(s.pageData(steps)) // has nothing that JSON can't express
	_, err = strings.NewReplacer(
		"{{title}}", escape(s.titleOr(fmt.Sprintf("Backtracking for %d queens", start.N))),
		"{{data}}", string(data), "{{queen}}", queenShape().path, "{{width}}", fmt.Sprint(width),
		"{{light}}", cssColor(s.light), "{{dark}}", cssColor(s.dark), "{{piece}}", cssColor(s.queen), "{{accent}}", cssColor(s.accent),
	).WriteString(w, pageTemplate)
	return writeError(err)
}

func (s Style) pageData(steps []Step) pageData {
	start := steps[0].Start
	numbered := func(squares iter.Seq[board.Square]) []int {
		numbers := []int{}
		for sq := range squares {
			numbers = append(numbers, start.N*sq.Row+sq.Col)
		}
		return numbers
	}
	data := pageData{
		N: start.N, Given: numbered(start.Queens.All()), Blocked: numbered(start.Blocked()), Highlighted: numbered(s.Highlight.All()),
		Chess: s.Chess, Arrays: s.Arrays,
	}
	for i := range start.N {
		data.RowLabels, data.ColLabels = append(data.RowLabels, s.rowLabel(start.N, i)), append(data.ColLabels, s.colLabel(i))
	}
	var before []int
	for _, st := range steps {
		kept := sharedQueens(before, st.Position)
		data.Steps = append(data.Steps, int(st.Kind), st.Square.Col, kept, len(st.Position)-kept)
		data.Steps = append(data.Steps, st.Position[kept:]...)
		before = st.Position
	}
	last := steps[len(steps)-1]
	data.IsCut = len(last.Position) > 0 || len(last.candidates()) > 0
	return data
}

func cssColor(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
