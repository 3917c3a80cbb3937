// Package table writes a table of plain strings for a terminal, or as
// Markdown, CSV or LaTeX. Whatever a cell holds, it stays text in each.
// github.com/olekukonko/tablewriter lays out the first two. Start at [Table].
package table

import "github.com/charmbracelet/x/ansi"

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
	Compact bool // in Text, set the columns one space apart and not two
	Color   bool // in Text, use ANSI codes for bold

	Bold map[Cell]bool
	// Span is a heading across all columns but the first, for LaTeX.
	Span string
}

// A Cell is a place among the rows.
type Cell struct{ Row, Column int }

// Pick returns a copy of t with these columns.
func (t Table) Pick(columns []int) Table {
	picked := t
	picked.Columns, picked.Rows, picked.Bold = nil, make([][]string, len(t.Rows)), make(map[Cell]bool)
	for to, from := range columns {
		picked.Columns = append(picked.Columns, t.Columns[from])
		for i, row := range t.Rows {
			picked.Rows[i] = append(picked.Rows[i], row[from])
			if t.Bold[Cell{i, from}] {
				picked.Bold[Cell{i, to}] = true
			}
		}
	}
	return picked
}

// Where returns a copy of t with the columns that are wanted.
func (t Table) Where(wanted func(column int) bool) Table {
	var columns []int
	for j := range t.Columns {
		if wanted(j) {
			columns = append(columns, j)
		}
	}
	return t.Pick(columns)
}

// Width returns how many columns of a terminal s takes, whatever the locale.
func Width(s string) int { return ansi.StringWidth(s) }

// embolden marks the bold cells among the lines from escaped.
func (t Table) embolden(lines [][]string, opening, closing string) {
	for cell := range t.Bold {
		text := &lines[1+cell.Row][cell.Column]
		*text = opening + *text + closing
	}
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
