package boardfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
)

const gridLegend = "a grid has Q for a queen, x for a blocked square and . or * for an open one"

// parseGrid takes nothing but a square for a board, so that a line which is
// wrongly skipped or kept gives an error and not another problem.
func parseGrid(text string) (instance, error) {
	found, err := findGrid(text)
	if err != nil {
		return instance{}, err
	}
	if usesSpacesAsSquares(text) {
		return instance{}, errorAt(found.rows[0].line, "spaces cannot stand for open squares: %s", gridLegend)
	}
	rows := found.rows
	if marked, ok := withoutPadding(rows); ok {
		if 2*len(marked) <= len(rows) && checkSquare(rows) == nil {
			return instance{}, errorAt(marked[0].line, "the board may have size %d or, with the empty cells, %d: write . in every open square or in none", len(marked), len(rows))
		}
		rows = marked
	} else if err := found.checkEmptyCells(); err != nil {
		return instance{}, err
	}
	if err := checkSquare(rows); err != nil {
		return instance{}, err
	}
	if found.sizeLine != 0 && found.size != len(rows) {
		return instance{}, errorAt(found.sizeLine, "this line gives the size %d, but the grid has %s", found.size, plural(len(rows), "row"))
	}
	return gridInstance(rows)
}

// usesSpacesAsSquares reports whether text is a square of marks and spaces,
// whose marks alone could pass for a smaller board.
func usesSpacesAsSquares(text string) bool {
	if strings.Trim(text, "QqXx \n") != "" || !strings.Contains(text, " ") {
		return false
	}
	size := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	for _, line := range lines(text) {
		if len(line) != size {
			return false
		}
	}
	return true
}

// A foundGrid is the rows of a file, without the text around them.
type foundGrid struct {
	rows           []row
	size, sizeLine int // of a number that stands alone above the rows
	textAfterRow   int // the first line of text below a row, even an empty one
}

func findGrid(text string) (foundGrid, error) {
	var g foundGrid
	var firstText error
	begun, textBelow := false, 0 // begun by a row that is not empty
	for number, line := range lines(text) {
		if len(line) > maxGridLine {
			return g, errorAt(number, "the line is longer than the limit of %d MiB", maxGridLine>>20)
		}
		if isRuler(line) {
			continue
		}
		r := scanRow(number, line)
		switch {
		case len(r.cells) == 0:
		case r.isText():
			if firstText == nil {
				firstText = errorAt(number, "%.40q is no board size, grid or .param file: %s", line, gridLegend)
			}
			if begun && textBelow == 0 && !isComment(line) {
				textBelow = number
			}
			if len(g.rows) > 0 && g.textAfterRow == 0 && !isComment(line) {
				g.textAfterRow = number
			}
			if size, err := strconv.Atoi(strings.TrimSpace(line)); err == nil && !begun {
				g.size, g.sizeLine = size, number
			}
		case r.foreign > 0:
			return g, errorAt(number, "%q is not a square: %s", r.firstForeign, gridLegend)
		case textBelow != 0 && !r.isEmpty():
			return g, errTextBetweenRows(textBelow)
		case len(g.rows) >= 2*maxGridSize: // leaves room for an empty row after each
			return g, errGridTooLarge(number)
		default:
			g.rows = append(g.rows, r)
			begun = begun || !r.isEmpty()
		}
	}
	// Lines of tabs are rows of empty cells only where tabs separate the cells.
	if slices.ContainsFunc(g.rows, func(r row) bool { return r.separator != '\t' }) {
		g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return r.separator == '\t' && r.isEmpty() })
	}
	switch {
	case len(g.rows) > 0:
		return g, nil
	case firstText != nil:
		return g, firstText
	}
	return g, errors.New("it is empty: expected a board size, a grid or a .param file")
}

func errTextBetweenRows(line int) error {
	return errorAt(line, "text between the rows of a grid: a file holds one board, and %s", gridLegend)
}

func errGridTooLarge(line int) error {
	return errorAt(line, "the grid is larger than the limit of %d rows and columns: use a .param file", maxGridSize)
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
func (g foundGrid) checkEmptyCells() error {
	for _, r := range g.rows {
		switch {
		case !r.has(emptyCell):
		case r.crowded:
			return errorAt(r.line, "one cell of this row holds several marks")
		case g.rows[0].line < g.textAfterRow && g.textAfterRow < r.line:
			return errTextBetweenRows(g.textAfterRow)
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

func gridInstance(rows []row) (instance, error) {
	in := instance{n: len(rows)}
	for i, r := range rows {
		for col, c := range r.cells {
			switch c {
			case queenCell:
				in.Queens = append(in.Queens, board.Square{Row: i, Col: col})
			case blockedCell:
				in.Blocked = append(in.Blocked, board.Square{Row: i, Col: col})
			}
		}
		if in.constraints() > maxConstraints {
			return instance{}, lineError{r.line, errTooManyConstraints}
		}
	}
	return in, nil
}
