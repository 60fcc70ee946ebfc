package reader

import "strings"

// This file says which rows belong to one board, and which grammar they then have.
//
// A passage is the rows of a board so far, and a gap is whatever lies between its last row
// and the next: blank lines, titles, labels and sizes. A row's depth is the number of
// brackets around it, and its dip the fewest that were open since the row before.

// takes reports whether a row, after a gap, belongs to a passage.
func (p *passage) takes(it *item, g *gap) bool {
	isOutside := it.depth > 0 && it.dip < it.depth-1 && g.label.kind == noItem // the brackets around all the rows have closed
	isGridRow := it.kind == marksRow && !it.isHeader || it.kind == numbersRow && it.isBits
	areNumbers := p.kind == numbersRow && it.kind == numbersRow
	mayBeMatrix := p.areBits && it.isBits && it.tally.count != 2
	switch {
	case p.kind == marksRow:
		return !isOutside && p.takesInGrid(it, g, isGridRow)
	case p.isHeaderOnly() && isGridRow && g.title.kind == noItem && it.width >= min(p.width, 2): // the first row below the labels of the columns
		return true
	case it.kind == marksRow: // only a matrix can have marks among its numbers
		return p.kind == numbersRow && p.areBits && g.title.kind == noItem && !p.isWholeGrid(g)
	case areNumbers && (!p.arePairs() || p.wraps(it) || mayBeMatrix):
		sharesBrackets := it.dip >= it.depth-1 || g.isEmpty() && it.dip > 0
		return sharesBrackets && p.takesNumbers(it, g)
	case p.kind == fenRow, it.kind == fenRow, p.kind == numbersRow && !p.arePairs(): // a FEN or a list stands alone
		return false
	}
	return p.takesSquares(it, g, isOutside)
}

func (p *passage) isHeaderOnly() bool { return p.rows.len() == 1 && p.first.isHeader }

// isColumn reports whether a passage has one number on each line.
func (p *passage) isColumn() bool {
	return p.kind == numbersRow && p.widest == 1 && p.first.opener == 0
}

// isLongColumnFor reports whether a passage is past being anything but a list with one
// number on each line, and a row is one more such line, in the same bracket if any.
func (p *passage) isLongColumnFor(it *item) bool {
	isLong := p.rows.len() > leastFull && p.kind == numbersRow && p.widest == 1 && p.isTight && !p.areBits
	isNext := it.kind == numbersRow && it.tally.count == 1 && it.value == 0 && it.opener == p.last.opener && it.dip == it.depth
	return isLong && isNext && (it.depth > 0 || !p.endsInComma)
}

// wraps reports whether a row goes on with a list that the row before has begun.
func (p *passage) wraps(it *item) bool {
	return p.rows.len() > 0 && p.kind == numbersRow && (it.depth > 0 && it.dip == it.depth || p.endsInComma && it.opener == 0)
}

// arePairs reports whether every row so far has two numbers.
func (p *passage) arePairs() bool {
	return p.kind == numbersRow && p.pairs.count == p.rows.len() && !p.isWrapped
}

// isWholeGrid reports whether a passage, before a gap, has all the rows of a grid.
func (p *passage) isWholeGrid(g *gap) bool {
	if g.isBlank && p.isTight || g.hasWords() {
		return p.height+p.dashes >= p.width
	}
	return p.height >= p.width
}

// takesInGrid is takes for a passage that is a grid.
func (p *passage) takesInGrid(it *item, g *gap, isGridRow bool) bool {
	switch {
	case g.title.kind != noItem, g.size.n != Unstated:
		return false
	case it.isHeader && !it.isBits && p.height > 0: // the labels of the columns, below the grid
		return !p.hasFooter && (!g.isBlank || !p.isWholeGrid(g))
	case p.isWholeGrid(g):
		return isGridRow && !p.hasFooter && g.isEmpty()
	}
	// Whatever comes next is meant as a row, and the grammar will name its fault.
	return isGridRow || !g.isBlank && g.label.kind == noItem && (it.opener == 0) == (p.last.opener == 0)
}

