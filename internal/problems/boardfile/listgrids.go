package boardfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"queens.test/queens.git/internal/text/phrase"
)

// eachGrid cuts the rows of a list into boards. A solution has a queen in each
// row, so a line of dashes or of empty cells lies between boards.
func (l list) eachGrid(each func(sketch) error) error {
	var rows []row
	var gap, spaced bool // whether a blank line is above this row, and whether one was above the grid's second row
	unfinished := func() error {
		return errorAt(rows[0].number, "the grid that begins here has %s, but the problem has size %d", phrase.Counted(len(rows), "row"), l.n)
	}
	err := l.eachLine(func(at line) error {
		if len(at.text) > maxGridLine {
			return errLongLine(at)
		}
		r, drawn := drawnRow(at, l.n)
		isBanner := len(rows) == 0 && utf8.RuneCountInString(r.marks) == 1 && !r.hasEmptyCell() && !strings.ContainsAny(r.marks, queenMarks+".0")
		isNumber := len(rows) == 0 && len(r.cells) < l.n && isDigits(strings.Trim(at.text, padding))
		switch {
		case r.marks == "" || r.isDashes() || isFrame(r) || isBanner && l.n > 1:
			gap = gap || isBlank(at.text)
			return nil
		case !drawn && len(rows) > 0, len(rows) > 1 && gap != spaced:
			return unfinished()
		case !drawn || isNumber:
			return checkTitle(newRecord(at), grid, l.n)
		}
		rows, spaced, gap = append(rows, r), gap, false
		if len(rows) < l.n {
			return nil
		}
		found, err := solutionGrid(rows)
		rows = nil
		if err != nil {
			return err
		}
		return each(found)
	})
	if err == nil && len(rows) > 0 {
		return unfinished()
	}
	return err
}

func solutionGrid(rows []row) (sketch, error) {
	rows, err := squareOf(withoutEmptyColumns(rows), 0)
	if err != nil {
		return sketch{}, err
	}
	rows = withoutEmptyColumns(rows)
	if width := len(rows[0].cells); width > len(rows) && width%len(rows) == 0 {
		return sketch{}, errorAt(rows[0].number, "this row has %d squares, so boards may stand side by side: write them under each other", width)
	}
	return sketchOf(rows, queenOfSolution(rows))
}

// withoutEmptyColumns drops the cells that a spreadsheet adds to the right of a solution.
func withoutEmptyColumns(rows []row) []row {
	n := len(rows)
	if !slices.ContainsFunc(rows, func(r row) bool {
		return len(r.cells) < n || slices.ContainsFunc(r.cells[n:], isMarked) || r.separator == '|'
	}) {
		for i := range rows {
			rows[i].cells = rows[i].cells[:n]
		}
	}
	return rows
}
