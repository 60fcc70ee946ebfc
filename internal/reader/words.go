package reader

import (
	"strings"
	"unicode"
)

// A role is what a label says of the data after it.
type role uint8

const (
	noRole      role = iota
	queensRole       // they are queens
	blockedRole      // they are blocked squares
	unknownRole      // the label has a word that is on no list
	// The lists in the files of CSPLib's problems 079 and 080.
	initRole
	blocksRole
	diagsRole
)

func (r role) isCSPLib() bool { return r >= initRole }

// The words that a label may have. It has a role only if all its words are here.
const (
	// boardWords name one board among several, whose data are its queens.
	boardWords = " answer ans arrangement attempt board case config configuration example fen input layout model output" +
		" placement position problem puzzle result sample setup sol solution test try "
	queenWords = " q qs queen queens black white given givens fixed initial start starting place placed put" +
		" preplaced clue clues piece pieces setpieces move moves pos positions coordinates coords "
	blockedWords = " block blocked blocking blocker blockers forbid forbidden exclude excluded" +
		" wall walls hole holes obstacle obstacles barred banned reserved unavailable "
	fillerWords = " a all also an and are at be cell cells chess col cols column columns const current data final first following for found" +
		" here in int is last let letting list my n next of on one our partial pre row rows s saved second square squares state the" +
		" these this to valid var with x your "
	// otherWords speak of squares that have no queen and are not blocked.
	otherWords = " allowed attacked available candidate candidates empty free highlight highlighted marked" +
		" no non not open removed safe threatened unblocked unused "
	// statisticWords name numbers that are no board.
	statisticWords = " backtracks calls count counts date elapsed iterations memory ms nodes number seconds" +
		" seed solutions steps time times timings total "
)

// A label is what the words before some data mean.
type label struct {
	role        role
	namesBoard  bool // as "Solution 2" does
	isStatistic bool // as "Nodes visited" is
	isWary      bool // it has a word for squares that aren't queens, whatever else it has
	isNumDiags  bool
	numWords    int
}

func isListed(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func readLabel(text string) (l label) {
	var hasQueens, hasBlocked, hasUnknown bool
	var csplib role
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		l.numWords++
		word = strings.ToLower(word)
		switch {
		case word == "init":
			csplib = initRole
		case word == "blocks":
			csplib, l.isWary = blocksRole, true
		case word == "diags":
			csplib = diagsRole
		case word == "numdiags":
			l.isNumDiags = true
		case isListed(boardWords, word):
			hasQueens, l.namesBoard = true, true
		case isListed(queenWords, word):
			hasQueens = true
		case isListed(blockedWords, word):
			hasBlocked, l.isWary = true, true
		case !isListed(fillerWords, word):
			hasUnknown = true
			l.isWary = l.isWary || isListed(otherWords, word)
			l.isStatistic = l.isStatistic || isListed(statisticWords, word)
		}
	}
	switch {
	case csplib != noRole && !hasUnknown:
		l.role = csplib
	case hasUnknown, hasQueens && hasBlocked:
		l.role = unknownRole
	case hasBlocked:
		l.role = blockedRole
	case hasQueens:
		l.role = queensRole
	}
	return l
}
