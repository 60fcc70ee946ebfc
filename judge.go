package nqueen

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/fault"
	"github.com/go-nqueen/nqueen/internal/halt"
	"github.com/go-nqueen/nqueen/internal/limit"
	"github.com/go-nqueen/nqueen/internal/puzzle"
	"github.com/go-nqueen/nqueen/internal/verdict"
)

// A Goal is what a search is meant to find.
type Goal int

// The goals of a search.
const (
	EverySolution Goal = iota
	EveryClass         // each solution, or a turn or a reflection of it
	OneSolution
)

// Judge follows a search, such as [Replay] yields, and says what it missed and where it went
// wrong. It never asks how the search works, but only what it reached:
//
//  1. A solution that the search never reaches is missed. A square with no solution under it
//     may be left untried.
//  2. An attack is a fault if the search builds on it, or has a full board with it. A queen who
//     is placed under attack and lifted at once was only tried. If a search tries queens so on
//     boards that aren't full, and never builds on one, then its full boards are tries too.
//  3. A search that ends on its first solution, with all its queens standing, is judged by
//     OneSolution in place of EverySolution. It is right if it reaches one.
//
// Judge ranges over the steps once, and its memory follows the number of different positions.
//
// A search that is wrong is no error. The error is ctx's, or it reports a step that no search
// could take. It matches [ErrSize] if there are no steps, over 33 million
// positions, or over a billion steps.
func Judge(ctx context.Context, steps iter.Seq[Step], goal Goal) (*Verdict, error) {
	v, err := judge(halt.On(ctx.Err), steps, goal)
	return v, fault.Public(err)
}

func judge(watch *halt.Watch, steps iter.Seq[Step], goal Goal) (*Verdict, error) {
	if goal < EverySolution || goal > OneSolution {
		return nil, fmt.Errorf("the goal is %d, want one of the constants", goal)
	}
	if steps == nil {
		return nil, errNilSteps
	}
	var f follower
	var j *verdict.Judge
	var start *board.Board
	for step := range steps {
		if watch.CancelledNow() {
			return nil, watch.Err
		}
		move, err := f.follow(step)
		if err != nil {
			return nil, err
		}
		if j == nil {
			j, start = verdict.NewJudge(f.start.N), f.start
		}
		if f.start != start {
			return nil, errOtherBoard
		}
		if err := errors.Join(f.checkMarks(), j.Add(move)); err != nil {
			return nil, err
		}
	}
	if watch.CancelledNow() {
		return nil, watch.Err
	}
	if j == nil {
		return nil, fmt.Errorf("%w: there are no steps to judge", limit.ErrSize)
	}
	v := verdictSoFar(j, start.N)
	v.Goal = goal
	if err := v.survey(watch, j, start); err != nil {
		return nil, err
	}
	return v, nil
}

// survey completes a verdict with what the search has missed of its goal.
func (v *Verdict) survey(watch *halt.Watch, j *verdict.Judge, start *board.Board) error {
	p, err := puzzle.New(watch, start, MaxAll)
	if err != nil {
		return err
	}
	if v.Goal == EverySolution && v.StoppedAtFirst && v.NumStanding == v.Size {
		v.Goal = OneSolution
	}
	survey := j.Survey(watch, p.Masks(), verdict.Goal(v.Goal))
	v.NumClasses, v.Total, v.TotalClasses = survey.NumClasses, survey.Total, survey.TotalClasses
	v.Missed = findingsOf(survey.Missed)
	v.IsRight = v.IsRight && !v.fallsShort()
	return watch.Err
}

// verdictSoFar ends a search, and returns the part of its verdict that doesn't depend on a goal.
func verdictSoFar(j *verdict.Judge, n int) *Verdict {
	numStanding := j.End()
	attacks := j.Attacks()
	return &Verdict{
		IsRight: attacks.NumFaults == 0, Size: n, Total: -1, TotalClasses: -1,
		NumPlaced: j.NumPlaced, NumSolutions: j.NumSolutions(), NumStanding: numStanding,
		NumAttacks: attacks.NumFaults, Attacks: findingsOf(attacks.Faults),
		NumTries: attacks.NumTries, TriesFullBoards: attacks.HasFullTries,
		NumRepeats: j.NumRepeats, Repeats: findingsOf(j.Repeats),
		StoppedAtFirst: j.HasStoppedAtFirst(), ByColumns: j.IsByColumns(),
	}
}

func findingsOf(internal []verdict.Finding) (findings []Finding) {
	for _, f := range internal {
		finding := Finding{Step: f.Step, Line: f.Line, Square: Square(f.Square), Solution: f.Solution}
		for _, q := range f.Queens {
			finding.Queens = append(finding.Queens, Square(q))
		}
		findings = append(findings, finding)
	}
	return findings
}
