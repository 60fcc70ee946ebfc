package main

import (
	"cmp"
	"errors"
	"flag"
	"iter"
	"strings"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/searchlog"
)

var replayCommand = command{"replay", "FILE|-", "show and judge a search of your own, from a log of its positions or moves", `
  nqueen trace 4 | nqueen replay - -n 4
  nqueen replay log.txt -n 4 -place Placing -remove Backtracking
  nqueen replay log.txt -n 4 -first
  nqueen replay log.txt -n 4 -tree -o tree.svg
  nqueen replay log.txt -n 8 -base 1 -o search.html`, func(flags *flag.FlagSet) func(*env, []string) error {
	r := &replaying{tracing: tracingFlags(flags)}
	flags.StringVar(&r.place, "place", "", "a line with this `text` places a queen on its square, and lines that are no moves are ignored")
	flags.StringVar(&r.remove, "remove", "", "a line with this `text` lifts the queen on its square, or else the latest one")
	flags.BoolVar(&r.wantsFirst, "first", false, "the search is meant to stop at one solution")
	flags.BoolVar(&r.wantsUnique, "unique", false, "the search is meant to leave out turns and reflections")
	return r.run
}}

type replaying struct {
	*tracing
	place, remove           string
	wantsFirst, wantsUnique bool
}

func (r *replaying) run(e *env, operands []string) error {
	n := r.in.parser.Size
	switch {
	case n == 0:
		return errors.New("replay needs the size of the board; give it as in -n 4")
	case r.place == "" && anySet(r.flags, "place", "remove") != "":
		return errors.New("a log of moves needs -place, with a text that is on each line that places a queen")
	case r.place != "" && r.place == r.remove:
		return errors.New("-place and -remove need different texts")
	case r.wantsFirst && r.wantsUnique:
		return errors.New("-first can't be combined with -unique")
	}
	if err := cmp.Or(limit.Check(n, nqueen.MaxAll), r.out.checkStyle(n)); err != nil {
		return err
	}
	err := r.out.with(e, func() error {
		log, err := r.read(e, operands[0])
		if err != nil {
			return err
		}
		if err := r.judge(e, log); err != nil {
			return err
		}
		return r.write(e, stepsOf(log))
	})
	if err != nil {
		return err
	}
	verdict := r.out.style.Verdict
	for sentence := range strings.SplitSeq(verdict.String(), "\n") {
		e.notef("%s", sentence)
	}
	if !verdict.IsRight {
		return errSaidNo
	}
	return nil
}

// read reads a whole log.
func (r *replaying) read(e *env, name string) (*searchlog.Log, error) {
	file, err := e.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it has only been read
	log, err := searchlog.Read(file, searchlog.Settings{Settings: r.in.settings(e, name), Place: r.place, Remove: r.remove})
	return log, inFile(name, err)
}

// judge gives the style the verdict on a log, which names squares as the log does.
func (r *replaying) judge(e *env, log *searchlog.Log) error {
	goal := nqueen.EverySolution
	if r.wantsFirst {
		goal = nqueen.OneSolution
	}
	if r.wantsUnique {
		goal = nqueen.EveryClass
	}
	verdict, err := nqueen.Judge(e.ctx, stepsOf(log), goal)
	if err != nil {
		return err
	}
	verdict.Coordinates, verdict.Base = nqueen.IndexCoordinates, r.in.base()
	if log.IsInChess() {
		verdict.Coordinates = nqueen.ChessCoordinates
	}
	r.out.style.Verdict = verdict

	impliesRemovals := r.place != "" && r.remove == ""
	if impliesRemovals && verdict.Goal != nqueen.OneSolution && len(verdict.Missed) == 0 {
		log.AddEmptyBoard() // no placing is left to imply the last ones
	}
	return nil
}

func stepsOf(log *searchlog.Log) iter.Seq[nqueen.Step] {
	return func(yield func(nqueen.Step) bool) {
		for m := range log.Moves {
			if !yield(nqueen.Step{Kind: nqueen.StepKind(m.Kind), Square: nqueen.Square(m.Square), Position: m.Position(), Size: log.N, Line: m.Line}) {
				return
			}
		}
	}
}
