package boardfile

import (
	"slices"
	"strings"
)

// read cuts the rows into boards of n. A solution has a queen in each row, so
// a line of dashes or of empty cells lies between boards.
func (g grid) read(s source, n int, to receiver) error {
	var rows []row
	var gaps []bool // whether a blank line is above each
	gap := false
	unfinished := func() error {
		return errorAt(rows[0].line, "the grid that begins here has %s, but the problem has size %d", plural(len(rows), "row"), n)
	}
	err := s.eachLine(func(l line) error {
		r, ok, err := g.row(l)
		switch {
		case err != nil:
			return err
		case !ok || r.isEmpty() || r.isDashes():
			gap = gap || isBlank(l.text)
			return nil
		case r.isText() && len(rows) > 0, len(rows) > 1 && gap != gaps[1]:
			return unfinished()
		case r.isText(), len(rows) == 0 && len(r.cells) < n && isDigits(strings.Trim(l.text, padding)):
			return to.title(l)
		case r.foreign > 0:
			return errNoSquare(r)
		}
		if rows, gaps, gap = append(rows, r), append(gaps, gap), false; len(rows) < n {
			return nil
		}
		one, err := sketchOf(withoutEmptyColumns(rows), 0)
		if rows, gaps = rows[:0], gaps[:0]; err != nil {
			return err
		}
		if len(one.queens) == 0 && len(one.blocked) == n { // in a solution, they can only be the queens
			one.queens = one.blocked
		}
		return to.board(one)
	})
	if err == nil && len(rows) > 0 {
		return unfinished()
	}
	return err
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
