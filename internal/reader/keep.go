package reader

import "slices"

// keepRuns gives the runs of the line their shapes, and leaves out those that are too slight to matter.
func (c *cutter) keepRuns(hasWords bool) {
	runs := c.runs[c.first:]
	numSizes, numBlank := 0, 0
	for i := range runs {
		if at(runs[i].entries, 0).kind == size {
			numSizes++
		} else if isPadding(runs, i) {
			numBlank++
		}
	}
	var has shapeSet
	for i := range runs {
		if r := &runs[i]; !isPadding(runs, i) {
			r.hasWords = hasWords
			r.isAlone = !hasWords && len(runs)-numSizes-numBlank <= 1
			r.shape = c.shapeOf(r)
			has[r.shape] = true
		}
	}
	if len(runs) > 1 && !c.keepsFigures {
		findDamagedItems(runs)
	}
	c.runs = c.runs[:c.first+c.dropSlight(runs, has)]
	if len(c.runs) == c.first && c.open.bracket == "" && (hasWords || len(runs) > numBlank) {
		c.above = lineOfWords
	}
	if numSizes == 1 {
		moveSizeFirst(c.runs[c.first:])
	}
}

// findDamagedItems makes data of the runs that are written like a list or a pair of their line, as [] is in [[1, 3, 0, 2], []].
func findDamagedItems(runs []run) {
	first := slices.IndexFunc(runs, func(r run) bool { return r.isItem() && (r.shape == listShape || r.shape == pairShape) })
	if first < 0 {
		return
	}
	for i := range runs {
		r, model := &runs[i], &runs[first]
		isFramed := r.isItem() && r.bracket == model.bracket && (r.isInner || !r.isBeforeWord)
		followsUnlabelled := r.label.isEmpty() && i > first
		hasSameLabel := !r.label.isEmpty() && r.label.last == model.label.last
		isBeside := r.isNested || followsUnlabelled || hasSameLabel
		if isFramed && isBeside && r.shape != sizeShape && !r.isData() {
			r.shape = mixedShape
		}
	}
}

func (r *run) isItem() bool { return r.bracket != "" || r.key != noKey }

// isPadding reports whether one of a line's runs is only the indent or the comma beside the others.
func isPadding(runs []run, i int) bool {
	entries := runs[i].entries
	return len(runs) > 1 && len(entries) > 0 && all(entries, isBlank)
}

// A shapeSet has the shapes of a line's runs.
type shapeSet [mixedShape + 1]bool

// makesSlight reports whether a shape is too slight to matter on a line that has these. A figure
// beside a row is its label, and a rule beside a list is its ornament.
func (has *shapeSet) makesSlight(s shape) bool {
	hasPlaces := has[pairShape] || has[squaresShape]
	switch s {
	case ruleShape:
		return hasPlaces || has[listShape]
	case figuresShape:
		return hasPlaces || has[rowShape]
	}
	return s == noShape
}

// dropSlight moves the runs that matter to the front, and returns their number. Each gets
// the label of those before it that are dropped, and what parts them from the run above.
func (c *cutter) dropSlight(runs []run, has shapeSet) (numKept int) {
	var above parting
	var words label
	for i := range runs {
		r := &runs[i]
		above = max(above, r.above)
		if !r.label.isEmpty() {
			words = r.label
		}
		if c.keepsFigures && r.shape == noShape && (r.numbers != nil || len(r.entries) == 0) {
			r.shape = figuresShape
		}
		if has.makesSlight(r.shape) {
			c.hasFigures = c.hasFigures || r.numbers != nil
			continue
		}
		if words.isEmpty() {
			words = c.heading
			words.isHeading = true
		}
		r.above, r.label = above, words
		above, words, c.heading = nothing, label{}, label{}
		if r.shape == sizeShape {
			words = r.label.asTitle()
		}
		if numKept < i {
			runs[numKept] = *r
		}
		numKept++
	}
	c.above = max(c.above, above)
	return numKept
}

// moveSizeFirst makes the one size of a line hold for all of it.
func moveSizeFirst(runs []run) {
	i := slices.IndexFunc(runs, func(r run) bool { return r.shape == sizeShape })
	sizeRun := runs[i]
	copy(runs[1:], runs[:i])
	runs[0] = sizeRun
}
