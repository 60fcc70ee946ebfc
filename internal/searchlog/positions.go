package searchlog

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/go-nqueen/nqueen/internal/board"
	"github.com/go-nqueen/nqueen/internal/reader"
)

// A form is a way in which lines are written.
//
// A short list can't be told from a figure or a move by itself: (1, 2) may be two rows or one square.
// It is a position if the log has lists of other lengths in the same form.
type form struct {
	bracket string
	words   string
}

// lengths is the set of the lengths that some lists have, with one bit for all those from three on.
type lengths uint8

const (
	singles lengths = 1 << 1
	twos    lengths = 1 << 2
	longer  lengths = 1 << 3
	places  lengths = 1 << 4 // several pairs or squares on a line
)

// An entry is the data of one line. A log has very many, so their numbers are kept apart.
type entry struct {
	line, form int32
	length     uint8 // the count of its numbers
	isPlaces   bool  // those are a row and a column in turn; otherwise they are a column for each row
	isSure     bool  // it can be nothing but a position
	key        int8  // the number that is set off before it, if that is on the board; or −1
}

// errMayBeMoves is what a refusal matches if the log could well be one of moves.
var errMayBeMoves = errors.New("moves")

func mayBeMoves(line int, cause string) error {
	problem := reader.Problemf(line, "%s; print one position on each line, as in [0] and then [0, 2]", cause)
	problem.Kind = errMayBeMoves
	return problem
}

// A positionReader reads a log twice: first its entries and their forms, and then its positions.
type positionReader struct {
	reader.Settings
	log       *Log
	entries   []entry
	numbers   []int16 // of all entries, from 0, and with gap for a dash
	forms     []form
	indexOf   map[form]int32
	ofForm    []lengths
	ofBracket map[string]lengths
}

func readPositions(r io.Reader, s reader.Settings) (*Log, error) {
	p := &positionReader{Settings: s, log: newLog(s), indexOf: map[form]int32{}, ofBracket: map[string]lengths{}}
	if err := reader.ReadData(r, s, p.addLine); err != nil {
		return nil, err
	}
	var queens []board.Square
	growth := newGrowth(s.Size)
	for _, e := range p.entries {
		numbers := p.numbers[:e.length]
		p.numbers = p.numbers[e.length:]
		e.isPlaces = e.isPlaces || e.length == 2 && p.hasPlaces(e)
		isPosition, err := p.isPosition(e, numbers)
		if err != nil {
			return nil, err
		}
		if !isPosition {
			continue
		}
		queens = p.appendQueens(queens[:0], e, numbers)
		if err := cmp.Or(p.log.add(int(e.line), queens), growth.check(int(e.line), queens)); err != nil {
			return nil, err
		}
	}
	if len(p.log.added) == 0 {
		return nil, mayBeMoves(1, "the log places no queen")
	}
	return p.log, nil
}

// addLine makes an entry of a line's data.
func (p *positionReader) addLine(l reader.Line) error {
	isFigure := func(d reader.Datum) bool { return d.Bracket == "" && d.Key < 0 && len(d.Numbers) == 1 }
	data := l.Data
	if sure := slices.DeleteFunc(slices.Clone(data), isFigure); len(sure) > 0 {
		data = sure
	} else if len(data) > 1 {
		return nil
	}
	first, start := data[0], len(p.numbers)
	if first.Squares != nil {
		p.log.Naming = board.Algebraic
	}
	e := entry{line: int32(l.Number), key: -1}
	var length lengths
	switch squares, arePlaces := p.placesOf(data); {
	case first.Board != nil && first.Board.HasBlocks():
		return reader.Problemf(l.Number, "this board has a blocked square; if its mark is an empty square, set {Empty}")
	case len(squares) > p.Size:
		return reader.Problemf(l.Number, "the position has %d queens, but {Size} is %d; correct one of them", len(squares), p.Size)
	case arePlaces && (len(squares) != 1 || first.IsNested || first.Board != nil):
		p.addPlaces(squares)
		e.isPlaces, e.isSure, length = true, true, places
	case len(data) > 1:
		return mayBeMoves(l.Number, "the line has several lists or squares, and any may be the position")
	case first.Squares != nil || first.IsInWords:
		p.addPlaces(squares)
		e.isPlaces = true
	case len(first.Numbers) > max(p.Size, 2):
		return reader.Problemf(l.Number, "the position has %d rows, but {Size} is %d; correct one of them", len(first.Numbers), p.Size)
	default:
		p.addColumns(first.Numbers)
		length = 1 << min(len(first.Numbers), 3)
		e.isSure = length == longer
	}
	if p.isOnBoard(first.Key - p.Base) {
		e.key = int8(first.Key)
	}
	e.length = uint8(len(p.numbers) - start)
	e.form = p.note(form{first.Bracket, wordsOf(l.Text)}, length)
	p.entries = append(p.entries, e)
	return nil
}

