package table

import (
	"io"
	"slices"
	"strings"

	"queens.test/queens.git/internal/text/printable"
)

// Text writes t for a terminal.
func (t Table) Text(w io.Writer) error { return writeLines(w, t.Lines()) }

// Lines returns what [Table.Text] writes: a line of titles, a rule, and one line a row.
func (t Table) Lines() []string {
	cells := t.escaped(printable.Line)
	if t.Color {
		t.embolden(cells, "\x1b[1m", "\x1b[22m")
	}
	width := widths(cells)
	var rule, lines []string
	for _, n := range width {
		rule = append(rule, strings.Repeat("-", n))
	}
	for _, row := range slices.Insert(cells, 1, rule) {
		lines = append(lines, strings.TrimRight(t.aligned(row, width, t.gutter()), " "))
	}
	return lines
}

// TextWidth returns the width of what [Table.Text] writes.
func (t Table) TextWidth() int {
	total := len(t.gutter()) * max(0, len(t.Columns)-1)
	for _, width := range widths(t.escaped(printable.Line)) {
		total += width
	}
	return total
}

func (t Table) gutter() string {
	if t.Compact {
		return " "
	}
	return "  "
}

// aligned pads each cell of row to the width of its column, and joins them.
func (t Table) aligned(row []string, width []int, gutter string) string {
	for j, cell := range row {
		padding := strings.Repeat(" ", width[j]-Width(cell))
		if t.Columns[j].Right {
			row[j] = padding + cell
		} else {
			row[j] = cell + padding
		}
	}
	return strings.Join(row, gutter)
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
