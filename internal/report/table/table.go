// Package table writes a table of plain strings for a terminal, or as
// Markdown, CSV or LaTeX. Whatever a cell holds, it stays text in each.
package table

// A Column describes one column.
type Column struct {
	Title string
	Right bool // align to the right, as for numbers
}

// A Table is columns and rows. A row's missing cells are empty, and cells
// beyond the last column are dropped.
type Table struct {
	Columns []Column
	Rows    [][]string
	Compact bool // in Text, set the columns one space apart, not two
}

// escaped returns the titles and then each row, every one as long as t.Columns.
func (t Table) escaped(escape func(string) string) [][]string {
	lines := make([][]string, 1+len(t.Rows))
	for i := range lines {
		lines[i] = make([]string, len(t.Columns))
		for j, column := range t.Columns {
			if i == 0 {
				lines[i][j] = escape(column.Title)
			} else if row := t.Rows[i-1]; j < len(row) {
				lines[i][j] = escape(row[j])
			}
		}
	}
	return lines
}

// widths returns the width of the widest cell of each column.
func widths(lines [][]string) []int {
	widest := make([]int, len(lines[0]))
	for _, line := range lines {
		for j, cell := range line {
			widest[j] = max(widest[j], Width(cell))
		}
	}
	return widest
}
