package boardfile

import (
	"slices"
	"strings"

	"queens.test/queens.git/board"
)

// sketchOf turns the rows of one grid into a board. textAfterRow is the first
// line of text below any of them, or 0.
func sketchOf(rows []row, textAfterRow int) (sketch, error) {
	rows = withoutBorders(rows)
	if marked, ok := withoutPadding(rows); ok {
		if 2*len(marked) <= len(rows) && checkSquare(rows) == nil {
			return sketch{}, errorAt(marked[0].line, "the board may have size %d or, with the empty cells, %d: write . in every open square or in none", len(marked), len(rows))
		}
		rows = marked
	} else if err := checkEmptyCells(rows, textAfterRow); err != nil {
		return sketch{}, err
	}
	for _, check := range []func([]row) error{checkSquare, checkLabels, checkMarks} {
		if err := check(rows); err != nil {
			return sketch{}, err
		}
	}
	s := sketch{line: rows[0].line, size: len(rows)}
	for i, r := range rows {
		s.hasMarks = s.hasMarks || !r.isEmpty()
		for col, c := range r.cells {
			switch c {
			case queenCell:
				s.queens = append(s.queens, board.Square{Row: i, Col: col})
			case blockedCell:
				s.blocked = append(s.blocked, board.Square{Row: i, Col: col})
			}
		}
		if len(s.queens)+len(s.blocked) > maxConstraints {
			return sketch{}, lineError{r.line, errTooManyConstraints}
		}
	}
	return s, nil
}

// withoutBorders drops the empty cells outside a box, where that leaves a square.
func withoutBorders(rows []row) []row {
	n := len(rows)
	for _, r := range rows {
		if r.separator != '|' || len(r.cells) != n+2 || isMarked(r.cells[0]) || isMarked(r.cells[n+1]) {
			return rows
		}
	}
	for i := range rows {
		rows[i].cells = rows[i].cells[1 : n+1]
	}
	return rows
}

// rivals are marks that mean the same alone. Together, one may mean something else.
var rivals = [][2]string{{".·", "*•□"}, {"*", "•□"}, {"•", "□"}, {" ", "*•"}, {"Qq♕♛", "1"}}

func checkMarks(rows []row) error {
	seen := ""
	for _, r := range rows {
		before := len(seen)
		for _, mark := range r.marks {
			if !strings.ContainsRune(seen, mark) {
				seen += string(mark)
			}
		}
		if r.has(emptyCell) && !strings.Contains(seen, " ") {
			seen += " "
		}
		for i := 0; i < len(rivals) && len(seen) > before; i++ {
			if a, b := markAmong(seen, rivals[i][0]), markAmong(seen, rivals[i][1]); a != "" && b != "" {
				return errorAt(r.line, "the grid mixes %s and %s, so it is ambiguous: %s", a, b, gridLegend)
			}
		}
	}
	return nil
}

// markAmong names the first of seen that is one of marks, if any is.
func markAmong(seen, marks string) string {
	for _, mark := range seen {
		if strings.ContainsRune(marks, mark) {
			return strings.Replace(string(mark), " ", "empty cells", 1)
		}
	}
	return ""
}

// withoutPadding strips the empty cells around a grid that marks its open
// squares. It fails if empty cells may themselves stand for open squares.
func withoutPadding(rows []row) (marked []row, ok bool) {
	indent := 0
	for _, r := range rows {
		first := slices.IndexFunc(r.cells, isMarked)
		if first < 0 {
			continue
		}
		if len(marked) > 0 && first != indent && !r.crowded {
			return nil, false
		}
		indent, r.cells = first, r.cells[first:]
		for r.cells[len(r.cells)-1] == emptyCell {
			r.cells = r.cells[:len(r.cells)-1]
		}
		if r.has(emptyCell) {
			return nil, false
		}
		marked, ok = append(marked, r), ok || r.has(openCell)
	}
	return marked, ok
}

// checkEmptyCells refuses what is doubtful once empty cells count as squares.
func checkEmptyCells(rows []row, textAfterRow int) error {
	for _, r := range rows {
		switch {
		case !r.has(emptyCell):
		case r.crowded:
			return errorAt(r.line, "one cell of this row holds several marks")
		case rows[0].line < textAfterRow && textAfterRow < r.line:
			return errTextBetweenRows(textAfterRow)
		}
	}
	return nil
}

func checkSquare(rows []row) error {
	width := usualWidth(rows)
	advice := ""
	if slices.ContainsFunc(rows, func(r row) bool { return r.has(emptyCell) }) {
		advice = "; empty cells count as open squares, so write . in each open square if some are only padding"
	}
	for _, r := range rows {
		if len(r.cells) != width {
			return errorAt(r.line, "this row has %s, expected %d%s", plural(len(r.cells), "square"), width, advice)
		}
	}
	last := rows[min(len(rows)-1, width)].line
	if len(rows) != width {
		return errorAt(last, "the grid has %s of %s, but a board is square%s", plural(len(rows), "row"), plural(width, "square"), advice)
	}
	if width > maxGridSize {
		return errGridTooLarge(last)
	}
	return nil
}

// usualWidth returns the width of most rows, so that the odd one gets the blame.
func usualWidth(rows []row) int {
	votes := make(map[int]int)
	usual := len(rows)
	for _, r := range rows {
		votes[len(r.cells)]++
	}
	for _, r := range rows {
		if votes[len(r.cells)] > votes[usual] {
			usual = len(r.cells)
		}
	}
	return usual
}