func (p *positionReader) isOnBoard(index int) bool { return index >= 0 && index < p.Size }

// gap stands for a dash or a null.
const gap = math.MinInt16

func (p *positionReader) addColumns(cols []int) {
	for _, col := range cols {
		if col == reader.Gap {
			p.numbers = append(p.numbers, gap)
		} else {
			p.numbers = append(p.numbers, narrowed(col-p.Base))
		}
	}
}

func (p *positionReader) addPlaces(squares []board.Square) {
	for _, s := range squares {
		p.numbers = append(p.numbers, narrowed(s.Row), narrowed(s.Col))
	}
}

// placesOf returns the squares of some data, if they are a grid, or squares or pairs with no word between them.
func (p *positionReader) placesOf(data []reader.Datum) (squares []board.Square, ok bool) {
	for i, d := range data {
		if i > 0 && (d.HasLabel || d.Bracket != data[0].Bracket) {
			return nil, false
		}
		numbers := d.Numbers
		if d.Key >= 0 && d.Bracket == "" && (data[0].IsNested || len(data) > 1) {
			numbers = append([]int{d.Key}, numbers...)
		}
		switch {
		case d.Board != nil:
			return slices.Collect(d.Board.Queens.All()), len(data) == 1
		case d.Squares != nil:
			squares = append(squares, d.Squares...)
		case len(numbers) == 2:
			squares = append(squares, board.Square{Row: numbers[0] - p.Base, Col: numbers[1] - p.Base})
		default:
			return nil, false
		}
	}
	return squares, true
}

// note notes that a form has a list of some length, and returns the form's index.
func (p *positionReader) note(f form, length lengths) int32 {
	index, isKnown := p.indexOf[f]
	if !isKnown {
		index = int32(len(p.forms))
		p.indexOf[f] = index
		p.forms, p.ofForm = append(p.forms, f), append(p.ofForm, 0)
	}
	p.ofForm[index] |= length
	p.ofBracket[f.bracket] |= length
	return index
}

// hasPlaces reports whether some line in the form of an entry has several pairs or squares. One alone is then a position too.
func (p *positionReader) hasPlaces(e entry) bool { return p.ofForm[e.form]&places != 0 }

// isPosition reports whether an entry is a position, or else a figure. It refuses one that may be a move.
func (p *positionReader) isPosition(e entry, numbers []int16) (bool, error) {
	switch {
	case e.isSure:
		return true, nil
	case e.isPlaces:
		if p.hasPlaces(e) {
			return true, nil
		}
	case e.length == 2:
		if p.isListOfTwo(e, numbers) {
			return true, nil
		}
	case p.isShortList(e):
		return true, nil
	case e.length == 0 || e.key < 0 || !p.isOnBoard(int(numbers[0])): // so it is no square, as q[1] = 3 is
		return false, nil
	}
	return false, mayBeMoves(int(e.line), "the line may have a move, and not a position")
}

// isListOfTwo reports whether a pair is two rows. It is if lists of other lengths have its
// form, or if they have its brackets and it goes on from the position before.
func (p *positionReader) isListOfTwo(e entry, numbers []int16) bool {
	const otherLengths = singles | longer
	if p.ofForm[e.form]&otherLengths != 0 {
		return true
	}
	bracket := p.forms[e.form].bracket
	goesOn := slices.Contains(p.log.queens, board.Square{Col: int(numbers[0])})
	return bracket != "" && p.ofBracket[bracket]&otherLengths != 0 && goesOn
}

// isShortList reports whether an entry of one number, or of none, is a position.
func (p *positionReader) isShortList(e entry) bool {
	f, ofForm := p.forms[e.form], p.ofForm[e.form]
	switch {
	case f.bracket == "":
		return ofForm&(twos|longer) != 0
	case e.length == 0:
		mayBeCall := f.bracket == "(" && f.words != "" // as in main()
		return !mayBeCall || ofForm&(singles|twos|longer) != 0
	}
	// One number in brackets is a figure if the longer lists have other brackets.
	return p.ofBracket[f.bracket]&(twos|longer) != 0 || !p.hasBracketedLists()
}

// hasBracketedLists reports whether some list of two numbers or more is in brackets.
func (p *positionReader) hasBracketedLists() bool {
	for bracket, l := range p.ofBracket {
		if bracket != "" && l&(twos|longer) != 0 {
			return true
		}
	}
	return false
}

// appendQueens appends the queens of an entry.
func (p *positionReader) appendQueens(queens []board.Square, e entry, numbers []int16) []board.Square {
	if e.isPlaces {
		for pair := range slices.Chunk(numbers, 2) {
			queens = append(queens, board.Square{Row: int(pair[0]), Col: int(pair[1])})
		}
		return queens
	}
	for row, col := range numbers {
		isEmpty := col == gap || col == -1 || int(col)+p.Base == -1
		if !isEmpty {
			queens = append(queens, board.Square{Row: row, Col: int(col)})
		}
	}
	return queens
}
