package main

import (
	"fmt"
	"slices"

	"github.com/go-nqueen/nqueen"
	"github.com/go-nqueen/nqueen/internal/limit"
)

// A marking finds out whether the solutions of a file are all those of their size, once each.
type marking struct {
	n           int // of the first solution, or else of the first board
	hasSize     bool
	base        int              // from which the file's lists count
	lines       map[uint64]int32 // on which each solution or class first stands, by key
	numRepeated int
}

// Completeness is the part of a grade that -all and -unique add.
type Completeness struct {
	Found    int `json:"found"`
	Expected int `json:"expected"`
	Repeated int `json:"repeated"`
	Missing  int `json:"missing"`
}

// keyOf returns the number of a solution, or of its class.
func (c *checking) keyOf(pos nqueen.Position) (key uint64) {
	if c.wantsClasses {
		pos = pos.Canonical()
	}
	for _, col := range pos {
		key = key<<4 | uint64(col)
	}
	return key
}

// total returns the number of the keys of a size.
func (c *checking) total(n int) int {
	count := nqueen.Count
	if c.wantsClasses {
		count = nqueen.CountUnique
	}
	if _, ok := c.totals[n]; !ok {
		c.totals[n] = int(count(n))
	}
	return c.totals[n]
}

func tooManyToMark(n int) error {
	return fmt.Errorf("n is %d, which has too many solutions to list; -all and -unique take n up to %d", n, limit.Marked)
}

// mark takes a solution, and blames it if it is repeated or of another size.
func (g *grading) mark(en entry) error {
	m, n := &g.marking, en.board.Size()
	switch {
	case m.lines == nil && n > limit.Marked:
		return tooManyToMark(n)
	case m.lines == nil:
		m.n, m.lines = n, map[uint64]int32{}
	case n != m.n:
		g.Wrong++
		return g.blame(en, fmt.Sprintf("a solution for n = %d, not %d", n, m.n))
	}
	pos, _ := en.board.Position() // a solution has one
	key := g.keyOf(pos)
	first, isRepeated := m.lines[key]
	if !isRepeated {
		m.lines[key] = int32(en.line)
		return nil
	}
	m.numRepeated++
	if g.wantsClasses {
		return g.blame(en, fmt.Sprint("in the same class as line ", first))
	}
	return g.blame(en, fmt.Sprint("repeated from line ", first))
}

// sumUpAll gives the verdict on boards that must be all the solutions.
func (g *grading) sumUpAll(e *env) error {
	m := &g.marking
	if !m.hasSize {
		g.Verdict = fmt.Sprintf("none of the solutions: %d wrong", g.Wrong)
		return nil
	}
	if m.n > limit.Marked {
		return tooManyToMark(m.n)
	}
	found, total := len(m.lines), g.total(m.n)
	g.Completeness = &Completeness{Found: found, Expected: total, Repeated: m.numRepeated, Missing: total - found}
	if err := g.blameMissing(e); err != nil {
		return err
	}
	whole, things := "every solution for n = %d, once each: %d in all", "solutions"
	if g.wantsClasses {
		whole, things = "one solution of each class for n = %d: %d in all", "classes"
	}
	if g.Fault == "" {
		g.Verdict = fmt.Sprintf(whole, m.n, total)
	} else {
		g.Verdict = fmt.Sprintf("%d of the %d %s for n = %d: %d wrong, %d repeated, %d missing", found, total, things, m.n, g.Wrong, g.Repeated, g.Missing)
	}
	if others := slices.DeleteFunc(slices.Clone(g.Sizes), func(n int) bool { return n == m.n }); len(others) > 0 {
		g.Verdict += ", with boards" + forSizes(others)
	}
	return nil
}

// blameMissing names the first few solutions that are missing, as lists that count as the file's do.
func (g *grading) blameMissing(e *env) error {
	const mostNamed = 5
	m, numNamed, wanted := &g.marking, 0, nqueen.All
	if g.wantsClasses {
		wanted = nqueen.Unique
	}
	for pos := range wanted(m.n) {
		if numNamed == min(g.Missing, mostNamed) || e.ctx.Err() != nil {
			break
		}
		if _, isFound := m.lines[g.keyOf(pos)]; isFound {
			continue
		}
		for row := range pos {
			pos[row] += m.base
		}
		if err := g.blame(entry{}, fmt.Sprint("missing: ", []int(pos))); err != nil {
			return err
		}
		numNamed++
	}
	if g.Missing > numNamed {
		return g.blame(entry{}, fmt.Sprintf("missing: %d more", g.Missing-numNamed))
	}
	return nil
}
