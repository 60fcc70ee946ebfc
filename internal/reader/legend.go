package reader

import "github.com/go-nqueen/nqueen/internal/board"

// A legend works out what the marks of one grid mean.
type legend struct {
	n          int
	means      [numMeanings]meaning // once it is settled: queen, empty or blocked
	counts     [numMeanings]int
	first      [numMeanings]line // where each first occurs, and the mark
	rows       [numMeanings]int  // how many have it
	lastRow    [numMeanings]int  // from 1
	capitals   int               // crosses that are written X
	edgeHashes int
	// By the colour of the square: the dark marks, and the marks of a plain empty square.
	darks, lights [2]int
}

func (l *legend) note(row line, s board.Square, mark rune, m meaning) {
	if l.counts[m] == 0 {
		l.first[m] = line{row.number, string(mark)}
	}
	l.counts[m]++
	if l.lastRow[m] != s.Row+1 {
		l.lastRow[m] = s.Row + 1
		l.rows[m]++
	}
	switch colour := (s.Row + s.Col) % 2; {
	case m == dark:
		l.darks[colour]++
	case m == empty && mark != '•' && mark != '+': // those two are drawn on attacked squares
		l.lights[colour]++
	case mark == 'X':
		l.capitals++
	case m == hash && (min(s.Row, s.Col) == 0 || max(s.Row, s.Col) == l.n-1):
		l.edgeHashes++
	}
}

// settle decides the marks that depend on the others, or says which it can't.
func (l *legend) settle(r *reading) error {
	l.means = [...]meaning{unknown, queen, empty, blocked, cross: blocked, hash: blocked, star: empty, dark: empty}
	total := 0
	for _, count := range l.counts {
		total += count
	}
	hasQueens := l.counts[queen] > 0
	fillsTheRest := func(m meaning) bool { return l.counts[m] > 0 && l.counts[queen]+l.counts[m] == total }
	isOneToARow := func(m meaning) bool {
		return !hasQueens && l.n >= leastFull && l.counts[m] > 0 && l.counts[m] == l.rows[m]
	}
	isCheckered := l.darks[0] == 0 && l.lights[1] == 0 || l.darks[1] == 0 && l.lights[0] == 0
	ambiguous := func(m meaning) error {
		return l.first[m].errorf("%s may mean a queen or a blocked square; set Parser.Queen, Parser.Blocked or Parser.Empty to it, "+
			"or write Q for a queen, x for a blocked square and a dot for an empty one", l.first[m].text)
	}
	switch {
	case l.counts[star] > 0 && (!hasQueens || !fillsTheRest(star)):
		return ambiguous(star)
	case l.edgeHashes == 4*(l.n-1) && l.edgeHashes > 0 && l.counts[empty] > 0:
		return l.first[hash].errorf("the ring of # may be a border or blocked squares; draw a border with + - and |, or set Parser.Blocked to #")
	case l.counts[dark] > 0 && (!isCheckered || l.counts[cross] > 0 && l.counts[empty] == 0):
		return ambiguous(dark)
	case isOneToARow(cross) && l.capitals == l.n:
		return ambiguous(cross)
	case isOneToARow(hash) && l.counts[hash] == l.n:
		return ambiguous(hash)
	case hasQueens && fillsTheRest(cross):
		l.means[cross] = empty
	}
	for _, m := range []meaning{cross, hash} {
		switch mark := l.first[m].text; {
		case fillsTheRest(m) && l.means[m] == blocked && l.n > 1:
			r.notef("took %s for a blocked square, which leaves no empty one; if it is empty, set Parser.Empty to %[1]s", mark)
		case isOneToARow(m) && (l.counts[m] == l.n || mark == "X"):
			r.notef("took %s for a blocked square; if it is a queen, set Parser.Queen to %[1]s", mark)
		}
	}
	return nil
}