// takesNumbers is takes for a list or a matrix.
func (p *passage) takesNumbers(it *item, g *gap) bool {
	areBare := it.opener == 0 && p.last.opener == 0
	overlaps := p.tally.small&it.tally.small != 0
	areBitRows := p.areBits && it.isBits && max(p.width, it.width) > 1 && it.value == 0
	isWideEnough := p.widest > 1 || p.arePacked || p.width > 2
	switch {
	case g.title.kind != noItem, g.size.n != Unstated:
		return false
	case areBitRows && isWideEnough: // a matrix
		return !p.isWholeGrid(g) || g.isEmpty() && p.widest > 1
	case g.label.kind != noItem:
		return false
	case it.depth > 0 && it.dip == it.depth: // the same bracket
		return true
	case !areBare:
		return false
	case it.value > 0: // R's index
		return it.value == p.tally.count+1
	case p.widest == 1 && !p.endsInComma: // a number on each line
		hasEnded := g.isBlank && p.isTight && p.tally.isFull()
		return it.tally.count == 1 && !hasEnded
	case p.size.n != Unstated:
		return p.tally.count+it.tally.count <= p.size.n
	case p.endsInComma:
		return !p.tally.isFull() || !overlaps
	}
	// A wrapped list has columns that its lines are too short for, and none twice.
	return !p.tally.isFull() && !overlaps && max(p.tally.greatest, it.tally.greatest) > max(p.widest, it.tally.count)
}

// takesSquares is takes for squares and for pairs, which labels may cut into sections.
func (p *passage) takesSquares(it *item, g *gap, isOutside bool) bool {
	said := g.said().label
	sofar, isPair := p.tally, it.kind == pairsRow || it.kind == numbersRow && it.tally.count == 2
	if p.kind == numbersRow {
		sofar = p.pairs
	}
	isEmptyList := it.tally.count == 0 && said.role != noRole
	changesNotation := isPair == (p.kind == squaresRow) && sofar.count > 0
	isList := !isPair && it.kind == numbersRow
	switch {
	case (changesNotation || isList) && !isEmptyList:
		return p.kind == pairsRow && it.kind == numbersRow && it.dip > 0 // a faulty pair, for the grammar to name
	case said.role.isCSPLib(): // a file has each of its lists once
		return !p.hasRole(said.role) && (g.size.n == Unstated || p.size.n == Unstated)
	case g.size.n != Unstated && p.size.n != Unstated, said.namesBoard: // a second size or a name begins another board
		return false
	case said.role == blockedRole, said.role == queensRole && g.title.kind != noItem && !sofar.fills():
		return true
	case g.title.kind != noItem:
		return false
	case !sofar.fills() || !p.isAll(noRole, queensRole, unknownRole) || it.number == p.last.number && !isOutside:
		return true
	case p.kind == squaresRow: // a few squares after a full set are its faults, and as many again are another board
		return !isOutside && it.tally.count < sofar.count
	}
	// A pair for a row that a full set already has begins another.
	firstRow, _ := separatesNumbers.cut(strings.TrimLeft(it.text, " "))
	row, _, _ := cutNumber(firstRow)
	isRepeated := row < 64 && sofar.small>>row&1 != 0
	isParted := !g.isEmpty() && p.isTight && g.label.kind == noItem
	beginsAnother := sofar.isFull() && (isRepeated || isParted)
	return !isOutside && !beginsAnother
}

// isBareSize reports whether a passage is only the size of the board that a row begins.
func (p *passage) isBareSize(it *item, g *gap) bool {
	if p.rows.len() != 1 || !p.isColumn() || g.size.n != Unstated {
		return false
	}
	digits, next := strings.TrimSpace(string(p.rows.text)), strings.Trim(it.text, " \t,;")
	n, ok := number(digits)
	_, isNumber := column(next)
	const longest = 3 // more digits are a list, if they can be one
	if !ok || digits[0] == '0' || len(digits) > longest && canBeDigitList(digits) {
		return false
	}
	return !isNumber || it.opener != 0 || g.label.kind != noItem || len(next) == n && len(digits) < n
}

// isInterrupted reports whether a title parts a row from an unfinished board of its kind.
func (p *passage) isInterrupted(it *item, g *gap) bool {
	if g.title.kind == noItem || g.size.n != Unstated || g.said().label.namesBoard || it.kind != p.kind {
		return false
	}
	return p.kind == marksRow && !p.isWholeGrid(g) || p.isLoose() || p.widest == 1 && it.tally.count == 1 && p.rows.len() > 1 && !p.tally.fills()
}

