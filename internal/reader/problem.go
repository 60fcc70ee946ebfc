package reader

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/limit"
)

var (
	// ErrNotSolution is what the refusal of a list matches if no base makes it a solution.
	ErrNotSolution = board.ErrNotSolution
	// ErrMayBePartial is an ErrNotSolution whose only sure fault is a row without a queen.
	ErrMayBePartial = fmt.Errorf("%w, since a row has no queen", ErrNotSolution)
	// ErrNoBoard is what the refusal of a text matches if it has no data at all.
	ErrNoBoard = errors.New("no board")
)

// A Problem is why a text is refused, or a note on how it was read. It gives the
// cause and, after a semicolon, the remedy.
type Problem struct {
	Line int   // or 0, for a bad setting
	Kind error // the sentinel that it matches, or nil

	format string
	args   []any
}

// Problemf returns a problem of a line. In format, a setting stands in braces, as in {Base}.
func Problemf(line int, format string, args ...any) *Problem {
	return &Problem{Line: line, format: format, args: args}
}

// ambiguous is rule 5. It returns the refusal of something that has two fair readings.
func ambiguous(line int, what, one, other, remedy string) *Problem {
	return Problemf(line, "%s may be %s or %s; "+remedy, what, one, other)
}

// ifNoBoard is the remedy for a line that is data only by its shape.
const ifNoBoard = "if the line is no board, remove it or put // before it"

// matching gives a problem its kind.
func (p *Problem) matching(kind error) *Problem {
	p.Kind = kind
	return p
}

// Or adds a remedy to a problem.
func (p *Problem) Or(remedy string) *Problem {
	p.format += "; or " + strings.ReplaceAll(remedy, "%", "%%")
	return p
}

// Describe returns the cause and the remedy, with each setting as name calls it.
func (p *Problem) Describe(name func(setting string) string) string {
	var names []string
	for _, setting := range [...]string{"Size", "Base", "Queen", "Blocked", "Empty"} {
		names = append(names, "{"+setting+"}", strings.ReplaceAll(name(setting), "%", "%%"))
	}
	return fmt.Sprintf(strings.NewReplacer(names...).Replace(p.format), p.args...)
}

// InGo names a setting as the public package does.
func InGo(setting string) string { return "Parser." + setting }

func (p *Problem) Error() string { return p.Describe(InGo) }
func (p *Problem) Unwrap() error { return p.Kind }

// checkSize returns an error if a size that a line gives or implies is too large.
func checkSize(line, n int) error {
	if n > limit.Board {
		return Problemf(line, "the board has more than %d rows; give a smaller one", limit.Board).matching(limit.ErrSize)
	}
	return nil
}

// quote returns the start of a text, quoted for a message.
func quote(text string) string { return fmt.Sprintf("%.60q", strings.TrimSpace(text)) }
