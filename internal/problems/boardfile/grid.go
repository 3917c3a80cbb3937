package boardfile

import (
	"slices"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/text/phrase"
)

// squareOf returns the rows of one grid without what is around its squares:
// labels, borders and padding. textAfterRow is the first line of text below any row, or 0.
func squareOf(rows []row, textAfterRow int) ([]row, error) {
	rows, err := withoutLabels(rows)
	if err != nil {
		return nil, err
	}
	rows = withoutBorders(rows)
	marked, isPadded := withoutPadding(rows)
	switch {
	case !isPadded:
		return rows, checkEmptyCells(rows, textAfterRow)
	case 2*len(marked) <= len(rows) && checkSquare(rows) == nil:
		return nil, errorAt(marked[0].number, "the board may have size %d or, with the empty cells, %d: write . in every open square or in none", len(marked), len(rows))
	}
	return marked, nil
}

// sketchOf reads the squares of a grid. The queens have the given marks, or if
// those are empty, every mark must be a known one.
func sketchOf(rows []row, queens string) (sketch, error) {
	if queens == "" {
		if err := checkMarks(rows); err != nil {
			return sketch{}, err
		}
		queens = queenMarks + string(one)
	}
	if err := checkSquare(rows); err != nil {
		return sketch{}, err
	}
	s := sketch{line: rows[0].number, size: len(rows)}
	for i, r := range rows {
		for col, mark := range r.cells {
			if strings.ContainsRune(queens, mark) {
				s.queens = append(s.queens, board.Square{Row: i, Col: col})
			} else if isBlocked(mark) {
				s.blocked = append(s.blocked, board.Square{Row: i, Col: col})
			}
		}
		if len(s.queens)+len(s.blocked) > maxConstraints {
			return sketch{}, lineError{r.number, errTooManyConstraints}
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
		if r.hasEmptyCell() {
			return nil, false
		}
		marked, ok = append(marked, r), ok || strings.ContainsAny(r.marks, openMarks)
	}
	return marked, ok
}

// checkEmptyCells refuses what is doubtful once empty cells count as squares.
func checkEmptyCells(rows []row, textAfterRow int) error {
	for _, r := range rows {
		switch {
		case !r.hasEmptyCell():
		case r.crowded:
			return errorAt(r.number, "one cell of this row holds several marks")
		case rows[0].number < textAfterRow && textAfterRow < r.number:
			return errTextBetweenRows(textAfterRow)
		}
	}
	return nil
}

func checkSquare(rows []row) error {
	width := usualWidth(rows)
	advice := ""
	if slices.ContainsFunc(rows, func(r row) bool { return r.hasEmptyCell() }) {
		advice = "; empty cells count as open squares, so write . in each open square if some are only padding"
	}
	for _, r := range rows {
		if len(r.cells) != width {
			return errorAt(r.number, "this row has %s, expected %d%s", phrase.Counted(len(r.cells), "square"), width, advice)
		}
	}
	last := rows[min(len(rows)-1, width)].number
	if len(rows) != width {
		return errorAt(last, "the grid has %s of %s, but a board is square%s", phrase.Counted(len(rows), "row"), phrase.Counted(width, "square"), advice)
	}
	if width > maxGridSize {
		return errGridTooLarge(last)
	}
	return nil
}

// usualWidth returns the width of most rows, so that the odd one gets the blame.
func usualWidth(rows []row) int {
	counts := make(map[int]int)
	usual := len(rows)
	for _, r := range rows {
		counts[len(r.cells)]++
	}
	for _, r := range rows {
		if counts[len(r.cells)] > counts[usual] {
			usual = len(r.cells)
		}
	}
	return usual
}