// add adds a row that comes after a gap.
func (p *passage) add(it *item, g *gap) {
	isFirst := p.rows.len() == 0
	p.addSection(it, g)
	p.isWrapped = p.isWrapped || p.wraps(it)
	p.rows.add(it.line)
	if isFirst {
		p.first, p.kind = *it, it.kind
		p.areBits, p.arePacked, p.areQuoted = true, true, true
	}
	switch {
	case p.kind == marksRow:
	case it.kind == marksRow, p.rows.len() == 2 && p.first.isHeader && !p.first.isBits && it.isBits && it.width > 1:
		p.kind = marksRow
	case it.kind == pairsRow && p.kind == numbersRow:
		p.kind, p.tally = pairsRow, p.pairs
	case it.kind == squaresRow && p.tally.count == 0:
		p.kind = squaresRow
	}
	if it.kind != squaresRow && it.tally.count == 2 && !strings.ContainsAny(it.text, "/:=>") {
		first, _ := separatesNumbers.cut(it.text)
		row, _ := column(first)
		pair := tally{1, int64(row), it.tally.greatest, 1 << uint(row)}
		p.pairs.add(pair)
		if p.kind == pairsRow {
			it.tally = pair
		}
	}
	p.tally.add(it.tally)
	p.widest = max(p.widest, it.tally.count)
	if it.isHeader && !it.isBits && (isFirst || p.kind == marksRow) {
		p.hasFooter, p.hasLetters = !isFirst, p.hasLetters || !strings.ContainsFunc(it.text, isDigit)
	} else {
		p.height++
	}
	if !p.first.isHeader || p.first.isBits || isFirst {
		p.width = max(p.width, it.width)
	}
	p.areBits = p.areBits && it.isBits
	p.arePacked = p.arePacked && it.packed > 1 && it.packed == p.first.packed
	p.areQuoted = p.areQuoted && it.opener == '"'
	p.isTight = p.isTight || !isFirst && !g.isBlank
	p.endsInComma = strings.HasSuffix(strings.TrimRight(it.text, " \t"), ",") && !strings.HasSuffix(it.text, ",,")
	p.last.number, p.last.opener, p.last.depth = it.number, it.opener, it.depth
	if g.numDiags.n != Unstated {
		p.numDiags = g.numDiags
	}
	if g.stray.number > 0 {
		p.stray = g.stray
	}
}

// addSection begins a section at a row, if it has a label or is beyond the reach of
// the one before.
func (p *passage) addSection(it *item, g *gap) {
	var before section
	if len(p.sections) > 0 {
		before = p.sections[len(p.sections)-1]
	}
	next := section{firstRow: p.rows.len()}
	switch said := g.said(); {
	case said.kind != noItem:
		next.role, next.label = said.label.role, said.line
		p.isLabelAbove = said.kind != labelItem
	case before.role == noRole, it.dip > 0, it.number == p.last.number, p.endsInComma:
		return
	case !g.isBlank && (p.isLabelAbove || strings.HasPrefix(it.text, " ") && !strings.HasPrefix(before.label.text, " ")):
		return
	case before.role == blockedRole || before.role == blocksRole || before.role == unknownRole:
		next.role = unknownRole
	}
	if next.role != before.role || next.role == unknownRole && strings.Trim(next.label.text, " 0123456789") != strings.Trim(before.label.text, " 0123456789") {
		p.sections = append(p.sections, next)
		p.roles |= 1 << next.role
	}
}

// chooseGrammar settles what a passage of numbers is: a matrix, pairs or a list.
func (p *passage) chooseGrammar() {
	if p.kind != numbersRow {
		return
	}
	numRows, isTuple := p.rows.len(), p.first.opener == '('
	isTwoByTwo := p.areBits && numRows == 2 && p.tally.greatest <= 1 && !isTuple && (p.size.n == Unstated || p.size.n == 2)
	isPacked := p.arePacked && (p.widest == 1 || p.first.packed == numRows)
	isLonePair := isTuple && strings.Contains(string(p.rows.text), ",") || p.size.n != Unstated && p.size.n != 2 || p.first.dip < p.first.depth-1 && p.tally.greatest > 2
	hasBlankCells := p.widest == 1 && p.width > 1 || p.width > 2 && p.tally.greatest <= 1
	isMatrix := p.areBits && (p.widest > 2 || hasBlankCells || isTwoByTwo && p.widest == 2)
	switch {
	case numRows > 1 && (isPacked || isMatrix):
		p.kind = marksRow
	case p.arePairs() && (numRows > 1 || numRows == 1 && isLonePair):
		p.kind, p.tally = pairsRow, p.pairs
	}
}

// isDigitLists reports whether a number on each line is a list of digits on each.
func (p *passage) isDigitLists() bool {
	if !p.isColumn() || p.rows.len() < 2 {
		return false
	}
	first, _, _ := strings.Cut(string(p.rows.text[:min(len(p.rows.text), 64)]), "\n")
	first = strings.Trim(first, " \t,;")
	value, ok := number(first)
	return ok && len(first) >= leastFull && (value > p.rows.len() || first[0] == '0') || !ok && strings.Count(first, "-") > 2
}
